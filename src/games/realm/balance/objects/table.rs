//! An appraisal of the objects as CSV.

use super::{ObjectAppraisal, ObjectReport, RaceAttempt};
use crate::core::error::Result;
use crate::harness::lab::csv_table::table;

const COLUMNS: &str = "object,outcome,chance,reward,hard_reward,rated_reward,unpriced_use,defence,guard_worth,race,verdict,\
                       army_worth,weeks_of_recruits,army,wins,wins_low,wins_high,losses,losses_low,losses_high,\
                       net,net_low,net_high,ample_wins,ample_wins_low,ample_wins_high,\
                       ample_losses,ample_losses_low,ample_losses_high,ample_net,ample_net_low,ample_net_high";

/// A row for each object or outcome and each race, or a single one where there is no fight.
pub(crate) fn contents(report: &ObjectReport) -> Result<Vec<u8>> {
    let rules = &*report.rules;
    let rows = report.appraisals.iter().flat_map(|appraisal| {
        (0..appraisal.attempts.len().max(1)).map(move |race| (appraisal, appraisal.attempts.get(race)))
    });
    table(COLUMNS, rows, |row, (appraisal, attempt): (&ObjectAppraisal, Option<&RaceAttempt>)| {
        let (target, reward) = (&appraisal.target, appraisal.target.reward);
        row.text(report.name(appraisal));
        match target.outcome {
            Some((number, chance)) => row.number(number).decimal(chance, 4),
            None => row.text("").text(""),
        };
        row.number(reward.total).number(reward.hard).number(reward.rated()).flag(target.has_unpriced_use);
        row.text(target.defence.name()).decimal(appraisal.guard_worth, 0);
        row.text(attempt.map_or("", |attempt| rules.battle.race_name(attempt.race)));
        row.text(attempt.map_or("free", |attempt| attempt.verdict.name()));
        if let Some(assault) = attempt.and_then(|attempt| attempt.assault.as_ref()) {
            row.number(assault.army.worth(rules)).decimal(assault.weeks, 2).text(&assault.army.texts(rules).join(", "));
            for record in [&assault.least, &assault.ample] {
                row.estimate(record.wins).estimate(record.losses).estimate(record.net);
            }
        }
        (row.0.len()..COLUMNS.split(',').count()).for_each(|_| _ = row.text(""));
    })
}
