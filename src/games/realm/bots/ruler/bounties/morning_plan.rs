//! One morning's commands about bounties: which to cancel, post and raise, and for what reward.

use super::opportunities::BountyOpportunity;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{
    Bounty, BountyRequest, BountyTarget, Opinion, Stance, TargetRef, Walker, WalkerId, Wish,
};
use crate::games::realm::engine::{Command, View};

/// Added to the least reward for each taker, since an adventurer walks on before it looks at the flags.
const REWARD_MARGIN: i64 = 15;
/// No party with worse odds than these is paid for.
const LEAST_PARTY_ODDS: i64 = 120;
/// A party gets further members until it has these odds.
const WANTED_PARTY_ODDS: i64 = 2 * LEAST_PARTY_ODDS;
/// A party gets at least this share of the gain, so that no other bounty draws it away, and it can buy better gear.
const PARTY_SHARE_PERCENT: i64 = 15;
/// However much of a reward comes back through the shops, at least this share counts as spent.
const LEAST_SPENT_PERCENT: i64 = 25;
/// A tavern is built only for a bounty that gains this many times its cost.
const LEAST_TAVERN_RETURN: i64 = 3;

pub(super) struct MorningPlan<'a> {
    view: View<'a>,
    /// What may still be spent.
    gold: i64,
    /// Whether it offers the most that a job could be worth, and not the least that would be taken.
    overpays: bool,
    /// The adventurers who are neither on an expedition nor meant for one of today's bounties.
    available: Vec<&'a Walker>,
    /// The open bounties that are not cancelled.
    kept: Vec<&'a Bounty>,
    commands: Vec<Command>,
}

/// The least reward for which an adventurer would take a bounty. The cheapest sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct AskingPrice {
    reward: i64,
    adventurer: WalkerId,
}

impl<'a> MorningPlan<'a> {
    /// Begins by cancelling the bounties that nobody is working on, which costs nothing.
    pub(super) fn new(view: View<'a>, gold: i64, overpays: bool) -> Self {
        let is_idle = |bounty: &&Bounty| {
            bounty.takers.is_empty() && bounty.progress == 0 && bounty.escrow.granted == 0 && bounty.escrow.held > 0
        };
        let (idle, kept): (Vec<&Bounty>, Vec<&Bounty>) = view.bounties().partition(is_idle);
        let is_on_expedition =
            |walker: &Walker| kept.iter().any(|bounty| bounty.rally.is_some() && bounty.takers.contains(&walker.id));
        Self {
            view,
            overpays,
            gold: gold + idle.iter().map(|bounty| bounty.escrow.own()).sum::<i64>(),
            available: view.adventurers().filter(|walker| !is_on_expedition(walker)).collect(),
            commands: idle.iter().map(|bounty| Command::Cancel(bounty.number)).collect(),
            kept,
        }
    }

    pub(super) fn into_commands(self) -> Vec<Command> {
        self.commands
    }

    pub(super) fn kept_explore_flags(&self) -> Vec<Spot> {
        self.kept.iter().filter(|bounty| bounty.kind == BountyKind::Explore).map(|bounty| bounty.at).collect()
    }

