//! The experiment behind every price: even games between random armies, and the model that is fitted to them.

use std::sync::Arc;

use super::factor::Factor;
use super::match_maker::MatchMaker;
use super::matches::{MatchResult, play_matches_into};
use super::model::{StrengthModel, usual_priors};
use crate::core::error::{Error, Result};
use crate::games::battle::engine::{RaceId, Rules, UnitId};
use crate::harness::lab::Lab;
use crate::stats::estimate::Estimate;
use crate::stats::regression::FitErrors;

const GAMES_FOR_A_KIND: usize = 300;
/// A smaller roster gets the games of this many kinds.
const FEWEST_KINDS_COUNTED: usize = 4;
/// The match maker's model is refitted after these fractions of the games, or of the default games if those are fewer.
const REFIT_DIVISORS: [usize; 4] = [24, 8, 4, 2];
const FEWEST_GAMES_FOR_AN_UNKNOWN: usize = 4;
/// Intervals are widened by the typical price's gap, up to this share.
const MOST_WIDENING_FOR_GAPS: f64 = 0.25;
/// The typical gap is taken from so many kinds at most, since each one's interval costs a solve.
const KINDS_SAMPLED: usize = 16;
/// A report of the default size plays on until no price has a wider margin.
const DEFAULT_MARGIN: f64 = 0.032;

/// What is to be priced: a whole ruleset, or one race of it.
#[derive(Clone, Copy)]
pub(crate) struct PricingScope<'a> {
    pub(crate) rules: &'a Arc<Rules>,
    /// The race under study. The others are then the anchor, which is taken to be priced right on average.
    pub(crate) only: Option<RaceId>,
}

impl<'a> PricingScope<'a> {
    /// `only` is the value of `--only`.
    pub(crate) fn named(rules: &'a Arc<Rules>, only: Option<&str>) -> Result<Self> {
        let Some(name) = only else { return Ok(Self { rules, only: None }) };
        if rules.races().len() == 1 {
            return Err(Error::Input("--only needs another race as the anchor, and this ruleset has one race".into()));
        }
        let race = rules.race_named(name).map_err(|error| Error::Input(format!("--only: {error}")))?;
        Ok(Self { rules, only: Some(race) })
    }

    pub(super) fn is_anchor(self, unit: UnitId) -> bool {
        self.only.is_some_and(|race| self.rules[unit].race != race)
    }
}

pub(crate) struct PriceExperiment {
    pub(crate) rules: Arc<Rules>,
    /// The kinds that are fielded and priced, in the ruleset's order.
    pub(super) kinds: Vec<UnitId>,
    /// As in [`PricingScope`].
    pub(crate) only: Option<RaceId>,
    pub(crate) games: Vec<MatchResult>,
    pub(super) model: StrengthModel,
    pub(super) errors: FitErrors,
    pub(super) match_maker: MatchMaker,
}

/// The games that it takes to price a ruleset, unless `--games` says otherwise.
pub(crate) fn default_games(rules: &Rules) -> usize {
    games_for(rules.units().len())
}

pub(crate) fn games_for(kinds: usize) -> usize {
    GAMES_FOR_A_KIND * kinds.max(FEWEST_KINDS_COUNTED)
}

impl PriceExperiment {
    /// `factors` are varied from game to game.
    pub(super) fn new(scope: PricingScope<'_>, factors: &[Factor]) -> Self {
        Self::with_kinds(scope, scope.rules.units().collect(), factors)
    }

    /// One that fields only some of the ruleset's kinds.
    pub(crate) fn among(rules: &Arc<Rules>, kinds: Vec<UnitId>, only: Option<RaceId>) -> Self {
        Self::with_kinds(PricingScope { rules, only }, kinds, &[])
    }

    fn with_kinds(PricingScope { rules, only }: PricingScope<'_>, kinds: Vec<UnitId>, factors: &[Factor]) -> Self {
        let match_maker = MatchMaker::new(rules, &kinds, only, factors);
        let model = match_maker.model.clone();
        let errors = model.errors_without_games(&usual_priors(rules, factors));
        Self { rules: Arc::clone(rules), kinds, only, games: Vec::new(), model, errors, match_maker }
    }

