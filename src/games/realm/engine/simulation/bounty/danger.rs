//! Readiness against odds. No reward enters into it.

use super::choice::Wish;
use super::{Bounty, BountyTarget, Lesson};
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::rules::{PublicRules, WalkerStats};
use crate::games::realm::engine::simulation::walker::{Walker, WalkerKind};
use crate::games::realm::engine::world::World;

/// Odds are not told apart above this.
const MOST_ODDS: i64 = 999;

/// What one or more bring to a fight against some threat.
#[derive(Clone, Copy, Default)]
struct Readiness {
    /// The harm of a tick.
    harm: i64,
    /// The ticks that they would last one after another, in hundredths.
    endurance: i64,
    /// How many they are, in hundredths.
    heads: i64,
}

/// One adventurer's prospect of a fight.
#[derive(Clone, Copy)]
pub(super) struct Venture {
    /// With the health that it has left.
    threat: WalkerStats,
    own: WalkerStats,
    potions: i64,
    others: Readiness,
    /// The places of a party that are still empty, which it hopes will be filled by its like.
    vacancies: i64,
    /// From the nearest haven.
    distance: i64,
}

impl Readiness {
    fn of(rules: &PublicRules, own: &WalkerStats, potions: i64, threat: &WalkerStats) -> Self {
        let health = own.health + potions * rules.simulation.adventurers.potion_health;
        Self {
            harm: (own.attack - threat.armor).max(0),
            endurance: 100 * health / (threat.attack - own.armor).max(1),
            heads: 100,
        }
    }

    fn plus(self, other: Self, percent: i64) -> Self {
        let more = |own: i64, other: i64| own + other * percent / 100;
        Self {
            harm: more(self.harm, other.harm),
            endurance: more(self.endurance, other.endurance),
            heads: more(self.heads, other.heads),
        }
    }
}

impl Venture {
    /// The harm that the party would do before the last of it fell, in percent of the threat's health.
    pub(super) fn odds(&self, rules: &PublicRules) -> i64 {
        let (danger, own) = (&rules.simulation.danger, Readiness::of(rules, &self.own, self.potions, &self.threat));
        let party = self.others.plus(own, 100 + self.vacancies * danger.hope_percent);
        // They fall one by one, so on average a little over half of them are fighting.
        let harm = i128::from(party.harm) * i128::from(party.endurance) * i128::from(party.heads + 100)
            / i128::from(2 * party.heads);
        let remoteness = 100 + danger.far_percent * (self.distance - danger.near).max(0);
        (harm * 100 / i128::from(self.threat.health.max(1)) / i128::from(remoteness)).min(MOST_ODDS.into()) as i64
    }

    /// The least change that would bring the odds up to `least`.
    pub(super) fn wish(self, rules: &PublicRules, walker: &Walker, least: i64) -> Wish {
        let (habits, is_enough) = (&rules.simulation.adventurers, |venture: Venture| venture.odds(rules) >= least);
        if is_enough(Venture { own: walker.stats, ..self }) {
            return Wish::Rest;
        }
        let more = (1..=habits.most_potions - self.potions)
            .find(|more| is_enough(Venture { potions: self.potions + more, ..self }));
        let companion = self.others.plus(Readiness::of(rules, &self.own, self.potions, &self.threat), 100);
        match more {
            Some(more) => Wish::Potions { more, can_pay: more * habits.potion_price <= walker.gold },
            _ if is_enough(Venture { distance: 0, ..self }) => Wish::Tavern,
            _ if is_enough(Venture { others: companion, vacancies: (self.vacancies - 1).max(0), ..self }) => {
                Wish::Companion
            }
            _ => Wish::Strength,
        }
    }
}

fn as_it_is(walker: &Walker) -> WalkerStats {
    WalkerStats { health: walker.health, ..walker.stats }
}

/// A stronghold is reckoned with one of its raiders, and a carrier with a guard. The odds must not tell of a
/// hidden carrier's wounds.
fn threat_of(rules: &PublicRules, foe: &Walker) -> WalkerStats {
    let (body, helper) = match foe.kind {
        WalkerKind::Stronghold(lair) => (as_it_is(foe), rules.simulation.strongholds[lair].raider),
        WalkerKind::Collector | WalkerKind::Caravan => (foe.stats, rules.simulation.guard),
        _ => return as_it_is(foe),
    };
    let share = |figure: i64| figure * rules.simulation.danger.helper_percent / 100;
    WalkerStats { health: body.health + share(helper.health), attack: body.attack + share(helper.attack), ..body }
}

