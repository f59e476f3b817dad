//! What a person may ask about a battle's board.

use crate::battle::command::read_cell;
use crate::battle::forecast::forecast;
use crate::battle::{Battle, Command, Refusal};
use crate::game::Game;
use crate::game::words::{Words, is_blank};
use crate::play::dialogue::Reply;
use crate::view::battle_screen::Scene;
use crate::view::cards;

pub(in crate::play) fn show(battle: &Battle, names: [&str; 2], mut words: Words<'_>) -> Result<Reply, String> {
    let cell = read_cell(&mut words, battle.rules()).and_then(|cell| words.end().map(|()| cell));
    let cell = cell.map_err(|error| error.to_string())?;
    let id = battle.field().position.piece_at(cell).ok_or(Refusal::NoPiece(cell).to_string())?;
    Ok(Reply::Screen(Scene::new(battle, names).with_card(id)))
}

pub(in crate::play) fn preview(
    battle: &Battle,
    names: [&str; 2],
    words: &Words<'_>,
    line: &str,
) -> Result<Reply, String> {
    if is_blank(line) {
        return Err(words.misuse("the order is missing").to_string());
    }
    let order = battle.parse(line).map_err(|error| error.to_string())?;
    battle.check(order).map_err(|refusal| refusal.to_string())?;
    if !matches!(order, Command::Move(..) | Command::Attack(..) | Command::Cast(..)) {
        return Err("Preview takes a Move, an Attack or a Cast".into());
    }
    Ok(Reply::Say(cards::forecast_text(battle, names, &forecast(battle.field(), order))))
}
