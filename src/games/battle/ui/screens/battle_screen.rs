//! The battle screen: a title, the board, both armies, and the news or a piece's card.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::board::{Marks, board, codes, conditions, side_style};
use super::cards::card;
use super::summary::{army_text, outcome_text};
use crate::core::game::{Game, Side};
use crate::core::input::text::counted;
use crate::core::prose::{WIDTH, paragraph};
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::{Battle, PieceKind};
use crate::ui::table::BOLD;

const COLUMN: usize = WIDTH / 2 - 1;

pub(crate) struct BattleScreen<'a> {
    battle: &'a Battle,
    names: [&'a str; 2],
    codes: Vec<String>,
}

impl<'a> BattleScreen<'a> {
    pub(crate) fn new(battle: &'a Battle, names: [&'a str; 2]) -> Self {
        Self { battle, names, codes: codes(battle.rules(), battle.field()) }
    }

    /// The screen in `room` lines. If the news is too long for that, its end is kept.
    pub(crate) fn with_news(&self, news: &[String], room: usize) -> String {
        let mut screen = self.title();
        if self.codes.is_empty() {
            let army = |side: Side| {
                paragraph(&format!(
                    "{}: {}",
                    self.names[side],
                    army_text(self.battle.rules(), self.battle.player(side))
                ))
            };
            screen += &Side::BOTH.map(army).concat();
        } else {
            let gap = if self.codes.len() <= 8 || room > 26 { "\n" } else { "" };
            screen += &(board(self.battle.field(), &self.codes, &Marks::default()) + gap + &self.armies());
        }
        let news: Vec<String> = news.iter().map(|sentence| paragraph(sentence)).collect();
        let lines = |sentences: &[String]| sentences.iter().map(|sentence| sentence.lines().count()).sum::<usize>();
        let room = room.saturating_sub(screen.lines().count()).max(2);
        if lines(&news) <= room {
            let gap = if lines(&news) < room { "\n" } else { "" };
            return screen + gap + &news.concat();
        }
        let kept = (1..news.len()).take_while(|&kept| lines(&news[news.len() - kept..]) < room).last().unwrap_or(1);
        format!(
            "{screen}(and {} before; Last tells all)\n{}",
            counted(news.len() - kept, "event"),
            news[news.len() - kept..].concat()
        )
    }

    /// The board with a piece's reach marked, and its card.
    pub(crate) fn with_card(&self, id: PieceId) -> String {
        let (marks, text) = card(self.battle, self.names, id);
        self.title() + &board(self.battle.field(), &self.codes, &marks) + &text
    }

    fn title(&self) -> String {
        let (battle, turn) = (self.battle, self.battle.field().position.turn);
        let round = format!("Round {} of {}", turn.round, battle.rules().battle().max_rounds);
        let (title, style) = match battle.outcome() {
            Some(outcome) => (format!("{round}. {}.", outcome_text(outcome, self.names)), BOLD),
            None if self.codes.is_empty() => ("Before the battle.".into(), BOLD),
            None => {
                let title =
                    format!("{round}. {} to move, {} left.", self.names[turn.side], counted(turn.orders_left, "order"));
                (title, side_style(turn.side))
            }
        };
        format!("{style}{}{style:#}\n", paragraph(&title).trim_end())
    }

    fn armies(&self) -> String {
        let [left, right] = Side::BOTH.map(|side| self.army(side));
        let blank = " ".repeat(COLUMN);
        let row = |index| format!("{}  {}", left.get(index).unwrap_or(&blank), right.get(index).unwrap_or(&blank));
        (0..left.len().max(right.len())).map(|index| row(index).trim_end().to_owned() + "\n").collect()
    }

    /// A side's heading and pieces, in lines of one column's width.
    fn army(&self, side: Side) -> Vec<String> {
        let (field, style) = (self.battle.field(), side_style(side));
        let mana = field.caster(side).map(|caster| format!("mana {}/{}", field.position.mana[side], caster.full_mana));
        let heading = spread(self.names[side], &mana.unwrap_or("no hero".into()), COLUMN);
        let pieces = field.living(side).map(|id| {
            let piece = field.piece(id);
            let name = piece.kind.name(self.battle.rules());
            let name =
                if let PieceKind::Stack(_) = piece.kind { format!("{} {name}", piece.count) } else { name.into() };
            let states: Vec<_> = conditions(&piece).collect();
            let state = match states[..] {
                [] if piece.acted && self.battle.outcome().is_none() => "done ".into(),
                [(sign, word, _)] => format!("{sign}{word} "),
                _ => states.iter().map(|&(sign, ..)| sign).chain([' ']).collect(),
            };
            format!(
                "{style}{}{style:#} {}",
                self.codes[id],
                spread(&name, &format!("{state}{} hp", piece.health), COLUMN - 3)
            )
        });
        [format!("{style}{heading}{style:#}")].into_iter().chain(pieces).collect()
    }
}

/// `left` and `right` at the two ends of `width` columns, with `left` cut if it must be.
fn spread(left: &str, right: &str, width: usize) -> String {
    let mut room = width.saturating_sub(right.width() + 1);
    let fits = |c: &char| room.checked_sub(c.width().unwrap_or(0)).map(|left_over| room = left_over).is_some();
    let left: String = left.chars().take_while(fits).collect();
    format!("{left}{:room$} {right}", "")
}
