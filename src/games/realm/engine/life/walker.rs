//! Anyone on the living map.

use crate::core::game::Side;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::life::{Boon, CallingId, LairId, TemperId};
use crate::games::realm::engine::rules::{Body, PublicRules, Wares};

/// From 1, in the order of their coming.
pub(crate) type WalkerId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breed {
    Adventurer(CallingId),
    Guard,
    Collector,
    Caravan,
    Raider(LairId),
    Stronghold(LairId),
}

/// Enough to name a walker after it is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Figure {
    pub(crate) id: WalkerId,
    pub(crate) breed: Breed,
}

/// What a walker is about. Places are cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Aim {
    #[default]
    Idle,
    /// A stroll, or a leg of a patrol.
    Roam(usize),
    /// To a haven, to stay until healed.
    Rest(usize),
    /// To a haven, for potions up to this many, and for gear.
    Shop(usize, i64),
    /// Until this tick.
    Chase(WalkerId, u32),
    /// An unpaid attack on a stronghold.
    Storm(WalkerId),
    /// A carrier's way out, or a raider's.
    Outward(usize),
    /// At the end of that way, until this tick.
    Stay(u32),
    Homeward,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Walker {
    pub(crate) id: WalkerId,
    /// A monster has none.
    pub(crate) lord: Option<Side>,
    pub(crate) breed: Breed,
    pub(crate) cell: usize,
    pub(crate) at: Spot,
    /// With an adventurer's level and gear.
    pub(crate) body: Body,
    pub(crate) health: i64,
    /// The harm that is still taken off the next blows.
    pub(crate) shield: i64,
    pub(crate) gold: i64,
    pub(crate) aim: Aim,
    /// In a castle or a tavern, where nothing can reach it.
    pub(crate) is_indoors: bool,
    pub(crate) mind: Mind,
    /// What a carrier bears.
    pub(crate) load: Wares,
    /// Its castle or its stronghold.
    pub(in crate::games::realm::engine) home: usize,
    /// Who last struck it, and when.
    pub(in crate::games::realm::engine) struck: Option<(WalkerId, u32)>,
    /// The ticks of its next step, and of its next healing, shield or raider.
    pub(in crate::games::realm::engine) next_step: u32,
    pub(super) next_deed: u32,
    /// From its goal back to its next step.
    pub(in crate::games::realm::engine) route: Vec<usize>,
}

/// What only an adventurer has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mind {
    pub(crate) personality: TemperId,
    pub(crate) level: i64,
    /// Towards the next level.
    pub(crate) experience: i64,
    pub(crate) fame: i64,
    pub(crate) potions: i64,
    /// How many of the ruleset's outfits it has bought.
    pub(crate) outfits: usize,
    /// The place of its bounty among all.
    pub(crate) job: Option<usize>,
    /// Whether that is to kill a carrier, which makes it an enemy of the other lord's people.
    pub(crate) is_poaching: bool,
    /// When it last healed, shielded or screened another.
    pub(in crate::games::realm::engine) helped: Option<u32>,
    /// Having given up a dangerous job, it takes none until this tick.
    pub(in crate::games::realm::engine) shaken_until: u32,
}

impl Breed {
    pub(crate) fn name(self, rules: &PublicRules) -> &str {
        match self {
            Breed::Adventurer(calling) => rules.life.callings.name(calling),
            Breed::Guard => "Guard",
            Breed::Collector => "Tax Collector",
            Breed::Caravan => "Caravan",
            Breed::Raider(lair) => &rules.life.lairs[lair].raider_name,
            Breed::Stronghold(lair) => rules.life.lairs.name(lair),
        }
    }

    /// The word in JSON.
    pub(crate) fn role(self) -> &'static str {
        match self {
            Breed::Adventurer(_) => "adventurer",
            Breed::Guard => "guard",
            Breed::Collector => "collector",
            Breed::Caravan => "caravan",
            Breed::Raider(_) => "raider",
            Breed::Stronghold(_) => "stronghold",
        }
    }
}

impl Figure {
    /// "Ranger 7"
    pub(crate) fn name(self, rules: &PublicRules) -> String {
        format!("{} {}", self.breed.name(rules), self.id)
    }
}

impl Walker {
    pub(crate) fn figure(&self) -> Figure {
        Figure { id: self.id, breed: self.breed }
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub(crate) fn is_adventurer(&self) -> bool {
        matches!(self.breed, Breed::Adventurer(_))
    }

    pub(crate) fn is_carrier(&self) -> bool {
        matches!(self.breed, Breed::Collector | Breed::Caravan)
    }

    pub(crate) fn is_stronghold(&self) -> bool {
        matches!(self.breed, Breed::Stronghold(_))
    }

    /// Of a carrier.
    pub(in crate::games::realm::engine) fn is_under_way(&self) -> bool {
        !self.is_indoors && !matches!(self.aim, Aim::Stay(_))
    }

    pub(crate) fn health_percent(&self) -> i64 {
        100 * self.health / self.body.health
    }

    pub(crate) fn distance(&self, to: Spot) -> i64 {
        self.at.distance(to).into()
    }

    pub(super) fn heal(&mut self, amount: i64) {
        self.health = (self.health + amount).min(self.body.health);
    }

    /// A new shield replaces a weaker one.
    pub(in crate::games::realm::engine) fn receive(&mut self, boon: Boon) {
        self.heal(boon.heals);
        self.shield = self.shield.max(boon.shields);
    }

    /// Works out an adventurer's body anew. What that adds to its full health it also gains.
    pub(crate) fn refit(&mut self, rules: &PublicRules) {
        let (Breed::Adventurer(calling), life) = (self.breed, &rules.life) else { return };
        let (mut body, percent) =
            (life.callings[calling].body, 100 + life.habits.level_percent * (self.mind.level - 1));
        (body.health, body.attack) = (body.health * percent / 100, body.attack * percent / 100);
        for outfit in life.outfits.ids().take(self.mind.outfits).map(|id| &life.outfits[id]) {
            (body.attack, body.armor) = (body.attack + outfit.attack, body.armor + outfit.armor);
        }
        (self.health, self.body) = (self.health + body.health - self.body.health, body);
    }
}
