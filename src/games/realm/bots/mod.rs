//! The built-in bots of the realm, and the `[realm]` table of a bot's file.

mod atlas;
mod errands;
mod frontier;
mod greedy;
mod jobs;
mod marshal;
mod needs;
mod patron;
mod prizes;
mod random;
mod steward;
mod style;
mod trials;
mod valuation;
mod ways;

use std::sync::Arc;

use self::greedy::Greedy;
use self::random::Random;
use self::style::Style;

use super::engine::{Command, Realm, RealmRules, View};
use crate::core::game::{Dice, derive_seed};
use crate::core::input::fields::Fields;
use crate::games::battle::bots::Tactician;
use crate::games::battle::bots::Tactics;
use crate::harness::bots::{Bot, Entrant, Failure, Seat};

/// Gives a lord's commands outside battles.
trait Ruler: Send {
    fn command(&mut self, view: View<'_>, dice: &mut Dice) -> Command;
}

/// A ruler for the map, and a tactician for each battle. Without a tactician, battles are left to `Auto`.
struct Lord<R> {
    ruler: R,
    tactics: Option<Tactics>,
    tactician: Option<Box<dyn Tactician>>,
    seed: u64,
}

impl<R: Ruler> Bot<Realm> for Lord<R> {
    fn decide(&mut self, view: View<'_>) -> Result<Command, Failure> {
        let moment = u64::from(view.day()) << 32 | view.commands_today() as u64;
        let Some(fight) = view.fight() else {
            self.tactician = None;
            return Ok(self.ruler.command(view, &mut Dice::new(derive_seed(self.seed, "day", moment))));
        };
        let Some(tactics) = &self.tactics else { return Ok(Command::Auto) };
        let field = fight.field();
        // Two attacks may follow each other with no command of this lord's between them.
        if field.position.turn.round == 1 {
            self.tactician = None;
        }
        let order = u64::from(fight.round() << 8 | fight.orders_left());
        let mut dice = Dice::new(derive_seed(self.seed ^ moment, "battle", order));
        Ok(Command::of_battle(self.tactician.get_or_insert_with(|| tactics.tactician()).order(field, &mut dice)))
    }
}

pub(crate) fn read(fields: &mut Fields<'_>, rules: &Arc<RealmRules>, name: String) -> Entrant<Realm> {
    let tactics = Tactics::read(fields);
    let style = Style::read(fields, &rules.public, matches!(tactics, Tactics::Random));
    let tactics = Some(tactics).filter(|tactics| !matches!(tactics, Tactics::Greedy));
    if style.is_random {
        Entrant::new(name, move |seat: Seat| Lord { ruler: Random, tactics, tactician: None, seed: seat.seed })
    } else {
        Entrant::new(name, move |seat: Seat| Lord {
            ruler: Greedy::new(style),
            tactics,
            tactician: None,
            seed: seat.seed,
        })
    }
}
