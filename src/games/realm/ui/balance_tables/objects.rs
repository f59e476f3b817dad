//! An appraisal of the realm's map objects.

use crate::core::input::text::{counted, listed};
use crate::core::rows::decimal;
use crate::games::realm::balance::objects::assault::{AMPLE, MOST_WEEKS, WIN_PERCENT};
use crate::games::realm::balance::objects::{ObjectAppraisal, ObjectReport, ObjectVerdict, RaceAttempt};
use crate::ui::lab::numbers::share_text;
use crate::ui::result_table::ResultTable;

/// Those that have something to show.
pub(crate) fn sheets(report: &ObjectReport) -> Vec<ResultTable> {
    [guarded(report), outcomes(report), free(report)]
        .into_iter()
        .filter(|sheet| sheet.lines.len() + sheet.conclusions.len() > 0)
        .collect()
}

pub(crate) fn findings(report: &ObjectReport) -> ResultTable {
    let remark = "A bargain or a trap is named only where the 95% interval of reward less losses leaves out 0.";
    let mut sheet = ResultTable::new("verdicts", "Findings", remark, &[]);
    let meanings = [
        (ObjectVerdict::Bargain, "Bargains, which pay even for the least army that takes them".to_owned()),
        (ObjectVerdict::Trap, format!("Traps, which cost more than they give even with {AMPLE} times that army")),
        (
            ObjectVerdict::Unpriced,
            "Worth their losses only for a use that has no price here, such as recruits".to_owned(),
        ),
        (ObjectVerdict::Unbeaten, format!("Too strong for {MOST_WEEKS} weeks' recruits")),
    ];
    for (verdict, meaning) in meanings {
        let named = |appraisal: &ObjectAppraisal| {
            let attempts = appraisal.attempts.iter().filter(|attempt| attempt.verdict == verdict);
            let races: Vec<&str> = attempts.map(|attempt| report.rules.battle.race_name(attempt.race)).collect();
            match races.len() {
                0 => None,
                all if all == report.races.len() => Some(report.name(appraisal).to_owned()),
                _ => Some(format!("{} (for {})", report.name(appraisal), listed(races, "and"))),
            }
        };
        let names: Vec<String> = report.guarded().filter_map(named).collect();
        sheet.conclusions.extend((!names.is_empty()).then(|| format!("{meaning}: {}.", names.join(", "))));
    }
    let is_fair =
        |appraisal: &&ObjectAppraisal| appraisal.attempts.iter().all(|attempt| attempt.verdict == ObjectVerdict::Fair);
    sheet.conclusions.push(format!(
        "Neither a sure bargain nor a sure trap for any race: {} of {}.",
        report.guarded().filter(is_fair).count(),
        counted(report.guarded().count(), "guarded object"),
    ));
    sheet.conclusions.push(format!(
        "All is in gold. Hard is the reward's gold, resources and troops; Rated rests on the rates of [worth]. Guard \
         is the defenders' mean price. Army is the least that wins {WIN_PERCENT}% of the time under a new hero. Losses \
         are its mean, with a defeat as the whole army, and Ample are those of {AMPLE} times that army."
    ));
    sheet
}

fn guarded(report: &ObjectReport) -> ResultTable {
    let remark = "The smallest guard comes first. Wins, with their interval, and losses are from fights that the \
                  search for the army never saw.";
    let mut appraisals: Vec<&ObjectAppraisal> = report.guarded().collect();
    appraisals.sort_by(|a, b| a.guard_worth.total_cmp(&b.guard_worth));
    fights(report, ResultTable::new("guarded", "Guarded objects", remark, &["Object"]), appraisals)
}

fn outcomes(report: &ObjectReport) -> ResultTable {
    let remark = "Each with its chance, for a lord who knows which keepers are inside.";
    let appraisals = report.appraisals.iter().filter(|appraisal| appraisal.target.outcome.is_some()).collect();
    fights(report, ResultTable::new("outcomes", "Banks by outcome", remark, &["Outcome"]), appraisals)
}

fn fights(report: &ObjectReport, mut sheet: ResultTable, appraisals: Vec<&ObjectAppraisal>) -> ResultTable {
    let headings = [">Hard", ">Rated", ">Guard", "Race", ">Army", ">Wins", ">Losses", ">Ample", "Verdict"];
    sheet.headings.extend(headings.map(String::from));
    for appraisal in appraisals {
        let (name, reward) = (report.name(appraisal), appraisal.target.reward);
        let name = match appraisal.target.outcome {
            Some((number, chance)) => format!("{name} {number} ({}%)", decimal(100.0 * chance, 0)),
            None => name.to_owned(),
        };
        let mut own = [name, reward.hard.to_string(), reward.rated().to_string(), decimal(appraisal.guard_worth, 0)];
        for attempt in &appraisal.attempts {
            // The object's own figures stand in its first line alone.
            sheet.line(std::mem::take(&mut own).into_iter().chain(attempt_cells(report, attempt)));
        }
    }
    sheet
}

fn attempt_cells(report: &ObjectReport, attempt: &RaceAttempt) -> impl Iterator<Item = String> {
    let figures = attempt.assault.as_ref().map(|assault| {
        let [losses, ample] = [&assault.least, &assault.ample].map(|record| decimal(record.losses.value, 0));
        [assault.army.worth(&report.rules).to_string(), share_text(assault.least.wins), losses, ample]
    });
    let race = report.rules.battle.race_name(attempt.race).to_owned();
    [race].into_iter().chain(figures.unwrap_or_default()).chain([attempt.verdict.name().to_owned()])
}

fn free(report: &ObjectReport) -> ResultTable {
    let remark = "What one visit gives a hero who has a use for all of it, less what it pays.";
    let mut sheet = ResultTable::new("free", "Unguarded objects", remark, &["Unguarded", ">Hard", ">Rated", "Besides"]);
    let unguarded = report.appraisals.iter().filter(|appraisal| appraisal.attempts.is_empty());
    let (mut appraisals, rest): (Vec<_>, Vec<_>) = unguarded.partition(|appraisal| appraisal.target.reward.total != 0);
    for (has_use, meaning) in
        [(true, "Unguarded, with only a use that has no price"), (false, "Unguarded, and no gain at these rates")]
    {
        let names: Vec<&str> =
            rest.iter().filter(|one| one.target.has_unpriced_use == has_use).map(|one| report.name(one)).collect();
        sheet.conclusions.extend((!names.is_empty()).then(|| format!("{meaning}: {}.", names.join(", "))));
    }
    appraisals.sort_by_key(|appraisal| std::cmp::Reverse(appraisal.target.reward.total));
    for appraisal in appraisals {
        let (reward, besides) =
            (appraisal.target.reward, if appraisal.target.has_unpriced_use { "a use without a price" } else { "" });
        sheet.line([report.name(appraisal), &reward.hard.to_string(), &reward.rated().to_string(), besides]);
    }
    sheet
}
