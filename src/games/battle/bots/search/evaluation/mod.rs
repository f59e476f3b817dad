//! How good a position is, without looking ahead: each side's strength, less what it is about to lose.
//!
//! The factors here were set by self-play, with random perturbations of all at once. Even the order of the arithmetic
//! matters: it decides the last bit of a score, and so some games.

mod piece_values;
mod threats;

use self::piece_values::{PieceValues, mana_worth};
use self::threats::{AttackerLanes, LANES};
use super::SearchWeights;
use crate::core::game::Side;
use crate::games::battle::bots::fighting_form::StrikeFactors;
use crate::games::battle::bots::floats::{larger, smaller};
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{MOST_PIECES, PieceId};
use crate::games::battle::engine::piece_worth::PieceWorth;

/// Poison that lasts longer counts only for this many turns.
pub(super) const MOST_POISON_TURNS: u32 = 3;

pub(super) struct OptionalRulesValues {
    factors: StrikeFactors,
    /// What orders are tried by.
    pub(super) trial_worth: PieceWorth,
}

pub(super) struct Evaluator {
    /// The side that it plays for, and whose weights these are.
    side: Side,
    weights: SearchWeights,
    values: [PieceValues; MOST_PIECES],
    attackers: [Vec<AttackerLanes>; 2],
    /// Only under the optional rules.
    optional: Option<Box<OptionalRulesValues>>,
    per_mana: [f32; 2],
    /// Of both sides together.
    starting_worth: f32,
    /// How much more the enemy's losses count than its own, in this decision.
    pub(super) impatience: f32,
    /// As this decision began.
    own_root_strength: f32,
    enemy_root_strength: f32,
}

impl Evaluator {
    pub(super) fn new(field: Field<'_>, weights: &SearchWeights) -> Self {
        let lineup = field.lineup;
        let side = field.position.turn.side;
        let mut values = [PieceValues::default(); MOST_PIECES];
        let mut starting_worth = 0.0;
        let new_optional = || {
            Box::new(OptionalRulesValues { factors: StrikeFactors::new(lineup), trial_worth: PieceWorth::new(lineup) })
        };
        let optional = lineup.needs_extras.then(new_optional);
        for (number, (values, fighter)) in (0..).zip(values.iter_mut().zip(&lineup.fighters)) {
            *values =
                PieceValues::new(fighter, number.into(), optional.as_ref().map(|optional| &optional.factors), weights);
            starting_worth += 2.0 * values.per_creature * fighter.first_count as f32;
        }
        let mut per_mana = lineup
            .casters
            .each_ref()
            .map(|caster| caster.as_ref().map_or(0.0, |caster| mana_worth(caster, starting_worth)));
        per_mana[side] *= weights.mana;
        let attackers = lineup.sides.map(|pieces| {
            let ids: Vec<PieceId> = pieces.collect();
            ids.chunks(LANES).map(|ids| AttackerLanes::new(ids, &values)).collect()
        });
        Self {
            side,
            weights: *weights,
            values,
            attackers,
            optional,
            per_mana,
            starting_worth,
            impatience: 0.0,
            own_root_strength: starting_worth,
            enemy_root_strength: starting_worth,
        }
    }

    /// Whoever steps up is struck first, so two careful players would wait for ever. Unless a draw
    /// is the best that it can hope for, each round without a wound makes this one less careful.
    pub(super) fn begin_decision(&mut self, field: Field<'_>) {
        /// With less than this share of the enemy's strength, a draw is the best that it can hope for.
        const HOPELESS_SHARE: f32 = 0.6;
        const HOPELESS_EAGERNESS: f32 = 0.1;
        /// Impatience grows by 1 in this part of the round limit, but in no more than `MOST_PATIENT_ROUNDS`.
        const PARTS_OF_THE_LIMIT: f32 = 16.0;
        const MOST_PATIENT_ROUNDS: f32 = 6.0;
        const MOST_IMPATIENCE: f32 = 4.0;

        let settings = &field.lineup.settings;
        let enemy = self.side.other();
        self.own_root_strength = self.strength(field, self.side);
        self.enemy_root_strength = self.strength(field, enemy);
        let would_lose_at_the_limit =
            100 * field.worth(enemy) > (100 + settings.limit_margin_percent) * field.worth(self.side);
        let has_a_chance = self.own_root_strength > HOPELESS_SHARE * self.enemy_root_strength;
        let eagerness = if has_a_chance || would_lose_at_the_limit { 1.0 } else { HOPELESS_EAGERNESS };
        let quiet_rounds = (field.position.turn.round - field.position.last_wound_round) as f32;
        let patience = (settings.max_rounds as f32 / PARTS_OF_THE_LIMIT).clamp(1.0, MOST_PATIENT_ROUNDS);
        self.impatience = (eagerness * (quiet_rounds / patience - 0.5)).clamp(0.0, MOST_IMPATIENCE);
    }

    /// The worth that a strike would take from its target; below zero for a backlash.
    #[inline(always)]
    pub(super) fn strike_worth(&self, field: Field<'_>, attacker: PieceId, target: PieceId) -> f32 {
        let margin = match &self.optional {
            None => (field.force(attacker) - field.armor(target)) as f32,
            Some(optional) => optional.factors.usual_damage(field, attacker, target),
        };
        self.damage_worth(field, target, margin * self.values[attacker].damage_factor)
    }

    pub(super) fn optional(&self) -> Option<&OptionalRulesValues> {
        self.optional.as_deref()
    }

    /// Of the pieces on the board.
    pub(super) fn whole_worth(&self, field: Field<'_>) -> f32 {
        field.position.alive.map(|id| 2.0 * self.values[id].per_creature * field.count(id) as f32).sum()
    }

