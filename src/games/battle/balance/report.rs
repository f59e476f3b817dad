//! The experiments of a balance report, and how its games are shared among them.

use std::sync::Arc;

use super::DEFAULT_PILOT;
use super::big_stack::{self, MIXES};
use super::compare::{Comparison, PriceSummary};
use super::matchups::{self, KindMatchups};
use super::price_experiment::{PriceExperiment, PricingScope, default_games};
use super::strong_buyer::StrongBuyer;
use super::worth::{self, FactorWorth};
use crate::core::error::Result;
use crate::core::input::names::fold;
use crate::games::battle::engine::Rules;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::harness::lab::Lab;

/// The parts of a thorough report.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum ExtraExperiment {
    /// The armies that a strong buyer would field
    Armies,
    /// What a point of each stat is worth
    Stats,
    /// What each ability and spell is worth
    Abilities,
    /// Which verdicts change with the pilot
    Pilots,
    /// Which verdicts change with the purse
    Budgets,
}

pub(crate) struct BalanceReport {
    pub(crate) summary: PriceSummary,
    pub(crate) matchups: KindMatchups,
    pub(crate) buyer: Option<StrongBuyer>,
    pub(crate) stats: Vec<FactorWorth>,
    /// Abilities and spells.
    pub(crate) powers: Vec<FactorWorth>,
    pub(crate) sensitivity: Vec<ScenarioResult>,
}

/// Another pilot or another purse, under which the prices are measured again.
struct Scenario {
    title: String,
    lab: Lab,
    rules: Arc<Rules>,
    games: usize,
}

/// How a [`Scenario`] differs from the report's own.
pub(crate) struct ScenarioResult {
    pub(crate) title: String,
    pub(crate) comparison: Comparison,
}

impl BalanceReport {
    /// `given_games` is the size of the price experiment. Without it, that plays on while its intervals are too wide.
    pub(crate) fn run(
        lab: &Lab,
        scope: PricingScope<'_>,
        given_games: Option<usize>,
        extras: &[ExtraExperiment],
    ) -> Result<Self> {
        let rules = scope.rules;
        let games = given_games.unwrap_or(default_games(rules));
        let wants = |extra: ExtraExperiment| extras.contains(&extra);
        let stats = if wants(ExtraExperiment::Stats) { worth::stat_factors(scope)? } else { Vec::new() };
        let powers = if wants(ExtraExperiment::Abilities) { worth::power_factors(scope)? } else { Vec::new() };
        let mut scenarios = Vec::new();
        if wants(ExtraExperiment::Pilots) {
            scenarios.extend(other_pilots(lab, rules, games));
        }
        if wants(ExtraExperiment::Budgets) {
            scenarios.extend(other_purses(lab, rules, games));
        }

        let first_games = given_games.unwrap_or(games * 2 / 3);
        let pairs = matchups::pair_count(rules);
        let games_for_a_pair = 2 * (games / 16 / pairs.max(1)).clamp(1, 100);
        let games_for_a_mix = 2 * (games / 300).clamp(4, 100);
        let stat_games = if stats.is_empty() { 0 } else { 2 * games };
        let power_games = if powers.is_empty() { 0 } else { games };
        lab.expect_games(first_games + pairs * games_for_a_pair + MIXES * games_for_a_mix + stat_games + power_games);
        lab.expect_games(scenarios.iter().map(|scenario| scenario.games).sum());
        if wants(ExtraExperiment::Armies) {
            lab.expect_games(StrongBuyer::expected_games(games));
        }

        let pricing = lab.stage("prices");
        let mut experiment = PriceExperiment::run(&pricing, scope, first_games)?;
        if given_games.is_none() {
            experiment.play_until_settled(&pricing, 2 * games)?;
        }
        let mut summary = PriceSummary::of(experiment);
        let experiment = &summary.experiment;
        summary.health.readings.extend(big_stack::measure(&lab.stage("one big stack"), experiment, games_for_a_mix)?);
        let matchups = KindMatchups::run(&lab.stage("kind against kind"), rules, &summary.prices, games_for_a_pair)?;
        let mut buyer = None;
        if wants(ExtraExperiment::Armies) {
            buyer = Some(StrongBuyer::run(&lab.stage("a strong buyer"), experiment)?);
        }
        let stats = worth::measure(&lab.stage("stats"), experiment, &stats, stat_games)?;
        let powers = worth::measure(&lab.stage("abilities and spells"), experiment, &powers, power_games)?;
        let sensitivity =
            scenarios.into_iter().map(|scenario| scenario.compare_with(&summary)).collect::<Result<_>>()?;
        Ok(Self { summary, matchups, buyer, stats, powers, sensitivity })
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.summary.experiment.rules
    }
}

impl Scenario {
    fn compare_with(self, own: &PriceSummary) -> Result<ScenarioResult> {
        let scope = PricingScope { rules: &self.rules, only: own.experiment.only };
        let experiment = PriceExperiment::run(&self.lab.stage("pilots and purses"), scope, self.games)?;
        Ok(ScenarioResult { title: self.title, comparison: Comparison::new(own, &PriceSummary::of(experiment)) })
    }
}

fn other_pilots(lab: &Lab, rules: &Arc<Rules>, games: usize) -> Vec<Scenario> {
    let mut scenarios = Vec::new();
    // `search` takes ten times as long as the default pilot, so it plays fewer games.
    for (pilot, games) in [("greedy", games), (DEFAULT_PILOT, games), ("search", games.div_ceil(2))] {
        if pilot != fold(&lab.pilot) {
            let mut lab = lab.clone();
            lab.pilot = pilot.into();
            scenarios.push(Scenario { title: format!("pilot {pilot}"), lab, rules: Arc::clone(rules), games });
        }
    }
    scenarios
}

/// Half the purse and twice the purse, where every race can still buy something.
fn other_purses(lab: &Lab, rules: &Rules, games: usize) -> Vec<Scenario> {
    let own_gold = rules.battle().gold;
    let mut scenarios = Vec::new();
    for gold in [own_gold / 2, (2 * own_gold).min(MOST_GOLD)] {
        if gold != own_gold && rules.races().all(|race| rules.least_price(race) <= gold) {
            let mut changed = rules.clone();
            changed.battle_mut().gold = gold;
            scenarios.push(Scenario {
                title: format!("{gold} gold"),
                lab: lab.clone(),
                rules: Arc::new(changed),
                games,
            });
        }
    }
    scenarios
}
