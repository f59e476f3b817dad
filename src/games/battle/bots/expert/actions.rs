//! What the side to move can do, and how promising a network finds each.
//!
//! Every legal attack and cast is an action, whatever it seems to gain. So is moving a piece, whose cell is chosen
//! only if the search gets that far. A spell that moves its target is tried with one cell.

use fearless_simd::prelude::*;

use super::appraisal::Appraisal;
use super::lineup_traits::LineupTraits;
use super::network::{ACTION_WIDTH, Network};
use super::piece_inputs::SHARE_SCALE;
use super::piece_readings::PieceReadings;
use super::spell_book::{SpellUse, potency};
use super::vectors::Floats;
use crate::games::battle::bots::floats::{larger, one_if, smaller};
use crate::games::battle::bots::volleys::distinct_volleys;
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{Conjurer, KnownSpell, MOST_PIECES, PieceId, PieceSet};
use crate::games::battle::engine::order_trial::{TrialResult, try_order};
use crate::games::battle::engine::piece_worth::PieceWorth;
use crate::games::battle::engine::position::Position;
use crate::games::battle::engine::{Command, Effect};

pub(crate) const ACTION_INPUTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Order(Command),
    /// To move the piece of this number, to a cell yet to be chosen.
    MovePiece(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ActionKind {
    Pass,
    Move,
    Attack,
    Cast(SpellUse),
    Wait,
    Defend,
}

impl ActionKind {
    pub(super) const COUNT: usize = 5 + SpellUse::ALL.len();

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Pass => 0,
            Self::Move => 1,
            Self::Attack => 2,
            Self::Cast(spell_use) => 3 + spell_use as usize,
            Self::Wait => Self::COUNT - 2,
            Self::Defend => Self::COUNT - 1,
        }
    }
}

/// A guess at what an order does at once. Gains and losses are shares of the strength on the board.
#[derive(Clone, Copy, Default)]
struct Impact {
    gain: f32,
    /// To the side's own pieces.
    loss: f32,
    /// The share that it takes of its target.
    cut: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct ListedAction {
    pub(crate) action: Action,
    pub(crate) kind: ActionKind,
    pub(crate) actor: Option<PieceId>,
    pub(crate) target: Option<PieceId>,
    impact: Impact,
    /// The share of the caster's mana that it spends.
    expense: f32,
    /// How long its condition lasts.
    turns: f32,
}

impl ListedAction {
    #[inline(always)]
    fn plain(action: Action, kind: ActionKind, actor: Option<PieceId>) -> Self {
        Self { action, kind, actor, target: None, impact: Impact::default(), expense: 0.0, turns: 0.0 }
    }

    /// Under the optional rules, only playing an attack or a cast tells its impact.
    #[inline(never)]
    fn try_out(&mut self, field: Field<'_>, worth: &PieceWorth, scratch: &mut Position) {
        let (Action::Order(order), Some(target)) = (self.action, self.target) else { return };
        let TrialResult { gain, loss } = try_order(field, worth, order, scratch);
        let whole = worth.of_all(field) as f32;
        let health = field.position.pieces[target].health;
        let cut = (health - scratch.pieces[target].health).abs() as f32 / health as f32;
        self.impact = Impact {
            gain: smaller(gain as f32 / whole, 1.0),
            loss: smaller(loss as f32 / whole, 1.0),
            cut: smaller(cut, 1.0),
        };
    }
}

/// The actions of one position. It is kept, so that listing them allocates nothing.
#[derive(Default)]
pub(crate) struct ActionList {
    pub(crate) list: Vec<ListedAction>,
    best_gain: f32,
    /// What the summary and each piece add to the activations of an action.
    from_summary: Floats<ACTION_WIDTH>,
    from_actor: [Floats<ACTION_WIDTH>; MOST_PIECES],
    from_target: [Floats<ACTION_WIDTH>; MOST_PIECES],
    /// Where orders are tried out, under the optional rules.
    scratch: Option<Position>,
}

impl ActionList {
    /// The list depends only on the position, so training can make it again.
    pub(crate) fn relist(&mut self, field: Field<'_>, traits: &LineupTraits, readings: &PieceReadings) {
        self.list.clear();
        ActionLister { field, traits, readings }.add_all(&mut self.list);
        if let Some(optional) = &traits.optional {
            let scratch = self.scratch.get_or_insert_with(Position::empty);
            self.list.iter_mut().for_each(|action| action.try_out(field, &optional.trial_worth, scratch));
        }
        self.best_gain = f32::MIN_POSITIVE;
        for action in &self.list {
            self.best_gain = larger(self.best_gain, action.impact.gain);
        }
    }

