//! What an adventurer thinks of a bounty. The game and the screens ask the same question here.

use super::{Bounty, Lesson};
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::walker::{Activity, Walker};
use crate::games::realm::engine::world::World;

/// The terms of attractiveness, each as the points that it adds or takes away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Appeal {
    pub(crate) reward: i64,
    pub(crate) fame: i64,
    pub(crate) danger: i64,
    pub(crate) exploration: i64,
    pub(crate) distance: i64,
    pub(crate) wounds: i64,
}

/// What would make a dangerous job safe enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wish {
    Potions {
        more: i64,
        can_pay: bool,
    },
    /// One nearer to the job.
    Tavern,
    Companion,
    Rest,
    /// None of these alone.
    Strength,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    HasIt,
    Willing,
    /// A Warning is no job.
    NoJob,
    Busy,
    Resting,
    /// A Warning keeps it away.
    Warned,
    /// It has turned back from this one too often at its level.
    Beaten,
    /// The whole reward is beneath its level.
    Insulted,
    /// It has all the takers that it can have.
    Full,
    /// It has just given up something dangerous.
    Shaken,
    Wary(Wish),
    /// Its appeal is too low.
    Unmoved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opinion {
    pub(crate) stance: Stance,
    /// What it reckons to get.
    pub(crate) share: i64,
    pub(crate) appeal: Appeal,
    /// The least whole reward that would be enough, danger aside. Without greed there may be none.
    pub(crate) least_reward: Option<i64>,
    /// In percent, if the job is dangerous, and the least that it accepts.
    pub(crate) odds: Option<i64>,
    pub(crate) least_odds: i64,
}

impl Stance {
    /// The word in JSON and CSV.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Stance::HasIt => "taken",
            Stance::Willing => "willing",
            Stance::NoJob => "no-job",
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

impl Appeal {
    pub(crate) fn total(self) -> i64 {
        self.reward + self.fame + self.exploration - self.danger - self.distance - self.wounds
    }
}

fn covers(rules: &PublicRules, warning: &Bounty, at: Spot) -> bool {
    i64::from(warning.at.distance(at)) <= rules.simulation.warning_radius()
}

impl World {
    /// The Warnings that a walker heeds.
    pub(in crate::games::realm::engine) fn warnings_for(
        &self,
        rules: &PublicRules,
        walker: &Walker,
    ) -> impl Iterator<Item = &Bounty> {
        let heeds = walker
            .lord
            .filter(|_| walker.is_adventurer() && walker.profile.level < rules.simulation.bounties.fearless_level);
        self.simulation
            .open_bounties()
            .filter(move |bounty| bounty.kind == BountyKind::Warning && Some(bounty.side) == heeds)
    }

    pub(in crate::games::realm::engine) fn is_warned(&self, rules: &PublicRules, walker: &Walker, at: Spot) -> bool {
        self.warnings_for(rules, walker).any(|warning| covers(rules, warning, at))
    }

    /// The number of a Warning that keeps a walker from a bounty. It covers the flag or the rally, or it has called
    /// the walker off already: a flag that moves may leave the area, only to enter it again.
    pub(super) fn warning_over(&self, rules: &PublicRules, walker: &Walker, bounty: &Bounty) -> Option<u32> {
        let rally = bounty.rally.filter(|rally| !rally.has_set_out);
        let forbids = |warning: &&Bounty| {
            covers(rules, warning, bounty.at)
                || rally.is_some_and(|rally| covers(rules, warning, self.map.grid.spot(rally.cell)))
                || bounty.times_taught(walker.id, Lesson::CalledOff(warning.number)) > 0
        };
        self.warnings_for(rules, walker).find(forbids).map(|warning| warning.number)
    }

    pub(crate) fn opinion(&self, walker: &Walker, bounty: &Bounty) -> Opinion {
        let (rules, profile) = (self.rules(), &walker.profile);
        let (choice, kind, temper) = (
            &rules.simulation.choice,
            rules.simulation.bounty_kind(bounty.kind),
            &rules.simulation.personalities[profile.personality].figures,
        );
        let has_it = bounty.takers.contains(&walker.id);
        let (others, jaded) =
            (bounty.takers.len() - usize::from(has_it), 100 + choice.reward_level_percent * (profile.level - 1));
        let share = bounty.escrow.held / (others as i64 + 1);
        let is_new_ground = bounty.kind == BountyKind::Explore && bounty.earns_fame;
        let appeal = Appeal {
            reward: share * temper.greed / jaded,
            fame: kind.fame * choice.fame_percent * temper.glory / 10_000,
            danger: kind.danger * choice.danger_percent * temper.safety / 10_000,
            exploration: choice.exploration * temper.curiosity / 100 * i64::from(is_new_ground),
            distance: walker.distance(bounty.at) * choice.distance_percent
                / (100 + choice.distance_level_percent * (profile.level - 1)),
            wounds: (100 - walker.health_percent()) * choice.wounds_percent / 100,
        };
        let (lacking, beneath) =
            (choice.least_appeal - (appeal.total() - appeal.reward), choice.gold_per_level * profile.level);
        let least_share = if lacking <= 0 {
            Some(0)
        } else {
            (temper.greed > 0).then(|| (lacking * jaded + temper.greed - 1) / temper.greed)
        };
        let most_takers = match (bounty.kind, bounty.rally) {
            (BountyKind::Explore, _) => 1,
            (_, Some(rally)) => rally.party + rules.simulation.expeditions.spare_places as usize,
            _ => usize::MAX,
        };
        let venture = self.venture(walker, bounty);
        let odds = venture.as_ref().map(|venture| venture.odds(rules));
        let stance = match venture {
            _ if has_it => Stance::HasIt,
            _ if bounty.kind == BountyKind::Warning => Stance::NoJob,
            _ if profile.bounty.is_some() || matches!(walker.activity, Activity::Assault(_)) => Stance::Busy,
            _ if self.warning_over(rules, walker, bounty).is_some() => Stance::Warned,
            _ if bounty.times_taught(walker.id, Lesson::Beaten(profile.level))
                >= rules.simulation.danger.most_defeats =>
            {
                Stance::Beaten
            }
            _ if bounty.escrow.held < beneath => Stance::Insulted,
            _ if others >= most_takers => Stance::Full,
            _ if matches!(walker.activity, Activity::Rest(_)) && walker.health < walker.stats.health => Stance::Resting,
            Some(_) if self.simulation.tick < profile.shaken_until => Stance::Shaken,
            Some(venture) if odds < Some(temper.least_odds) => {
                Stance::Wary(venture.wish(rules, walker, temper.least_odds))
            }
            _ if appeal.total() < choice.least_appeal => Stance::Unmoved,
            _ => Stance::Willing,
        };
        let least_reward = least_share.map(|share| (share * (others as i64 + 1)).max(beneath));
        Opinion { stance, share, appeal, least_reward, odds, least_odds: temper.least_odds }
    }
}
