//! One lord's heroes.

use std::ops::{Index, IndexMut};

use super::army::Army;
use super::hero::{Hero, HeroNumber};
use super::refusal::HeroRefusal;
use super::stats::HeroStats;
use crate::core::game::Side;
use crate::games::battle::engine::HeroId;
use crate::games::realm::engine::command::HeroRef;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::ids::{IdVec, list_index};
use crate::games::realm::engine::map::{CellId, Grid};
use crate::games::realm::engine::rules::script::Until;
use crate::games::realm::engine::rules::{ArtifactId, Bonus, Bonuses, PublicRules};
use crate::games::realm::engine::{Event, Refusal};

list_index! {
    /// A hero's position in its lord's roster. It changes when an earlier hero falls; a [`HeroNumber`] does not.
    HeroIndex
}

impl HeroIndex {
    pub(crate) const FIRST: Self = Self(0);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Roster {
    pub(crate) side: Side,
    heroes: IdVec<HeroIndex, Hero>,
    /// The hero that last moved or joined.
    pub(crate) current_number: HeroNumber,
    /// How many heroes the lord has ever had.
    heroes_had: u32,
    /// The class that the lord chose in the set-up, and the level at which that hero starts.
    pub(crate) first_class: Option<HeroId>,
    first_level: u32,
    /// What the lord's projects and holdings give to all of its heroes and troops.
    pub(crate) common: Bonuses,
}

impl Roster {
    pub(crate) fn new(side: Side, first_level: u32) -> Self {
        Self {
            side,
            heroes: IdVec::default(),
            current_number: HeroNumber(1),
            heroes_had: 0,
            first_class: None,
            first_level,
            common: Bonuses::default(),
        }
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Hero> {
        self.heroes.iter()
    }

    pub(crate) fn iter_mut(&mut self) -> std::slice::IterMut<'_, Hero> {
        self.heroes.iter_mut()
    }

    /// Each hero with its index.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (HeroIndex, &Hero)> + Clone {
        self.heroes.entries()
    }

    pub(crate) fn first(&self) -> Option<&Hero> {
        self.heroes.first()
    }

    pub(crate) fn len(&self) -> usize {
        self.heroes.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.heroes.is_empty()
    }

    pub(crate) fn index_on(&self, cell: CellId) -> Option<HeroIndex> {
        self.heroes.find_id(|hero| hero.cell == cell)
    }

    pub(crate) fn hero_on(&self, cell: CellId) -> Option<&Hero> {
        self.iter().find(|hero| hero.cell == cell)
    }

    /// The hero that a command without a place means.
    pub(crate) fn current(&self) -> Option<&Hero> {
        self.current_index().map(|index| &self[index])
    }

    fn current_index(&self) -> Option<HeroIndex> {
        let first = self.heroes.ids().next();
        self.heroes.find_id(|hero| hero.number == self.current_number).or(first)
    }

    /// The hero that a command means.
    pub(crate) fn find(&self, grid: Grid, hero: HeroRef) -> Result<HeroIndex, Refusal> {
        let current = self.current_index().ok_or(HeroRefusal::NoHeroes)?;
        let Some(at) = hero else { return Ok(current) };
        grid.cell(at).and_then(|cell| self.index_on(cell)).ok_or_else(|| {
            HeroRefusal::NoHeroAt { at, places: self.iter().map(|hero| grid.spot(hero.cell)).collect() }.into()
        })
    }

    /// The first hero that has a point to spend or a skill to choose.
    pub(crate) fn undecided(&self) -> Option<HeroIndex> {
        self.heroes.find_id(Hero::is_undecided)
    }

    pub(crate) fn stats(&self, rules: &PublicRules, hero: &Hero) -> HeroStats {
        HeroStats::of(rules, hero, &self.common)
    }

