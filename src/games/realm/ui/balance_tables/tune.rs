//! A tune of the realm as tables: what it changed, what it could not mend, and the goals before and after.

use super::findings::{bounds_text, figure_text};
use crate::core::prose::{capitalized, listed};
use crate::games::realm::balance::tune::command::{BeforeAndAfter, FigureChange};
use crate::games::realm::balance::tune::search::UnmetGoal;
use crate::games::realm::balance::whole_games::bounds::BoundsVerdict;
use crate::games::realm::engine::rules::PublicRules;
use crate::ui::result_table::ResultTable;

pub(crate) fn tune_tables(
    changes: &[FigureChange],
    unmet: &[UnmetGoal],
    goals: &[BeforeAndAfter],
    rules: &PublicRules,
) -> [ResultTable; 2] {
    [changes_table(changes, unmet, rules), goals_table(goals, rules)]
}

fn changes_table(changes: &[FigureChange], unmet: &[UnmetGoal], rules: &PublicRules) -> ResultTable {
    let remark = "Only a finding moves a figure, and only a move that mends it is kept.";
    let mut table = ResultTable::new("edits", "Changes", remark, &["Figure", ">Old", ">New"]);
    for change in changes {
        table.line([change.path.clone(), change.old.to_string(), change.new.to_string()]);
    }
    if changes.is_empty() {
        table.conclusions.push("Nothing was changed.".into());
    }
    for UnmetGoal { goal, nearest, ranges } in unmet {
        let title = goal.subject.title(rules);
        table.conclusions.push(if ranges.is_empty() {
            format!("No figure is known to bear on {title}; name some with --vary.")
        } else {
            format!(
                "No value in the range meets the goal for {title}, which is {}. It gets no nearer than about {}, by \
                 moving {}.",
                bounds_text(goal.bounds),
                figure_text(*nearest),
                listed(ranges, "and")
            )
        });
    }
    table
}

fn goals_table(goals: &[BeforeAndAfter], rules: &PublicRules) -> ResultTable {
    let remark = "Each figure with its 95% interval.";
    let mut table = ResultTable::new("goals", "Before and after", remark, &["Goal", ">Before", ">After", "Verdict"]);
    let mut failing = Vec::new();
    for &BeforeAndAfter { before, after } in goals {
        let title = after.subject.title(rules);
        let before = before.map(figure_text).unwrap_or_default();
        let cells = [capitalized(&title), before, figure_text(after), after.verdict.name().into()];
        table.line(cells).flag(after.verdict.is_finding());
        if after.verdict.is_finding() {
            failing.push(title);
        }
    }
    let conclusion = if !failing.is_empty() {
        format!("Out of bounds after the tune: {}.", listed(failing, "and"))
    } else if goals.iter().any(|goal| goal.after.verdict == BoundsVerdict::Unsure) {
        "No goal is surely missed. More --whole-games may settle those that are unsure.".into()
    } else {
        "Every goal is met.".into()
    };
    table.conclusions.push(format!("These are from seeds that the search never used. {conclusion}"));
    table
}
