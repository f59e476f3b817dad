//! The figures of whole games as CSV.

use super::free_games::{FreeGames, Quartiles};
use super::trial_games::PlayedTrial;
use super::{FindingCause, ReadingSubject, WholeGameReport};
use crate::core::error::Result;
use crate::core::output::folder::OutputFolder;
use crate::core::rows::Row;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::ui::balance_tables::findings::findings;
use crate::harness::lab::csv_table::{PLACES, table};

const FINDINGS: &str = "findings.csv";
const CHOICES: &str = "choices.csv";
const SCREENING: &str = "screening.csv";
const SCORES: &str = "scores.csv";
const BANKS: &str = "banks.csv";
const LENGTH: &str = "length.csv";
const UPKEEP: &str = "upkeep.csv";
const HABITS: &str = "habits.csv";
const PROJECTS: &str = "projects.csv";
const OBJECT_USE: &str = "object_use.csv";
pub(crate) const FILES: [&str; 10] =
    [FINDINGS, CHOICES, SCREENING, SCORES, BANKS, LENGTH, UPKEEP, HABITS, PROJECTS, OBJECT_USE];

const CHOICE_COLUMNS: &str = "topic,subject,games,score,score_low,score_high,verdict,changed,swung,\
                              simple_games,simple_score,simple_low,simple_high,simple_verdict,simple_changed,\
                              simple_swung,cause";

/// Writes [`FILES`], but for those of the free rulers' games if there were none.
pub(crate) fn write(report: &WholeGameReport, folder: &OutputFolder) -> Result<()> {
    folder.write(FINDINGS, &findings_file(report)?)?;
    folder.write(CHOICES, &choices(report)?)?;
    folder.write(SCREENING, &screening(report)?)?;
    folder.write(SCORES, &scores(report)?)?;
    folder.write(BANKS, &banks(report)?)?;
    let Some(free) = &report.free_games else { return Ok(()) };
    folder.write(LENGTH, &length(free)?)?;
    folder.write(UPKEEP, &upkeep(free)?)?;
    folder.write(HABITS, &habits(free)?)?;
    folder.write(PROJECTS, &projects(free, &report.rules)?)?;
    folder.write(OBJECT_USE, &object_use(free)?)
}

impl Row {
    /// Two cells: its topic and its name.
    pub(crate) fn realm_subject(&mut self, subject: ReadingSubject, rules: &PublicRules) -> &mut Self {
        self.text(subject.topic().name()).text(&subject.name(rules))
    }
}

fn findings_file(report: &WholeGameReport) -> Result<Vec<u8>> {
    table("topic,subject,verdict,cause,figure,figure_low,figure_high,finding", findings(report), |row, finding| {
        let reading = finding.reading;
        row.realm_subject(reading.subject, &report.rules).text(reading.verdict.name());
        row.text(report.cause(reading).map_or("", FindingCause::name)).estimate(reading.figure).text(&finding.text);
    })
}

fn choices(report: &WholeGameReport) -> Result<Vec<u8>> {
    let add_trial = |row: &mut Row, played: &PlayedTrial| {
        row.number(played.games()).estimate(played.score()).text(played.reading().verdict.name());
        row.decimal(played.changed_share(), PLACES).decimal(played.swung_share(), PLACES);
    };
    let choices = report.trials.iter().filter(|played| played.trial.is_of_a_choice());
    table(CHOICE_COLUMNS, choices, |row, played| {
        let reading = played.reading();
        add_trial(row.realm_subject(reading.subject, &report.rules), played);
        if let Some(simple) = report.under_simple_ruler(reading.subject) {
            add_trial(row, simple);
        } else {
            row.text("").optional_estimate(None).text("").text("").text("");
        }
        row.text(report.cause(reading).map_or("", FindingCause::name));
    })
}

fn screening(report: &WholeGameReport) -> Result<Vec<u8>> {
    table("attributes,games,score,score_low,score_high", &report.screened, |row, played| {
        row.text(&played.trial.name(&report.rules)).number(played.games()).estimate(played.score());
    })
}

fn scores(report: &WholeGameReport) -> Result<Vec<u8>> {
    table("topic,subject,games,score,score_low,score_high,verdict", report.scores(), |row, (reading, games)| {
        row.realm_subject(reading.subject, &report.rules).number(games);
        row.estimate(reading.figure).text(reading.verdict.name());
    })
}

fn banks(report: &WholeGameReport) -> Result<Vec<u8>> {
    table("bank,reward,guard_worth,gain,gain_low,gain_high,verdict", &report.banks, |row, bank| {
        row.text(report.rules.objects.name(bank.kind)).number(bank.reward).decimal(bank.guard_worth, 0);
        row.optional_estimate(bank.gain.map(|gain| gain.figure)).text(bank.verdict_name());
    })
}

fn length(free: &FreeGames) -> Result<Vec<u8>> {
    table("games,lower_quartile,median,upper_quartile,conquest,conquest_low,conquest_high", [free], |row, free| {
        let Quartiles { lower, median, upper } = free.days;
        row.number(free.games).number(lower).number(median).number(upper).estimate(free.conquests);
    })
}

fn upkeep(free: &FreeGames) -> Result<Vec<u8>> {
    table("week,games,share,share_low,share_high", (1_u32..).zip(&free.weeks), |row, (number, week)| {
        row.number(number).number(week.games).estimate(week.share_of_income);
    })
}

fn habits(free: &FreeGames) -> Result<Vec<u8>> {
    table("habit,lords,lords_low,lords_high", &free.habits, |row, &(habit, share)| {
        row.text(habit.name()).estimate(share);
    })
}

fn projects(free: &FreeGames, rules: &PublicRules) -> Result<Vec<u8>> {
    table("project,study,lords,lords_low,lords_high", &free.projects, |row, &(project, share)| {
        row.text(rules.projects.name(project)).flag(rules.projects[project].is_knowledge).estimate(share);
    })
}

fn object_use(free: &FreeGames) -> Result<Vec<u8>> {
    table("object,placed,visited,used", &free.objects.kinds, |row, kind| {
        row.text(&kind.name).number(kind.placed).number(kind.visited).number(kind.used);
    })
}
