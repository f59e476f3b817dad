//! Looking for the armies that do best against some opposition.

use std::sync::Arc;

use super::armies::{ArmyRecipe, draw_race, uniform};
use super::matches::{MatchResult, MatchSpec, play_matches};
use super::model::StrengthModel;
use super::written_army::WrittenArmy;
use crate::core::error::Result;
use crate::core::game::Dice;
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::bots::army::replies::{ReplyCandidate, army_at, bring_forward_another};
use crate::games::battle::engine::{HeroId, Rules, UnitId};
use crate::harness::lab::{Lab, seat_in};

/// A ranking plays this many rounds, each with half the armies of the last and twice the games.
pub(super) const HALVINGS: usize = 4;
const FEWEST_FINALISTS: usize = 2;
/// With a price model, each candidate is the one of this many draws that the model likes best.
const DRAWS_FOR_A_CANDIDATE: usize = 3;
/// A small ruleset may not have enough different armies, so the search for them gives up.
const ATTEMPTS_FOR_A_CANDIDATE: usize = 10;
/// An army spends at least this share of its gold on the wanted kinds.
const LEAST_WANTED_SHARE: f64 = 0.2;
/// What is left of the two armies counts this much beside the score, so that sure winners can still be ranked.
const WEIGHT_OF_SURVIVORS: f64 = 0.5;
/// A search has a generation for each so many games, within these limits.
const GAMES_IN_A_GENERATION: usize = 400;
const FEWEST_GENERATIONS: usize = 3;
const MOST_GENERATIONS: usize = 8;
/// The armies of a generation, and the games that each first plays, where there are games enough.
const FEWEST_CANDIDATES: usize = 4;
const MOST_CANDIDATES: usize = 64;
const FIRST_GAMES: usize = 4;
/// The best of a generation, which meet their variations in the next.
const PARENTS: usize = 4;

#[derive(Clone)]
pub(super) enum Opposition {
    /// Given armies, each with its share of the games.
    Mix { armies: Vec<WrittenArmy>, shares: Vec<f64> },
    /// Random armies, a new one in each game.
    Random { gold: f64 },
}

impl Opposition {
    /// A game of `army` against it. Every army meets the same rival in the game of the same number.
    pub(super) fn draw_match(&self, lab: &Lab, rules: &Rules, army: &ArmyPlan, game: usize) -> MatchSpec {
        let dice = &mut Dice::new(lab.seed_of("rival", game));
        let rival = match self {
            Self::Mix { armies, shares } => armies[army_at(shares, uniform(dice))].plan(rules, dice),
            Self::Random { gold } => {
                ArmyRecipe::draw(rules, draw_race(rules, None, dice), dice).at_listed_prices(rules, *gold)
            }
        };
        MatchSpec::new([army.clone(), rival], seat_in(game), lab.seed_of("game", game))
    }

    /// So many games of each army, one army after another.
    pub(super) fn play(
        &self,
        lab: &Lab,
        rules: &Arc<Rules>,
        armies: &[ArmyPlan],
        games: usize,
    ) -> Result<Vec<MatchResult>> {
        let draw = |game: usize| self.draw_match(lab, rules, &armies[game / games], game % games);
        play_matches(lab, rules, armies.len() * games, draw)
    }
}

/// The armies that a search may field.
#[derive(Clone)]
pub(crate) struct ArmyLimits {
    pub(crate) purse: i64,
    /// Each army has some of these kinds.
    pub(crate) wanted_kinds: Vec<UnitId>,
    pub(crate) hero: Option<HeroId>,
}

impl ArmyLimits {
    /// Any army that a new player can buy.
    pub(super) fn usual(rules: &Rules) -> Self {
        Self { purse: rules.battle().gold, wanted_kinds: rules.units().collect(), hero: None }
    }
}

pub(super) struct ReplySearch<'a> {
    lab: Lab,
    /// Those that armies are bought by.
    rules: &'a Arc<Rules>,
    played_rules: &'a Arc<Rules>,
    limits: ArmyLimits,
    model: Option<&'a StrengthModel>,
    dice: Dice,
    labs_used: usize,
}

impl<'a> ReplySearch<'a> {
    pub(super) fn new(
        lab: &Lab,
        rules: &'a Arc<Rules>,
        mut limits: ArmyLimits,
        model: Option<&'a StrengthModel>,
    ) -> Self {
        limits.wanted_kinds.retain(|&unit| rules[unit].price <= limits.purse);
        let dice = Dice::new(lab.seed_of("candidates", 0));
        Self { lab: lab.clone(), rules, played_rules: rules, limits, model, dice, labs_used: 0 }
    }

    /// Has its games played by other rules than its armies are bought by.
    pub(super) fn playing_by(self, played_rules: &'a Arc<Rules>) -> Self {
        Self { played_rules, ..self }
    }

    /// A lab whose seeds have not been used.
    pub(super) fn fresh_lab(&mut self) -> Lab {
        self.labs_used += 1;
        self.lab.branch("series", self.labs_used)
    }

