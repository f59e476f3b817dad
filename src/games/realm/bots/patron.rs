//! A greedy ruler and its adventurers: each morning it offers every job that pays at what its takers would ask.

use super::frontier::Frontier;
use super::jobs::{Job, Outlook};
use super::style::Style;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{
    Bounty, BountyRequest, BountyTarget, Opinion, Stance, TargetRef, Walker, Wish,
};
use crate::games::realm::engine::{Command, View};

/// Added to the least reward, since an adventurer walks on before it looks at the flags.
const MARGIN: i64 = 15;
/// The least odds of a party that it pays for.
const SURE: i64 = 120;
/// A party gets at least this share of the gain, so that no errand draws it away, and it can buy better gear.
const PARTY_PERCENT: i64 = 15;
/// A tavern is built only for a job that is worth so many times its cost.
const TAVERN_RETURN: i64 = 3;

#[derive(Default)]
pub(super) struct Patron {
    day: u32,
    /// The day's orders that are still to give, the next last.
    orders: Vec<Command>,
    frontier: Option<Frontier>,
}

/// A morning's orders in the making.
struct Plan<'a> {
    view: View<'a>,
    gold: i64,
    /// The adventurers who are neither on an expedition nor meant for one of today's jobs.
    free: Vec<&'a Walker>,
    /// The open bounties that stay so.
    kept: Vec<&'a Bounty>,
    orders: Vec<Command>,
}

impl Patron {
    /// `gold` says what may be spent.
    pub(super) fn command(&mut self, view: View<'_>, style: &Style, gold: impl FnOnce() -> i64) -> Option<Command> {
        if self.day != view.day() && style.posts_bounties && view.rules().simulation.is_on {
            self.day = view.day();
            self.orders = self.plan(view, gold());
            self.orders.reverse();
        }
        std::iter::from_fn(|| self.orders.pop()).find(|&order| view.accepts(order))
    }

    fn plan(&mut self, view: View<'_>, gold: i64) -> Vec<Command> {
        let (outlook, mut plan) = (Outlook::new(view), Plan::new(view, gold));
        for job in outlook.jobs() {
            match plan.kept.iter().find(|bounty| is_for(bounty, job)) {
                Some(bounty) => plan.raise(bounty, job),
                None => _ = plan.post(job, None),
            }
        }
        let frontier = self.frontier.get_or_insert_with(|| Frontier::new(view));
        frontier.update(view);
        let mut flags: Vec<Spot> =
            plan.kept.iter().filter(|bounty| bounty.kind == BountyKind::Explore).map(|bounty| bounty.at).collect();
        for scout in plan.free.clone().into_iter().filter(|walker| walker.profile.bounty.is_none()) {
            if let Some(job) = frontier.best_for(view, &outlook, scout, &flags)
                && let Some(flag) = plan.post(job, Some(scout))
            {
                frontier.forget(job.target);
                flags.push(flag);
            }
        }
        plan.orders
    }
}

fn is_for(bounty: &Bounty, job: Job) -> bool {
    let pointer = if let BountyTarget::Walker(target) = bounty.target {
        TargetRef::On(target.id)
    } else {
        TargetRef::At(bounty.at)
    };
    bounty.kind == job.kind && pointer == job.target
}

/// Whether only the reward, or a visit to the shop, stands between an adventurer and a job.
fn dares(opinion: &Opinion) -> bool {
    match opinion.stance {
        Stance::Warned | Stance::Beaten | Stance::Full | Stance::HasIt => false,
        Stance::Wary(wish) => matches!(wish, Wish::Potions { can_pay: true, .. }),
        _ => opinion.odds.is_none_or(|odds| odds >= opinion.least_odds),
    }
}

impl<'a> Plan<'a> {
    /// It begins by taking back what nobody is working on, which costs nothing.
    fn new(view: View<'a>, gold: i64) -> Self {
        let is_idle = |bounty: &&Bounty| {
            bounty.takers.is_empty() && bounty.progress == 0 && bounty.escrow.granted == 0 && bounty.escrow.held > 0
        };
        let (idle, kept): (Vec<&Bounty>, Vec<&Bounty>) = view.bounties().partition(is_idle);
        let is_marching =
            |walker: &Walker| kept.iter().any(|bounty| bounty.rally.is_some() && bounty.takers.contains(&walker.id));
        Self {
            view,
            gold: gold + idle.iter().map(|bounty| bounty.escrow.own()).sum::<i64>(),
            free: view.adventurers().filter(|walker| !is_marching(walker)).collect(),
            orders: idle.iter().map(|bounty| Command::Cancel(bounty.number)).collect(),
            kept,
        }
    }

    /// Part of a reward comes back through the shops.
    fn most_for(&self, job: Job) -> i64 {
        job.gain * 100 / (100 - self.view.rules().simulation.adventurers.shop_percent).max(25)
    }

