//! The weights of the experts' networks.
//!
//! Each piece's inputs go through one layer. The results are pooled for each side, and with the inputs of the whole
//! position they give a *summary*. The position's value is read from that, and so is what to try in it.

use super::cell_inputs::CELL_INPUTS;
use super::figures::FIXED_INPUTS;
use super::layer::Layer;
use super::options::{OPTION_INPUTS, OptionKind};
use super::piece_inputs::{CONDITION_INPUTS, PIECE_INPUTS};
use super::position_inputs::POSITION_INPUTS;
use super::vectors::Floats;
use crate::games::battle::engine::BattleSettings;

/// A side's *role* is 0 while it is to move, and 1 while it waits.
pub(crate) const ROLES: usize = 2;
/// The units that stand for one piece.
pub(crate) const PIECE_UNITS: usize = 32;
pub(crate) const SUMMARY_UNITS: usize = 32;
/// The units that stand for one option.
pub(crate) const OPTION_UNITS: usize = 16;

/// The layers for the pieces of one side.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SideLayers {
    pub(crate) fixed: Layer<FIXED_INPUTS, PIECE_UNITS>,
    pub(crate) changing: Layer<PIECE_INPUTS, PIECE_UNITS>,
    pub(crate) conditions: Layer<CONDITION_INPUTS, PIECE_UNITS>,
    /// From the sum of the pieces' units, each weighed by its piece's strength.
    pub(crate) from_sum: Layer<PIECE_UNITS, SUMMARY_UNITS>,
    /// From the largest of each unit among the pieces.
    pub(crate) from_peak: Layer<PIECE_UNITS, SUMMARY_UNITS>,
}

/// The layers for the options of one kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct OptionLayers {
    pub(crate) inputs: Layer<OPTION_INPUTS, OPTION_UNITS>,
    pub(crate) logit: Floats<OPTION_UNITS>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Network {
    pub(crate) sides: [SideLayers; ROLES],
    pub(crate) position: Layer<POSITION_INPUTS, SUMMARY_UNITS>,

    pub(crate) verdict: Layer<SUMMARY_UNITS, SUMMARY_UNITS>,
    pub(crate) verdict_bias: Floats<SUMMARY_UNITS>,
    pub(crate) value_from_verdict: Floats<SUMMARY_UNITS>,
    pub(crate) value_from_position: Floats<POSITION_INPUTS>,

    pub(crate) options: [OptionLayers; OptionKind::COUNT],
    pub(crate) option_from_summary: Layer<SUMMARY_UNITS, OPTION_UNITS>,
    pub(crate) option_from_actor: Layer<PIECE_UNITS, OPTION_UNITS>,
    pub(crate) option_from_target: Layer<PIECE_UNITS, OPTION_UNITS>,

    /// These three give a moving piece's *tastes*: how much each input of a cell counts for it.
    pub(crate) taste_bias: Floats<CELL_INPUTS>,
    pub(crate) taste_from_summary: Layer<SUMMARY_UNITS, CELL_INPUTS>,
    pub(crate) taste_from_piece: Layer<PIECE_UNITS, CELL_INPUTS>,
}

impl Network {
    /// Every weight once, in the order of the file.
    pub(crate) fn rows_mut(&mut self) -> Vec<&mut [f32]> {
        fn rows<const I: usize, const O: usize>(layer: &mut Layer<I, O>) -> impl Iterator<Item = &mut [f32]> {
            layer.rows.iter_mut().map(|row| &mut row[..])
        }
        // Taken apart, so that a new field cannot be forgotten.
        let Self {
            sides,
            position,
            verdict,
            verdict_bias,
            value_from_verdict,
            value_from_position,
            options,
            option_from_summary,
            option_from_actor,
            option_from_target,
            taste_bias,
            taste_from_summary,
            taste_from_piece,
        } = self;
        let mut all: Vec<&mut [f32]> = Vec::new();
        for SideLayers { fixed, changing, conditions, from_sum, from_peak } in sides {
            all.extend(rows(fixed).chain(rows(changing)).chain(rows(conditions)));
            all.extend(rows(from_sum).chain(rows(from_peak)));
        }
        all.extend(rows(position).chain(rows(verdict)));
        all.extend([&mut verdict_bias[..], &mut value_from_verdict[..], &mut value_from_position[..]]);
        for OptionLayers { inputs, logit } in options {
            all.extend(rows(inputs));
            all.push(&mut logit[..]);
        }
        all.extend(rows(option_from_summary).chain(rows(option_from_actor)).chain(rows(option_from_target)));
        all.push(&mut taste_bias[..]);
        all.extend(rows(taste_from_summary).chain(rows(taste_from_piece)));
        all
    }
}

/// Battles in which a piece can move and strike in one turn are so unlike the others that each has a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tempo {
    OneOrder,
    SeveralOrders,
}

impl Tempo {
    pub(crate) const ALL: [Self; 2] = [Self::OneOrder, Self::SeveralOrders];

    pub(crate) fn of(settings: &BattleSettings) -> Self {
        if settings.orders_per_turn == 1 { Self::OneOrder } else { Self::SeveralOrders }
    }
}
