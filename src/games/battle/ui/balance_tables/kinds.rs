//! A report's tables on why kinds are worth what they are, and on the best army.

use std::path::Path;

use crate::core::output::shell_word;
use crate::core::prose::{counted, sentence};
use crate::core::rows::decimal;
use crate::games::battle::balance::examples::IllustratedReport;
use crate::games::battle::balance::performance::KindPerformance;
use crate::games::battle::balance::pilots::DEFAULT_PILOT;
use crate::games::battle::balance::report::BalanceReport;
use crate::games::battle::balance::written_army::army_text;
use crate::games::battle::engine::Rules;
use crate::games::battle::ui::screens::wording::powers_text;
use crate::harness::lab::Lab;
use crate::ui::lab::numbers::{amount_text, gap_with_interval, rounded_percent, share_text};
use crate::ui::result_table::ResultTable;

fn studied(report: &BalanceReport) -> impl Iterator<Item = &KindPerformance> {
    report.performances.iter().filter(|kind| !report.summary.prices[kind.unit.index()].is_anchor)
}

pub(crate) fn performance_table(report: &BalanceReport) -> ResultTable {
    let headings = ["Creature", ">Deals", ">Takes", ">Lives", ">Idle", "Abilities fire"];
    let mut table = ResultTable::new("performance", "What each kind does", "", &headings);
    for kind in studied(report) {
        let firings: Vec<String> = kind
            .firings
            .iter()
            .map(|(ability, times)| format!("{} {}", ability.name(report.rules()), decimal(times.value, 1)))
            .collect();
        table.line([
            report.rules()[kind.unit].name.clone(),
            amount_text(kind.dealt.value),
            amount_text(kind.taken.value),
            decimal(kind.rounds_lived.value, 1),
            rounded_percent(kind.idle.value),
            firings.join(", "),
        ]);
    }
    table.conclusions.push(
        "A stack deals and takes so much damage for each 100 gold, lives so many rounds, and is idle if it never gets \
         an order. An ability fires so many times in a battle."
            .into(),
    );
    table
}

pub(crate) fn glossary_table(rules: &Rules) -> ResultTable {
    let mut table = ResultTable::new("glossary", "What the abilities and spells do", "", &["Of", "In words"]);
    for kind in rules.piece_kinds() {
        for text in powers_text(rules, kind) {
            table.line([kind.name(rules), &sentence(&text)]);
        }
    }
    table
}

pub(crate) fn extremes_table(report: &BalanceReport) -> ResultTable {
    let rules = report.rules();
    let headings = ["Creature", "Best against", ">Score", "Worst against", ">Score"];
    let mut table = ResultTable::new("extremes", "Best and worst match-ups", "", &headings);
    for kind in studied(report) {
        let Some(extremes) = report.matchups.extremes_of(kind.unit) else { continue };
        let cells = [extremes.best, extremes.worst]
            .map(|matchup| [rules[matchup.opponent].name.clone(), share_text(matchup.score)]);
        table.line([rules[kind.unit].name.clone()].into_iter().chain(cells.into_iter().flatten()));
    }
    if !table.lines.is_empty() {
        let games = counted(report.matchups.games_for_an_extreme, "fresh game");
        table.conclusions.push(format!("One stack a side at equal gold, in {games} each."));
    } else if report.matchups.kinds.len() > 1 {
        table.conclusions.push("There are too few games to tell each kind's best and worst match-up.".into());
    }
    table
}

pub(crate) fn best_army_table(illustrated: &IllustratedReport, lab: &Lab) -> ResultTable {
    let remark = "Players do not buy at random, as the games behind the prices do.";
    let mut table = ResultTable::new("best", "The best army found", remark, &["The best army found"]);
    let Some(best) = &illustrated.report.best_army else { return table };
    let army = army_text(&best.plan, illustrated.report.rules());
    table.line([&army]).replay = illustrated.best_army_example;
    table.conclusions.push(format!(
        "It scores {} against random armies, which break even with {} gold. To see what beats it:",
        share_text(best.score),
        gap_with_interval(best.lead)
    ));
    let mut command = format!("muster balance counter {}{}", shell_word(Path::new(&army)), lab.rules_options);
    if lab.pilot != DEFAULT_PILOT {
        command += &format!(" --pilot {}", shell_word(Path::new(&lab.pilot)));
    }
    table.command = Some(command);
    table
}
