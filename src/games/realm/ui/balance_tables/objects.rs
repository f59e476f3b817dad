//! The appraisal of the map objects as tables.

use std::cmp::Reverse;

use crate::core::prose::{counted, listed};
use crate::core::rows::decimal;
use crate::games::realm::balance::objects::assault::{AMPLE, MOST_WEEKS, WIN_PERCENT};
use crate::games::realm::balance::objects::{ObjectAppraisal, ObjectReport, ObjectVerdict, RaceAttempt};
use crate::ui::lab::numbers::share_text;
use crate::ui::result_table::ResultTable;

/// The tables of figures, without those that would be empty.
pub(crate) fn object_tables(report: &ObjectReport) -> Vec<ResultTable> {
    let mut tables = vec![guarded_objects(report), banks_by_outcome(report), unguarded_objects(report)];
    tables.retain(|table| !table.lines.is_empty() || !table.conclusions.is_empty());
    tables
}

/// The verdicts in sentences.
pub(crate) fn findings(report: &ObjectReport) -> ResultTable {
    let remark = "A bargain or a trap is named only where the 95% interval of reward less losses leaves out 0.";
    let mut table = ResultTable::new("verdicts", "Findings", remark, &[]);
    let mut list_objects = |verdict: ObjectVerdict, meaning: &str| {
        let names: Vec<String> =
            report.guarded().filter_map(|object| name_if_judged(report, object, verdict)).collect();
        if !names.is_empty() {
            table.conclusions.push(format!("{meaning}: {}.", names.join(", ")));
        }
    };
    list_objects(ObjectVerdict::Bargain, "Bargains, which pay even for the least army that takes them");
    list_objects(
        ObjectVerdict::Trap,
        &format!("Traps, which cost more than they give even with {AMPLE} times that army"),
    );
    list_objects(ObjectVerdict::Unpriced, "Worth their losses only for a use that has no price here, such as recruits");
    list_objects(ObjectVerdict::Unbeaten, &format!("Too strong for {MOST_WEEKS} weeks' recruits"));

    let is_fair =
        |object: &&ObjectAppraisal| object.attempts.iter().all(|attempt| attempt.verdict == ObjectVerdict::Fair);
    table.conclusions.push(format!(
        "Neither a sure bargain nor a sure trap for any race: {} of {}.",
        report.guarded().filter(is_fair).count(),
        counted(report.guarded().count(), "guarded object"),
    ));
    table.conclusions.push(format!(
        "All is in gold. Hard is the reward's gold, resources and troops; Rated rests on the rates of [worth]. Guard \
         is the defenders' mean price. Army is the least that wins {WIN_PERCENT}% of the time under a new hero. Losses \
         are its mean, with a defeat as the whole army, and Ample are those of {AMPLE} times that army."
    ));
    table
}

/// The object's name if any race got this verdict, with those races unless all did.
fn name_if_judged(report: &ObjectReport, object: &ObjectAppraisal, verdict: ObjectVerdict) -> Option<String> {
    let attempts = object.attempts.iter().filter(|attempt| attempt.verdict == verdict);
    let races: Vec<&str> = attempts.map(|attempt| report.rules.battle.race_name(attempt.race)).collect();
    if races.is_empty() {
        None
    } else if races.len() == report.races.len() {
        Some(report.name(object).to_owned())
    } else {
        Some(format!("{} (for {})", report.name(object), listed(races, "and")))
    }
}

fn guarded_objects(report: &ObjectReport) -> ResultTable {
    let remark = "The smallest guard comes first. Wins, with their interval, and losses are from fights that the \
                  search for the army never saw.";
    let mut objects: Vec<&ObjectAppraisal> = report.guarded().collect();
    objects.sort_by(|a, b| a.guard_worth.total_cmp(&b.guard_worth));
    with_assaults(report, ResultTable::new("guarded", "Guarded objects", remark, &["Object"]), objects)
}

fn banks_by_outcome(report: &ObjectReport) -> ResultTable {
    let remark = "Each with its chance, for a lord who knows which keepers are inside.";
    let outcomes = report.appraisals.iter().filter(|object| object.target.outcome.is_some()).collect();
    with_assaults(report, ResultTable::new("outcomes", "Banks by outcome", remark, &["Outcome"]), outcomes)
}

/// Fills a table with a line for each object and race.
fn with_assaults(report: &ObjectReport, mut table: ResultTable, objects: Vec<&ObjectAppraisal>) -> ResultTable {
    let headings = [">Hard", ">Rated", ">Guard", "Race", ">Army", ">Wins", ">Losses", ">Ample", "Verdict"];
    table.headings.extend(headings.map(String::from));
    for object in objects {
        for (index, attempt) in object.attempts.iter().enumerate() {
            // Only an object's first line has its own figures.
            let first_cells = if index == 0 { object_cells(report, object) } else { Default::default() };
            table.line(first_cells.into_iter().chain(attempt_cells(report, attempt)));
        }
    }
    table
}

fn object_cells(report: &ObjectReport, object: &ObjectAppraisal) -> [String; 4] {
    let mut name = report.name(object).to_owned();
    if let Some(outcome) = object.target.outcome {
        name += &format!(" {} ({}%)", outcome.number, decimal(100.0 * outcome.chance, 0));
    }
    let reward = object.target.reward;
    [name, reward.hard.to_string(), reward.rated().to_string(), decimal(object.guard_worth, 0)]
}

fn attempt_cells(report: &ObjectReport, attempt: &RaceAttempt) -> [String; 6] {
    let [army, wins, losses, ample_losses] = match &attempt.assault {
        Some(assault) => [
            assault.army(&report.rules, attempt.race).worth(&report.rules).to_string(),
            share_text(assault.least.wins),
            decimal(assault.least.losses.value, 0),
            decimal(assault.ample.losses.value, 0),
        ],
        None => Default::default(),
    };
    let race = report.rules.battle.race_name(attempt.race).to_owned();
    [race, army, wins, losses, ample_losses, attempt.verdict.name().to_owned()]
}

fn unguarded_objects(report: &ObjectReport) -> ResultTable {
    let remark = "What one visit gives a hero who has a use for all of it, less what it pays.";
    let mut table = ResultTable::new("free", "Unguarded objects", remark, &["Unguarded", ">Hard", ">Rated", "Besides"]);
    let unguarded = report.appraisals.iter().filter(|object| object.attempts.is_empty());
    let (mut priced, unpriced): (Vec<_>, Vec<_>) = unguarded.partition(|object| object.target.reward.total != 0);

    priced.sort_by_key(|object| Reverse(object.target.reward.total));
    for object in priced {
        let reward = object.target.reward;
        let besides = if object.target.has_unpriced_use { "a use without a price" } else { "" };
        table.line([report.name(object), &reward.hard.to_string(), &reward.rated().to_string(), besides]);
    }

    let (useful, useless): (Vec<_>, Vec<_>) = unpriced.into_iter().partition(|object| object.target.has_unpriced_use);
    let groups = [(useful, "with only a use that has no price"), (useless, "and no gain at these rates")];
    for (objects, meaning) in groups {
        let names: Vec<&str> = objects.into_iter().map(|object| report.name(object)).collect();
        if !names.is_empty() {
            table.conclusions.push(format!("Unguarded, {meaning}: {}.", names.join(", ")));
        }
    }
    table
}
