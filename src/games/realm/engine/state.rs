//! One whole game of the realm: its world and its dice, as the harness steps it.

use std::sync::Arc;

use super::rules::Ware;
use super::world::World;
use super::{Command, Event, RealmRules, Refusal, View};
use crate::core::game::{Dice, Game, Outcome, ParseError, Reason, Side, derive_seed};

/// How a lord starts. The realm's games pay no profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Career {
    pub(crate) gold: i64,
    /// Of the first hero.
    pub(crate) level: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Realm {
    /// The all-seeing view, for replays and results.
    pub(crate) world: World,
    pub(super) dice: Dice,
}

impl Game for Realm {
    type Rules = RealmRules;
    type Career = Career;
    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;
    type View<'a> = View<'a>;

    fn with_careers(rules: Arc<RealmRules>, seed: u64, careers: [Career; 2]) -> Self {
        Self { world: World::new(rules, seed, careers), dice: Dice::new(derive_seed(seed, "realm", 0)) }
    }

    fn new_career(rules: &RealmRules) -> Career {
        Career { gold: rules.public.start[Ware::Gold], level: 1 }
    }

    fn rules(&self) -> &RealmRules {
        &self.world.rules
    }

    fn to_move(&self) -> Option<Side> {
        self.world.to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.world.outcome
    }

    fn view(&self, side: Side) -> View<'_> {
        View::new(&self.world, side)
    }

    fn read_command(rules: &RealmRules, line: &str) -> Result<Command, ParseError> {
        Command::parse(line, &rules.public)
    }

    fn write_command(rules: &RealmRules, command: Command, text: &mut String) {
        command.write(&rules.public, text);
    }

    fn apply(&mut self, command: Command, on_event: &mut impl FnMut(Event)) -> Result<(), Refusal> {
        let side = self.to_move().unwrap_or(Side::One);
        let checked = self.world.check(side, command)?;
        self.world.carry_out(checked, &mut self.dice, on_event);
        Ok(())
    }

    fn forfeit(&mut self, on_event: &mut impl FnMut(Event)) {
        if let Some(side) = self.to_move() {
            self.world.conclude(Outcome { winner: Some(side.other()), reason: Reason::Forfeit }, on_event);
        }
    }
}
