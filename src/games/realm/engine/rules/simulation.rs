//! The rules of the living map and of bounties. `docs/bounties.md` says what each does.

use super::list::List;
use super::{
    AdventurerFigures, BountyFigures, BountyKindFigures, ChoiceFigures, DangerFigures, ExpeditionFigures, NpcFigures,
    PersonalityFigures, RaidFigures, Resources, StrongholdFigures, WalkerStats,
};

pub(crate) type AdventurerClassId = super::Id<8>;
pub(crate) type PersonalityId = super::Id<9>;
pub(crate) type StrongholdKindId = super::Id<11>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum BountyKind {
    Explore,
    Kill,
    Defend,
    Rescue,
    Warning,
}

impl BountyKind {
    pub(crate) const ALL: [BountyKind; 5] =
        [BountyKind::Explore, BountyKind::Kill, BountyKind::Defend, BountyKind::Rescue, BountyKind::Warning];
    pub(crate) const NAMES: [&str; 5] = ["Explore", "Kill", "Defend", "Rescue", "Warning"];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AdventurerClass {
    pub(crate) stats: WalkerStats,
    /// The health that it restores to a friend.
    pub(crate) heals: i64,
    /// The damage that its shield on a friend absorbs.
    pub(crate) shields: i64,
    /// Whether it takes the blows aimed at a weaker friend beside it.
    pub(crate) screens: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Personality {
    pub(crate) figures: PersonalityFigures,
    /// Whether it attacks strongholds unpaid.
    pub(crate) raids: bool,
}

/// Gear for adventurers, who buy the outfits in the order of the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outfit {
    pub(crate) price: i64,
    pub(crate) attack: i64,
    pub(crate) armor: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StrongholdKind {
    pub(crate) figures: StrongholdFigures,
    pub(crate) stats: WalkerStats,
    pub(crate) raider_name: String,
    pub(crate) raider: WalkerStats,
}

/// The healing and the shield that a spell or a friend gives a walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SupportEffect {
    pub(crate) heals: i64,
    pub(crate) shields: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SimulationRules {
    /// When it is off, there are no walkers or bounties, and all income comes straight to the castle.
    pub(crate) is_on: bool,
    pub(crate) adventurers: AdventurerFigures,
    pub(crate) npcs: NpcFigures,
    pub(crate) raids: RaidFigures,
    pub(crate) bounties: BountyFigures,
    pub(crate) choice: ChoiceFigures,
    pub(crate) danger: DangerFigures,
    pub(crate) expeditions: ExpeditionFigures,
    /// In the order of [`BountyKind::ALL`].
    pub(super) bounty_kinds: [BountyKindFigures; 5],
    /// The deadlines that a bounty may have, in days.
    pub(crate) deadlines: Vec<u32>,
    /// The sums by which a reward may be raised.
    pub(crate) raises: Vec<u32>,
    /// The cost of a wayside tavern.
    pub(crate) tavern: Resources,
    pub(crate) guard: WalkerStats,
    pub(crate) collector: WalkerStats,
    pub(crate) caravan: WalkerStats,
    pub(crate) classes: List<AdventurerClass, 8>,
    pub(crate) personalities: List<Personality, 9>,
    pub(crate) outfits: List<Outfit, 10>,
    pub(crate) strongholds: List<StrongholdKind, 11>,
}

impl SimulationRules {
    pub(crate) fn bounty_kind(&self, kind: BountyKind) -> &BountyKindFigures {
        &self.bounty_kinds[kind as usize]
    }

    pub(crate) fn warning_radius(&self) -> i64 {
        self.bounty_kind(BountyKind::Warning).radius
    }
}