    /// Works out what the actions share. [`ActionList::activations`] needs it.
    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, network: &Network, appraisal: &Appraisal) {
        let mut actors = PieceSet::EMPTY;
        let mut targets = PieceSet::EMPTY;
        for action in &self.list {
            actors.insert_if(action.actor.unwrap_or_default(), action.actor.is_some());
            targets.insert_if(action.target.unwrap_or_default(), action.target.is_some());
        }
        self.from_summary = network.action_from_summary.apply(simd, Floats::ZERO, &appraisal.summary);
        for id in actors {
            self.from_actor[id] = network.action_from_actor.apply(simd, self.from_summary, &appraisal.pieces[id]);
        }
        for id in targets {
            self.from_target[id] = network.action_from_target.apply(simd, Floats::ZERO, &appraisal.pieces[id]);
        }
    }

    #[inline(always)]
    pub(crate) fn inputs(&self, action: &ListedAction) -> [f32; ACTION_INPUTS] {
        let Impact { gain, loss, cut } = action.impact;
        [
            1.0,
            gain * SHARE_SCALE,
            gain / self.best_gain,
            loss * SHARE_SCALE,
            cut,
            one_if(cut >= 1.0),
            action.expense,
            action.turns / (action.turns + 1.0),
        ]
    }

    #[inline(always)]
    pub(crate) fn activations<S: Simd>(
        &self,
        simd: S,
        network: &Network,
        action: &ListedAction,
    ) -> Floats<ACTION_WIDTH> {
        let mut context = *action.actor.map_or(&self.from_summary, |id| &self.from_actor[id]);
        if let Some(id) = action.target {
            context.add_scaled(simd, &self.from_target[id], 1.0);
        }
        let mut activations = network.actions[action.kind.index()].inputs.apply(simd, context, &self.inputs(action));
        activations.rectify(simd);
        activations
    }

    /// Replaces `logits` with one for each action.
    #[inline(always)]
    pub(crate) fn rate<S: Simd>(&mut self, simd: S, network: &Network, appraisal: &Appraisal, logits: &mut Vec<f32>) {
        self.prepare(simd, network, appraisal);
        logits.clear();
        for action in &self.list {
            logits.push(network.actions[action.kind.index()].logit.dot(simd, &self.activations(simd, network, action)));
        }
    }
}

struct ActionLister<'a> {
    field: Field<'a>,
    traits: &'a LineupTraits,
    readings: &'a PieceReadings,
}

