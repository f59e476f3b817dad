//! The entries of a ruleset's lists: terrains, races, creatures, projects, gear, skills, artifacts and machines.

use super::{AnySpell, Bonus, Bonuses, CasterStats, ProjectId, Resources, SkillId, TerrainId};
use crate::games::battle::engine::{HeroId, RaceId, SpellId, UnitId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Terrain {
    pub(crate) symbol: char,
    /// Red, green and blue, for a page's map.
    pub(crate) colour: Option<[u8; 3]>,
    /// The movement points of a step onto it, if it can be walked.
    pub(crate) cost: Option<u32>,
    /// The movement points of a step by boat, if it is water.
    pub(crate) sail: Option<u32>,
    /// The food of a day's hunt.
    pub(crate) hunting_food: i64,
    /// How often the generator uses it.
    pub(crate) weight: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RaceRules {
    pub(crate) is_playable: bool,
    pub(crate) alignment: &'static str,
    pub(crate) terrain: Option<TerrainId>,
}

/// What the realm adds to a kind of creature.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Creature {
    pub(crate) tier: u8,
    /// A week's recruits.
    pub(crate) growth: i64,
    /// A week's recruits at a map object. With 0, it is never drawn for an object or a guard.
    pub(crate) wild_growth: i64,
    /// The experience that an altar gives for one, which is also its measure of strength.
    pub(crate) altar: i64,
    pub(crate) needs: Option<ProjectId>,
    /// `living`, `undead`, `construct` or `elemental`.
    pub(crate) nature: &'static str,
    pub(crate) equipment_percent: i64,
    pub(crate) wages_percent: i64,
    pub(crate) food_percent: i64,
    /// Whether it spends money in a tavern.
    pub(crate) carouses: bool,
    pub(crate) casts: Option<(SpellId, CasterStats)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Service {
    Market,
    Tavern,
    Guild,
    Forge,
}

/// A building, or a piece of knowledge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Project {
    pub(crate) is_knowledge: bool,
    pub(crate) cost: Resources,
    pub(crate) needs: Vec<ProjectId>,
    /// Whether it cannot be built, but only found on the map.
    pub(crate) is_found: bool,
    pub(crate) opens: Option<Service>,
    /// The share of a market's best rates that it adds.
    pub(crate) market_percent: i64,
    pub(crate) venue_percent: i64,
    /// Each week, for each creature in the castle that carouses.
    pub(crate) gold_per_soldier: i64,
    pub(crate) export: i64,
    pub(crate) growth_percent: i64,
    /// Whether `growth_percent` also applies to the recruits that dwellings on the map add.
    pub(crate) grows_dwellings: bool,
    /// The adventurers that it makes room for.
    pub(crate) lodges: i64,
    /// Defence, in a fight for the castle.
    pub(crate) walls: i64,
    /// Given once to each hero who comes to the castle.
    pub(crate) teaches: Bonuses,
    /// Given to all of the lord's heroes and troops.
    pub(crate) gives: Bonuses,
    pub(crate) school: Option<String>,
    /// A further race that the castle can recruit.
    pub(crate) commands: Option<RaceId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Gear {
    /// Paid once for each kind of creature that gets it.
    pub(crate) cost: Resources,
    pub(crate) price_percent: i64,
    pub(crate) gives: Bonuses,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Skill {
    /// `basic`, `secondary`, `common` or `class`.
    pub(crate) kind: &'static str,
    pub(crate) needs: Option<SkillId>,
    pub(crate) class: Option<HeroId>,
    /// The classes that cannot learn it.
    pub(crate) not_for: Vec<HeroId>,
    pub(crate) bonus: Bonus,
    /// With one, its bonus is mastery of that school.
    pub(crate) school: Option<String>,
    /// Further bonuses, which each grade adds.
    pub(crate) also: Option<Bonuses>,
    pub(crate) grades: Vec<i64>,
    /// What each grade past the listed ones adds, if there are any.
    pub(crate) then: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Artifact {
    pub(crate) class: ArtifactClass,
    pub(crate) price: i64,
    pub(crate) weight: i64,
    pub(crate) gives: Bonuses,
    /// What its hero gains for good by using it up.
    pub(crate) teaches: Bonuses,
    /// Each day.
    pub(crate) yields: Resources,
    /// A school, and the mastery of it that it adds.
    pub(crate) masters: Option<(String, i64)>,
    pub(crate) spell: Option<AnySpell>,
    /// What it becomes at the castle. The first such artifact lies buried.
    pub(crate) builds: Option<ProjectId>,
    pub(crate) is_unsold: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ArtifactClass {
    Treasure,
    Minor,
    Major,
    Relic,
    Scroll,
    Unique,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Machine {
    pub(crate) price: i64,
    /// These apply only in a fight.
    pub(crate) gives: Bonuses,
    pub(crate) fights_as: Option<UnitId>,
}

impl Skill {
    /// The amount of its bonus at a grade, which counts from 1.
    pub(crate) fn at(&self, grade: u32) -> i64 {
        let last_listed = (grade as usize).min(self.grades.len());
        let further_grades = i64::from(grade) - last_listed as i64;
        self.grades[last_listed - 1] + self.then.unwrap_or(0) * further_grades
    }
}

impl ArtifactClass {
    pub(crate) const ALL: [ArtifactClass; 6] = [
        ArtifactClass::Treasure,
        ArtifactClass::Minor,
        ArtifactClass::Major,
        ArtifactClass::Relic,
        ArtifactClass::Scroll,
        ArtifactClass::Unique,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Treasure => "treasure",
            Self::Minor => "minor",
            Self::Major => "major",
            Self::Relic => "relic",
            Self::Scroll => "scroll",
            Self::Unique => "unique",
        }
    }
}
