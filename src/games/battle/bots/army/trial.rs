//! Choosing an army by trial battles on the ruleset at hand.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Plan, Recruiter, Strategy};
use crate::core::game::{Dice, Game, Side};
use crate::core::input::fields::Fields;
use crate::games::battle::engine::autopilot::Autopilot;
use crate::games::battle::engine::{Battle, Career, Phase, RaceId, Rules};

/// A trial that lasts longer is judged by what is left, so that a stand-off cannot take for ever.
const MOST_ORDERS: u32 = 600;

/// The armies that came out best, for each purse and for a given race or any.
type Findings = BTreeMap<(i64, Option<RaceId>), Vec<Plan>>;

pub(super) struct Trials {
    rules: Arc<Rules>,
    candidates: usize,
    battles: u32,
    keep: usize,
    /// They depend on nothing else, so it does not matter which game asks first.
    findings: Mutex<Findings>,
}

impl Trials {
    pub(super) fn read(fields: &mut Fields<'_>, rules: &Arc<Rules>) -> Self {
        Self {
            rules: Arc::clone(rules),
            candidates: fields.optional_number("candidates", 2..=2000).unwrap_or(96),
            battles: fields.optional_number("battles", 1..=500).unwrap_or(24),
            keep: fields.optional_number("keep", 1..=2000).unwrap_or(6),
            findings: Mutex::default(),
        }
    }

    pub(super) fn pick(&self, owner: &Recruiter, purse: i64, race: Option<RaceId>, dice: &mut Dice) -> Plan {
        let mut findings = self.findings.lock().unwrap_or_else(PoisonError::into_inner);
        let best = findings.entry((purse, race)).or_insert_with(|| self.hold(owner, purse, race));
        best[dice.roll(best.len() as u32) as usize].clone()
    }

    /// Successive halving: all meet the same opponents, and the better half goes on.
    fn hold(&self, owner: &Recruiter, purse: i64, race: Option<RaceId>) -> Vec<Plan> {
        let dice = &mut Dice::new(0);
        let drawing = Recruiter { race, hero: owner.hero, strategy: Strategy::Random(1, 3) };
        let rivals = Recruiter { strategy: Strategy::Random(1, 3), ..Recruiter::default() };
        let mut field: Vec<(u32, Plan)> = Vec::new();
        for plan in (0..self.candidates).map(|_| drawing.plan(&self.rules, purse, race, dice)) {
            if field.iter().all(|(_, entered)| *entered != plan) {
                field.push((0, plan));
            }
        }
        while field.len() > self.keep {
            for seed in 0..self.battles {
                let rival = rivals.plan(&self.rules, purse, None, dice);
                for (points, plan) in &mut field {
                    let side = Side::BOTH[seed as usize % 2];
                    let plans = if side == Side::One { [&*plan, &rival] } else { [&rival, &*plan] };
                    *points += self.winner(plans, purse, seed.into()).map_or(1, |winner| 2 * u32::from(winner == side));
                }
            }
            field.sort_by_key(|&(points, _)| std::cmp::Reverse(points));
            field.truncate(self.keep.max(field.len() / 2));
        }
        field.into_iter().map(|(_, plan)| plan).collect()
    }

    fn winner(&self, plans: [&Plan; 2], gold: i64, seed: u64) -> Option<Side> {
        let career = Career { gold, ..Career::new(&self.rules) };
        let mut battle = Battle::with_careers(Arc::clone(&self.rules), seed, [career; 2]);
        let (mut pilot, mut dice) = (Autopilot::default(), Dice::new(!seed));
        while battle.outcome().is_none() && battle.orders_given() < MOST_ORDERS {
            let side = battle.to_move()?;
            let command = match battle.phase() {
                Phase::Battle => pilot.order(battle.field(), &mut dice),
                _ => plans[side].next_command(battle.view(side)),
            };
            battle.apply(command, &mut |_| {}).ok()?;
        }
        let richer =
            || Side::BOTH.into_iter().find(|&side| battle.field().worth(side) > battle.field().worth(side.other()));
        battle.outcome().map_or_else(richer, |outcome| outcome.winner)
    }
}
