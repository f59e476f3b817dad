//! How hard the pieces hit and how well they stand it, as numbers that a search can use at every position.
//!
//! A strike is guessed as (the attacker's force − the target's armour) × the pair's [`StrikeFactors`] factor × the target's
//! frailty. That is exact without the optional rules. With them, all three are measured on the rules themselves.

use super::floats::larger;
use crate::games::battle::engine::Stats;
use crate::games::battle::engine::clash::{Clash, Manner};
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::language::vocabulary::Figure;
use crate::games::battle::engine::lineup::{Lineup, MOST_PIECES, PieceId};
use crate::games::battle::engine::position::Position;
use crate::games::battle::engine::rules::Formula;
use crate::games::battle::engine::strikes::DEFENDING_PERCENT;

/// Figures that scale damage are asked for this much, so that rounding loses little.
const SAMPLE: i64 = 1000;

/// One creature of a piece as it is now, against no enemy in particular.
#[derive(Clone, Copy, Default)]
pub(crate) struct FightingForm {
    pub(crate) force: f32,
    pub(crate) armor: f32,
    /// What the damage that it takes is multiplied by.
    pub(crate) frailty: f32,
}

impl FightingForm {
    /// Without the optional rules.
    pub(crate) fn plain(stats: &Stats) -> Self {
        Self { force: stats.attack as f32, armor: stats.armor as f32, frailty: 1.0 }
    }

    pub(crate) fn of(field: Field<'_>, id: PieceId) -> Self {
        /// Even a piece that nothing can hurt must have a finite worth.
        const LEAST_FRAILTY: f32 = 0.05;
        let stats = &field.lineup.fighters[id].stats;
        let settings = &field.lineup.settings;
        let figure = |figure, base: i64| field.figure(id, figure, base);
        let factor = |scaling| figure(scaling, SAMPLE) as f32 / SAMPLE as f32;
        let guard_percent = if field.position.round_state.defending.contains(id) { DEFENDING_PERCENT } else { 100 };
        let attack = figure(Figure::Attack, stats.attack);
        let mut form = Self { force: attack as f32, armor: 0.0, frailty: factor(Figure::DamageTaken) };
        match settings.formula {
            Formula::Armor => form.armor = (figure(Figure::Armor, stats.armor) * guard_percent) as f32 / 100.0,
            Formula::Skill => {
                let skill = |points| settings.skill.permille(points) as f32 / 1000.0;
                let damage = figure(Figure::MinDamage, stats.damage[0].into())
                    + figure(Figure::MaxDamage, stats.damage[1].into());
                form.force = damage as f32 / 2.0 * skill(attack);
                form.frailty /= skill(figure(Figure::Defence, stats.defence.into()) * guard_percent / 100);
            }
        }
        form.force *= factor(Figure::DamageDealt);
        form.frailty = larger(form.frailty, LEAST_FRAILTY);
        form
    }

    /// Whether it may differ from the piece's [`StrikeFactors::usual_form`].
    #[inline(always)]
    pub(crate) fn may_vary(field: Field<'_>, id: PieceId) -> bool {
        !field.position.statuses(id).is_empty()
            || field.position.round_state.defending.contains(id)
            || field.lineup.has_auras()
    }
}

/// What stays the same through a battle with optional rules. Lists are by piece.
#[derive(Clone, Default)]
pub(crate) struct StrikeFactors {
    pub(crate) usual_form: [FightingForm; MOST_PIECES],
    /// For an attacker and a target: what all the strikes of an attack deal, over the guess from their forms.
    pub(crate) by_pair: [[f32; MOST_PIECES]; MOST_PIECES],
    /// The mean of an attacker's factors.
    pub(crate) mean_factor: [f32; MOST_PIECES],
    /// The shares of its damage that a shooter keeps from afar, and in melee.
    pub(crate) far_share: [f32; MOST_PIECES],
    pub(crate) close_share: [f32; MOST_PIECES],
    /// The share of its enemies that hit back at it, how often it hits back itself, and whether it does so first.
    pub(crate) draws_retaliation: [f32; MOST_PIECES],
    pub(crate) retaliations: [u32; MOST_PIECES],
    pub(crate) strikes_first: [bool; MOST_PIECES],
}

