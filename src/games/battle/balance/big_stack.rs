//! Whether one big stack beats every mixed army, which would make the choice of an army pointless.

use std::sync::Arc;

use super::armies::{PURSE_SPREAD, varied};
use super::health::{HealthMeasure, HealthReading, HealthVerdict};
use super::matches::{MatchSpec, play_matches, play_matches_into};
use super::price_experiment::PriceExperiment;
use super::question::SeriesDesign;
use super::repeats::{first_win, series_score};
use super::written_army::WrittenArmy;
use crate::core::error::Result;
use crate::core::game::Dice;
use crate::games::battle::bots::army::{ArmyPlan, GoldShare, spend};
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::battle::engine::{Rules, UnitId};
use crate::harness::lab::{Lab, seat_in};

/// The big stack meets mixes from this many races.
const RIVAL_RACES: usize = 2;
/// A mix is of a race's best two, three or four kinds.
const MIX_SIZES: [usize; 3] = [2, 3, 4];
/// Each mix plays a pair of games for each so many of the price experiment, within these limits.
const PRICE_GAMES_FOR_A_PAIR: usize = 300;
const FEWEST_PAIRS: usize = 4;
const MOST_PAIRS: usize = 100;
/// While the verdict is unsure, the hardest mix plays this many times its games again, at most so often.
const FURTHER_GAMES_FACTOR: usize = 3;
const MOST_FURTHER_SERIES: usize = 6;

/// Plays the best single stack that the purse buys against the best mixes. `None` where no mix can be bought.
pub(super) fn measure(lab: &Lab, experiment: &PriceExperiment) -> Result<Option<HealthReading>> {
    let rules = &experiment.rules;
    let mut singles: Vec<ArmyPlan> = rules.units().filter_map(|unit| even_army(rules, &[unit])).collect();
    singles.sort_by(|a, b| experiment.model.strength(b).total_cmp(&experiment.model.strength(a)));
    let mixes = best_mixes(rules, &singles);
    let games = 2 * (experiment.games.len() / PRICE_GAMES_FOR_A_PAIR).clamp(FEWEST_PAIRS, MOST_PAIRS);
    let designs: Vec<SeriesDesign> = mixes.iter().map(|mix| design(rules, [singles[0].clone(), mix.clone()])).collect();
    let mut all_series = Vec::new();
    for (mix, design) in designs.iter().enumerate() {
        let lab = lab.branch("mix", mix);
        all_series.push(play_matches(&lab, rules, games, |game| design(&lab, game))?);
    }
    // One mix that holds its own is enough, so the measure is the big stack's lowest score.
    let mut further_series = 0;
    loop {
        let scores = all_series.iter().map(|series| series_score(series)).enumerate();
        let Some((hardest, share)) = scores.min_by(|(_, a), (_, b)| a.low.total_cmp(&b.low)) else { return Ok(None) };
        let verdict = HealthVerdict::of(HealthMeasure::BigStack, share, experiment.widening());
        if verdict != HealthVerdict::Unsure || further_series == MOST_FURTHER_SERIES {
            let [single, mix] = [&singles[0], &mixes[hardest]].map(|plan| WrittenArmy::without_hero(plan).text(rules));
            return Ok(Some(HealthReading {
                measure: HealthMeasure::BigStack,
                share,
                verdict,
                detail: format!("{single} against {mix}"),
                example: first_win(&all_series[hardest]),
                design: Some(Arc::clone(&designs[hardest])),
            }));
        }
        let lab = lab.branch("further", further_series);
        let draw = |game| designs[hardest](&lab, game);
        play_matches_into(&mut all_series[hardest], &lab, rules, FURTHER_GAMES_FACTOR * games, draw)?;
        further_series += 1;
    }
}

/// Both armies have the same hero and the same purse, which vary so that the games do.
fn design(rules: &Arc<Rules>, armies: [ArmyPlan; 2]) -> SeriesDesign {
    let rules = Arc::clone(rules);
    Arc::new(move |lab, game| {
        let dice = &mut Dice::new(lab.seed_of("armies", game));
        let hero = rules.draw_hero(dice);
        let purse = ((rules.battle().gold as f64 * varied(dice, PURSE_SPREAD)) as i64).min(MOST_GOLD);
        let buy = |plan: &ArmyPlan| ArmyPlan { hero, ..plan.fitted_to(&rules, purse).unwrap_or_else(|| plan.clone()) };
        MatchSpec::new(armies.each_ref().map(buy), seat_in(game), lab.seed_of("game", game))
    })
}

/// The mixes of the races with the strongest kinds. `singles` are the armies of one stack, the strongest first.
fn best_mixes(rules: &Rules, singles: &[ArmyPlan]) -> Vec<ArmyPlan> {
    let mut races = Vec::new();
    for plan in singles {
        if !races.contains(&plan.race) {
            races.push(plan.race);
        }
    }
    let mixes_of = |race| -> Vec<ArmyPlan> {
        let ranked: Vec<UnitId> =
            singles.iter().filter(|plan| plan.race == race).map(|plan| plan.army[0].unit).collect();
        MIX_SIZES.into_iter().filter_map(|kinds| even_army(rules, ranked.get(..kinds)?)).collect()
    };
    races.into_iter().map(mixes_of).filter(|mixes| !mixes.is_empty()).take(RIVAL_RACES).flatten().collect()
}

/// The purse split evenly, if that buys some of each kind.
fn even_army(rules: &Rules, kinds: &[UnitId]) -> Option<ArmyPlan> {
    let shares: Vec<GoldShare> = kinds.iter().map(|&unit| GoldShare { unit, weight: 1 }).collect();
    let army = spend(rules, rules.battle().gold, &shares);
    if army.len() < kinds.len() {
        return None;
    }
    Some(ArmyPlan { race: rules[kinds[0]].race, army, hero: rules.heroes().next() })
}