    /// For a bonus of which only the best hero's counts.
    pub(crate) fn best_bonus(&self, rules: &PublicRules, bonus: Bonus) -> i64 {
        self.iter().map(|hero| self.stats(rules, hero).bonuses[bonus]).max().unwrap_or(self.common[bonus])
    }

    pub(crate) fn has_had_a_hero(&self) -> bool {
        self.heroes_had > 0
    }

    pub(crate) fn is_full(&self, rules: &PublicRules) -> bool {
        self.len() as i64 >= rules.general.most_heroes
    }

    pub(crate) fn check_vacancy(&self, rules: &PublicRules) -> Result<(), Refusal> {
        if self.is_full(rules) {
            return Err(HeroRefusal::RosterFull { most: rules.general.most_heroes }.into());
        }
        Ok(())
    }

    /// The new hero has a full day's movement, and becomes the current one.
    pub(crate) fn add(&mut self, rules: &PublicRules, class: HeroId, cell: CellId, army: Army, seed: u64) -> HeroIndex {
        self.heroes_had += 1;
        self.current_number = HeroNumber(self.heroes_had);
        let mut hero = Hero::new(rules, self.current_number, class, cell, seed);
        hero.army = army;
        hero.begin_day(rules, &self.common);
        self.heroes.add(hero)
    }

    pub(crate) fn remove(&mut self, hero: HeroIndex) -> Hero {
        self.heroes.remove(hero)
    }

    /// At the end of the set-up, raises the first hero to the level of its lord's career.
    pub(crate) fn reach_first_level(&mut self, rules: &PublicRules) {
        let hero = &mut self.heroes[HeroIndex::FIRST];
        for _ in 1..self.first_level {
            hero.add_experience(rules, hero.next_level - hero.experience);
        }
    }

    pub(crate) fn begin_day(&mut self, rules: &PublicRules) {
        for hero in self.heroes.iter_mut() {
            hero.begin_day(rules, &self.common);
        }
    }

    pub(crate) fn end_weekly_blessings(&mut self) {
        for hero in self.iter_mut() {
            hero.end_blessings(Until::Week);
        }
    }

    /// A hero whose pack is full loses the artifact.
    pub(crate) fn give_artifact(
        &mut self,
        rules: &PublicRules,
        hero: HeroIndex,
        artifact: ArtifactId,
        on_event: OnEvent<'_>,
    ) {
        let is_kept = self[hero].has_pack_room(rules);
        if is_kept {
            self[hero].pack.push(artifact);
        }
        on_event(Event::GotArtifact { side: self.side, artifact, is_kept });
    }

    /// Raises attributes for good.
    pub(crate) fn teach(&mut self, rules: &PublicRules, hero: HeroIndex, lesson: &Bonuses, on_event: OnEvent<'_>) {
        for (attribute, points) in lesson.entries() {
            let points = self[hero].raise(rules, attribute, points);
            on_event(Event::Taught { side: self.side, attribute, points });
        }
    }

    /// The hero's Intellect and bonuses add to the amount.
    pub(crate) fn give_experience(&mut self, rules: &PublicRules, hero: HeroIndex, amount: i64, on_event: OnEvent<'_>) {
        if amount <= 0 {
            return;
        }
        let amount = amount.saturating_mul(self.stats(rules, &self[hero]).experience_percent(rules)) / 100;
        let levels = self[hero].add_experience(rules, amount);
        on_event(Event::Experienced { side: self.side, amount, levels });
    }
}

impl Index<HeroIndex> for Roster {
    type Output = Hero;

    fn index(&self, hero: HeroIndex) -> &Hero {
        &self.heroes[hero]
    }
}

impl IndexMut<HeroIndex> for Roster {
    fn index_mut(&mut self, hero: HeroIndex) -> &mut Hero {
        &mut self.heroes[hero]
    }
}

impl<'a> IntoIterator for &'a Roster {
    type Item = &'a Hero;
    type IntoIter = std::slice::Iter<'a, Hero>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
