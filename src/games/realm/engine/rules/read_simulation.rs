//! Reading the rules of the living map and of bounties.

use super::list::List;
use super::read_content::entries;
use super::read_values::flag;
use super::simulation::{AdventurerClass, Outfit, Personality, SimulationRules, StrongholdKind, SupportEffect};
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

impl SimulationRules {
    pub(super) fn read(fields: &mut Fields<'_>, root: &Node) -> Self {
        let deadlines = fields.numbers("deadlines", MOST_KINDS, 1..=MOST_STAT as u32);
        let raises = fields.numbers("raises", MOST_KINDS, 1..=MOST_STAT as u32);
        let guard = fields.table("guard", WalkerStats::read).unwrap_or_default();
        let collector = fields.table("collector", WalkerStats::read).unwrap_or_default();
        let caravan = fields.table("caravan", WalkerStats::read).unwrap_or_default();
        let bounty_keys = ["explore", "kill", "defend", "rescue", "warning"];
        let mut rules = Self {
            is_on: flag(fields, "living"),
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
            classes: List::with_names("class of adventurer", fields, root, &["callings"]),
            personalities: List::with_names("personality", fields, root, &["personalities"]),
            outfits: List::with_names("outfit", fields, root, &["outfits"]),
            strongholds: List::with_names("stronghold", fields, root, &["strongholds"]),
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
            AdventurerClass { stats: WalkerStats::read(fields), heals, shields, screens: flag(fields, "screens") }
        });
        self.personalities.items = entries(fields, "personalities", MOST_KINDS, |fields| Personality {
            figures: PersonalityFigures::read(fields),
            raids: flag(fields, "raids"),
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
        Self {
            heals: fields.optional_number("heals", 0..=MOST_BONUS).unwrap_or(0),
            shields: fields.optional_number("shields", 0..=MOST_BONUS).unwrap_or(0),
        }
    }
}
