//! The experiment behind every price: random armies, kept evenly matched by what has been learnt so far.

use std::sync::Arc;

use libm::{exp, log};

use super::armies::{Recipe, draw_race_among, varied};
use super::bout::{MatchResult, MatchSpec};
use super::factor::{Factor, Setting};
use super::lab::Lab;
use super::model::{LOG_STEEPNESS, Model};
use super::prices::SETTLING_MARGIN;
use crate::core::error::Result;
use crate::core::game::{Dice, Side};
use crate::games::battle::engine::{PieceKind, RaceId, Rules, UnitId};

pub(crate) const GAMES_FOR_A_KIND: usize = 300;
/// The model is fitted again after so many 24ths of the games.
const STAGES: [usize; 5] = [1, 3, 6, 12, 24];

pub(crate) struct Survey {
    pub(crate) rules: Arc<Rules>,
    /// Those that are fielded and priced, in the ruleset's order.
    pub(super) kinds: Vec<UnitId>,
    /// The race under study. The others are then the anchor.
    pub(crate) only: Option<RaceId>,
    pub(crate) games: Vec<MatchResult>,
    pub(super) model: Model,
}

/// The games that a survey takes unless told otherwise.
pub(crate) fn usual_games(rules: &Rules) -> usize {
    games_for(rules.units().len())
}

pub(crate) fn games_for(kinds: usize) -> usize {
    GAMES_FOR_A_KIND * kinds.max(4)
}

impl Survey {
    pub(crate) fn run(lab: &Lab, rules: &Arc<Rules>, only: Option<RaceId>, games: usize) -> Result<Self> {
        Self::with_factors(lab, rules, only, games, &[])
    }

    pub(super) fn with_factors(
        lab: &Lab,
        rules: &Arc<Rules>,
        only: Option<RaceId>,
        games: usize,
        factors: &[Factor],
    ) -> Result<Self> {
        Self::among(lab, rules, rules.units().collect(), only, games, factors)
    }

    pub(crate) fn among(
        lab: &Lab,
        rules: &Arc<Rules>,
        kinds: Vec<UnitId>,
        only: Option<RaceId>,
        games: usize,
        factors: &[Factor],
    ) -> Result<Self> {
        let model = Model::new(rules, factors, &[], false);
        let mut survey = Self { rules: Arc::clone(rules), kinds, only, games: Vec::new(), model };
        for stage in STAGES {
            survey.play_up_to(lab, games * stage / 24, factors, stage == 24)?;
        }
        Ok(survey)
    }

    fn play_up_to(&mut self, lab: &Lab, games: usize, factors: &[Factor], is_final: bool) -> Result<()> {
        let done = self.games.len();
        let played = lab.play(&self.rules, games - done, |game| self.bout(lab, done + game, factors))?;
        self.games.extend(played);
        self.model = Model::new(&self.rules, factors, &self.games, is_final);
        Ok(())
    }

    /// Plays on, to `most` games at most, until every price should have a verdict. Only the width of the
    /// intervals decides this, so it does not bias them.
    pub(super) fn settle(&mut self, lab: &Lab, most: usize) -> Result<()> {
        let margins = self.prices().into_iter().filter(|price| !price.is_anchor).map(|price| price.margin());
        let (shortfall, done) = (margins.fold(0.0, f64::max) / SETTLING_MARGIN, self.games.len());
        let games = ((shortfall * shortfall * done as f64) as usize).min(most).max(done);
        lab.expect(games - done);
        if games > done { self.play_up_to(lab, games, &[], true) } else { Ok(()) }
    }

    fn bout(&self, lab: &Lab, game: usize, factors: &[Factor]) -> MatchSpec {
        let (rules, dice) = (&*self.rules, &mut Dice::new(lab.seed_of("armies", game)));
        let recipes = self.recipes(game, dice);
        let mut bout = self.matched(&recipes, lab.seed_of("game", game), dice);
        let fielded = |piece: PieceKind| {
            bout.armies.iter().any(|plan| {
                piece == PieceKind::Hero(plan.hero)
                    || plan.army.iter().any(|stack| piece == PieceKind::Stack(stack.unit))
            })
        };
        let settings = factors.iter().enumerate().filter(|(_, factor)| fielded(factor.piece));
        let settings =
            settings.map(|(index, &factor)| Setting { index, factor, level: factor.draw_level(rules, dice) });
        bout.settings = settings.filter(|setting| setting.level != 0).collect();
        bout
    }

    /// Two opposed armies of one race say the most about its prices, and games between races join their scales.
    /// So a race under study meets the anchor in half of its games, and any other meets itself a little more than by lot.
    fn recipes(&self, game: usize, dice: &mut Dice) -> [Recipe; 2] {
        let rules = &*self.rules;
        let kinds_of = |race: RaceId| -> Vec<UnitId> {
            rules.units_of(race).iter().copied().filter(|unit| self.kinds.contains(unit)).collect()
        };
        let draw_race = |dice: &mut Dice| draw_race_among(rules, self.kinds.iter().copied(), self.only, dice);
        let race = self.only.unwrap_or_else(|| draw_race(dice));
        let meets_itself = dice.roll(if self.only.is_some() { 2 } else { 4 }) == 0 && kinds_of(race).len() > 1;
        let rival_race = if meets_itself { race } else { draw_race(dice) };
        let own = Recipe::draw_among(rules, race, kinds_of(race), dice);
        let rival = if rival_race == race {
            own.opposed(rules, kinds_of(race), dice)
        } else {
            Recipe::draw_among(rules, rival_race, kinds_of(rival_race), dice)
        };
        if game.is_multiple_of(2) { [own, rival] } else { [rival, own] }
    }

    /// An even game says the most, so armies are bought at what their kinds seem to be worth, and the side that
    /// is favoured otherwise gets less gold. The listed prices then have no say in the games, nor in the result.
    fn matched(&self, recipes: &[Recipe; 2], seed: u64, dice: &mut Dice) -> MatchSpec {
        let (rules, model) = (&*self.rules, &self.model);
        let buy = |golds: [f64; 2]| {
            let armies = Side::BOTH.map(|side| recipes[side].army(rules, golds[side], |unit| model.worth(unit)));
            MatchSpec::new(armies, Side::One, seed)
        };
        let steepness = exp(model.fit.parameters[LOG_STEEPNESS]);
        let gold = rules.battle().gold as f64 * varied(dice, 0.2);
        let first_try = buy([gold; 2]);
        let values = first_try.armies.each_ref().map(|plan| model.value(plan));
        let favour = model.logit(&first_try, &mut Vec::new()) / steepness - log(values[0] / values[1]);
        let handicap = exp(favour.clamp(-0.7, 0.7) / 2.0);
        // Where stock or a very dear kind keeps an army far from the purse, the other follows it.
        let farthest =
            if values[0] * values[1] < gold * gold { values[0].min(values[1]) } else { values[0].max(values[1]) };
        let gold = if log(farthest / gold).abs() > 0.25 { farthest } else { gold };
        // Some difference in gold must stay, to show what gold is worth.
        let spread = (1.0 / steepness).clamp(0.05, 0.2);
        buy([gold / handicap * varied(dice, spread), gold * handicap * varied(dice, spread)])
    }
}
