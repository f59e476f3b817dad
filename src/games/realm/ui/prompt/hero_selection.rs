//! `Next`, which picks the hero that screens and commands mean. The game itself knows only the one that last moved.

use std::borrow::Cow;

use crate::core::game::{Game, Side};
use crate::games::realm::engine::event::Gain;
use crate::games::realm::engine::heroes::{Hero, HeroIndex, HeroNumber};
use crate::games::realm::engine::objects::Deal;
use crate::games::realm::engine::{Command, Event, Realm, View};
use crate::harness::play::Session;

#[derive(Clone, Copy)]
pub(crate) struct Selection {
    side: Side,
    number: HeroNumber,
    /// The steps that had been played when it was made.
    since: usize,
}

/// The hero that was picked, until one moves or is hired.
fn selected(session: &Session<Realm>, side: Side) -> Option<&Hero> {
    let selection = session.memory.filter(|selection| selection.side == side)?;
    let mut events =
        session.steps[selection.since..].iter().filter(|step| step.side == side).flat_map(|step| &step.events);
    let has_lapsed = events.any(|event| {
        matches!(
            event,
            Event::Travelled { .. }
                | Event::Ordered { command: Command::Hire(_) | Command::Deal(Deal::Hire(_), _), .. }
                | Event::Gained { gain: Gain::Hero(_), .. }
        )
    });
    session.game().view(side).lord().heroes.iter().find(|hero| hero.number == selection.number && !has_lapsed)
}

/// The game with the picked hero as the current one.
pub(super) fn as_shown(session: &Session<Realm>, side: Side) -> Cow<'_, Realm> {
    let mut realm = Cow::Borrowed(session.game());
    if let Some(hero) = selected(session, side) {
        realm.to_mut().world.heroes[side].current_number = hero.number;
    }
    realm
}

pub(super) fn next(session: &mut Session<Realm>, side: Side) -> Result<(), String> {
    let lord = session.game().view(side).lord();
    let current = selected(session, side).or(lord.heroes.current()).filter(|_| lord.heroes.len() > 1);
    let current = current.ok_or("Next is for a lord with several heroes; a tavern can Hire one")?.number;
    let number = lord
        .heroes
        .iter()
        .map(|hero| hero.number)
        .find(|&number| number > current)
        .unwrap_or(lord.heroes[HeroIndex::FIRST].number);
    session.memory = Some(Selection { side, number, since: session.steps.len() });
    Ok(())
}

/// An order for the castle as a deal with the object under a hero, if that trades such a thing.
fn as_deal(view: View<'_>, hero: &Hero, command: Command) -> Option<Deal> {
    view.deals(hero).into_iter().find_map(|offered| match (command, offered) {
        (Command::Recruit(count, unit), Deal::Recruit(_, sold)) if unit == sold => Some(Deal::Recruit(count, unit)),
        (Command::Buy(amount, ware), Deal::Buy(_, sold)) if ware == sold => Some(Deal::Buy(amount, ware)),
        (Command::Upgrade(unit), Deal::Upgrade(held)) if unit == held => Some(offered),
        (Command::Hire(class), Deal::Hire(_)) => Some(Deal::Hire(class)),
        _ => None,
    })
}

/// Sends a trade to the object under the current hero, and has an errand that names no hero name the picked one.
pub(super) fn addressed(session: &Session<Realm>, side: Side, mut command: Command) -> Command {
    let (view, picked) = (session.game().view(side), selected(session, side));
    let place = |hero: &Hero| view.grid().spot(hero.cell);
    if let Some(hero) = picked.or(view.lord().heroes.current())
        && let Some(deal) = as_deal(view, hero, command)
    {
        return Command::Deal(deal, Some(place(hero)));
    }
    // A new level's choice is for whichever hero has one.
    if view.lord().heroes.undecided().is_some() {
        return command;
    }
    if let Command::Train(.., who)
    | Command::Choose(_, who)
    | Command::Deal(_, who)
    | Command::CastOnMap(_, who)
    | Command::CastOnAdventurer(.., who)
    | Command::Dig(who)
    | Command::Hunt(who)
    | Command::Use(_, who)
    | Command::Drop(_, who)
    | Command::Leave(.., who)
    | Command::Take(.., who)
    | Command::Dismiss(.., who) = &mut command
    {
        *who = who.or(picked.map(place));
    }
    command
}
