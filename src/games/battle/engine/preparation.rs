//! Readying a placed battle for its optional rules and defined abilities.

use super::extras::Extras;
use super::language::vocabulary::{Hooks, Operation, TargetGroup};
use super::language::{Argument, Definition};
use super::lineup::{Aura, Lineup, MOST_PIECES_A_SIDE, PieceId, PieceSet};
use super::position::Position;
use super::{Cell, Effect, PieceKind, Placed, Rules, UnitId};
use crate::core::game::Side;

/// Call it once all pieces have entered.
pub(super) fn prepare(rules: &Rules, lineup: &mut Lineup, position: &mut Position) {
    if !rules.has_optional_rules() && lineup.fighters.iter().all(|fighter| fighter.stats.shots.is_none()) {
        return;
    }
    // A caller who places pieces cannot know where obstacles are drawn.
    lineup.obstacles = lineup.obstacles - position.all_occupied();
    lineup.board = lineup.board | position.all_occupied();
    for side in Side::BOTH {
        add_summoned_stacks(rules, lineup, position, side);
    }
    for owner in lineup.sides[0] | lineup.sides[1] {
        add_hooks_and_auras(rules, lineup, owner);
    }
    let of_statuses = rules.definitions().statuses.iter().map(|status| status.definition.hooks);
    let of_fighters = lineup.fighters.iter().map(|fighter| fighter.hooks);
    lineup.hooks = of_statuses.chain(of_fighters).fold(Hooks::default(), Hooks::with);
    lineup.needs_extras = true;
    position.extras = lineup.fighters.iter().map(Extras::at_start).collect();
}

/// A side gets one stack for each kind that it could summon, as long as it has room.
fn add_summoned_stacks(rules: &Rules, lineup: &mut Lineup, position: &mut Position, side: Side) {
    let statuses = rules.definitions().statuses.iter();
    let mut kinds: Vec<UnitId> = lineup.sides[side].flat_map(|id| kinds_summoned_by(rules, lineup, id)).collect();
    kinds.extend(statuses.flat_map(|status| kinds_summoned_in(&status.definition, &[])));
    let mut next = 0;
    while next < kinds.len() && lineup.sides[side].count() < MOST_PIECES_A_SIDE {
        let unit = kinds[next];
        next += 1;
        if lineup.summoned_stack(side, unit).is_none() {
            let id = Placed::stack(rules, side, Cell::default(), unit, 0).enlist(rules, lineup, position);
            lineup.fighters[id].price = 0;
            lineup.summoned.insert(id);
            kinds.extend(kinds_summoned_by(rules, lineup, id));
        }
    }
}

fn kinds_summoned_by(rules: &Rules, lineup: &Lineup, id: PieceId) -> Vec<UnitId> {
    let definitions = rules.definitions();
    let mut kinds = Vec::new();
    for ability in &lineup.kit(id).abilities {
        kinds.extend(kinds_summoned_in(definitions.ability(ability.id), &ability.arguments));
    }
    for known in lineup.spells_of(id) {
        if let Effect::Defined(effect) = known.effect {
            kinds.extend(kinds_summoned_in(&definitions.effect(effect).definition, &rules[known.id].arguments));
        }
    }
    kinds
}

fn kinds_summoned_in(definition: &Definition, arguments: &[Argument]) -> impl Iterator<Item = UnitId> {
    let summonings = definition.reactions.iter().filter(|reaction| reaction.operation == Operation::Summon);
    summonings.filter_map(|reaction| reaction.subject.as_ref()?.word(arguments).unit)
}

fn add_hooks_and_auras(rules: &Rules, lineup: &mut Lineup, owner: PieceId) {
    for (ability, used) in rules.kit(lineup.fighters[owner].kind).abilities.iter().enumerate() {
        let definition = rules.definitions().ability(used.id);
        lineup.add_hooks(PieceSet::only(owner), definition.hooks);
        for (index, modifier) in definition.modifiers.iter().enumerate().filter(|(_, modifier)| modifier.is_aura()) {
            let group = lineup.group(modifier.targets.whom, owner);
            lineup.auras.push(Aura { group, figure: modifier.figure, owner, ability, modifier: index });
            lineup.add_hooks(group, Hooks::of_figure(modifier.figure));
        }
    }
}

impl Lineup {
    fn add_hooks(&mut self, pieces: PieceSet, hooks: Hooks) {
        for id in pieces {
            self.fighters[id].hooks = self.fighters[id].hooks.with(hooks);
        }
    }

    pub(super) fn summoned_stack(&self, side: Side, unit: UnitId) -> Option<PieceId> {
        (self.summoned & self.sides[side]).find(|&id| self.fighters[id].kind == PieceKind::Stack(unit))
    }

    /// The pieces, alive or not, that a clause of `owner` could mean by `whom`.
    #[inline]
    pub(super) fn group(&self, whom: TargetGroup, owner: PieceId) -> PieceSet {
        let side = self.fighters[owner].side;
        let itself = PieceSet::only(owner);
        match whom {
            TargetGroup::Itself => itself,
            TargetGroup::Friends => self.sides[side] - itself,
            TargetGroup::Army => self.sides[side],
            TargetGroup::Enemies => self.sides[side.other()],
            TargetGroup::Giver => self.sides[0] | self.sides[1],
            TargetGroup::Other | TargetGroup::All | TargetGroup::Behind => (self.sides[0] | self.sides[1]) - itself,
        }
    }
}
