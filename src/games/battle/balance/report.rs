//! The experiments of a balance report, and how its games are shared among them.

use std::sync::Arc;

use super::best_army::BestArmy;
use super::compare::Comparison;
use super::confirmation;
use super::findings::{BalanceFinding, doubts, findings};
use super::matchups::KindMatchups;
use super::performance::KindPerformance;
use super::pilots::{self, DEFAULT_PILOT, PilotWeakness, YARDSTICK};
use super::price_experiment::{PriceExperiment, PricingScope, default_games};
use super::question::Subject;
use super::strong_buyer::StrongBuyer;
use super::summary::PriceSummary;
use super::worth::{self, FactorWorth};
use crate::core::error::Result;
use crate::core::input::names::fold;
use crate::games::battle::engine::Rules;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::harness::lab::Lab;
use crate::harness::lab::series::{deferred, independently};

/// Without `--games`, the prices get so many percent of the default games at first, and at most.
const FIRST_PERCENT: usize = 70;
const MOST_PERCENT: usize = 200;
/// The worth of stats gets this many times the games of the prices.
const STATS_FACTOR: usize = 2;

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

/// How much a report does.
#[derive(Clone, Copy)]
pub(crate) struct ReportPlan<'a> {
    /// The size of the price experiment. Without it, that plays on while its intervals are too wide.
    pub(crate) games: Option<usize>,
    /// Whether it leaves out the match-ups and the best army, on which no finding depends.
    pub(crate) is_brief: bool,
    pub(crate) extras: &'a [ExtraExperiment],
}

pub(crate) struct BalanceReport {
    pub(crate) summary: PriceSummary,
    pub(crate) pilot_weaknesses: Vec<PilotWeakness>,
    pub(crate) findings: Vec<BalanceFinding>,
    /// A sentence for each figure that is unsure.
    pub(crate) doubts: Vec<String>,
    pub(crate) performances: Vec<KindPerformance>,
    pub(crate) matchups: KindMatchups,
    pub(crate) best_army: Option<BestArmy>,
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
    pub(crate) fn run(lab: &Lab, scope: PricingScope<'_>, plan: ReportPlan<'_>) -> Result<Self> {
        let rules = scope.rules;
        let games = plan.games.unwrap_or(default_games(rules));
        let wants = |extra: ExtraExperiment| plan.extras.contains(&extra);
        let stats = if wants(ExtraExperiment::Stats) { worth::stat_factors(scope)? } else { Vec::new() };
        let powers = if wants(ExtraExperiment::Abilities) { worth::power_factors(scope)? } else { Vec::new() };
        let mut scenarios = Vec::new();
        if wants(ExtraExperiment::Pilots) {
            scenarios.extend(other_pilots(lab, rules, games));
        }
        if wants(ExtraExperiment::Budgets) {
            scenarios.extend(other_purses(lab, rules, games));
        }

        let first_games = plan.games.unwrap_or(games * FIRST_PERCENT / 100);
        lab.expect_games(first_games + scenarios.iter().map(|scenario| scenario.games).sum::<usize>());

        // These come first, since they are what shards can split.
        let experiment = deferred(PriceExperiment::run(&lab.stage("prices"), scope, first_games, &[]))?;
        let with_stats = deferred(worth::vary(&lab.stage("stats"), scope, &stats, STATS_FACTOR * games))?;
        let with_powers = deferred(worth::vary(&lab.stage("abilities and spells"), scope, &powers, games))?;
        let of_scenarios = independently(scenarios.iter().map(|scenario| scenario.play(scope)))?;

        let mut experiment = experiment?;
        if plan.games.is_none() {
            experiment.play_until_settled(&lab.stage("prices"), games * MOST_PERCENT / 100)?;
        }
        let summary = PriceSummary::of(lab, experiment)?;
        let experiment = &summary.experiment;
        let worths = |varied: Option<PriceExperiment>| {
            varied.map_or_else(Vec::new, |varied| worth::worths(&varied, &summary.prices))
        };
        let mut sensitivity = Vec::new();
        for (scenario, experiment) in scenarios.into_iter().zip(of_scenarios) {
            let comparison = Comparison::new(&summary, &PriceSummary::of(&scenario.lab, experiment)?);
            sensitivity.push(ScenarioResult { title: scenario.title, comparison });
        }

        let mut questions = summary.questions();
        let mut buyer = None;
        if wants(ExtraExperiment::Armies) {
            lab.expect_games(StrongBuyer::expected_games(games));
            let buyer = buyer.insert(StrongBuyer::run(&lab.stage("a strong buyer"), experiment)?);
            questions.extend(buyer.question(&lab.stage("unsold kinds"), experiment)?);
        }
        let answers = confirmation::ask(lab, experiment, questions)?;
        let mut matchups = KindMatchups::default();
        let mut best_army = None;
        if !plan.is_brief {
            matchups = KindMatchups::run(&lab.stage("kind against kind"), rules, &summary.prices, games)?;
            best_army = BestArmy::find(&lab.stage("the best army"), experiment)?;
        }
        Ok(Self {
            pilot_weaknesses: pilots::weaknesses(lab, rules, games)?,
            findings: findings(answers, &summary, buyer.as_ref(), lab),
            doubts: doubts(&summary),
            performances: experiment.performances(),
            matchups,
            best_army,
            stats: worths(with_stats?),
            powers: worths(with_powers?),
            buyer,
            sensitivity,
            summary,
        })
    }

    pub(crate) fn finding_on(&self, subject: Subject) -> Option<&BalanceFinding> {
        self.findings.iter().find(|finding| finding.subject() == subject)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.summary.experiment.rules
    }
}

impl Scenario {
    fn play(&self, own: PricingScope<'_>) -> Result<PriceExperiment> {
        let scope = PricingScope { rules: &self.rules, only: own.only };
        PriceExperiment::run(&self.lab.stage("pilots and purses"), scope, self.games, &[])
    }
}

fn other_pilots(lab: &Lab, rules: &Arc<Rules>, games: usize) -> Vec<Scenario> {
    // `search` takes ten times as long as the default pilot, so it plays fewer games.
    let pilots = [("greedy", games), (YARDSTICK, games), (DEFAULT_PILOT, games), ("search", games.div_ceil(2))];
    let scenario = |(pilot, games): (&str, usize)| Scenario {
        title: format!("pilot {pilot}"),
        lab: lab.led_by(pilot),
        rules: Arc::clone(rules),
        games,
    };
    pilots.into_iter().filter(|&(pilot, _)| pilot != fold(&lab.pilot)).map(scenario).collect()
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
