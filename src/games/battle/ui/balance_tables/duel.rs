//! A duel in the terminal.

use crate::core::prose::{counted, indented, paragraph};
use crate::core::rows::decimal;
use crate::games::battle::balance::break_even::BreakEven;
use crate::games::battle::balance::duel::{ArmyDuel, DuelSide};
use crate::games::battle::balance::repeats::distinct_games;
use crate::games::battle::engine::Rules;
use crate::harness::lab::Lab;
use crate::stats::estimate::Estimate;
use crate::ui::lab::numbers::{amount_cells, share_text};
use crate::ui::percent::percent;
use crate::ui::table::Table;

const LETTERS: [&str; 2] = ["A", "B"];

pub(crate) fn duel_text(duel: &ArmyDuel, lab: &Lab) -> String {
    let rules = &*duel.rules;
    let mut armies = String::new();
    let mut losses = Table::new(["", "Expected losses", ">Of", ">Lost", ">95% interval"]);
    let mut break_even = String::new();
    for (letter, side) in LETTERS.into_iter().zip(&duel.sides) {
        let army = format!("{} ({} gold)", side.army.text(rules), side.army.cost(rules));
        armies += &indented(&army, &format!("{letter}: "), "   ");
        add_losses(&mut losses, letter, side, rules);
        break_even += &paragraph(&break_even_sentence(letter, side, rules));
    }
    let games = duel.games.len();
    let mut odds = format!(
        "A scores {}: {} won, {} drawn and {} lost in {}, from both seats.",
        share_text(duel.score),
        duel.record.wins,
        duel.record.draws,
        duel.record.losses,
        counted(games, "game")
    );
    let distinct = distinct_games(&duel.games);
    if distinct < games {
        odds += &format!(
            " Some went just alike, which leaves {}; the intervals allow for that.",
            counted(distinct, "distinct game")
        );
    }
    let title = paragraph(&format!("{}: {} {}", rules.name(), counted(games, "game"), lab.attribution()));
    format!("{title}\n{armies}\n{}\n{losses}\n{break_even}", paragraph(&odds))
}

fn add_losses(table: &mut Table, letter: &str, side: &DuelSide, rules: &Rules) {
    let mut add = |name: &str, whole: i64, lost: Estimate| {
        let [lost, interval] = amount_cells(lost);
        table.row([letter.into(), name.into(), whole.to_string(), lost, interval]);
    };
    for (stack, &lost) in side.army.stacks.iter().zip(&side.losses) {
        add(&rules[stack.unit].name, stack.count.into(), lost);
    }
    add("in gold", side.army.cost(rules), side.gold_lost);
    if rules.has_heroes() {
        let falls = side.hero_falls;
        let interval = format!("{} to {}", decimal(100.0 * falls.low, 1), percent(falls.high));
        table.row([letter.into(), "the hero".into(), String::new(), percent(falls.value), interval]);
    }
}

fn break_even_sentence(letter: &str, side: &DuelSide, rules: &Rules) -> String {
    match &side.break_even {
        BreakEven::At { main_stack, count, army, score } => {
            let name = &rules[side.army.stacks[*main_stack].unit].name;
            let even = format!("{} {name} ({} to {})", decimal(count.value, 1), count.low, count.high);
            let enough = format!("{}, for {} gold", army.text(rules), army.cost(rules));
            format!("{letter} breaks even at {even}, so it takes {enough}, which scores {}.", share_text(*score))
        }
        BreakEven::Below(army) => format!("{letter} is the favourite even as {}.", army.text(rules)),
        BreakEven::Above(army) => format!("{letter} is not the favourite even as {}.", army.text(rules)),
    }
}
