//! What a decided fight leaves: the dead, experience, and the ground that was won.

use super::Event;
use super::event::{Gain, OnEvent};
use super::fight::Fight;
use super::lineup::{Clash, Party, Post};
use super::rules::script::Until;
use super::rules::{Bonus, PublicRules};
use super::world::World;
use crate::core::game::{Dice, Outcome, Reason, Side};

/// A side's dead.
#[derive(Clone, Copy, Default)]
struct Toll {
    gold: i64,
    health: i64,
    /// The gold of those that were living.
    flesh: i64,
}

impl World {
    pub(super) fn settle(
        &mut self,
        rules: &PublicRules,
        fight: &Fight,
        outcome: Outcome,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let (clash, auras) = (&fight.clash, Side::BOTH.map(|side| self.aura(&fight.clash, side)));
        let recovering =
            |side: Side| auras[side][Bonus::FirstAidPercent].min(100) * i64::from(outcome.winner == Some(side));
        let tolls = Side::BOTH.map(|side| self.count_losses(rules, fight, side, recovering(side)));
        on_event(Event::FightEnded { lords: fight.lords(), outcome, losses: tolls.map(|toll| toll.gold) });
        let has_resigned = |side: Side| outcome.reason == Reason::Resignation && outcome.winner == Some(side.other());
        // Only a hero can step out of a fight. Who gives up a castle or a mine has lost it.
        let may_step_out = |side: Side| {
            clash.parties[side].hero.is_some()
                && clash.parties[side].site.is_none_or(|site| self.sites[site].kind.is_some())
        };
        let is_beaten = Side::BOTH.map(|side| match outcome.winner {
            _ if has_resigned(side) => !may_step_out(side),
            Some(winner) => winner != side,
            None => outcome.reason == Reason::Annihilation,
        });
        for side in Side::BOTH.into_iter().filter(|&side| !is_beaten[side]) {
            let Party { lord: Some(lord), hero: Some(hero), .. } = clash.parties[side] else { continue };
            let leader = &mut self.lords[lord].heroes[hero];
            leader.blessings.retain(|blessing| blessing.until != Until::Battle);
            if clash.is_inside && !is_beaten[side.other()] {
                leader.repelled_on = self.day;
            }
            match side {
                // Or it could shoot and run, again and again, before the enemy had crossed the board.
                Side::One if has_resigned(side) => leader.movement = 0,
                Side::Two if has_resigned(side) => leader.has_resigned_today = true,
                _ => {}
            }
            if let Some(unit) = rules.raised.filter(|&unit| is_beaten[side.other()] && leader.army.room_for(unit) > 0) {
                let gold = tolls[side.other()].flesh * auras[side][Bonus::RaisingPercent].min(100) / 100;
                if let count @ 1.. = (gold / rules.battle[unit].price).min(leader.army.room_for(unit).into()) as u32 {
                    leader.army.add(unit, count);
                    on_event(Event::Gained { side: lord, gain: Gain::Troops { unit, count, is_kept: true } });
                }
            }
            self.give_experience(rules, lord, hero, tolls[side.other()].health, on_event);
        }
        match is_beaten {
            [false, true] => self.overrun(rules, clash, dice, on_event),
            _ => Side::BOTH
                .into_iter()
                .filter(|&side| is_beaten[side])
                .for_each(|side| self.destroy(rules, clash, side, !is_beaten[side.other()], on_event)),
        }
    }

