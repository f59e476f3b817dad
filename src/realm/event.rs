//! What the realm's commands cause.

use super::Command;
use super::map::Spot;
use super::rules::{ArtifactId, Bonus, ObjectId, ProjectId, SkillId, Ware};
use crate::battle::{self, UnitId};
use crate::game::{Outcome, Side};

pub(super) type OnEvent<'a> = &'a mut dyn FnMut(Event);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// A command of the set-up, the castle or the camp was carried out. `gold` is what it cost, or brought if below 0.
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
    /// `is_spent` means that it had nothing for this visit.
    Visited {
        side: Side,
        object: ObjectId,
        at: Spot,
        is_spent: bool,
    },
    /// A hero went through a gate, unless its far end was barred.
    Passed {
        side: Side,
        at: Spot,
        is_barred: bool,
    },
    Claimed {
        side: Side,
        object: ObjectId,
        at: Spot,
        from: Option<Side>,
    },
    Found {
        side: Side,
        ware: Ware,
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
    Ended {
        outcome: Outcome,
    },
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