impl StrikeFactors {
    pub(crate) fn new(lineup: &Lineup) -> Self {
        let position = Position::before_placement(lineup);
        let field = Field { lineup, position: &position };
        let mut factors = Self::default();
        let pieces = lineup.sides[0] | lineup.sides[1];
        for id in pieces {
            factors.usual_form[id] = FightingForm::of(field, id);
        }
        for id in pieces {
            factors.measure(field, id);
        }
        factors
    }

    fn measure(&mut self, field: Field<'_>, id: PieceId) {
        let settings = &field.lineup.settings;
        let enemies = field.lineup.sides[field.side(id).other()];
        let each = 1.0 / enemies.count() as f32;
        let manner = if field.lineup.fighters[id].is_shooter() { Manner::Shot } else { Manner::Melee };
        for target in field.lineup.sides[0] | field.lineup.sides[1] {
            let clash = Clash::new(id, target, manner);
            let dealt = (field.typical_damage(&clash, SAMPLE) * field.strikes_in(&clash)) as f32;
            let guess = SAMPLE as f32 * self.usual_form[id].force * self.usual_form[target].frailty;
            self.by_pair[id][target] = if guess > 0.0 { dealt / guess } else { 1.0 };
        }
        for enemy in enemies {
            self.mean_factor[id] += each * self.by_pair[id][enemy];
            if field.would_retaliate(&Clash::new(id, enemy, manner)) {
                self.draws_retaliation[id] += each;
            }
        }
        let share = |figure, percent: Option<u16>| {
            percent.map_or(1.0, |percent| field.figure(id, figure, percent.into()) as f32 / 100.0)
        };
        self.far_share[id] = share(Figure::FarShot, settings.far_shot.map(|far| far.percent));
        self.close_share[id] = share(Figure::CloseShot, settings.close_shot_percent);
        self.retaliations[id] = field.figure(id, Figure::Retaliations, settings.retaliations.into()) as u32;
        self.strikes_first[id] = field.figure(id, Figure::FirstStrike, 0) != 0;
    }

    #[inline(always)]
    pub(crate) fn form(&self, field: Field<'_>, id: PieceId) -> FightingForm {
        if FightingForm::may_vary(field, id) { FightingForm::of(field, id) } else { self.usual_form[id] }
    }

    /// The guess at an attack's damage, with both pieces in their usual form.
    #[inline(never)]
    pub(crate) fn usual_damage(&self, field: Field<'_>, attacker: PieceId, target: PieceId) -> f32 {
        let [own, theirs] = [attacker, target].map(|id| self.usual_form[id]);
        let margin = field.count(attacker) as f32 * own.force - field.count(target) as f32 * theirs.armor;
        margin * self.by_pair[attacker][target] * theirs.frailty
    }

    /// What a shooter keeps of its force while its [reach](Field::reach) is so far.
    #[inline(always)]
    pub(crate) fn kept_share(&self, field: Field<'_>, id: PieceId, reach: u32) -> f32 {
        if reach == 1 && field.lineup.fighters[id].is_shooter() { self.close_share[id] } else { 1.0 }
    }

    /// What a piece's statuses multiply its worth by. They wear off, so they count for less than a lasting change.
    #[inline(always)]
    pub(crate) fn lasting_change(&self, field: Field<'_>, id: PieceId) -> f32 {
        const LIMITS: (f32, f32) = (0.5, 2.0);
        if field.position.statuses(id).is_empty() {
            return 1.0;
        }
        let [usual, now] = [self.usual_form[id], FightingForm::of(field, id)]
            .map(|form| (form.force + form.armor + 1.0) / form.frailty);
        (now / usual).sqrt().sqrt().clamp(LIMITS.0, LIMITS.1)
    }
}
