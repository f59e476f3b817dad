//! What a visit to one site would bring one hero, from the site's script alone.

use super::trades::profitable_deals;
use super::values::HeroValues;
use crate::games::realm::bots::ruler::advisor::Prize;
use crate::games::realm::bots::ruler::days_left_in_week;
use crate::games::realm::engine::objects::{Offer, ScriptContext, Site};
use crate::games::realm::engine::rules::script::{ScriptCondition, ScriptEffect, Until};
use crate::games::realm::engine::rules::worth::{EffectPricer, mean};
use crate::games::realm::engine::rules::{MachineId, Resources, Revisit, SkillId};

/// This many unknown skills are worth [`LEVELS_PER_UNKNOWN_SKILLS`] levels.
const UNKNOWN_SKILLS: i64 = 3;
const LEVELS_PER_UNKNOWN_SKILLS: i64 = 2;
/// A chart that is sold once counts for this share of its worth, so that only spare gold buys it.
const SOLD_CHART_PERCENT: i64 = 50;
/// A key is worth this many times more once a barrier of its colour is known.
const NEEDED_KEY_FACTOR: i64 = 4;

pub(super) struct PricedOffer {
    /// As `Choose` counts, from 1.
    pub(super) number: u32,
    pub(super) worth: i64,
}

pub(super) struct VisitPricer<'v, 'a> {
    values: &'v HeroValues<'a>,
    site: &'a Site,
    context: ScriptContext<'a>,
}

impl<'v, 'a> VisitPricer<'v, 'a> {
    pub(super) fn new(values: &'v HeroValues<'a>, site: &'a Site) -> Self {
        Self { values, site, context: values.view.script_context(values.hero, site) }
    }

    /// Once any keepers are beaten.
    pub(super) fn visit_worth(&self) -> i64 {
        let HeroValues { view, rules, hero, .. } = *self.values;
        let site = self.site;
        let Some(object) = site.object(rules) else { return 0 };
        let for_claiming = if object.is_claimed && !self.is_owned() { self.values.bonuses(&object.grants) } else { 0 };
        let for_script = if !site.is_fresh(rules, view.side(), hero, view.day()) {
            object.spent.as_ref().map_or(0, |spent| spent.worth(self))
        } else if object.revisit == Revisit::EachOffer && view.has_seen(site) {
            self.best_offer().map_or(0, |offer| offer.worth)
        } else {
            view.script(site).worth(self)
        };
        for_claiming + for_script
    }

    /// Among those that the hero can take, and that are free or worth their cost.
    pub(super) fn best_offer(&self) -> Option<PricedOffer> {
        let offers = (1..).zip(self.values.view.offers(self.values.hero, self.site));
        let priced = offers.filter_map(|(number, offer)| {
            let (Offer::Take(script), None) = offer else { return None };
            let worth = script.worth(self);
            (worth > 0 || !script.has_cost()).then_some(PricedOffer { number, worth })
        });
        priced.max_by_key(|offer| offer.worth)
    }

    fn is_owned(&self) -> bool {
        self.site.owner == Some(self.values.view.side())
    }

    fn machine_worth(&self, id: MachineId) -> i64 {
        let values = self.values;
        let machine = &values.rules.machines[id];
        let as_fighter = match machine.fights_as {
            Some(unit) if values.is_main_hero => values.rules.battle[unit].price,
            _ => 0,
        };
        values.bonuses(&machine.gives) + as_fighter
    }

    /// A share of each stack dies, and its health becomes experience.
    fn lure_worth(&self, percent: i64) -> i64 {
        let HeroValues { rules, hero, army_worth, .. } = *self.values;
        let troops = hero.army.troops.iter();
        let health: i64 = troops.map(|troop| i64::from(troop.count) * rules.battle[troop.unit].stats.health).sum();
        self.values.experience(health * percent / 100) - army_worth * percent / 100
    }

    fn skill_worth(&self, pool: &[SkillId]) -> i64 {
        let values = self.values;
        match *pool {
            _ if values.settings.skills.policy.is_barred() => 0,
            [skill] => values.of(Prize::NextGrade(skill)),
            _ => values.level() * LEVELS_PER_UNKNOWN_SKILLS / UNKNOWN_SKILLS,
        }
    }

