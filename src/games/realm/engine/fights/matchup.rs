//! Who meets whom in a fight, and with which troops.

use crate::core::game::Side;
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::heroes::{Army, HeroIndex, Troop};
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::objects::SiteId;
use crate::games::realm::engine::rules::{Bonuses, MachineId};

/// The sides of a fight's battle. They say nothing about which lord is which.
pub(super) const ATTACKER: Side = Side::One;
pub(super) const DEFENDER: Side = Side::Two;

/// One side of a fight. A hero who is attacked on a site fights beside its garrison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Party {
    /// `None` for a neutral army.
    pub(super) lord: Option<Side>,
    pub(super) hero: Option<HeroIndex>,
    pub(super) site: Option<SiteId>,
}

impl Party {
    pub(super) fn of_hero(side: Side, hero: HeroIndex) -> Self {
        Self { lord: Some(side), hero: Some(hero), site: None }
    }

    /// Its hero, with that hero's lord.
    pub(super) fn leader(self) -> Option<(Side, HeroIndex)> {
        self.lord.zip(self.hero)
    }
}

/// The army that a stack comes from, and its slot there. Its losses go back to that slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StackOrigin {
    Hero { slot: usize },
    Guard { slot: usize },
    Keepers { slot: usize },
    Machine(MachineId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Combatant {
    pub(super) troop: Troop,
    pub(super) origin: StackOrigin,
}

pub(super) fn combatants_of(army: &Army, origin: fn(usize) -> StackOrigin) -> impl Iterator<Item = Combatant> {
    army.troops.iter().enumerate().map(move |(slot, &troop)| Combatant { troop, origin: origin(slot) })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FightKind {
    /// Against a hero, a guard or both, for their cell.
    Field,
    /// Against the keepers of the site that the attacker stands on.
    Keepers,
    /// Against keepers who surround the attacker. It has neither machines nor tactics.
    Bank,
}

/// The rival lord as a forecast imagines it: without its gear, projects and arrears, which are secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ImaginedRival {
    pub(super) economy: Economy,
    /// The bonuses that show in the stats of its hero in sight.
    pub(super) common: Bonuses,
}

/// Each pair is indexed by [`ATTACKER`] and [`DEFENDER`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Matchup {
    pub(super) kind: FightKind,
    pub(super) cell: CellId,
    pub(super) parties: [Party; 2],
    pub(super) combatants: [Vec<Combatant>; 2],
    /// In a forecast, this stands in for the defender's lord.
    pub(super) imagined_rival: Option<Box<ImaginedRival>>,
}

impl Matchup {
    pub(super) fn lords(&self) -> [Option<Side>; 2] {
        self.parties.map(|party| party.lord)
    }

    /// The attacker then wins without a battle.
    pub(crate) fn is_undefended(&self) -> bool {
        self.combatants[DEFENDER].is_empty()
    }

    pub(super) fn is_against_keepers(&self) -> bool {
        self.kind != FightKind::Field
    }
}
