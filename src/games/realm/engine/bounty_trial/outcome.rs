//! What became of a bounty that was tried, and why.

use crate::games::realm::engine::Event;
use crate::games::realm::engine::simulation::{
    Activity, Bounty, BountyEnd, Ending, OpinionContext, QuitReason, SimulationEvent, Stance, WalkerId, Wish,
};

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct BountyTrialResult {
    /// The ticks until it was first taken.
    pub(crate) taken: Option<u32>,
    /// The ticks until it was completed.
    pub(crate) done: Result<u32, Obstacle>,
    /// How many of its takers died.
    pub(crate) deaths: u16,
}

/// Why a bounty was not taken, or not completed. The reasons for not taking it run from the easiest to overcome to
/// the hardest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) enum Obstacle {
    /// Those who were willing had something else to do.
    Busy,
    /// The reward was too small.
    Reward,
    /// The odds were too poor without more potions.
    Potions,
    /// The odds were too poor without a nearer tavern.
    Tavern,
    /// The odds were too poor without one more taker.
    Companion,
    /// The odds were too poor for the wounded.
    Rest,
    /// The odds were too poor for any one of those to mend.
    Strength,
    /// The target left, or somebody else killed it.
    Gone,
    /// Nobody else came to the rally.
    Alone,
    /// A taker died or turned back.
    Beaten,
    /// The time ran out.
    Slow,
}

/// Follows one bounty through the ticks of a trial.
pub(super) struct BountyObserver {
    number: u32,
    takers: Vec<WalkerId>,
    deaths: u16,
    why_not_taken: Obstacle,
    why_not_completed: Obstacle,
}

impl BountyObserver {
    pub(super) fn new(bounty: &Bounty) -> Self {
        Self {
            number: bounty.number,
            takers: Vec::new(),
            deaths: 0,
            why_not_taken: Obstacle::Busy,
            why_not_completed: Obstacle::Slow,
        }
    }

    pub(super) fn hear(&mut self, event: Event) {
        let Event::Simulation { event, .. } = event else { return };
        match event {
            SimulationEvent::Taken { number, by } if number == self.number => self.takers.push(by.id),
            SimulationEvent::Quit { number, by, reason } if number == self.number => {
                self.takers.retain(|&taker| taker != by.id);
                self.why_not_completed = if reason == QuitReason::Alone { Obstacle::Alone } else { Obstacle::Beaten };
            }
            SimulationEvent::Died { who, .. } if self.takers.contains(&who.id) => {
                self.deaths += 1;
                self.why_not_completed = Obstacle::Beaten;
            }
            _ => {}
        }
    }

    /// Notes what holds back the adventurer who is nearest to taking the bounty.
    pub(super) fn ask_adventurers(&mut self, opinions: OpinionContext<'_>, bounty: &Bounty) {
        let obstacles = opinions.simulation.adventurers_of(bounty.side).filter_map(|adventurer| {
            // Each is asked as if it were free. Being busy would hide that it would not go anyway.
            let mut free = adventurer.clone();
            free.activity = Activity::Idle;
            free.profile.bounty = None;
            free.profile.shaken_until = 0;
            obstacle_of(opinions.opinion(&free, bounty).stance)
        });
        self.why_not_taken = obstacles.min().unwrap_or(Obstacle::Busy);
    }

    pub(super) fn result(&self, bounty: &Bounty) -> BountyTrialResult {
        let obstacle = if bounty.first_taken.is_some() { self.why_not_completed } else { self.why_not_taken };
        let done = match bounty.ended {
            Some(BountyEnd { tick, ending: Ending::Completed }) => Ok(tick - bounty.posted),
            Some(_) if matches!(obstacle, Obstacle::Busy | Obstacle::Slow) => Err(Obstacle::Gone),
            Some(_) | None => Err(obstacle),
        };
        BountyTrialResult { taken: bounty.first_taken.map(|tick| tick - bounty.posted), done, deaths: self.deaths }
    }
}

fn obstacle_of(stance: Stance) -> Option<Obstacle> {
    match stance {
        Stance::Willing => Some(Obstacle::Busy),
        Stance::Unmoved | Stance::Insulted => Some(Obstacle::Reward),
        Stance::Wary(Wish::Potions { .. }) => Some(Obstacle::Potions),
        Stance::Wary(Wish::Tavern) => Some(Obstacle::Tavern),
        Stance::Wary(Wish::Companion) => Some(Obstacle::Companion),
        Stance::Wary(Wish::Rest) => Some(Obstacle::Rest),
        Stance::Wary(Wish::Strength) => Some(Obstacle::Strength),
        _ => None,
    }
}