    #[inline]
    pub(super) fn damage_worth(&self, field: Field<'_>, target: PieceId, amount: f32) -> f32 {
        smaller(amount, field.position.pieces[target].health as f32) * self.values[target].per_damage
    }

    pub(super) fn healing_worth(&self, field: Field<'_>, target: PieceId, amount: f32) -> f32 {
        smaller(amount, field.missing_health(target) as f32) * 2.0 * self.values[target].per_health
    }

    /// The score for `side`: from about -1, when it has nothing left, to 1.
    pub(super) fn score(&self, field: Field<'_>, side: Side) -> f32 {
        /// However great the threats to a side, it is taken to keep this share of its strength.
        const LEAST_KEPT: f32 = 0.1;
        /// How much more its own distant threats count than the enemy's, before impatience.
        const BASE_EAGERNESS: f32 = 1.5;
        /// The gain from an even exchange of losses.
        const TRADE_SHARE: f32 = 0.1;

        let own = self.side;
        let enemy = own.other();
        let weights = &self.weights;
        let own_strength = self.strength(field, own);
        let enemy_strength = self.strength(field, enemy);
        let (own_threats, enemy_threats) = match self.optional() {
            None => (self.threats(field, own), self.threats(field, enemy)),
            Some(optional) => self.threats_under_optional_rules(field, &optional.factors).into(),
        };
        let own_loss =
            weights.caution * self.expected_damage(field, enemy, &enemy_threats, 1.0) / (1.0 + self.impatience);
        let enemy_loss =
            self.expected_damage(field, own, &own_threats, weights.advance * (BASE_EAGERNESS + self.impatience));
        let own_left = larger(own_strength - own_loss, LEAST_KEPT * own_strength);
        let enemy_left = larger(enemy_strength - enemy_loss, LEAST_KEPT * enemy_strength);
        let mana =
            |side: Side| field.caster(side).map_or(0.0, |_| field.position.mana[side] as f32 * self.per_mana[side]);

        let lead = (own_left - enemy_left) / (own_left + enemy_left);
        let mana_and_trades =
            (mana(own) - mana(enemy) - TRADE_SHARE * weights.trade * (own_left + enemy_left)) / self.starting_worth;
        let lack_of_progress = self.impatience * (enemy_left - self.enemy_root_strength)
            / (self.own_root_strength + self.enemy_root_strength);
        let mut score = lead + mana_and_trades - lack_of_progress;
        if let Some(lead) = self.lead_at_the_round_limit(field) {
            score += lead;
        }
        if side == own { score } else { -score }
    }

    /// At the round limit the armies' prices decide, so in the last rounds they count more and more.
    #[inline(always)]
    fn lead_at_the_round_limit(&self, field: Field<'_>) -> Option<f32> {
        const CLOSING_ROUNDS: f32 = 12.0;
        const MOST_WEIGHT: f32 = 0.5;
        /// It aims for this many percent more than the margin that wins.
        const SPARE_PERCENT: f32 = 5.0;
        let settings = &field.lineup.settings;
        let nearness = 1.0 - (settings.max_rounds - field.position.turn.round) as f32 / CLOSING_ROUNDS;
        if nearness <= 0.0 {
            return None;
        }
        let own = field.worth(self.side) as f32;
        let enemy = field.worth(self.side.other()) as f32;
        let margin = (settings.limit_margin_percent as f32 + SPARE_PERCENT) / 100.0;
        Some(MOST_WEIGHT * nearness * ((own - enemy) / (smaller(own, enemy) * margin)).clamp(-1.0, 1.0))
    }

    #[inline(always)]
    fn strength(&self, field: Field<'_>, side: Side) -> f32 {
        match self.optional() {
            None => self.scaled_strength(field, side, |_| 1.0),
            Some(optional) => self.strength_with_statuses(field, side, &optional.factors),
        }
    }

    #[inline(never)]
    fn strength_with_statuses(&self, field: Field<'_>, side: Side, factors: &StrikeFactors) -> f32 {
        self.scaled_strength(field, side, |id| factors.lasting_change(field, id))
    }

    /// Each piece's worth is multiplied by its `scale`.
    #[inline(always)]
    fn scaled_strength(&self, field: Field<'_>, side: Side, scale: impl Fn(PieceId) -> f32) -> f32 {
        /// Poison to come kills creatures too, so it counts for more than its damage.
        const POISON_WEIGHT: f32 = 1.6;
        /// Orders are few, so one large stack does more than two halves. The largest is added again, times this.
        const CONCENTRATION: f32 = 1.1;
        /// A hero is worth nothing without an army, and half when its army is down to this share of its own worth.
        const HERO_ESCORT_SHARE: f32 = 0.04;
        let worth = |id: PieceId| {
            let piece = &field.position.pieces[id];
            let values = &self.values[id];
            let poison = POISON_WEIGHT * (piece.poison * i64::from(piece.poison_turns.min(MOST_POISON_TURNS))) as f32;
            let health = larger(piece.health as f32 - poison, -0.5 * values.health);
            (piece.count as f32 * values.per_creature + health * values.per_health) * scale(id)
        };
        let mut stacks = 0.0;
        let mut largest_stack = 0.0;
        for id in field.living(side) & field.lineup.stacks {
            let stack = worth(id);
            stacks += stack;
            largest_stack = larger(largest_stack, stack);
        }
        let hero = field.caster(side).map_or(0.0, |caster| worth(caster.piece));
        stacks + CONCENTRATION * largest_stack + hero * stacks / (stacks + HERO_ESCORT_SHARE * hero)
    }
}
