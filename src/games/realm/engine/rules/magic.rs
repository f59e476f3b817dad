//! All the spells that a hero can know: those of the battle, and those of the map.

use super::script::Script;
use super::simulation::SupportEffect;
use super::{MapSpellId, PublicRules};
use crate::core::input::names::unknown;
use crate::games::battle::engine::SpellId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnySpell {
    Battle(SpellId),
    Map(MapSpellId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SpellRank {
    pub(crate) level: u8,
    /// The school's name, folded for comparison.
    pub(crate) school: Option<String>,
    /// Whether every hero knows it, so that it is never drawn.
    pub(crate) is_innate: bool,
}

/// An adventure spell, which a hero casts on the map, once a day.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MapSpell {
    pub(crate) mana: i64,
    pub(crate) script: Script,
    /// A spell with this is cast on an adventurer, and as often as mana allows.
    pub(crate) support: Option<SupportEffect>,
}

impl PublicRules {
    pub(crate) fn all_spells(&self) -> impl Iterator<Item = AnySpell> + Clone + use<> {
        self.battle.spells().map(AnySpell::Battle).chain(self.map_spells.ids().map(AnySpell::Map))
    }

    pub(crate) fn rank(&self, spell: AnySpell) -> &SpellRank {
        match spell {
            AnySpell::Battle(spell) => &self.ranks[spell.index()],
            AnySpell::Map(map_spell) => &self.ranks[self.battle.spells().len() + map_spell.index()],
        }
    }

    pub(crate) fn spell_name(&self, spell: AnySpell) -> &str {
        match spell {
            AnySpell::Battle(spell) => &self.battle[spell].name,
            AnySpell::Map(map_spell) => self.map_spells.name(map_spell),
        }
    }

    pub(crate) fn spell_named(&self, name: &str) -> Result<AnySpell, String> {
        let of_battle = self.battle.find_spell(name).map(AnySpell::Battle);
        let of_map = self.map_spells.find(name).map(AnySpell::Map);
        of_battle
            .or(of_map)
            .ok_or_else(|| unknown("spell", name, self.all_spells().map(|spell| self.spell_name(spell))))
    }
}
