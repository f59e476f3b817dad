//! The figures of whole games as tables.

use super::findings::{bounds_text, figure_text, findings_table, remarks_table};
use crate::core::prose::{capitalized, counted};
use crate::core::rows::decimal;
use crate::games::realm::balance::whole_games::bounds::Bounds;
use crate::games::realm::balance::whole_games::free_games::FreeGames;
use crate::games::realm::balance::whole_games::ruler::SIMPLE_RULER;
use crate::games::realm::balance::whole_games::specialists::FINALISTS;
use crate::games::realm::balance::whole_games::trial::RulerTrial;
use crate::games::realm::balance::whole_games::trial_games::PlayedTrial;
use crate::games::realm::balance::whole_games::{FindingCause, Reading, WholeGameReport};
use crate::games::realm::engine::rules::PublicRules;
use crate::stats::estimate::Estimate;
use crate::ui::lab::numbers::{rounded_percent, share_text};
use crate::ui::result_table::ResultTable;

/// A project that at least this share of lords have is nearly always built, and one that as many lack nearly never.
const NEARLY_ALL: f64 = 0.95;

/// The findings come first. A table of a topic that was left out is empty.
pub(crate) fn whole_game_tables(report: &WholeGameReport) -> Vec<ResultTable> {
    let rules = &*report.rules;
    let mut tables = vec![findings_table(report)];
    tables.extend(report.free_games.iter().map(|free| remarks_table(free, rules)));
    tables.extend([choices(report), specialists(report), simple_choices(report), scores(report)]);
    if let Some(free) = &report.free_games {
        tables.extend([upkeep(free), habits(free), projects(free, rules), object_use(free)]);
    }
    tables.push(banks(report));
    tables
}

fn in_percent(share: Estimate) -> Estimate {
    share.map(|share| 100.0 * share)
}

/// A line with the score drawn in points from 50%.
fn add_score(table: &mut ResultTable, reading: Reading, cells: impl IntoIterator<Item = String>) {
    table.line(cells).draw(in_percent(reading.figure.map(|score| score - 0.5))).flag(reading.verdict.is_finding());
}

fn is_specialist(played: &PlayedTrial) -> bool {
    matches!(played.trial, RulerTrial::Specialist(_))
}

fn choices(report: &WholeGameReport) -> ResultTable {
    let remark = "A ruler that is barred from a choice, or takes it to the extreme, against the free one. Each seed is \
                  played from both seats. The chart has the points from 50%.";
    let headings = ["Choice", "Ruler", ">Games", ">Score", ">Changed", ">Swung", "Verdict"];
    let mut table = ResultTable::new("choices", "Which choices matter", remark, &headings);
    let choices = report.trials.iter().filter(|played| played.trial.is_of_a_choice());
    for played in choices.filter(|played| !is_specialist(played)) {
        let reading = played.reading();
        let cells = [
            capitalized(played.trial.topic().name()),
            played.trial.name(&report.rules),
            played.games().to_string(),
            figure_text(reading),
            rounded_percent(played.changed_share()),
            rounded_percent(played.swung_share()),
            reading.verdict.name().into(),
        ];
        add_score(&mut table, reading, cells);
    }
    if !table.is_empty() {
        table.conclusions.push(format!(
            "Under {}. A barred ruler should score {}, and an extreme one {}: it has no drawback above that, and is \
             dominant unless it scores {}. Changed is the share of seeds whose two games ended differently at all, \
             and Swung of those whose winning seat changed.",
            report.ruler,
            bounds_text(Bounds::Barred),
            bounds_text(Bounds::Costly),
            bounds_text(Bounds::Extreme)
        ));
    }
    table
}

/// A line under a name, the games, the score and the verdict.
fn add_named_score(table: &mut ResultTable, name: String, reading: Reading, games: usize) {
    add_score(table, reading, [name, games.to_string(), figure_text(reading), reading.verdict.name().into()]);
}

fn specialists(report: &WholeGameReport) -> ResultTable {
    let remark = "Against a free ruler's hero. The chart has the points from 50%.";
    let headings = ["Every point into", ">Games", ">Score", "Verdict"];
    let mut table = ResultTable::new("specialists", "Heroes with one or two attributes", remark, &headings);
    for played in report.trials.iter().filter(|played| is_specialist(played)) {
        add_named_score(&mut table, played.trial.name(&report.rules), played.reading(), played.games());
    }
    if !table.is_empty() {
        let screened = report.screened.len();
        let mut caption = format!("These did best of {screened} in a screening, and then played fresh seeds.");
        if report.trials.iter().filter(|played| is_specialist(played)).count() > FINALISTS {
            caption += &format!(" The last did best under {SIMPLE_RULER}.");
        }
        table.conclusions.push(caption);
    }
    table
}

