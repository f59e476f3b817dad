//! What is noted of one game between two free rulers.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::ruler::{RulerPair, note_forfeit};
use crate::core::error::Result;
use crate::core::game::{Reason, Side};
use crate::games::battle::engine::{self as battle, PieceKind};
use crate::games::realm::engine::calendar::DAYS_IN_A_WEEK;
use crate::games::realm::engine::event::VisitResult;
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Command, Event};
use crate::harness::lab::{Lab, score_of};

/// Something that a lord may do, or suffer, in a game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Habit {
    FallIntoArrears,
    PayArrears,
    Hunt,
    Study,
    Train,
    CastInBattle,
    CastOnMap,
    PostBounty,
    RuinSettlement,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct GameRecord {
    pub(super) first_seat_score: f64,
    pub(super) days: u32,
    pub(super) is_conquest: bool,
    pub(super) lords: [LordRecord; 2],
    /// These three hold the indexes of kinds of object.
    pub(super) placed: BTreeSet<usize>,
    pub(super) visited: BTreeSet<usize>,
    pub(super) used: BTreeSet<usize>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct LordRecord {
    /// Only whole weeks, since a week's upkeep is paid on its first day.
    pub(super) weeks: Vec<WeekRecord>,
    pub(super) habits: BTreeSet<Habit>,
    /// The indexes of its buildings and studies.
    pub(super) projects: BTreeSet<usize>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WeekRecord {
    pub(super) income: i64,
    pub(super) upkeep: i64,
}

impl Habit {
    pub(super) const ALL: [Self; 9] = [
        Self::FallIntoArrears,
        Self::PayArrears,
        Self::Hunt,
        Self::Study,
        Self::Train,
        Self::CastInBattle,
        Self::CastOnMap,
        Self::PostBounty,
        Self::RuinSettlement,
    ];

    /// As it follows the word "lords".
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::FallIntoArrears => "fall into arrears",
            Self::PayArrears => "pay arrears by hand",
            Self::Hunt => "hunt",
            Self::Study => "study",
            Self::Train => "train",
            Self::CastInBattle => "cast in battle",
            Self::CastOnMap => "cast on the map",
            Self::PostBounty => "post a bounty",
            Self::RuinSettlement => "ruin a settlement",
        }
    }

    fn shown_by(event: Event) -> Option<(Side, Self)> {
        match event {
            Event::Billed { side, due, paid } if paid < due => Some((side, Self::FallIntoArrears)),
            Event::Ruined { side, .. } => Some((side, Self::RuinSettlement)),
            Event::Battle { lords, event: battle::Event::Cast { piece, .. } }
                if matches!(piece.kind, PieceKind::Hero(_)) =>
            {
                Some((lords[piece.side]?, Self::CastInBattle))
            }
            Event::Ordered { side, command, .. } => match command {
                Command::Pay => Some((side, Self::PayArrears)),
                Command::Hunt(_) => Some((side, Self::Hunt)),
                Command::Train(..) => Some((side, Self::Train)),
                Command::CastOnMap(..) | Command::CastOnAdventurer(..) => Some((side, Self::CastOnMap)),
                Command::Post(_) => Some((side, Self::PostBounty)),
                _ => None,
            },
            _ => None,
        }
    }
}

impl GameRecord {
    pub(super) fn play(lab: &Lab, rulers: &RulerPair, seed: u64) -> Result<Self> {
        let mut referee = rulers.start_game(Side::One, seed);
        let placed = referee.game.world.objects.sites().filter_map(|site| site.kind).map(|kind| kind.index());
        let mut record = Self { placed: placed.collect(), ..Self::default() };
        while referee.let_bot_move(&mut |event| record.note_event(event))?.is_some() {}
        note_forfeit(lab, &referee, seed);
        record.note_end(&referee.game.world);
        Ok(record)
    }

    fn note_event(&mut self, event: Event) {
        if let Some((side, habit)) = Habit::shown_by(event) {
            self.lords[side].habits.insert(habit);
        }
        if let Event::Visited { object, .. } = event {
            self.visited.insert(object.index());
        }
        // A ground that is entered, and a barrier that is passed, are only `Given`.
        if let Event::Used { object, .. }
        | Event::Claimed { object, .. }
        | Event::Visited { object, visit_result: VisitResult::Given, .. } = event
        {
            self.used.insert(object.index());
        }
    }

    fn note_end(&mut self, world: &World) {
        self.first_seat_score = score_of(Side::One, world.outcome.and_then(|outcome| outcome.winner));
        self.days = world.day;
        self.is_conquest = world.outcome.is_some_and(|outcome| outcome.reason == Reason::Conquest);
        for (lord, economy) in self.lords.iter_mut().zip(&world.economies) {
            let whole_weeks = economy.ledger.iter().take((world.day / DAYS_IN_A_WEEK) as usize);
            lord.weeks =
                whole_weeks.map(|week| WeekRecord { income: week.total_income(), upkeep: week.upkeep() }).collect();
            lord.projects = economy.projects.iter().map(|project| project.index()).collect();
            if economy.finished(world.rules()).any(|project| project.is_knowledge) {
                lord.habits.insert(Habit::Study);
            }
        }
    }
}