impl World {
    fn alone(&self, walker: &Walker, threat: WalkerStats, at: Spot) -> Venture {
        let distance =
            walker.lord.map_or(0, |lord| self.map.grid.spot(self.rest_site_near(lord, at)).distance(at)).into();
        Venture {
            threat,
            own: as_it_is(walker),
            potions: walker.profile.potions,
            others: Readiness::default(),
            vacancies: 0,
            distance,
        }
    }

    /// A Kill is dangerous, and an Explore near a stronghold that the lord has found.
    fn threat(&self, bounty: &Bounty) -> Option<WalkerStats> {
        let (rules, danger) = (self.rules(), &self.rules().simulation.danger);
        match (bounty.kind, bounty.target) {
            (BountyKind::Kill, BountyTarget::Walker(target)) => {
                self.simulation.walker(target.id).map(|foe| threat_of(rules, foe))
            }
            (BountyKind::Explore, _) => {
                let is_near = |foe: &&Walker| {
                    foe.distance(bounty.at) <= danger.stronghold_radius
                        && self.map.fog[bounty.side].is_explored(foe.cell)
                };
                let worst = self
                    .simulation
                    .strongholds()
                    .filter(is_near)
                    .map(|foe| threat_of(rules, foe))
                    .max_by_key(|threat| threat.attack)?;
                Some(WalkerStats { health: worst.health * danger.passing_percent / 100, ..worst })
            }
            _ => None,
        }
    }

    /// Beside the others who have taken a bounty, if it is dangerous.
    pub(super) fn venture(&self, walker: &Walker, bounty: &Bounty) -> Option<Venture> {
        let (rules, threat) = (self.rules(), self.threat(bounty)?);
        let others = bounty.takers.iter().filter(|&&id| id != walker.id).filter_map(|&id| self.simulation.walker(id));
        let others = others.fold(Readiness::default(), |all, other| {
            all.plus(Readiness::of(rules, &as_it_is(other), other.profile.potions, &threat), 100)
        });
        // Without somebody new, the same few would muster and give up for ever.
        let has_hope =
            bounty.takers.iter().chain([&walker.id]).any(|&id| bounty.times_taught(id, Lesson::LetDown) == 0);
        let party = bounty.rally.filter(|rally| has_hope && !rally.has_set_out).map_or(0, |rally| rally.party as i64);
        Some(Venture {
            others,
            vacancies: (party - 1 - others.heads / 100).max(0),
            ..self.alone(walker, threat, bounty.at)
        })
    }

    /// With no hopes of others.
    pub(in crate::games::realm::engine) fn party_odds(&self, bounty: &Bounty) -> Option<i64> {
        let first = bounty.takers.iter().find_map(|&id| self.simulation.walker(id))?;
        Some(Venture { vacancies: 0, ..self.venture(first, bounty)? }.odds(self.rules()))
    }

    /// Whether an adventurer would go for an enemy alone and unpaid.
    pub(in crate::games::realm::engine) fn dares(&self, rules: &PublicRules, walker: &Walker, foe: &Walker) -> bool {
        self.simulation.routes.joins(walker.cell, foe.cell)
            && !self.is_warned(rules, walker, foe.at)
            && self.alone(walker, threat_of(rules, foe), foe.at).odds(rules) >= walker.least_odds(rules)
    }

    /// Whether one who went for an enemy unpaid gives it up.
    pub(in crate::games::realm::engine) fn loses_heart(
        &self,
        rules: &PublicRules,
        walker: &Walker,
        foe: &Walker,
    ) -> bool {
        self.is_warned(rules, walker, foe.at)
            || walker.despairs_at(rules, self.alone(walker, threat_of(rules, foe), foe.at).odds(rules))
    }
}

impl Walker {
    pub(super) fn least_odds(&self, rules: &PublicRules) -> i64 {
        rules.simulation.personalities[self.profile.personality].figures.least_odds
    }

    /// Well below what it would set out on, or it would turn back at the first scratch.
    pub(super) fn despairs_at(&self, rules: &PublicRules, odds: i64) -> bool {
        100 * odds < self.least_odds(rules) * rules.simulation.danger.collapse_percent
    }
}
