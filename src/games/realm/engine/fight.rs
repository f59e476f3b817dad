//! A fight on the map, as a real battle: how it begins, and who gives its orders.

use std::sync::Arc;

use super::army::Army;
use super::event::OnEvent;
use super::lineup::{Clash, Enlisted, Party, Post, enlisted};
use super::lord::Lord;
use super::map::Spot;
use super::rules::{Bonuses, PublicRules};
use super::state::require;
use super::world::World;
use super::{Command, Event, Phase, Refusal};
use crate::core::game::{Dice, Game, Side};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::Battle;
use crate::games::battle::engine::autopilot::Autopilot;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fight {
    pub(crate) battle: Battle,
    pub(crate) at: Spot,
    /// The battle as it began and all its orders, for a viewer.
    pub(crate) start: Battle,
    pub(crate) orders: Vec<battle::Command>,
    pub(super) clash: Clash,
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
        self.clash.parties.map(|party| party.lord)
    }

    pub(super) fn lord_to_move(&self) -> Option<Side> {
        self.clash.parties[self.battle.to_move()?].lord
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
    pub(super) fn clash(&self, side: Side, hero: usize, cell: usize, is_seen: bool) -> Clash {
        let site = self.site_index(cell).filter(|&site| self.sites[site].owner != Some(side));
        let rival = self.lords[side.other()].hero_on(cell).filter(|_| is_seen);
        let lord = rival.map(|_| side.other()).or(site.and_then(|site| self.sites[site].owner));
        let parties = [Party { lord: Some(side), hero: Some(hero), site: None }, Party { lord, hero: rival, site }];
        Clash {
            troops: parties.map(|party| self.troops_of(party, true)),
            parties,
            cell,
            is_inside: false,
            is_bank: false,
            stand_in: None,
        }
    }

    /// As `side` may imagine it: without the rival's gear, buildings, knowledge and arrears. Only what these add to
    /// the figures of a hero in sight counts.
    pub(super) fn clash_in_mind(&self, side: Side, hero: usize, cell: usize) -> Clash {
        let is_seen = self.rivals_in_sight(side).any(|rival| rival.cell == cell);
        let clash = self.clash(side, hero, cell, is_seen);
        let stand_in = clash.parties[Side::Two].lord.map(|rival| {
            let common = if is_seen { self.lords[rival].common } else { Bonuses::default() };
            Box::new(Lord { common, ..Lord::with_projects(self.rules(), &[]) })
        });
        Clash { stand_in, ..clash }
    }

    /// Against keepers in a site, its own or imagined ones.
    pub(super) fn clash_inside(&self, side: Side, hero: usize, site: usize, keepers: &Army) -> Clash {
        let attacker = Party { lord: Some(side), hero: Some(hero), site: None };
        let is_bank = self.sites[site].is(self.rules(), |object| object.keeping.is_bank);
        Clash {
            parties: [attacker, Party { lord: None, hero: None, site: Some(site) }],
            troops: [self.troops_of(attacker, !is_bank), enlisted(&keepers.0, Post::Keepers).collect()],
            cell: self.sites[site].cell,
            is_inside: true,
            is_bank,
            stand_in: None,
        }
    }

    fn deploy(&self, clash: &Clash, seed: u64, on_event: &mut dyn FnMut(battle::Event)) -> Option<Battle> {
        Battle::deployed(Arc::clone(&self.rules().battle), seed, &self.line_up(clash), &mut |event| on_event(event))
            .ok()
    }

    /// A clash fought by `Auto` on both sides, with dice of the caller's own.
    pub(super) fn forecast(&self, clash: &Clash, seed: u64) -> Forecast {
        let Some(mut battle) = self.deploy(clash, seed, &mut |_| {}) else {
            return Forecast { is_won: !clash.troops[0].is_empty(), losses: 0 };
        };
        let before = battle.field().worth(Side::One);
        autoplay(&mut battle, [true; 2], &mut Vec::new(), &mut |_| {});
        let is_won = battle.outcome().is_some_and(|outcome| outcome.winner == Some(Side::One));
        Forecast { is_won, losses: before - battle.field().worth(Side::One) }
    }

    pub(super) fn attack(
        &mut self,
        rules: &PublicRules,
        side: Side,
        hero: usize,
        cell: usize,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        self.begin_fight(rules, self.clash(side, hero, cell, true), dice, on_event);
    }

    /// A hero takes on the keepers of the site that it stands on.
    pub(super) fn storm(
        &mut self,
        rules: &PublicRules,
        side: Side,
        hero: usize,
        site: usize,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        self.begin_fight(rules, self.clash_inside(side, hero, site, &self.sites[site].keepers), dice, on_event);
    }

    fn begin_fight(&mut self, rules: &PublicRules, mut clash: Clash, dice: &mut Dice, on_event: OnEvent<'_>) {
        let (lords, at) = (clash.parties.map(|party| party.lord), self.grid.spot(clash.cell));
        if clash.troops[1].is_empty() {
            return self.overrun(rules, &clash, dice, on_event);
        }
        on_event(Event::FightBegan { lords, at });
        for (lord, troops) in lords.into_iter().zip(&mut clash.troops) {
            lord.into_iter().for_each(|lord| self.call_roll(rules, lord, troops, dice, on_event));
        }
        let Some(battle) = self.deploy(&clash, dice.seed(), &mut |event| on_event(Event::Battle { lords, event }))
        else {
            return;
        };
        let is_auto = lords.map(|lord| lord.is_none());
        self.fight = Some(Box::new(Fight { start: battle.clone(), battle, at, orders: Vec::new(), clash, is_auto }));
        self.phase = Phase::Battle;
    }

    /// Stacks that are long unpaid may stay out, but never the last one.
    fn call_roll(
        &self,
        rules: &PublicRules,
        side: Side,
        troops: &mut Vec<Enlisted>,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let mut left = troops.len();
        troops.retain(|(troop, _)| {
            let is_sullen = self.lords[side].grievance(rules, troop.unit) >= rules.upkeep.disobey_weeks;
            let stays_out = is_sullen && left > 1 && i64::from(dice.roll(100)) < rules.upkeep.disobey_percent;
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
        let defender = fight.clash.parties[1].hero.filter(|_| fight.clash.parties[1].lord == Some(side));
        let has_resigned = defender.is_some_and(|hero| self.lords[side].heroes[hero].has_resigned_today);
        require!(command != Command::Resign || !has_resigned, "a hero who is attacked can resign only once a day");
        fight.battle.check(order)?;
        Ok(Some(order))
    }

    pub(super) fn fight_on(
        &mut self,
        rules: &PublicRules,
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
            self.settle(rules, &fight, outcome, dice, on_event);
        }
        self.fight = Some(fight);
    }
}
