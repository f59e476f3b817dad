//! The search for the least army of a race that takes an object, and what that costs.

use std::sync::Arc;

use super::AssaultTarget;
use crate::core::error::Result;
use crate::core::game::{Dice, derive_seed};
use crate::core::interrupt;
use crate::games::battle::engine::{RaceId, UnitId};
use crate::games::realm::balance::economy::weekly_recruits;
use crate::games::realm::engine::fights::fight_for;
use crate::games::realm::engine::heroes::Army;
use crate::games::realm::engine::rules::PublicRules;
use crate::stats::estimate::Estimate;

pub(crate) const WIN_PERCENT: usize = 90;
/// An ample army is so many times the least.
pub(crate) const AMPLE: f64 = 3.0;
/// No larger army is tried, in weeks of recruits.
pub(crate) const MOST_WEEKS: f64 = 200.0;
/// Each army that is tried is so many times the one below.
const RUNG: f64 = 1.03;

pub(crate) struct Assault {
    pub(crate) army: Army,
    pub(crate) weeks: f64,
    pub(crate) least: ArmyRecord,
    pub(crate) ample: ArmyRecord,
}

/// How an army does, on seeds that the search never used.
pub(crate) struct ArmyRecord {
    pub(crate) wins: Estimate,
    /// In gold. A fight that is not won costs the whole army.
    pub(crate) losses: Estimate,
    /// The reward of the fights that are won, less the losses of all.
    pub(crate) net: Estimate,
}

pub(super) struct ArmySearch<'a> {
    pub(super) rules: &'a Arc<PublicRules>,
    pub(super) target: &'a AssaultTarget,
    pub(super) race: RaceId,
    pub(super) seed: u64,
    /// For each army.
    pub(super) games: usize,
}

impl ArmySearch<'_> {
    /// `None` if no army up to [`MOST_WEEKS`] is enough.
    pub(super) fn run(&self) -> Result<Option<Assault>> {
        let recruits: Vec<(UnitId, i64)> = weekly_recruits(self.rules, self.race).collect();
        let most_of_a_kind = recruits.iter().map(|&(_, count)| count).max().unwrap_or(1);
        // The lowest rung is one creature of the commonest kind.
        let weeks = |rung: usize| libm::pow(RUNG, rung as f64) * 0.51 / most_of_a_kind as f64;
        let army = |weeks: f64| {
            let mut army = Army::default();
            recruits.iter().for_each(|&(unit, count)| army.add(unit, (count as f64 * weeks).round() as u32));
            army
        };
        let rungs = (0..).take_while(|&rung| weeks(rung) <= MOST_WEEKS).count();
        let (mut low, mut high) = (0, rungs);
        while low < high {
            let middle = (low + high) / 2;
            if self.is_enough(&army(weeks(middle)))? { high = middle } else { low = middle + 1 }
        }
        // The search favours an army that was lucky. One that fresh seeds show to be too weak gives way to a larger.
        let (mut rung, mut stride) = (low, 1);
        while rung < rungs {
            let least = self.record(&army(weeks(rung)), derive_seed(self.seed, "confirmation", rung as u64))?;
            if 100.0 * least.wins.high >= WIN_PERCENT as f64 {
                let ample = self.record(&army(AMPLE * weeks(rung)), derive_seed(self.seed, "ample", 0))?;
                return Ok(Some(Assault { army: army(weeks(rung)), weeks: weeks(rung), least, ample }));
            }
            (rung, stride) = (rung + stride, 2 * stride);
        }
        Ok(None)
    }

    /// Every army meets the same defenders, with the same dice.
    fn is_enough(&self, army: &Army) -> Result<bool> {
        let (seed, mut defeats) = (derive_seed(self.seed, "search", 0), 0);
        // The hardest outcomes tend to be listed last, and end a hopeless try soonest.
        for game in (0..self.games).rev() {
            defeats += usize::from(self.fight(army, seed, game)?.0.is_none());
            if 100 * defeats > (100 - WIN_PERCENT) * self.games {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn record(&self, army: &Army, seed: u64) -> Result<ArmyRecord> {
        let fights: Vec<_> = (0..self.games).map(|game| self.fight(army, seed, game)).collect::<Result<_>>()?;
        Ok(ArmyRecord {
            wins: Estimate::share(fights.iter().filter(|(reward, _)| reward.is_some()).count() as f64, self.games),
            losses: Estimate::mean(fights.iter().map(|&(_, losses)| losses as f64)),
            net: Estimate::mean(fights.iter().map(|&(reward, losses)| (reward.unwrap_or(0) - losses) as f64)),
        })
    }

    /// The reward, if it is won, and the losses.
    fn fight(&self, army: &Army, seed: u64, game: usize) -> Result<(Option<i64>, i64)> {
        interrupt::check()?;
        let dice = &mut Dice::new(derive_seed(seed, "fight", game as u64));
        let (defenders, reward) = self.target.draw(self.rules, game, self.games, dice);
        let fought = fight_for(self.rules, self.target.kind, defenders, (self.race, army), dice);
        Ok(if fought.is_won { (Some(reward), fought.losses) } else { (None, army.worth(self.rules)) })
    }
}
