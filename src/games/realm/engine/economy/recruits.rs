//! Which creatures a castle can recruit, how many come each week, and what they cost with their gear.

use super::Economy;
use super::refusal::EconomyRefusal;
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::Refusal;
use crate::games::realm::engine::heroes::{Army, Roster};
use crate::games::realm::engine::rules::{Bonus, GearId, PublicRules};

impl Economy {
    /// The kind must be of the lord's race or of one that a project commands, and its building must stand.
    pub(crate) fn can_recruit(&self, rules: &PublicRules, unit: UnitId) -> bool {
        let race = Some(rules.battle[unit].race);
        rules.creature(rules.base_of(unit)).growth > 0
            && (self.race == race || self.finished(rules).any(|project| project.commands == race))
            && rules.creature(unit).needs.is_none_or(|project| self.has_finished(project))
    }

    pub(super) fn check_recruitable(&self, rules: &PublicRules, unit: UnitId) -> Result<(), Refusal> {
        if self.can_recruit(rules, unit) {
            return Ok(());
        }
        let kind = &rules.battle[unit];
        let missing = rules.creature(unit).needs.filter(|&project| !self.has_finished(project));
        let refusal = match missing {
            Some(project) if self.race == Some(kind.race) => EconomyRefusal::UnitNeedsBuilding {
                unit: kind.name.clone(),
                building: rules.projects.name(project).into(),
            },
            _ => {
                EconomyRefusal::ForeignUnit { unit: kind.name.clone(), race: rules.battle.race_name(kind.race).into() }
            }
        };
        Err(refusal.into())
    }

    /// An upgraded kind shares the recruits of its base kind.
    pub(crate) fn recruits_waiting(&self, rules: &PublicRules, unit: UnitId) -> i64 {
        self.recruits[rules.base_of(unit).index()]
    }

    /// The recruits that a week brings of a base kind. Each dwelling of that kind that the lord holds adds one.
    pub(crate) fn weekly_recruits(&self, rules: &PublicRules, heroes: &Roster, unit: UnitId) -> i64 {
        let growth = rules.creature(unit).growth;
        if growth == 0 || !self.can_recruit(rules, unit) {
            return 0;
        }
        let is_own_race = self.race == Some(rules.battle[unit].race);
        let race_percent = if is_own_race { 100 } else { rules.growth.foreign_recruits_percent };
        let bonus_percent =
            self.sum_projects(rules, |project| project.growth_percent) + heroes.best_bonus(rules, Bonus::GrowthPercent);
        // Two percentages are divided out, and the result is rounded up.
        let from_castle = (growth * (100 + bonus_percent) * race_percent + 9999) / 10_000;

        let dwellings = self.dwellings.iter().filter(|&&kind| kind == unit).count() as i64;
        let dwelling_percent =
            self.sum_projects(rules, |project| if project.grows_dwellings { project.growth_percent } else { 0 });
        from_castle + dwellings * (100 + dwelling_percent) / 100
    }

    pub(crate) fn add_weekly_recruits(&mut self, rules: &PublicRules, heroes: &Roster) {
        for unit in rules.battle.units() {
            self.recruits[unit.index()] += self.weekly_recruits(rules, heroes, unit);
        }
    }

    /// The free troops of a new hero or garrison: a share of a week's growth of each kind of the lord's race that
    /// the castle can recruit.
    pub(crate) fn starting_army(&self, rules: &PublicRules, percent: i64) -> Army {
        let mut army = Army::default();
        let Some(race) = self.race else { return army };
        for &unit in rules.battle.units_of(race) {
            if self.can_recruit(rules, unit) {
                army.add(unit, (rules.creature(unit).growth * percent / 100) as u32);
            }
        }
        army
    }

    pub(crate) fn gear_of(&self, rules: &PublicRules, unit: UnitId) -> impl Iterator<Item = GearId> + use<> {
        let worn = self.gear[unit.index()];
        rules.gear.ids().filter(move |gear| worn >> gear.index() & 1 != 0)
    }

    pub(crate) fn fit_gear(&mut self, gear: GearId, unit: UnitId) {
        self.gear[unit.index()] |= 1 << gear.index();
    }

    /// What a kind's gear adds to its price and to its equipment, in percent of the price.
    pub(crate) fn gear_percent(&self, rules: &PublicRules, unit: UnitId) -> i64 {
        self.gear_of(rules, unit).map(|gear| rules.gear[gear].price_percent).sum()
    }

    /// With their gear, rounded up.
    pub(crate) fn price_of(&self, rules: &PublicRules, unit: UnitId, count: u32) -> i64 {
        (rules.battle[unit].price * i64::from(count) * (100 + self.gear_percent(rules, unit)) + 99) / 100
    }

    pub(crate) fn upgrade_price(&self, rules: &PublicRules, unit: UnitId, upgrade: UnitId, count: u32) -> i64 {
        (self.price_of(rules, upgrade, count) - self.price_of(rules, unit, count)).max(0)
    }
}
