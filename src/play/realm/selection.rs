//! `Next`, which picks the hero that screens and commands mean. The game itself knows only the one that last moved.

use std::borrow::Cow;

use crate::game::{Game, Side};
use crate::play::Sitting;
use crate::realm::hero::Hero;
use crate::realm::{Command, Event, Realm};

#[derive(Clone, Copy)]
pub(crate) struct Selection {
    side: Side,
    number: u32,
    /// The steps that had been played when it was made.
    since: usize,
}

/// The hero that was picked, until one moves or is hired.
fn selected(sitting: &Sitting<Realm>, side: Side) -> Option<&Hero> {
    let selection = sitting.memory.filter(|selection| selection.side == side)?;
    let mut events =
        sitting.steps[selection.since..].iter().filter(|step| step.side == side).flat_map(|step| &step.events);
    let has_lapsed =
        events.any(|event| matches!(event, Event::Travelled { .. } | Event::Ordered { command: Command::Hire(_), .. }));
    sitting.game().view(side).lord().heroes.iter().find(|hero| hero.number == selection.number && !has_lapsed)
}

/// The game with the picked hero as the current one.
pub(super) fn as_shown(sitting: &Sitting<Realm>, side: Side) -> Cow<'_, Realm> {
    let mut realm = Cow::Borrowed(sitting.game());
    if let Some(hero) = selected(sitting, side) {
        realm.to_mut().world.lords[side].current_hero = hero.number;
    }
    realm
}

pub(super) fn next(sitting: &mut Sitting<Realm>, side: Side) -> Result<(), String> {
    let lord = sitting.game().view(side).lord();
    let current = selected(sitting, side).or(lord.current()).filter(|_| lord.heroes.len() > 1);
    let current = current.ok_or("Next is for a lord with several heroes; a tavern can Hire one")?.number;
    let number =
        lord.heroes.iter().map(|hero| hero.number).find(|&number| number > current).unwrap_or(lord.heroes[0].number);
    sitting.memory = Some(Selection { side, number, since: sitting.steps.len() });
    Ok(())
}

/// Has an errand that names no hero name the picked one.
pub(super) fn addressed(sitting: &Sitting<Realm>, side: Side, mut command: Command) -> Command {
    if let Command::Train(.., who)
    | Command::Hunt(who)
    | Command::Use(_, who)
    | Command::Drop(_, who)
    | Command::Leave(.., who)
    | Command::Take(.., who)
    | Command::Dismiss(.., who) = &mut command
    {
        *who = who.or(selected(sitting, side).map(|hero| sitting.game().world.grid.spot(hero.cell)));
    }
    command
}
