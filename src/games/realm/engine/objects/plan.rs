//! What a drawn script would do for one hero just now.

use crate::core::game::Side;
use crate::games::realm::engine::Refusal;
use crate::games::realm::engine::hero::{Hero, Origin};
use crate::games::realm::engine::rules::script::{Condition, Effect, Script, Trade};
use crate::games::realm::engine::rules::{Bonus, PublicRules, Revisit};
use crate::games::realm::engine::site::Site;
use crate::games::realm::engine::state::require;
use crate::games::realm::engine::world::{DAYS_IN_A_WEEK, World, week_of};

/// A hero at an object, or casting a spell.
#[derive(Clone, Copy)]
pub(crate) struct Call<'w> {
    pub(in crate::games::realm::engine) world: &'w World,
    pub(in crate::games::realm::engine) side: Side,
    pub(in crate::games::realm::engine) hero: &'w Hero,
    pub(in crate::games::realm::engine) origin: Origin,
    pub(in crate::games::realm::engine) site: Option<&'w Site>,
}

#[derive(Default)]
pub(in crate::games::realm::engine) struct Plan<'s> {
    /// Where there are offers, these wait for one to be taken.
    pub(in crate::games::realm::engine) effects: Vec<&'s Effect>,
    pub(in crate::games::realm::engine) offers: Vec<&'s Script>,
}

impl<'s> Plan<'s> {
    pub(in crate::games::realm::engine) fn trades(&self) -> impl Iterator<Item = &'s Trade> + '_ {
        self.effects.iter().filter_map(|effect| if let Effect::Trades(trade) = effect { Some(trade) } else { None })
    }
}

impl World {
    pub(in crate::games::realm::engine) fn call<'w>(&'w self, side: Side, hero: &'w Hero, site: &'w Site) -> Call<'w> {
        Call { world: self, side, hero, origin: Origin::Object(site.kind.unwrap_or_default()), site: Some(site) }
    }
}

