//! The night: wounds heal, a long march leaves fatigue, and mana returns.

use super::army::Army;
use super::roster::Roster;
use super::stats::HeroStats;
use crate::games::realm::engine::calendar::HOURS_IN_A_DAY;
use crate::games::realm::engine::economy::ManaSource;
use crate::games::realm::engine::objects::Objects;
use crate::games::realm::engine::rules::{Bonus, Bonuses, PublicRules};

impl PublicRules {
    /// The rate at which mana returns anywhere. The skill replaces the base rate, and artifacts add to it.
    pub(crate) fn mana_per_hour(&self, bonuses: &Bonuses) -> i64 {
        self.magic.mana_per_hour.max(bonuses[Bonus::ManaRecovery]) + bonuses[Bonus::ManaPerHour]
    }
}

/// One caster's recovery over some hours. The Source, if the caster is at one, adds what is still missing.
pub(crate) fn recover_mana(
    spent: &mut i64,
    hours: i64,
    per_hour: i64,
    mental_endurance: i64,
    source: Option<&mut ManaSource>,
) {
    // A caster who has more than its full mana keeps it.
    if *spent <= 0 {
        return;
    }
    *spent = (*spent - hours * per_hour).max(0);
    if let Some(source) = source {
        *spent -= source.draw(*spent, hours, mental_endurance);
    }
}

/// How the casters in one place get their mana back.
struct ManaSupply<'a> {
    per_hour: i64,
    /// Only the castle has one.
    source: Option<&'a mut ManaSource>,
}

impl ManaSupply<'_> {
    fn restore(&mut self, mana_spent: &mut i64, mental_endurance: i64) {
        recover_mana(mana_spent, HOURS_IN_A_DAY, self.per_hour, mental_endurance, self.source.as_deref_mut());
    }

    fn restore_army(&mut self, rules: &PublicRules, army: &mut Army) {
        for troop in &mut army.troops {
            let mental_endurance = rules.creature(troop.unit).casts.map_or(0, |(_, casting)| casting.mental_endurance);
            self.restore(&mut troop.mana_spent, mental_endurance);
        }
    }
}

/// For one lord's heroes, and then its garrisons.
pub(crate) fn rest_overnight(rules: &PublicRules, heroes: &mut Roster, objects: &mut Objects, source: &mut ManaSource) {
    let castle = objects.castle(heroes.side).cell;
    let common = heroes.common;
    source.refill(rules);
    for hero in heroes.iter_mut() {
        let stats = HeroStats::of(rules, hero, &common);
        let source = (hero.cell == castle).then_some(&mut *source);
        let mut supply = ManaSupply { per_hour: rules.mana_per_hour(&stats.bonuses), source };
        supply.restore(&mut hero.mana_spent, stats.bonuses[Bonus::MentalEndurance]);
        supply.restore_army(rules, &mut hero.army);

        hero.wounds = (hero.wounds - rules.attributes.healing_per_endurance * stats.bonuses[Bonus::Endurance]).max(0);
        let tiring_hours = (HOURS_IN_A_DAY - hero.hours_left() - stats.fresh_hours(rules)).max(0);
        hero.fatigue_percent = tiring_hours * rules.attributes.fatigue_percent_per_hour;
    }
    for site in objects.held_by_mut(heroes.side) {
        let source = (site.cell == castle).then_some(&mut *source);
        ManaSupply { per_hour: rules.mana_per_hour(&common), source }.restore_army(rules, &mut site.guard);
    }
    source.spill(rules);
}
