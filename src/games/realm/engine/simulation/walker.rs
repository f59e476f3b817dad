//! Anyone on the living map.

use super::bounty::BountyId;
use crate::core::game::Side;
use crate::games::realm::engine::ids::list_index;
use crate::games::realm::engine::map::{CellId, Spot};
use crate::games::realm::engine::rules::simulation::{
    AdventurerClassId, PersonalityId, StrongholdKindId, SupportEffect,
};
use crate::games::realm::engine::rules::{PublicRules, Resources, WalkerStats};

/// From 1, in the order of their coming.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub(crate) struct WalkerId(pub(crate) u32);

impl std::fmt::Display for WalkerId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

list_index! {
    /// A walker's position in the list of walkers. It holds until the dead are taken out at the end of a tick.
    WalkerIndex
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WalkerKind {
    Adventurer(AdventurerClassId),
    Guard,
    Collector,
    Caravan,
    Raider(StrongholdKindId),
    Stronghold(StrongholdKindId),
}

/// Enough to name a walker after it is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WalkerLabel {
    pub(crate) id: WalkerId,
    pub(crate) kind: WalkerKind,
}

/// What a walker is about. Places are cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Activity {
    #[default]
    Idle,
    /// A stroll, or a leg of a patrol.
    Roam(CellId),
    /// To a haven, to stay until healed.
    Rest(CellId),
    /// To a haven, for potions up to this many, and for gear.
    Shop {
        at: CellId,
        potions: i64,
    },
    /// Until this tick.
    Chase {
        enemy: WalkerId,
        until: u32,
    },
    /// An unpaid attack on a stronghold.
    Assault(WalkerId),
    /// A carrier's way out, or a raider's.
    Outward(CellId),
    /// At the end of that way, until this tick.
    Stay(u32),
    Homeward,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Walker {
    pub(crate) id: WalkerId,
    /// A monster has none.
    pub(crate) lord: Option<Side>,
    pub(crate) kind: WalkerKind,
    pub(crate) cell: CellId,
    pub(crate) at: Spot,
    /// With an adventurer's level and gear.
    pub(crate) stats: WalkerStats,
    pub(crate) health: i64,
    /// The harm that is still taken off the next blows.
    pub(crate) shield: i64,
    pub(crate) gold: i64,
    pub(crate) activity: Activity,
    /// In a castle or a tavern, where nothing can reach it.
    pub(crate) is_indoors: bool,
    pub(crate) profile: AdventurerProfile,
    /// What a carrier bears.
    pub(crate) load: Resources,
    /// Its castle or its stronghold.
    pub(in crate::games::realm::engine) home: CellId,
    /// Who last struck it, and when.
    pub(in crate::games::realm::engine) struck: Option<(WalkerId, u32)>,
    /// The ticks of its next step, and of its next healing, shield or raider.
    pub(in crate::games::realm::engine) next_step: u32,
    pub(super) next_deed: u32,
    /// From its goal back to its next step.
    pub(in crate::games::realm::engine) route: Vec<CellId>,
}

/// What only an adventurer has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct AdventurerProfile {
    pub(crate) personality: PersonalityId,
    pub(crate) level: i64,
    /// Towards the next level.
    pub(crate) experience: i64,
    pub(crate) fame: i64,
    pub(crate) potions: i64,
    /// How many of the ruleset's outfits it has bought.
    pub(crate) outfits: usize,
    /// The place of its bounty among all.
    pub(crate) bounty: Option<BountyId>,
    /// Whether that is to kill a carrier, which makes it an enemy of the other lord's people.
    pub(crate) hunts_carrier: bool,
    /// When it last healed, shielded or screened another.
    pub(in crate::games::realm::engine) helped: Option<u32>,
    /// Having given up a dangerous job, it takes none until this tick.
    pub(in crate::games::realm::engine) shaken_until: u32,
}

impl WalkerKind {
    pub(crate) fn name(self, rules: &PublicRules) -> &str {
        match self {
            WalkerKind::Adventurer(calling) => rules.simulation.classes.name(calling),
            WalkerKind::Guard => "Guard",
            WalkerKind::Collector => "Tax Collector",
            WalkerKind::Caravan => "Caravan",
            WalkerKind::Raider(lair) => &rules.simulation.strongholds[lair].raider_name,
            WalkerKind::Stronghold(lair) => rules.simulation.strongholds.name(lair),
        }
    }

    /// The word in JSON.
    pub(crate) fn role(self) -> &'static str {
        match self {
            WalkerKind::Adventurer(_) => "adventurer",
            WalkerKind::Guard => "guard",
            WalkerKind::Collector => "collector",
            WalkerKind::Caravan => "caravan",
            WalkerKind::Raider(_) => "raider",
            WalkerKind::Stronghold(_) => "stronghold",
        }
    }
}

impl WalkerLabel {
    /// "Ranger 7"
    pub(crate) fn name(self, rules: &PublicRules) -> String {
        format!("{} {}", self.kind.name(rules), self.id)
    }
}

impl Walker {
    pub(crate) fn label(&self) -> WalkerLabel {
        WalkerLabel { id: self.id, kind: self.kind }
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub(crate) fn is_adventurer(&self) -> bool {
        matches!(self.kind, WalkerKind::Adventurer(_))
    }

    pub(crate) fn is_carrier(&self) -> bool {
        matches!(self.kind, WalkerKind::Collector | WalkerKind::Caravan)
    }

    pub(crate) fn is_stronghold(&self) -> bool {
        matches!(self.kind, WalkerKind::Stronghold(_))
    }

    /// Of a carrier.
    pub(in crate::games::realm::engine) fn is_under_way(&self) -> bool {
        !self.is_indoors && !matches!(self.activity, Activity::Stay(_))
    }

    pub(crate) fn health_percent(&self) -> i64 {
        100 * self.health / self.stats.health
    }

    pub(crate) fn distance(&self, to: Spot) -> i64 {
        self.at.distance(to).into()
    }

    pub(super) fn heal(&mut self, amount: i64) {
        self.health = (self.health + amount).min(self.stats.health);
    }

    /// A new shield replaces a weaker one.
    pub(in crate::games::realm::engine) fn receive(&mut self, boon: SupportEffect) {
        self.heal(boon.heals);
        self.shield = self.shield.max(boon.shields);
    }

    /// Works out an adventurer's body anew. What that adds to its full health it also gains.
    pub(crate) fn update_stats(&mut self, rules: &PublicRules) {
        let (WalkerKind::Adventurer(calling), simulation) = (self.kind, &rules.simulation) else { return };
        let (mut body, percent) =
            (simulation.classes[calling].stats, 100 + simulation.adventurers.level_percent * (self.profile.level - 1));
        (body.health, body.attack) = (body.health * percent / 100, body.attack * percent / 100);
        for outfit in simulation.outfits.ids().take(self.profile.outfits).map(|id| &simulation.outfits[id]) {
            (body.attack, body.armor) = (body.attack + outfit.attack, body.armor + outfit.armor);
        }
        (self.health, self.stats) = (self.health + body.health - self.stats.health, body);
    }
}
