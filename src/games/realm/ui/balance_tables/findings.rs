//! What whole games have found, in sentences.

use crate::core::prose::{capitalized, counted, listed};
use crate::core::rows::decimal;
use crate::games::realm::balance::economy::weeks_to_ruin;
use crate::games::realm::balance::whole_games::bounds::{Bounds, BoundsVerdict};
use crate::games::realm::balance::whole_games::free_games::{FreeGames, Quartiles};
use crate::games::realm::balance::whole_games::ruler::SIMPLE_RULER;
use crate::games::realm::balance::whole_games::topic::Mechanism;
use crate::games::realm::balance::whole_games::trial::RulerTrial;
use crate::games::realm::balance::whole_games::{FindingCause, Reading, ReadingSubject, WholeGameReport};
use crate::games::realm::engine::rules::PublicRules;
use crate::ui::lab::numbers::{rounded_percent, share_text};
use crate::ui::result_table::ResultTable;

/// What fewer lords than this do is remarked on.
const RARE_SHARE: f64 = 0.05;

pub(crate) struct Finding {
    pub(crate) reading: Reading,
    pub(crate) text: String,
}

/// The figures that are out of bounds under the report's own ruler.
pub(crate) fn findings(report: &WholeGameReport) -> Vec<Finding> {
    let found = report.readings().into_iter().filter(|reading| reading.verdict.is_finding());
    found.map(|reading| Finding { reading, text: statement(report, reading) + &cause_text(report, reading) }).collect()
}

pub(crate) fn findings_table(report: &WholeGameReport) -> ResultTable {
    let remark = "A finding is a figure whose whole 95% interval is out of bounds. The tables below have the figures.";
    let mut table = ResultTable::new("findings", "Findings", remark, &[]);
    table.conclusions =
        (1..).zip(findings(report)).map(|(number, found)| format!("{number}. {}", found.text)).collect();
    if table.conclusions.is_empty() {
        table.conclusions.push("Nothing is surely out of bounds.".into());
    }
    let readings = report.readings();
    let mut list = |meaning: &str, is_listed: &dyn Fn(Reading) -> bool| {
        let subjects = readings.iter().filter(|&&reading| is_listed(reading)).map(|reading| reading.subject);
        let titles: Vec<String> = subjects.map(|subject| subject.title(&report.rules)).collect();
        if !titles.is_empty() {
            table.conclusions.push(format!("{meaning}: {}.", listed(titles, "and")));
        }
    };
    list(&format!("Out of bounds under {SIMPLE_RULER} alone, which is too simple to use the rules"), &|reading| {
        report.cause(reading) == Some(FindingCause::Ruler)
    });
    list("Unsure, which more --whole-games may settle", &|reading| reading.verdict == BoundsVerdict::Unsure);
    table
}

/// What has no bound, but may explain a finding.
pub(crate) fn remarks_table(free: &FreeGames, rules: &PublicRules) -> ResultTable {
    let remark = "From the games of the free ruler against itself. These figures have no bounds.";
    let mut table = ResultTable::new("remarks", "How games go", remark, &[]);
    let Quartiles { lower, median, upper } = free.days;
    table.conclusions.push(format!(
        "The median game ends on day {median}, and half of all games between days {lower} and {upper}. \
         Conquest ends {} of them.",
        share_text(free.conquests)
    ));
    let top_tax = rules.people.most_tax;
    table.conclusions.push(match weeks_to_ruin(rules, top_tax) {
        Some(weeks) => format!("The top tax, {top_tax}, ruins the people at the end of week {weeks}."),
        None => format!("The top tax, {top_tax}, ruins nobody within a game."),
    });
    let rare: Vec<&str> =
        free.habits.iter().filter(|(_, share)| share.high < RARE_SHARE).map(|(habit, _)| habit.name()).collect();
    if !rare.is_empty() {
        table.conclusions.push(format!("Under {} of lords ever {}.", rounded_percent(RARE_SHARE), listed(rare, "or")));
    }
    table.conclusions.push(format!(
        "{} of lords end with the commonest set of buildings, which has {}.",
        rounded_percent(free.commonest_buildings.share_of_lords),
        free.commonest_buildings.buildings
    ));
    table
}

pub(super) fn figure_text(reading: Reading) -> String {
    let figure = reading.figure;
    match reading.subject {
        ReadingSubject::Trial(_) | ReadingSubject::FirstSeat => share_text(figure),
        ReadingSubject::KindsUsed => rounded_percent(figure.value),
        ReadingSubject::Bank(_) => {
            let [value, low, high] = [figure.value, figure.low, figure.high].map(|gold| decimal(gold, 0));
            format!("{value} ({low} to {high})")
        }
    }
}

/// "45% or less"
pub(super) fn bounds_text(bounds: Bounds) -> String {
    let (least, most) = bounds.range().into_inner();
    match bounds {
        Bounds::Barred | Bounds::Extreme | Bounds::Costly => format!("{} or less", rounded_percent(most)),
        Bounds::Even | Bounds::Style => format!("{} to {}", decimal(100.0 * least, 0), rounded_percent(most)),
        Bounds::KindsUsed => format!("{} or more", rounded_percent(least)),
        Bounds::BankGain => format!("{} or more", decimal(least, 0)),
    }
}

