//! The realm's commands. Each has one spelling, which `parse` reads and `write` writes.

mod parse;
mod write;

use super::economy::Seller;
use super::map::Spot;
use super::objects::Deal;
use super::rules::{ArtifactId, Bonus, GearId, MapSpellId, ProjectId, Resource};
use super::simulation::{BountyRequest, TargetRef};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::{HeroId, RaceId, UnitId};

pub(super) use parse::read_spot;
pub(crate) use parse::{VERBS, parse_spot};

/// A hero, by where it stands. Without a place, it is the lord's current hero.
pub(crate) type HeroRef = Option<Spot>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    // The set-up.
    Race(RaceId),
    Hero(HeroId),
    /// Sets an attribute of the first hero.
    Assign(u32, Bonus),
    Done,

    // On the map and in a battle.
    /// A hero's journey or, in a battle, a piece's move.
    Move(Spot, Spot),
    /// Ends the day or, in a battle, the turn.
    Pass,
    Resign,

    // In a battle.
    /// An attack or a cast.
    Order(battle::Command),
    Auto,

    // The castle.
    /// A building or a study.
    Build(ProjectId),
    Recruit(u32, UnitId),
    Upgrade(UnitId),
    Hire(HeroId),
    Forge(GearId, UnitId),
    Buy(u32, Resource),
    Sell(u32, Resource),
    Tax(u32),
    Source(u32),
    Export(Seller),
    Pay,

    // A hero.
    /// A skill of a new level, or else what the object under a hero offers.
    Choose(u32, HeroRef),
    Improve(Bonus),
    /// With the object under a hero.
    Deal(Deal, HeroRef),
    CastOnMap(MapSpellId, HeroRef),
    CastOnAdventurer(MapSpellId, TargetRef, HeroRef),
    Dig(HeroRef),
    /// For so many hours.
    Train(Bonus, u32, HeroRef),
    Hunt(HeroRef),
    Use(ArtifactId, HeroRef),
    Drop(ArtifactId, HeroRef),
    /// Troops go to the garrison of the site that the hero stands on.
    Leave(u32, UnitId, HeroRef),
    /// Troops come from that garrison.
    Take(u32, UnitId, HeroRef),
    Dismiss(u32, UnitId, HeroRef),
    /// Troops go from one hero to its neighbour.
    Give(u32, UnitId, Spot, Spot),

    // The simulation.
    Post(BountyRequest),
    /// A bounty's number, and gold.
    Raise(u32, u32),
    Cancel(u32),
    /// Builds a tavern by the wayside.
    Lodge(Spot),
}

impl Command {
    /// A battle's order as the realm takes it.
    pub(crate) fn of_battle(order: battle::Command) -> Self {
        let spot = |cell: battle::Cell| Spot { level: 0, x: cell.x().into(), y: cell.y().into() };
        match order {
            battle::Command::Move(from, to) => Command::Move(spot(from), spot(to)),
            battle::Command::Pass => Command::Pass,
            battle::Command::Resign => Command::Resign,
            attack_or_cast => Command::Order(attack_or_cast),
        }
    }

    /// The battle's order that this is, if it is one.
    pub(crate) fn to_battle(self) -> Option<battle::Command> {
        let cell = |spot: Spot| {
            battle::Cell::new(spot.x.try_into().ok()?, spot.y.try_into().ok()?).filter(|_| spot.level == 0)
        };
        match self {
            Self::Move(from, to) => Some(battle::Command::Move(cell(from)?, cell(to)?)),
            Self::Order(order) => Some(order),
            Self::Pass => Some(battle::Command::Pass),
            Self::Resign => Some(battle::Command::Resign),
            Self::Race(_) | Self::Hero(_) | Self::Assign(..) | Self::Done | Self::Auto => None,
            Self::Build(_) | Self::Recruit(..) | Self::Upgrade(_) | Self::Hire(_) | Self::Forge(..) => None,
            Self::Buy(..) | Self::Sell(..) | Self::Tax(_) | Self::Source(_) | Self::Export(_) | Self::Pay => None,
            Self::Choose(..) | Self::Improve(_) | Self::Deal(..) | Self::CastOnMap(..) | Self::CastOnAdventurer(..) => {
                None
            }
            Self::Dig(_) | Self::Train(..) | Self::Hunt(_) | Self::Use(..) | Self::Drop(..) => None,
            Self::Leave(..) | Self::Take(..) | Self::Dismiss(..) | Self::Give(..) => None,
            Self::Post(_) | Self::Raise(..) | Self::Cancel(_) | Self::Lodge(_) => None,
        }
    }
}
