//! The least rewards of bounties, and what stands in the way where none is enough.

use std::collections::BTreeSet;

use crate::core::input::text::counted;
use crate::core::rows::decimal;
use crate::games::realm::balance::bounties::curve::{LeastReward, obstacle_name};
use crate::games::realm::balance::bounties::{BountyReport, RewardCurve};
use crate::games::realm::engine::simulation::Obstacle;
use crate::ui::result_table::ResultTable;

/// A line for each job and level, and a column for each personality.
pub(crate) fn overview(report: &BountyReport) -> ResultTable {
    let remark = "Each job's own table below has the intervals.";
    let mut sheet = ResultTable::new("least", "The least reward: to be taken / to be done", remark, &["Job", ">Level"]);
    let (plan, rules) = (&report.experiment, &*report.rules);
    sheet.headings.extend(plan.personalities.iter().map(|&id| format!(">{}", rules.simulation.personalities.name(id))));
    for line in report.curves.chunk_by(|a, b| (a.case.scenario, a.case.level) == (b.case.scenario, b.case.level)) {
        let cell = |&personality| {
            let response = line.iter().find(|response| response.case.personality == personality)?;
            let [taken, done] = [&response.to_take, &response.to_finish].map(|least| least_text(response, least));
            Some(if taken == done { taken } else { format!("{taken}/{done}") })
        };
        let cells = plan.personalities.iter().map(cell).map(Option::unwrap_or_default);
        sheet.line([line[0].case.scenario.name(rules), line[0].case.level.to_string()].into_iter().chain(cells));
    }
    sheet.conclusions.push("A cell is taken/done, or one entry where both are the same.".into());
    sheet.conclusions.extend(explanations(report));
    sheet
}

/// What the headings of [`details`] stand for.
pub(crate) const DETAILS_KEY: &str = "Delay and Ticks are the mean ticks from the posting until it was taken, and done. \
    95% is the least reward's interval; \"over\" means that no reward was surely enough, which more --games may settle.";

/// A line for each case, with its intervals.
pub(crate) fn details<'a>(report: &BountyReport, curves: impl Iterator<Item = &'a RewardCurve>) -> ResultTable {
    let headings = ["Job", ">Level", "Personality", ">Taken", ">95%", ">Delay", ">Done", ">95%", ">Ticks"];
    let mut sheet = ResultTable::new("details", "Least rewards", "", &headings);
    for response in curves {
        let figures = |least: &LeastReward, is_done: bool| {
            let Some(point) = least.place.map(|place| &response.points[place]) else {
                return [least_text(response, least), String::new(), String::new()];
            };
            let interval = match least.at_most {
                Some(at_most) => format!("{} to {at_most}", least.above + 1),
                None => format!("over {}", least.above),
            };
            let ticks = if is_done { point.done.ticks } else { point.taken.ticks };
            [point.reward.to_string(), interval, ticks.map(|ticks| decimal(ticks.value, 0)).unwrap_or_default()]
        };
        let case = response.case;
        let names = [case.scenario.name(&report.rules), case.level.to_string(), report.personality(response).into()];
        sheet.line([names, figures(&response.to_take, false), figures(&response.to_finish, true)].concat());
    }
    sheet
}

/// What the figures mean, and each word that stands in the place of one.
pub(crate) fn explanations(report: &BountyReport) -> Vec<String> {
    let plan = &report.experiment;
    let mut sentences = vec![format!(
        "A figure is the least reward tried for which {}% of the bounties were taken within {}, or done within {}, by \
         a company of {} all of that personality and level.",
        plan.chance,
        counted(plan.wait, "day"),
        counted(plan.days, "day"),
        report.rules.simulation.adventurers.room,
    )];
    let leasts = report.curves.iter().flat_map(|response| [&response.to_take, &response.to_finish]);
    let obstacles: BTreeSet<Obstacle> = leasts.filter_map(|least| least.obstacle).collect();
    if let Some(most) = plan.rewards.last().filter(|_| !obstacles.is_empty()) {
        sentences.push(format!("A word means that no reward up to {most} does it, and names the commonest cause:"));
    }
    sentences
        .extend(obstacles.into_iter().map(|obstacle| format!("{}: {}.", obstacle_name(obstacle), advice(obstacle))));
    let missing = plan.scenarios.iter().filter(|&&job| report.curves_of(job).next().is_none());
    sentences.extend(missing.map(|job| format!("No map had a target for {}.", job.name(&report.rules))));
    sentences
}

fn least_text(response: &RewardCurve, least: &LeastReward) -> String {
    match least.place {
        Some(place) => response.points[place].reward.to_string(),
        None => least.obstacle.map_or("", obstacle_name).into(),
    }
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
