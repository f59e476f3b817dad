//! The battle: two armies and their heroes on a grid. `docs/rules.md` has the rules.
//!
//! Everything goes one way: text → [`Command`] → check → apply → [`Event`]s.

pub use crate::games::battle::engine::{
    Abilities, AbilityId, Battle, BattleSettings, Career, Cause, Cell, Command, Condition, DefinedEffect, Effect,
    Event, Grid, HeldStatus, HeroClass, HeroId, Improvement, Named, Phase, Piece, PieceKind, PieceRef, Placed,
    PlacementError, Player, Poison, ProgressSettings, RaceId, Refusal, Rules, Source, Spell, SpellId, Stack, Stats,
    StatusId, Sway, TurnRule, Unit, UnitId, View,
};
