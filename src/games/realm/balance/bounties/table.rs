//! The bounties' curves and least rewards as CSV.

use super::curve::obstacle_name;
use super::{BountyReport, RewardCurve};
use crate::core::error::Result;
use crate::core::rows::Row;
use crate::harness::lab::csv_table::table;

pub(crate) const FILES: [&str; 2] = ["bounties.csv", "least_rewards.csv"];

/// The contents of [`FILES`].
pub(crate) fn contents(report: &BountyReport) -> Result<[Vec<u8>; 2]> {
    let columns = "kind,target,personality,level,reward,trials,\
                   taken,taken_low,taken_high,delay,delay_low,delay_high,\
                   done,done_low,done_high,duration,duration_low,duration_high,deaths,obstacle";
    let points = report.curves.iter().flat_map(|response| response.points.iter().map(move |point| (response, point)));
    let curves = table(columns, points, |row, (response, point)| {
        name(row, report, response).number(point.reward).number(point.trials);
        for milestone in [&point.taken, &point.done] {
            match milestone.ticks {
                Some(ticks) => row.estimate(milestone.chance).estimate(ticks),
                None => row.estimate(milestone.chance).text("").text("").text(""),
            };
        }
        row.decimal(point.deaths, 4).text(point.done.obstacle.map_or("", obstacle_name));
    })?;
    let columns = "kind,target,personality,level,\
                   taken_reward,taken_above,taken_at_most,taken_obstacle,done_reward,done_above,done_at_most,done_obstacle";
    let least = table(columns, &report.curves, |row, response| {
        name(row, report, response);
        for least in [&response.to_take, &response.to_finish] {
            for gold in [least.place.map(|place| response.points[place].reward), Some(least.above), least.at_most] {
                row.text(&gold.map(|gold| gold.to_string()).unwrap_or_default());
            }
            row.text(least.obstacle.map_or("", obstacle_name));
        }
    })?;
    Ok([curves, least])
}

fn name<'r>(row: &'r mut Row, report: &BountyReport, response: &RewardCurve) -> &'r mut Row {
    let job = response.case.scenario;
    row.text(job.bounty_kind().name()).text(job.target().map_or("", |target| target.name(&report.rules)));
    row.text(report.personality(response)).number(response.case.level)
}
