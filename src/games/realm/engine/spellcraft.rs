//! Which spells a hero knows, how well it works them where it stands, and casting on the map.

use super::Refusal;
use super::bounty::orders::Pointer;
use super::event::OnEvent;
use super::hero::{Figures, Hero, Origin};
use super::lord::Lord;
use super::objects::effects::Occasion;
use super::objects::plan::Call;
use super::rules::{Bonus, Casting, CharmId, Ground, Lore, PublicRules};
use super::state::require;
use super::world::World;
use crate::core::game::{Dice, Side};
use crate::games::battle::engine::SpellId;
use crate::games::battle::engine::lineup::KnownSpell;
use crate::games::battle::engine::rules::MOST_STAT;

/// What strengthens or weakens a spell beyond its caster's attributes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mastery {
    /// Of its power.
    pub(crate) power_percent: i64,
    /// Of its power and of its duration.
    pub(crate) school_percent: i64,
    pub(crate) turns: i64,
    /// The share of its harm that the enemy wards off.
    pub(crate) ward_percent: i64,
}

impl PublicRules {
    /// The seconds from a spell of this mana to its caster's next, rounded up.
    pub(crate) fn cooldown_seconds(&self, mana: i64, resistance: i64) -> i64 {
        (mana * self.magic.cooldown_factor + resistance.max(1) - 1) / resistance.max(1)
    }

    /// Spell Power sets a spell's damage, its reach and its duration.
    pub(crate) fn worked(&self, id: SpellId, caster: Casting, mastery: Mastery) -> KnownSpell {
        let (spell, power) = (&self.battle[id], caster.spell_power);
        let left = if spell.effect.is_friendly() { 100 } else { 100 - mastery.ward_percent.min(100) };
        let strong = |base: i64| {
            let raised = (base * power).saturating_mul(100 + mastery.power_percent + mastery.school_percent) / 100;
            raised.min(1000 * MOST_STAT) * left / 100
        };
        let lasting = |turns: u32| {
            let turns = (i64::from(turns) * (1 + power / self.magic.power_per_turn)).min(MOST_STAT);
            (turns * (100 + mastery.school_percent) / 100 + mastery.turns).min(MOST_STAT) as u32
        };
        let seconds = self.cooldown_seconds(spell.mana, caster.cooldown_resistance);
        KnownSpell {
            id,
            effect: spell.effect.scaled(strong, lasting),
            mana: spell.mana,
            range: spell.range.map_or(u32::MAX, |range| range + (power / self.magic.power_per_cell).min(16) as u32),
            cooldown: ((seconds + self.magic.round_seconds - 1) / self.magic.round_seconds).min(u16::MAX.into()) as u16,
        }
    }
}

impl Hero {
    /// In percent: its skill in a spell's school, or an expert's where the ground makes it one, and its artifacts.
    fn mastery_of(&self, rules: &PublicRules, lore: Lore, ground: &Ground) -> i64 {
        let school = &rules.rank(lore).school;
        let is_its = |other: Option<&String>| school.is_some() && other == school.as_ref();
        let skills = self.skills.iter().filter(|known| is_its(rules.skills[known.0].school.as_ref()));
        let learnt: i64 = skills.map(|&(skill, grade)| rules.skills[skill].at(grade)).sum();
        let is_expert = ground.masters_all || is_its(ground.school.as_ref());
        let carried = self.pack.iter().filter_map(|&artifact| rules.artifacts[artifact].masters.as_ref());
        learnt.max(rules.magic.expert_percent * i64::from(is_expert))
            + carried.filter(|masters| is_its(Some(&masters.0))).map(|masters| masters.1).sum::<i64>()
    }
}

impl Lord {
    /// By its class, by learning, or as one of the lesser spells of a school that its lord has studied.
    pub(super) fn knows_for_good(&self, rules: &PublicRules, hero: &Hero, lore: Lore) -> bool {
        let rank = rules.rank(lore);
        let is_lesser = rank.school.is_some() && i64::from(rank.level) <= rules.magic.studied_level;
        hero.spells.contains(&lore)
            || rank.is_innate
            || matches!(lore, Lore::Battle(spell) if rules.battle[hero.class].spells.contains(&spell))
            || (is_lesser && self.finished(rules).any(|project| project.school == rank.school))
    }

    pub(crate) fn knows(&self, rules: &PublicRules, hero: &Hero, lore: Lore) -> bool {
        self.knows_for_good(rules, hero, lore) || hero.pack.iter().any(|&id| rules.artifacts[id].spell == Some(lore))
    }

