//! The orders worth searching. Of a piece's many cells, it keeps the few that do something: bring a
//! target into range, close in without entering danger, or get out of it.

use super::evaluation::{Evaluator, larger};
use crate::core::game::Side;
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::{Cell, Command, Effect};

/// An order with a score, by which the likeliest are tried first.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) order: Command,
    pub(super) score: f32,
}

/// Attacks and casts that could do some good. A freeze and a shield need `foresight` to show theirs.
pub(super) fn blows(field: Field<'_>, evaluator: &Evaluator, foresight: bool, candidates: &mut Vec<Candidate>) {
    let (position, side) = (field.position, field.position.turn.side);
    let mut offer = |order, score: f32| {
        if score > 0.0 {
            candidates.push(Candidate { order, score });
        }
    };
    let (ready, exposed) = (field.ready(), field.exposed(side.other()));
    for id in ready {
        let (from, mut aims) = (field.cell(id), field.aims(id, exposed));
        if !field.lineup.fighters[id].abilities.volley {
            aims.cells()
                .for_each(|aim| offer(Command::Attack(from, aim), evaluator.blow(field, id, position.occupant(aim))));
            continue;
        }
        let victims = position.all_occupied() - CellSet::only(from);
        while let Some(aim) = aims.cells().next() {
            // One aim will do for all those that hit just the same pieces.
            let hits = victims & CellSet::near(aim, 1);
            let hit_all = hits.cells().fold(aims, |aims, hit| aims & CellSet::near(hit, 1));
            aims = aims - (hit_all - (victims - hits).grown());
            offer(Command::Attack(from, aim), volley_score(field, evaluator, id, hits));
        }
    }
    for &(id, spell) in field.conjurers(ready) {
        if matches!(spell.effect, Effect::Freeze(_) | Effect::Stun(_) | Effect::Shield(_)) {
            continue;
        }
        for aim in field.spell_aims(id, &spell, exposed).cells() {
            offer(
                Command::Conjure(spell.id, field.cell(id), aim),
                spell_score(field, evaluator, id, spell.effect, position.occupant(aim)),
            );
        }
    }
    let Some(caster) = field.caster(side).filter(|caster| field.may_cast(caster.piece, ready)) else { return };
    let affordable = caster.spells.iter().filter(|spell| spell.mana <= position.mana[side]);
    for spell in affordable.filter(|spell| foresight || !matches!(spell.effect, Effect::Freeze(_) | Effect::Shield(_)))
    {
        for aim in field.spell_aims(caster.piece, spell, exposed).cells() {
            offer(
                Command::Cast(spell.id, aim),
                spell_score(field, evaluator, caster.piece, spell.effect, position.occupant(aim)),
            );
        }
    }
}

fn volley_score(field: Field<'_>, evaluator: &Evaluator, id: PieceId, hits: CellSet) -> f32 {
    let side = field.position.turn.side;
    let score = |target: PieceId| match evaluator.blow(field, id, target) {
        blow if field.lineup.fighters[target].side != side => blow,
        blow => {
            if field.lineup.settings.friendly_fire {
                -blow.abs()
            } else {
                0.0
            }
        }
    };
    hits.cells().map(|cell| score(field.position.occupant(cell))).sum()
}

fn spell_score(field: Field<'_>, evaluator: &Evaluator, caster: PieceId, effect: Effect, target: PieceId) -> f32 {
    let (side, state) = (field.position.turn.side, &field.position.pieces[target]);
    let in_reach = |attacker: PieceId, victim: PieceId| {
        let stats = &field.lineup.fighters[attacker].stats;
        let near = field.cell(attacker).distance(field.cell(victim)) <= stats.range.saturating_add(stats.stamina);
        f32::from(near) * evaluator.blow(field, attacker, victim)
    };
    let menace = || field.living(side).map(|own| in_reach(target, own)).fold(0.0, larger);
    let exposure =
        |attackers: Side| field.living(attackers).map(|attacker| in_reach(attacker, target)).fold(0.0, larger);
    let whole = |power: i64| power as f32 * field.position.pieces[caster].count as f32;
    match effect {
        Effect::Damage(power) => evaluator.damage(field, target, whole(power)),
        Effect::Burst(power) => {
            let victims = field.burst_victims(target).cells().map(|cell| field.position.occupant(cell));
            victims.map(|victim| evaluator.damage(field, victim, whole(power))).sum()
        }
        Effect::Heal(power) => evaluator.healing(field, target, whole(power)),
        Effect::Poison(power, turns) => {
            let to_come = |amount: f32, turns: u32| evaluator.damage(field, target, amount * turns.min(3) as f32);
            to_come(whole(power), turns) - to_come(state.poison as f32, state.poison_turns)
        }
        Effect::Stun(turns) => {
            evaluator.blow(field, caster, target) + if state.stunned < turns { 0.7 * menace() } else { 0.0 }
        }
        Effect::Freeze(turns) if state.frozen < turns => 0.15 * larger(menace(), exposure(side)),
        Effect::Shield(turns) if state.shield < turns => 0.4 * exposure(side.other()),
        Effect::Freeze(_) | Effect::Shield(_) => 0.0,
    }
}

