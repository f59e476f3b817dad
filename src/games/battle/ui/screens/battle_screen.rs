//! The battle screen: a title, the board, both armies, and the news or a piece's card.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::board::{BoardMarks, board, piece_codes, side_style};
use super::cards::{card, piece_title};
use super::conditions::conditions;
use super::summary::{army_text, outcome_text};
use crate::core::game::{Game, Side};
use crate::core::prose::{WIDTH, counted, paragraph};
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::{Battle, Piece, PieceKind};
use crate::ui::table::BOLD;

/// Each army is listed in a column of this width.
const ARMY_WIDTH: usize = WIDTH / 2 - 1;
/// A piece's two letters and a blank.
const CODE_WIDTH: usize = 3;
/// With more pieces than this, on a screen no taller than `SHORT_SCREEN_LINES`, no line is spent on a gap.
const FEW_PIECES: usize = 8;
const SHORT_SCREEN_LINES: usize = 26;
const FEWEST_NEWS_LINES: usize = 2;
const LONGEST_CONDITION_WORD: usize = 12;

pub(crate) struct BattleScreen<'a> {
    battle: &'a Battle,
    names: [&'a str; 2],
    /// For each piece. There are none before the battle.
    codes: Vec<String>,
}

impl<'a> BattleScreen<'a> {
    pub(crate) fn new(battle: &'a Battle, names: [&'a str; 2]) -> Self {
        Self { battle, names, codes: piece_codes(battle.rules(), battle.field()) }
    }

    /// The screen in `max_lines` lines. If the news is too long for that, its end is kept.
    pub(crate) fn with_news(&self, news: &[String], max_lines: usize) -> String {
        let mut screen = self.title();
        if self.codes.is_empty() {
            for side in Side::BOTH {
                let army = army_text(self.battle.rules(), self.battle.player(side));
                screen += &paragraph(&format!("{}: {army}", self.names[side]));
            }
        } else {
            let field = self.battle.field();
            screen += &board(field, &self.codes, &BoardMarks::of_active_piece(field));
            if let Some(turn_order) = self.turn_order() {
                screen += &turn_order;
            } else if self.codes.len() <= FEW_PIECES || max_lines > SHORT_SCREEN_LINES {
                screen.push('\n');
            }
            screen += &self.armies();
        }
        let lines_left = max_lines.saturating_sub(screen.lines().count()).max(FEWEST_NEWS_LINES);
        screen + &news_text(news, lines_left)
    }

    /// The board with a piece's reach marked, and its card.
    pub(crate) fn with_card(&self, id: PieceId) -> String {
        let marks = BoardMarks::of_piece(self.battle.field(), id);
        self.title() + &board(self.battle.field(), &self.codes, &marks) + &card(self.battle, self.names, id, &marks)
    }

    fn title(&self) -> String {
        let turn = self.battle.field().position.turn;
        let round = format!("Round {} of {}", turn.round, self.battle.rules().battle().max_rounds);
        let (title, style) = match self.battle.outcome() {
            Some(outcome) => (format!("{round}. {}.", outcome_text(outcome, self.names)), BOLD),
            None if self.codes.is_empty() => ("Before the battle.".into(), BOLD),
            None => {
                let what = match self.battle.pieces().find(|piece| piece.active) {
                    Some(piece) => format!("with {} at {}", piece_title(self.battle.rules(), &piece), piece.cell),
                    None => format!("{} left", counted(turn.orders_left, "order")),
                };
                (format!("{round}. {} to move, {what}.", self.names[turn.side]), side_style(turn.side))
            }
        };
        format!("{style}{}{style:#}\n", paragraph(&title).trim_end())
    }

    /// A line, under turns by speed.
    fn turn_order(&self) -> Option<String> {
        let field = self.battle.field();
        let code = |id| format!("{0}{1}{0:#}", side_style(field.side(id)), self.codes[id]);
        let codes = field.turn_order().map(code).reduce(|codes, next| codes + " " + &next)?;
        Some(format!("To act: {codes}\n"))
    }

    /// Both armies, side by side.
    fn armies(&self) -> String {
        let [left, right] = Side::BOTH.map(|side| self.army_lines(side));
        let blank = " ".repeat(ARMY_WIDTH);
        let row = |index| format!("{}  {}", left.get(index).unwrap_or(&blank), right.get(index).unwrap_or(&blank));
        (0..left.len().max(right.len())).map(|index| row(index).trim_end().to_owned() + "\n").collect()
    }

    /// A side's heading and pieces, each [`ARMY_WIDTH`] wide.
    fn army_lines(&self, side: Side) -> Vec<String> {
        let field = self.battle.field();
        let style = side_style(side);
        let mana = match field.caster(side) {
            Some(caster) => format!("mana {}/{}", field.position.mana[side], caster.full_mana),
            None if self.battle.rules().has_heroes() => "no hero".into(),
            None => String::new(),
        };
        let mut lines = vec![format!("{style}{}{style:#}", justified(self.names[side], &mana, ARMY_WIDTH))];
        for id in field.living(side) {
            let piece = field.piece(id);
            let name = piece.kind.name(self.battle.rules());
            let name =
                if let PieceKind::Stack(_) = piece.kind { format!("{} {name}", piece.count) } else { name.into() };
            let health = format!("{}{} hp", self.status(&piece), piece.health);
            lines.push(format!(
                "{style}{}{style:#} {}",
                self.codes[id],
                justified(&name, &health, ARMY_WIDTH - CODE_WIDTH)
            ));
        }
        lines
    }

    /// One condition is spelled out, and several are shown by their signs. It ends in a blank.
    fn status(&self, piece: &Piece) -> String {
        let conditions = conditions(self.battle.rules(), piece);
        match &conditions[..] {
            [] if piece.acted && self.battle.outcome().is_none() => "done ".into(),
            [only] if only.word.width() <= LONGEST_CONDITION_WORD => format!("{}{} ", only.symbol.sign, only.word),
            _ => conditions.iter().map(|condition| condition.symbol.sign).chain([' ']).collect(),
        }
    }
}

/// As many of the last sentences as fit in `max_lines`, and at least one.
fn news_text(news: &[String], max_lines: usize) -> String {
    let news: Vec<String> = news.iter().map(|sentence| paragraph(sentence)).collect();
    let last = |count: usize| &news[news.len() - count..];
    let lines_of = |paragraphs: &[String]| paragraphs.iter().map(|text| text.lines().count()).sum::<usize>();
    let lines = lines_of(&news);
    if lines <= max_lines {
        let gap = if lines < max_lines { "\n" } else { "" };
        return format!("{gap}{}", news.concat());
    }
    let kept = (1..news.len()).take_while(|&count| lines_of(last(count)) < max_lines).last().unwrap_or(1);
    format!("(and {} before; Last tells all)\n{}", counted(news.len() - kept, "event"), last(kept).concat())
}

/// `left` and `right` at the two ends of `width` columns, with `left` cut if it must be.
fn justified(left: &str, right: &str, width: usize) -> String {
    let mut padding = width.saturating_sub(right.width() + 1);
    let mut kept = String::new();
    for c in left.chars() {
        let Some(rest) = padding.checked_sub(c.width().unwrap_or(0)) else { break };
        padding = rest;
        kept.push(c);
    }
    format!("{kept}{:padding$} {right}", "")
}
