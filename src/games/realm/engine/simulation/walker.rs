//! A walker: any adventurer, guard, carrier, raider or stronghold on the living map.

use super::{BountyId, SimulationEvent};
use crate::core::game::Side;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::ids::list_index;
use crate::games::realm::engine::map::{CellId, Grid, Spot};
use crate::games::realm::engine::rules::simulation::{
    AdventurerClassId, Personality, PersonalityId, StrongholdKindId, SupportEffect,
};
use crate::games::realm::engine::rules::{PublicRules, Resources, WalkerStats};

/// Counts from 1, in the order of arrival.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub(crate) struct WalkerId(pub(crate) u32);

impl WalkerId {
    /// No walker has this id.
    pub(super) const NOBODY: Self = Self(0);

    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl std::fmt::Display for WalkerId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

list_index! {
    /// A walker's position in the list of walkers. It is valid until the dead are removed at the end of a tick.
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

impl WalkerKind {
    pub(crate) fn name(self, rules: &PublicRules) -> &str {
        match self {
            WalkerKind::Adventurer(class) => rules.simulation.classes.name(class),
            WalkerKind::Guard => "Guard",
            WalkerKind::Collector => "Tax Collector",
            WalkerKind::Caravan => "Caravan",
            WalkerKind::Raider(kind) => &rules.simulation.strongholds[kind].raider_name,
            WalkerKind::Stronghold(kind) => rules.simulation.strongholds.name(kind),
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

    pub(super) fn is_carrier(self) -> bool {
        matches!(self, WalkerKind::Collector | WalkerKind::Caravan)
    }

    /// The stats without levels and gear.
    pub(super) fn base_stats(self, rules: &PublicRules) -> WalkerStats {
        let rules = &rules.simulation;
        match self {
            WalkerKind::Adventurer(class) => rules.classes[class].stats,
            WalkerKind::Guard => rules.guard,
            WalkerKind::Collector => rules.collector,
            WalkerKind::Caravan => rules.caravan,
            WalkerKind::Raider(kind) => rules.strongholds[kind].raider,
            WalkerKind::Stronghold(kind) => rules.strongholds[kind].stats,
        }
    }

    pub(super) fn starting_gold(self, rules: &PublicRules) -> i64 {
        let rules = &rules.simulation;
        match self {
            WalkerKind::Adventurer(_) => rules.adventurers.first_gold,
            WalkerKind::Guard | WalkerKind::Collector | WalkerKind::Caravan => 0,
            WalkerKind::Raider(kind) => rules.strongholds[kind].figures.raider_gold,
            WalkerKind::Stronghold(kind) => rules.strongholds[kind].figures.hoard,
        }
    }
}

/// Enough to name a walker after it is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WalkerLabel {
    pub(crate) id: WalkerId,
    pub(crate) kind: WalkerKind,
}

impl WalkerLabel {
    /// For example "Ranger 7".
    pub(crate) fn name(self, rules: &PublicRules) -> String {
        format!("{} {}", self.kind.name(rules), self.id)
    }
}

/// What a walker is doing. An adventurer's bounty is in its [`AdventurerProfile`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Activity {
    #[default]
    Idle,
    /// Strolling, or walking one leg of a patrol.
    Roam(CellId),
    /// Going to a castle or a tavern, to stay until healed.
    Rest(CellId),
    /// Going to a castle or a tavern, to buy gear and to fill up to this many potions.
    Shop {
        at: CellId,
        potions: i64,
    },
    /// Chasing an enemy unpaid, until a tick.
    Chase {
        enemy: WalkerId,
        until: u32,
    },
    /// Attacking a stronghold unpaid.
    Assault(WalkerId),
    /// A carrier or a raider is going to a building.
    Outward(CellId),
    /// A carrier or a raider stays at that building until this tick.
    Stay(u32),
    Homeward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::realm::engine) struct Hit {
    pub(super) by: WalkerId,
    pub(super) tick: u32,
}

/// The part of a walker that only adventurers use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct AdventurerProfile {
    pub(crate) personality: PersonalityId,
    pub(crate) level: i64,
    /// Gained since the last level.
    pub(crate) experience: i64,
    pub(crate) fame: i64,
    pub(crate) potions: i64,
    /// How many of the ruleset's outfits it has bought.
    pub(crate) outfits: usize,
    pub(crate) bounty: Option<BountyId>,
    /// Whether its bounty is to kill a carrier, which makes it an enemy of the other lord's walkers.
    pub(crate) hunts_carrier: bool,
    /// The last tick in which it healed, shielded or screened a friend.
    pub(in crate::games::realm::engine) helped: Option<u32>,
    /// After giving up a bounty or a fight, it takes on nothing dangerous until this tick.
    pub(in crate::games::realm::engine) shaken_until: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Walker {
    pub(crate) id: WalkerId,
    /// `None` for raiders and strongholds.
    pub(crate) lord: Option<Side>,
    pub(crate) kind: WalkerKind,
    pub(crate) cell: CellId,
    /// The coordinates of `cell`.
    pub(crate) at: Spot,
    /// An adventurer's include its level and gear.
    pub(crate) stats: WalkerStats,
    pub(crate) health: i64,
    /// The damage that will be absorbed before any health is lost.
    pub(crate) shield: i64,
    pub(crate) gold: i64,
    pub(crate) activity: Activity,
    /// In a castle or a tavern, where it cannot be attacked.
    pub(crate) is_indoors: bool,
    pub(crate) profile: AdventurerProfile,
    /// What a carrier is carrying for its lord.
    pub(crate) load: Resources,
    /// Its lord's castle, or else its stronghold.
    pub(in crate::games::realm::engine) home: CellId,
    pub(in crate::games::realm::engine) last_hit: Option<Hit>,
    /// The first tick in which it may step again.
    pub(in crate::games::realm::engine) next_step: u32,
    /// The first tick in which an adventurer may help a friend, a carrier set out, or a stronghold send a raider.
    pub(super) next_action: u32,
    /// The goal comes first, and the next step last.
    pub(in crate::games::realm::engine) route: Vec<CellId>,
}

impl Walker {
    pub(crate) fn label(&self) -> WalkerLabel {
        WalkerLabel { id: self.id, kind: self.kind }
    }

    #[inline]
    pub(crate) fn is_adventurer(&self) -> bool {
        matches!(self.kind, WalkerKind::Adventurer(_))
    }

    pub(in crate::games::realm::engine) fn is_adventurer_of(&self, side: Side) -> bool {
        self.lord == Some(side) && self.is_adventurer()
    }

    pub(crate) fn is_carrier(&self) -> bool {
        self.kind.is_carrier()
    }

    #[inline]
    pub(super) fn is_raider(&self) -> bool {
        matches!(self.kind, WalkerKind::Raider(_))
    }

    #[inline]
    pub(crate) fn is_stronghold(&self) -> bool {
        matches!(self.kind, WalkerKind::Stronghold(_))
    }

    #[inline]
    pub(crate) fn is_alive(&self) -> bool {
        self.health > 0
    }

    #[inline]
    pub(super) fn is_hurt(&self) -> bool {
        self.health < self.stats.health
    }

    /// Whether it can be attacked.
    #[inline]
    pub(in crate::games::realm::engine) fn is_exposed(&self) -> bool {
        self.is_alive() && !self.is_indoors
    }

    /// Whether a carrier is on the road, and not at either end of it.
    pub(super) fn is_travelling(&self) -> bool {
        !self.is_indoors && !matches!(self.activity, Activity::Stay(_))
    }

    /// Whether an adventurer is too busy to take a bounty.
    #[inline]
    pub(super) fn is_busy(&self) -> bool {
        self.profile.bounty.is_some() || matches!(self.activity, Activity::Assault(_))
    }

    #[inline]
    pub(crate) fn health_percent(&self) -> i64 {
        100 * self.health / self.stats.health
    }

    #[inline]
    pub(crate) fn distance(&self, to: Spot) -> i64 {
        self.at.distance(to).into()
    }

    pub(super) fn personality<'r>(&self, rules: &'r PublicRules) -> &'r Personality {
        &rules.simulation.personalities[self.profile.personality]
    }

