//! `Next`, which selects the hero that screens and commands mean.
//!
//! The selection belongs to the prompt. To the game itself, the current hero is the one that last moved.

use std::borrow::Cow;

use crate::core::game::{Game, Side};
use crate::games::realm::engine::event::Gain;
use crate::games::realm::engine::heroes::{Hero, HeroIndex, HeroNumber};
use crate::games::realm::engine::objects::Deal;
use crate::games::realm::engine::{Command, Event, Realm, View};
use crate::harness::play::Session;

#[derive(Clone, Copy)]
pub(crate) struct HeroSelection {
    side: Side,
    hero: HeroNumber,
    /// How many steps had been played when it was made.
    steps_before: usize,
}

/// A selection lasts until the game's own current hero changes.
fn selected_hero(session: &Session<Realm>, side: Side) -> Option<&Hero> {
    let selection = session.memory.filter(|selection| selection.side == side)?;
    let own_steps = session.steps[selection.steps_before..].iter().filter(|step| step.side == side);
    if own_steps.flat_map(|step| &step.events).any(sets_current_hero) {
        return None;
    }
    session.game().view(side).lord().heroes.iter().find(|hero| hero.number == selection.hero)
}

/// A hero becomes the current one when it moves, is hired or is freed.
fn sets_current_hero(event: &Event) -> bool {
    matches!(
        event,
        Event::Travelled { .. }
            | Event::Ordered { command: Command::Hire(_) | Command::Deal(Deal::Hire(_), _), .. }
            | Event::Gained { gain: Gain::Hero(_), .. }
    )
}

/// The game as the screens show it, with the selected hero as the current one.
pub(super) fn with_selected_hero(session: &Session<Realm>, side: Side) -> Cow<'_, Realm> {
    let mut game = Cow::Borrowed(session.game());
    if let Some(hero) = selected_hero(session, side) {
        game.to_mut().world.heroes[side].current_number = hero.number;
    }
    game
}

pub(super) fn select_next_hero(session: &mut Session<Realm>, side: Side) -> Result<(), String> {
    let heroes = session.game().view(side).lord().heroes;
    let current = match selected_hero(session, side).or(heroes.current()) {
        Some(hero) if heroes.len() > 1 => hero,
        _ => return Err("Next is for a lord with several heroes; a tavern can Hire one".into()),
    };
    let next = heroes.iter().find(|hero| hero.number > current.number).unwrap_or(&heroes[HeroIndex::FIRST]);
    session.memory = Some(HeroSelection { side, hero: next.number, steps_before: session.steps.len() });
    Ok(())
}

/// Sends a purchase to the object under the current hero, if that sells such a thing. Gives any other command that
/// names no hero to the selected one.
pub(super) fn fill_in_hero(session: &Session<Realm>, side: Side, mut command: Command) -> Command {
    let view = session.game().view(side);
    let heroes = view.lord().heroes;
    let selected = selected_hero(session, side);
    if let Some(hero) = selected.or(heroes.current())
        && let Some(deal) = as_deal(view, hero, command)
    {
        return Command::Deal(deal, Some(view.grid().spot(hero.cell)));
    }
    // The choices of a new level go to the hero who has them, whichever is selected.
    if heroes.undecided().is_some() {
        return command;
    }
    if let Command::Train(.., hero_at)
    | Command::Choose(_, hero_at)
    | Command::Deal(_, hero_at)
    | Command::CastOnMap(_, hero_at)
    | Command::CastOnAdventurer(.., hero_at)
    | Command::Dig(hero_at)
    | Command::Hunt(hero_at)
    | Command::Use(_, hero_at)
    | Command::Drop(_, hero_at)
    | Command::Leave(.., hero_at)
    | Command::Take(.., hero_at)
    | Command::Dismiss(.., hero_at) = &mut command
        && hero_at.is_none()
    {
        *hero_at = selected.map(|hero| view.grid().spot(hero.cell));
    }
    command
}

/// A command for the castle as a deal with the object under a hero, if that trades such a thing.
fn as_deal(view: View<'_>, hero: &Hero, command: Command) -> Option<Deal> {
    view.deals(hero).into_iter().find_map(|offered| match (command, offered) {
        (Command::Recruit(count, unit), Deal::Recruit(_, sold)) if unit == sold => Some(Deal::Recruit(count, unit)),
        (Command::Buy(amount, resource), Deal::Buy(_, sold)) if resource == sold => Some(Deal::Buy(amount, resource)),
        (Command::Upgrade(unit), Deal::Upgrade(held)) if unit == held => Some(offered),
        (Command::Hire(class), Deal::Hire(_)) => Some(Deal::Hire(class)),
        _ => None,
    })
}
