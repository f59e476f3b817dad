//! The night: wounds heal, a long march leaves fatigue, and mana returns.

use super::army::Army;
use super::roster::Roster;
use super::stats::HeroStats;
use crate::games::realm::engine::calendar::HOURS_IN_A_DAY;
use crate::games::realm::engine::economy::ManaSource;
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::objects::Objects;
use crate::games::realm::engine::rules::{Bonus, Bonuses, PublicRules};

impl PublicRules {
    /// The rate at which mana returns anywhere. The skill replaces the base rate, and artifacts add to it.
    pub(crate) fn mana_per_hour(&self, bonuses: &Bonuses) -> i64 {
        self.magic.mana_per_hour.max(bonuses[Bonus::ManaRecovery]) + bonuses[Bonus::ManaPerHour]
    }
}

/// How the casters in one place get their mana back.
pub(crate) struct ManaSupply<'a> {
    pub(crate) per_hour: i64,
    pub(crate) source: &'a mut ManaSource,
    /// The share of the Source's flow that reaches the place.
    pub(crate) flow_percent: i64,
}

impl<'a> ManaSupply<'a> {
    fn new(rules: &PublicRules, bonuses: &Bonuses, source: &'a mut ManaSource, is_in_castle: bool) -> Self {
        let flow_percent = if is_in_castle { 100 } else { rules.magic.source_afield_percent };
        Self { per_hour: rules.mana_per_hour(bonuses), source, flow_percent }
    }

    /// One caster's recovery over some hours. The Source adds to what is still missing after the caster's own.
    pub(crate) fn restore(&mut self, spent: &mut i64, hours: i64, mental_endurance: i64) {
        // A caster who has more than its full mana keeps it.
        if *spent <= 0 {
            return;
        }
        *spent = (*spent - hours * self.per_hour).max(0);
        let flow = self.source.flow(hours, mental_endurance) * self.flow_percent / 100;
        *spent -= self.source.draw(flow.min(*spent));
    }

    fn restore_army(&mut self, rules: &PublicRules, army: &mut Army) {
        for troop in &mut army.troops {
            let mental_endurance = rules.creature(troop.unit).casts.map_or(0, |(_, casting)| casting.mental_endurance);
            self.restore(&mut troop.mana_spent, HOURS_IN_A_DAY, mental_endurance);
        }
    }
}

/// For one lord's heroes, and then its garrisons.
pub(crate) fn rest_overnight(rules: &PublicRules, heroes: &mut Roster, objects: &mut Objects, source: &mut ManaSource) {
    let castle = objects.castle(heroes.side).cell;
    source.refill(rules);
    rest_heroes(rules, heroes, castle, source);
    for site in objects.held_by_mut(heroes.side) {
        ManaSupply::new(rules, &heroes.common, source, site.cell == castle).restore_army(rules, &mut site.guard);
    }
    source.spill(rules);
}

pub(crate) fn rest_heroes(rules: &PublicRules, heroes: &mut Roster, castle: CellId, source: &mut ManaSource) {
    let common = heroes.common;
    for hero in heroes.iter_mut() {
        let stats = HeroStats::of(rules, hero, &common);
        let mut supply = ManaSupply::new(rules, &stats.bonuses, source, hero.cell == castle);
        supply.restore(&mut hero.mana_spent, HOURS_IN_A_DAY, stats.bonuses[Bonus::MentalEndurance]);
        supply.restore_army(rules, &mut hero.army);
        hero.wounds = (hero.wounds - rules.attributes.healing_per_endurance * stats.bonuses[Bonus::Endurance]).max(0);
        hero.fatigue_percent = stats.fatigue_percent(rules, HOURS_IN_A_DAY - hero.hours_left());
    }
}
