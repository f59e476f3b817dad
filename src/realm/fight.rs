//! A fight on the map, as a real battle: how it begins, who gives its orders, and what it leaves.

use std::sync::Arc;

use super::event::OnEvent;
use super::lineup::{Enlisted, Party};
use super::map::Spot;
use super::rules::Laws;
use super::state::require;
use super::world::World;
use super::{Command, Event, Phase, Refusal};
use crate::battle::autopilot::Autopilot;
use crate::battle::{self, Battle};
use crate::game::{Dice, Game, Outcome, Reason, Side};

/// Everything of two is by the battle's sides: the attacker, and then the defender.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fight {
    pub(crate) battle: Battle,
    pub(crate) at: Spot,
    /// The battle as it began and all its orders, for a viewer.
    pub(crate) start: Battle,
    pub(crate) orders: Vec<battle::Command>,
    parties: [Party; 2],
    troops: [Vec<Enlisted>; 2],
    is_auto: [bool; 2],
}

/// How a fight went in a player's imagination.
#[derive(Clone, Copy)]
pub(crate) struct Forecast {
    pub(crate) is_won: bool,
    /// The attacker's, in gold.
    pub(crate) losses: i64,
}

impl Fight {
    /// `None` is a neutral army.
    pub(crate) fn lords(&self) -> [Option<Side>; 2] {
        self.parties.map(|party| party.lord)
    }

    pub(super) fn lord_to_move(&self) -> Option<Side> {
        self.parties[self.battle.to_move()?].lord
    }
}

/// Plays while a side that `is_auto` is to move.
fn autoplay(
    battle: &mut Battle,
    is_auto: [bool; 2],
    orders: &mut Vec<battle::Command>,
    on_event: &mut dyn FnMut(battle::Event),
) {
    let mut pilot = Autopilot::default();
    while battle.to_move().is_some_and(|side| is_auto[side]) {
        let order = pilot.order(battle.field(), &mut Dice::new(battle.orders_given().into()));
        // The autopilot's orders are legal.
        let _ = battle.apply(order, &mut |event| on_event(event));
        orders.push(order);
    }
}

impl World {
    /// `is_seen` says whether a hero on the cell counts.
    fn parties(&self, side: Side, hero: usize, cell: usize, is_seen: bool) -> [Party; 2] {
        let site = self.site_index(cell).filter(|&site| self.sites[site].owner != Some(side));
        let rival = self.lords[side.other()].hero_on(cell).filter(|_| is_seen);
        let lord = rival.map(|_| side.other()).or(site.and_then(|site| self.sites[site].owner));
        [Party { lord: Some(side), hero: Some(hero), site: None }, Party { lord, hero: rival, site }]
    }

    fn deploy(
        &self,
        parties: [Party; 2],
        troops: &[Vec<Enlisted>; 2],
        cell: usize,
        seed: u64,
        on_event: &mut dyn FnMut(battle::Event),
    ) -> Option<Battle> {
        let pieces = Side::BOTH.map(|side| self.line_up(parties[side], &troops[side], side, cell)).concat();
        Battle::deployed(Arc::clone(&self.laws().battle), seed, &pieces, &mut |event| on_event(event)).ok()
    }

    /// An attack fought by `Auto` on both sides, with dice of the caller's own.
    pub(super) fn forecast(&self, side: Side, hero: usize, cell: usize, is_seen: bool, seed: u64) -> Forecast {
        let parties = self.parties(side, hero, cell, is_seen);
        let troops = parties.map(|party| self.troops_of(party));
        let Some(mut battle) = self.deploy(parties, &troops, cell, seed, &mut |_| {}) else {
            return Forecast { is_won: !troops[0].is_empty(), losses: 0 };
        };
        let before = battle.field().worth(Side::One);
        autoplay(&mut battle, [true; 2], &mut Vec::new(), &mut |_| {});
        let is_won = battle.outcome().is_some_and(|outcome| outcome.winner == Some(Side::One));
        Forecast { is_won, losses: before - battle.field().worth(Side::One) }
    }

