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
/// The outcome of one that had not ended when its game did.
const OPEN: &str = "open";

/// How often each of one game's bounties was taken, and how many it paid, by its lord and its number.
#[derive(Default)]
pub(super) struct GameBounties(BTreeMap<(usize, u32), [u32; 2]>);

impl GameBounties {
    pub(super) fn count(&mut self, event: Event) {
        let (side, number, place) = match event {
            Event::Simulation { side, event: SimulationEvent::Taken { number, .. } } => (side, number, 0),
            Event::Simulation { side, event: SimulationEvent::Earned { number, .. } } => (side, number, 1),
            _ => return,
        };
        self.0.entry((side as usize, number)).or_default()[place] += 1;
    }

    pub(super) fn cell(&self, world: &World, side: Side) -> String {
        let day_ticks = world.rules().simulation.bounties.day_ticks.max(1);
        let spelled = |bounty: &Bounty| {
            let (gold, day) = (bounty.escrow, i64::from(bounty.posted) / day_ticks + 1);
            let [takers, payees] = self.0.get(&(side as usize, bounty.number)).copied().unwrap_or_default();
            let figures = [gold.deposited, gold.paid, gold.refunded, gold.fee, gold.held, gold.granted];
            let figures = figures.into_iter().chain([bounty.number.into(), day, takers.into(), payees.into()]);
            let ticks = [bounty.first_taken, bounty.ended.map(|(tick, _)| tick)];
            let words = [bounty.kind.name(), bounty.ended.map_or(OPEN, |(_, ending)| ending.name())];
            let target = if let BountyTarget::Walker(target) = bounty.target { target.kind.role() } else { "place" };
            let parts = (words.into_iter().map(String::from))
                .chain(figures.map(|figure| figure.to_string()))
                .chain(ticks.map(|tick| tick.map(|tick| (tick - bounty.posted).to_string()).unwrap_or_default()))
                .chain([target.into()]);
            parts.collect::<Vec<_>>().join("/")
        };
        world.simulation.bounties.iter().filter(|bounty| bounty.side == side).map(spelled).collect::<Vec<_>>().join(" ")
    }
}

/// One bounty as its cell has it.
pub(super) struct Entry<'a> {
    /// The columns from `kind` to `target`.
    parts: [&'a str; 15],
    kind: usize,
    /// Its place in [`ENDINGS`], or the one after them.
    outcome: usize,
    /// Deposited and paid.
    gold: [u64; 2],
    ticks_to_take: Option<u64>,
}

impl<'a> Entry<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let parts: [&str; 15] = text.split('/').collect::<Vec<_>>().try_into().ok()?;
        let [kind, outcome, figures @ .., to_take, to_end, _] = parts;
        let figures: Vec<u64> = figures.iter().map(|figure| figure.parse().ok()).collect::<Option<_>>()?;
        let ticks = |text: &str| if text.is_empty() { Some(None) } else { text.parse::<u64>().ok().map(Some) };
        Some(Self {
            parts,
            kind: BountyKind::NAMES.iter().position(|&name| name == kind)?,
            outcome: ENDINGS.map(Ending::name).into_iter().chain([OPEN]).position(|name| name == outcome)?,
            gold: [figures[0], figures[1]],
            ticks_to_take: ticks(to_end).and(ticks(to_take))?,
        })
    }
}

/// `None` means that the cell is damaged.
pub(super) fn read(cell: &str) -> Option<Vec<Entry<'_>>> {
    cell.split_ascii_whitespace().map(Entry::read).collect()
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

    fn add(&mut self, entry: &Entry<'_>) {
        self.outcomes[entry.outcome] += 1;
        self.taken += u64::from(entry.ticks_to_take.is_some());
        self.ticks_to_take += u128::from(entry.ticks_to_take.unwrap_or(0));
        self.deposited += u128::from(entry.gold[0]);
        self.paid += u128::from(entry.gold[1]);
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
    for entry in read(cell)? {
        sums[entry.kind].add(&entry);
        let row = file.new_row().number(player.game).number(player.side.number());
        for part in entry.parts {
            row.text(part);
        }
        row.text(bot);
    }
    Some(())
}
