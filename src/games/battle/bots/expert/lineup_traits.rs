//! What the experts work out once for a battle, from its pieces' figures and abilities. Prices play no part.

use std::ops::{Index, IndexMut};

use fearless_simd::prelude::*;

use super::optional_inputs::OptionalTraits;
use super::row_slant::slant;
use super::spell_book::SpellBook;
use super::vectors::{Floats, LANES, Vector};
use crate::core::game::Side;
use crate::games::battle::bots::fighting_form::FightingForm;
use crate::games::battle::bots::floats::{larger, one_if, smaller};
use crate::games::battle::engine::lineup::{Fighter, Lineup, MOST_PIECES, PieceId};
use crate::games::battle::engine::{Cell, PieceKind};

pub(crate) const FIXED_INPUTS: usize = 48;
/// The vectors that hold a number for each piece.
pub(super) const BLOCKS: usize = MOST_PIECES.div_ceil(LANES);
/// Poison that lasts longer counts only for this many turns.
pub(super) const MOST_POISON_TURNS: u32 = 4;
/// The range of what cannot strike. No distance is within it.
pub(super) const NOWHERE: f32 = -1.0;
/// Distances are divided by this, to make inputs near 1.
pub(super) const USUAL_DISTANCE: f32 = 8.0;

/// A number for each piece, in the lane of its id.
#[derive(Clone, Copy, Default)]
pub(crate) struct PerPiece(Floats<{ BLOCKS * LANES }>);

impl PerPiece {
    #[inline(always)]
    pub(super) fn block<S: Simd>(&self, simd: S, block: usize) -> Vector<S> {
        self.0.vector(simd, block)
    }

    #[inline(always)]
    pub(super) fn set_block<S: Simd>(&mut self, block: usize, vector: Vector<S>) {
        self.0.set_vector(block, vector);
    }
}

impl Index<PieceId> for PerPiece {
    type Output = f32;

    /// The remainder spares a check of the bounds.
    #[inline(always)]
    fn index(&self, id: PieceId) -> &f32 {
        &self.0[id.index() % (BLOCKS * LANES)]
    }
}

impl IndexMut<PieceId> for PerPiece {
    #[inline(always)]
    fn index_mut(&mut self, id: PieceId) -> &mut f32 {
        &mut self.0[id.index() % (BLOCKS * LANES)]
    }
}

#[derive(Clone, Default)]
pub(crate) struct LineupTraits {
    /// Of the [`BLOCKS`], those that hold a piece.
    pub(super) blocks: usize,
    /// 1 for a side's pieces, and 0 for the others.
    pub(super) members: [PerPiece; 2],
    pub(super) attack: PerPiece,
    pub(super) armor: PerPiece,
    /// What a piece's abilities multiply its damage to one target by.
    pub(super) damage_factor: PerPiece,
    /// What they multiply its health by.
    pub(super) lives: PerPiece,
    /// How far away it can hurt an enemy.
    pub(super) range: PerPiece,
    pub(super) stamina: PerPiece,
    /// What [`LineupTraits::strength`] is multiplied by, for its range and abilities.
    strength_factor: PerPiece,
    /// What a hero's spells add to its force in a turn.
    spell_force: PerPiece,
    /// Of each side's stacks, as the battle began.
    pub(super) first_strength: [f32; 2],
    pub(super) spell_books: [SpellBook; 2],
    pub(crate) fixed_inputs: Vec<[f32; FIXED_INPUTS]>,
    /// The board's [`slant`].
    pub(crate) slant: f32,
    /// Only under the optional rules.
    pub(crate) optional: Option<Box<OptionalTraits>>,
}

/// A side's stacks as the battle began. All but the sums are means, in which the stronger count for more.
#[derive(Clone, Copy, Default)]
struct ArmyTraits {
    health: f32,
    force: f32,
    range: f32,
    stamina: f32,
    area_share: f32,
    blast_share: f32,
}

