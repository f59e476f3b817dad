//! The bots that lead an experiment's armies: which is stronger than another, and whether one can play these rules.

use std::sync::Arc;

use super::armies::{ArmyRecipe, draw_race};
use super::matches::{MatchResult, MatchSpec, play_matches_by};
use super::repeats::series_score;
use crate::core::error::Result;
use crate::core::game::{Dice, Side};
use crate::core::input::names::fold;
use crate::games::battle::bots::Tactics;
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::{HeroId, Rules, SpellId};
use crate::harness::bots::Entrant;
use crate::harness::lab::{Lab, seat_in};
use crate::stats::estimate::{Estimate, widening_for};

/// The bot that gives both sides' orders, unless `--pilot` names another.
pub(crate) const DEFAULT_PILOT: &str = "expert-fast";
const DEFAULT_CONFIRMING_PILOT: &str = "expert";
/// A confirming pilot searches this many times as much as the first, with which it wins about two games in three.
const CONFIRMING_FACTOR: u32 = 9;
const FEWEST_CONFIRMING_NODES: u32 = 1600;
/// Past this, a stronger pilot would take hours.
const MOST_CONFIRMING_NODES: u32 = 100_000;

/// The hand-written search that takes as long as the default pilot.
pub(crate) const YARDSTICK: &str = "search-fast";
/// The chance that an able pilot is said to be out of its depth.
const FALSE_ALARM_RISK: f64 = 0.01;
/// The games of a test, round by round. It goes on only while it looks bad and is not yet sure.
const GAMES_IN_ROUNDS: [usize; 4] = [24, 40, 64, 128];
/// A score above this, after any round, passes.
const PASSING_SCORE: f64 = 0.47;
/// Of a longer list, only the first are tried.
const MOST_SPELLS_TRIED: usize = 12;

/// The pilot that confirms the findings of another, unless `--confirm` names one: an expert with a longer search.
pub(crate) fn stronger_than(pilot: &str) -> Result<Option<String>> {
    if fold(pilot) == DEFAULT_PILOT {
        return Ok(Some(DEFAULT_CONFIRMING_PILOT.into()));
    }
    let Some(Tactics::Expert(settings)) = Tactics::of_bot(pilot)? else { return Ok(None) };
    let nodes = (CONFIRMING_FACTOR * settings.search.nodes).max(FEWEST_CONFIRMING_NODES);
    Ok((nodes <= MOST_CONFIRMING_NODES).then(|| format!("{pilot}:tactics.nodes={nodes}")))
}

/// A sign that a pilot is out of its depth on some rules.
pub(crate) enum PilotWeakness {
    /// Its score against [`YARDSTICK`], with the same armies.
    LosesToSearch(Estimate),
    /// What a hero scores against the same hero without the spell. Nobody has to cast it, so it cannot do harm.
    MisusesSpell { hero: HeroId, spell: SpellId, score: Estimate },
}

/// Tests the pilot. No one test plays more than `most_games`.
pub(super) fn weaknesses(lab: &Lab, rules: &Arc<Rules>, most_games: usize) -> Result<Vec<PilotWeakness>> {
    let lab = lab.stage("the pilot");
    let spells_of = |hero: HeroId| rules[hero].spells.iter().map(move |&spell| (hero, spell));
    let spells: Vec<(HeroId, SpellId)> = rules.heroes().flat_map(spells_of).take(MOST_SPELLS_TRIED).collect();
    // Only a low score alarms, so the risk on both sides may be twice as large.
    let widening = widening_for((1 + spells.len()) * GAMES_IN_ROUNDS.len(), 2.0 * FALSE_ALARM_RISK);
    let mut weaknesses = Vec::new();
    if fold(&lab.pilot) != YARDSTICK {
        let test = MirrorTest { lab: lab.branch("search", 0), rules, heroes: None, rival: YARDSTICK };
        weaknesses.extend(test.losing_score(most_games, widening)?.map(PilotWeakness::LosesToSearch));
    }
    for (index, (hero, spell)) in spells.into_iter().enumerate() {
        let (with_both, lacking) = with_hero_lacking(rules, hero, spell);
        let test = MirrorTest {
            lab: lab.branch("spell", index),
            rules: &with_both,
            heroes: Some([hero, lacking]),
            rival: &lab.pilot,
        };
        weaknesses.extend(test.losing_score(most_games, widening)?.map(|score| PilotWeakness::MisusesSpell {
            hero,
            spell,
            score,
        }));
    }
    Ok(weaknesses)
}

/// The rules with one more hero, who is like `hero` but for the spell.
fn with_hero_lacking(rules: &Rules, hero: HeroId, spell: SpellId) -> (Arc<Rules>, HeroId) {
    let mut class = rules[hero].clone();
    class.name = format!("{} without {}", class.name, rules[spell].name);
    class.aliases.clear();
    class.spells.retain(|&known| known != spell);
    let mut rules = rules.clone();
    let lacking = rules.add_hero(class);
    (Arc::new(rules), lacking)
}

/// Games of the lab's pilot against a rival, with the same random army on both sides.
struct MirrorTest<'a> {
    lab: Lab,
    rules: &'a Arc<Rules>,
    /// The pilot's and the rival's, if they are not drawn.
    heroes: Option<[HeroId; 2]>,
    rival: &'a str,
}

impl MirrorTest<'_> {
    /// The pilot's score, if that is surely under 50%.
    fn losing_score(&self, most_games: usize, widening: f64) -> Result<Option<Estimate>> {
        let pilot = Entrant::load(&self.lab.pilot, self.rules)?;
        let rival = Entrant::load(self.rival, self.rules)?;
        let play = |spec: &MatchSpec| {
            let pilots = if spec.seat == Side::One { [&pilot, &rival] } else { [&rival, &pilot] };
            spec.play_unlogged(Arc::clone(self.rules), pilots)
        };
        let mut series: Vec<MatchResult> = Vec::new();
        for games in GAMES_IN_ROUNDS {
            let played = series.len();
            let games = games.min(most_games - played);
            play_matches_by(play, &mut series, &self.lab, self.rules, games, |game| self.draw_match(played + game))?;
            let score = series_score(&series);
            if score.widened(widening).high < 0.5 {
                return Ok(Some(score));
            }
            if score.value > PASSING_SCORE {
                break;
            }
        }
        Ok(None)
    }

    fn draw_match(&self, game: usize) -> MatchSpec {
        let rules = &**self.rules;
        let dice = &mut Dice::new(self.lab.seed_of("armies", game / 2));
        let race = draw_race(rules, None, dice);
        let plan = ArmyRecipe::draw(rules, race, dice).at_listed_prices(rules, rules.battle().gold as f64);
        let armies =
            self.heroes.map_or([plan.hero; 2], |heroes| heroes.map(Some)).map(|hero| ArmyPlan { hero, ..plan.clone() });
        MatchSpec::new(armies, seat_in(game), self.lab.seed_of("game", game))
    }
}
