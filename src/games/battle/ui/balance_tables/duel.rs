//! A duel in the terminal.

use super::amount_cells;
use crate::core::input::text::counted;
use crate::core::prose::{indented, paragraph};
use crate::core::rows::decimal;
use crate::games::battle::balance::duel::{BreakEven, Duel};
use crate::games::battle::balance::findings::share_text;
use crate::ui::standings::percent;
use crate::ui::table::Table;

const LETTERS: [&str; 2] = ["A", "B"];

pub(crate) fn duel_text(duel: &Duel, pilot: &str) -> String {
    let (rules, record) = (&*duel.rules, duel.record);
    let (mut armies, mut even) = (String::new(), String::new());
    let mut losses = Table::new(["", "Expected losses", ">Of", ">Lost", ">95% interval"]);
    for (letter, side) in LETTERS.into_iter().zip(&duel.sides) {
        let cost = side.army.cost(rules);
        armies += &indented(&format!("{} ({cost} gold)", side.army.text(rules)), &format!("{letter}: "), "   ");
        let stacks = side.army.stacks.iter().zip(&side.losses);
        let stacks = stacks.map(|(stack, &lost)| (&*rules[stack.unit].name, i64::from(stack.count), lost));
        for (name, count, lost) in stacks.chain([("in gold", cost, side.gold_lost)]) {
            losses.row([letter.into(), name.into(), count.to_string()].into_iter().chain(amount_cells(lost)));
        }
        let falls = side.hero_falls;
        let interval = format!("{} to {}", decimal(100.0 * falls.low, 1), percent(falls.high));
        losses.row([letter.into(), "the hero".into(), String::new(), percent(falls.value), interval]);
        even += &paragraph(&match &side.break_even {
            BreakEven::At { main, count, army } => {
                let (value, low, high) = (decimal(count.value, 1), count.low, count.high);
                let (name, whole) = (&rules[side.army.stacks[*main].unit].name, army.text(rules));
                format!(
                    "{letter} breaks even at {value} {name} ({low} to {high}), so it takes {whole}, for {} gold.",
                    army.cost(rules)
                )
            }
            BreakEven::Below(army) => format!("{letter} is the favourite even as {}.", army.text(rules)),
            BreakEven::Above(army) => format!("{letter} is not the favourite even as {}.", army.text(rules)),
        });
    }
    let odds = format!(
        "A scores {}: {} won, {} drawn and {} lost in {} by {pilot}, from both seats.",
        share_text(duel.score),
        record.wins,
        record.draws,
        record.losses,
        counted(record.games(), "game")
    );
    format!("{armies}\n{}\n{losses}\n{even}", paragraph(&odds))
}
