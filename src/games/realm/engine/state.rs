//! One whole game of the realm: which part of the rules takes each command.

use std::sync::Arc;

use super::bounty::orders::Order;
use super::event::OnEvent;
use super::objects::deals::Terms;
use super::rules::{PublicRules, Ware};
use super::world::World;
use super::{Command, Event, Phase, RealmRules, View};
use crate::core::game::{Dice, Game, Outcome, ParseError, Reason, Side, derive_seed};
use crate::games::battle::engine as battle;

/// Why a command is not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Refusal(pub(crate) String);

impl From<battle::Refusal> for Refusal {
    fn from(refusal: battle::Refusal) -> Self {
        Self(refusal.to_string())
    }
}

/// Returns a [`Refusal`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err($crate::games::realm::engine::Refusal(format!($($message)*)));
        }
    };
}
pub(super) use require;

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

/// A command that has passed its check, with what the check worked out.
pub(super) enum Deed {
    SetUp,
    Battle(Option<battle::Command>),
    Decision(usize),
    Castle(super::rules::Wares),
    Errand(usize),
    /// The hero, and the site.
    Choice(usize, usize),
    Deal(usize, Terms),
    Journey(usize, Vec<usize>),
    Bounty(Order),
    EndOfDay,
    Surrender,
}

impl World {
    /// It depends on nothing that `side` may not know.
    pub(super) fn check(&self, side: Side, command: Command) -> Result<Deed, Refusal> {
        match (self.phase, command) {
            (Phase::Over, _) => Err(Refusal("the game is over".into())),
            (Phase::Race | Phase::Hero | Phase::Attributes, _) => self.check_setup(side, command).map(|()| Deed::SetUp),
            (Phase::Battle, _) => self.check_in_fight(side, command).map(Deed::Battle),
            (_, Command::Resign) => Ok(Deed::Surrender),
            _ if let Some(hero) = self.lords[side].undecided() => {
                self.check_decision(side, hero, command).map(|()| Deed::Decision(hero))
            }
            (_, Command::Pass) => Ok(Deed::EndOfDay),
            (_, Command::Move(from, to)) => {
                self.check_journey(side, from, to).map(|(hero, route)| Deed::Journey(hero, route))
            }
            (_, Command::Race(_) | Command::Hero(_) | Command::Assign(..) | Command::Done) => {
                Err(Refusal("the set-up is over; Pass ends the day, and Hire takes on a hero".into()))
            }
            (_, Command::Order(_) | Command::Auto) => {
                Err(Refusal("there is no battle; to start one, Move onto the enemy".into()))
            }
            (_, Command::Post(_) | Command::Raise(..) | Command::Cancel(_)) => {
                self.check_bounty_order(side, command).map(Deed::Bounty)
            }
            (_, Command::Improve(_)) => Err(Refusal("no hero has a point to spend".into())),
            (_, Command::Choose(number, who)) => {
                self.check_choice(side, number, who).map(|(hero, site)| Deed::Choice(hero, site))
            }
            (_, Command::Deal(deal, who)) => {
                let hero = self.own_hero(side, who)?;
                self.check_deal(side, &self.lords[side].heroes[hero], deal).map(|terms| Deed::Deal(hero, terms))
            }
            _ if let Some(hero) = self.check_errand(side, command)? => Ok(Deed::Errand(hero)),
            _ => self.check_at_castle(side, command).map(Deed::Castle),
        }
    }
}

impl Realm {
    fn carry_out(&mut self, rules: &PublicRules, side: Side, command: Command, deed: Deed, on_event: OnEvent<'_>) {
        let (world, dice) = (&mut self.world, &mut self.dice);
        world.lords[side].today.commands += i64::from(world.phase == Phase::Map);
        match deed {
            Deed::SetUp => world.set_up(rules, side, command, dice, on_event),
            Deed::Battle(order) => world.fight_on(rules, order, dice, on_event),
            Deed::Decision(hero) => {
                world.decide(rules, side, hero, command, on_event);
                world.pay_owed(rules, side, hero, dice, on_event);
            }
            Deed::Choice(hero, site) => {
                let Command::Choose(number, _) = command else { return };
                world.choose(rules, world.occasion(side, hero, site), number, dice, on_event)
            }
            Deed::Deal(hero, terms) => world.strike_deal(rules, (side, hero), command, &terms, dice, on_event),
            Deed::Castle(cost) => world.do_at_castle(rules, side, command, &cost, dice, on_event),
            Deed::Errand(hero) => world.run_errand(rules, side, hero, command, dice, on_event),
            Deed::Journey(hero, route) => world.travel(rules, side, hero, route, dice, on_event),
            Deed::Bounty(order) => world.give_bounty_order(rules, side, command, order, on_event),
            Deed::EndOfDay => world.end_turn(rules, dice, on_event),
            Deed::Surrender => {
                world.conclude(Outcome { winner: Some(side.other()), reason: Reason::Resignation }, on_event)
            }
        }
        // Free commands could otherwise make a day endless.
        if world.phase == Phase::Map && world.lords[world.turn].today.commands >= rules.frame.commands_per_day {
            world.end_turn(rules, dice, on_event);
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
        let deed = self.world.check(side, command)?;
        self.carry_out(&Arc::clone(&self.world.rules.public), side, command, deed, on_event);
        Ok(())
    }

    fn forfeit(&mut self, on_event: &mut impl FnMut(Event)) {
        if let Some(side) = self.to_move() {
            self.world.conclude(Outcome { winner: Some(side.other()), reason: Reason::Forfeit }, on_event);
        }
    }
}
