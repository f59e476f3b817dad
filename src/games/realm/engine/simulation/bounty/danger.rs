//! How an adventurer judges its odds in a fight. No reward changes them.

use super::state::Setback;
use super::{Bounty, OpinionContext, Wish};
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::rules::{PublicRules, WalkerStats};
use crate::games::realm::engine::simulation::{Walker, WalkerKind};

/// Odds are capped at this many percent.
const MOST_ODDS: i64 = 999;

/// What some adventurers bring to a fight against one threat.
#[derive(Clone, Copy, Default)]
struct PartyStrength {
    damage_per_tick: i64,
    /// How long they would last one after another, in hundredths of a tick.
    endurance: i64,
    /// How many they are, in hundredths, since a member who is only hoped for counts in part.
    members: i64,
}

impl PartyStrength {
    fn of_one(rules: &PublicRules, stats: &WalkerStats, potions: i64, threat: &WalkerStats) -> Self {
        let health = stats.health + potions * rules.simulation.adventurers.potion_health;
        Self {
            damage_per_tick: (stats.attack - threat.armor).max(0),
            endurance: 100 * health / (threat.attack - stats.armor).max(1),
            members: 100,
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            damage_per_tick: self.damage_per_tick + other.damage_per_tick,
            endurance: self.endurance + other.endurance,
            members: self.members + other.members,
        }
    }

    fn scaled(self, percent: i64) -> Self {
        Self {
            damage_per_tick: self.damage_per_tick * percent / 100,
            endurance: self.endurance * percent / 100,
            members: self.members * percent / 100,
        }
    }
}

/// All that decides one adventurer's odds in a fight.
#[derive(Clone, Copy)]
pub(super) struct FightProspect {
    /// Here and in `own`, `health` is the health that is left.
    threat: WalkerStats,
    own: WalkerStats,
    potions: i64,
    companions: PartyStrength,
    /// The empty places in the party. The adventurer hopes that others like itself will fill them.
    vacancies: i64,
    distance_to_rest_site: i64,
}

impl FightProspect {
    fn own_strength(&self, rules: &PublicRules) -> PartyStrength {
        PartyStrength::of_one(rules, &self.own, self.potions, &self.threat)
    }

    /// The damage that the party would do before the last of it died, in percent of the threat's health. The odds
    /// are lower far from a rest site.
    pub(super) fn odds(&self, rules: &PublicRules) -> i64 {
        let figures = &rules.simulation.danger;
        let party = self.companions.plus(self.own_strength(rules).scaled(100 + self.vacancies * figures.hope_percent));
        // They die one by one, so on average (n + 1) / 2 of n members are fighting.
        let damage = i128::from(party.damage_per_tick) * i128::from(party.endurance) * i128::from(party.members + 100)
            / i128::from(2 * party.members);
        let remoteness_percent = 100 + figures.far_percent * (self.distance_to_rest_site - figures.near).max(0);
        let odds = damage * 100 / i128::from(self.threat.health.max(1)) / i128::from(remoteness_percent);
        odds.min(MOST_ODDS.into()) as i64
    }

    /// The smallest change that would make the odds good enough for the adventurer.
    pub(super) fn wish(self, rules: &PublicRules, adventurer: &Walker) -> Wish {
        let figures = &rules.simulation.adventurers;
        let is_enough = |prospect: Self| prospect.odds(rules) >= adventurer.least_odds(rules);
        if is_enough(Self { own: adventurer.stats, ..self }) {
            return Wish::Rest;
        }
        for more in 1..=figures.most_potions - self.potions {
            if is_enough(Self { potions: self.potions + more, ..self }) {
                return Wish::Potions { more, can_pay: more * figures.potion_price <= adventurer.gold };
            }
        }
        if is_enough(Self { distance_to_rest_site: 0, ..self }) {
            return Wish::Tavern;
        }
        let companions = self.companions.plus(self.own_strength(rules));
        if is_enough(Self { companions, vacancies: (self.vacancies - 1).max(0), ..self }) {
            return Wish::Companion;
        }
        Wish::Strength
    }
}

impl Walker {
    pub(super) fn least_odds(&self, rules: &PublicRules) -> i64 {
        self.personality(rules).figures.least_odds
    }

    /// It gives up only well below the odds that it would set out on, or it would turn back at the first scratch.
    pub(super) fn gives_up_at(&self, rules: &PublicRules, odds: i64) -> bool {
        100 * odds < self.least_odds(rules) * rules.simulation.danger.collapse_percent
    }

    fn stats_with_health_left(&self) -> WalkerStats {
        WalkerStats { health: self.health, ..self.stats }
    }