impl LineupTraits {
    pub(crate) fn new(lineup: &Lineup) -> Self {
        let spell_books = Side::BOTH.map(|side| SpellBook::new(lineup.casters[side].as_ref()));
        let mut traits = Self {
            blocks: lineup.fighters.len().div_ceil(LANES),
            spell_books,
            slant: slant(lineup.settings.grid),
            optional: lineup.needs_extras.then(|| Box::new(OptionalTraits::new(lineup))),
            ..Self::default()
        };
        for id in Side::BOTH.into_iter().flat_map(|side| lineup.sides[side]) {
            traits.add_piece(lineup, id);
        }
        for side in Side::BOTH {
            let stacks = lineup.sides[side] & lineup.stacks;
            traits.first_strength[side] = stacks.map(|id| traits.strength_at_first(lineup, id)).sum();
        }
        let armies = Side::BOTH.map(|side| traits.army_traits(lineup, side));
        let ids = (0..lineup.fighters.len() as u8).map(PieceId::from);
        traits.fixed_inputs = ids.map(|id| traits.fixed_inputs_of(lineup, id, &armies)).collect();
        traits
    }

    fn add_piece(&mut self, lineup: &Lineup, id: PieceId) {
        const RESURRECTION_LIVES: f32 = 1.8;
        const STRENGTH_PER_RANGE: f32 = 0.1;
        const MOST_USEFUL_RANGE: f32 = 10.0;
        /// Splash, pierce and volley need a second enemy in the right place.
        const STRENGTH_PER_AREA: f32 = 0.1;
        /// A battle is won by killing stacks, and a hero is none.
        const HERO_FACTOR: f32 = 0.5;

        let fighter = &lineup.fighters[id];
        let range = fighter.striking_range() as f32;
        let is_hero = !lineup.stacks.contains(id);
        self.members[fighter.side][id] = 1.0;
        let factors = self.optional.as_ref().map(|optional| &optional.factors);
        let form = factors.map_or(FightingForm::plain(&fighter.stats), |factors| factors.usual_form[id]);
        self.attack[id] = form.force;
        self.armor[id] = form.armor;
        self.damage_factor[id] = damage_factor(fighter) * factors.map_or(1.0, |factors| factors.mean_factor[id]);
        self.lives[id] = if fighter.abilities.resurrect { RESURRECTION_LIVES } else { 1.0 } / form.frailty;
        self.range[id] = range;
        self.stamina[id] = fighter.stats.stamina.min(Cell::LONGEST_EDGE) as f32;
        self.strength_factor[id] = (1.0 + STRENGTH_PER_RANGE * (smaller(range, MOST_USEFUL_RANGE) - 1.0))
            * (1.0 + STRENGTH_PER_AREA * area_share(fighter))
            * if is_hero { HERO_FACTOR } else { 1.0 };
        if is_hero {
            self.spell_force[id] = self.spell_books[fighter.side].force;
        }
    }

    /// A first guess at what a piece is good for: √(toughness × force), its weight in Lanchester's square law.
    /// It only sets the scale of the inputs, and the network corrects it.
    #[inline(always)]
    pub(super) fn strength(&self, id: PieceId, count: f32, health: f32) -> f32 {
        const HEALTH_PER_ARMOR: f32 = 3.0;
        /// Even a piece that cannot strike has to be killed, so it counts as having this force for each health.
        const LEAST_FORCE: f32 = 0.02;
        let toughness = health * self.lives[id] + HEALTH_PER_ARMOR * count * self.armor[id];
        let force = count * self.attack[id] * self.damage_factor[id] + self.spell_force[id];
        (toughness * larger(force, LEAST_FORCE * health)).sqrt() * self.strength_factor[id]
    }

    fn usual_frailty(&self, id: PieceId) -> f32 {
        self.optional.as_ref().map_or(1.0, |optional| optional.factors.usual_form[id].frailty)
    }

    /// What an attacker's abilities multiply its damage to this target by.
    #[inline(always)]
    pub(super) fn pair_factor(&self, attacker: PieceId, target: PieceId) -> f32 {
        let factor = self.damage_factor[attacker];
        self.optional.as_ref().map_or(factor, |optional| factor * optional.factors_by[attacker][target])
    }

    fn strength_at_first(&self, lineup: &Lineup, id: PieceId) -> f32 {
        let fighter = &lineup.fighters[id];
        self.strength(id, fighter.first_count as f32, first_health(fighter))
    }

