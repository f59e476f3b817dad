//! How good a position is, without looking ahead: each side's strength, less what it is about to lose.

use std::array::from_fn;

use super::Weights;
use crate::core::game::Side;
use crate::games::battle::engine::Effect;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{Fighter, MOST_PIECES, PieceId};

/// Attackers are weighed this many at a time, which the compiler turns into vector instructions.
const LANES: usize = 4;
type Lanes = [f32; LANES];

/// The rounds before the limit in which the armies' prices start to count.
const CLOSING_ROUNDS: f32 = 12.0;

// The factors in this file were set by self-play, with random perturbations of all at once.

/// How much of a threat comes true, for the side to move and for the other.
const OWN_TURN: f32 = 0.72;
const NEXT_TURN: f32 = 0.22;
/// What a side's largest stack counts for once more.
const CONCENTRATION: f32 = 1.1;
/// A hero strikes at full force until it falls, and casts.
const HERO: f32 = 2.7;

/// What stays the same about a piece.
#[derive(Clone, Copy, Default)]
struct Traits {
    /// Half a creature's worth is in its being alive, and half in its health.
    per_creature: f32,
    per_health: f32,
    /// The worth lost for each point of damage.
    per_damage: f32,
    health: f32,
    attack: f32,
    armor: f32,
    /// What its abilities multiply its damage by, roughly.
    punch: f32,
    range: f32,
    stamina: f32,
}

impl Traits {
    fn new(fighter: &Fighter, is_hero: bool, weights: &Weights) -> Self {
        let (stats, abilities) = (fighter.stats, fighter.abilities);
        let share = |percent: Option<u16>| f32::from(percent.unwrap_or(0)) / 100.0;
        let poison = abilities.poison.map_or(0.0, |poison| share(Some(poison.percent)) * poison.turns.min(3) as f32);
        let spread = share(abilities.splash) + share(abilities.pierce) + f32::from(abilities.volley);
        let punch = 1.0 + share(abilities.double_strike).min(1.0) + 0.6 * poison + 0.15 * spread;
        let (health, attack) = (stats.health as f32, stats.attack as f32);
        let range = (stats.range.min(16) + u32::from(abilities.volley)) as f32;
        let lives = if abilities.resurrect { 1.8 } else { 1.0 };
        let toughness = health * lives + 3.0 * stats.armor as f32;
        let reach = 1.0 + 0.11 * weights.shooters * (range.min(8.0) - 1.0);
        let worth = (toughness * attack.max(health / 50.0) * punch).sqrt()
            * reach
            * if is_hero { HERO * weights.hero } else { 1.0 };
        Self {
            per_creature: worth / 2.0,
            per_health: worth / 2.0 / health,
            per_damage: worth / health / lives * if is_hero { 0.7 } else { 1.0 },
            health,
            attack,
            armor: stats.armor as f32,
            punch,
            range,
            stamina: stats.stamina.min(16) as f32,
        }
    }
}

/// Up to [`LANES`] pieces of one side, as attackers.
#[derive(Clone, Copy, Default)]
struct Squad {
    ids: [PieceId; LANES],
    attack: Lanes,
    punch: Lanes,
    range: Lanes,
    stamina: Lanes,
}

/// A side's blows at the other, as worth that they would take.
#[derive(Default)]
struct Threats {
    /// The best that is in range, and the sum of each piece's best.
    best_in_range: f32,
    all_in_range: f32,
    /// The best that is one move away or less.
    best_in_reach: f32,
    /// The best of all and the sum of each piece's best, each less for every move that it needs.
    best_prospect: f32,
    all_prospects: f32,
}

pub(super) struct Evaluator {
    /// The side whose style this is.
    side: Side,
    weights: Weights,
    traits: [Traits; MOST_PIECES],
    /// A spare lane repeats a piece, with no attack.
    squads: [Vec<Squad>; 2],
    per_mana: [f32; 2],
    /// Both sides' worth at the start.
    whole: f32,
    /// How much more the enemy's losses count than its own, in this decision.
    pub(super) impatience: f32,
    /// Its own and the enemy's, as this decision began.
    root_strengths: (f32, f32),
}

/// Unlike `f32::max`, this is one instruction, since it does not mind NaN.
#[inline]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

