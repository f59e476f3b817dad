//! What the realm's commands cause.

use super::Command;
use super::map::Spot;
use super::rules::script::Until;
use super::rules::{AnySpell, ArtifactId, Bonus, MachineId, ObjectId, ProjectId, Resource, SkillId};
use super::simulation::SimulationEvent;
use crate::core::game::{Outcome, Side};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::{HeroId, UnitId};

/// Receives each event as it happens.
pub(crate) type OnEvent<'a> = &'a mut dyn FnMut(Event);

/// A command that is kept only to be reported in [`Event::Ordered`]. The code that carries a command out cannot look
/// inside, so it acts on what the check worked out and on nothing else.
#[derive(Clone, Copy)]
pub(crate) struct OrderEcho {
    side: Side,
    command: Command,
}

impl OrderEcho {
    pub(super) fn new(side: Side, command: Command) -> Self {
        Self { side, command }
    }

    pub(super) fn costing(self, gold: i64) -> Event {
        Event::Ordered { side: self.side, command: self.command, gold }
    }

    pub(super) fn free(self) -> Event {
        self.costing(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// A command of the set-up, the castle or a hero was carried out. `gold` is what it cost, or brought if below 0.
    Ordered {
        side: Side,
        command: Command,
        gold: i64,
    },
    /// A lord's part of a day began.
    TurnBegan {
        side: Side,
        day: u32,
    },
    Travelled {
        side: Side,
        from: Spot,
        to: Spot,
    },
    Visited {
        side: Side,
        object: ObjectId,
        at: Spot,
        visit_result: VisitResult,
    },
    /// An object did what it does, at once, after a choice or after a fight.
    Used {
        side: Side,
        object: ObjectId,
        at: Spot,
    },
    Paid {
        side: Side,
        resource: Resource,
        amount: i64,
    },
    Gained {
        side: Side,
        gain: Gain,
    },
    /// A hero went through a gate or by magic. Without `to`, the way was barred.
    Passed {
        side: Side,
        at: Spot,
        to: Option<Spot>,
    },
    Claimed {
        side: Side,
        object: ObjectId,
        at: Spot,
        from: Option<Side>,
    },
    Found {
        side: Side,
        resource: Resource,
        amount: i64,
    },
    Taught {
        side: Side,
        attribute: Bonus,
        points: i64,
    },
    /// A full pack does not keep it.
    GotArtifact {
        side: Side,
        artifact: ArtifactId,
        is_kept: bool,
    },
    GotBuilding {
        side: Side,
        project: ProjectId,
    },
    Experienced {
        side: Side,
        amount: i64,
        levels: u32,
    },
    Learnt {
        side: Side,
        skill: SkillId,
        grade: u32,
    },
    /// `lords` are the attacker, who is the battle's player 1, and the defender. `None` is a neutral army.
    FightBegan {
        lords: [Option<Side>; 2],
        at: Spot,
    },
    /// An unpaid stack stayed out of a fight.
    Disobeyed {
        side: Side,
        unit: UnitId,
        count: u32,
    },
    Battle {
        lords: [Option<Side>; 2],
        event: battle::Event,
    },
    /// `outcome` is the battle's, and `losses` are in gold, the attacker's first.
    FightEnded {
        lords: [Option<Side>; 2],
        outcome: Outcome,
        losses: [i64; 2],
    },
    HeroLost {
        side: Side,
        at: Spot,
    },
    /// A week's tax, venues and exports.
    Collected {
        side: Side,
        gold: i64,
        goods: i64,
    },
    Billed {
        side: Side,
        due: i64,
        paid: i64,
    },
    Plundered {
        side: Side,
        people: i64,
    },
    Deserted {
        side: Side,
        unit: UnitId,
        count: u64,
    },
    Fled {
        side: Side,
        people: i64,
    },
    Ruined {
        side: Side,
        settlements: u32,
    },
    /// The tavern told of an object that the lord had not found.
    Rumoured {
        side: Side,
        object: ObjectId,
        at: Spot,
    },
    /// From the simulation of adventurers, carriers and monsters.
    Simulation {
        side: Side,
        event: SimulationEvent,
    },
    Ended {
        outcome: Outcome,
    },
}

/// How an object met a visitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VisitResult {
    /// It did what it does at once.
    Given,
    /// It waits for a `Choose` among its offers.
    Offers,
    /// It waits for a `Choose` to fight them.
    HasKeepers,
    /// The hero does not meet its conditions, or has no use for it.
    Denied,
    /// It is used up.
    Spent,
}

impl VisitResult {
    pub(crate) fn name(self) -> &'static str {
        match self {
            VisitResult::Given => "given",
            VisitResult::Offers => "offers",
            VisitResult::HasKeepers => "kept",
            VisitResult::Denied => "denied",
            VisitResult::Spent => "spent",
        }
    }
}

/// What an object or a spell did for a hero, or to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gain {
    Nothing,
    /// An army without room does not keep them.
    Troops {
        unit: UnitId,
        count: u32,
        is_kept: bool,
    },
    Losses {
        unit: UnitId,
        count: u32,
    },
    Upgrade {
        unit: UnitId,
        count: u32,
    },
    Machine(MachineId),
    Spell(AnySpell),
    Mana(i64),
    Blessing {
        bonus: Bonus,
        amount: i64,
        until: Until,
    },
    Movement(i64),
    /// The cells uncovered.
    Sight(u32),
    Darkness,
    /// `Discoveries::report` holds it.
    Report,
    /// The corners of the area where something is buried.
    Clue([Spot; 2]),
    /// An index of `COLOURS`.
    Key(u8),
    /// An index of `PublicRules::messages`.
    Message(u32),
    Hero(HeroId),
    Boat(Spot),
}

impl Event {
    /// Whether a lord learns of it.
    pub(crate) fn is_known_to(self, lord: Side) -> bool {
        match self {
            Event::TurnBegan { .. } | Event::Ended { .. } => true,
            Event::FightBegan { lords, .. } | Event::Battle { lords, .. } | Event::FightEnded { lords, .. } => {
                lords.contains(&Some(lord))
            }
            Event::Claimed { side, from, .. } => side == lord || from == Some(lord),
            Event::Ordered { side, .. }
            | Event::Travelled { side, .. }
            | Event::Visited { side, .. }
            | Event::Used { side, .. }
            | Event::Paid { side, .. }
            | Event::Gained { side, .. }
            | Event::Simulation { side, .. }
            | Event::Passed { side, .. }
            | Event::Found { side, .. }
            | Event::Taught { side, .. }
            | Event::GotArtifact { side, .. }
            | Event::GotBuilding { side, .. }
            | Event::Experienced { side, .. }
            | Event::Learnt { side, .. }
            | Event::Disobeyed { side, .. }
            | Event::HeroLost { side, .. }
            | Event::Collected { side, .. }
            | Event::Billed { side, .. }
            | Event::Plundered { side, .. }
            | Event::Deserted { side, .. }
            | Event::Fled { side, .. }
            | Event::Ruined { side, .. }
            | Event::Rumoured { side, .. } => side == lord,
        }
    }
}
