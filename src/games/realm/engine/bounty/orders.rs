//! A lord's commands for bounties: posting, raising and cancelling. And the bounties that a map grants.

use super::{Bounty, Ending, Escrow, Mark, Rally};
use crate::core::game::Side;
use crate::core::input::text::listed;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::ledger::Expense;
use crate::games::realm::engine::life::news::News;
use crate::games::realm::engine::life::walker::{Breed, Walker, WalkerId};
use crate::games::realm::engine::lord::UNEXPLORED;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::life::Task;
use crate::games::realm::engine::rules::{PublicRules, Ware, Wares};
use crate::games::realm::engine::state::require;
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Command, Event, Refusal};

/// A place, or a walker by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pointer {
    At(Spot),
    On(WalkerId),
}

/// What a `Post` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub(crate) task: Task,
    pub(crate) pointer: Pointer,
    /// Without one, its kind's.
    pub(crate) reward: Option<u32>,
    pub(crate) days: Option<u32>,
}

/// An order that has passed its check. A bounty goes by its place among all.
pub(in crate::games::realm::engine) enum Order {
    Post(Bounty),
    Raise(usize, i64),
    Cancel(usize),
}

/// What an order does to the treasury now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Quote {
    pub(crate) cost: i64,
    pub(crate) refund: i64,
    /// What a cancelling pays to adventurers, and to how many.
    pub(crate) paid: i64,
    pub(crate) payees: usize,
}

impl World {
    pub(in crate::games::realm::engine) fn flag_cell(&self, at: Spot) -> Result<usize, Refusal> {
        require!(self.rules().life.is_on, "this ruleset has no adventurers");
        require!(at.level == 0, "adventurers keep to the surface");
        self.grid.cell(at).ok_or_else(|| Refusal(format!("{at} is off the map")))
    }

