//! Whether one big stack beats every mixed army, which would make the choice of an army pointless.

use super::health::{HealthMeasure, HealthReading};
use super::matches::{MatchSpec, first_win, play_matches, series_score};
use super::price_experiment::PriceExperiment;
use super::written_army::army_text;
use crate::core::error::Result;
use crate::core::game::Dice;
use crate::games::battle::bots::army::{ArmyPlan, GoldShare, spend};
use crate::games::battle::engine::{Rules, UnitId};
use crate::harness::lab::{Lab, seat_in};

/// The big stack meets mixes from this many races.
const RIVAL_RACES: usize = 2;
/// A mix is of a race's best two, three or four kinds.
const MIX_SIZES: [usize; 3] = [2, 3, 4];
pub(super) const MIXES: usize = RIVAL_RACES * MIX_SIZES.len();

/// Plays the best single stack that the purse buys against the best mixes, `games` times each.
/// `None` where no mix can be bought.
pub(super) fn measure(lab: &Lab, experiment: &PriceExperiment, games: usize) -> Result<Option<HealthReading>> {
    let rules = &experiment.rules;
    let mut singles: Vec<ArmyPlan> = rules.units().filter_map(|unit| even_army(rules, &[unit])).collect();
    singles.sort_by(|a, b| experiment.model.strength(b).total_cmp(&experiment.model.strength(a)));
    let mixes = best_mixes(rules, &singles);
    if mixes.is_empty() {
        return Ok(None);
    }
    let results = play_matches(lab, rules, mixes.len() * games, |game| {
        let hero = rules.draw_hero(&mut Dice::new(lab.seed_of("hero", game)));
        let armies = [&singles[0], &mixes[game / games]].map(|plan| ArmyPlan { hero, ..plan.clone() });
        MatchSpec::new(armies, seat_in(game % games), lab.seed_of("game", game))
    })?;
    let hardest = results.chunks(games).min_by(|a, b| series_score(a).value.total_cmp(&series_score(b).value));
    Ok(hardest.map(|series| {
        let share = series_score(series);
        let [single, mix] = series[0].spec.armies.each_ref().map(|plan| army_text(plan, rules));
        HealthReading {
            measure: HealthMeasure::BigStack,
            share,
            // One mix that holds its own is enough.
            is_within_bound: share.low <= HealthMeasure::BigStack.bound(),
            detail: format!("{single} against {mix}"),
            example: first_win(series),
        }
    }))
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
    Some(ArmyPlan { race: rules[kinds[0]].race, army, hero: rules.heroes().next()? })
}
