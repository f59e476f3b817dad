//! The language of map objects and adventure spells: conditions and effects. `docs/objects.md` teaches it.

use super::{
    AnySpell, ArtifactClass, ArtifactId, Bonuses, MachineId, ObjectId, ProjectId, Resource, Resources, SkillId, TIERS,
    TerrainId,
};
use crate::games::battle::engine::{HeroId, UnitId};

/// What happens to a hero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Script {
    /// As an outcome, how likely it is beside the others.
    pub(crate) weight: u32,
    /// It happens if any one of these holds, or if there are none.
    pub(crate) when: Vec<ScriptCondition>,
    /// A script with a cost is an offer, and waits for the player to take it.
    pub(crate) cost: Resources,
    pub(crate) effects: Vec<ScriptEffect>,
    /// One is drawn.
    pub(crate) outcomes: Vec<Script>,
    /// Each happens if it can.
    pub(crate) steps: Vec<Script>,
    /// The player takes one.
    pub(crate) offers: Vec<Script>,
    /// Happens in its place, if its conditions fail or its effects would do nothing.
    pub(crate) otherwise: Option<Box<Script>>,
}

/// All of its parts must hold. An empty list allows anything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ScriptCondition {
    pub(crate) level: u32,
    /// A skill, and the least grade of it.
    pub(crate) skill: Option<(SkillId, u32)>,
    pub(crate) weekdays: Vec<u32>,
    pub(crate) weeks: Vec<u32>,
    pub(crate) alignments: Vec<&'static str>,
    /// Whether the lord must have the key of the object's colour.
    pub(crate) has_key: bool,
    pub(crate) artifact: Option<ArtifactId>,
    pub(crate) troops: Vec<(UnitId, u32)>,
}

/// From the least to the most, each as likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AmountRange {
    pub(crate) least: i64,
    pub(crate) most: i64,
}

/// Things of which one is drawn, each as likely. In a rolled script only that one is left.
pub(crate) type Pool<T> = Vec<T>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Until {
    Battle,
    Week,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ScriptEffect {
    /// They must be beaten before anything else happens.
    Keepers(Vec<(UnitId, AmountRange)>),
    /// Each day, to whoever holds the object.
    Yields(Resources),
    Gives(Pool<Resource>, AmountRange),
    Teaches(Bonuses),
    Experience(i64),
    /// The whole experience that the hero's next level needs.
    Level,
    /// `is_sold` adds its price to the script's cost.
    Artifact {
        pool: Pool<ArtifactId>,
        is_sold: bool,
    },
    Machine(MachineId),
    Building(ProjectId),
    Joins(UnitId, u32),
    /// Upgrades a kind of creature for free.
    Upgrades(UnitId),
    /// The percent of each stack that dies, for its health in experience.
    Lures(i64),
    Spell(Pool<AnySpell>),
    /// `raises` also gives the next grade of a known one.
    Skill {
        pool: Pool<SkillId>,
        raises: bool,
    },
    /// Raises mana to this percent of its full.
    Mana(i64),
    Blesses(Bonuses, Until),
    Movement(i64),
    /// Ends the hero's movement for the day.
    Halts,
    /// Around the hero, or around each object of a kind.
    Reveals {
        radius: i64,
        around: Option<ObjectId>,
    },
    /// Uncovers every cell of these terrains.
    Charts(Vec<TerrainId>),
    /// Puts the land within this radius back into the enemy's fog.
    Shrouds(i64),
    Spies {
        is_full: bool,
    },
    Rumour,
    /// A piece of the puzzle that leads to what is buried.
    Clue,
    Key,
    /// Indices of `PublicRules::messages`.
    Says(Pool<u32>),
    Frees(Pool<HeroId>),
    Boat,
    /// Takes the hero to its castle.
    Recalls,
    /// To another object of a kind and of the same colour. The toll is a percent of the weakest stack.
    Teleports {
        to: ObjectId,
        toll: i64,
    },
    Trades(Trade),
}

/// What a hero may do for as long as it stands there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Trade {
    Recruits(Vec<Pool<UnitId>>),
    /// For each tier, the percent of an upgrade's price.
    Drills([i64; TIERS]),
    Hires,
    /// Sells resources, at these prices.
    Resources(Resources),
    /// Pays this percent of their price, in gold or in resources at these rates.
    BuysTroops(i64, Resources),
    /// The experience for an artifact, by [`ArtifactClass`].
    TakesArtifacts([i64; ArtifactClass::ALL.len()]),
    TakesTroops,
}

