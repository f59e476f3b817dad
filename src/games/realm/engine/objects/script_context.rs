//! What a script would do for one hero just now: which conditions hold, and which effects would be of use.

use super::site::Site;
use crate::games::realm::engine::calendar::{week_of, weekday_of};
use crate::games::realm::engine::heroes::{BlessingSource, HeroContext};
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::rules::script::{Script, ScriptCondition, ScriptEffect};
use crate::games::realm::engine::rules::{AnySpell, Bonus, MapSpellId};

/// A hero at an object, or casting a spell.
#[derive(Clone, Copy)]
pub(crate) struct ScriptContext<'a> {
    visitor: HeroContext<'a>,
    origin: BlessingSource,
    /// A spell has none.
    site: Option<&'a Site>,
}

/// The parts of a rolled script that apply to one hero.
#[derive(Default)]
pub(super) struct ApplicableParts<'s> {
    /// If there are offers, these wait until one is taken.
    pub(super) effects: Vec<&'s ScriptEffect>,
    pub(super) offers: Vec<&'s Script>,
}

/// Whether a script's cost has been paid. Until it is, the script is only an offer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Payment {
    Due,
    Made,
}

impl<'a> ScriptContext<'a> {
    pub(crate) fn at_site(visitor: HeroContext<'a>, site: &'a Site) -> Self {
        Self { visitor, origin: BlessingSource::Object(site.kind.unwrap_or_default()), site: Some(site) }
    }

    pub(super) fn of_spell(caster: HeroContext<'a>, spell: MapSpellId) -> Self {
        Self { visitor: caster, origin: BlessingSource::MapSpell(spell), site: None }
    }

    pub(super) fn origin(self) -> BlessingSource {
        self.origin
    }

    /// Where the script takes effect.
    pub(super) fn cell(self) -> CellId {
        self.site.map_or(self.visitor.hero.cell, |site| site.cell)
    }

    /// The colour of the script's keys and teleporters.
    pub(super) fn colour(self) -> u8 {
        self.site.map_or(0, |site| site.colour)
    }

    fn has_key(self) -> bool {
        self.visitor.surroundings.objects.discoveries[self.visitor.side].has_key(self.colour())
    }

    /// Any one of the conditions will do.
    pub(crate) fn meets(self, conditions: &[ScriptCondition]) -> bool {
        conditions.is_empty() || conditions.iter().any(|condition| self.holds(condition))
    }

    fn holds(self, condition: &ScriptCondition) -> bool {
        let HeroContext { hero, economy, day, .. } = self.visitor;
        let allows = |numbers: &[u32], number: u32| numbers.is_empty() || numbers.contains(&number);
        let alignment = economy.race.map_or("", |race| self.visitor.rules().race(race).alignment);
        hero.level >= condition.level
            && condition.skill.is_none_or(|(skill, grade)| hero.grade(skill) >= grade)
            && allows(&condition.weekdays, weekday_of(day))
            && allows(&condition.weeks, week_of(day))
            && (condition.alignments.is_empty() || condition.alignments.contains(&alignment))
            && (!condition.has_key || self.has_key())
            && condition.artifact.is_none_or(|artifact| hero.pack.contains(&artifact))
            && condition.troops.iter().all(|&(unit, count)| hero.army.count(unit) >= count)
    }

