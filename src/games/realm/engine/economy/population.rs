//! A lord's town and villages, and how tax and plunder change them.

use crate::games::battle::engine::rules::MOST_STAT;
use crate::games::realm::engine::rules::PublicRules;

const FULL_WEALTH: i64 = 100;
const BEST_MOOD: i64 = 100;
const MOST_REPUTATION: i64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settlement {
    pub(crate) people: i64,
    /// The share of its tax that it can pay, in percent. At 0 it is ruined, and pays nothing ever again.
    pub(crate) wealth: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Population {
    /// The town, and then the villages.
    pub(crate) settlements: Vec<Settlement>,
    /// In coins a head each week.
    pub(crate) tax: i64,
    /// The people's morale, from 0 to 100.
    pub(crate) mood: i64,
    /// The lord's reputation, from -100 to 100.
    pub(crate) reputation: i64,
}

/// The harm that a week's tax did.
#[derive(Clone, Copy, Default)]
pub(crate) struct TaxDamage {
    pub(crate) people_fled: i64,
    pub(crate) settlements_ruined: u32,
}

impl Population {
    pub(crate) fn new(rules: &PublicRules) -> Self {
        let figures = &rules.people;
        let sizes = [figures.town].into_iter().chain((0..figures.villages).map(|_| figures.village));
        let settlements = sizes.map(|people| Settlement { people, wealth: FULL_WEALTH }).collect();
        Self { settlements, tax: figures.usual_tax, mood: BEST_MOOD, reputation: figures.first_reputation }
    }

    /// Every settlement but the town.
    pub(crate) fn villages(&self) -> &[Settlement] {
        &self.settlements[1..]
    }

    pub(crate) fn villages_mut(&mut self) -> &mut [Settlement] {
        &mut self.settlements[1..]
    }

    pub(crate) fn people(&self) -> i64 {
        self.settlements.iter().map(|settlement| settlement.people).sum()
    }

    /// What a week at this rate brings.
    pub(crate) fn tax_at(&self, rate: i64) -> i64 {
        self.settlements.iter().map(|settlement| settlement.people * settlement.wealth).sum::<i64>() * rate / 100
    }

    pub(super) fn change_reputation(&mut self, change: i64) {
        self.reputation = (self.reputation + change).clamp(-MOST_REPUTATION, MOST_REPUTATION);
    }

    /// Applies a week's tax to mood, reputation, wealth and growth.
    pub(crate) fn bear_tax(&mut self, rules: &PublicRules) -> TaxDamage {
        let figures = &rules.people;
        let excess = self.tax - figures.usual_tax;
        self.mood = (self.mood + figures.mood_recovery - figures.mood_per_coin * excess).clamp(0, BEST_MOOD);
        self.change_reputation(-excess * figures.reputation_per_coin_percent / 100);

        let strain = figures.wealth_per_coin * (self.tax - figures.bearable_tax).max(0);
        let mut damage = TaxDamage::default();
        for settlement in self.settlements.iter_mut().filter(|settlement| settlement.wealth > 0) {
            settlement.wealth = (settlement.wealth + figures.wealth_recovery - strain).clamp(0, FULL_WEALTH);
            if settlement.wealth == 0 {
                damage.settlements_ruined += 1;
            }
            if self.mood < figures.flight_mood {
                let leaving = settlement.people * figures.flight_percent / 100;
                settlement.people -= leaving;
                damage.people_fled += leaving;
            } else {
                let born = settlement.people * figures.growth_percent * self.mood * settlement.wealth
                    / (100 * BEST_MOOD * FULL_WEALTH);
                settlement.people = (settlement.people + born).min(MOST_STAT);
            }
        }
        damage
    }

    /// Starving troops plunder the richest village, or the town if there is no village. Returns the people lost.
    pub(super) fn suffer_plunder(&mut self, rules: &PublicRules) -> i64 {
        self.change_reputation(-rules.upkeep.plunder_reputation);
        let first_victim = if self.settlements.len() > 1 { 1 } else { 0 };
        let victims = self.settlements[first_victim..].iter_mut();
        let Some(victim) = victims.max_by_key(|victim| victim.people * victim.wealth) else { return 0 };
        let lost = victim.people * rules.upkeep.plunder_percent / 100;
        victim.people -= lost;
        victim.wealth = (victim.wealth - rules.upkeep.plunder_percent).max(0);
        lost
    }
}
