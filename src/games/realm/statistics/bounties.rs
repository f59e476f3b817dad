//! The bounties in a run: their cells of `games.csv`, `bounties.csv`, and each bot's sums by kind.

use std::collections::BTreeMap;

use crate::core::game::Side;
use crate::games::realm::engine::Event;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{Bounty, BountyTarget, Ending, SimulationEvent};
use crate::games::realm::engine::world::World;
use crate::harness::tournament::finished::{LongFile, PlayerRow};

pub(super) const FILE: &str = "bounties.csv";
pub(super) const COLUMNS: &[&str] = &[
    "game",
    "player",
    "kind",
    "outcome",
    "deposited",
    "paid",
    "refunded",
    "fee",
    "held",
    "granted",
    "number",
    "day",
    "takers",
    "payees",
    "ticks_to_take",
    "ticks_to_end",
    "target",
    "bot",
];
pub(crate) const ENDINGS: [Ending; 4] = [Ending::Completed, Ending::Expired, Ending::Cancelled, Ending::Vanished];
/// The outcome of a bounty that had not ended when its game did.
const OPEN: &str = "open";

/// The number of columns from `kind` to `target`. A cell of `games.csv` holds them for each bounty.
const PARTS_IN_CELL: usize = 15;

#[derive(Clone, Copy, Default)]
struct TakerCounts {
    taken: u32,
    paid: u32,
}

/// How many adventurers took each of one game's bounties, and how many it paid.
#[derive(Default)]
pub(super) struct GameBounties {
    /// For each side, by the bounty's number.
    counts: [BTreeMap<u32, TakerCounts>; 2],
}

impl GameBounties {
    pub(super) fn count(&mut self, event: Event) {
        let Event::Simulation { side, event } = event else { return };
        match event {
            SimulationEvent::Taken { number, .. } => self.counts[side].entry(number).or_default().taken += 1,
            SimulationEvent::Earned { number, .. } => self.counts[side].entry(number).or_default().paid += 1,
            _ => {}
        }
    }

    pub(super) fn cell(&self, world: &World, side: Side) -> String {
        let day_ticks = world.rules().simulation.bounties.day_ticks.max(1);
        let own = world.simulation.bounties.iter().filter(|bounty| bounty.side == side);
        own.map(|bounty| self.parts(bounty, day_ticks).join("/")).collect::<Vec<_>>().join(" ")
    }

    fn parts(&self, bounty: &Bounty, day_ticks: i64) -> [String; PARTS_IN_CELL] {
        let escrow = bounty.escrow;
        let counts = self.counts[bounty.side].get(&bounty.number).copied().unwrap_or_default();
        let day = i64::from(bounty.posted) / day_ticks + 1;
        let ticks_until = |tick: Option<u32>| tick.map(|tick| (tick - bounty.posted).to_string()).unwrap_or_default();
        let target = if let BountyTarget::Walker(target) = bounty.target { target.kind.role() } else { "place" };
        [
            bounty.kind.name().into(),
            bounty.ended.map_or(OPEN, |end| end.ending.name()).into(),
            escrow.deposited.to_string(),
            escrow.paid.to_string(),
            escrow.refunded.to_string(),
            escrow.fee.to_string(),
            escrow.held.to_string(),
            escrow.granted.to_string(),
            bounty.number.to_string(),
            day.to_string(),
            counts.taken.to_string(),
            counts.paid.to_string(),
            ticks_until(bounty.first_taken),
            ticks_until(bounty.ended.map(|end| end.tick)),
            target.into(),
        ]
    }
}

/// One bounty, read back from a cell.
pub(super) struct BountyRecord<'a> {
    parts: [&'a str; PARTS_IN_CELL],
    /// Its index in [`BountyKind::ALL`].
    kind: usize,
    /// Its index in [`KindSums::outcomes`].
    outcome: usize,
    deposited: u64,
    paid: u64,
    ticks_to_take: Option<u64>,
}

impl<'a> BountyRecord<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let parts: [&str; PARTS_IN_CELL] = text.split('/').collect::<Vec<_>>().try_into().ok()?;
        let [kind, outcome, deposited, paid, other_numbers @ .., ticks_to_take, ticks_to_end, _target] = parts;
        let is_number = |text: &str| text.parse::<u64>().is_ok();
        let is_ticks = |text: &str| text.is_empty() || is_number(text);
        if !(other_numbers.into_iter().all(is_number) && is_ticks(ticks_to_take) && is_ticks(ticks_to_end)) {
            return None;
        }
        Some(Self {
            parts,
            kind: BountyKind::NAMES.iter().position(|&name| name == kind)?,
            outcome: ENDINGS.map(Ending::name).into_iter().chain([OPEN]).position(|name| name == outcome)?,
            deposited: deposited.parse().ok()?,
            paid: paid.parse().ok()?,
            ticks_to_take: ticks_to_take.parse().ok(),
        })
    }
}

/// `None` means that the cell is damaged.
pub(super) fn read(cell: &str) -> Option<Vec<BountyRecord<'_>>> {
    cell.split_ascii_whitespace().map(BountyRecord::read).collect()
}

/// One bot's bounties of one kind.
#[derive(Clone, Copy, Default)]
pub(crate) struct KindSums {
    /// By [`ENDINGS`], and then those left open.
    pub(crate) outcomes: [u64; ENDINGS.len() + 1],
    pub(crate) taken: u64,
    pub(crate) ticks_to_take: u128,
    pub(crate) deposited: u128,
    pub(crate) paid: u128,
}

impl KindSums {
    pub(crate) fn posted(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    fn add(&mut self, record: &BountyRecord<'_>) {
        self.outcomes[record.outcome] += 1;
        if let Some(ticks) = record.ticks_to_take {
            self.taken += 1;
            self.ticks_to_take += u128::from(ticks);
        }
        self.deposited += u128::from(record.deposited);
        self.paid += u128::from(record.paid);
    }
}

/// Each bot's name, and its sums by [`BountyKind`].
pub(crate) type BountySums = Vec<(String, [KindSums; BountyKind::ALL.len()])>;

/// Adds one player's bounties to its bot's sums and to the file. `None` means that the cell is damaged.
pub(super) fn add_bounties(
    bounties: &mut BountySums,
    player: PlayerRow<'_>,
    cell: &str,
    file: &mut LongFile,
) -> Option<()> {
    let (bot, sums) = &mut bounties[player.bot];
    for record in read(cell)? {
        sums[record.kind].add(&record);
        let row = file.new_row().number(player.game).number(player.side.number());
        for part in record.parts {
            row.text(part);
        }
        row.text(bot);
    }
    Some(())
}
