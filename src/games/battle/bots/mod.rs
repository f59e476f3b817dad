//! The battle's built-in bots, and the `[army]` and `[tactics]` tables that choose one.

pub(crate) mod army;
mod battle_bot;
pub(crate) mod drafted;
pub(crate) mod expert;
pub(crate) mod fighting_form;
pub(crate) mod floats;
mod one_sided_chance;
mod random;
mod search;
mod tactics;
mod volleys;

use std::sync::Arc;

use self::army::ArmyPlanner;
use self::battle_bot::BattleBot;
use self::expert::ExpertTactician;
pub(crate) use self::random::RandomTactician;
use self::search::SearchTactician;
pub(crate) use self::tactics::Tactics;
use super::engine::autopilot::Autopilot;
use super::engine::field::Field;
use super::engine::{Command, Rules};
use crate::core::game::Dice;
use crate::core::input::fields::Fields;
use crate::harness::bots::{Entrant, Handicap};

/// Gives the orders of one battle.
pub(crate) trait Tactician: Send {
    /// A legal order for the side to move.
    fn order(&mut self, field: Field<'_>, dice: &mut Dice) -> Command;

    /// The positions that it has searched so far.
    fn nodes(&self) -> u64 {
        0
    }
}

impl Tactician for Autopilot {
    fn order(&mut self, field: Field<'_>, dice: &mut Dice) -> Command {
        Autopilot::order(self, field, dice)
    }
}

pub(crate) fn read(fields: &mut Fields<'_>, rules: &Arc<Rules>, name: String) -> Entrant {
    let tactics = Tactics::read(fields);
    let planner =
        fields.optional_table("army", |fields| ArmyPlanner::read(fields, rules, &tactics)).unwrap_or_default();
    let data_hash = tactics.data_hash();
    let purse = fields.optional_number("gold", 1..=Handicap::MOST_GOLD).unwrap_or(rules.battle().gold);
    let unused_keys = [planner.unused_keys(rules, purse), tactics.unused_keys()].concat();
    // Each gets a bot type of its own, not a boxed tactician, so that its orders can be inlined.
    let mut entrant = match tactics {
        Tactics::Random => entrant(name, planner, || RandomTactician),
        Tactics::Greedy => entrant(name, planner, Autopilot::default),
        Tactics::Search { nodes, weights } => entrant(name, planner, move || SearchTactician::new(nodes, weights)),
        Tactics::Expert(settings) => entrant(name, planner, move || ExpertTactician::new(settings.clone())),
    };
    entrant.unused_keys = unused_keys;
    entrant.data_hash = data_hash;
    entrant
}

fn entrant<T: Tactician + 'static>(
    name: String,
    planner: ArmyPlanner,
    new_tactician: impl Fn() -> T + Send + Sync + 'static,
) -> Entrant {
    Entrant::new(name, move |seat| BattleBot::new(planner.clone(), new_tactician(), seat))
}