fn simple_choices(report: &WholeGameReport) -> ResultTable {
    let remark = "The same trials under a simple ruler. The chart has the points from 50%.";
    let headings = ["Choice", ">Games", ">Score", "Verdict", "Cause"];
    let mut table = ResultTable::new("causes", "The rules, or the ruler?", remark, &headings);
    for reading in report.readings() {
        let Some(played) = report.under_simple_ruler(reading.subject) else { continue };
        let simple = played.reading();
        let cells = [
            capitalized(&reading.subject.title(&report.rules)),
            played.games().to_string(),
            figure_text(simple),
            simple.verdict.name().into(),
            report.cause(reading).map_or("", FindingCause::name).into(),
        ];
        add_score(&mut table, simple, cells);
    }
    if !table.is_empty() {
        table.conclusions.push(format!(
            "Under {SIMPLE_RULER}. The cause is the rules if the choice is out of bounds under {0}, and the ruler if \
             it is so under {SIMPLE_RULER} alone. A choice is misplayed if {0} surely loses by using it.",
            report.ruler
        ));
    }
    table
}

fn scores(report: &WholeGameReport) -> ResultTable {
    let remark = format!(
        "A race, a class and the first seat should score {}, and a style {}. The chart has the points from 50%.",
        bounds_text(Bounds::Even),
        bounds_text(Bounds::Style)
    );
    let headings = ["Who", ">Games", ">Score", "Verdict"];
    let mut table = ResultTable::new("sides", "Races, classes, styles and the seat", remark, &headings);
    for (reading, games) in report.scores() {
        add_named_score(&mut table, capitalized(&reading.subject.title(&report.rules)), reading, games);
    }
    table
}

fn upkeep(free: &FreeGames) -> ResultTable {
    let remark = "In the free ruler's games that lasted to the end of the week.";
    let mut table = ResultTable::new("upkeep", "Upkeep by week", remark, &[">Week", ">Games", ">Upkeep, of income"]);
    for (number, week) in (1_u32..).zip(&free.weeks) {
        let cells = [number.to_string(), week.games.to_string(), share_text(week.share_of_income)];
        table.line(cells).draw(in_percent(week.share_of_income));
    }
    table
}

fn habits(free: &FreeGames) -> ResultTable {
    let remark = "The share of free rulers that do so at least once in a game.";
    let mut table = ResultTable::new("habits", "What lords do", remark, &["Lords that ever", ">Share"]);
    for &(habit, share) in &free.habits {
        table.line([habit.name().into(), share_text(share)]).draw(in_percent(share));
    }
    table
}

fn projects(free: &FreeGames, rules: &PublicRules) -> ResultTable {
    let remark = "The share of free rulers that have each at the end of a game.";
    let mut table = ResultTable::new("projects", "Buildings and studies", remark, &["Building or study", ">Lords"]);
    let mut always = Vec::new();
    let mut never = Vec::new();
    for &(project, share) in &free.projects {
        let name = rules.projects.name(project);
        if share.value >= NEARLY_ALL {
            always.push(name);
        } else if share.value <= 1.0 - NEARLY_ALL {
            never.push(name);
        } else {
            table.line([name.into(), share_text(share)]).draw(in_percent(share));
        }
    }
    for (names, verb) in [(always, "have"), (never, "lack")] {
        if !names.is_empty() {
            let share = rounded_percent(NEARLY_ALL);
            table.conclusions.push(format!("At least {share} of lords {verb} each of: {}.", names.join(", ")));
        }
    }
    table
}

fn object_use(free: &FreeGames) -> ResultTable {
    let remark = format!("Of the kinds that are placed, {} should get used.", bounds_text(Bounds::KindsUsed));
    let mut table = ResultTable::new("object-use", "Map objects", remark, &[]);
    let objects = &free.objects;
    let Some(reading) = objects.reading() else { return table };
    table.conclusions.push(format!(
        "The maps of {} had {} of object, of which {} got used.",
        counted(objects.games, "game"),
        counted(objects.kinds.len(), "kind"),
        figure_text(reading)
    ));
    for (was_visited, meaning) in [(false, "Never visited"), (true, "Visited, but never used")] {
        let kinds = objects.unused().filter(|kind| (kind.visited > 0) == was_visited);
        let names: Vec<&str> = kinds.map(|kind| kind.name.as_str()).collect();
        if !names.is_empty() {
            table.conclusions.push(format!("{meaning}: {}.", names.join(", ")));
        }
    }
    table
}

fn banks(report: &WholeGameReport) -> ResultTable {
    let remark = "In gold. An ample army nets the reward less its losses, here for the race that nets least.";
    let headings = ["Bank", ">Reward", ">Guards", ">An ample army nets", "Verdict"];
    let mut table = ResultTable::new("banks", "Banks", remark, &headings);
    for bank in &report.banks {
        let cells = [
            report.rules.objects.name(bank.kind).into(),
            bank.reward.to_string(),
            decimal(bank.guard_worth, 0),
            bank.gain.map(figure_text).unwrap_or_default(),
            bank.verdict_name().into(),
        ];
        table.line(cells).flag(bank.gain.is_some_and(|gain| gain.verdict.is_finding()));
    }
    table
}
