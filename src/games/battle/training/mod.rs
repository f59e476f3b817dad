//! Teaching the experts by self-play. `docs/experts.md` describes it.

pub(crate) mod checkpoint;
mod fitting;
mod gradient;
pub(crate) mod invented;
pub(crate) mod plan;
pub(crate) mod results;
mod sample;
mod self_play;
pub(crate) mod trainer;
