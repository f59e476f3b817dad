//! The board in text. Player 1 is in capitals and player 2 in small letters, so colour is only a help.

use anstyle::{AnsiColor, Style};

use super::conditions::conditions;
use crate::core::game::Side;
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::language::vocabulary::Figure;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::{Cell, Grid, Piece, PieceKind, Rules};

const CELL_WIDTH: usize = 6;
/// A hex board with more columns than this gets narrower cells, so that the usual 15 fit a screen.
const MOST_WIDE_HEXES: u8 = 12;
pub(super) const OBSTACLE: &str = "▒▒▒";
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
    /// Under turns by speed only one piece can be ordered, so its reach is always shown.
    pub(super) fn of_active_piece(field: Field<'_>) -> Self {
        field.turn_order().next().map_or_else(Self::default, |id| Self::of_piece(field, id))
    }

    /// Where a piece can go and whom it can hit: now if it is its player's turn, and otherwise on that player's next.
    pub(super) fn of_piece(field: Field<'_>, id: PieceId) -> Self {
        let piece = field.piece(id);
        let is_its_turn = field.position.active().map_or(field.position.turn.side == piece.side, |active| active == id);
        let can_strike = field.can_act(id) && !(is_its_turn && piece.acted);
        let can_move =
            can_strike && piece.frozen == 0 && field.allows(id, Figure::CanMove) && !(is_its_turn && piece.moved);
        let exposed = field.exposed(piece.side.other());
        let aims = if can_strike { field.aims(id, exposed) } else { CellSet::EMPTY };
        let hit = if field.volleys(id) { field.lineup.settings.grid.grown(aims) } else { aims };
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

pub(super) fn board(field: Field<'_>, codes: &[String], marks: &BoardMarks) -> String {
    let settings = &field.lineup.settings;
    let is_hex = settings.grid == Grid::Hex;
    let is_narrow = is_hex && settings.width > MOST_WIDE_HEXES;
    let (cell_width, gap) = if is_narrow { (CELL_WIDTH - 1, "") } else { (CELL_WIDTH, " ") };
    let columns: String = (0..settings.width).map(|x| format!("{x:^cell_width$}")).collect();
    let mut text = format!("{FAINT}y\\x{gap}{}{FAINT:#}\n", columns.trim_end());
    for y in 0..settings.height {
        text += &format!("{FAINT}{y:>2}{FAINT:#} {gap}");
        let indent = if is_hex && y % 2 == 1 { cell_width / 2 } else { 0 };
        let mut written = 0;
        for x in 0..settings.width {
            let (label, style) = cell_label(field, Cell::at(x, y), codes, marks);
            let length = label.chars().count();
            // A label that is too long for its cell takes room from the next.
            let start = (indent + usize::from(x) * cell_width + cell_width.saturating_sub(length) / 2).max(written);
            text += &format!("{}{style}{label}{style:#}", " ".repeat(start - written));
            written = start + length;
        }
        text.push('\n');
    }
    text
}

fn cell_label(field: Field<'_>, cell: Cell, codes: &[String], marks: &BoardMarks) -> (String, Style) {
    match field.position.piece_at(cell) {
        Some(id) => piece_label(&field.lineup.rules, &field.piece(id), &codes[id.index()], marks),
        None if field.lineup.obstacles.contains(cell) => (OBSTACLE.into(), FAINT),
        None if marks.reachable.contains(cell) => ("+".into(), REACHABLE),
        None => ("·".into(), FAINT),
    }
}

fn piece_label(rules: &Rules, piece: &Piece, code: &str, marks: &BoardMarks) -> (String, Style) {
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
    if let Some(condition) = conditions(rules, piece).first() {
        label.push(condition.symbol.sign);
    }
    (label, if marks.chosen.map_or(piece.active, |chosen| chosen == piece.cell) { style.underline() } else { style })
}