impl<'w> Call<'w> {
    fn rules(self) -> &'w PublicRules {
        self.world.rules()
    }

    /// Where it happens.
    pub(super) fn cell(self) -> usize {
        self.site.map_or(self.hero.cell, |site| site.cell)
    }

    pub(crate) fn meets(self, when: &[Condition]) -> bool {
        let (hero, lord, day) = (self.hero, &self.world.lords[self.side], self.world.day);
        let among = |numbers: &[u32], number: u32| numbers.is_empty() || numbers.contains(&number);
        let alignment = lord.race.map_or("", |race| self.rules().race(race).alignment);
        let holds = |condition: &Condition| {
            hero.level >= condition.level
                && condition.skill.is_none_or(|(skill, grade)| hero.grade(skill) >= grade)
                && among(&condition.weekdays, (day + DAYS_IN_A_WEEK - 1) % DAYS_IN_A_WEEK + 1)
                && among(&condition.weeks, week_of(day))
                && (condition.alignments.is_empty() || condition.alignments.contains(&alignment))
                && (!condition.has_key || lord.has_key(self.site.map_or(0, |site| site.colour)))
                && condition.artifact.is_none_or(|artifact| hero.pack.contains(&artifact))
                && condition.troops.iter().all(|&(unit, count)| hero.army.count(unit) >= count)
        };
        when.is_empty() || when.iter().any(holds)
    }

    /// Whether it would do nothing, whatever is drawn for it.
    pub(crate) fn is_futile(self, effect: &Effect) -> bool {
        let (rules, hero, world, lord) = (self.rules(), self.hero, self.world, &self.world.lords[self.side]);
        match effect {
            Effect::Machine(machine) => hero.machines.contains(machine),
            Effect::Building(project) => lord.has(*project),
            Effect::Upgrades(unit) => hero.army.upgraded(rules, *unit).is_none(),
            Effect::Level => i64::from(hero.level) >= rules.growth.most_level,
            Effect::Lures(_) => hero.army.0.iter().all(|troop| troop.count == 1),
            Effect::Spell(pool) => {
                let all = lord.figures(rules, hero).all;
                let has_book = rules.bookish.contains(&hero.class) || all[Bonus::Spellbook] > 0;
                let needs_book = !self.site.is_some_and(|site| site.is(rules, |object| object.is_bookless));
                let is_new = |lore: &_| {
                    i64::from(rules.rank(*lore).level) <= rules.magic.plain_level + all[Bonus::SpellLevel]
                        && !lord.knows_for_good(rules, hero, *lore)
                };
                (needs_book && !has_book) || !pool.iter().any(is_new)
            }
            Effect::Skill { pool, raises } => {
                !pool.iter().any(|&skill| hero.can_learn(rules, skill) && (*raises || hero.grade(skill) == 0))
            }
            Effect::Mana(percent) => {
                hero.mana_spent <= lord.figures(rules, hero).full_mana(rules) * (100 - percent) / 100
            }
            Effect::Blesses(..) => hero.is_blessed_by(self.origin),
            Effect::Key => lord.has_key(self.site.map_or(0, |site| site.colour)),
            Effect::Frees(_) => {
                lord.heroes.len() as i64 >= rules.frame.most_heroes || world.room_beside(self.side, hero).is_none()
            }
            Effect::Boat => (hero.is_afloat && self.site.is_none()) || world.berth(self.cell()).is_none(),
            Effect::Recalls => lord.hero_on(world.castle(self.side).cell).is_some(),
            _ => false,
        }
    }

    /// `None` if the script turns the hero away.
    pub(in crate::games::realm::engine) fn plan<'s>(self, script: &'s Script) -> Option<Plan<'s>> {
        let mut plan = Plan::default();
        self.add(script, false, &mut plan).then_some(plan)
    }

    /// The effects of an offer that is taken.
    pub(super) fn accepted(self, offer: &Script) -> Option<Vec<&Effect>> {
        let mut plan = Plan::default();
        self.add(offer, true, &mut plan).then_some(plan.effects)
    }

    fn add<'s>(self, script: &'s Script, is_paid: bool, plan: &mut Plan<'s>) -> bool {
        let useful: Vec<&Effect> = script.effects.iter().filter(|effect| !self.is_futile(effect)).collect();
        let is_in_vain = useful.len() < script.effects.len()
            && useful.iter().all(|effect| matches!(effect, Effect::Keepers(_)))
            && script.steps.len() + script.offers.len() == 0;
        let instead = |plan| script.otherwise.as_ref().is_some_and(|instead| self.add(instead, is_paid, plan));
        if is_in_vain || !self.meets(&script.when) {
            return instead(plan);
        }
        if script.has_cost() && !is_paid {
            plan.offers.push(script);
            return true;
        }
        let acts = script.steps.is_empty() || useful.len() + script.offers.len() > 0;
        plan.effects.extend(useful);
        plan.offers.extend(&script.offers);
        // What was paid for a script does not buy a step with a cost of its own.
        script.steps.iter().filter(|step| self.add(step, false, plan)).count() > 0 || acts || instead(plan)
    }

    /// Whether the offer in this place of a plan can be taken.
    pub(in crate::games::realm::engine) fn check_offer(self, place: usize, offer: &Script) -> Result<(), Refusal> {
        let (rules, hero, lord) = (self.rules(), self.hero, &self.world.lords[self.side]);
        let is_gone = |site: &Site| {
            site.is(rules, |object| object.revisit == Revisit::EachOffer) && site.taken >> (place % 32) & 1 != 0
        };
        require!(!self.site.is_some_and(is_gone), "that has been taken already");
        let Some(effects) = self.accepted(offer) else {
            require!(self.meets(&offer.when), "that needs {}", offer.needs_text(rules));
            return Err(Refusal("that would do nothing for this hero".into()));
        };
        lord.require_funds(&offer.cost)?;
        // What is found may be lost for want of room, but nobody pays for that.
        for effect in effects.into_iter().filter(|_| offer.has_cost()) {
            match *effect {
                Effect::Artifact { .. } => require!(hero.has_room(rules), "the hero's pack is full"),
                Effect::Joins(unit, count) => hero.army.require_room(rules, unit, count)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether a barrier lets the hero in, for its cost if it has one.
    pub(in crate::games::realm::engine) fn is_admitted(self) -> bool {
        let Some(site) = self.site.filter(|site| site.is_fresh(self.rules(), self.side, self.hero, self.world.day))
        else {
            return true;
        };
        self.plan(&site.lot)
            .is_some_and(|plan| plan.offers.first().is_none_or(|toll| self.check_offer(0, toll).is_ok()))
    }

    /// Whether the hero knows that it can walk through a barrier without stopping.
    pub(in crate::games::realm::engine) fn passes_freely(self) -> bool {
        self.site.is_some_and(|site| {
            let script = site.known_script(self.rules(), self.side);
            let is_known =
                site.is_seen[self.side] || site.script == self.rules().objects[site.kind.unwrap_or_default()].script;
            let is_open = script.is_blank() && is_known && self.meets(&script.when);
            (is_open || !site.is_fresh(self.rules(), self.side, self.hero, self.world.day))
                && !site.is_defended_against(self.side)
                && site.is(self.rules(), |object| object.revisit != Revisit::Vanishes)
        })
    }
}

impl Site {
    /// What a lord knows it to hold: its lot once that is seen, and until then what its kind may hold.
    pub(crate) fn known_script<'a>(&'a self, rules: &'a PublicRules, side: Side) -> &'a Script {
        match self.object(rules) {
            Some(object) if !self.is_seen[side] => &object.script,
            _ => &self.lot,
        }
    }
}