    /// Those of the battle that a hero can cast on this ground, against an enemy with this ward.
    pub(crate) fn spells_of(
        &self,
        rules: &PublicRules,
        hero: &Hero,
        figures: &Figures,
        ground: &Ground,
        ward_percent: i64,
    ) -> Vec<KnownSpell> {
        let caster = Casting {
            spell_power: figures.all[Bonus::SpellPower],
            mental_endurance: figures.all[Bonus::MentalEndurance],
            cooldown_resistance: figures.all[Bonus::CooldownResistance],
        };
        let can_cast = |lore: Lore| ground.allows(rules.rank(lore).level) && self.knows(rules, hero, lore);
        let worked = |spell: SpellId| {
            let mastery = Mastery {
                power_percent: figures.all[Bonus::SpellPercent],
                school_percent: hero.mastery_of(rules, Lore::Battle(spell), ground),
                turns: figures.all[Bonus::SpellTurns],
                ward_percent,
            };
            rules.worked(spell, caster, mastery)
        };
        rules.battle.spells().filter(|&spell| can_cast(Lore::Battle(spell))).map(worked).collect()
    }
}

impl World {
    /// Mastery makes an adventure spell cheaper: 100% halves its mana.
    pub(super) fn charm_mana(&self, hero: &Hero, charm: CharmId) -> i64 {
        let rules = self.rules();
        rules.charms[charm].mana * 100 / (100 + hero.mastery_of(rules, Lore::Map(charm), self.ground(hero.cell)))
    }

    /// Returns the index of the adventurer that it is cast on, if it is.
    pub(super) fn check_charm(
        &self,
        side: Side,
        hero: &Hero,
        charm: CharmId,
        on: Option<Pointer>,
    ) -> Result<Option<usize>, Refusal> {
        let (rules, lord, name) = (self.rules(), &self.lords[side], self.rules().charms.name(charm));
        let (cost, mana) = (self.charm_mana(hero, charm), lord.figures(rules, hero).full_mana(rules) - hero.mana_spent);
        require!(lord.knows(rules, hero, Lore::Map(charm)), "the hero does not know {name}");
        require!(
            self.ground(hero.cell).allows(rules.rank(Lore::Map(charm)).level),
            "{name} cannot be cast on this ground"
        );
        require!(!hero.cast_today.contains(&charm), "a hero casts {name} once a day");
        require!(cost <= mana, "{name} costs {cost} mana, and the hero has {}", mana.max(0));
        match (rules.charms[charm].boon, on) {
            (Some(boon), Some(pointer)) => {
                let own = self.life.walkers.iter().filter(|walker| walker.lord == Some(side) && walker.is_adventurer());
                let needy = own.filter(|walker| {
                    (boon.heals > 0 && walker.health < walker.body.health) || walker.shield < boon.shields
                });
                let target = self.pointed(needy, pointer, &format!("an adventurer of yours with a use for {name}"))?;
                return Ok(self.life.index_of(target.id));
            }
            (boon, on) => {
                require!(boon.is_none(), "{name} is cast on an adventurer, as in Cast {name} On 7");
                require!(on.is_none(), "{name} is not cast on anybody");
            }
        }
        let call = Call { world: self, side, hero, origin: Origin::Charm(charm), site: None };
        require!(call.plan(&rules.charms[charm].script).is_some(), "{name} would do nothing here");
        Ok(None)
    }

    pub(super) fn bestow(&mut self, rules: &PublicRules, side: Side, hero: usize, charm: CharmId, on: Pointer) {
        let caster = &self.lords[side].heroes[hero];
        let target = self.check_charm(side, caster, charm, Some(on)).ok().flatten();
        if let Some((target, boon)) = target.zip(rules.charms[charm].boon) {
            self.lords[side].heroes[hero].mana_spent += self.charm_mana(caster, charm);
            self.life.walkers[target].receive(boon);
        }
    }

    pub(super) fn cast_charm(
        &mut self,
        rules: &PublicRules,
        side: Side,
        hero: usize,
        charm: CharmId,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let cost = self.charm_mana(&self.lords[side].heroes[hero], charm);
        let caster = &mut self.lords[side].heroes[hero];
        caster.mana_spent += cost;
        caster.cast_today.push(charm);
        let at = Occasion { side, hero, site: None, origin: Origin::Charm(charm) };
        self.perform(rules, at, &rules.charms[charm].script, dice, on_event);
    }
}
