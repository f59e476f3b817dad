//! What an adventurer thinks of a bounty. The simulation, the bots and the screens all get their answer here.

use super::Bounty;
use super::state::Setback;
use crate::games::realm::engine::map::MapState;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{Activity, Simulation, Walker};

/// Works out adventurers' opinions, odds and demands.
#[derive(Clone, Copy)]
pub(in crate::games::realm::engine) struct OpinionContext<'a> {
    pub(in crate::games::realm::engine) rules: &'a PublicRules,
    pub(in crate::games::realm::engine) simulation: &'a Simulation,
    pub(in crate::games::realm::engine) map: &'a MapState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opinion {
    pub(crate) stance: Stance,
    /// The part of the reward that the adventurer expects to get.
    pub(crate) share: i64,
    pub(crate) appeal: Appeal,
    /// The least whole reward that would be enough, danger aside. For an adventurer without greed there may be none.
    pub(crate) least_reward: Option<i64>,
    /// Its odds in percent, if the bounty is dangerous.
    pub(crate) odds: Option<i64>,
    /// The least odds that it accepts.
    pub(crate) least_odds: i64,
}

/// Whether an adventurer would take a bounty, or else the first thing that holds it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    HasIt,
    Willing,
    /// The bounty is a Warning, which nobody takes.
    NotTakeable,
    Busy,
    Resting,
    /// A Warning keeps it away.
    Warned,
    /// It has given this bounty up too often at its present level.
    Beaten,
    /// The whole reward is too small for its level.
    Insulted,
    /// The bounty has all the takers that it can have.
    Full,
    /// It has just given up something dangerous.
    Shaken,
    /// The odds are too poor.
    Wary(Wish),
    /// The appeal is too low.
    Unmoved,
}

impl Stance {
    /// The word in JSON and CSV.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Stance::HasIt => "taken",
            Stance::Willing => "willing",
            Stance::NotTakeable => "no-job",
            Stance::Busy => "busy",
            Stance::Resting => "resting",
            Stance::Warned => "warned",
            Stance::Beaten => "beaten",
            Stance::Insulted => "insulted",
            Stance::Full => "full",
            Stance::Shaken => "shaken",
            Stance::Wary(Wish::Potions { .. }) => "wants-potions",
            Stance::Wary(Wish::Tavern) => "wants-tavern",
            Stance::Wary(Wish::Companion) => "wants-companion",
            Stance::Wary(Wish::Rest) => "wants-rest",
            Stance::Wary(Wish::Strength) => "too-weak",
            Stance::Unmoved => "unmoved",
        }
    }
}

/// What would make a dangerous bounty safe enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wish {
    /// More potions, and whether the adventurer has the gold for them.
    Potions { more: i64, can_pay: bool },
    /// A tavern nearer to the flag.
    Tavern,
    /// One more taker.
    Companion,
    /// Its full health.
    Rest,
    /// None of the others would be enough alone.
    Strength,
}

/// How attractive a bounty is, in points. The first three add to the total, and the last three take from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Appeal {
    pub(crate) reward: i64,
    pub(crate) fame: i64,
    pub(crate) exploration: i64,
    pub(crate) danger: i64,
    pub(crate) distance: i64,
    pub(crate) wounds: i64,
}

impl Appeal {
    pub(crate) fn total(self) -> i64 {
        self.reward + self.fame + self.exploration - self.danger - self.distance - self.wounds
    }
}

