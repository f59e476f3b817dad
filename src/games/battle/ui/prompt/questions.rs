//! `Show` and `Preview`: what a person may ask about a battle's board.

use std::collections::BTreeSet;

use crate::core::game::Game;
use crate::core::game::words::{Words, is_blank};
use crate::core::input::names::{NameIndex, unknown};
use crate::games::battle::engine::command::read_cell;
use crate::games::battle::engine::forecast::forecast;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::{Battle, Command, PieceKind, Refusal};
use crate::games::battle::ui::screens::battle_screen::BattleScreen;
use crate::games::battle::ui::screens::preview::forecast_text;
use crate::harness::play::dialogue::Reply;

pub(crate) fn show(battle: &Battle, names: [&str; 2], mut words: Words<'_>, rest: &str) -> Result<Reply, String> {
    let id = if rest.trim_start().starts_with(char::is_alphabetic) {
        named_piece(battle, words.name("a piece").map_err(|error| error.to_string())?)?
    } else {
        let cell = read_cell(&mut words, battle.rules()).map_err(|error| error.to_string())?;
        words.end().map_err(|error| error.to_string())?;
        battle.field().position.piece_at(cell).ok_or(Refusal::NoPiece(cell).to_string())?
    };
    Ok(Reply::Screen(BattleScreen::new(battle, names).with_card(id)))
}

/// The mover's piece of that name, or else the enemy's. A hero also answers to "Hero".
fn named_piece(battle: &Battle, typed: &str) -> Result<PieceId, String> {
    let field = battle.field();
    let mut index = NameIndex::default();
    let mut names = BTreeSet::new();
    let mover = field.position.turn.side;
    for id in field.living(mover).chain(field.living(mover.other())) {
        let kind = field.piece(id).kind;
        names.insert(kind.name(battle.rules()));
        index.insert(kind.name(battle.rules()), id);
        if let PieceKind::Hero(_) = kind {
            index.insert("Hero", id);
        }
    }
    index.find(typed).ok_or_else(|| unknown("piece", typed, names))
}

pub(crate) fn preview(battle: &Battle, names: [&str; 2], words: &Words<'_>, line: &str) -> Result<Reply, String> {
    if is_blank(line) {
        return Err(words.misuse("the order is missing").to_string());
    }
    let order = battle.parse(line).map_err(|error| error.to_string())?;
    battle.check(order).map_err(|refusal| refusal.to_string())?;
    if !order.is_order() || order == Command::Pass {
        return Err("Preview takes a piece's order, such as a Move, an Attack or a Cast".into());
    }
    Ok(Reply::Say(forecast_text(battle, names, &forecast(battle.field(), order))))
}
