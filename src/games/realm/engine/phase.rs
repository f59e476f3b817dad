//! The stages of a game.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    Race,
    Hero,
    Attributes,
    Map,
    /// Interrupts a day until the battle is decided.
    Battle,
    Over,
}

impl Phase {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Phase::Race => "race",
            Phase::Hero => "hero",
            Phase::Attributes => "attributes",
            Phase::Map => "map",
            Phase::Battle => "battle",
            Phase::Over => "over",
        }
    }
}
