//! How good a position is, without looking ahead: each side's strength, less what it is about to lose.
//!
//! The factors here were set by self-play, with random perturbations of all at once. Even the order of the arithmetic
//! matters: it decides the last bit of a score, and so some games.

use super::SearchWeights;
use crate::core::game::Side;
use crate::games::battle::bots::fighting_form::{Form, Matchups};
use crate::games::battle::bots::floats::{larger, one_if, smaller};
use crate::games::battle::engine::arrays::array_of;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{Caster, Fighter, MOST_PIECES, PieceId, PieceSet};
use crate::games::battle::engine::piece_worth::PieceWorth;
use crate::games::battle::engine::{Cell, Effect, PieceKind};

/// Attackers are weighed this many at a time, which the compiler turns into vector instructions.
const LANES: usize = 4;
type Lanes = [f32; LANES];

/// How much a prospect is discounted for each move that it needs.
const MOVE_DISCOUNT: f32 = 0.5;
/// Poison that lasts longer counts only for this many turns.
pub(super) const MOST_POISON_TURNS: u32 = 3;

/// What stays the same about a piece.
#[derive(Clone, Copy, Default)]
struct PieceValues {
    /// Half a creature's worth is in its being alive, and half in its health.
    per_creature: f32,
    per_health: f32,
    /// The worth lost for each point of damage.
    per_damage: f32,
    health: f32,
    attack: f32,
    armor: f32,
    /// What its abilities multiply its damage by, roughly.
    damage_factor: f32,
    range: f32,
    stamina: f32,
}

impl PieceValues {
    fn new(fighter: &Fighter, id: PieceId, matchups: Option<&Matchups>, weights: &SearchWeights) -> Self {
        const RESURRECTION_LIVES: f32 = 1.8;
        const HEALTH_PER_ARMOR: f32 = 3.0;
        /// Even a piece that cannot strike is in the way, so it counts as having an attack of its health over this.
        const HEALTH_PER_LEAST_ATTACK: f32 = 50.0;
        const LEAST_MEAN_FACTOR: f32 = 0.1;
        const WORTH_PER_RANGE: f32 = 0.11;
        const MOST_USEFUL_RANGE: f32 = 8.0;
        /// A hero strikes at full force until it falls, and casts.
        const HERO_WORTH: f32 = 2.7;
        /// For the same reason, a wound that does not kill a hero matters less.
        const HERO_WOUND_SHARE: f32 = 0.7;

        let is_hero = matches!(fighter.kind, PieceKind::Hero(_));
        let health = fighter.stats.health as f32;
        let Form { force: attack, armor, frailty } =
            matchups.map_or(Form::plain(&fighter.stats), |all| all.usual_form[id]);
        let range = fighter.striking_range() as f32;
        let damage_factor = damage_factor(fighter);
        let mean_factor = damage_factor * matchups.map_or(1.0, |all| all.mean_factor[id].max(LEAST_MEAN_FACTOR));
        let lives = if fighter.abilities.resurrect { RESURRECTION_LIVES } else { 1.0 };
        let toughness = health * lives / frailty + HEALTH_PER_ARMOR * armor;
        let range_factor = 1.0 + WORTH_PER_RANGE * weights.shooters * (range.min(MOST_USEFUL_RANGE) - 1.0);
        let hero_factor = if is_hero { HERO_WORTH * weights.hero } else { 1.0 };
        let worth = (toughness * attack.max(health / HEALTH_PER_LEAST_ATTACK) * mean_factor).sqrt()
            * range_factor
            * hero_factor;
        let wound_share = if is_hero { HERO_WOUND_SHARE } else { 1.0 };
        Self {
            per_creature: worth / 2.0,
            per_health: worth / 2.0 / health,
            per_damage: worth / health / lives * wound_share,
            health,
            attack,
            armor,
            damage_factor,
            range,
            stamina: fighter.stats.stamina.min(Cell::LONGEST_EDGE) as f32,
        }
    }
}

