//! Choosing an army by trial battles on the ruleset at hand.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::{ArmyPlan, ArmyPlanner, ArmyStrategy, HeroPick};
use crate::core::game::{Dice, Game, Side, ignore_event};
use crate::core::input::fields::Fields;
use crate::games::battle::engine::autopilot::Autopilot;
use crate::games::battle::engine::{Battle, Career, Phase, RaceId, Rules};
use crate::harness::tournament::half_points;

/// A trial that lasts longer is judged by what is left, so that a stand-off cannot take for ever.
const MOST_ORDERS: u32 = 600;
/// How both the candidates and their opponents are drawn.
const FEW_STACKS: ArmyStrategy = ArmyStrategy::Random(1..=3);

/// The armies that came out best, for each purse and for a given race or any.
type TrialWinners = BTreeMap<(i64, Option<RaceId>), Vec<ArmyPlan>>;

pub(super) struct ArmyTrials {
    rules: Arc<Rules>,
    candidates: usize,
    /// For each candidate, in each halving.
    battles: u32,
    keep: usize,
    /// A cache. The winners depend on nothing but the key, so it does not matter which game asks first.
    winners: Mutex<TrialWinners>,
}

struct TrialArmy {
    plan: ArmyPlan,
    half_points: u32,
}

impl ArmyTrials {
    pub(super) fn read(fields: &mut Fields<'_>, rules: &Arc<Rules>) -> Self {
        Self {
            rules: Arc::clone(rules),
            candidates: fields.optional_number("candidates", 2..=2000).unwrap_or(96),
            battles: fields.optional_number("battles", 1..=500).unwrap_or(24),
            keep: fields.optional_number("keep", 1..=2000).unwrap_or(6),
            winners: Mutex::default(),
        }
    }

    /// One of the best armies, at random.
    pub(super) fn pick(&self, hero: HeroPick, purse: i64, race: Option<RaceId>, dice: &mut Dice) -> ArmyPlan {
        let mut winners = self.winners.lock().unwrap_or_else(PoisonError::into_inner);
        let best = winners.entry((purse, race)).or_insert_with(|| self.best_armies(hero, purse, race));
        best[dice.roll(best.len() as u32) as usize].clone()
    }

    /// Successive halving: all meet the same opponents, and the better half goes on.
    fn best_armies(&self, hero: HeroPick, purse: i64, race: Option<RaceId>) -> Vec<ArmyPlan> {
        let dice = &mut Dice::new(0);
        let own = ArmyPlanner { race, hero, strategy: FEW_STACKS };
        let rivals = ArmyPlanner { strategy: FEW_STACKS, ..ArmyPlanner::default() };
        let mut armies: Vec<TrialArmy> = Vec::new();
        for _ in 0..self.candidates {
            let plan = own.plan(&self.rules, purse, race, dice);
            if armies.iter().all(|army| army.plan != plan) {
                armies.push(TrialArmy { plan, half_points: 0 });
            }
        }
        while armies.len() > self.keep {
            for seed in 0..self.battles {
                let rival = rivals.plan(&self.rules, purse, None, dice);
                let side = Side::BOTH[seed as usize % 2];
                for army in &mut armies {
                    let plans = if side == Side::One { [&army.plan, &rival] } else { [&rival, &army.plan] };
                    let winner = self.winner(plans, purse, seed.into());
                    army.half_points += u32::from(half_points::scored_by(side, winner));
                }
            }
            armies.sort_by_key(|army| Reverse(army.half_points));
            armies.truncate(self.keep.max(armies.len() / 2));
        }
        armies.into_iter().map(|army| army.plan).collect()
    }

    fn winner(&self, plans: [&ArmyPlan; 2], gold: i64, seed: u64) -> Option<Side> {
        let career = Career { gold, ..Career::new(&self.rules) };
        let mut battle = Battle::with_careers(Arc::clone(&self.rules), seed, [career; 2]);
        let mut pilot = Autopilot::default();
        let mut dice = Dice::new(!seed);
        while battle.outcome().is_none() && battle.orders_given() < MOST_ORDERS {
            let side = battle.to_move()?;
            let command = match battle.phase() {
                Phase::Battle => pilot.order(battle.field(), &mut dice),
                _ => plans[side].next_command(battle.view(side)),
            };
            battle.apply(command, &mut ignore_event).ok()?;
        }
        match battle.outcome() {
            Some(outcome) => outcome.winner,
            None => {
                Side::BOTH.into_iter().find(|&side| battle.field().worth(side) > battle.field().worth(side.other()))
            }
        }
    }
}