    /// What an attacker expects to face. A stronghold is expected to have help from a raider, and a carrier from a
    /// guard.
    fn as_threat(&self, rules: &PublicRules) -> WalkerStats {
        let (stats, helper) = match self.kind {
            WalkerKind::Stronghold(kind) => (self.stats_with_health_left(), rules.simulation.strongholds[kind].raider),
            // Its full health is used, so that the odds do not tell of the wounds of a carrier that is out of sight.
            WalkerKind::Collector | WalkerKind::Caravan => (self.stats, rules.simulation.guard),
            WalkerKind::Adventurer(_) | WalkerKind::Guard | WalkerKind::Raider(_) => {
                return self.stats_with_health_left();
            }
        };
        let percent = rules.simulation.danger.helper_percent;
        WalkerStats {
            health: stats.health + helper.health * percent / 100,
            attack: stats.attack + helper.attack * percent / 100,
            ..stats
        }
    }
}

impl OpinionContext<'_> {
    /// Whether an adventurer would attack an enemy alone and unpaid.
    pub(in crate::games::realm::engine::simulation) fn dares_attack(self, adventurer: &Walker, enemy: &Walker) -> bool {
        self.simulation.routes.connects(adventurer.cell, enemy.cell)
            && !self.simulation.is_warned_off(self.rules, adventurer, enemy.at)
            && self.odds_alone(adventurer, enemy) >= adventurer.least_odds(self.rules)
    }

    /// Whether an adventurer breaks off its unpaid attack on a stronghold.
    pub(in crate::games::realm::engine::simulation) fn gives_up_assault(
        self,
        adventurer: &Walker,
        stronghold: &Walker,
    ) -> bool {
        self.simulation.is_warned_off(self.rules, adventurer, stronghold.at)
            || adventurer.gives_up_at(self.rules, self.odds_alone(adventurer, stronghold))
    }

    /// The odds of a bounty's present takers, with no hope of more. `None` if it has none or is not dangerous.
    pub(in crate::games::realm::engine) fn party_odds(self, bounty: &Bounty) -> Option<i64> {
        let first = &self.simulation.walkers[self.simulation.takers(bounty).next()?];
        Some(FightProspect { vacancies: 0, ..self.bounty_prospect(first, bounty)? }.odds(self.rules))
    }

    /// An adventurer's prospect together with a bounty's other takers. `None` if the bounty is not dangerous.
    pub(super) fn bounty_prospect(self, adventurer: &Walker, bounty: &Bounty) -> Option<FightProspect> {
        let threat = self.threat_of(bounty)?;
        let mut companions = PartyStrength::default();
        for index in self.simulation.takers(bounty) {
            let taker = &self.simulation.walkers[index];
            if taker.id != adventurer.id {
                let stats = taker.stats_with_health_left();
                companions = companions.plus(PartyStrength::of_one(self.rules, &stats, taker.profile.potions, &threat));
            }
        }
        // Hope needs somebody who has not been let down, or the same few would gather and give up for ever.
        let mut party = bounty.takers.iter().chain([&adventurer.id]);
        let has_hope = party.any(|&member| bounty.count_setbacks(member, Setback::LetDown) == 0);
        let vacancies = match bounty.gathering_rally() {
            Some(rally) if has_hope => (rally.party as i64 - 1 - companions.members / 100).max(0),
            Some(_) | None => 0,
        };
        Some(FightProspect { companions, vacancies, ..self.prospect_alone(adventurer, threat, bounty.at) })
    }

    fn odds_alone(self, adventurer: &Walker, enemy: &Walker) -> i64 {
        self.prospect_alone(adventurer, enemy.as_threat(self.rules), enemy.at).odds(self.rules)
    }

    fn prospect_alone(self, adventurer: &Walker, threat: WalkerStats, at: Spot) -> FightProspect {
        let rest_site = self.simulation.rest_site_near(self.map, adventurer, at);
        FightProspect {
            threat,
            own: adventurer.stats_with_health_left(),
            potions: adventurer.profile.potions,
            companions: PartyStrength::default(),
            vacancies: 0,
            distance_to_rest_site: self.map.grid.spot(rest_site).distance(at).into(),
        }
    }

    /// A Kill is dangerous, and so is an Explore near a stronghold that the lord has found.
    fn threat_of(self, bounty: &Bounty) -> Option<WalkerStats> {
        let figures = &self.rules.simulation.danger;
        match bounty.kind {
            BountyKind::Kill => Some(self.simulation.walker(bounty.target.walker()?.id)?.as_threat(self.rules)),
            BountyKind::Explore => {
                let worst = self
                    .simulation
                    .strongholds()
                    .filter(|stronghold| stronghold.distance(bounty.at) <= figures.stronghold_radius)
                    .filter(|stronghold| self.map.fog[bounty.side].is_explored(stronghold.cell))
                    .map(|stronghold| stronghold.as_threat(self.rules))
                    .max_by_key(|threat| threat.attack)?;
                Some(WalkerStats { health: worst.health * figures.passing_percent / 100, ..worst })
            }
            BountyKind::Defend | BountyKind::Rescue | BountyKind::Warning => None,
        }
    }
}