impl OpinionContext<'_> {
    pub(in crate::games::realm::engine) fn opinion(self, adventurer: &Walker, bounty: &Bounty) -> Opinion {
        let sharers = other_takers(adventurer, bounty) as i64 + 1;
        let share = bounty.escrow.held / sharers;
        let appeal = self.appeal(adventurer, bounty, share);
        let prospect = self.bounty_prospect(adventurer, bounty);
        let odds = prospect.map(|prospect| prospect.odds(self.rules));
        let least_odds = adventurer.least_odds(self.rules);

        let stance = if let Some(stance) = self.stance_before_weighing(adventurer, bounty) {
            stance
        } else if prospect.is_some() && self.simulation.tick < adventurer.profile.shaken_until {
            Stance::Shaken
        } else if let Some(prospect) = prospect
            && odds.is_some_and(|odds| odds < least_odds)
        {
            Stance::Wary(prospect.wish(self.rules, adventurer))
        } else if appeal.total() < self.rules.simulation.choice.least_appeal {
            Stance::Unmoved
        } else {
            Stance::Willing
        };
        let least_share = self.least_share(adventurer, appeal);
        let least_reward = least_share.map(|share| (share * sharers).max(self.least_reward_for_level(adventurer)));
        Opinion { stance, share, appeal, least_reward, odds, least_odds }
    }

    /// The stance, if something settles it whatever the odds and the appeal are.
    fn stance_before_weighing(self, adventurer: &Walker, bounty: &Bounty) -> Option<Stance> {
        let defeats = bounty.count_setbacks(adventurer.id, Setback::Beaten { level: adventurer.profile.level });
        if bounty.takers.contains(&adventurer.id) {
            Some(Stance::HasIt)
        } else if bounty.kind == BountyKind::Warning {
            Some(Stance::NotTakeable)
        } else if adventurer.is_busy() {
            Some(Stance::Busy)
        } else if self.simulation.warning_against(self.rules, self.map.grid, adventurer, bounty).is_some() {
            Some(Stance::Warned)
        } else if defeats >= self.rules.simulation.danger.most_defeats {
            Some(Stance::Beaten)
        } else if bounty.escrow.held < self.least_reward_for_level(adventurer) {
            Some(Stance::Insulted)
        } else if self.most_takers(bounty).is_some_and(|most| bounty.takers.len() >= most) {
            Some(Stance::Full)
        } else if matches!(adventurer.activity, Activity::Rest(_)) && adventurer.is_hurt() {
            Some(Stance::Resting)
        } else {
            None
        }
    }

    /// `None` means no limit.
    fn most_takers(self, bounty: &Bounty) -> Option<usize> {
        if bounty.kind == BountyKind::Explore {
            return Some(1);
        }
        bounty.rally.map(|rally| rally.party + self.rules.simulation.expeditions.spare_places as usize)
    }

    fn appeal(self, adventurer: &Walker, bounty: &Bounty, share: i64) -> Appeal {
        let choice = &self.rules.simulation.choice;
        let kind = self.rules.simulation.bounty_kind(bounty.kind);
        let personality = &adventurer.personality(self.rules).figures;
        let is_new_ground = bounty.kind == BountyKind::Explore && bounty.earns_fame;
        let stamina_percent = 100 + choice.distance_level_percent * (adventurer.profile.level - 1);
        Appeal {
            reward: share * personality.greed / self.expectation_percent(adventurer),
            fame: kind.fame * choice.fame_percent * personality.glory / (100 * 100),
            exploration: if is_new_ground { choice.exploration * personality.curiosity / 100 } else { 0 },
            danger: kind.danger * choice.danger_percent * personality.safety / (100 * 100),
            distance: adventurer.distance(bounty.at) * choice.distance_percent / stamina_percent,
            wounds: (100 - adventurer.health_percent()) * choice.wounds_percent / 100,
        }
    }

    /// The gold that it takes to please an adventurer, in percent of what it took at level 1.
    fn expectation_percent(self, adventurer: &Walker) -> i64 {
        100 + self.rules.simulation.choice.reward_level_percent * (adventurer.profile.level - 1)
    }

    fn least_reward_for_level(self, adventurer: &Walker) -> i64 {
        self.rules.simulation.choice.gold_per_level * adventurer.profile.level
    }

    /// The least share that would make the appeal high enough. `None` if gold does not move the adventurer.
    fn least_share(self, adventurer: &Walker, appeal: Appeal) -> Option<i64> {
        let lacking = self.rules.simulation.choice.least_appeal - (appeal.total() - appeal.reward);
        if lacking <= 0 {
            return Some(0);
        }
        let greed = adventurer.personality(self.rules).figures.greed;
        // The division rounds up.
        (lacking * self.expectation_percent(adventurer) + greed - 1).checked_div(greed)
    }
}

fn other_takers(adventurer: &Walker, bounty: &Bounty) -> usize {
    bounty.takers.iter().filter(|&&taker| taker != adventurer.id).count()
}
