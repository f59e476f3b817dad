//! What a decided fight leaves: the dead, experience, and the ground that was won.

use super::fight::Fight;
use super::matchup::{ATTACKER, Combatant, DEFENDER, Matchup, Party, StackOrigin};
use crate::core::game::{Outcome, Reason, Side};
use crate::games::realm::engine::Event;
use crate::games::realm::engine::event::{Gain, OnEvent};
use crate::games::realm::engine::heroes::{Hero, HeroIndex, Roster};
use crate::games::realm::engine::map::MapState;
use crate::games::realm::engine::objects::Objects;
use crate::games::realm::engine::rules::script::Until;
use crate::games::realm::engine::rules::{Bonus, Bonuses, PublicRules};

/// What the objects' room must do for an attacker who has won.
pub(crate) enum Victory {
    /// The hero has entered the cell, and visits what is there.
    TookCell { side: Side, hero: HeroIndex },
    /// The hero is owed the site's reward.
    BeatKeepers { side: Side, hero: HeroIndex },
}

/// One side's dead.
#[derive(Clone, Copy, Default)]
struct Casualties {
    gold: i64,
    health: i64,
    /// The price of those who were living creatures, and so can be raised as undead.
    living_gold: i64,
}

/// Writes a fight's result back to the heroes and the sites. An attacker who wins moves on the map.
pub(crate) struct AftermathContext<'a> {
    pub(crate) rules: &'a PublicRules,
    pub(crate) day: u32,
    pub(crate) heroes: &'a mut [Roster; 2],
    pub(crate) map: &'a mut MapState,
    pub(crate) objects: &'a mut Objects,
    pub(crate) on_event: OnEvent<'a>,
}

fn has_resigned(outcome: Outcome, side: Side) -> bool {
    outcome.reason == Reason::Resignation && outcome.winner == Some(side.other())
}

