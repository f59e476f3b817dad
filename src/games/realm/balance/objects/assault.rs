//! The search for the least army of a race that takes an object, and what that costs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::AssaultTarget;
use super::pilot::AttackPilot;
use crate::core::error::Result;
use crate::core::game::{Dice, derive_seed};
use crate::core::process::interrupt;
use crate::games::battle::engine::{RaceId, UnitId};
use crate::games::realm::balance::economy::weekly_recruits;
use crate::games::realm::engine::fight_trial::fight_for;
use crate::games::realm::engine::heroes::Army;
use crate::games::realm::engine::rules::PublicRules;
use crate::stats::estimate::Estimate;

/// An army is enough if it wins this often.
pub(crate) const WIN_PERCENT: usize = 90;
/// An ample army is this many times the least.
pub(crate) const AMPLE: f64 = 3.0;
/// No larger army is tried, in weeks of recruits.
pub(crate) const MOST_WEEKS: f64 = 200.0;
/// The armies that are tried form a ladder, each rung this many times the one below.
const RUNG_RATIO: f64 = 1.03;
/// The count of the commonest kind on the lowest rung, which just rounds to one creature.
const LOWEST_RUNG_COUNT: f64 = 0.51;

/// The least army that takes an object, and how it and an ample one do.
#[derive(Serialize, Deserialize)]
pub(crate) struct Assault {
    /// The army's size, in weeks of recruits.
    pub(crate) weeks: f64,
    pub(crate) least: ArmyRecord,
    pub(crate) ample: ArmyRecord,
}

impl Assault {
    pub(crate) fn army(&self, rules: &PublicRules, race: RaceId) -> Army {
        ArmyLadder::of(rules, race).army_of(self.weeks)
    }
}

/// How an army does, on seeds that the search never used.
#[derive(Serialize, Deserialize)]
pub(crate) struct ArmyRecord {
    pub(crate) wins: Estimate,
    /// In gold. A fight that is not won costs the whole army.
    pub(crate) losses: Estimate,
    /// The reward of the fights that are won, less the losses of all.
    pub(crate) net: Estimate,
}

struct FightResult {
    /// `None` if the fight was not won.
    reward: Option<i64>,
    losses: i64,
}

/// Armies of rising size, all in the proportions of a week's recruits.
struct ArmyLadder {
    weekly_recruits: Vec<(UnitId, i64)>,
}

impl ArmyLadder {
    fn of(rules: &PublicRules, race: RaceId) -> Self {
        Self { weekly_recruits: weekly_recruits(rules, race).collect() }
    }

    fn weeks_at(&self, rung: usize) -> f64 {
        let commonest = self.weekly_recruits.iter().map(|&(_, count)| count).max().unwrap_or(1);
        libm::pow(RUNG_RATIO, rung as f64) * LOWEST_RUNG_COUNT / commonest as f64
    }

    fn rung_count(&self) -> usize {
        (0..).take_while(|&rung| self.weeks_at(rung) <= MOST_WEEKS).count()
    }

    fn army_of(&self, weeks: f64) -> Army {
        let mut army = Army::default();
        for &(unit, count) in &self.weekly_recruits {
            army.add(unit, (count as f64 * weeks).round() as u32);
        }
        army
    }
}

pub(super) struct ArmySearch<'a> {
    pub(super) rules: &'a Arc<PublicRules>,
    pub(super) target: &'a AssaultTarget,
    pub(super) race: RaceId,
    pub(super) pilot: &'a AttackPilot,
    pub(super) seed: u64,
    /// For each army.
    pub(super) games: usize,
}

impl ArmySearch<'_> {
    /// `None` if no army up to [`MOST_WEEKS`] is enough.
    pub(super) fn run(&self) -> Result<Option<Assault>> {
        let ladder = ArmyLadder::of(self.rules, self.race);
        let rung_count = ladder.rung_count();
        let mut rung = self.bisect(&ladder)?;
        // Bisection favours an army that was lucky. One that fresh seeds show to be too weak gives way to a larger.
        let mut stride = 1;
        while rung < rung_count {
            let weeks = ladder.weeks_at(rung);
            let army = ladder.army_of(weeks);
            let least = self.record(&army, derive_seed(self.seed, "confirmation", rung as u64))?;
            if 100.0 * least.wins.high >= WIN_PERCENT as f64 {
                let ample = self.record(&ladder.army_of(AMPLE * weeks), derive_seed(self.seed, "ample", 0))?;
                return Ok(Some(Assault { weeks, least, ample }));
            }
            rung += stride;
            stride *= 2;
        }
        Ok(None)
    }

    /// The lowest rung that seems enough, or the one past the top.
    fn bisect(&self, ladder: &ArmyLadder) -> Result<usize> {
        let mut low = 0;
        let mut high = ladder.rung_count();
        while low < high {
            let middle = (low + high) / 2;
            if self.is_enough(&ladder.army_of(ladder.weeks_at(middle)))? {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        Ok(low)
    }

    /// Every army meets the same defenders, with the same dice.
    fn is_enough(&self, army: &Army) -> Result<bool> {
        let seed = derive_seed(self.seed, "search", 0);
        let mut defeats = 0;
        // The hardest outcomes tend to be listed last, and end a hopeless try soonest.
        for game in (0..self.games).rev() {
            if self.fight(army, seed, game)?.reward.is_none() {
                defeats += 1;
            }
            if 100 * defeats > (100 - WIN_PERCENT) * self.games {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn record(&self, army: &Army, seed: u64) -> Result<ArmyRecord> {
        let fights: Vec<_> = (0..self.games).map(|game| self.fight(army, seed, game)).collect::<Result<_>>()?;
        Ok(ArmyRecord {
            wins: Estimate::share(fights.iter().filter(|fight| fight.reward.is_some()).count() as f64, self.games),
            losses: Estimate::mean(fights.iter().map(|fight| fight.losses as f64)),
            net: Estimate::mean(fights.iter().map(|fight| (fight.reward.unwrap_or(0) - fight.losses) as f64)),
        })
    }

    fn fight(&self, army: &Army, seed: u64, game: usize) -> Result<FightResult> {
        interrupt::check()?;
        let dice = &mut Dice::new(derive_seed(seed, "fight", game as u64));
        let (defenders, reward) = self.target.draw(self.rules, game, self.games, dice);
        let outcome = fight_for(self.rules, self.target.kind, defenders, self.race, army, self.pilot.stand_in(), dice);
        Ok(if outcome.is_won {
            FightResult { reward: Some(reward), losses: outcome.losses }
        } else {
            FightResult { reward: None, losses: army.worth(self.rules) }
        })
    }
}
