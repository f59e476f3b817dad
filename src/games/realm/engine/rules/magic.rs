//! All the spells that a hero can know: those of the battle, and those of the map.

use super::life::Boon;
use super::script::Script;
use super::{CharmId, PublicRules};
use crate::core::input::names::unknown;
use crate::games::battle::engine::SpellId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lore {
    Battle(SpellId),
    Map(CharmId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rank {
    pub(crate) level: u8,
    /// Its folded name.
    pub(crate) school: Option<String>,
    /// Whether every hero knows it, so that it is never drawn.
    pub(crate) is_innate: bool,
}

/// An adventure spell, which a hero casts on the map, once a day.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Charm {
    pub(crate) mana: i64,
    pub(crate) script: Script,
    /// With one it is cast on an adventurer, and as often as mana allows.
    pub(crate) boon: Option<Boon>,
}

impl PublicRules {
    pub(crate) fn lores(&self) -> impl Iterator<Item = Lore> + Clone + use<> {
        self.battle.spells().map(Lore::Battle).chain(self.charms.ids().map(Lore::Map))
    }

    pub(crate) fn rank(&self, lore: Lore) -> &Rank {
        match lore {
            Lore::Battle(spell) => &self.ranks[spell.index()],
            Lore::Map(charm) => &self.ranks[self.battle.spells().len() + charm.index()],
        }
    }

    pub(crate) fn lore_name(&self, lore: Lore) -> &str {
        match lore {
            Lore::Battle(spell) => &self.battle[spell].name,
            Lore::Map(charm) => self.charms.name(charm),
        }
    }

    pub(crate) fn lore_named(&self, name: &str) -> Result<Lore, String> {
        let found = self.battle.find_spell(name).map(Lore::Battle).or(self.charms.find(name).map(Lore::Map));
        found.ok_or_else(|| unknown("spell", name, self.lores().map(|lore| self.lore_name(lore))))
    }
}
