//! The autopilot's choice under the optional rules. It strikes if it can, walking up first where that is allowed.

use crate::core::game::Dice;
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::clash::{Clash, Manner};
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::language::vocabulary::{Figure, SpellTarget, Trigger};
use crate::games::battle::engine::lineup::{Conjurer, KnownSpell, PieceId, PieceSet};
use crate::games::battle::engine::order_trial::{TrialResult, try_order};
use crate::games::battle::engine::piece_worth::PieceWorth;
use crate::games::battle::engine::position::Position;
use crate::games::battle::engine::{Abilities, Cell, Command, DefinedEffect, Effect};

/// Its own losses are divided by this, since the enemy would strike in any case.
const LOSS_DIVISOR: i64 = 2;

/// What it means to do.
#[derive(Clone, Copy)]
enum Plan {
    Order(Command),
    /// To move a piece to any of these cells.
    Move(PieceId, CellSet),
}

/// The best of some plans.
#[derive(Default)]
struct BestPlan(Option<(i64, Plan)>);

impl BestPlan {
    fn offer(&mut self, gain: i64, plan: Plan) {
        if self.0.is_none_or(|(best_gain, _)| gain > best_gain) {
            self.0 = Some((gain, plan));
        }
    }

    fn order(self, field: Field<'_>, dice: &mut Dice) -> Option<Command> {
        match self.0?.1 {
            Plan::Order(order) => Some(order),
            Plan::Move(id, cells) => Some(Command::Move(field.cell(id), cells.nth_cell(dice.roll(cells.len()))?)),
        }
    }
}

pub(super) struct OptionalRulesChoice<'a> {
    pub(super) field: Field<'a>,
    pub(super) worth: &'a PieceWorth,
    pub(super) scratch: &'a mut Position,
}

