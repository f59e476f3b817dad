//! A lord's people, and what they bring in each week.

use super::lord::Lord;
use super::rules::{PublicRules, Service};
use crate::games::battle::engine::rules::MOST_STAT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settlement {
    pub(crate) people: i64,
    /// The share of its tax that it can pay, in percent. At 0 it is ruined, and pays nothing ever again.
    pub(crate) wealth: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Populace {
    /// The town, and then the villages.
    pub(crate) settlements: Vec<Settlement>,
    /// A week's coins a head.
    pub(crate) tax: i64,
    /// The people's morale, from 0 to 100.
    pub(crate) mood: i64,
    /// The lord's, from -100 to 100.
    pub(crate) reputation: i64,
}

impl Populace {
    pub(crate) fn new(rules: &PublicRules) -> Self {
        let people = &rules.people;
        let sizes = [people.town].into_iter().chain((0..people.villages).map(|_| people.village));
        let settlements = sizes.map(|people| Settlement { people, wealth: 100 }).collect();
        Self { settlements, tax: people.usual_tax, mood: 100, reputation: people.first_reputation }
    }

    pub(crate) fn people(&self) -> i64 {
        self.settlements.iter().map(|settlement| settlement.people).sum()
    }

    /// What a week at this rate brings.
    pub(crate) fn tax_at(&self, rate: i64) -> i64 {
        self.settlements.iter().map(|settlement| settlement.people * settlement.wealth).sum::<i64>() * rate / 100
    }

    pub(super) fn change_reputation(&mut self, change: i64) {
        self.reputation = (self.reputation + change).clamp(-100, 100);
    }

    /// What a week's tax does to them. Returns the people who fled, and the settlements that it ruined.
    pub(crate) fn bear_tax(&mut self, rules: &PublicRules) -> (i64, u32) {
        let (law, excess) = (&rules.people, self.tax - rules.people.usual_tax);
        self.mood = (self.mood + law.mood_recovery - law.mood_per_coin * excess).clamp(0, 100);
        self.change_reputation(-excess * law.reputation_per_coin_percent / 100);
        let (mut fled, mut ruined) = (0, 0);
        for settlement in self.settlements.iter_mut().filter(|settlement| settlement.wealth > 0) {
            let strain = law.wealth_per_coin * (self.tax - law.bearable_tax).max(0);
            settlement.wealth = (settlement.wealth + law.wealth_recovery - strain).clamp(0, 100);
            ruined += u32::from(settlement.wealth == 0);
            if self.mood < law.flight_mood {
                let leaving = settlement.people * law.flight_percent / 100;
                (settlement.people, fled) = (settlement.people - leaving, fled + leaving);
            } else {
                let born = settlement.people * law.growth_percent * self.mood * settlement.wealth / 1_000_000;
                settlement.people = (settlement.people + born).min(MOST_STAT);
            }
        }
        (fled, ruined)
    }

    /// The starving fall on the richest village, or on the town if there is none. Returns the people lost.
    pub(super) fn suffer_plunder(&mut self, rules: &PublicRules) -> i64 {
        self.change_reputation(-rules.upkeep.plunder_reputation);
        let skipped = usize::from(self.settlements.len() > 1);
        let Some(victim) = self.settlements[skipped..].iter_mut().max_by_key(|village| village.people * village.wealth)
        else {
            return 0;
        };
        let lost = victim.people * rules.upkeep.plunder_percent / 100;
        (victim.people, victim.wealth) = (victim.people - lost, (victim.wealth - rules.upkeep.plunder_percent).max(0));
        lost
    }
}

/// What comes in when a week begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Takings {
    pub(crate) tax: i64,
    pub(crate) venues: i64,
    pub(crate) exports: i64,
    /// Tax in kind, and exports that the lord sells.
    pub(crate) goods: i64,
    pub(crate) is_in_kind: bool,
    /// The part of the gold that carriers must bring first.
    pub(crate) carried: i64,
}

impl Takings {
    pub(crate) fn gold(&self) -> i64 {
        self.tax + self.venues + self.exports
    }
}

impl Lord {
    /// The goods that its works make in a week, if it sells them itself.
    pub(super) fn own_exports(&self, rules: &PublicRules) -> i64 {
        self.total(rules, |project| project.export) * rules.trade.own_export_percent / 100
            * i64::from(self.sells_own_exports)
    }

    /// For the week that follows `weeks_past`, with so many creatures in the castle that care for a tavern.
    pub(crate) fn takings(&self, rules: &PublicRules, weeks_past: i64, carousers: i64) -> Takings {
        let (tax, exports) = (self.populace.tax_at(self.populace.tax), self.total(rules, |project| project.export));
        let is_in_kind = weeks_past > rules.trade.coin_weeks && !self.offers(rules, Service::Market);
        Takings {
            tax: if is_in_kind { 0 } else { tax },
            venues: self.populace.tax_at(rules.people.usual_tax) * self.total(rules, |project| project.venue_percent)
                / 100
                + carousers * self.total(rules, |project| project.gold_per_soldier),
            exports: if self.sells_own_exports { 0 } else { exports },
            goods: self.own_exports(rules) + if is_in_kind { tax } else { 0 },
            is_in_kind,
            carried: 0,
        }
    }
}