    /// Takes a side's dead out of its armies, but for the percent that recover.
    fn count_losses(&mut self, rules: &PublicRules, fight: &Fight, side: Side, recovering: i64) -> Toll {
        let (field, party, mut toll) = (fight.battle.field(), fight.clash.parties[side], Toll::default());
        let mut hero = party.lord.zip(party.hero).map(|(lord, hero)| &mut self.lords[lord].heroes[hero]);
        let mut site = party.site.map(|site| &mut self.sites[site]);
        for (&(troop, post), id) in fight.clash.troops[side].iter().zip(field.lineup.sides[side]) {
            let (piece, kind) = (&field.position.pieces[id], &rules.battle[troop.unit]);
            let fallen = i64::from(troop.count - piece.count);
            let dead = fallen - fallen * recovering / 100;
            let own = match (post, &mut hero, &mut site) {
                (Post::Army(place), Some(hero), _) => hero.army.0.get_mut(place),
                (Post::Guard(place), _, Some(site)) => site.guard.0.get_mut(place),
                (Post::Keepers(place), _, Some(site)) => site.keepers.0.get_mut(place),
                (Post::Machine(machine), Some(hero), _) => {
                    hero.machines.retain(|&own| own != machine || dead == 0);
                    None
                }
                _ => None,
            };
            if let Some(own) = own {
                own.count -= dead as u32;
                own.mana_spent += i64::from(fight.start.field().position.pieces[id].mana - piece.mana)
                    * i64::from(party.lord.is_some());
            }
            toll.gold += dead * kind.price;
            toll.health += dead * kind.stats.health;
            toll.flesh += dead * kind.price * i64::from(rules.creature(troop.unit).nature == "living");
        }
        let garrisons = site.into_iter().flat_map(|site| [&mut site.guard, &mut site.keepers]);
        garrisons
            .chain(hero.as_mut().map(|hero| &mut hero.army))
            .for_each(|army| army.0.retain(|troop| troop.count > 0));
        if let (Some(hero), Some(caster)) = (hero, &field.lineup.casters[side]) {
            // A hero who fell returns with 1 health.
            hero.wounds =
                field.lineup.fighters[caster.piece].stats.health - field.position.pieces[caster.piece].health.max(1);
            hero.mana_spent += fight.start.field().position.mana[side] - field.position.mana[side];
        }
        toll
    }

    /// The defender is gone, and the attacker steps in.
    pub(super) fn overrun(&mut self, rules: &PublicRules, clash: &Clash, dice: &mut Dice, on_event: OnEvent<'_>) {
        self.destroy(rules, clash, Side::Two, true, on_event);
        let Party { lord: Some(side), hero: Some(hero), .. } = clash.parties[Side::One] else { return };
        let from = self.lords[side].heroes[hero].cell;
        if clash.is_inside {
            // What the fight has taught counts for the reward, so that waits for the hero's choices.
            self.lords[side].heroes[hero].is_owed = true;
            return self.pay_owed(rules, side, hero, dice, on_event);
        }
        self.place_hero(rules, side, hero, clash.cell);
        // A visit to the far end of a gate would lead straight back.
        if self.grid.opposite(from) == Some(clash.cell) {
            on_event(Event::Passed { side, at: self.grid.spot(from), to: Some(self.grid.spot(clash.cell)) });
        } else {
            self.visit(rules, side, hero, dice, on_event);
        }
    }

    pub(super) fn pay_owed(
        &mut self,
        rules: &PublicRules,
        side: Side,
        index: usize,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let hero = &mut self.lords[side].heroes[index];
        if hero.points + hero.choices == 0
            && std::mem::take(&mut hero.is_owed)
            && let Some(site) = self.site_index(self.lords[side].heroes[index].cell)
        {
            self.enter(rules, self.occasion(side, index, site), dice, on_event);
        }
    }

    /// A hero who beats another takes its pack.
    fn destroy(&mut self, rules: &PublicRules, clash: &Clash, loser: Side, has_victor: bool, on_event: OnEvent<'_>) {
        let (party, victor) = (clash.parties[loser], clash.parties[loser.other()]);
        if let Some(site) = party.site.map(|site| &mut self.sites[site]) {
            if clash.is_inside { &mut site.keepers } else { &mut site.guard }.0.clear();
        }
        let Some((side, hero)) = party.lord.zip(party.hero) else { return };
        let lost = self.lords[side].heroes.remove(hero);
        on_event(Event::HeroLost { side, at: self.grid.spot(lost.cell) });
        if let Some((side, hero)) = victor.lord.zip(victor.hero).filter(|_| has_victor) {
            lost.pack.into_iter().for_each(|artifact| self.give_artifact(rules, side, hero, artifact, on_event));
        }
    }
}