fn damage_factor(fighter: &Fighter) -> f32 {
    const POISON_SHARE: f32 = 0.6;
    /// Splash, pierce and volley need a second enemy in the right place.
    const AREA_SHARE: f32 = 0.15;
    let abilities = fighter.abilities;
    let share = |percent: Option<u16>| f32::from(percent.unwrap_or(0)) / 100.0;
    let poison =
        abilities.poison.map_or(0.0, |poison| share(Some(poison.percent)) * poison.turns.min(MOST_POISON_TURNS) as f32);
    let volley = if abilities.volley { 1.0 } else { 0.0 };
    let area = share(abilities.splash) + share(abilities.pierce) + volley;
    1.0 + share(abilities.double_strike).min(1.0) + POISON_SHARE * poison + AREA_SHARE * area
}

/// What a point of a hero's unspent mana is worth, by its best spell.
fn mana_worth(caster: &Caster, starting_worth: f32) -> f32 {
    const WORTH_PER_POWER: f32 = 0.6;
    // Whatever the spells, full mana is taken to be worth between these shares of both armies.
    const LEAST_SHARE: f32 = 0.03;
    const MOST_SHARE: f32 = 0.2;
    /// Mana that is kept is worth less than mana that is used, or it would never be spent.
    const UNSPENT_SHARE: f32 = 0.45;
    let per_mana = caster.spells.iter().map(|spell| {
        let power = match spell.effect {
            Effect::Damage(power) | Effect::Burst(power) | Effect::Heal(power) => power as f32,
            Effect::Poison(power, turns) => power as f32 * turns.min(MOST_POISON_TURNS) as f32,
            Effect::Defined(effect) => effect.power as f32,
            Effect::Freeze(_) | Effect::Stun(_) | Effect::Shield(_) => 0.0,
        };
        power * WORTH_PER_POWER / spell.mana.max(1) as f32
    });
    let full_mana = caster.full_mana.max(1) as f32;
    let least = LEAST_SHARE * starting_worth / full_mana;
    let most = MOST_SHARE * starting_worth / full_mana;
    UNSPENT_SHARE * per_mana.fold(0.0, larger).clamp(least, most)
}

/// Up to [`LANES`] pieces of one side, as attackers. A spare lane repeats a piece, with no attack.
#[derive(Clone, Copy, Default)]
struct AttackerLanes {
    ids: [PieceId; LANES],
    attack: Lanes,
    damage_factor: Lanes,
    range: Lanes,
    stamina: Lanes,
}

impl AttackerLanes {
    fn new(ids: &[PieceId], values: &[PieceValues; MOST_PIECES]) -> Self {
        let lanes = |figure: fn(&PieceValues) -> f32, spare: f32| {
            array_of(|lane| ids.get(lane).map_or(spare, |&id| figure(&values[id])))
        };
        Self {
            ids: array_of(|lane| ids[lane % ids.len()]),
            attack: lanes(|values| values.attack, 0.0),
            damage_factor: lanes(|values| values.damage_factor, 1.0),
            range: lanes(|values| values.range, 1.0),
            stamina: lanes(|values| values.stamina, 1.0),
        }
    }

    /// 0 in each lane whose piece is in `set`, and 1 in the others. Lanes are multiplied by this, to spare a branch.
    #[inline(always)]
    fn mask_without(&self, set: PieceSet) -> Lanes {
        array_of(|lane| (!set.bits() >> self.ids[lane].index() & 1) as i32 as f32)
    }
}

/// A side's possible strikes at the other, as the worth that they would take.
#[derive(Default)]
struct Threats {
    /// The best strike that needs no move.
    best_in_range: f32,
    /// The sum of each piece's best such strike.
    all_in_range: f32,
    /// The best strike that needs one move at most.
    best_in_reach: f32,
    /// The best strike of all, discounted by the moves that it needs.
    best_prospect: f32,
    /// The sum of each piece's best such strike.
    all_prospects: f32,
}

