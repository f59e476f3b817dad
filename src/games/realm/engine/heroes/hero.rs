//! One hero, and all that it carries.

use std::fmt;

use super::army::Army;
use super::refusal::HeroRefusal;
use super::stats::HeroStats;
use crate::games::battle::engine::HeroId;
use crate::games::realm::engine::Refusal;
use crate::games::realm::engine::calendar::HOURS_IN_A_DAY;
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::rules::script::Until;
use crate::games::realm::engine::rules::{
    AnySpell, ArtifactId, Bonus, Bonuses, MachineId, MapSpellId, ObjectId, PublicRules, SkillId,
};

/// Counts from 1 among all the heroes that a lord has had, and never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub(crate) struct HeroNumber(pub(crate) u32);

impl fmt::Display for HeroNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hero {
    pub(crate) number: HeroNumber,
    pub(crate) class: HeroId,
    /// Decides which skills it is offered.
    pub(in crate::games::realm::engine) seed: u64,

    pub(crate) cell: CellId,
    /// The cell before this one. A hero who has never moved has none.
    pub(crate) came_from: Option<CellId>,
    pub(crate) is_afloat: bool,

    pub(crate) army: Army,
    pub(crate) machines: Vec<MachineId>,
    pub(crate) pack: Vec<ArtifactId>,
    /// The spells that it has learnt on the map.
    pub(crate) spells: Vec<AnySpell>,
    pub(crate) blessings: Vec<Blessing>,

    /// Its starting points, and those from levels and lessons.
    pub(crate) attributes: Bonuses,
    /// The points that training has added.
    pub(crate) trained: Bonuses,
    /// For each attribute, the training towards its next point, in millionths of an hour.
    pub(crate) practice: Bonuses,
    pub(crate) skills: Vec<LearntSkill>,
    /// How many of its lord's projects, from the oldest on, have taught it.
    pub(in crate::games::realm::engine) lessons_taken: usize,
    pub(crate) level: u32,
    /// Towards the next level, which needs `next_level`.
    pub(crate) experience: i64,
    pub(crate) next_level: i64,
    /// The attribute points that it has to spend, and the skills that it has to choose.
    pub(crate) points: u32,
    pub(crate) skill_choices: u32,

    pub(crate) wounds: i64,
    pub(crate) mana_spent: i64,
    /// The movement points that are left, and those that the day began with.
    pub(crate) movement: i64,
    pub(crate) days_movement: i64,
    /// The share of today's movement that yesterday's march took away.
    pub(crate) fatigue_percent: i64,
    pub(in crate::games::realm::engine) cast_today: Vec<MapSpellId>,
    pub(in crate::games::realm::engine) has_resigned_today: bool,
    /// Whether it has beaten a site's keepers, and has yet to get the reward.
    pub(in crate::games::realm::engine) is_owed_reward: bool,
    /// The last day on which it fought keepers without beating them, or 0.
    pub(in crate::games::realm::engine) repelled_on: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LearntSkill {
    pub(crate) id: SkillId,
    /// From 1.
    pub(crate) grade: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlessingSource {
    Object(ObjectId),
    MapSpell(MapSpellId),
}

/// A bonus that lasts for a while. A hero has at most one from each source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Blessing {
    pub(crate) origin: BlessingSource,
    pub(crate) gives: Vec<(Bonus, i64)>,
    pub(crate) until: Until,
}

impl Hero {
    /// Its points are spread evenly, and it has a skill of its class to choose. All but a lord's first hero are hired.
    pub(super) fn new(rules: &PublicRules, number: HeroNumber, class: HeroId, cell: CellId, seed: u64) -> Self {
        let is_hired = number > HeroNumber(1);
        let own_attributes = if is_hired { Bonus::TRAINED } else { Bonus::BASIC };
        let points = if is_hired { rules.attributes.hired_points } else { rules.attributes.points };
        let mut attributes = Bonuses::default();
        for &attribute in own_attributes.iter().cycle().take(points as usize) {
            attributes[attribute] += 1;
        }
        let mut hero = Self {
            number,
            class,
            seed,
            cell,
            came_from: None,
            is_afloat: false,
            army: Army::default(),
            machines: Vec::new(),
            pack: Vec::new(),
            spells: Vec::new(),
            blessings: Vec::new(),
            attributes,
            trained: Bonuses::default(),
            practice: Bonuses::default(),
            skills: Vec::new(),
            lessons_taken: 0,
            level: 1,
            experience: 0,
            next_level: rules.growth.first_level_experience,
            points: 0,
            skill_choices: 1,
            wounds: 0,
            mana_spent: 0,
            movement: 0,
            days_movement: 0,
            fatigue_percent: 0,
            cast_today: Vec::new(),
            has_resigned_today: false,
            is_owed_reward: false,
            repelled_on: 0,
        };
        hero.drop_empty_choices(rules);
        hero
    }

    pub(super) fn begin_day(&mut self, rules: &PublicRules, common: &Bonuses) {
        self.days_movement = HeroStats::of(rules, self, common).movement(rules, self.fatigue_percent);
        self.movement = self.days_movement;
        self.cast_today.clear();
        self.has_resigned_today = false;
    }

    /// The whole hours that are left of its day.
    pub(crate) fn hours_left(&self) -> i64 {
        (self.movement * HOURS_IN_A_DAY / self.days_movement.max(1)).min(HOURS_IN_A_DAY)
    }

    /// A hero who appeared on a site has not travelled there, and so cannot use it.
    pub(crate) fn check_has_moved(&self) -> Result<(), Refusal> {
        if self.came_from.is_none() { Err(HeroRefusal::HasNeverMoved.into()) } else { Ok(()) }
    }

    pub(crate) fn is_blessed_by(&self, origin: BlessingSource) -> bool {
        self.blessings.iter().any(|blessing| blessing.origin == origin)
    }

    /// Any movement that the blessing gives counts from today.
    pub(crate) fn bless(&mut self, origin: BlessingSource, gives: &Bonuses, until: Until) {
        let more_movement = gives[if self.is_afloat { Bonus::SeaMovement } else { Bonus::Movement }];
        self.movement += more_movement;
        self.days_movement += more_movement;
        self.blessings.push(Blessing { origin, gives: gives.entries().collect(), until });
    }

    pub(crate) fn end_blessings(&mut self, until: Until) {
        self.blessings.retain(|blessing| blessing.until != until);
    }

    pub(crate) fn has_pack_room(&self, rules: &PublicRules) -> bool {
        (self.pack.len() as i64) < rules.travel.pack
    }

    pub(crate) fn check_pack_room(&self, rules: &PublicRules) -> Result<(), Refusal> {
        if self.has_pack_room(rules) { Ok(()) } else { Err(HeroRefusal::PackFull.into()) }
    }

    pub(crate) fn check_carries(&self, rules: &PublicRules, artifact: ArtifactId) -> Result<(), Refusal> {
        if !self.pack.contains(&artifact) {
            return Err(HeroRefusal::NoSuchArtifact { artifact: rules.artifacts.name(artifact).into() }.into());
        }
        Ok(())
    }

    pub(crate) fn remove_artifact(&mut self, artifact: ArtifactId) {
        if let Some(place) = self.pack.iter().position(|&held| held == artifact) {
            self.pack.remove(place);
        }
    }
}
