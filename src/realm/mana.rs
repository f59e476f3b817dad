//! Spells as a caster works them, and how mana returns.

use super::hero::{Figures, Hero};
use super::lord::Lord;
use super::rules::{Bonus, Bonuses, Casting, Laws};
use crate::battle::SpellId;
use crate::battle::lineup::KnownSpell;
use crate::battle::rules::MOST_STAT;

impl Laws {
    /// The seconds from a spell of this mana to its caster's next, rounded up.
    pub(crate) fn cooldown_seconds(&self, mana: i64, resistance: i64) -> i64 {
        (mana * self.magic.cooldown_factor + resistance.max(1) - 1) / resistance.max(1)
    }

    /// Spell Power sets a spell's damage, its reach and its duration.
    pub(crate) fn worked(&self, id: SpellId, caster: Casting, more_percent: i64) -> KnownSpell {
        let (spell, power) = (&self.battle[id], caster.spell_power);
        let lasting = |turns: u32| (i64::from(turns) * (1 + power / self.magic.power_per_turn)).min(MOST_STAT) as u32;
        let strong = |base: i64| ((base * power).saturating_mul(100 + more_percent) / 100).min(1000 * MOST_STAT);
        let effect = spell.effect.scaled(strong, lasting);
        let seconds = self.cooldown_seconds(spell.mana, caster.cooldown_resistance);
        KnownSpell {
            id,
            effect,
            mana: spell.mana,
            range: spell.range.map_or(u32::MAX, |range| range + (power / self.magic.power_per_cell).min(16) as u32),
            cooldown: ((seconds + self.magic.round_seconds - 1) / self.magic.round_seconds).min(u16::MAX.into()) as u16,
        }
    }

    /// Anywhere. The skill replaces the base rate, and artifacts add to it.
    pub(crate) fn mana_per_hour(&self, bonuses: &Bonuses) -> i64 {
        self.magic.mana_per_hour.max(bonuses[Bonus::ManaRecovery]) + bonuses[Bonus::ManaPerHour]
    }
}

impl Lord {
    /// Its class's spells, and those of the schools that its lord has studied.
    pub(crate) fn spells_of(&self, laws: &Laws, hero: &Hero, figures: &Figures) -> Vec<KnownSpell> {
        let is_studied = |school: &str| self.finished(laws).any(|project| project.school.as_deref() == Some(school));
        let is_known = |&spell: &SpellId| {
            laws.battle[hero.class].spells.contains(&spell) || laws.school(spell).is_some_and(is_studied)
        };
        let caster = Casting {
            spell_power: figures.all[Bonus::SpellPower],
            mental_endurance: figures.all[Bonus::MentalEndurance],
            cooldown_resistance: figures.all[Bonus::CooldownResistance],
        };
        laws.battle
            .spells()
            .filter(is_known)
            .map(|spell| laws.worked(spell, caster, figures.all[Bonus::SpellPercent]))
            .collect()
    }
}

/// A castle's store of mana.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub(crate) store: i64,
    pub(crate) percent: i64,
}

/// One caster's recovery over some hours. The Source, if it is at one, adds what is still missing.
pub(super) fn recover(spent: &mut i64, hours: i64, rate: i64, mental_endurance: i64, source: Option<&mut Source>) {
    *spent = (*spent - hours * rate).max(0);
    if let Some(source) = source {
        let drawn = (hours * mental_endurance * source.percent / 10).min(source.store).min(*spent);
        (*spent, source.store) = (*spent - drawn, source.store - drawn);
    }
}
