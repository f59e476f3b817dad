//! What a piece is under for the moment, as screens and pages show it: conditions, statuses, and its stance.

use super::clause_wording::{spoken, status_text};
use crate::core::prose::counted;
use crate::games::battle::engine::{HeldStatus, Piece, Rules};

#[derive(Clone, Copy)]
pub(crate) struct ConditionSymbol {
    /// For the terminal's board.
    pub(crate) sign: char,
    /// What a page calls its icon.
    pub(crate) icon: &'static str,
}

const SHIELDED: ConditionSymbol = ConditionSymbol { sign: '#', icon: "shield" };
const STUNNED: ConditionSymbol = ConditionSymbol { sign: '?', icon: "stunned" };
const FROZEN: ConditionSymbol = ConditionSymbol { sign: '*', icon: "frozen" };
const POISONED: ConditionSymbol = ConditionSymbol { sign: '~', icon: "poison" };
pub(super) const HARMFUL: ConditionSymbol = ConditionSymbol { sign: '%', icon: "harmful" };
pub(super) const HELPFUL: ConditionSymbol = ConditionSymbol { sign: '^', icon: "helpful" };
pub(super) const DEFENDING: ConditionSymbol = ConditionSymbol { sign: '=', icon: "defending" };
pub(super) const WAITING: ConditionSymbol = ConditionSymbol { sign: ':', icon: "waiting" };

pub(crate) struct ShownCondition {
    pub(crate) symbol: ConditionSymbol,
    pub(crate) word: String,
    /// What follows the word, such as " of 5 for 2 turns".
    pub(crate) detail: String,
}

impl ShownCondition {
    fn of_status(rules: &Rules, held: HeldStatus) -> Self {
        let meaning = status_text(rules, held.status(), held.strength());
        let meaning = if meaning.is_empty() { meaning } else { format!(" ({meaning})") };
        Self {
            symbol: if rules.definitions().status(held.status()).is_harmful { HARMFUL } else { HELPFUL },
            word: spoken(rules.status_name(held.status())),
            detail: meaning + &held.turns().map(duration).unwrap_or_default(),
        }
    }
}

fn duration(turns: u32) -> String {
    format!(" for {}", counted(turns, "turn"))
}

/// The most important first.
pub(super) fn conditions(rules: &Rules, piece: &Piece) -> Vec<ShownCondition> {
    let built_in = [
        (SHIELDED, piece.shield, String::new()),
        (STUNNED, piece.stunned, String::new()),
        (FROZEN, piece.frozen, String::new()),
        (POISONED, piece.poison_turns, format!(" of {}", piece.poison)),
    ];
    let built_in = built_in.into_iter().filter(|&(_, turns, _)| turns > 0).map(|(symbol, turns, amount)| {
        ShownCondition { symbol, word: symbol.icon.into(), detail: amount + &duration(turns) }
    });
    built_in.chain(statuses_and_stance(rules, piece)).collect()
}

/// Those that come of the optional rules and of defined abilities.
pub(crate) fn statuses_and_stance(rules: &Rules, piece: &Piece) -> Vec<ShownCondition> {
    let stances = [(DEFENDING, piece.defending), (WAITING, piece.waiting)].into_iter().filter(|&(_, holds)| holds);
    let stance = stances.map(|(symbol, _)| ShownCondition { symbol, word: symbol.icon.into(), detail: String::new() });
    piece.statuses().iter().map(|&held| ShownCondition::of_status(rules, held)).chain(stance).collect()
}