    /// Offers a job if enough would take it for less than it is worth. Returns its flag.
    fn post(&mut self, job: Job, taker: Option<&'a Walker>) -> Option<Spot> {
        let (view, simulation, most) = (self.view, &self.view.rules().simulation, self.most_for(job).min(self.gold));
        let is_long_enough = |days: &u32| i64::from(*days) * simulation.bounties.day_ticks >= job.ticks;
        let deadlines = simulation.deadlines.iter().copied();
        let days = deadlines.clone().filter(is_long_enough).min().or(deadlines.max());
        let request = BountyRequest { kind: job.kind, target: job.target, reward: u32::try_from(most).ok(), days };
        let is_hopeless = self.free.is_empty() || most < simulation.choice.gold_per_level + MARGIN;
        let mut draft = (!is_hopeless).then(|| view.draft(request).ok()).flatten()?;
        let least = self.enlist(&mut draft, taker);
        let Some(least) = least.filter(|_| draft.rally.is_none() || view.party_odds(&draft) >= Some(SURE)) else {
            self.lodge(&draft, job);
            return None;
        };
        let share = if draft.rally.is_some() { job.gain * PARTY_PERCENT / 100 } else { 0 };
        let reward = (least + MARGIN * draft.takers.len() as i64).max(share).min(most);
        self.free.retain(|walker| !draft.takers.contains(&walker.id));
        self.gold -= reward;
        self.orders.push(Command::Post(BountyRequest { reward: Some(reward as u32), ..request }));
        Some(draft.at)
    }

    /// Adds to a draft the takers that it needs, the cheapest first. Returns the least reward that draws them all.
    /// A party can wait for those who are busy now.
    fn enlist(&self, draft: &mut Bounty, taker: Option<&'a Walker>) -> Option<i64> {
        let (view, party) = (self.view, draft.rally.map(|rally| rally.party));
        let mut least = None;
        while draft.takers.len() < party.unwrap_or(1) || (party.is_some() && view.party_odds(draft) < Some(2 * SURE)) {
            let pool = if taker.is_some() { taker.as_slice() } else { &self.free };
            let asks =
                pool.iter().filter(|walker| party.is_some() || walker.profile.bounty.is_none()).filter_map(|walker| {
                    let opinion = Some(view.opinion(walker, draft)).filter(dares)?;
                    Some((opinion.least_reward.filter(|&ask| ask <= draft.escrow.held)?, walker.id))
                });
            let Some((ask, id)) = asks.min() else { break };
            draft.takers.push(id);
            least = least.max(Some(ask));
        }
        least
    }

    /// Fills a place in a party that is still mustering, if a little more gold would.
    fn raise(&mut self, bounty: &Bounty, job: Job) {
        if !bounty.rally.is_some_and(|rally| !rally.has_set_out && bounty.takers.len() < rally.party) {
            return;
        }
        let opinions = self.free.iter().map(|walker| (self.view.opinion(walker, bounty), walker.id));
        let asks = opinions.filter(|opinion| dares(&opinion.0));
        let Some((ask, id)) = asks.filter_map(|(opinion, id)| Some((opinion.least_reward?, id))).min() else { return };
        let (lacking, most) = (ask - bounty.escrow.held, (self.most_for(job) - bounty.escrow.held).min(self.gold));
        let raises = self.view.rules().simulation.raises.iter().copied();
        let raise = raises.filter(|&gold| lacking > 0 && (lacking..=most).contains(&gold.into())).min();
        if lacking <= 0 || raise.is_some() {
            self.free.retain(|walker| walker.id != id);
        }
        self.gold -= raise.map_or(0, i64::from);
        self.orders.extend(raise.map(|gold| Command::Raise(bounty.number, gold)));
    }

    /// Builds a tavern on the way to a stronghold, if its distance is what keeps a party from it.
    fn lodge(&mut self, draft: &Bounty, job: Job) {
        let (view, rules, grid) = (self.view, self.view.rules(), self.view.grid());
        let (cost, home) = (rules.worth_of(&rules.simulation.tavern), grid.spot(view.castle().cell));
        let is_wanted = |walker: &&Walker| view.opinion(walker, draft).stance == Stance::Wary(Wish::Tavern);
        let is_building = self.orders.iter().any(|order| matches!(order, Command::Lodge(_)));
        if draft.rally.is_none()
            || is_building
            || TAVERN_RETURN * cost > job.gain
            || cost > self.gold
            || !self.free.iter().any(is_wanted)
        {
            return;
        }
        let mut places: Vec<Spot> =
            grid.ring(draft.at, rules.simulation.danger.near as u32).map(|cell| grid.spot(cell)).collect();
        places.retain(|&at| view.lord().fog.is_explored(grid.cell_at(at)));
        places.sort_by_key(|at| at.distance(home));
        if let Some(order) = places.into_iter().map(Command::Lodge).find(|&order| view.accepts(order)) {
            self.gold -= cost;
            self.orders.push(order);
        }
    }
}
