//! Why a command for the simulation is not accepted.

use crate::games::realm::engine::Refusal;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SimulationRefusal {
    #[error("{0}")]
    Text(String),
}

impl Refusal {
    pub(super) fn text(text: String) -> Self {
        SimulationRefusal::Text(text).into()
    }
}

/// Returns a [`Refusal`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err($crate::games::realm::engine::Refusal::text(format!($($message)*)));
        }
    };
}
pub(super) use require;