    pub(super) fn unemployed_adventurers(&self) -> Vec<&'a Walker> {
        self.available.iter().copied().filter(|walker| walker.profile.bounty.is_none()).collect()
    }

    /// Posts a bounty, or raises the one that is already open.
    pub(super) fn pursue(&mut self, opportunity: BountyOpportunity) {
        if let Some(bounty) = self.kept.iter().find(|bounty| is_posted_for(bounty, opportunity)) {
            self.raise(bounty, opportunity);
        } else {
            self.post(opportunity, None);
        }
    }

    /// It may exceed the gain, since part of a reward comes back through the shops.
    fn break_even_reward(&self, opportunity: BountyOpportunity) -> i64 {
        let spent_percent = 100 - self.view.rules().simulation.adventurers.shop_percent;
        opportunity.gain * 100 / spent_percent.max(LEAST_SPENT_PERCENT)
    }

    /// The shortest deadline that leaves enough time, or else the longest.
    fn deadline_days(&self, ticks: i64) -> Option<u32> {
        let simulation = &self.view.rules().simulation;
        let is_long_enough = |&days: &u32| i64::from(days) * simulation.bounties.day_ticks >= ticks;
        let deadlines = simulation.deadlines.iter().copied();
        deadlines.clone().filter(is_long_enough).min().or(deadlines.max())
    }

    /// Posts a bounty if enough adventurers, or `only_taker`, would take it for less than it is worth. Returns where
    /// its flag stands.
    pub(super) fn post(&mut self, opportunity: BountyOpportunity, only_taker: Option<&'a Walker>) -> Option<Spot> {
        let view = self.view;
        let most_reward = self.break_even_reward(opportunity).min(self.gold);
        if self.available.is_empty() || most_reward < view.rules().simulation.choice.gold_per_level + REWARD_MARGIN {
            return None;
        }
        let request = BountyRequest {
            kind: opportunity.kind,
            target: opportunity.target,
            reward: u32::try_from(most_reward).ok(),
            days: self.deadline_days(opportunity.ticks),
        };
        let mut draft = view.draft(request).ok()?;
        let needs_party = draft.rally.is_some();
        let least_reward = match self.add_takers(&mut draft, only_taker) {
            Some(reward) if !needs_party || view.party_odds(&draft) >= Some(LEAST_PARTY_ODDS) => reward,
            _ => {
                self.build_tavern_for(&draft, opportunity);
                return None;
            }
        };
        let party_share = if needs_party { opportunity.gain * PARTY_SHARE_PERCENT / 100 } else { 0 };
        let fair_reward = (least_reward + REWARD_MARGIN * draft.takers.len() as i64).max(party_share);
        let reward = if self.overpays { most_reward } else { fair_reward.min(most_reward) };
        self.available.retain(|walker| !draft.takers.contains(&walker.id));
        self.gold -= reward;
        self.commands.push(Command::Post(BountyRequest { reward: Some(reward as u32), ..request }));
        Some(draft.at)
    }

    /// Adds to a draft the takers that it needs, the cheapest first. Returns the least reward that draws them all.
    fn add_takers(&self, draft: &mut Bounty, only_taker: Option<&'a Walker>) -> Option<i64> {
        let candidates = if only_taker.is_some() { only_taker.as_slice() } else { &self.available };
        // A party can wait for those who are busy now.
        let can_wait = draft.rally.is_some();
        let mut least_reward = None;
        // Nobody asks for a bounty that it already has, so each round uses up a candidate.
        for _ in 0..candidates.len() {
            if self.has_enough_takers(draft) {
                break;
            }
            let prices = candidates
                .iter()
                .filter(|walker| can_wait || walker.profile.bounty.is_none())
                .filter_map(|walker| self.asking_price(walker, draft));
            let Some(cheapest) = prices.filter(|price| price.reward <= draft.escrow.held).min() else { break };
            draft.takers.push(cheapest.adventurer);
            least_reward = least_reward.max(Some(cheapest.reward));
        }
        least_reward
    }

    fn has_enough_takers(&self, draft: &Bounty) -> bool {
        match draft.rally {
            Some(rally) => draft.takers.len() >= rally.party && self.view.party_odds(draft) >= Some(WANTED_PARTY_ODDS),
            None => !draft.takers.is_empty(),
        }
    }

    fn asking_price(&self, adventurer: &Walker, bounty: &Bounty) -> Option<AskingPrice> {
        let opinion = self.view.opinion(adventurer, bounty);
        if !is_willing(&opinion) {
            return None;
        }
        Some(AskingPrice { reward: opinion.least_reward?, adventurer: adventurer.id })
    }

    /// Fills a place in a party that is still gathering, if a little more gold would.
    fn raise(&mut self, bounty: &Bounty, opportunity: BountyOpportunity) {
        let has_vacancy = bounty.gathering_rally().is_some_and(|rally| bounty.takers.len() < rally.party);
        if !has_vacancy {
            return;
        }
        let Some(cheapest) = self.available.iter().filter_map(|walker| self.asking_price(walker, bounty)).min() else {
            return;
        };
        let lacking = cheapest.reward - bounty.escrow.held;
        if lacking > 0 {
            let most = (self.break_even_reward(opportunity) - bounty.escrow.held).min(self.gold);
            let raises = self.view.rules().simulation.raises.iter().copied();
            let Some(raise) = raises.filter(|&gold| (lacking..=most).contains(&gold.into())).min() else { return };
            self.gold -= i64::from(raise);
            self.commands.push(Command::Raise(bounty.number, raise));
        }
        self.available.retain(|walker| walker.id != cheapest.adventurer);
    }

    /// Builds a tavern on the way to a stronghold, if its distance is what keeps a party from it.
    fn build_tavern_for(&mut self, draft: &Bounty, opportunity: BountyOpportunity) {
        let view = self.view;
        let rules = view.rules();
        let cost = rules.worth_of(&rules.simulation.tavern);
        let pays = LEAST_TAVERN_RETURN * cost <= opportunity.gain && cost <= self.gold;
        let is_building_one = self.commands.iter().any(|command| matches!(command, Command::Lodge(_)));
        let wants_tavern = |walker: &&Walker| view.opinion(walker, draft).stance == Stance::Wary(Wish::Tavern);
        if draft.rally.is_none() || is_building_one || !pays || !self.available.iter().any(wants_tavern) {
            return;
        }
        let grid = view.grid();
        let home = grid.spot(view.castle().cell);
        let ring = grid.ring(draft.at, rules.simulation.danger.near as u32);
        let mut places: Vec<Spot> = ring.filter(|&cell| view.is_explored(cell)).map(|cell| grid.spot(cell)).collect();
        places.sort_by_key(|at| at.distance(home));
        if let Some(command) = places.into_iter().map(Command::Lodge).find(|&command| view.accepts(command)) {
            self.gold -= cost;
            self.commands.push(command);
        }
    }
}

fn is_posted_for(bounty: &Bounty, opportunity: BountyOpportunity) -> bool {
    let target = match bounty.target {
        BountyTarget::Walker(target) => TargetRef::On(target.id),
        _ => TargetRef::At(bounty.at),
    };
    bounty.kind == opportunity.kind && target == opportunity.target
}

/// Whether only the reward, or a visit to the shop, stands between an adventurer and a bounty.
fn is_willing(opinion: &Opinion) -> bool {
    match opinion.stance {
        Stance::Warned | Stance::Beaten | Stance::Full | Stance::HasIt => false,
        Stance::Wary(wish) => matches!(wish, Wish::Potions { can_pay: true, .. }),
        _ => opinion.odds.is_none_or(|odds| odds >= opinion.least_odds),
    }
}
