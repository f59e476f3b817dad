//! The rules of the living map and of bounties. `docs/bounties.md` says what each does.

use super::list::List;
use super::read_content::entries;
use super::{
    AdventurerFigures, BountyFigures, BountyKindFigures, ChoiceFigures, DangerFigures, ExpeditionFigures, NpcFigures,
    PersonalityFigures, RaidFigures, Resource, Resources, StrongholdFigures, WalkerStats,
};
use crate::core::input::fields::Fields;
use crate::core::input::node::Node;
use crate::games::battle::engine::rules::MOST_STAT;

const MOST_KINDS: usize = 64;
/// The most that an outfit adds to attack or armor, and that a spell or a class heals or shields.
const MOST_BONUS: i64 = 10_000;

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
    bounty_kinds: [BountyKindFigures; 5],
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

    pub(super) fn read(fields: &mut Fields<'_>, root: &Node) -> Self {
        let mut numbers = |key: &'static str| {
            let listed = fields.list(key, MOST_KINDS).iter();
            listed.filter_map(|node| fields.as_number(key, node, 1..=MOST_STAT as u32)).collect()
        };
        let deadlines = numbers("deadlines");
        let raises = numbers("raises");
        let [guard, collector, caravan] =
            ["guard", "collector", "caravan"].map(|key| fields.table(key, WalkerStats::read).unwrap_or_default());
        let bounty_keys = ["explore", "kill", "defend", "rescue", "warning"];
        let mut rules = Self {
            is_on: fields.optional_flag("living").unwrap_or(false),
            adventurers: fields.table("adventurers", AdventurerFigures::read).unwrap_or_default(),
            npcs: fields.table("folk", NpcFigures::read).unwrap_or_default(),
            raids: fields.table("raids", RaidFigures::read).unwrap_or_default(),
            bounties: fields.table("bounties", BountyFigures::read).unwrap_or_default(),
            choice: fields.table("choice", ChoiceFigures::read).unwrap_or_default(),
            danger: fields.table("danger", DangerFigures::read).unwrap_or_default(),
            expeditions: fields.table("expeditions", ExpeditionFigures::read).unwrap_or_default(),
            bounty_kinds: bounty_keys.map(|key| fields.table(key, BountyKindFigures::read).unwrap_or_default()),
            deadlines,
            raises,
            tavern: Resources::read(fields, "wayside_tavern", &Resource::ALL),
            guard,
            collector,
            caravan,
            classes: List::announced("class of adventurer", fields, root, &["callings"]),
            personalities: List::announced("personality", fields, root, &["personalities"]),
            outfits: List::announced("outfit", fields, root, &["outfits"]),
            strongholds: List::announced("stronghold", fields, root, &["strongholds"]),
        };
        rules.read_lists(fields);
        if rules.is_on && (rules.classes.items.is_empty() || rules.personalities.items.is_empty()) {
            fields.fault("living", "a living map needs at least one of callings and one of personalities");
        }
        rules
    }

    fn read_lists(&mut self, fields: &mut Fields<'_>) {
        self.classes.items = entries(fields, "callings", MOST_KINDS, |fields| {
            let SupportEffect { heals, shields } = SupportEffect::read(fields);
            AdventurerClass {
                stats: WalkerStats::read(fields),
                heals,
                shields,
                screens: fields.optional_flag("screens").unwrap_or(false),
            }
        });
        self.personalities.items = entries(fields, "personalities", MOST_KINDS, |fields| Personality {
            figures: PersonalityFigures::read(fields),
            raids: fields.optional_flag("raids").unwrap_or(false),
        });
        self.outfits.items = entries(fields, "outfits", MOST_KINDS, |fields| Outfit {
            price: fields.number("price", 1..=MOST_STAT),
            attack: fields.optional_number("attack", 0..=MOST_BONUS).unwrap_or(0),
            armor: fields.optional_number("armor", 0..=MOST_BONUS).unwrap_or(0),
        });
        self.strongholds.items = entries(fields, "strongholds", MOST_KINDS, |fields| {
            let raider = fields
                .table("raider", |fields| (fields.name("name").unwrap_or_default().into(), WalkerStats::read(fields)));
            let (raider_name, raider) = raider.unwrap_or_default();
            StrongholdKind {
                figures: StrongholdFigures::read(fields),
                stats: fields.table("body", WalkerStats::read).unwrap_or_default(),
                raider_name,
                raider,
            }
        });
    }
}

impl SupportEffect {
    pub(super) fn read(fields: &mut Fields<'_>) -> Self {
        let [heals, shields] = ["heals", "shields"].map(|key| fields.optional_number(key, 0..=MOST_BONUS).unwrap_or(0));
        Self { heals, shields }
    }
}