    pub(super) fn attack(
        &mut self,
        laws: &Laws,
        side: Side,
        hero: usize,
        cell: usize,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let (parties, at) = (self.parties(side, hero, cell, true), self.grid.spot(cell));
        let (mut troops, lords) = (parties.map(|party| self.troops_of(party)), parties.map(|party| party.lord));
        if troops[1].is_empty() {
            return self.overrun(laws, parties, cell, dice, on_event);
        }
        on_event(Event::FightBegan { lords, at });
        for (lord, troops) in lords.into_iter().zip(&mut troops) {
            lord.into_iter().for_each(|lord| self.call_roll(laws, lord, troops, dice, on_event));
        }
        let seed = dice.seed();
        let Some(battle) =
            self.deploy(parties, &troops, cell, seed, &mut |event| on_event(Event::Battle { lords, event }))
        else {
            return;
        };
        let is_auto = lords.map(|lord| lord.is_none());
        self.fight =
            Some(Box::new(Fight { start: battle.clone(), battle, at, orders: Vec::new(), parties, troops, is_auto }));
        self.phase = Phase::Battle;
    }

    /// Stacks that are long unpaid may stay out, but never the last one.
    fn call_roll(&self, laws: &Laws, side: Side, troops: &mut Vec<Enlisted>, dice: &mut Dice, on_event: OnEvent<'_>) {
        let mut left = troops.len();
        troops.retain(|(troop, _)| {
            let is_sullen = self.lords[side].grievance(laws, troop.unit) >= laws.upkeep.disobey_weeks;
            let stays_out = is_sullen && left > 1 && i64::from(dice.roll(100)) < laws.upkeep.disobey_percent;
            if stays_out {
                left -= 1;
                on_event(Event::Disobeyed { side, unit: troop.unit, count: troop.count });
            }
            !stays_out
        });
    }

    /// Returns the order, or `None` for `Auto`.
    pub(super) fn check_in_fight(&self, side: Side, command: Command) -> Result<Option<battle::Command>, Refusal> {
        let Some(fight) = self.fight.as_ref().filter(|_| command != Command::Auto) else { return Ok(None) };
        let order = command.to_battle().ok_or_else(|| match command {
            Command::Move(..) => Refusal("a battle is on, and that is off its board".into()),
            _ => Refusal("a battle is on; give Move, Attack, Cast, Pass or Resign, or leave it to Auto".into()),
        })?;
        // A hero who could always resign could never be beaten.
        let defender = fight.parties[1].hero.filter(|_| fight.parties[1].lord == Some(side));
        let has_resigned = defender.is_some_and(|hero| self.lords[side].heroes[hero].has_resigned_today);
        require!(command != Command::Resign || !has_resigned, "a hero who is attacked can resign only once a day");
        fight.battle.check(order)?;
        Ok(Some(order))
    }

    pub(super) fn fight_on(
        &mut self,
        laws: &Laws,
        order: Option<battle::Command>,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let Some(mut fight) = self.fight.take() else { return };
        let (lords, mover) = (fight.lords(), fight.battle.to_move().unwrap_or(Side::One));
        let mut tell = |event| on_event(Event::Battle { lords, event });
        match order {
            Some(order) => {
                let _ = fight.battle.apply(order, &mut tell);
                fight.orders.push(order);
            }
            None => fight.is_auto[mover] = true,
        }
        autoplay(&mut fight.battle, fight.is_auto, &mut fight.orders, &mut tell);
        if let Some(outcome) = fight.battle.outcome() {
            self.phase = Phase::Map;
            self.settle(laws, &fight, outcome, dice, on_event);
        }
        self.fight = Some(fight);
    }