    /// Breeds armies in about so many games. It returns all that it tried: the last generation first, and each
    /// generation with its best first.
    pub(super) fn breed(&mut self, opposition: &Opposition, games: usize) -> Result<Vec<ArmyPlan>> {
        let generations = (games / GAMES_IN_A_GENERATION).clamp(FEWEST_GENERATIONS, MOST_GENERATIONS);
        let games_in_a_round = games / generations / HALVINGS;
        let size = (games_in_a_round / FIRST_GAMES).clamp(FEWEST_CANDIDATES, MOST_CANDIDATES);
        let mut tried: Vec<ArmyPlan> = Vec::new();
        for _ in 0..generations {
            let mut generation: Vec<ArmyPlan> = tried.drain(..PARENTS.min(size / 2).min(tried.len())).collect();
            generation.extend(self.candidates(size - generation.len(), &generation));
            let ranked = self.rank(generation, opposition, games_in_a_round / size)?;
            tried.splice(..0, ranked);
        }
        Ok(tried)
    }

    /// Puts the best first, by successive halving. Each plays about `first_games` in the first round.
    pub(super) fn rank(
        &mut self,
        armies: Vec<ArmyPlan>,
        opposition: &Opposition,
        first_games: usize,
    ) -> Result<Vec<ArmyPlan>> {
        let mut all: Vec<ReplyCandidate<f64>> =
            armies.into_iter().map(|plan| ReplyCandidate { plan, points: 0.0 }).collect();
        for halving in 0..HALVINGS {
            let remaining = (all.len() >> halving).max(FEWEST_FINALISTS).min(all.len());
            let candidates = &mut all[..remaining];
            let games = (first_games << halving).next_multiple_of(2).max(2);
            let armies: Vec<ArmyPlan> = candidates.iter().map(|candidate| candidate.plan.clone()).collect();
            let results = opposition.play(&self.fresh_lab(), self.played_rules, &armies, games)?;
            for (candidate, series) in candidates.iter_mut().zip(results.chunks(games)) {
                candidate.points += series.iter().map(|game| self.merit(game)).sum::<f64>();
            }
            candidates.sort_by(|a, b| b.points.total_cmp(&a.points));
            bring_forward_another(candidates, |plan| plan.race);
        }
        Ok(all.into_iter().map(|candidate| candidate.plan).collect())
    }

    fn merit(&self, game: &MatchResult) -> f64 {
        let seat = game.spec.seat;
        let lead = game.share_lost(seat.other(), self.rules) - game.share_lost(seat, self.rules);
        game.score() + WEIGHT_OF_SURVIVORS * lead
    }

    /// Armies unlike `parents`: two in three are variations on those, and the others random.
    pub(super) fn candidates(&mut self, wanted: usize, parents: &[ArmyPlan]) -> Vec<ArmyPlan> {
        let draws = if self.model.is_some() { DRAWS_FOR_A_CANDIDATE } else { 1 };
        let mut found: Vec<ArmyPlan> = Vec::new();
        for attempt in 0..ATTEMPTS_FOR_A_CANDIDATE * wanted {
            let parent = self.dice.pick(parents).filter(|_| attempt % 3 != 2);
            let drawn: Vec<ArmyPlan> = (0..draws).filter_map(|_| self.draw(parent)).collect();
            let strength = |plan: &ArmyPlan| self.model.map_or(0.0, |model| model.strength(plan));
            let best = drawn.into_iter().max_by(|a, b| strength(a).total_cmp(&strength(b)));
            found.extend(best.filter(|best| !found.iter().chain(parents).any(|known| is_alike(known, best))));
            if found.len() == wanted {
                break;
            }
        }
        found
    }

    /// A parent with one change, or else a random army. `None` if it is not within the limits.
    fn draw(&mut self, parent: Option<&ArmyPlan>) -> Option<ArmyPlan> {
        let plan = match parent {
            Some(parent) => parent.varied(self.rules, self.limits.purse, &mut self.dice)?,
            None => self.random_army()?,
        };
        let wanted = plan.army.iter().filter(|stack| self.limits.wanted_kinds.contains(&stack.unit));
        let spent_on_wanted: i64 = wanted.map(|stack| stack.cost(self.rules)).sum();
        let has_enough = spent_on_wanted as f64 >= LEAST_WANTED_SHARE * plan.cost(self.rules) as f64;
        has_enough.then(|| ArmyPlan { hero: self.limits.hero.or(plan.hero), ..plan })
    }

    fn random_army(&mut self) -> Option<ArmyPlan> {
        let leader = *self.dice.pick(&self.limits.wanted_kinds)?;
        let mut recipe = ArmyRecipe::draw(self.rules, self.rules[leader].race, &mut self.dice);
        recipe.put(leader, 0);
        // Good armies often take the whole stock of one kind, and then of the next, as parts of no weight do.
        if self.dice.roll(2) == 0 {
            for part in &mut recipe.parts {
                part.weight = 0.0;
            }
        }
        recipe.at_listed_prices(self.rules, self.limits.purse as f64).fitted_to(self.rules, self.limits.purse)
    }
}

/// Whether two armies differ only in the order of their stacks.
fn is_alike(first: &ArmyPlan, second: &ArmyPlan) -> bool {
    first.hero == second.hero
        && first.army.len() == second.army.len()
        && first.army.iter().all(|stack| second.army.contains(stack))
}
