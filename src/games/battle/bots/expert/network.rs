//! The weights of the experts' networks.
//!
//! Each piece's inputs go through one layer. The results are pooled for each side, and with the inputs of the whole
//! position they give a *summary*. The position's value is read from that, and so is what to try in it.

use super::actions::{ACTION_INPUTS, ActionKind};
use super::cell_inputs::CELL_INPUTS;
use super::layer::Layer;
use super::lineup_traits::FIXED_INPUTS;
use super::optional_inputs::{OPTIONAL_FIXED_INPUTS, OPTIONAL_PIECE_INPUTS};
use super::piece_inputs::{CONDITION_INPUTS, PIECE_INPUTS};
use super::position_inputs::POSITION_INPUTS;
use super::vectors::Floats;
use crate::games::battle::engine::{BattleSettings, TurnRule};

/// A side's *role* is 0 while it is to move, and 1 while it waits.
pub(crate) const ROLES: usize = 2;
/// How many activations stand for one piece.
pub(crate) const PIECE_WIDTH: usize = 32;
pub(crate) const SUMMARY_WIDTH: usize = 32;
/// How many stand for one action.
pub(crate) const ACTION_WIDTH: usize = 16;

/// The layers for the pieces of one side.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SideLayers {
    pub(crate) fixed: Layer<FIXED_INPUTS, PIECE_WIDTH>,
    pub(crate) changing: Layer<PIECE_INPUTS, PIECE_WIDTH>,
    pub(crate) conditions: Layer<CONDITION_INPUTS, PIECE_WIDTH>,
    /// These two serve only under the optional rules.
    pub(crate) optional_fixed: Layer<OPTIONAL_FIXED_INPUTS, PIECE_WIDTH>,
    pub(crate) optional_changing: Layer<OPTIONAL_PIECE_INPUTS, PIECE_WIDTH>,
    /// From the sum of the pieces' activations, each weighed by its piece's strength.
    pub(crate) from_sum: Layer<PIECE_WIDTH, SUMMARY_WIDTH>,
    /// From the largest of each activation among the pieces.
    pub(crate) from_peak: Layer<PIECE_WIDTH, SUMMARY_WIDTH>,
}

/// The layers for the actions of one kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ActionLayers {
    pub(crate) inputs: Layer<ACTION_INPUTS, ACTION_WIDTH>,
    pub(crate) logit: Floats<ACTION_WIDTH>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Network {
    pub(crate) sides: [SideLayers; ROLES],
    pub(crate) position: Layer<POSITION_INPUTS, SUMMARY_WIDTH>,

    pub(crate) value_hidden: Layer<SUMMARY_WIDTH, SUMMARY_WIDTH>,
    pub(crate) value_hidden_bias: Floats<SUMMARY_WIDTH>,
    pub(crate) value_from_hidden: Floats<SUMMARY_WIDTH>,
    pub(crate) value_from_position: Floats<POSITION_INPUTS>,

    pub(crate) actions: [ActionLayers; ActionKind::COUNT],
    pub(crate) action_from_summary: Layer<SUMMARY_WIDTH, ACTION_WIDTH>,
    pub(crate) action_from_actor: Layer<PIECE_WIDTH, ACTION_WIDTH>,
    pub(crate) action_from_target: Layer<PIECE_WIDTH, ACTION_WIDTH>,

    /// These three give a moving piece's *preferences*: how much each input of a cell counts for it.
    pub(crate) preference_bias: Floats<CELL_INPUTS>,
    pub(crate) preference_from_summary: Layer<SUMMARY_WIDTH, CELL_INPUTS>,
    pub(crate) preference_from_piece: Layer<PIECE_WIDTH, CELL_INPUTS>,
}

impl Network {
    /// Every weight once, in the order of the file.
    pub(crate) fn rows_mut(&mut self) -> Vec<&mut [f32]> {
        self.basic_and_optional_rows().into_iter().flatten().collect()
    }

    /// The weights that every battle uses, and those for the optional rules, which a file of format 1 lacks.
    pub(super) fn basic_and_optional_rows(&mut self) -> [Vec<&mut [f32]>; 2] {
        fn rows<const I: usize, const O: usize>(layer: &mut Layer<I, O>) -> impl Iterator<Item = &mut [f32]> {
            layer.rows.iter_mut().map(|row| &mut row[..])
        }
        // Taken apart, so that a new field cannot be forgotten.
        let Self {
            sides,
            position,
            value_hidden,
            value_hidden_bias,
            value_from_hidden,
            value_from_position,
            actions,
            action_from_summary,
            action_from_actor,
            action_from_target,
            preference_bias,
            preference_from_summary,
            preference_from_piece,
        } = self;
        let mut basic: Vec<&mut [f32]> = Vec::new();
        let mut optional: Vec<&mut [f32]> = Vec::new();
        for SideLayers { fixed, changing, conditions, optional_fixed, optional_changing, from_sum, from_peak } in sides
        {
            basic.extend(rows(fixed).chain(rows(changing)).chain(rows(conditions)));
            basic.extend(rows(from_sum).chain(rows(from_peak)));
            optional.extend(rows(optional_fixed).chain(rows(optional_changing)));
        }
        basic.extend(rows(position).chain(rows(value_hidden)));
        basic.extend([&mut value_hidden_bias[..], &mut value_from_hidden[..], &mut value_from_position[..]]);
        for (kind, ActionLayers { inputs, logit }) in actions.iter_mut().enumerate() {
            let list = if kind < ActionKind::Wait.index() { &mut basic } else { &mut optional };
            list.extend(rows(inputs));
            list.push(&mut logit[..]);
        }
        basic.extend(rows(action_from_summary).chain(rows(action_from_actor)).chain(rows(action_from_target)));
        basic.push(&mut preference_bias[..]);
        basic.extend(rows(preference_from_summary).chain(rows(preference_from_piece)));
        [basic, optional]
    }
}

/// Battles with these sorts of turn are so unlike each other that each has a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnSort {
    OneOrder,
    SeveralOrders,
    BySpeed,
}

impl TurnSort {
    pub(crate) const ALL: [Self; 3] = [Self::OneOrder, Self::SeveralOrders, Self::BySpeed];

    pub(crate) fn of(settings: &BattleSettings) -> Self {
        match (settings.turns, settings.orders_per_turn) {
            (TurnRule::Speed, _) => Self::BySpeed,
            (TurnRule::Sides, 1) => Self::OneOrder,
            (TurnRule::Sides, _) => Self::SeveralOrders,
        }
    }
}
