//! An appraisal of the objects as CSV.

use super::{ObjectAppraisal, ObjectReport, RaceAttempt};
use crate::core::error::Result;
use crate::core::rows::Row;
use crate::games::realm::engine::rules::PublicRules;
use crate::harness::lab::csv_table::table;

const COLUMNS: &str = "object,outcome,chance,reward,hard_reward,rated_reward,unpriced_use,defence,guard_worth,\
                       race,verdict,army_worth,weeks_of_recruits,army,wins,wins_low,wins_high,losses,losses_low,losses_high,\
                       net,net_low,net_high,ample_wins,ample_wins_low,ample_wins_high,\
                       ample_losses,ample_losses_low,ample_losses_high,ample_net,ample_net_low,ample_net_high";

/// A row for each object or outcome and each race, or a single one where there is no fight.
pub(crate) fn contents(report: &ObjectReport) -> Result<Vec<u8>> {
    let rows = report.appraisals.iter().flat_map(|appraisal| {
        (0..appraisal.attempts.len().max(1)).map(move |race| (appraisal, appraisal.attempts.get(race)))
    });
    let column_count = COLUMNS.split(',').count();
    table(COLUMNS, rows, |row, (appraisal, attempt)| {
        add_object(row, report, appraisal);
        match attempt {
            Some(attempt) => add_attempt(row, &report.rules, attempt),
            None => {
                row.text("").text("free");
            }
        }
        for _ in row.0.len()..column_count {
            row.text("");
        }
    })
}

fn add_object(row: &mut Row, report: &ObjectReport, appraisal: &ObjectAppraisal) {
    let target = &appraisal.target;
    let reward = target.reward;
    row.text(report.name(appraisal));
    match target.outcome {
        Some(outcome) => row.number(outcome.number).decimal(outcome.chance, 4),
        None => row.text("").text(""),
    };
    row.number(reward.total).number(reward.hard).number(reward.rated()).flag(target.has_unpriced_use);
    row.text(target.defence.name()).decimal(appraisal.guard_worth, 0);
}

fn add_attempt(row: &mut Row, rules: &PublicRules, attempt: &RaceAttempt) {
    row.text(rules.battle.race_name(attempt.race)).text(attempt.verdict.name());
    let Some(assault) = &attempt.assault else { return };
    let army = assault.army(rules, attempt.race);
    row.number(army.worth(rules)).decimal(assault.weeks, 2).text(&army.text(rules));
    for record in [&assault.least, &assault.ample] {
        row.estimate(record.wins).estimate(record.losses).estimate(record.net);
    }
}
