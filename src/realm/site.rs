//! A castle or an object in play, and what a visit to it does.

use super::army::Army;
use super::event::{Event, OnEvent};
use super::hero::Hero;
use super::ledger::Income;
use super::rules::{Bonuses, Laws, ObjectId, Revisit, Reward};
use super::world::{World, week_of};
use crate::game::{Dice, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Site {
    pub(crate) cell: usize,
    /// A castle has none.
    pub(crate) kind: Option<ObjectId>,
    pub(crate) owner: Option<Side>,
    /// Its owner's garrison, or else neutral.
    pub(crate) guard: Army,
    pub(super) last_visit: Option<u32>,
    /// Lords and their heroes' numbers.
    pub(super) visitors: Vec<(Side, u32)>,
}

impl Site {
    pub(super) fn new(cell: usize, kind: Option<ObjectId>, owner: Option<Side>, guard: Army) -> Self {
        Self { cell, kind, owner, guard, last_visit: None, visitors: Vec::new() }
    }

    /// Whether a visit on this day would draw one of its outcomes.
    pub(crate) fn is_fresh(&self, laws: &Laws, side: Side, hero: &Hero, day: u32) -> bool {
        let Some(object) = self.kind.map(|kind| &laws.objects[kind]).filter(|object| !object.outcomes.is_empty())
        else {
            return false;
        };
        match object.revisit {
            Revisit::Always | Revisit::Vanishes => true,
            Revisit::Once => self.last_visit.is_none(),
            Revisit::EachHero => !self.visitors.contains(&(side, hero.number)),
            Revisit::EachPlayer => self.visitors.iter().all(|visitor| visitor.0 != side),
            Revisit::Daily => self.last_visit != Some(day),
            Revisit::Weekly => self.last_visit.map(week_of) != Some(week_of(day)),
        }
    }

    pub(crate) fn is_defended_against(&self, side: Side) -> bool {
        self.owner != Some(side) && !self.guard.is_empty()
    }

    /// Whether a way can only end here. A hero walks past any other site, without a visit.
    pub(crate) fn bars_way(&self, laws: &Laws, side: Side) -> bool {
        match self.kind {
            None => self.owner != Some(side),
            Some(kind) => self.is_defended_against(side) || laws.objects[kind].revisit == Revisit::Vanishes,
        }
    }
}

impl World {
    /// A hero has come to rest on a cell, whose guard is gone.
    pub(super) fn visit(&mut self, laws: &Laws, side: Side, hero: usize, dice: &mut Dice, on_event: OnEvent<'_>) {
        let cell = self.lords[side].heroes[hero].cell;
        let Some(index) = self.site_index(cell) else { return };
        let (site, at) = (&mut self.sites[index], self.grid.spot(cell));
        let Some(kind) = site.kind else { return self.enter_castle(laws, side, hero, on_event) };
        let (object, visitor) = (&laws.objects[kind], &self.lords[side].heroes[hero]);
        let (is_fresh, number) = (site.is_fresh(laws, side, visitor, self.day), visitor.number);
        on_event(Event::Visited { side, object: kind, at, is_spent: !is_fresh && !object.outcomes.is_empty() });
        if is_fresh {
            site.last_visit = Some(self.day);
            site.visitors
                .extend(matches!(object.revisit, Revisit::EachHero | Revisit::EachPlayer).then_some((side, number)));
        }
        if object.revisit == Revisit::Vanishes {
            self.site_at[cell] = 0;
        } else if object.is_mine() && site.owner != Some(side) {
            on_event(Event::Claimed { side, object: kind, at, from: site.owner.replace(side) });
            self.reveal(side, cell, laws.travel.site_sight);
        }
        if is_fresh && let Some(drawn) = dice.weighted(object.outcomes.iter().map(|outcome| outcome.weight)) {
            self.reward(laws, side, hero, &object.outcomes[drawn], on_event);
        }
        if let Some(exit) = self.grid.opposite(cell).filter(|_| object.is_passage) {
            let is_barred =
                self.hero_at(exit).is_some() || self.site(exit).is_some_and(|gate| gate.is_defended_against(side));
            self.reveal(side, exit, 1);
            on_event(Event::Passed { side, at, is_barred });
            if !is_barred {
                self.place_hero(laws, side, hero, exit);
            }
        }
    }

    fn reward(&mut self, laws: &Laws, side: Side, hero: usize, reward: &Reward, on_event: OnEvent<'_>) {
        self.lords[side].receive(&reward.gives, Income::Finds);
        reward.gives.entries().for_each(|(ware, amount)| on_event(Event::Found { side, ware, amount }));
        self.teach(laws, side, hero, &reward.teaches, on_event);
        self.give_experience(laws, side, hero, reward.experience, on_event);
        if let Some(artifact) = reward.artifact {
            let pack = &mut self.lords[side].heroes[hero].pack;
            let is_kept = (pack.len() as i64) < laws.travel.pack;
            pack.extend(is_kept.then_some(artifact));
            on_event(Event::GotArtifact { side, artifact, is_kept });
        }
        if let Some(project) = reward.building.filter(|&project| !self.lords[side].has(project)) {
            on_event(Event::GotBuilding { side, project });
            self.finish_project(laws, side, project, on_event);
        }
    }

    pub(super) fn teach(&mut self, laws: &Laws, side: Side, hero: usize, lesson: &Bonuses, on_event: OnEvent<'_>) {
        for (attribute, points) in lesson.entries() {
            on_event(Event::Taught {
                side,
                attribute,
                points: self.lords[side].heroes[hero].raise(laws, attribute, points),
            });
        }
    }

    pub(super) fn give_experience(&mut self, laws: &Laws, side: Side, hero: usize, amount: i64, on_event: OnEvent<'_>) {
        if amount > 0 {
            let intellect =
                self.lords[side].figures(laws, &self.lords[side].heroes[hero]).all[super::rules::Bonus::Intellect];
            let amount =
                amount.saturating_mul(100 + laws.attributes.experience_percent_per_intellect * intellect) / 100;
            on_event(Event::Experienced { side, amount, levels: self.lords[side].heroes[hero].gain(laws, amount) });
        }
    }
}
