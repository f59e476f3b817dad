//! Casting spells on the map. Such a spell is a script like an object's, or else heals or shields an adventurer.

use super::effects::ScriptSource;
use super::refusal::ObjectRefusal;
use super::script_context::ScriptContext;
use super::visit::VisitContext;
use crate::games::realm::engine::Refusal;
use crate::games::realm::engine::heroes::HeroContext;
use crate::games::realm::engine::rules::simulation::SupportEffect;
use crate::games::realm::engine::rules::{AnySpell, MapSpellId};

/// A checked cast of a spell with a script. A hero casts each such spell once a day.
#[derive(Clone, Copy)]
pub(crate) struct CheckedCast {
    spell: MapSpellId,
    mana: i64,
}

/// A checked cast of a spell that heals or shields an adventurer. The simulation checks its target.
#[derive(Clone, Copy)]
pub(crate) struct CheckedSupportCast {
    pub(crate) support: SupportEffect,
    pub(crate) mana: i64,
}

impl CheckedCast {
    pub(crate) fn check(caster: HeroContext<'_>, spell: MapSpellId) -> Result<Self, Refusal> {
        let spells = &caster.rules().map_spells;
        let mana = check_caster(caster, spell)?;
        if spells[spell].support.is_some() {
            return Err(ObjectRefusal::SpellNeedsTarget { spell: spells.name(spell).into() }.into());
        }
        if ScriptContext::of_spell(caster, spell).applicable(&spells[spell].script).is_none() {
            return Err(ObjectRefusal::UselessSpell { spell: spells.name(spell).into() }.into());
        }
        Ok(Self { spell, mana })
    }
}

impl CheckedSupportCast {
    pub(crate) fn check(caster: HeroContext<'_>, spell: MapSpellId) -> Result<Self, Refusal> {
        let spells = &caster.rules().map_spells;
        let mana = check_caster(caster, spell)?;
        let support = spells[spell]
            .support
            .ok_or_else(|| ObjectRefusal::SpellTakesNoTarget { spell: spells.name(spell).into() })?;
        Ok(Self { support, mana })
    }
}

/// Returns the mana that the spell costs this hero here.
fn check_caster(caster: HeroContext<'_>, id: MapSpellId) -> Result<i64, ObjectRefusal> {
    let HeroContext { hero, economy, .. } = caster;
    let rules = caster.rules();
    let name = || rules.map_spells.name(id).to_owned();
    if !hero.knows(rules, economy, AnySpell::Map(id)) {
        return Err(ObjectRefusal::UnknownSpell { spell: name() });
    }
    if !caster.ground().allows(rules.rank(AnySpell::Map(id)).level) {
        return Err(ObjectRefusal::SpellBarred { spell: name() });
    }
    if hero.cast_today.contains(&id) {
        return Err(ObjectRefusal::CastToday { spell: name() });
    }
    let cost = hero.map_spell_mana(rules, id, caster.ground());
    let mana = caster.stats().full_mana(rules) - hero.mana_spent;
    if cost > mana {
        return Err(ObjectRefusal::TooLittleMana { spell: name(), cost, mana: mana.max(0) });
    }
    Ok(cost)
}

impl VisitContext<'_> {
    pub(crate) fn cast(&mut self, CheckedCast { spell, mana }: CheckedCast) {
        let caster = self.visitor_mut();
        caster.mana_spent += mana;
        caster.cast_today.push(spell);
        self.run_script(ScriptSource::Spell(spell), &self.rules.map_spells[spell].script);
    }
}