impl OptionalRulesChoice<'_> {
    #[inline(never)]
    pub(super) fn order(mut self, dice: &mut Dice) -> Command {
        let field = self.field;
        let ready = field.ready();
        let exposed = field.exposed(field.position.turn.side.other());
        let mut best = BestPlan::default();
        self.offer_hero_casts(ready, exposed, &mut best);
        let is_cast_free = field.position.active().is_some() && best.0.is_some();
        if !is_cast_free {
            for Conjurer { piece, spell } in field.conjurers(ready) {
                self.offer_cast(*piece, spell, exposed, &mut best);
            }
            for id in ready {
                self.offer_attacks(id, exposed, &mut best);
            }
        }
        if best.0.is_none() {
            ready.filter(|&id| field.may_move(id)).for_each(|id| self.offer_approach(id, &mut best));
        }
        let guard = || field.idle_orders().find(|&order| order == Command::Defend);
        best.order(field, dice).or_else(guard).unwrap_or(Command::Pass)
    }

    fn tried(&mut self, order: Command) -> i64 {
        let TrialResult { gain, loss } = try_order(self.field, self.worth, order, self.scratch);
        gain - loss / LOSS_DIVISOR
    }

    /// Under turns by speed it thinks of a spell once a round, before its first stack acts.
    fn offer_hero_casts(&mut self, ready: PieceSet, exposed: CellSet, best: &mut BestPlan) {
        let Field { lineup, position } = self.field;
        let side = position.turn.side;
        let has_begun =
            !((position.turn.acted | position.turn.moved) & self.field.living(side) & lineup.stacks).is_empty();
        if position.active().is_some() && has_begun {
            return;
        }
        let Some(caster) = self.field.ready_caster(side, ready) else { return };
        for spell in caster.spells.iter().filter(|spell| spell.mana <= position.mana[side]) {
            self.offer_cast(caster.piece, spell, exposed, best);
        }
    }

    /// It tries a spell on the greatest stack of each side that it can be cast on, or a heal on the most hurt.
    fn offer_cast(&mut self, caster: PieceId, spell: &KnownSpell, exposed: CellSet, best: &mut BestPlan) {
        let field = self.field;
        let from = field.lineup.stacks.contains(caster).then(|| field.cell(caster));
        let aims = field.spell_aims(caster, spell, exposed);
        let suits_both_sides = matches!(spell.effect, Effect::Defined(DefinedEffect { aim: SpellTarget::Any, .. }));
        let groups =
            if suits_both_sides { field.position.occupied.map(|cells| cells & aims) } else { [aims, CellSet::EMPTY] };
        for cells in groups {
            let stake = |id: PieceId| match spell.effect {
                Effect::Heal(_) => field.missing_health(id),
                _ => field.position.pieces[id].health,
            };
            let stacks = field.without_heroes(cells);
            let choices =
                if stacks.is_empty() { cells } else { stacks }.cells().map(|cell| field.position.occupant(cell));
            let Some(target) = choices.max_by_key(|&id| self.worth.of_health(id, stake(id))) else { continue };
            let Some(order) = field.cast_on(spell, from, target) else { continue };
            let gain = self.tried(order);
            if gain > 0 {
                best.offer(gain, Plan::Order(order));
            }
        }
    }

    fn offer_attacks(&mut self, id: PieceId, exposed: CellSet, best: &mut BestPlan) {
        let field = self.field;
        let from = field.cell(id);
        let aims = field.aims(id, exposed) & exposed;
        for aim in aims.cells() {
            let order = Command::Attack(from, aim);
            let Some(guess) = self.guess(&field.strike_clash(id, field.position.occupant(aim))) else { continue };
            let needs_trial = !aims.is_single() && self.hits_others(id);
            best.offer(if needs_trial { self.tried(order) } else { guess }, Plan::Order(order));
        }
        let can_shoot = !aims.is_empty() && field.reach(id) > 1;
        if can_shoot
            || field.position.turn.orders_left < 2
            || !field.may_move(id)
            || !field.allows(id, Figure::CanAttack)
        {
            return;
        }
        let within_a_move = (exposed - aims) & field.near(from, field.stamina(id).saturating_add(1));
        if within_a_move.is_empty() {
            return;
        }
        let destinations = field.destinations(id) & field.free_cells();
        for aim in within_a_move.cells() {
            let cells = destinations & field.near(aim, 1);
            if !cells.is_empty()
                && let Some(guess) = self.guess(&Clash::new(id, field.position.occupant(aim), Manner::Melee))
            {
                best.offer(guess, Plan::Move(id, cells));
            }
        }
    }

    /// Whether its attack may do more than the strikes at its target.
    fn hits_others(&self, id: PieceId) -> bool {
        let Abilities { splash, pierce, volley, .. } = self.field.lineup.fighters[id].abilities;
        splash.is_some() || pierce.is_some() || volley || self.field.position.hooks(id).reacts_to(Trigger::AfterStrike)
    }

    /// What an attack gains by its strikes and the first one in return. `None` for one that is not worth making.
    fn guess(&self, clash: &Clash<'_>) -> Option<i64> {
        let field = self.field;
        let Clash { attacker, defender, .. } = *clash;
        let damage = field.typical_damage(clash, field.count(attacker));
        let mut gain = self.worth.of_damage(field, defender, damage * field.strikes_in(clash));
        let health_left = field.position.pieces[defender].health - damage;
        if damage > 0 && health_left > 0 && field.would_retaliate(clash) {
            let survivors = field.lineup.fighters[defender].count_at(health_left).into();
            gain -= self.worth.of_damage(field, attacker, field.typical_damage(&clash.retaliation(), survivors))
                / LOSS_DIVISOR;
        }
        // A battle is decided between the stacks, so they fight even at a loss.
        (damage > 0 && (gain > 0 || field.lineup.stacks.contains(attacker))).then_some(gain)
    }

    /// Towards the enemy whose strike gains the most for each turn that it takes.
    fn offer_approach(&self, id: PieceId, best: &mut BestPlan) {
        let field = self.field;
        let reach = field.reach(id);
        let stamina = field.stamina(id);
        let manner = if reach > 1 { Manner::Shot } else { Manner::Melee };
        let pursuit = |target: PieceId| {
            let steps = field.distance(id, target).checked_sub(reach).filter(|&steps| steps > 0)?;
            let gain = self.guess(&Clash::new(id, target, manner))?;
            Some((gain.max(0) / i64::from(steps.div_ceil(stamina) + 1), target))
        };
        let pursuits = field.living(field.side(id).other()).filter_map(pursuit);
        if let Some((gain, target)) =
            pursuits.max_by_key(|&(gain, target)| (gain, std::cmp::Reverse(field.distance(id, target))))
            && let Some(cells) = self.cells_nearer(id, target)
        {
            best.offer(gain, Plan::Move(id, cells));
        }
    }

    /// The cells that bring the target within reach, or else those with the shortest way to it.
    fn cells_nearer(&self, id: PieceId, target: PieceId) -> Option<CellSet> {
        let field = self.field;
        let goal = field.cell(target);
        let from = field.cell(id);
        let free = field.destinations(id) & field.free_cells();
        let reach = field.reach(id);
        let in_reach = free & field.near(goal, reach);
        if !in_reach.is_empty() {
            let at_the_edge = in_reach - field.near(goal, reach - 1);
            return Some(if at_the_edge.is_empty() { in_reach } else { at_the_edge });
        }
        let nearest = |free: CellSet| {
            let in_a_line = || {
                (reach..field.distance(id, target))
                    .map(|radius| free & field.near(goal, radius))
                    .find(|cells| !cells.is_empty())
            };
            let mut by_path = field.walk(goal).take_while(|cells| !cells.contains(from)).map(|cells| cells & free);
            if field.flies(id) { in_a_line() } else { by_path.find(|cells| !cells.is_empty()).or_else(in_a_line) }
        };
        nearest(free - self.cells_to_shun(id, target, goal)).or_else(|| nearest(free))
    }

    /// A piece that outruns an enemy in melee stops short of its reach, and so gets the first strike.
    fn cells_to_shun(&self, id: PieceId, target: PieceId, goal: Cell) -> CellSet {
        let field = self.field;
        let its_stamina = field.stamina(target);
        let is_race = field.lineup.settings.allows_move_and_strike() && field.reach(target) == 1;
        if is_race && field.stamina(id) > its_stamina { field.near(goal, its_stamina + 1) } else { CellSet::EMPTY }
    }
}
