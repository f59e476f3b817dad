//! The bounties' curves and least rewards as CSV.

use super::curve::obstacle_name;
use super::{BountyReport, RewardCurve};
use crate::core::error::Result;
use crate::core::rows::Row;
use crate::harness::lab::csv_table::table;

pub(crate) const FILES: [&str; 2] = ["bounties.csv", "least_rewards.csv"];

const CURVE_COLUMNS: &str = "kind,target,personality,level,reward,trials,\
                             taken,taken_low,taken_high,delay,delay_low,delay_high,\
                             done,done_low,done_high,duration,duration_low,duration_high,deaths,obstacle";
const LEAST_REWARD_COLUMNS: &str = "kind,target,personality,level,\
                                    taken_reward,taken_above,taken_at_most,taken_obstacle,\
                                    done_reward,done_above,done_at_most,done_obstacle";

/// The contents of [`FILES`].
pub(crate) fn contents(report: &BountyReport) -> Result<[Vec<u8>; 2]> {
    Ok([curves(report)?, least_rewards(report)?])
}

fn curves(report: &BountyReport) -> Result<Vec<u8>> {
    let points = report.curves.iter().flat_map(|curve| curve.points.iter().map(move |point| (curve, point)));
    table(CURVE_COLUMNS, points, |row, (curve, point)| {
        add_case(row, report, curve);
        row.number(point.reward).number(point.trials);
        for milestone in [&point.taken, &point.done] {
            row.estimate(milestone.chance);
            match milestone.ticks {
                Some(ticks) => row.estimate(ticks),
                None => row.text("").text("").text(""),
            };
        }
        row.decimal(point.deaths, 4).text(point.done.obstacle.map_or("", obstacle_name));
    })
}

fn least_rewards(report: &BountyReport) -> Result<Vec<u8>> {
    table(LEAST_REWARD_COLUMNS, &report.curves, |row, curve| {
        add_case(row, report, curve);
        for least in [&curve.to_take, &curve.to_finish] {
            let reward = least.point_index.map(|index| curve.points[index].reward);
            for gold in [reward, Some(least.above), least.at_most] {
                row.text(&gold.map(|gold| gold.to_string()).unwrap_or_default());
            }
            row.text(least.obstacle.map_or("", obstacle_name));
        }
    })
}

fn add_case(row: &mut Row, report: &BountyReport, curve: &RewardCurve) {
    let scenario = curve.case.scenario;
    row.text(scenario.bounty_kind().name()).text(scenario.target().map_or("", |target| target.name(&report.rules)));
    row.text(report.personality(curve)).number(curve.case.level);
}
