//! One whole game of the realm: its world and its dice, as the harness steps it.

use std::sync::Arc;

use super::event::OnEvent;
use super::fights::{AutomaticOrders, LordStandIns};
use super::rules::Resource;
use super::simulation::TickIndex;
use super::world::World;
use super::{Command, Event, RealmRules, Refusal, View};
use crate::core::game::{Dice, Game, Outcome, ParseError, Reason, Side, derive_seed};

/// How a lord starts. The realm's games pay no profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Career {
    pub(crate) gold: i64,
    /// The level of its first hero.
    pub(crate) level: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Realm {
    /// All of the game but its dice. Bots get only a [`View`] of it.
    pub(crate) world: World,
    pub(super) dice: Dice,
    /// The battle orders that the computer gave during the last command.
    pub(super) automatic_orders: Vec<Command>,
    pub(crate) stand_ins: LordStandIns,
}

impl Realm {
    /// Checks a command and carries it out. The computer gives the `recorded` orders, or without them chooses its own.
    pub(super) fn play(
        &mut self,
        command: Command,
        recorded: Option<&[Command]>,
        on_event: OnEvent<'_>,
    ) -> Result<(), Refusal> {
        let side = self.to_move().unwrap_or(Side::One);
        let checked = self.world.check(side, command)?;
        let automatic = AutomaticOrders::new(recorded, self.stand_ins, &mut self.automatic_orders);
        self.world.carry_out(checked, automatic, &mut self.dice, on_event);
        Ok(())
    }

    /// From now on, the dice are those of this seed, in a battle under way too.
    #[cfg(feature = "python")]
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.dice = dice_of(seed);
        if let Some(fight) = &mut self.world.fight {
            fight.battle.reseed(self.dice.seed());
        }
    }

    /// For a replay: runs on a copy the ticks that would end this day. `show` gets the number of each tick of the day
    /// and the world after it, starting with 0 and the world as it is.
    pub(crate) fn preview_ticks(&self, mut show: impl FnMut(i64, &World)) {
        let mut world = self.world.clone();
        let mut dice = self.dice.clone();
        let mut tick_index = TickIndex::default();
        show(0, &world);
        for tick in 1..=world.rules().simulation.bounties.day_ticks {
            world.tick_context(&mut dice, &mut |_| {}).run_tick(&mut tick_index);
            show(tick, &world);
        }
    }
}

impl Game for Realm {
    type Rules = RealmRules;
    type Career = Career;
    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;
    type View<'a> = View<'a>;

    fn with_careers(rules: Arc<RealmRules>, seed: u64, careers: [Career; 2]) -> Self {
        #[cfg(test)]
        let careers = super::tests::next_version::with_welcome_gift(&rules, careers);
        Self {
            world: World::new(rules, seed, careers),
            dice: dice_of(seed),
            automatic_orders: Vec::new(),
            stand_ins: LordStandIns::default(),
        }
    }

    fn new_career(rules: &RealmRules) -> Career {
        Career { gold: rules.public.starting_stock[Resource::Gold], level: 1 }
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
        self.play(command, None, on_event)
    }

    fn forfeit(&mut self, on_event: &mut impl FnMut(Event)) {
        if let Some(side) = self.to_move() {
            self.world.conclude(Outcome { winner: Some(side.other()), reason: Reason::Forfeit }, on_event);
        }
    }
}

fn dice_of(game_seed: u64) -> Dice {
    Dice::new(derive_seed(game_seed, "realm", 0))
}
