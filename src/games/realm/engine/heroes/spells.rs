//! Which spells a hero knows, and how strong they are on the ground where it stands.

use super::hero::Hero;
use super::stats::HeroStats;
use crate::games::battle::engine::SpellId;
use crate::games::battle::engine::lineup::KnownSpell;
use crate::games::battle::engine::rules::MOST_STAT;
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::rules::{AnySpell, Bonus, CasterStats, Ground, MapSpellId, PublicRules};

/// Spell Power lengthens a spell's range by no more than this.
const MOST_EXTRA_RANGE: i64 = 16;
const MOST_SPELL_STRENGTH: i64 = 1000 * MOST_STAT;

/// What strengthens or weakens a spell, beyond its caster's attributes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mastery {
    /// Added to its power.
    pub(crate) power_percent: i64,
    /// Added to its power and to its duration.
    pub(crate) school_percent: i64,
    /// Added to its duration.
    pub(crate) turns: i64,
    /// The share of its harm that the enemy wards off.
    pub(crate) ward_percent: i64,
}

impl PublicRules {
    /// The seconds from a spell of this mana until its caster's next, rounded up.
    pub(crate) fn cooldown_seconds(&self, mana: i64, resistance: i64) -> i64 {
        let resistance = resistance.max(1);
        (mana * self.magic.cooldown_factor + resistance - 1) / resistance
    }

    /// A battle spell as one caster casts it. Spell Power sets its strength, its range and its duration.
    pub(crate) fn scaled_spell(&self, id: SpellId, caster: CasterStats, mastery: Mastery) -> KnownSpell {
        let spell = &self.battle[id];
        let power = caster.spell_power;
        let unwarded_percent = if spell.effect.is_friendly() { 100 } else { 100 - mastery.ward_percent.min(100) };
        let strength = |base: i64| {
            let raised = (base * power).saturating_mul(100 + mastery.power_percent + mastery.school_percent) / 100;
            raised.min(MOST_SPELL_STRENGTH) * unwarded_percent / 100
        };
        let duration = |turns: u32| {
            let turns = (i64::from(turns) * (1 + power / self.magic.power_per_turn)).min(MOST_STAT);
            (turns * (100 + mastery.school_percent) / 100 + mastery.turns).min(MOST_STAT) as u32
        };
        let extra_range = (power / self.magic.power_per_cell).min(MOST_EXTRA_RANGE) as u32;
        let seconds = self.cooldown_seconds(spell.mana, caster.cooldown_resistance);
        let rounds = (seconds + self.magic.round_seconds - 1) / self.magic.round_seconds;
        KnownSpell {
            id,
            effect: spell.effect.scaled(strength, duration),
            mana: spell.mana,
            range: spell.range.map_or(u32::MAX, |range| range + extra_range),
            cooldown: rounds.min(u16::MAX.into()) as u16,
        }
    }
}

impl Hero {
    /// By its class, by learning, or as one of the lesser spells of a school that its lord has studied.
    pub(crate) fn knows_for_good(&self, rules: &PublicRules, economy: &Economy, spell: AnySpell) -> bool {
        let rank = rules.rank(spell);
        let is_lesser = rank.school.is_some() && i64::from(rank.level) <= rules.magic.studied_level;
        self.spells.contains(&spell)
            || rank.is_innate
            || matches!(spell, AnySpell::Battle(spell) if rules.battle[self.class].spells.contains(&spell))
            || (is_lesser && economy.finished(rules).any(|project| project.school == rank.school))
    }

    /// For good, or from an artifact that it carries.
    pub(crate) fn knows(&self, rules: &PublicRules, economy: &Economy, spell: AnySpell) -> bool {
        self.knows_for_good(rules, economy, spell)
            || self.pack.iter().any(|&artifact| rules.artifacts[artifact].spell == Some(spell))
    }

    /// Its skill in a spell's school, or an expert's where the ground grants that, plus what its artifacts add.
    pub(crate) fn school_percent(&self, rules: &PublicRules, spell: AnySpell, ground: &Ground) -> i64 {
        let school = rules.rank(spell).school.as_ref();
        let is_its_school = |other: Option<&String>| school.is_some() && other == school;
        let skills = self.skills.iter().filter(|learnt| is_its_school(rules.skills[learnt.id].school.as_ref()));
        let from_skills: i64 = skills.map(|learnt| rules.skills[learnt.id].at(learnt.grade)).sum();
        let is_expert_here = ground.masters_all || is_its_school(ground.school.as_ref());
        let from_ground = if is_expert_here { rules.magic.expert_percent } else { 0 };
        let masteries = self.pack.iter().filter_map(|&artifact| rules.artifacts[artifact].masters.as_ref());
        let from_artifacts: i64 =
            masteries.filter(|(school, _)| is_its_school(Some(school))).map(|(_, percent)| percent).sum();
        from_skills.max(from_ground) + from_artifacts
    }

    /// The battle spells that it can cast on this ground, against an enemy with this ward.
    pub(crate) fn battle_spells(
        &self,
        rules: &PublicRules,
        economy: &Economy,
        stats: &HeroStats,
        ground: &Ground,
        ward_percent: i64,
    ) -> Vec<KnownSpell> {
        let caster = CasterStats {
            spell_power: stats.bonuses[Bonus::SpellPower],
            mental_endurance: stats.bonuses[Bonus::MentalEndurance],
            cooldown_resistance: stats.bonuses[Bonus::CooldownResistance],
        };
        let can_cast = |spell: AnySpell| ground.allows(rules.rank(spell).level) && self.knows(rules, economy, spell);
        let scaled = |spell: SpellId| {
            let mastery = Mastery {
                power_percent: stats.bonuses[Bonus::SpellPercent],
                school_percent: self.school_percent(rules, AnySpell::Battle(spell), ground),
                turns: stats.bonuses[Bonus::SpellTurns],
                ward_percent,
            };
            rules.scaled_spell(spell, caster, mastery)
        };
        rules.battle.spells().filter(|&spell| can_cast(AnySpell::Battle(spell))).map(scaled).collect()
    }

    /// Mastery of its school makes a map spell cheaper: 100% halves its mana.
    pub(crate) fn map_spell_mana(&self, rules: &PublicRules, spell: MapSpellId, ground: &Ground) -> i64 {
        rules.map_spells[spell].mana * 100 / (100 + self.school_percent(rules, AnySpell::Map(spell), ground))
    }
}