pub(super) struct OptionalRulesValues {
    matchups: Matchups,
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
        let new_optional =
            || Box::new(OptionalRulesValues { matchups: Matchups::new(lineup), trial_worth: PieceWorth::new(lineup) });
        let optional = lineup.needs_extras.then(new_optional);
        for (number, (values, fighter)) in (0..).zip(values.iter_mut().zip(&lineup.fighters)) {
            *values =
                PieceValues::new(fighter, number.into(), optional.as_ref().map(|optional| &optional.matchups), weights);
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
    #[inline]
    pub(super) fn strike_worth(&self, field: Field<'_>, attacker: PieceId, target: PieceId) -> f32 {
        let margin = match &self.optional {
            None => (field.force(attacker) - field.armor(target)) as f32,
            Some(optional) => {
                let [own, theirs] = [attacker, target].map(|id| optional.matchups.usual_form[id]);
                let margin = field.count(attacker) as f32 * own.force - field.count(target) as f32 * theirs.armor;
                margin * optional.matchups.factors[attacker][target] * theirs.frailty
            }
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
            Some(optional) => self.threats_under_optional_rules(field, &optional.matchups).into(),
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
            let worth = piece.count as f32 * values.per_creature + health * values.per_health;
            self.optional().map_or(worth, |optional| worth * optional.matchups.lasting_change(field, id))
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

    /// This is the search's inner loop. Counts go through `i32`, which converts to `f32` in one instruction.
    #[inline(always)]
    fn threats(&self, field: Field<'_>, side: Side) -> Threats {
        let position = field.position;
        let mut cannot_strike = position.turn.acted;
        let mut cannot_move = position.turn.moved;
        for id in position.afflicted {
            cannot_strike.insert_if(id, position.pieces[id].stunned > 0);
            cannot_move.insert_if(id, position.pieces[id].frozen > 0);
        }
        let mut threats = Threats::default();
        for attackers in &self.attackers[side] {
            let AttackerLanes { ids, attack, damage_factor, range, stamina } = attackers;
            let piece = |lane: usize| &position.pieces[ids[lane]];
            let x: Lanes = array_of(|i| f32::from(piece(i).cell.x()));
            let y: Lanes = array_of(|i| f32::from(piece(i).cell.y()));
            let force: Lanes = array_of(|i| piece(i).count as i32 as f32 * attack[i]);
            let can_strike = attackers.mask_without(cannot_strike);
            let can_move = attackers.mask_without(cannot_move);
            let mut in_range = [0.0; LANES];
            let mut in_reach = [0.0; LANES];
            let mut prospect = [0.0; LANES];
            for id in field.living(side.other()) {
                let target = &position.pieces[id];
                let values = &self.values[id];
                let target_x = f32::from(target.cell.x());
                let target_y = f32::from(target.cell.y());
                let armor = target.count as f32 * values.armor;
                let health = target.health as f32;
                let distance: Lanes = array_of(|i| larger((target_x - x[i]).abs(), (target_y - y[i]).abs()));
                let steps: Lanes = array_of(|i| larger(distance[i] - range[i], 0.0));
                let strike: Lanes =
                    array_of(|i| smaller((force[i] - armor) * damage_factor[i], health) * values.per_damage);
                prospect =
                    array_of(|i| larger(prospect[i], strike[i] * stamina[i] / (stamina[i] + MOVE_DISCOUNT * steps[i])));
                if target.shield == 0 {
                    let strike_within =
                        |i: usize, most_steps: f32| if steps[i] <= most_steps { strike[i] } else { 0.0 };
                    in_range = array_of(|i| larger(in_range[i], strike_within(i, 0.0)));
                    in_reach = array_of(|i| larger(in_reach[i], strike_within(i, stamina[i] * can_move[i])));
                }
            }
            let in_range: Lanes = array_of(|i| in_range[i] * can_strike[i]);
            let in_reach: Lanes = array_of(|i| in_reach[i] * can_strike[i]);
            threats.best_in_range = larger(threats.best_in_range, largest(in_range));
            threats.all_in_range += total(in_range);
            threats.best_in_reach = larger(threats.best_in_reach, largest(in_reach));
            threats.best_prospect = larger(threats.best_prospect, largest(prospect));
            threats.all_prospects += total(prospect);
        }
        threats
    }

    /// As [`Evaluator::threats`], for its own side and then the enemy. Under turns by speed, a strike in range is
    /// any that the piece could make in its turn, and it counts in full only if that turn is still to come.
    #[inline(never)]
    fn threats_under_optional_rules(&self, field: Field<'_>, matchups: &Matchups) -> [Threats; 2] {
        const NEXT_ROUND_SHARE: f32 = 0.4;
        let position = field.position;
        let mut forms = [Form::default(); MOST_PIECES];
        position.alive.for_each(|id| forms[id] = matchups.form(field, id));
        let threats_of = |side: Side| {
            let mut threats = Threats::default();
            for id in field.living(side) {
                let range = field.reach(id);
                let stamina = field.stamina(id).min(Cell::LONGEST_EDGE) as f32;
                let stride = if field.may_move(id) { stamina } else { 0.0 };
                let force = field.count(id) as f32 * forms[id].force * matchups.kept_share(field, id, range);
                let (mut in_range, mut in_reach, mut prospect) = (0.0, 0.0, 0.0);
                for target in field.living(side.other()) {
                    let margin = (force - field.count(target) as f32 * forms[target].armor) * forms[target].frailty;
                    let strike = self.damage_worth(
                        field,
                        target,
                        margin * matchups.factors[id][target] * self.values[id].damage_factor,
                    );
                    let steps = field.distance(id, target).saturating_sub(range) as f32;
                    let open_strike = if position.pieces[target].shield == 0 { strike } else { 0.0 };
                    prospect = larger(prospect, strike * stamina / (stamina + MOVE_DISCOUNT * steps));
                    in_range = larger(in_range, open_strike * one_if(steps == 0.0));
                    in_reach = larger(in_reach, open_strike * one_if(steps <= stride));
                }
                let is_by_speed = position.active().is_some();
                let after_acting = if is_by_speed { NEXT_ROUND_SHARE } else { 0.0 };
                let readiness =
                    one_if(field.can_act(id)) * if position.turn.acted.contains(id) { after_acting } else { 1.0 };
                let in_range = readiness * if is_by_speed && range == 1 { in_reach } else { in_range };
                threats.best_in_range = larger(threats.best_in_range, in_range);
                threats.all_in_range += in_range;
                threats.best_in_reach = larger(threats.best_in_reach, readiness * in_reach);
                threats.best_prospect = larger(threats.best_prospect, prospect);
                threats.all_prospects += prospect;
            }
            threats
        };
        [self.side, self.side.other()].map(threats_of)
    }

    /// The worth that a side's threats can be expected to take. `eagerness` weighs those that are some moves away.
    #[inline]
    fn expected_damage(&self, field: Field<'_>, side: Side, threats: &Threats, eagerness: f32) -> f32 {
        // How much of a threat comes true, for the side to move and for the other.
        const LIKELIHOOD_NOW: f32 = 0.72;
        const LIKELIHOOD_NEXT_TURN: f32 = 0.22;
        /// Under turns by speed, the two sides' strikes come mixed.
        const LIKELIHOOD_BY_SPEED: f32 = 0.5;
        // What the strikes in range beside the best count for, with one order and with more.
        const OTHERS_WITH_ONE_ORDER: f32 = 0.18;
        const OTHERS_WITH_MORE_ORDERS: f32 = 0.7;
        const IN_REACH_SHARE: f32 = 0.05;
        const BEST_PROSPECT_SHARE: f32 = 0.11;
        const ALL_PROSPECTS_SHARE: f32 = 0.035;

        let turn = &field.position.turn;
        let is_to_move = turn.side == side;
        let orders = if is_to_move { turn.orders_left } else { field.lineup.settings.orders_per_turn };
        let likelihood = match field.position.active() {
            Some(_) => LIKELIHOOD_BY_SPEED,
            None if is_to_move => LIKELIHOOD_NOW,
            None => LIKELIHOOD_NEXT_TURN,
        };
        let others = threats.all_in_range - threats.best_in_range;
        let in_one_turn = if orders == 1 && field.position.active().is_none() {
            threats.best_in_range + OTHERS_WITH_ONE_ORDER * others
        } else {
            larger(threats.best_in_range + OTHERS_WITH_MORE_ORDERS * others, threats.best_in_reach)
        };
        let prospects = BEST_PROSPECT_SHARE * threats.best_prospect + ALL_PROSPECTS_SHARE * threats.all_prospects;
        likelihood * in_one_turn + IN_REACH_SHARE * threats.best_in_reach + eagerness * prospects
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