    /// Whether an effect would do nothing, whatever is rolled for it.
    pub(crate) fn is_futile(self, effect: &ScriptEffect) -> bool {
        let HeroContext { surroundings, economy, side, hero, .. } = self.visitor;
        let rules = surroundings.rules;
        match effect {
            ScriptEffect::Machine(machine) => hero.machines.contains(machine),
            ScriptEffect::Building(project) => economy.has_finished(*project),
            ScriptEffect::Upgrades(unit) => hero.army.check_upgrade(rules, *unit).is_err(),
            ScriptEffect::Level => i64::from(hero.level) >= rules.growth.most_level,
            ScriptEffect::Lures(_) => hero.army.troops.iter().all(|troop| troop.count == 1),
            ScriptEffect::Spell(pool) => !self.can_learn_any(pool),
            ScriptEffect::Skill { pool, raises } => {
                !pool.iter().any(|&skill| hero.can_learn(rules, skill) && (*raises || hero.grade(skill) == 0))
            }
            ScriptEffect::Mana(percent) => hero.mana_spent <= self.mana_spent_at(*percent),
            ScriptEffect::Blesses(..) => hero.is_blessed_by(self.origin),
            ScriptEffect::Key => self.has_key(),
            ScriptEffect::Frees(_) => {
                self.visitor.roster().is_full(rules) || surroundings.room_beside(side, hero).is_none()
            }
            ScriptEffect::Boat => {
                (hero.is_afloat && self.site.is_none()) || surroundings.water_for_boat(self.cell()).is_none()
            }
            ScriptEffect::Recalls => self.visitor.roster().hero_on(surroundings.objects.castle(side).cell).is_some(),
            _ => false,
        }
    }

    /// The mana that the hero is short of when it has this share of its full mana.
    pub(super) fn mana_spent_at(self, percent: i64) -> i64 {
        self.visitor.stats().full_mana(self.visitor.rules()) * (100 - percent) / 100
    }

    fn can_learn_any(self, spells: &[AnySpell]) -> bool {
        let HeroContext { economy, hero, .. } = self.visitor;
        let rules = self.visitor.rules();
        let bonuses = self.visitor.stats().bonuses;
        let has_book = rules.classes_with_spellbook.contains(&hero.class) || bonuses[Bonus::Spellbook] > 0;
        let needs_no_book = self.site.is_some_and(|site| site.is(rules, |object| object.is_bookless));
        let highest_level = rules.magic.plain_level + bonuses[Bonus::SpellLevel];
        let is_learnable = |&spell: &AnySpell| {
            i64::from(rules.rank(spell).level) <= highest_level && !hero.knows_for_good(rules, economy, spell)
        };
        (has_book || needs_no_book) && spells.iter().any(is_learnable)
    }

    /// `None` if the script turns the hero away.
    pub(super) fn applicable<'s>(self, script: &'s Script) -> Option<ApplicableParts<'s>> {
        let mut parts = ApplicableParts::default();
        self.collect(script, Payment::Due, &mut parts).then_some(parts)
    }

    /// The effects of an offer that is taken. `None` if it turns the hero away.
    pub(super) fn effects_of_offer(self, offer: &Script) -> Option<Vec<&ScriptEffect>> {
        let mut parts = ApplicableParts::default();
        self.collect(offer, Payment::Made, &mut parts).then_some(parts.effects)
    }

    /// Adds what applies of a script to `parts`, and says whether the script accepts the hero.
    fn collect<'s>(self, script: &'s Script, payment: Payment, parts: &mut ApplicableParts<'s>) -> bool {
        let useful: Vec<&ScriptEffect> = script.effects.iter().filter(|effect| !self.is_futile(effect)).collect();
        let has_nothing_to_give = useful.len() < script.effects.len()
            && useful.iter().all(|effect| matches!(effect, ScriptEffect::Keepers(_)))
            && script.steps.is_empty()
            && script.offers.is_empty();
        let fall_back = |parts| script.otherwise.as_ref().is_some_and(|instead| self.collect(instead, payment, parts));
        if has_nothing_to_give || !self.meets(&script.when) {
            return fall_back(parts);
        }
        if script.has_cost() && payment == Payment::Due {
            parts.offers.push(script);
            return true;
        }
        // A script that is nothing but steps accepts the hero only if one of them does.
        let mut accepts = script.steps.is_empty() || !useful.is_empty() || !script.offers.is_empty();
        parts.effects.extend(useful);
        parts.offers.extend(&script.offers);
        for step in &script.steps {
            // What was paid for a script does not buy a step that has a cost of its own.
            accepts |= self.collect(step, Payment::Due, parts);
        }
        accepts || fall_back(parts)
    }
}
