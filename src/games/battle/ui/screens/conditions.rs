//! What a piece is under for the moment, as screens and pages show it: conditions, statuses, and its stance.

use super::clause_wording::{spoken, status_text};
use crate::core::prose::counted;
use crate::games::battle::engine::{HeldStatus, Piece, Rules};

pub(crate) struct ShownCondition {
    /// For the board.
    pub(crate) sign: char,
    pub(crate) word: String,
    /// What follows the word, such as " of 5 for 2 turns".
    pub(crate) detail: String,
}

impl ShownCondition {
    pub(crate) const HARMFUL: char = '%';
    pub(crate) const HELPFUL: char = '^';
    pub(crate) const DEFENDING: char = '=';
    pub(crate) const WAITING: char = ':';

    fn of_status(rules: &Rules, held: HeldStatus) -> Self {
        let meaning = status_text(rules, held.status(), held.strength());
        let meaning = if meaning.is_empty() { meaning } else { format!(" ({meaning})") };
        Self {
            sign: if rules.definitions().status(held.status()).is_harmful { Self::HARMFUL } else { Self::HELPFUL },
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
        ('#', "shield", piece.shield, String::new()),
        ('?', "stunned", piece.stunned, String::new()),
        ('*', "frozen", piece.frozen, String::new()),
        ('~', "poison", piece.poison_turns, format!(" of {}", piece.poison)),
    ];
    let built_in = built_in.into_iter().filter(|&(_, _, turns, _)| turns > 0).map(|(sign, word, turns, amount)| {
        ShownCondition { sign, word: word.into(), detail: amount + &duration(turns) }
    });
    built_in.chain(statuses_and_stance(rules, piece)).collect()
}

/// Those that come of the optional rules and of defined abilities.
pub(crate) fn statuses_and_stance(rules: &Rules, piece: &Piece) -> Vec<ShownCondition> {
    let stances = [
        (ShownCondition::DEFENDING, "defending", piece.defending),
        (ShownCondition::WAITING, "waiting", piece.waiting),
    ];
    let stance = stances.into_iter().filter(|&(.., holds)| holds).map(|(sign, word, _)| ShownCondition {
        sign,
        word: word.into(),
        detail: String::new(),
    });
    piece.statuses().iter().map(|&held| ShownCondition::of_status(rules, held)).chain(stance).collect()
}