    fn has_known_barrier(&self) -> bool {
        let HeroValues { view, rules, .. } = *self.values;
        view.sites().any(|site| site.colour == self.site.colour && site.is(rules, |object| object.is_barrier))
    }
}

impl EffectPricer for VisitPricer<'_, '_> {
    fn effect_worth(&self, effect: &ScriptEffect) -> i64 {
        let values = self.values;
        let HeroValues { view, rules, hero, army_worth, .. } = *values;
        match effect {
            // A boat is only a way to other destinations.
            ScriptEffect::Boat => 0,
            _ if self.context.is_futile(effect) => 0,
            ScriptEffect::Yields(_) if self.is_owned() => 0,
            ScriptEffect::Yields(resources) => values.of(Prize::Yield(resources, Some(self.site.cell))),
            ScriptEffect::Teaches(bonuses) => values.bonuses(bonuses),
            ScriptEffect::Experience(amount) => values.experience(*amount),
            ScriptEffect::Level => values.level(),
            ScriptEffect::Artifact { .. } if !hero.has_pack_room(rules) => 0,
            // Once an artifact for sale is drawn, its price is part of the script's cost.
            ScriptEffect::Artifact { pool, .. } if view.has_seen(self.site) => mean(pool, |id| values.new_artifact(id)),
            ScriptEffect::Artifact { .. } => {
                values.of(Prize::UnseenArtifact { worth_by_rules: rules.effect_worth(effect) })
            }
            ScriptEffect::Machine(machine) => self.machine_worth(*machine),
            ScriptEffect::Joins(unit, count) => values.reinforcement(*unit, *count),
            ScriptEffect::Upgrades(unit) => {
                hero.army.upgraded(rules, *unit).map_or(0, |army| army.worth(rules) - army_worth)
            }
            ScriptEffect::Lures(percent) => self.lure_worth(*percent),
            ScriptEffect::Spell(pool) => mean(pool, |spell| values.of(Prize::Spell(spell))),
            ScriptEffect::Skill { pool, .. } => self.skill_worth(pool),
            &ScriptEffect::Mana(raised_to_percent) => values.of(Prize::Mana { raised_to_percent }),
            ScriptEffect::Blesses(gift, Until::Battle) => values.of(Prize::Blessing(gift)),
            ScriptEffect::Blesses(gift, Until::Week) => {
                rules.worth_of_blessing(gift, Until::Battle) * days_left_in_week(view)
            }
            ScriptEffect::Teleports { toll, .. } => -values.drowning_loss(*toll),
            ScriptEffect::Charts(_) if !self.site.is(rules, |object| object.revisit == Revisit::Always) => {
                rules.effect_worth(effect) * SOLD_CHART_PERCENT / 100
            }
            // What is found out once is not worth a second visit.
            ScriptEffect::Reveals { .. }
            | ScriptEffect::Charts(_)
            | ScriptEffect::Shrouds(_)
            | ScriptEffect::Spies { .. }
            | ScriptEffect::Rumour
                if view.last_visit(self.site).is_some() =>
            {
                0
            }
            ScriptEffect::Clue if view.lord().discoveries.has_dug_there => 0,
            // Each clue brings the last one nearer.
            ScriptEffect::Clue => rules.effect_worth(effect) * i64::from(1 + view.lord().discoveries.clues),
            ScriptEffect::Key if self.has_known_barrier() => NEEDED_KEY_FACTOR * rules.effect_worth(effect),
            ScriptEffect::Trades(trade) => {
                profitable_deals(values, self.site, trade).iter().map(|deal| deal.gain).max().unwrap_or(0)
            }
            _ => rules.effect_worth(effect),
        }
    }

    fn cost_worth(&self, cost: &Resources) -> i64 {
        self.values.cost(cost)
    }

    fn allows(&self, conditions: &[ScriptCondition]) -> bool {
        conditions.is_empty() || self.context.meets(conditions)
    }
}