impl Evaluator {
    pub(super) fn new(field: Field<'_>, weights: &Weights) -> Self {
        let (lineup, side) = (field.lineup, field.position.turn.side);
        let mut traits = [Traits::default(); MOST_PIECES];
        for (id, fighter) in lineup.fighters.iter().enumerate() {
            traits[id] = Traits::new(fighter, !lineup.stacks.contains(id), weights);
        }
        let worth = |(traits, fighter): (&Traits, &Fighter)| 2.0 * traits.per_creature * fighter.first_count as f32;
        let whole: f32 = traits.iter().zip(&lineup.fighters).map(worth).sum();
        let per_mana = Side::BOTH.map(|owner| {
            let Some(caster) = &lineup.casters[owner] else { return 0.0 };
            let power = caster.spells.iter().map(|spell| {
                let power = match spell.effect {
                    Effect::Damage(power) | Effect::Burst(power) | Effect::Heal(power) => power as f32,
                    Effect::Poison(power, turns) => power as f32 * turns.min(3) as f32,
                    _ => 0.0,
                };
                power * 0.6 / spell.mana.max(1) as f32
            });
            let full = caster.full_mana.max(1) as f32;
            let usual = 0.45 * power.fold(0.0, larger).clamp(0.03 * whole / full, 0.2 * whole / full);
            usual * if owner == side { weights.mana } else { 1.0 }
        });
        let squads = lineup.sides.map(|pieces| {
            let squad = |ids: &[PieceId]| {
                let lanes = |figure: fn(&Traits) -> f32, spare: f32| {
                    from_fn(|lane| ids.get(lane).map_or(spare, |&id| figure(&traits[id])))
                };
                Squad {
                    ids: from_fn(|lane| ids[lane % ids.len()]),
                    attack: lanes(|traits| traits.attack, 0.0),
                    punch: lanes(|traits| traits.punch, 1.0),
                    range: lanes(|traits| traits.range, 1.0),
                    stamina: lanes(|traits| traits.stamina, 1.0),
                }
            };
            pieces.collect::<Vec<_>>().chunks(LANES).map(squad).collect()
        });
        Self {
            side,
            weights: *weights,
            traits,
            squads,
            per_mana,
            whole,
            impatience: 0.0,
            root_strengths: (whole, whole),
        }
    }

    /// Whoever steps up is struck first, so two careful players would wait for ever. Unless a draw
    /// is the best that it can hope for, each round without a wound makes this one less careful.
    pub(super) fn begin_decision(&mut self, field: Field<'_>) {
        let (own, other) = (self.strength(field, self.side), self.strength(field, self.side.other()));
        let margin = 100 + field.lineup.settings.limit_margin_percent;
        let would_lose = 100 * field.worth(self.side.other()) > margin * field.worth(self.side);
        let quiet = (field.position.turn.round - field.position.last_wound_round) as f32;
        let patience = (field.lineup.settings.max_rounds as f32 / 16.0).clamp(1.0, 6.0);
        let eagerness = if own > 0.6 * other || would_lose { 1.0 } else { 0.1 };
        self.impatience = (eagerness * (quiet / patience - 0.5)).clamp(0.0, 4.0);
        self.root_strengths = (own, other);
    }

    /// The worth that a strike would take from its target; below zero for a backlash.
    #[inline]
    pub(super) fn blow(&self, field: Field<'_>, attacker: PieceId, target: PieceId) -> f32 {
        self.damage(field, target, (field.force(attacker) - field.armor(target)) as f32 * self.traits[attacker].punch)
    }

    #[inline]
    pub(super) fn damage(&self, field: Field<'_>, target: PieceId, amount: f32) -> f32 {
        smaller(amount, field.position.pieces[target].health as f32) * self.traits[target].per_damage
    }

    pub(super) fn healing(&self, field: Field<'_>, target: PieceId, amount: f32) -> f32 {
        smaller(amount, field.missing_health(target) as f32) * 2.0 * self.traits[target].per_health
    }

    /// The score for `side`: from about -1, when it has nothing left, to 1.
    pub(super) fn score(&self, field: Field<'_>, side: Side) -> f32 {
        let (own, other, weights) = (self.side, self.side.other(), &self.weights);
        let (own_strength, other_strength) = (self.strength(field, own), self.strength(field, other));
        let (threats, dangers) = (self.threats(field, own), self.threats(field, other));
        let settings = &field.lineup.settings;
        let kept = larger(
            own_strength - weights.caution * self.toll(field, other, &dangers, 1.0) / (1.0 + self.impatience),
            0.1 * own_strength,
        );
        let left = larger(
            other_strength - self.toll(field, own, &threats, weights.advance * (1.5 + self.impatience)),
            0.1 * other_strength,
        );
        let mana = Side::BOTH
            .map(|side| field.caster(side).map_or(0.0, |_| field.position.mana[side] as f32 * self.per_mana[side]));
        let mut score = (kept - left) / (kept + left)
            + (mana[own] - mana[other] - 0.1 * weights.trade * (kept + left)) / self.whole
            - self.impatience * (left - self.root_strengths.1) / (self.root_strengths.0 + self.root_strengths.1);
        let closing = 1.0 - (settings.max_rounds - field.position.turn.round) as f32 / CLOSING_ROUNDS;
        if closing > 0.0 {
            let (worth, rival) = (field.worth(own) as f32, field.worth(other) as f32);
            let margin = (settings.limit_margin_percent as f32 + 5.0) / 100.0;
            score += 0.5 * closing * ((worth - rival) / (smaller(worth, rival) * margin)).clamp(-1.0, 1.0);
        }
        if side == own { score } else { -score }
    }

