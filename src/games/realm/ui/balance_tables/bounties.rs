//! The least rewards of bounties as tables, with what stands in the way where no reward is enough.

use std::collections::BTreeSet;

use crate::core::prose::counted;
use crate::core::rows::decimal;
use crate::games::realm::balance::bounties::curve::{LeastReward, Milestone, RewardPoint, obstacle_name};
use crate::games::realm::balance::bounties::{BountyReport, RewardCurve};
use crate::games::realm::engine::bounty_trial::Obstacle;
use crate::ui::result_table::ResultTable;

/// What the headings of [`details`] stand for.
pub(crate) const DETAILS_KEY: &str = "Delay and Ticks are the mean ticks from the posting until it was taken, and \
    done. 95% is the least reward's interval; \"over\" means that no reward was surely enough, which more --games may \
    settle.";

/// A line for each scenario and level, and a column for each personality.
pub(crate) fn overview(report: &BountyReport) -> ResultTable {
    let rules = &*report.rules;
    let personalities = &report.experiment.personalities;
    let remark = "Each job's own table below has the intervals.";
    let mut table = ResultTable::new("least", "The least reward: to be taken / to be done", remark, &["Job", ">Level"]);
    table.headings.extend(personalities.iter().map(|&id| format!(">{}", rules.simulation.personalities.name(id))));
    for curves in report.curves.chunk_by(|a, b| a.case.scenario == b.case.scenario && a.case.level == b.case.level) {
        let case = curves[0].case;
        let mut cells = vec![case.scenario.name(rules), case.level.to_string()];
        for &personality in personalities {
            let curve = curves.iter().find(|curve| curve.case.personality == personality);
            cells.push(curve.map(overview_cell).unwrap_or_default());
        }
        table.line(cells);
    }
    table.conclusions.push("A cell is taken/done, or one entry where both are the same.".into());
    table.conclusions.extend(explanations(report));
    table
}

fn overview_cell(curve: &RewardCurve) -> String {
    let to_take = reward_or_obstacle(curve, &curve.to_take);
    let to_finish = reward_or_obstacle(curve, &curve.to_finish);
    if to_take == to_finish { to_take } else { format!("{to_take}/{to_finish}") }
}

fn reward_or_obstacle(curve: &RewardCurve, least: &LeastReward) -> String {
    match least.point_index {
        Some(index) => curve.points[index].reward.to_string(),
        None => least.obstacle.map_or("", obstacle_name).into(),
    }
}

/// A line for each curve, with its intervals.
pub(crate) fn details<'a>(report: &BountyReport, curves: impl Iterator<Item = &'a RewardCurve>) -> ResultTable {
    let headings = ["Job", ">Level", "Personality", ">Taken", ">95%", ">Delay", ">Done", ">95%", ">Ticks"];
    let mut table = ResultTable::new("details", "Least rewards", "", &headings);
    for curve in curves {
        let case = curve.case;
        let mut cells =
            vec![case.scenario.name(&report.rules), case.level.to_string(), report.personality(curve).into()];
        cells.extend(milestone_cells(curve, &curve.to_take, |point| &point.taken));
        cells.extend(milestone_cells(curve, &curve.to_finish, |point| &point.done));
        table.line(cells);
    }
    table
}

/// The least reward that reaches a milestone, its interval, and the mean ticks that it takes.
fn milestone_cells(curve: &RewardCurve, least: &LeastReward, milestone: fn(&RewardPoint) -> &Milestone) -> [String; 3] {
    let reward = reward_or_obstacle(curve, least);
    let Some(index) = least.point_index else { return [reward, String::new(), String::new()] };
    let interval = match least.at_most {
        Some(at_most) => format!("{} to {at_most}", least.above + 1),
        None => format!("over {}", least.above),
    };
    let ticks = milestone(&curve.points[index]).ticks;
    [reward, interval, ticks.map(|ticks| decimal(ticks.value, 0)).unwrap_or_default()]
}

/// What the figures mean, and each word that stands in the place of one.
pub(crate) fn explanations(report: &BountyReport) -> Vec<String> {
    let experiment = &report.experiment;
    let mut sentences = vec![format!(
        "A figure is the least reward tried for which {}% of the bounties were taken within {}, or done within {}, by \
         a company of {} all of that personality and level.",
        experiment.chance,
        counted(experiment.wait, "day"),
        counted(experiment.days, "day"),
        report.rules.simulation.adventurers.room,
    )];
    let obstacles: BTreeSet<Obstacle> =
        report.curves.iter().flat_map(|curve| [curve.to_take.obstacle, curve.to_finish.obstacle]).flatten().collect();
    if !obstacles.is_empty()
        && let Some(largest) = experiment.rewards.last()
    {
        sentences.push(format!("A word means that no reward up to {largest} does it, and names the commonest cause:"));
    }
    for obstacle in obstacles {
        sentences.push(format!("{}: {}.", obstacle_name(obstacle), advice(obstacle)));
    }
    for &scenario in &experiment.scenarios {
        if report.curves_of(scenario).next().is_none() {
            sentences.push(format!("No map had a target for {}.", scenario.name(&report.rules)));
        }
    }
    sentences
}

fn advice(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::Busy => "they had other things to do. Fewer open bounties would help",
        Obstacle::Reward => "they want more still. Try larger --rewards",
        Obstacle::Potions => "the odds are too poor for any reward. More potions would mend them",
        Obstacle::Tavern => "the odds are too poor for any reward. A tavern near the job would mend them",
        Obstacle::Companion => {
            "the odds are too poor for any reward. One more taker would mend them, but none goes first"
        }
        Obstacle::Rest => "the odds are too poor for any reward. They would go once rested",
        Obstacle::Strength => "the odds are too poor for any reward. It takes higher levels or better gear",
        Obstacle::Gone => "the target left, or died by another hand, first",
        Obstacle::Alone => "nobody joined the first taker at the rally. More adventurers would help",
        Obstacle::Beaten => "the takers fell or turned back. Higher levels, gear or a larger party would help",
        Obstacle::Slow => "it was taken, but the time ran out. Try more --days",
    }
}
