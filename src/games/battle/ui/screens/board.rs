//! The board in text. Player 1 is in capitals and player 2 in small letters, so colour is only a help.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use crate::core::game::Side;
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::Fighter;
use crate::games::battle::engine::{Cell, Piece, PieceKind, Rules};

const CELL_WIDTH: usize = 6;
const FAINT: Style = Style::new().dimmed();
const REACHABLE: Style = AnsiColor::Green.on_default().bold();

pub(crate) fn side_style(side: Side) -> Style {
    [AnsiColor::Cyan, AnsiColor::Red][side].on_default().bold()
}

/// Cells to pick out.
#[derive(Default)]
pub(super) struct Marks {
    pub(super) chosen: Option<Cell>,
    pub(super) reachable: CellSet,
    pub(super) targets: CellSet,
}

/// Two letters for each piece of a battle, the same for pieces of one kind.
pub(super) fn codes(rules: &Rules, field: Field<'_>) -> Vec<String> {
    let mut given: Vec<(PieceKind, String)> = Vec::new();
    for fighter in &field.lineup.fighters {
        let known = given.iter().find(|(kind, _)| *kind == fighter.kind).map(|(_, code)| code.clone());
        let unused =
            || code_choices(fighter.kind.name(rules)).find(|code| given.iter().all(|(_, taken)| taken != code));
        given.push((fighter.kind, known.or_else(unused).unwrap_or_default()));
    }
    let cased = |((_, code), fighter): ((_, String), &Fighter)| {
        if fighter.side == Side::One { code.to_uppercase() } else { code }
    };
    given.into_iter().zip(&field.lineup.fighters).map(cased).collect()
}

/// The first letter with each other one, initials first. Only letters that have a capital will do.
fn code_choices(name: &str) -> impl Iterator<Item = String> {
    let usable =
        |c: &char| c.is_lowercase() && (*c as u32) < 0x530 && c.to_uppercase().len() == 1 && c.to_uppercase().ne([*c]);
    let name = name.to_lowercase();
    let first = name.chars().find(usable).unwrap_or('x');
    let initials = name.split_whitespace().skip(1).filter_map(|word| word.chars().find(usable));
    let seconds: Vec<char> = initials.chain(name.chars().filter(usable).skip(1)).chain('a'..='z').collect();
    seconds.into_iter().map(move |second| [first, second].iter().collect())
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

/// A piece's conditions, weightiest first: the sign on the board, and the words.
pub(super) fn conditions(piece: &Piece) -> impl Iterator<Item = (char, &'static str, u32)> + use<> {
    let all = [
        ('#', "shield", piece.shield),
        ('?', "stunned", piece.stunned),
        ('*', "frozen", piece.frozen),
        ('~', "poison", piece.poison_turns),
    ];
    all.into_iter().filter(|&(_, _, turns)| turns > 0)
}

pub(super) fn board(field: Field<'_>, codes: &[String], marks: &Marks) -> String {
    let settings = &field.lineup.settings;
    let columns: String = (0..settings.width).map(|x| format!("{x:^CELL_WIDTH$}")).collect();
    let mut text = format!("{FAINT}y\\x {}{FAINT:#}\n", columns.trim_end());
    for y in 0..settings.height {
        let _ = write!(text, "{FAINT}{y:>2}{FAINT:#}  ");
        for cell in (0..settings.width).map(|x| Cell::at(x, y)) {
            let (label, style) = match field.position.piece_at(cell) {
                Some(id) => piece_label(&field.piece(id), &codes[id], marks),
                None if marks.reachable.contains(cell) => ("+".into(), REACHABLE),
                None => ("·".into(), FAINT),
            };
            let room = CELL_WIDTH.saturating_sub(label.chars().count());
            let _ = write!(text, "{0:1$}{style}{label}{style:#}{0:2$}", "", room / 2, room - room / 2);
        }
        text.truncate(text.trim_end().len());
        text.push('\n');
    }
    text
}

fn piece_label(piece: &Piece, code: &str, marks: &Marks) -> (String, Style) {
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
    label.extend(conditions(piece).next().map(|(sign, ..)| sign));
    (label, if marks.chosen == Some(piece.cell) { style.underline() } else { style })
}