    #[inline(always)]
    fn strength(&self, field: Field<'_>, side: Side) -> f32 {
        let worth = |id: PieceId| {
            let (piece, traits) = (&field.position.pieces[id], &self.traits[id]);
            let doomed = 1.6 * (piece.poison * i64::from(piece.poison_turns.min(3))) as f32;
            piece.count as f32 * traits.per_creature
                + larger(piece.health as f32 - doomed, -0.5 * traits.health) * traits.per_health
        };
        let living = (field.living(side) & field.lineup.stacks).map(worth);
        let (stacks, largest) = living.fold((0.0, 0.0), |(sum, largest), worth| (sum + worth, larger(largest, worth)));
        let hero = field.caster(side).map_or(0.0, |caster| worth(caster.piece));
        // Orders are few, so one large stack does more than two halves. A hero is worth nothing without an army.
        stacks + CONCENTRATION * largest + hero * stacks / (stacks + 0.04 * hero)
    }

    #[inline(always)]
    fn threats(&self, field: Field<'_>, side: Side) -> Threats {
        let (position, turn) = (field.position, &field.position.turn);
        let (mut idle, mut rooted) = (turn.acted.0, turn.moved.0);
        for id in position.afflicted {
            idle |= u32::from(position.pieces[id].stunned > 0) << id;
            rooted |= u32::from(position.pieces[id].frozen > 0) << id;
        }
        let mut threats = Threats::default();
        for squad in &self.squads[side] {
            let pieces = squad.ids.map(|id| &position.pieces[id]);
            let (x, y) = (pieces.map(|piece| f32::from(piece.cell.x())), pieces.map(|piece| f32::from(piece.cell.y())));
            let force: Lanes = from_fn(|i| pieces[i].count as i32 as f32 * squad.attack[i]);
            let unless = |set: u32| squad.ids.map(|id| (!set >> id & 1) as i32 as f32);
            let (ready, mobile) = (unless(idle), unless(rooted));
            let (mut in_range, mut in_reach, mut prospect) = ([0.0; LANES], [0.0; LANES], [0.0; LANES]);
            for id in field.living(side.other()) {
                let (target, traits) = (&position.pieces[id], &self.traits[id]);
                let (to_x, to_y) = (f32::from(target.cell.x()), f32::from(target.cell.y()));
                let (armor, health) = (target.count as f32 * traits.armor, target.health as f32);
                let gap: Lanes =
                    from_fn(|i| larger(larger((to_x - x[i]).abs(), (to_y - y[i]).abs()) - squad.range[i], 0.0));
                let blow: Lanes = from_fn(|i| smaller((force[i] - armor) * squad.punch[i], health) * traits.per_damage);
                prospect =
                    from_fn(|i| larger(prospect[i], blow[i] * squad.stamina[i] / (squad.stamina[i] + 0.5 * gap[i])));
                if target.shield == 0 {
                    in_range = from_fn(|i| larger(in_range[i], if gap[i] <= 0.0 { blow[i] } else { 0.0 }));
                    in_reach = from_fn(|i| {
                        larger(in_reach[i], if gap[i] <= squad.stamina[i] * mobile[i] { blow[i] } else { 0.0 })
                    });
                }
            }
            let (in_range, in_reach): (Lanes, Lanes) =
                (from_fn(|i| in_range[i] * ready[i]), from_fn(|i| in_reach[i] * ready[i]));
            threats.best_in_range = larger(threats.best_in_range, largest(in_range));
            threats.all_in_range += total(in_range);
            threats.best_in_reach = larger(threats.best_in_reach, largest(in_reach));
            threats.best_prospect = larger(threats.best_prospect, largest(prospect));
            threats.all_prospects += total(prospect);
        }
        threats
    }

    /// The worth that a side's threats can be expected to take.
    #[inline]
    fn toll(&self, field: Field<'_>, side: Side, threats: &Threats, eagerness: f32) -> f32 {
        let turn = &field.position.turn;
        let (orders, likelihood) = if turn.side == side {
            (turn.orders_left, OWN_TURN)
        } else {
            (field.lineup.settings.orders_per_turn, NEXT_TURN)
        };
        let others = threats.all_in_range - threats.best_in_range;
        let next_turn = if orders == 1 {
            threats.best_in_range + 0.18 * others
        } else {
            larger(threats.best_in_range + 0.7 * others, threats.best_in_reach)
        };
        likelihood * next_turn
            + 0.05 * threats.best_in_reach
            + eagerness * (0.11 * threats.best_prospect + 0.035 * threats.all_prospects)
    }
}

#[inline]
fn largest([a, b, c, d]: Lanes) -> f32 {
    larger(larger(a, c), larger(b, d))
}

#[inline]
fn total([a, b, c, d]: Lanes) -> f32 {
    (a + c) + (b + d)
}
