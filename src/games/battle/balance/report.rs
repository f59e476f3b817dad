//! The experiments of a balance report, and how its games are shared among them.

use std::sync::Arc;

use super::buyer::{self, Market};
use super::compare::{Comparison, Summary};
use super::health::MIXES;
use super::lab::{DEFAULT_PILOT, Lab};
use super::matchups::{self, Matchups};
use super::survey::{Survey, usual_games};
use super::worth::{self, Worth};
use crate::core::error::Result;
use crate::core::input::names::fold;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::battle::engine::{RaceId, Rules};

/// The parts of a thorough report.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Extra {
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

pub(crate) struct Report {
    pub(crate) summary: Summary,
    pub(crate) matchups: Matchups,
    pub(crate) market: Option<Market>,
    pub(crate) stats: Vec<Worth>,
    pub(crate) powers: Vec<Worth>,
    /// Other circumstances, each compared with the report's own.
    pub(crate) variants: Vec<(String, Comparison)>,
}

struct Variant {
    title: String,
    lab: Lab,
    rules: Arc<Rules>,
    games: usize,
}

impl Report {
    /// `given` is the size of the main survey. Without it, that plays on while its intervals are too wide.
    pub(crate) fn run(
        lab: &Lab,
        rules: &Arc<Rules>,
        only: Option<RaceId>,
        given: Option<usize>,
        extras: &[Extra],
    ) -> Result<Self> {
        let games = given.unwrap_or(usual_games(rules));
        let wants = |extra: Extra| extras.contains(&extra);
        let stats = if wants(Extra::Stats) { worth::stat_factors(rules, only)? } else { Vec::new() };
        let powers = if wants(Extra::Abilities) { worth::power_factors(rules, only)? } else { Vec::new() };
        let variants = variants(lab, rules, games, extras);
        let pairs = matchups::pair_count(rules);
        let (cell, series) = (2 * (games / 16 / pairs.max(1)).clamp(1, 100), 2 * (games / 300).clamp(4, 100));
        let first_games = given.unwrap_or(games * 2 / 3);
        lab.expect(first_games + pairs * cell + MIXES * series);
        lab.expect(usize::from(wants(Extra::Armies)) * buyer::expected_games(games));
        lab.expect(usize::from(!stats.is_empty()) * 2 * games + usize::from(!powers.is_empty()) * games);
        lab.expect(variants.iter().map(|variant| variant.games).sum());

        let pricing = lab.stage("prices");
        let mut survey = Survey::run(&pricing, rules, only, first_games)?;
        if given.is_none() {
            survey.settle(&pricing, 2 * games)?;
        }
        let mut summary = Summary::of(survey);
        summary.health.readings.extend(summary.survey.big_stack(&lab.stage("one big stack"), series)?);
        let matchups = Matchups::run(&lab.stage("kind against kind"), rules, &summary.prices, cell)?;
        let survey = &summary.survey;
        let market = wants(Extra::Armies).then(|| survey.market(&lab.stage("a strong buyer"))).transpose()?;
        let stats = survey.worths(&lab.stage("stats"), &stats, 2 * games)?;
        let powers = survey.worths(&lab.stage("abilities and spells"), &powers, games)?;
        let compared = variants.into_iter().map(|Variant { title, lab, rules, games }| {
            let other = Summary::of(Survey::run(&lab.stage("pilots and purses"), &rules, only, games)?);
            Ok((title, Comparison::new(&summary, &other)))
        });
        let variants = compared.collect::<Result<_>>()?;
        Ok(Self { summary, matchups, market, stats, powers, variants })
    }
}

fn variants(lab: &Lab, rules: &Arc<Rules>, games: usize, extras: &[Extra]) -> Vec<Variant> {
    let mut variants = Vec::new();
    // `search` takes ten times as long as the usual pilot, and `greedy` no time at all.
    let pilots = [("greedy", games), (DEFAULT_PILOT, games), ("search", games.div_ceil(2))];
    for (pilot, games) in
        pilots.into_iter().filter(|(pilot, _)| extras.contains(&Extra::Pilots) && *pilot != fold(&lab.pilot))
    {
        let mut lab = lab.clone();
        lab.pilot = pilot.into();
        variants.push(Variant { title: format!("pilot {pilot}"), lab, rules: Arc::clone(rules), games });
    }
    let gold = rules.battle().gold;
    for other in [gold / 2, (2 * gold).min(MOST_GOLD)] {
        let buys_in_every_race = rules.races().all(|race| rules.least_price(race) <= other);
        if extras.contains(&Extra::Budgets) && other != gold && buys_in_every_race {
            let mut changed = (**rules).clone();
            changed.battle_mut().gold = other;
            variants.push(Variant {
                title: format!("{other} gold"),
                lab: lab.clone(),
                rules: Arc::new(changed),
                games,
            });
        }
    }
    variants
}