    fn army_traits(&self, lineup: &Lineup, side: Side) -> ArmyTraits {
        let mut army = ArmyTraits::default();
        for id in lineup.sides[side] & lineup.stacks {
            let fighter = &lineup.fighters[id];
            let share = self.strength_at_first(lineup, id) / self.first_strength[side];
            army.health += first_health(fighter);
            army.force += fighter.first_count as f32 * self.attack[id];
            army.range += share * self.range[id];
            army.stamina += share * self.stamina[id];
            army.area_share += share * area_share(fighter);
            army.blast_share += share * ability_share(fighter.abilities.death_blast);
        }
        army
    }

    fn fixed_inputs_of(&self, lineup: &Lineup, id: PieceId, armies: &[ArmyTraits; 2]) -> [f32; FIXED_INPUTS] {
        let fighter = &lineup.fighters[id];
        let abilities = fighter.abilities;
        let settings = &lineup.settings;
        let own = armies[fighter.side];
        let enemy = armies[fighter.side.other()];
        let is_hero = matches!(fighter.kind, PieceKind::Hero(_));
        let attack = self.attack[id];
        let range = self.range[id];
        let stamina = self.stamina[id];
        let as_input = |steps: f32| (steps / USUAL_DISTANCE).clamp(-1.0, 1.0);
        let general = [
            1.0,
            one_if(is_hero),
            one_if(fighter.stats.range == 1),
            range / USUAL_DISTANCE,
            smaller(range / f32::from(settings.width - 1), 1.0),
            smaller((range + stamina) / f32::from(settings.width - 1), 1.0),
            stamina / USUAL_DISTANCE,
            1.0 / stamina,
            attack / (attack + fighter.stats.health as f32 / self.usual_frailty(id)),
            self.armor[id] / (self.armor[id] + attack + 1.0),
            1.0 / (fighter.first_count.max(1) as f32).sqrt(),
            ability_share(abilities.splash),
            ability_share(abilities.pierce),
            smaller(poison_share(fighter), 2.0),
            one_if(abilities.volley),
            smaller(ability_share(abilities.double_strike), 1.0),
            one_if(abilities.resurrect),
            ability_share(abilities.death_blast),
            one_if(abilities.swap),
            one_if(abilities.flying),
            one_if(lineup.is_conjurer(id)),
            one_if(settings.friendly_fire) * own.area_share,
            enemy.area_share,
            enemy.blast_share,
            as_input(range - enemy.range),
            as_input(stamina - enemy.stamina),
            as_input(range + stamina - enemy.range - enemy.stamina),
            1.0 / settings.orders_in_a_row() as f32,
        ];
        let mut inputs = [0.0; FIXED_INPUTS];
        let (for_all, for_a_hero) = inputs.split_at_mut(general.len());
        for_all.copy_from_slice(&general);
        if is_hero {
            for_a_hero.copy_from_slice(&self.spell_books[fighter.side].fixed_inputs(enemy.health, enemy.force));
        }
        inputs
    }
}

fn first_health(fighter: &Fighter) -> f32 {
    fighter.first_count as f32 * fighter.stats.health as f32
}

/// An ability's percentage as a share, of which more than double makes no further difference to an input.
fn ability_share(percent: Option<u16>) -> f32 {
    smaller(f32::from(percent.unwrap_or(0)) / 100.0, 2.0)
}

/// The share of a strike that also hurts those around its target.
fn area_share(fighter: &Fighter) -> f32 {
    let abilities = fighter.abilities;
    smaller(ability_share(abilities.splash) + ability_share(abilities.pierce) + one_if(abilities.volley), 2.0)
}

/// All that a strike's poison deals in the end, as a share of the strike.
fn poison_share(fighter: &Fighter) -> f32 {
    let poison = fighter.abilities.poison;
    poison.map_or(0.0, |poison| f32::from(poison.percent) / 100.0 * poison.turns.min(MOST_POISON_TURNS) as f32)
}

fn damage_factor(fighter: &Fighter) -> f32 {
    /// Poison comes late, and the next strike replaces it.
    const POISON_DISCOUNT: f32 = 0.5;
    1.0 + smaller(ability_share(fighter.abilities.double_strike), 1.0) + POISON_DISCOUNT * poison_share(fighter)
}
