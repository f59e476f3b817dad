//! Why a kind is worth what it is: what its stacks did in the games of a price experiment.

use super::abilities::AbilityKind;
use super::battle_record::StackRecord;
use super::price_experiment::PriceExperiment;
use crate::games::battle::engine::{PieceKind, UnitId};
use crate::stats::estimate::Estimate;

pub(crate) struct KindPerformance {
    pub(crate) unit: UnitId,
    /// The stacks of it that were fielded.
    pub(crate) stacks: usize,
    /// The health that it took from enemies, for each 100 gold of its listed price.
    pub(crate) dealt: Estimate,
    /// Likewise the health that it lost.
    pub(crate) taken: Estimate,
    pub(crate) rounds_lived: Estimate,
    /// The share of its stacks that lived to the end.
    pub(crate) survived: Estimate,
    /// The share that never got an order.
    pub(crate) idle: Estimate,
    /// Each of its abilities that fires, with the times that it made a difference in a battle.
    pub(crate) firings: Vec<(AbilityKind, Estimate)>,
}

impl PriceExperiment {
    /// For each kind that was fielded, in the ruleset's order.
    pub(super) fn performances(&self) -> Vec<KindPerformance> {
        let mut stacks_of = vec![Vec::new(); self.rules.units().len()];
        for stack in self.games.iter().flat_map(|game| game.record.all_stacks()) {
            stacks_of[stack.unit().index()].push(stack);
        }
        let fielded = self.rules.units().zip(stacks_of).filter(|(_, stacks)| !stacks.is_empty());
        fielded.map(|(unit, stacks)| self.performance(unit, &stacks)).collect()
    }

    fn performance(&self, unit: UnitId, stacks: &[&StackRecord]) -> KindPerformance {
        let kind = &self.rules[unit];
        let at_least_0 = |estimate: Estimate| estimate.map(|figure| figure.max(0.0));
        let for_100_gold = |health: fn(&StackRecord) -> i64| {
            let hundreds = |stack: &StackRecord| f64::from(stack.first_count) * kind.price as f64 / 100.0;
            at_least_0(Estimate::ratio(stacks.iter().map(|stack| (health(stack) as f64, hundreds(stack)))))
        };
        let mean = |figure: &dyn Fn(&StackRecord) -> u16| {
            at_least_0(Estimate::mean(stacks.iter().map(|stack| figure(stack).into())))
        };
        let share = |counts: fn(&StackRecord) -> bool| {
            Estimate::share(stacks.iter().filter(|stack| counts(stack)).count() as f64, stacks.len())
        };
        let piece = PieceKind::Stack(unit);
        let with_firings = |ability: AbilityKind| {
            let counter = ability.counter(&self.rules, piece)?;
            Some((ability, mean(&|stack| stack.firings[counter])))
        };
        KindPerformance {
            unit,
            stacks: stacks.len(),
            dealt: for_100_gold(|stack| stack.dealt),
            taken: for_100_gold(|stack| stack.taken),
            rounds_lived: mean(&|stack| stack.rounds_lived),
            survived: share(|stack| stack.survivors > 0),
            idle: share(|stack| !stack.was_given_an_order),
            firings: AbilityKind::all_of(&self.rules, piece).into_iter().filter_map(with_firings).collect(),
        }
    }
}
