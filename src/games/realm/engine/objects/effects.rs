//! Carrying out the effects of a rolled script.

use super::intelligence::{Intelligence, Secrets};
use super::script_context::ScriptContext;
use super::site::SiteId;
use super::visit::VisitContext;
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::Event;
use crate::games::realm::engine::economy::{Accounts, Income};
use crate::games::realm::engine::event::Gain;
use crate::games::realm::engine::map::{CellId, MapState};
use crate::games::realm::engine::rules::script::{AmountRange, Script, ScriptEffect};
use crate::games::realm::engine::rules::{MapSpellId, ObjectId, Resources};

/// Whose script is being carried out.
#[derive(Clone, Copy)]
pub(super) enum ScriptSource {
    Site(SiteId),
    Spell(MapSpellId),
}

impl VisitContext<'_> {
    pub(super) fn script_context(&self, source: ScriptSource) -> ScriptContext<'_> {
        match source {
            ScriptSource::Site(site) => ScriptContext::at_site(self.hero_context(), &self.objects[site]),
            ScriptSource::Spell(spell) => ScriptContext::of_spell(self.hero_context(), spell),
        }
    }

    /// Rolls a script with the game's dice and carries it out. Any offers in it are ignored.
    pub(super) fn run_script(&mut self, source: ScriptSource, script: &Script) {
        let rolled = script.roll(self.rules, self.dice);
        for effect in self.script_context(source).applicable(&rolled).unwrap_or_default().effects {
            self.apply(source, effect);
        }
    }

    /// The effect is a rolled one, so each of its pools holds one thing.
    pub(super) fn apply(&mut self, source: ScriptSource, effect: &ScriptEffect) {
        let Self { rules, side, hero, .. } = *self;
        let script = self.script_context(source);
        // An earlier effect of the same visit may have done its work.
        if script.is_futile(effect) {
            return;
        }
        let cell = script.cell();
        let colour = script.colour();
        match *effect {
            ScriptEffect::Keepers(_) | ScriptEffect::Yields(_) | ScriptEffect::Trades(_) => {}
            ScriptEffect::Says(ref messages) => self.report_gain(Gain::Message(messages[0])),

            ScriptEffect::Gives(ref resources, AmountRange { least: amount, .. }) => {
                self.economies[side].receive(&Resources::of(resources[0], amount), Income::Finds);
                (self.on_event)(Event::Found { side, resource: resources[0], amount });
            }
            ScriptEffect::Building(project) => self.castle_context().grant_project(project),

            ScriptEffect::Teaches(ref lesson) => self.heroes[side].teach(rules, hero, lesson, self.on_event),
            ScriptEffect::Experience(amount) => self.give_experience(amount),
            ScriptEffect::Level => {
                let amount = self.visitor().next_level;
                let levels = self.visitor_mut().add_experience(rules, amount);
                (self.on_event)(Event::Experienced { side, amount, levels });
            }
            ScriptEffect::Skill { ref pool, .. } => {
                let grade = self.visitor_mut().learn(rules, pool[0]);
                (self.on_event)(Event::Learnt { side, skill: pool[0], grade });
            }
            ScriptEffect::Spell(ref pool) => {
                self.visitor_mut().spells.push(pool[0]);
                self.report_gain(Gain::Spell(pool[0]));
            }
            ScriptEffect::Artifact { ref pool, .. } => {
                self.heroes[side].give_artifact(rules, hero, pool[0], self.on_event)
            }
            ScriptEffect::Machine(machine) => {
                self.visitor_mut().machines.push(machine);
                self.report_gain(Gain::Machine(machine));
            }
            ScriptEffect::Mana(percent) => {
                let mana_spent = script.mana_spent_at(percent);
                self.report_gain(Gain::Mana(self.visitor().mana_spent - mana_spent));
                self.visitor_mut().mana_spent = mana_spent;
            }
            ScriptEffect::Blesses(ref gives, until) => {
                let origin = script.origin();
                self.visitor_mut().bless(origin, gives, until);
                for (bonus, amount) in gives.entries() {
                    self.report_gain(Gain::Blessing { bonus, amount, until });
                }
            }
            ScriptEffect::Movement(points) => self.add_movement(points),
            ScriptEffect::Halts => self.add_movement(-self.visitor().movement),

            ScriptEffect::Joins(unit, count) => {
                self.report_gain(Gain::Troops { unit, count, is_kept: self.visitor().army.room_for(unit) > 0 });
                self.visitor_mut().army.add(unit, count);
            }
            ScriptEffect::Upgrades(unit) => {
                self.report_gain(Gain::Upgrade { unit, count: self.visitor().army.count(unit) });
                self.visitor_mut().army.upgrade(rules, unit);
            }
            ScriptEffect::Lures(percent) => self.lure_troops(percent),

            ScriptEffect::Key => {
                self.objects.discoveries[side].add_key(colour);
                self.report_gain(Gain::Key(colour));
            }
            ScriptEffect::Reveals { radius, around } => self.reveal_around(cell, around, radius),
            ScriptEffect::Charts(ref terrains) => self.uncover(|map| map.reveal_terrains(side, terrains)),
            ScriptEffect::Shrouds(radius) => self.shroud_rival(cell, radius),
            ScriptEffect::Spies { is_full } => self.spy(is_full),
            ScriptEffect::Rumour => self.objects.tell_rumour(self.map, side, self.dice, self.on_event),
            ScriptEffect::Clue => {
                if let Some(area) = self.objects.give_clue(self.map.grid, side) {
                    self.report_gain(Gain::Clue(area));
                }
            }

            ScriptEffect::Frees(ref classes) => {
                self.report_gain(Gain::Hero(classes[0]));
                self.enlist_here(classes[0]);
            }
            ScriptEffect::Boat => self.launch_boat(cell),
            ScriptEffect::Recalls => self.recall(),
            ScriptEffect::Teleports { to, toll } => self.teleport(to, colour, toll),
        }
    }

    pub(super) fn report_gain(&mut self, gain: Gain) {
        (self.on_event)(Event::Gained { side: self.side, gain });
    }

    pub(super) fn give_experience(&mut self, amount: i64) {
        self.heroes[self.side].give_experience(self.rules, self.hero, amount, self.on_event);
    }

    fn add_movement(&mut self, points: i64) {
        self.visitor_mut().movement += points;
        self.report_gain(Gain::Movement(points));
    }

    /// Kills a share of one of the hero's stacks, rounded up, and returns how many died.
    pub(super) fn kill_troops(&mut self, unit: UnitId, percent: i64) -> u32 {
        let count = self.visitor_mut().army.remove_percent(unit, percent);
        self.report_gain(Gain::Losses { unit, count });
        count
    }

    /// Kills a share of each stack of more than one, and gives their health as experience.
    fn lure_troops(&mut self, percent: i64) {
        let mut health = 0;
        for troop in self.visitor().army.troops.clone() {
            if troop.count > 1 {
                health += i64::from(self.kill_troops(troop.unit, percent)) * self.rules.battle[troop.unit].stats.health;
            }
        }
        self.give_experience(health);
    }

    /// Around each object of a kind, or else around `cell`.
    fn reveal_around(&mut self, cell: CellId, kind: Option<ObjectId>, radius: i64) {
        let side = self.side;
        let centres = match kind {
            Some(_) => self.objects.sites().filter(|site| site.kind == kind).map(|site| site.cell).collect(),
            None => vec![cell],
        };
        self.uncover(|map| {
            for centre in centres {
                map.reveal(side, centre, radius);
            }
        });
    }

    /// Lifts some of the fog, and tells how many cells that uncovered.
    fn uncover(&mut self, reveal: impl FnOnce(&mut MapState)) {
        let unexplored_before = self.map.fog[self.side].count_unexplored();
        reveal(self.map);
        self.report_gain(Gain::Sight((unexplored_before - self.map.fog[self.side].count_unexplored()) as u32));
    }

    /// The rival still sees what its heroes and its holdings see.
    fn shroud_rival(&mut self, centre: CellId, radius: i64) {
        let rival = self.side.other();
        self.map.hide(rival, centre, radius);
        let lookouts: Vec<(CellId, i64)> = self.surroundings().lookouts(rival).collect();
        for (cell, sight) in lookouts {
            self.map.reveal(rival, cell, sight);
        }
        self.report_gain(Gain::Darkness);
    }

    fn spy(&mut self, learns_secrets: bool) {
        let rival = self.side.other();
        let accounts = Accounts {
            rules: self.rules,
            economy: &self.economies[rival],
            heroes: &self.heroes[rival],
            objects: self.objects,
        };
        let mut report = Intelligence::about(accounts, self.rival_pledged_gold, self.day);
        if learns_secrets {
            report.secrets = Some(Secrets::of(accounts));
        }
        self.objects.discoveries[self.side].report = Some(report);
        self.report_gain(Gain::Report);
    }
}