impl ActionLister<'_> {
    fn add_all(&self, list: &mut Vec<ListedAction>) {
        let field = self.field;
        let side = field.position.turn.side;
        let ready = field.ready();
        let exposed = field.exposed(side.other());
        self.add_idle_orders(list);
        for id in ready {
            if field.may_move(id) && field.has_destination(id) {
                list.push(ListedAction::plain(Action::MovePiece(id.number()), ActionKind::Move, Some(id)));
            }
            self.add_attacks(list, id, exposed);
        }
        for Conjurer { piece, spell } in field.conjurers(ready) {
            self.add_casts(list, *piece, spell, exposed);
        }
        let Some(caster) = field.ready_caster(side, ready) else { return };
        for spell in caster.spells.iter().filter(|spell| spell.mana <= field.position.mana[side]) {
            self.add_casts(list, caster.piece, spell, exposed);
        }
    }

    #[inline(always)]
    fn add_idle_orders(&self, list: &mut Vec<ListedAction>) {
        let active = self.field.position.active();
        for order in self.field.idle_orders_to_try() {
            let kind = match order {
                Command::Wait => ActionKind::Wait,
                Command::Defend => ActionKind::Defend,
                _ => ActionKind::Pass,
            };
            list.push(ListedAction::plain(Action::Order(order), kind, active));
        }
    }

    #[inline(always)]
    fn add_casts(&self, list: &mut Vec<ListedAction>, caster: PieceId, spell: &KnownSpell, exposed: CellSet) {
        self.field.for_each_cast_to_try(caster, spell, exposed, |order, target| {
            list.push(self.cast(order, caster, spell, self.field.mana(caster), target));
        });
    }

    #[inline(always)]
    fn add_attacks(&self, list: &mut Vec<ListedAction>, id: PieceId, exposed: CellSet) {
        let field = self.field;
        let aims = field.aims(id, exposed);
        let mut add = |aim, target, impact| {
            let action = Action::Order(Command::Attack(field.cell(id), aim));
            list.push(ListedAction {
                target: Some(target),
                impact,
                ..ListedAction::plain(action, ActionKind::Attack, Some(id))
            });
        };
        if !field.volleys(id) {
            for aim in aims.cells() {
                let target = field.position.occupant(aim);
                add(aim, target, self.strike(id, target));
            }
            return;
        }
        distinct_volleys(field, id, aims, |aim, hits| {
            let mut whole = Impact::default();
            let mut main_target = id;
            let mut main_gain = -1.0;
            for cell in (hits & self.field.bystanders(id)).cells() {
                let target = field.position.occupant(cell);
                let impact = self.strike(id, target);
                whole.gain += impact.gain;
                whole.loss += impact.loss;
                if exposed.contains(cell) && impact.gain > main_gain {
                    main_target = target;
                    main_gain = impact.gain;
                    whole.cut = impact.cut;
                }
            }
            add(aim, main_target, whole);
        });
    }

    #[inline(always)]
    fn strike(&self, id: PieceId, target: PieceId) -> Impact {
        let mut impact = Impact::default();
        let margin = self.readings.force[id] - self.readings.armor[target];
        if margin <= 0.0 {
            self.wound(&mut impact, id, -margin);
            return impact;
        }
        let dealt = margin * self.traits.damage_factor[id];
        impact.cut = self.wound(&mut impact, target, dealt);
        let abilities = &self.field.lineup.fighters[id].abilities;
        let centre = self.field.cell(target);
        if let Some(percent) = abilities.splash {
            let around = self.field.neighbours(centre);
            self.wound_all(&mut impact, around & self.field.bystanders(id), margin * f32::from(percent) / 100.0);
        }
        if let Some(percent) = abilities.pierce {
            let behind = self.field.lineup.settings.grid.behind(centre, self.field.cell(id));
            self.wound_all(&mut impact, behind & self.field.bystanders(id), margin * f32::from(percent) / 100.0);
        }
        impact
    }

    #[inline(always)]
    fn cast(&self, order: Command, caster: PieceId, spell: &KnownSpell, mana: i64, target: PieceId) -> ListedAction {
        let field = self.field;
        let power = potency(spell.effect) * field.position.pieces[caster].count as f32;
        let mut impact = Impact::default();
        let mut turns = 0;
        match spell.effect {
            Effect::Damage(_) => impact.cut = self.wound(&mut impact, target, power),
            Effect::Burst(_) => {
                let others = field.burst_victims(target) - CellSet::only(field.cell(target));
                impact.cut = self.wound(&mut impact, target, power);
                self.wound_all(&mut impact, others, power);
            }
            Effect::Poison(_, lasting) => {
                impact.cut = self.wound(&mut impact, target, power);
                turns = lasting;
            }
            Effect::Heal(_) => {
                let restored = smaller(power, field.missing_health(target) as f32);
                impact.cut = smaller(restored * self.readings.frailty[target], 1.0);
                impact.gain = impact.cut * self.readings.share(target);
            }
            Effect::Stun(lasting) => {
                impact = self.strike(caster, target);
                turns = lasting;
            }
            Effect::Freeze(lasting) | Effect::Shield(lasting) => turns = lasting,
            Effect::Defined(effect) => turns = effect.turns,
        }
        ListedAction {
            action: Action::Order(order),
            kind: ActionKind::Cast(SpellUse::of(spell.effect)),
            actor: Some(caster),
            target: Some(target),
            impact,
            expense: spell.mana as f32 / (mana + 1) as f32,
            turns: turns as f32,
        }
    }

    /// Adds a wound to `impact`, and returns the share that it takes of its victim.
    #[inline(always)]
    fn wound(&self, impact: &mut Impact, victim: PieceId, amount: f32) -> f32 {
        let readings = self.readings;
        let cut = smaller(amount * readings.frailty[victim], 1.0) * readings.exposure[victim];
        let is_own = self.field.lineup.sides[self.field.position.turn.side].contains(victim);
        let total = if is_own { &mut impact.loss } else { &mut impact.gain };
        *total += cut * readings.share(victim);
        cut
    }

    fn wound_all(&self, impact: &mut Impact, cells: CellSet, amount: f32) {
        for cell in cells.cells() {
            self.wound(impact, self.field.position.occupant(cell), amount);
        }
    }
}
