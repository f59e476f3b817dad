//! Carrying out the effects of a drawn script.

use super::plan::Call;
use crate::core::game::{Dice, Side};
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::Event;
use crate::games::realm::engine::event::{Gain, OnEvent};
use crate::games::realm::engine::hero::{Blessing, Origin};
use crate::games::realm::engine::ledger::Income;
use crate::games::realm::engine::rules::script::{Effect, Script, Until};
use crate::games::realm::engine::rules::{ArtifactId, Bonus, Bonuses, PublicRules, Wares};
use crate::games::realm::engine::world::World;

/// A [`Call`] by indices, so that the world can change.
#[derive(Clone, Copy)]
pub(in crate::games::realm::engine) struct Occasion {
    pub(crate) side: Side,
    pub(in crate::games::realm::engine) hero: usize,
    pub(in crate::games::realm::engine) site: Option<usize>,
    pub(in crate::games::realm::engine) origin: Origin,
}

impl World {
    pub(in crate::games::realm::engine) fn call_on(&self, Occasion { side, hero, site, origin }: Occasion) -> Call<'_> {
        Call {
            world: self,
            side,
            hero: &self.lords[side].heroes[hero],
            origin,
            site: site.map(|site| &self.sites[site]),
        }
    }

    /// Draws a script and carries it out, less any offers.
    pub(in crate::games::realm::engine) fn perform(
        &mut self,
        rules: &PublicRules,
        at: Occasion,
        script: &Script,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let lot = script.drawn(rules, dice);
        for effect in self.call_on(at).plan(&lot).into_iter().flat_map(|plan| plan.effects) {
            self.apply(rules, at, effect, dice, on_event);
        }
    }

    pub(super) fn apply(
        &mut self,
        rules: &PublicRules,
        at: Occasion,
        effect: &Effect,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        // An earlier effect of the same visit may have done its work.
        if self.call_on(at).is_futile(effect) {
            return;
        }
        let (side, index, cell) = (at.side, at.hero, self.call_on(at).cell());
        let (colour, lord) = (at.site.map_or(0, |site| self.sites[site].colour), &mut self.lords[side]);
        let (figures, mut tell) =
            (lord.figures(rules, &lord.heroes[index]), |gain| on_event(Event::Gained { side, gain }));
        let hero = &mut lord.heroes[index];
        match *effect {
            Effect::Keepers(_) | Effect::Yields(_) | Effect::Trades(_) => {}
            Effect::Gives(ref wares, amount) => {
                lord.receive(&Wares::of(wares[0], amount.0), Income::Finds);
                on_event(Event::Found { side, ware: wares[0], amount: amount.0 });
            }
            Effect::Teaches(ref lesson) => self.teach(rules, side, index, lesson, on_event),
            Effect::Experience(amount) => self.give_experience(rules, side, index, amount, on_event),
            Effect::Level => {
                let amount = hero.next_level;
                on_event(Event::Experienced { side, amount, levels: hero.gain(rules, amount) });
            }
            Effect::Artifact { ref pool, .. } => self.give_artifact(rules, side, index, pool[0], on_event),
            Effect::Machine(machine) => {
                hero.machines.push(machine);
                tell(Gain::Machine(machine));
            }
            Effect::Building(project) => {
                on_event(Event::GotBuilding { side, project });
                self.finish_project(rules, side, project, on_event);
            }
            Effect::Joins(unit, count) => {
                tell(Gain::Troops { unit, count, is_kept: hero.army.room_for(unit) > 0 });
                hero.army.add(unit, count);
            }
            Effect::Upgrades(unit) => {
                tell(Gain::Upgrade { unit, count: hero.army.count(unit) });
                hero.army = hero.army.upgraded(rules, unit).unwrap_or_default();
            }
            Effect::Lures(percent) => {
                let lured: Vec<_> = hero.army.0.iter().copied().filter(|troop| troop.count > 1).collect();
                let dead = lured.iter().map(|troop| {
                    self.cull(side, index, troop.unit, percent, on_event) * rules.battle[troop.unit].stats.health
                });
                let health = dead.sum();
                self.give_experience(rules, side, index, health, on_event);
            }
            Effect::Spell(ref pool) => {
                hero.spells.push(pool[0]);
                tell(Gain::Spell(pool[0]));
            }
            Effect::Skill { ref pool, .. } => {
                on_event(Event::Learnt { side, skill: pool[0], grade: hero.learn(rules, pool[0]) })
            }
            Effect::Mana(percent) => {
                let spent = figures.full_mana(rules) * (100 - percent) / 100;
                tell(Gain::Mana(std::mem::replace(&mut hero.mana_spent, spent) - spent));
            }
            Effect::Blesses(ref gives, until) => self.bless(at, gives, until, on_event),
            Effect::Movement(points) => {
                hero.movement += points;
                tell(Gain::Movement(points));
            }
            Effect::Halts => tell(Gain::Movement(-std::mem::take(&mut hero.movement))),
            Effect::Key => {
                lord.keys |= 1 << colour;
                tell(Gain::Key(colour));
            }
            Effect::Says(ref said) => tell(Gain::Message(said[0])),
            Effect::Reveals { radius, around } => tell(Gain::Sight(self.look_out(side, cell, radius, around))),
            Effect::Charts(ref terrains) => tell(Gain::Sight(self.chart_terrains(side, terrains))),
            Effect::Shrouds(radius) => {
                self.shroud(rules, side.other(), cell, radius);
                tell(Gain::Darkness);
            }
            Effect::Spies { is_full } => {
                self.lords[side].report = Some(self.intelligence(side.other(), is_full));
                tell(Gain::Report);
            }
            Effect::Rumour => self.tell_rumour(side, dice, on_event),
            Effect::Clue => self.give_clue(side, on_event),
            Effect::Frees(ref classes) => {
                tell(Gain::Hero(classes[0]));
                self.enlist_beside(rules, side, index, classes[0], dice);
            }
            Effect::Boat => self.launch(side, cell, on_event),
            Effect::Recalls => self.recall(rules, side, index, on_event),
            Effect::Teleports { to, toll } => self.teleport(rules, at, to, toll, dice, on_event),
        }
    }

    /// Movement that it gives counts from today.
    fn bless(
        &mut self,
        Occasion { side, hero, origin, .. }: Occasion,
        gives: &Bonuses,
        until: Until,
        on_event: OnEvent<'_>,
    ) {
        let hero = &mut self.lords[side].heroes[hero];
        let further = gives[if hero.is_afloat { Bonus::SeaMovement } else { Bonus::Movement }];
        (hero.movement, hero.days_movement) = (hero.movement + further, hero.days_movement + further);
        hero.blessings.push(Blessing { origin, gives: gives.entries().collect(), until });
        gives.entries().for_each(|(bonus, amount)| {
            on_event(Event::Gained { side, gain: Gain::Blessing { bonus, amount, until } })
        });
    }

    /// Kills a share of a hero's stack, rounded up, and returns how many.
    pub(super) fn cull(&mut self, side: Side, hero: usize, unit: UnitId, percent: i64, on_event: OnEvent<'_>) -> i64 {
        let army = &mut self.lords[side].heroes[hero].army;
        let count = army.remove(unit, (army.count(unit) * percent as u32).div_ceil(100)).count;
        on_event(Event::Gained { side, gain: Gain::Losses { unit, count } });
        count.into()
    }

    pub(in crate::games::realm::engine) fn give_artifact(
        &mut self,
        rules: &PublicRules,
        side: Side,
        hero: usize,
        artifact: ArtifactId,
        on_event: OnEvent<'_>,
    ) {
        let hero = &mut self.lords[side].heroes[hero];
        let is_kept = hero.has_room(rules);
        hero.pack.extend(is_kept.then_some(artifact));
        on_event(Event::GotArtifact { side, artifact, is_kept });
    }

    pub(in crate::games::realm::engine) fn teach(
        &mut self,
        rules: &PublicRules,
        side: Side,
        hero: usize,
        lesson: &Bonuses,
        on_event: OnEvent<'_>,
    ) {
        for (attribute, points) in lesson.entries() {
            let points = self.lords[side].heroes[hero].raise(rules, attribute, points);
            on_event(Event::Taught { side, attribute, points });
        }
    }

    pub(in crate::games::realm::engine) fn give_experience(
        &mut self,
        rules: &PublicRules,
        side: Side,
        hero: usize,
        amount: i64,
        on_event: OnEvent<'_>,
    ) {
        if amount > 0 {
            let all = self.lords[side].figures(rules, &self.lords[side].heroes[hero]).all;
            let more = rules.attributes.experience_percent_per_intellect * all[Bonus::Intellect]
                + all[Bonus::ExperiencePercent];
            let amount = amount.saturating_mul(100 + more) / 100;
            on_event(Event::Experienced { side, amount, levels: self.lords[side].heroes[hero].gain(rules, amount) });
        }
    }
}