    fn settle(&mut self, laws: &Laws, fight: &Fight, outcome: Outcome, dice: &mut Dice, on_event: OnEvent<'_>) {
        let tolls = Side::BOTH.map(|side| self.count_losses(laws, fight, side));
        on_event(Event::FightEnded { lords: fight.lords(), outcome, losses: tolls.map(|toll| toll.0) });
        let has_resigned = |side: Side| outcome.reason == Reason::Resignation && outcome.winner == Some(side.other());
        // Only a hero can step out of a fight. Who gives up a castle or a mine has lost it.
        let may_step_out = |side: Side| {
            fight.parties[side].hero.is_some()
                && fight.parties[side].site.is_none_or(|site| self.sites[site].kind.is_some())
        };
        let is_beaten = Side::BOTH.map(|side| match outcome.winner {
            _ if has_resigned(side) => !may_step_out(side),
            Some(winner) => winner != side,
            None => outcome.reason == Reason::Annihilation,
        });
        for side in Side::BOTH.into_iter().filter(|&side| !is_beaten[side]) {
            if let Party { lord: Some(lord), hero: Some(hero), .. } = fight.parties[side] {
                let leader = &mut self.lords[lord].heroes[hero];
                match side {
                    // Or it could shoot and run, again and again, before the enemy had crossed the board.
                    Side::One if has_resigned(side) => leader.movement = 0,
                    Side::Two if has_resigned(side) => leader.has_resigned_today = true,
                    _ => {}
                }
                self.give_experience(laws, lord, hero, tolls[side.other()].1, on_event);
            }
        }
        match is_beaten {
            [false, true] => self.overrun(laws, fight.parties, self.grid.cell_at(fight.at), dice, on_event),
            _ => Side::BOTH
                .into_iter()
                .filter(|&side| is_beaten[side])
                .for_each(|side| self.destroy(fight.parties[side], on_event)),
        }
    }

    /// Takes a side's dead out of its armies, and returns their gold and their health.
    fn count_losses(&mut self, laws: &Laws, fight: &Fight, side: Side) -> (i64, i64) {
        let (field, party, mut toll) = (fight.battle.field(), fight.parties[side], (0, 0));
        let mut hero = party.lord.zip(party.hero).map(|(lord, hero)| &mut self.lords[lord].heroes[hero]);
        for (&(troop, is_garrison), id) in fight.troops[side].iter().zip(field.lineup.sides[side]) {
            let piece = &field.position.pieces[id];
            let army = match (party.site.filter(|_| is_garrison), &mut hero) {
                (Some(site), _) => &mut self.sites[site].guard,
                (None, Some(hero)) => &mut hero.army,
                (None, None) => continue,
            };
            let mana_used = i64::from(fight.start.field().position.pieces[id].mana - piece.mana);
            army.0
                .iter_mut()
                .filter(|own| own.unit == troop.unit)
                .for_each(|own| own.mana_spent += mana_used * i64::from(party.lord.is_some()));
            let (dead, kind) =
                (i64::from(army.remove(troop.unit, troop.count - piece.count).count), &laws.battle[troop.unit]);
            toll = (toll.0 + dead * kind.price, toll.1 + dead * kind.stats.health);
        }
        if let (Some(hero), Some(caster)) = (hero, &field.lineup.casters[side]) {
            // A hero who fell returns with 1 health.
            hero.wounds =
                field.lineup.fighters[caster.piece].stats.health - field.position.pieces[caster.piece].health.max(1);
            hero.mana_spent = caster.full_mana - field.position.mana[side];
        }
        toll
    }

    /// The defender is gone, and the attacker steps in.
    fn overrun(
        &mut self,
        laws: &Laws,
        [attacker, defender]: [Party; 2],
        cell: usize,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        self.destroy(defender, on_event);
        if let Party { lord: Some(side), hero: Some(hero), .. } = attacker {
            let from = self.lords[side].heroes[hero].cell;
            self.place_hero(laws, side, hero, cell);
            // A visit to the far end of a gate would lead straight back.
            if self.grid.opposite(from) == Some(cell) {
                on_event(Event::Passed { side, at: self.grid.spot(from), is_barred: false });
            } else {
                self.visit(laws, side, hero, dice, on_event);
            }
        }
    }

    fn destroy(&mut self, party: Party, on_event: OnEvent<'_>) {
        party.site.into_iter().for_each(|site| self.sites[site].guard.0.clear());
        if let Some((side, hero)) = party.lord.zip(party.hero) {
            on_event(Event::HeroLost { side, at: self.grid.spot(self.lords[side].heroes.remove(hero).cell) });
        }
    }
}
