//! The board in text. Player 1 is in capitals and player 2 in small letters, so colour is only a help.

use anstyle::{AnsiColor, Style};

use crate::core::game::Side;
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::{Cell, Piece, PieceKind, Rules};

const CELL_WIDTH: usize = 6;
const FAINT: Style = Style::new().dimmed();
const REACHABLE: Style = AnsiColor::Green.on_default().bold();

pub(crate) fn side_style(side: Side) -> Style {
    [AnsiColor::Cyan, AnsiColor::Red][side].on_default().bold()
}

/// Cells to pick out.
#[derive(Default)]
pub(super) struct BoardMarks {
    chosen: Option<Cell>,
    reachable: CellSet,
    pub(super) targets: CellSet,
}

impl BoardMarks {
    /// Where a piece can go and whom it can hit: now if it is its player's turn, and otherwise on that player's next.
    pub(super) fn of_piece(field: Field<'_>, id: PieceId) -> Self {
        let piece = field.piece(id);
        let is_its_turn = field.position.turn.side == piece.side;
        let can_strike = piece.stunned == 0 && !(is_its_turn && piece.acted);
        let can_move = can_strike && piece.frozen == 0 && !(is_its_turn && piece.moved);
        let exposed = field.exposed(piece.side.other());
        let aims = if can_strike { field.aims(id, exposed) } else { CellSet::EMPTY };
        let hit = if piece.abilities.volley { aims.grown() } else { aims };
        Self {
            chosen: Some(piece.cell),
            reachable: if can_move { field.destinations(id) } else { CellSet::EMPTY },
            targets: exposed & hit,
        }
    }
}

/// Two letters for each piece of a battle, the same for pieces of one kind.
pub(super) fn piece_codes(rules: &Rules, field: Field<'_>) -> Vec<String> {
    let fighters = &field.lineup.fighters;
    let mut codes: Vec<String> = Vec::new();
    for fighter in fighters {
        let same_kind = fighters.iter().zip(&codes).find(|(earlier, _)| earlier.kind == fighter.kind);
        let code = match same_kind {
            Some((_, code)) => code.clone(),
            None => code_choices(fighter.kind.name(rules)).find(|code| !codes.contains(code)).unwrap_or_default(),
        };
        codes.push(code);
    }
    for (code, fighter) in codes.iter_mut().zip(fighters) {
        if fighter.side == Side::One {
            *code = code.to_uppercase();
        }
    }
    codes
}

/// A name's first letter with each possible second: the initials of its other words, its other letters, then any.
fn code_choices(name: &str) -> impl Iterator<Item = String> {
    let name = name.to_lowercase();
    let first = name.chars().find(is_code_letter).unwrap_or('x');
    let initials = name.split_whitespace().skip(1).filter_map(|word| word.chars().find(is_code_letter));
    let seconds: Vec<char> = initials.chain(name.chars().filter(is_code_letter).skip(1)).chain('a'..='z').collect();
    seconds.into_iter().map(move |second| [first, second].iter().collect())
}

/// A small Latin, Greek or Cyrillic letter that has a capital, since the case tells the sides apart.
fn is_code_letter(&c: &char) -> bool {
    const END_OF_CYRILLIC: char = '\u{530}';
    c.is_lowercase() && c < END_OF_CYRILLIC && c.to_uppercase().len() == 1 && c.to_uppercase().ne([c])
}

/// A count in at most three characters.
fn short_count(count: u32) -> String {
    match count {
        0..1000 => count.to_string(),
        1000..100_000 => format!("{}k", count / 1000),
        100_000..1_000_000 => format!(".{}M", count / 100_000),
        _ => "1M".into(),
    }
}

pub(super) struct ShownCondition {
    /// For the board.
    pub(super) sign: char,
    pub(super) word: &'static str,
    pub(super) turns: u32,
    /// Only poison does any.
    pub(super) damage: Option<i64>,
}

/// A piece's conditions, the most important first.
pub(super) fn conditions(piece: &Piece) -> impl Iterator<Item = ShownCondition> + use<> {
    let all = [
        ShownCondition { sign: '#', word: "shield", turns: piece.shield, damage: None },
        ShownCondition { sign: '?', word: "stunned", turns: piece.stunned, damage: None },
        ShownCondition { sign: '*', word: "frozen", turns: piece.frozen, damage: None },
        ShownCondition { sign: '~', word: "poison", turns: piece.poison_turns, damage: Some(piece.poison) },
    ];
    all.into_iter().filter(|condition| condition.turns > 0)
}

pub(super) fn board(field: Field<'_>, codes: &[String], marks: &BoardMarks) -> String {
    let settings = &field.lineup.settings;
    let columns: String = (0..settings.width).map(|x| format!("{x:^CELL_WIDTH$}")).collect();
    let mut text = format!("{FAINT}y\\x {}{FAINT:#}\n", columns.trim_end());
    for y in 0..settings.height {
        text += &format!("{FAINT}{y:>2}{FAINT:#}  ");
        for cell in (0..settings.width).map(|x| Cell::at(x, y)) {
            let (label, style) = match field.position.piece_at(cell) {
                Some(id) => piece_label(&field.piece(id), &codes[id.index()], marks),
                None if marks.reachable.contains(cell) => ("+".into(), REACHABLE),
                None => ("·".into(), FAINT),
            };
            let padding = CELL_WIDTH.saturating_sub(label.chars().count());
            let before = " ".repeat(padding / 2);
            let after = " ".repeat(padding - padding / 2);
            text += &format!("{before}{style}{label}{style:#}{after}");
        }
        text.truncate(text.trim_end().len());
        text.push('\n');
    }
    text
}

fn piece_label(piece: &Piece, code: &str, marks: &BoardMarks) -> (String, Style) {
    let mut label = match piece.kind {
        PieceKind::Hero(_) => format!("[{code}]"),
        PieceKind::Stack(_) => format!("{code}{}", short_count(piece.count)),
    };
    let style = side_style(piece.side);
    if marks.targets.contains(piece.cell) {
        return (label + "!", style.invert());
    }
    if marks.reachable.contains(piece.cell) {
        return (label + "+", style);
    }
    if let Some(condition) = conditions(piece).next() {
        label.push(condition.sign);
    }
    (label, if marks.chosen == Some(piece.cell) { style.underline() } else { style })
}