    pub(super) fn run(lab: &Lab, scope: PricingScope<'_>, games: usize, factors: &[Factor]) -> Result<Self> {
        let mut experiment = Self::new(scope, factors);
        experiment.play(lab, games).map(|()| experiment)
    }

    pub(super) fn scope(&self) -> PricingScope<'_> {
        PricingScope { rules: &self.rules, only: self.only }
    }

    /// The kinds that it prices, less the anchor's.
    pub(super) fn studied_kinds(&self) -> impl Iterator<Item = UnitId> {
        self.kinds.iter().copied().filter(|&unit| !self.scope().is_anchor(unit))
    }

    /// Plays so many games, and fits the model. How armies are matched is learnt from the first games alone, which
    /// every shard plays, so that the shards can split the rest.
    pub(crate) fn play(&mut self, lab: &Lab, games: usize) -> Result<()> {
        for divisor in REFIT_DIVISORS {
            self.play_up_to(&lab.in_every_shard(), games.min(games_for(self.kinds.len())) / divisor)?;
            let priors = usual_priors(&self.rules, &self.match_maker.factors);
            self.match_maker.model.refit_cautiously(priors, &self.games);
        }
        self.play_up_to(lab, games)?;
        self.fit();
        Ok(())
    }

    /// Plays on, to `most_games` at most, until every price is as sure as a report needs. Only the width of the
    /// intervals decides this, so it does not bias them.
    pub(super) fn play_until_settled(&mut self, lab: &Lab, most_games: usize) -> Result<()> {
        let margins = self.prices().into_iter().filter(|price| !price.is_anchor).map(|price| price.margin());
        let shortfall = margins.fold(0.0, f64::max) / DEFAULT_MARGIN;
        let played = self.games.len();
        let games = ((shortfall * shortfall * played as f64) as usize).min(most_games);
        if games > played {
            lab.expect_games(games - played);
            self.play_up_to(lab, games)?;
            self.fit();
        }
        Ok(())
    }

    /// From now on its figures are for these prices, by kind. A kind's worth does not depend on its price.
    pub(super) fn reprice(&mut self, prices: &[i64]) {
        let rules = Arc::make_mut(&mut self.rules);
        for (unit, &price) in rules.units().zip(prices) {
            rules.unit_mut(unit).price = price;
        }
    }

    /// Fits the model to the games so far.
    pub(super) fn fit(&mut self) {
        let priors = usual_priors(&self.rules, &self.match_maker.factors);
        let start = &self.match_maker.model;
        (self.model, self.errors) = if self.has_enough_games() {
            start.fitted(&priors, &self.games)
        } else {
            (start.clone(), start.errors_without_games(&priors))
        };
        // Where prices are far off, the armies have been matched less well, and more rests on the model's form.
        let gaps = self.sampled_gaps();
        let squares: f64 = gaps.iter().map(|gap| gap.value * gap.value - gap.error() * gap.error()).sum();
        let typical_gap = (squares.max(0.0) / gaps.len() as f64).sqrt();
        self.errors.widening = 1.0 + typical_gap.min(MOST_WIDENING_FOR_GAPS);
    }

    /// For some kinds from all over the roster, the logarithm of the fair price over the listed one.
    pub(super) fn sampled_gaps(&self) -> Vec<Estimate> {
        let sample: Vec<UnitId> =
            self.kinds.iter().copied().step_by(self.kinds.len().div_ceil(KINDS_SAMPLED)).collect();
        self.price_ratios(&sample).into_iter().map(|ratio| ratio.map(libm::log)).collect()
    }

    /// With fewer, the model could explain every result, and be sure of nonsense.
    pub(super) fn has_enough_games(&self) -> bool {
        let unknowns = self.kinds.len() + self.rules.heroes().len() + self.match_maker.factors.len();
        self.games.len() >= FEWEST_GAMES_FOR_AN_UNKNOWN * unknowns
    }

    fn play_up_to(&mut self, lab: &Lab, games: usize) -> Result<()> {
        let played = self.games.len();
        let draw = |game: usize| self.match_maker.draw(lab, played + game, None);
        play_matches_into(&mut self.games, lab, &self.rules, games - played, draw)
    }
}