    /// The one among some walkers that a pointer means. Those on the very cell come before those beside it.
    pub(in crate::games::realm::engine) fn pointed<'w>(
        &self,
        walkers: impl Iterator<Item = &'w Walker>,
        pointer: Pointer,
        what: &str,
    ) -> Result<&'w Walker, Refusal> {
        let (rules, mut fitting): (_, Vec<&Walker>) = (self.rules(), walkers.collect());
        let at = match pointer {
            Pointer::On(id) => {
                return fitting
                    .into_iter()
                    .find(|walker| walker.id == id)
                    .ok_or_else(|| Refusal(format!("{id} is not {what} in sight")));
            }
            Pointer::At(at) => self.flag_cell(at).map(|_| at)?,
        };
        let radius = if fitting.iter().any(|walker| walker.at == at) { 0 } else { rules.life.bounties.aim_radius };
        fitting.retain(|walker| walker.distance(at) <= radius);
        match fitting[..] {
            [] => Err(Refusal(format!("{at} is not at or beside {what} in sight"))),
            [only] => Ok(only),
            [first, ..] => {
                let names = listed(fitting.iter().map(|walker| walker.figure().name(rules)), "or");
                Err(Refusal(format!("{at} may mean {names}; say which, as in On {}", first.id)))
            }
        }
    }

    /// The map grants a bounty on whatever is there, seen or not.
    fn target(
        &self,
        side: Side,
        Notice { task, pointer, .. }: Notice,
        is_granted: bool,
    ) -> Result<(Mark, Spot), Refusal> {
        let walkers: Vec<&Walker> = match task {
            Task::Kill | Task::Rescue if is_granted => self.life.walkers.iter().collect(),
            Task::Kill | Task::Rescue => self.walkers_in_sight(side).collect(),
            _ => Vec::new(),
        };
        let (castle, is_own) = (self.castle(side).cell, |walker: &Walker| walker.lord == Some(side));
        let (mark, at) = match (task, pointer) {
            (Task::Kill, _) => {
                let prey = walkers.into_iter().filter(|walker| {
                    walker.lord.is_none() || (walker.is_carrier() && walker.is_exposed() && !is_own(walker))
                });
                self.pointed(prey, pointer, "a monster, a stronghold or an enemy carrier")
                    .map(|prey| (Mark::Walker(prey.figure()), prey.at))?
            }
            (Task::Rescue, _) => {
                let carriers = walkers.into_iter().filter(|walker| walker.is_carrier() && is_own(walker));
                self.pointed(carriers, pointer, "a tax collector or caravan of yours")
                    .map(|own| (Mark::Walker(own.figure()), own.at))?
            }
            (_, Pointer::On(_)) => return Err(Refusal(format!("{} takes a place, as in At 3 4", task.name()))),
            (_, Pointer::At(at)) => (Mark::Ground, at),
        };
        let cell = self.flag_cell(at)?;
        let is_building = self.buildings(side).any(|building| building.0 == cell);
        require!(task != Task::Defend || is_building, "you have no building at {at}");
        // What lies under the fog is no reason to refuse. Such a bounty vanishes in its first tick.
        let may_be_reached = self.lords[side].known[cell] == UNEXPLORED || self.life.ways.joins(castle, cell);
        require!(task == Task::Warning || may_be_reached, "no adventurer can walk to {at}");
        Ok((mark, at))
    }

    pub(in crate::games::realm::engine) fn draft(
        &self,
        side: Side,
        notice: Notice,
        is_granted: bool,
    ) -> Result<Bounty, Refusal> {
        let (life, now, task) = (&self.rules().life, self.life.tick, notice.task);
        require!(life.is_on, "this ruleset has no adventurers");
        let (mark, at) = self.target(side, notice, is_granted)?;
        let (usual, ticks) =
            (life.task(task).reward, notice.days.map(|days| i64::from(days) * life.bounties.day_ticks));
        let gold = notice.reward.map_or(usual, i64::from);
        require!(task != Task::Warning || gold == usual, "a Warning has no reward, only its fee of {usual}");
        require!(task == Task::Warning || (1..=MOST_GOLD).contains(&gold), "a reward is from 1 to {MOST_GOLD} gold");
        let deadlines = || listed(life.deadlines.iter().map(u32::to_string), "or");
        require!(notice.days.is_none() || !life.deadlines.is_empty(), "this ruleset has no deadlines");
        require!(notice.days.is_none_or(|days| life.deadlines.contains(&days)), "a deadline is {} days", deadlines());
        let watch = life.bounties.watch_ticks;
        require!(
            task != Task::Defend || ticks.is_none_or(|ticks| ticks > watch),
            "the watch alone takes {watch} ticks, so it needs a later deadline"
        );
        let (fee, held) = if task == Task::Warning { (gold, 0) } else { (0, gold) };
        let lair = match mark {
            Mark::Walker(target) if let Breed::Stronghold(lair) = target.breed => Some(&life.lairs[lair]),
            _ => None,
        };
        Ok(Bounty {
            side,
            number: self.life.estates[side].bounties_posted + 1,
            task,
            mark,
            at,
            escrow: Escrow { deposited: gold, fee, held, granted: gold * i64::from(is_granted), ..Escrow::default() },
            posted: now,
            expires: ticks.map(|ticks| (i64::from(now) + ticks).min(u32::MAX.into()) as u32),
            first_taken: None,
            ended: None,
            takers: Vec::new(),
            lessons: Vec::new(),
            stirred: now,
            progress: 0,
            is_earnest: task == Task::Kill
                || (task == Task::Explore && self.lords[side].known[self.grid.cell_at(at)] == UNEXPLORED),
            // Its place is found when it is posted.
            rally: lair.map(|lair| Rally {
                cell: self.castle(side).cell,
                party: lair.figures.party as usize,
                leaves_at: None,
                has_set_out: false,
            }),
        })
    }

    pub(in crate::games::realm::engine) fn check_bounty_order(
        &self,
        side: Side,
        command: Command,
    ) -> Result<Order, Refusal> {
        let life = &self.rules().life;
        let own = || self.life.open.iter().copied().filter(|&place| self.life.bounties[place].side == side);
        let numbered = |number: u32| {
            own()
                .find(|&place| self.life.bounties[place].number == number)
                .ok_or_else(|| Refusal(format!("you have no open bounty {number}")))
        };
        let order = match command {
            Command::Post(notice) => {
                require!(
                    (own().count() as i64) < life.bounties.most_open,
                    "a lord has at most {} bounties open",
                    life.bounties.most_open
                );
                Order::Post(self.draft(side, notice, false)?)
            }
            Command::Raise(number, gold) => {
                let (place, raises) = (numbered(number)?, || listed(life.raises.iter().map(u32::to_string), "or"));
                require!(self.life.bounties[place].task != Task::Warning, "a Warning has no reward to raise");
                require!(!life.raises.is_empty(), "this ruleset has no raises");
                require!(life.raises.contains(&gold), "a reward is raised by {}", raises());
                Order::Raise(place, gold.into())
            }
            Command::Cancel(number) => Order::Cancel(numbered(number)?),
            _ => return Err(Refusal("that is not about a bounty".into())),
        };
        self.lords[side].require_funds(&Wares::of(Ware::Gold, self.quote(&order).cost))?;
        Ok(order)
    }

    pub(in crate::games::realm::engine) fn quote(&self, order: &Order) -> Quote {
        match *order {
            Order::Post(ref bounty) => Quote { cost: bounty.escrow.deposited, ..Quote::default() },
            Order::Raise(_, cost) => Quote { cost, ..Quote::default() },
            Order::Cancel(place) => {
                let split = self.split(self.rules(), &self.life.bounties[place], Ending::Cancelled);
                Quote {
                    cost: 0,
                    refund: split.refund,
                    paid: split.each * split.payees.len() as i64,
                    payees: split.payees.len(),
                }
            }
        }
    }

    pub(in crate::games::realm::engine) fn give_bounty_order(
        &mut self,
        rules: &PublicRules,
        side: Side,
        command: Command,
        order: Order,
        on_event: OnEvent<'_>,
    ) {
        let quote = self.quote(&order);
        self.lords[side].pay(&Wares::of(Ware::Gold, quote.cost), Expense::Bounties);
        on_event(Event::Ordered { side, command, gold: quote.cost - quote.refund });
        match order {
            Order::Post(bounty) => self.post(rules, bounty, on_event),
            Order::Raise(place, gold) => {
                let escrow = &mut self.life.bounties[place].escrow;
                (escrow.deposited, escrow.held) = (escrow.deposited + gold, escrow.held + gold);
            }
            Order::Cancel(place) => self.close(rules, place, Ending::Cancelled, on_event),
        }
    }

    fn post(&mut self, rules: &PublicRules, mut bounty: Bounty, on_event: OnEvent<'_>) {
        let (grid, side, flag) = (self.grid, bounty.side, bounty.at);
        if let Some(rally) = bounty.rally.as_mut().filter(|rally| self.life.ways.joins(rally.cell, grid.cell_at(flag)))
        {
            let mut way = Vec::new();
            self.life.ways.route(grid, rally.cell, grid.cell_at(flag), |_| false, &mut way);
            let serves = |&cell: &usize| {
                i64::from(grid.spot(cell).distance(flag)) >= rules.life.expeditions.rally_distance
                    && self.life.strongholds().all(|lair| lair.distance(grid.spot(cell)) > lair.body.range)
            };
            rally.cell = way.into_iter().find(serves).unwrap_or(rally.cell);
        }
        if bounty.task == Task::Warning {
            // Ways that were chosen before it may lead through it.
            self.life.walkers.iter_mut().filter(|walker| walker.lord == Some(side)).for_each(|own| own.route.clear());
        }
        let Bounty { number, task, escrow, .. } = bounty;
        on_event(Event::Life {
            side,
            news: News::Posted { number, task, at: flag, reward: escrow.held, is_granted: escrow.granted > 0 },
        });
        self.life.estates[side].bounties_posted = number;
        self.life.open.push(self.life.bounties.len());
        self.life.bounties.push(bounty);
    }

    /// Posts what the map's triggers grant. One whose target is not there waits for it.
    pub(in crate::games::realm::engine) fn fire_triggers(&mut self, rules: &PublicRules, on_event: OnEvent<'_>) {
        for (place, side) in (0..self.life.fired.len()).flat_map(|place| Side::BOTH.map(|side| (place, side))) {
            let trigger = self.map.life.triggers[place];
            let is_due = !self.life.fired[place][side]
                && self.day >= trigger.day
                && trigger.player.is_none_or(|player| player == side)
                && trigger.explored.is_none_or(|cell| self.lords[side].known[cell] != UNEXPLORED);
            if let Some(bounty) = is_due.then(|| self.draft(side, trigger.notice, true).ok()).flatten() {
                self.life.fired[place][side] = true;
                self.post(rules, bounty, on_event);
            }
        }
    }
}