impl AmountRange {
    pub(crate) fn exactly(amount: i64) -> Self {
        Self { least: amount, most: amount }
    }

    pub(crate) fn mean(self) -> i64 {
        (self.least + self.most) / 2
    }
}

impl ScriptEffect {
    /// Whether it is a lasting fact about the object, and not something that a visit does.
    pub(crate) fn is_standing(&self) -> bool {
        matches!(self, ScriptEffect::Keepers(_) | ScriptEffect::Yields(_) | ScriptEffect::Trades(_))
    }
}

impl Script {
    pub(crate) fn has_cost(&self) -> bool {
        self.cost != Resources::default()
    }

    /// Whether it has a cost, or will have once the artifact that it sells is drawn.
    pub(super) fn charges(&self) -> bool {
        self.has_cost()
            || self.effects.iter().any(|effect| matches!(effect, ScriptEffect::Artifact { is_sold: true, .. }))
    }

    /// Whether it, or any part of it, waits for the player to accept a cost or to choose an offer.
    pub(super) fn asks(&self) -> bool {
        self.charges() || !self.offers.is_empty() || self.parts().any(Script::asks)
    }

    /// When such an outcome is drawn, it becomes a step. Any other is merged into the script that holds it.
    pub(in crate::games::realm::engine) fn is_conditional(&self) -> bool {
        !self.when.is_empty() || self.otherwise.is_some()
    }

    /// The number of scripts, conditions and effects in it, itself included.
    pub(in crate::games::realm::engine) fn size(&self) -> usize {
        1 + self.when.len() + self.effects.len() + self.parts().map(Script::size).sum::<usize>()
    }

    /// Whether it does nothing at all.
    pub(crate) fn is_blank(&self) -> bool {
        self.effects.is_empty() && self.parts().next().is_none() && !self.has_cost()
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = &Script> {
        self.outcomes.iter().chain(&self.steps).chain(&self.offers).chain(self.otherwise.as_deref())
    }

    /// Its effects and those of all its parts.
    pub(crate) fn all_effects(&self) -> Vec<&ScriptEffect> {
        self.effects.iter().chain(self.parts().flat_map(Script::all_effects)).collect()
    }

    /// Whether any effect in it or in its parts passes a test.
    pub(crate) fn has_effect(&self, test: &impl Fn(&ScriptEffect) -> bool) -> bool {
        self.effects.iter().any(test) || self.parts().any(|part| part.has_effect(test))
    }

    pub(crate) fn has_keepers(&self) -> bool {
        self.has_effect(&|effect| matches!(effect, ScriptEffect::Keepers(_)))
    }

    /// The chance of one of its outcomes, to the nearest percent.
    pub(crate) fn chance_percent(&self, outcome: &Script) -> u64 {
        let total_weight: u64 = self.outcomes.iter().map(|outcome| u64::from(outcome.weight)).sum();
        let half_percents = 200 * u64::from(outcome.weight) / total_weight;
        half_percents.div_ceil(2)
    }

    /// This script with a map's own conditions, cost and actions in place of its own, where the map gives them.
    pub(crate) fn overridden(&self, own: &Script) -> Script {
        let has_own_actions =
            !(own.effects.is_empty() && own.outcomes.is_empty() && own.steps.is_empty() && own.offers.is_empty());
        let has_own_conditions = !own.when.is_empty() || own.has_cost();
        let actions = if has_own_actions { own } else { self };
        Script {
            when: if has_own_conditions { own.when.clone() } else { self.when.clone() },
            cost: if own.has_cost() { own.cost } else { self.cost },
            otherwise: own.otherwise.clone().or(self.otherwise.clone()),
            ..actions.clone()
        }
    }
}