impl AftermathContext<'_> {
    /// `bonuses` are each side's army bonuses, from before its losses.
    pub(crate) fn settle(&mut self, fight: &Fight, outcome: Outcome, bonuses: &[Bonuses; 2]) -> Option<Victory> {
        let matchup = &fight.matchup;
        let casualties = Side::BOTH.map(|side| {
            let has_won = outcome.winner == Some(side);
            let recovery_percent = if has_won { bonuses[side][Bonus::FirstAidPercent].min(100) } else { 0 };
            self.take_losses(fight, side, recovery_percent)
        });
        let losses = casualties.map(|casualties| casualties.gold);
        (self.on_event)(Event::FightEnded { lords: fight.lords(), outcome, losses });

        let is_beaten = Side::BOTH.map(|side| self.is_beaten(matchup.parties[side], outcome, side));
        for side in Side::BOTH.into_iter().filter(|&side| !is_beaten[side]) {
            let Some((lord, hero)) = matchup.parties[side].leader() else { continue };
            let enemy_dead = casualties[side.other()];
            self.heroes[lord][hero].end_blessings(Until::Battle);
            if has_resigned(outcome, side) {
                self.penalise_resignation(side, lord, hero);
            }
            if is_beaten[side.other()] {
                self.raise_undead(
                    lord,
                    hero,
                    enemy_dead.living_gold * bonuses[side][Bonus::RaisingPercent].min(100) / 100,
                );
            } else if matchup.is_against_keepers() {
                self.heroes[lord][hero].repelled_on = self.day;
            }
            self.heroes[lord].give_experience(self.rules, hero, enemy_dead.health, self.on_event);
        }

        match (is_beaten[ATTACKER], is_beaten[DEFENDER]) {
            (false, true) => return self.overrun(matchup),
            (true, false) => self.defeat(matchup, ATTACKER),
            (true, true) => {
                self.destroy(matchup, ATTACKER);
                self.destroy(matchup, DEFENDER);
            }
            (false, false) => {}
        }
        None
    }

    /// Only a hero outside its castle can resign and live. Any other party that resigns has lost.
    fn is_beaten(&self, party: Party, outcome: Outcome, side: Side) -> bool {
        if has_resigned(outcome, side) {
            return party.hero.is_none() || party.site.is_some_and(|site| self.objects[site].is_castle());
        }
        match outcome.winner {
            Some(winner) => winner != side,
            None => outcome.reason == Reason::Annihilation,
        }
    }

    fn penalise_resignation(&mut self, side: Side, lord: Side, hero: HeroIndex) {
        let hero = &mut self.heroes[lord][hero];
        match side {
            // Otherwise it could shoot and run, again and again, before the enemy had crossed the board.
            ATTACKER => hero.movement = 0,
            DEFENDER => hero.has_resigned_today = true,
        }
    }

    /// Adds undead of about this price to a hero's army.
    fn raise_undead(&mut self, side: Side, hero: HeroIndex, gold: i64) {
        let Some(unit) = self.rules.raised else { return };
        let army = &mut self.heroes[side][hero].army;
        let count = (gold / self.rules.battle[unit].price).min(army.room_for(unit).into()) as u32;
        if count > 0 {
            army.add(unit, count);
            (self.on_event)(Event::Gained { side, gain: Gain::Troops { unit, count, is_kept: true } });
        }
    }

    /// Takes a side's dead out of its armies, but for the share that recovers, and books wounds and spent mana.
    fn take_losses(&mut self, fight: &Fight, side: Side, recovery_percent: i64) -> Casualties {
        let rules = self.rules;
        let party = fight.matchup.parties[side];
        let start = fight.start.field().position;
        let end = fight.battle.field();
        let mut casualties = Casualties::default();
        for (&Combatant { troop, origin }, id) in fight.matchup.combatants[side].iter().zip(end.lineup.sides[side]) {
            let piece = &end.position.pieces[id];
            // Creatures that a stack gained in the battle do not stay.
            let fallen = i64::from(troop.count.saturating_sub(piece.count));
            let dead = fallen - fallen * recovery_percent / 100;
            // A neutral army has all its mana again for the next fight.
            let mana_spent =
                if party.lord.is_some() { i64::from(start.pieces[id].mana.saturating_sub(piece.mana)) } else { 0 };
            self.reduce_stack(party, origin, dead as u32, mana_spent);

            let kind = &rules.battle[troop.unit];
            casualties.gold += dead * kind.price;
            casualties.health += dead * kind.stats.health;
            if rules.creature(troop.unit).nature == "living" {
                casualties.living_gold += dead * kind.price;
            }
        }
        if let Some(site) = party.site {
            self.objects[site].guard.drop_empty_stacks();
            self.objects[site].keepers.drop_empty_stacks();
        }
        if let Some((lord, hero)) = party.leader() {
            let hero = &mut self.heroes[lord][hero];
            hero.army.drop_empty_stacks();
            if let Some(caster) = &end.lineup.casters[side] {
                // A hero who fell returns with 1 health.
                let health_left = end.position.pieces[caster.piece].health.max(1);
                hero.wounds = end.lineup.fighters[caster.piece].stats.health - health_left;
                hero.mana_spent += start.mana[side] - end.position.mana[side];
            }
        }
        casualties
    }

    fn reduce_stack(&mut self, party: Party, origin: StackOrigin, dead: u32, mana_spent: i64) {
        let hero = party.leader().map(|(lord, hero)| &mut self.heroes[lord][hero]);
        let site = party.site.map(|site| &mut self.objects[site]);
        let troop = match origin {
            StackOrigin::Hero { slot } => hero.map(|hero| &mut hero.army.troops[slot]),
            StackOrigin::Guard { slot } => site.map(|site| &mut site.guard.troops[slot]),
            StackOrigin::Keepers { slot } => site.map(|site| &mut site.keepers.troops[slot]),
            StackOrigin::Machine(machine) => {
                if let Some(hero) = hero
                    && dead > 0
                {
                    hero.machines.retain(|&own| own != machine);
                }
                return;
            }
        };
        let troop = troop.expect("a party has the army that its stack came from");
        troop.count -= dead;
        troop.mana_spent += mana_spent;
    }

    /// The attacker has won, with or without a battle. The defender is gone, and the attacker steps in.
    pub(crate) fn overrun(&mut self, matchup: &Matchup) -> Option<Victory> {
        self.defeat(matchup, DEFENDER);
        let (side, hero) = matchup.parties[ATTACKER].leader()?;
        if matchup.is_against_keepers() {
            self.heroes[side][hero].is_owed_reward = true;
            return Some(Victory::BeatKeepers { side, hero });
        }
        let grid = self.map.grid;
        let from = self.heroes[side][hero].cell;
        self.map.place_hero(self.rules, &mut self.heroes[side], hero, matchup.cell);
        // After an attack through a gate, a visit to its far end would lead straight back.
        if grid.opposite(from) == Some(matchup.cell) {
            (self.on_event)(Event::Passed { side, at: grid.spot(from), to: Some(grid.spot(matchup.cell)) });
            return None;
        }
        Some(Victory::TookCell { side, hero })
    }

    /// Destroys the loser. A hero who beats another takes its pack.
    fn defeat(&mut self, matchup: &Matchup, loser: Side) {
        let fallen_hero = self.destroy(matchup, loser);
        if let Some(fallen_hero) = fallen_hero
            && let Some((lord, victor)) = matchup.parties[loser.other()].leader()
        {
            for artifact in fallen_hero.pack {
                self.heroes[lord].give_artifact(self.rules, victor, artifact, self.on_event);
            }
        }
    }

    /// Removes a side's troops and its hero from the map, and returns that hero.
    fn destroy(&mut self, matchup: &Matchup, side: Side) -> Option<Hero> {
        let party = matchup.parties[side];
        if let Some(site) = party.site {
            let site = &mut self.objects[site];
            let army = if matchup.is_against_keepers() { &mut site.keepers } else { &mut site.guard };
            army.troops.clear();
        }
        let (lord, hero) = party.leader()?;
        let hero = self.heroes[lord].remove(hero);
        (self.on_event)(Event::HeroLost { side: lord, at: self.map.grid.spot(hero.cell) });
        Some(hero)
    }
}