    pub(in crate::games::realm::engine) fn move_to(&mut self, grid: Grid, cell: CellId) {
        self.cell = cell;
        self.at = grid.spot(cell);
        self.is_indoors = false;
    }

    pub(super) fn heal(&mut self, amount: i64) {
        self.health = (self.health + amount).min(self.stats.health);
    }

    /// Shields do not add up: the stronger one stays.
    pub(in crate::games::realm::engine) fn receive(&mut self, support: SupportEffect) {
        self.heal(support.heals);
        self.shield = self.shield.max(support.shields);
    }

    /// Raises one of the figures of an adventurer's class by its level.
    pub(super) fn scale_by_level(&self, rules: &PublicRules, figure: i64) -> i64 {
        figure * (100 + rules.simulation.adventurers.level_percent * (self.profile.level - 1)) / 100
    }

    /// Works out an adventurer's stats from its level and gear. It gains whatever is added to its full health.
    pub(crate) fn update_stats(&mut self, rules: &PublicRules) {
        if !self.is_adventurer() {
            return;
        }
        let mut stats = self.kind.base_stats(rules);
        stats.health = self.scale_by_level(rules, stats.health);
        stats.attack = self.scale_by_level(rules, stats.attack);
        let outfits = &rules.simulation.outfits;
        for outfit in outfits.ids().take(self.profile.outfits) {
            stats.attack += outfits[outfit].attack;
            stats.armor += outfits[outfit].armor;
        }
        self.health += stats.health - self.stats.health;
        self.stats = stats;
    }

    /// Only adventurers gain any.
    pub(in crate::games::realm::engine) fn gain_experience(
        &mut self,
        rules: &PublicRules,
        experience: i64,
        on_event: OnEvent<'_>,
    ) {
        let Some(side) = self.lord.filter(|_| self.is_adventurer()) else { return };
        let figures = &rules.simulation.adventurers;
        self.profile.experience += experience;
        for level in self.profile.level..figures.most_level {
            let needed = figures.level_experience * level;
            if self.profile.experience < needed {
                break;
            }
            self.profile.experience -= needed;
            self.profile.level = level + 1;
            self.update_stats(rules);
            on_event(SimulationEvent::GainedLevel { who: self.label(), level: self.profile.level }.told_to(side));
        }
    }
}
