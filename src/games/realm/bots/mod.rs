//! The built-in bots of the realm: a strategy for the map, and the battle's tactics for fights.

mod expert;
mod greedy;
mod policy;
mod random;
mod ruler;
mod settings;

use std::sync::Arc;

use self::expert::ExpertAdvisor;
use self::greedy::GreedyAdvisor;
use self::random::RandomStrategy;
use self::ruler::Ruler;
use self::settings::{StrategyKind, StrategySettings};
use super::engine::{Command, Realm, RealmRules, View};
use crate::core::game::{Dice, derive_seed};
use crate::core::input::fields::Fields;
use crate::games::battle::bots::{Tactician, Tactics};
use crate::games::battle::engine::field::Field;
use crate::harness::bots::{Bot, Entrant, Failure, Seat};

/// Gives a lord's commands outside battles.
trait MapStrategy: Send {
    fn command(&mut self, view: View<'_>, dice: &mut Dice) -> Command;

    /// Whether its tactics may spend the hero's mana on this order.
    fn lets_hero_cast(&self, _field: Field<'_>) -> bool {
        true
    }

    /// Rebuilds what it would remember after giving a command. `dice` are those that [`MapStrategy::command`] had.
    fn recall(&mut self, _view: View<'_>, _dice: &mut Dice, _given: Command) {}
}

struct RealmBot<S> {
    strategy: S,
    /// Without tactics, battles are left to `Auto`.
    tactics: Option<Tactics>,
    /// The one that leads the current battle.
    tactician: Option<Box<dyn Tactician>>,
    seed: u64,
}

impl<S> RealmBot<S> {
    fn new(strategy: S, tactics: Option<Tactics>, seat: Seat) -> Self {
        Self { strategy, tactics, tactician: None, seed: seat.seed }
    }

    fn map_dice(&self, view: View<'_>) -> Dice {
        Dice::new(derive_seed(self.seed, "day", moment_in_game(view)))
    }
}

/// Each decision gets dice of its own, seeded by how far the game has come.
fn moment_in_game(view: View<'_>) -> u64 {
    u64::from(view.day()) << 32 | view.commands_today() as u64
}

impl<S: MapStrategy> Bot<Realm> for RealmBot<S> {
    fn decide(&mut self, view: View<'_>) -> Result<Command, Failure> {
        let Some(fight) = view.fight() else {
            self.tactician = None;
            let mut dice = self.map_dice(view);
            return Ok(self.strategy.command(view, &mut dice));
        };
        let Some(tactics) = &self.tactics else { return Ok(Command::Auto) };
        let field = fight.field();
        // Two battles may follow each other with no command on the map between them.
        if field.position.turn.round == 1 {
            self.tactician = None;
        }
        let moment_in_battle = u64::from(fight.round() << 8 | fight.orders_left());
        let mut dice = Dice::new(derive_seed(self.seed ^ moment_in_game(view), "battle", moment_in_battle));
        let tactician = self.tactician.get_or_insert_with(|| tactics.tactician());
        if self.strategy.lets_hero_cast(field) {
            return Ok(Command::of_battle(tactician.order(field, &mut dice)));
        }
        let mut without_mana = field.position.clone();
        without_mana.mana[without_mana.turn.side] = 0;
        Ok(Command::of_battle(tactician.order(Field { position: &without_mana, ..field }, &mut dice)))
    }

    /// A tactician's orders depend only on the position, so no fight need be searched again.
    fn recall(&mut self, view: View<'_>, given: Command) {
        if view.fight().is_none() {
            let mut dice = self.map_dice(view);
            self.strategy.recall(view, &mut dice, given);
        }
    }
}

/// Reads the `[tactics]` and `[realm]` tables of a bot's file.
pub(crate) fn read(fields: &mut Fields<'_>, rules: &Arc<RealmRules>, name: String) -> Entrant<Realm> {
    let tactics = Tactics::read(fields);
    let settings = StrategySettings::read(fields, &rules.public, &tactics);
    let unused_keys = [tactics.unused_keys(), settings.unused_keys(&rules.public)].concat();
    let data_hash = tactics.data_hash();
    // A bot's `Auto` plays the greedy tactics, and cannot withhold mana.
    let withholds_mana = match settings.kind {
        StrategyKind::Random => false,
        StrategyKind::Greedy => settings.magic.is_barred(),
        // It keeps its mana against an enemy that is far weaker.
        StrategyKind::Expert => true,
    };
    let is_left_to_auto = matches!(tactics, Tactics::Greedy) && !withholds_mana;
    let tactics = if is_left_to_auto { None } else { Some(tactics) };
    let mut entrant = match settings.kind {
        StrategyKind::Random => entrant(name, settings, tactics, |settings| RandomStrategy { settings }),
        StrategyKind::Expert => entrant(name, settings, tactics, Ruler::<ExpertAdvisor>::new),
        StrategyKind::Greedy => entrant(name, settings, tactics, Ruler::<GreedyAdvisor>::new),
    };
    entrant.unused_keys = unused_keys;
    entrant.data_hash = data_hash;
    entrant
}

fn entrant<S: MapStrategy + 'static>(
    name: String,
    settings: StrategySettings,
    tactics: Option<Tactics>,
    new_strategy: fn(StrategySettings) -> S,
) -> Entrant<Realm> {
    Entrant::new(name, move |seat: Seat| RealmBot::new(new_strategy(settings.clone()), tactics.clone(), seat))
}