fn statement(report: &WholeGameReport, reading: Reading) -> String {
    let rules = &*report.rules;
    let name = capitalized(&reading.subject.name(rules));
    let verdict = reading.verdict.name();
    let figure = figure_text(reading);
    let bounds = bounds_text(reading.subject.bounds());
    match reading.subject {
        ReadingSubject::Trial(RulerTrial::Race(_) | RulerTrial::Class(_)) => {
            format!("{name} is {verdict}: it scores {figure}, and should score {bounds}.")
        }
        ReadingSubject::Trial(RulerTrial::Styles([style, rival])) => {
            format!("The {style} style is {verdict}: it scores {figure} against {rival}, and should score {bounds}.")
        }
        ReadingSubject::Trial(trial) => choice_statement(report, trial, reading),
        ReadingSubject::FirstSeat => {
            format!("The first seat is {verdict}: it scores {figure}, and should score {bounds}.")
        }
        ReadingSubject::KindsUsed => {
            let objects = report.free_games.iter().map(|free| &free.objects);
            let unused = counted(objects.flat_map(|objects| objects.unused()).count(), "kind");
            format!("Only {figure} of the placed kinds of object get used, and {bounds} should. Nobody used {unused}.")
        }
        ReadingSubject::Bank(kind) => {
            let bank = report.banks.iter().find(|bank| bank.kind == kind).expect("the reading is of one of the banks");
            format!(
                "{name} is a trap: it pays {} for guards worth {}, and even an ample army nets {figure} gold.",
                bank.reward,
                decimal(bank.guard_worth, 0)
            )
        }
    }
}

fn choice_statement(report: &WholeGameReport, trial: RulerTrial, reading: Reading) -> String {
    let conduct = capitalized(&conduct(trial, &report.rules));
    let figure = figure_text(reading);
    let bounds = bounds_text(reading.subject.bounds());
    let mut text = match reading.verdict {
        _ if reading.gains_by_being_barred() => {
            format!("{conduct} scores {figure}, so the choice is dead, and the free ruler even loses by using it.")
        }
        BoundsVerdict::Dead => format!("{conduct} scores {figure}, and not {bounds}, so the choice is dead."),
        BoundsVerdict::Dominant => format!("{conduct} is dominant: it scores {figure}, and should score {bounds}."),
        _ if !reading.subject.bounds().range().contains(&reading.figure.high) => {
            format!("{conduct} has no drawback, and may be dominant: it scores {figure}.")
        }
        _ => format!("{conduct} has no drawback: it scores {figure}."),
    };
    if let Some(played) = report.trials.iter().find(|played| played.trial == trial && played.swung_share() == 0.0) {
        text += &format!(" It changes who wins in none of {}.", counted(played.games(), "game"));
    }
    text
}

/// What the scored ruler does, as the subject of a sentence.
fn conduct(trial: RulerTrial, rules: &PublicRules) -> String {
    match trial {
        RulerTrial::Barred(Mechanism::Tax) => "keeping the usual tax".into(),
        RulerTrial::Extreme(Mechanism::Tax) => "the top tax".into(),
        RulerTrial::LeastTax => "the least tax".into(),
        RulerTrial::Barred(Mechanism::Upkeep) => "ignoring upkeep".into(),
        RulerTrial::Extreme(Mechanism::Upkeep) => "keeping upkeep very low".into(),
        RulerTrial::Barred(Mechanism::Source) => format!("keeping the Source at {}%", rules.magic.source_least_percent),
        RulerTrial::Extreme(Mechanism::Source) => format!("keeping the Source at {}%", rules.magic.source_most_percent),
        RulerTrial::Barred(Mechanism::Attributes) => "spreading the attributes evenly".into(),
        RulerTrial::Barred(Mechanism::Skills) => "taking the least useful skills".into(),
        RulerTrial::Barred(Mechanism::Objects) => "visiting no objects but mines".into(),
        RulerTrial::Barred(Mechanism::Tactics) => "fighting greedily".into(),
        RulerTrial::Barred(_) => format!("doing without {}", trial.topic().name()),
        RulerTrial::Extreme(_) => format!("taking {} to the extreme", trial.topic().name()),
        RulerTrial::Specialist(_) => format!("putting every point into {}", trial.name(rules)),
        RulerTrial::Race(_) | RulerTrial::Class(_) | RulerTrial::Styles(_) => trial.name(rules),
    }
}

fn cause_text(report: &WholeGameReport, reading: Reading) -> String {
    let Some(simple) = report.under_simple_ruler(reading.subject) else { return String::new() };
    let score = share_text(simple.score());
    if report.cause(reading) == Some(FindingCause::Misplayed) {
        return format!(" The ruler may be at fault. Under {SIMPLE_RULER} it scores {score}.");
    }
    match simple.reading().verdict {
        BoundsVerdict::InBounds => {
            format!(" The cause is the rules, but {SIMPLE_RULER} does not show it, with {score}.")
        }
        BoundsVerdict::Unsure => format!(" The cause is the rules; under {SIMPLE_RULER} it is unsure, at {score}."),
        same if same == reading.verdict => {
            format!(" The cause is the rules: {SIMPLE_RULER} finds it too, with {score}.")
        }
        other => format!(" The cause is the rules; {SIMPLE_RULER}'s verdict is \"{}\", at {score}.", other.name()),
    }
}