/// A few moves for each piece, and `Pass`.
pub(super) fn moves(field: Field<'_>, evaluator: &Evaluator, candidates: &mut Vec<Candidate>) {
    for id in field.ready().filter(|&id| field.may_move(id)) {
        let first = candidates.len();
        let mover = Mover::new(field, evaluator, id);
        mover.propose(|cell, score| {
            let order = Command::Move(mover.from, cell);
            if candidates[first..].iter().all(|candidate| candidate.order != order) {
                candidates.push(Candidate { order, score });
            }
        });
    }
    // Among the moves, doing nothing comes early: it is often as good, and never a blunder of its own.
    let typical = candidates.iter().map(|candidate| candidate.score).fold(0.0, larger);
    candidates.push(Candidate { order: Command::Pass, score: 0.3 * typical });
}

/// A cell and the worth that is at stake there.
type Stake = (Cell, f32);

/// One piece's situation.
struct Mover {
    side: Side,
    from: Cell,
    range: u32,
    stamina: u32,
    open: CellSet,
    /// The cells where the enemy could hurt it next turn.
    danger: CellSet,
    /// The enemy that could hurt it most where it stands.
    menace: Option<Stake>,
    /// The two best targets, with nearer ones counting for more.
    goals: [Stake; 2],
}

impl Mover {
    #[inline]
    fn new(field: Field<'_>, evaluator: &Evaluator, id: PieceId) -> Self {
        let (fighter, from) = (&field.lineup.fighters[id], field.cell(id));
        let (range, stamina) =
            (fighter.stats.range.min(16) + u32::from(fighter.abilities.volley), fighter.stats.stamina.min(16));
        let (mut danger, mut menace, mut goals) = (CellSet::EMPTY, None, [(from, 0.0); 2]);
        for enemy in field.living(fighter.side.other()) {
            let (other, cell) = (&field.lineup.fighters[enemy], field.cell(enemy));
            let (distance, harm, gain) =
                (from.distance(cell), evaluator.blow(field, enemy, id), evaluator.blow(field, id, enemy));
            let steps = if field.lineup.settings.orders_per_turn > 1 { other.stats.stamina.min(16) } else { 0 };
            let reach = other.stats.range.min(16) + u32::from(other.abilities.volley) + steps;
            if harm > 0.0 && harm > 0.2 * gain {
                danger = danger | CellSet::near(cell, reach);
                if distance <= reach && menace.is_none_or(|(_, worst)| harm > worst) {
                    menace = Some((cell, harm));
                }
            }
            let goal = (cell, gain * stamina as f32 / (stamina + distance.saturating_sub(range)) as f32);
            if goal.1 > goals[0].1 {
                goals = [goal, goals[0]];
            } else if goal.1 > goals[1].1 {
                goals[1] = goal;
            }
        }
        Self { side: fighter.side, from, range, stamina, open: field.destinations(id), danger, menace, goals }
    }

    #[inline]
    fn propose(&self, mut offer: impl FnMut(Cell, f32)) {
        let mut offer = |cells: Option<CellSet>, row: Cell, score: f32| {
            if let Some(cell) = cells.and_then(|cells| cells.nearest_to_row(row.y(), self.side == Side::Two)) {
                offer(cell, score);
            }
        };
        let safe = self.open - self.danger;
        for (rank, &(goal, gain)) in self.goals.iter().enumerate().filter(|(_, (_, gain))| *gain > 0.0) {
            let distance = self.from.distance(goal);
            let within_one_move = distance <= self.range + self.stamina;
            if distance > self.range && (rank == 0 || within_one_move) {
                let boldest = self.closest(self.open, goal, distance);
                let safest = self.closest(safe, goal, distance);
                if safest.is_some() && (rank == 0 || boldest.is_some_and(|cells| !(cells & safe).is_empty())) {
                    offer(safest, goal, if within_one_move { gain } else { 0.7 * gain });
                }
                if boldest.is_some_and(|cells| (cells & safe).is_empty()) {
                    // At the edge of its range, a shooter is farthest from harm.
                    let edge = boldest
                        .map(|cells| cells - CellSet::near(goal, self.range - 1))
                        .filter(|cells| !cells.is_empty());
                    offer(edge.or(boldest), goal, if within_one_move { 0.9 * gain } else { 0.5 * gain });
                }
            }
        }
        if let Some((enemy, harm)) = self.menace {
            let refuge = if safe.is_empty() { self.open } else { safe };
            let mut rings =
                (0..self.from.distance(enemy) + self.stamina).rev().map(|radius| refuge - CellSet::near(enemy, radius));
            offer(
                rings.find(|cells| !cells.is_empty()),
                self.from,
                if safe.is_empty() { 0.2 * harm } else { 0.8 * harm },
            );
            offer(
                self.closest(safe, self.goals[0].0, 16).filter(|_| self.goals[0].1 > 0.0),
                self.goals[0].0,
                0.7 * harm,
            );
        }
    }

    /// Those of `cells` that are nearest to having `goal` in range, if they are less than `limit` from it.
    #[inline]
    fn closest(&self, cells: CellSet, goal: Cell, limit: u32) -> Option<CellSet> {
        if cells.is_empty() {
            return None;
        }
        let least = self.from.distance(goal).saturating_sub(self.stamina).max(self.range);
        (least..limit).map(|radius| cells & CellSet::near(goal, radius)).find(|cells| !cells.is_empty())
    }
}
