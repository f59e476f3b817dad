//! The passing of time: turns, nights, days and weeks.

use super::Event;
use super::army::Army;
use super::event::OnEvent;
use super::hero::HOURS_IN_A_DAY;
use super::income::Takings;
use super::ledger::{Income, Week};
use super::lord::Today;
use super::mana::recover;
use super::rules::script::Until;
use super::rules::{Bonus, PublicRules, Service, Ware, Wares};
use super::world::{DAYS_IN_A_WEEK, World, week_of};
use crate::core::game::{Dice, Outcome, Reason, Side};

impl World {
    /// What each day brings from the castle and its heroes' estates and artifacts, and from mines.
    pub(crate) fn daily_income(&self, side: Side) -> [Wares; 2] {
        let (rules, lord) = (self.rules(), &self.lords[side]);
        let (mut castle, mut mines, common) = (rules.castle, Wares::default(), lord.common[Bonus::DailyGold]);
        castle[Ware::Gold] += common
            + lord.heroes.iter().map(|hero| lord.figures(rules, hero).all[Bonus::DailyGold] - common).sum::<i64>();
        let held = self.sites.iter().filter(|site| site.owner == Some(side));
        held.for_each(|site| mines += &site.yields);
        lord.heroes
            .iter()
            .flat_map(|hero| &hero.pack)
            .for_each(|&artifact| castle += &rules.artifacts[artifact].yields);
        [castle, mines]
    }

    /// What the next week's start would bring, as things are.
    pub(crate) fn takings(&self, side: Side) -> Takings {
        let (rules, lord, castle) = (self.rules(), &self.lords[side], self.castle(side));
        let guests = lord.hero_on(castle.cell).map(|hero| &lord.heroes[hero].army);
        let troops = [&castle.guard].into_iter().chain(guests).flat_map(|army| &army.0);
        let carousers =
            troops.filter(|troop| rules.creature(troop.unit).carouses).map(|troop| i64::from(troop.count)).sum();
        let takings = lord.takings(rules, lord.ledger.len() as i64, carousers);
        Takings { carried: self.gold_to_carry(rules, side, &takings), ..takings }
    }

    pub(super) fn end_turn(&mut self, rules: &PublicRules, dice: &mut Dice, on_event: OnEvent<'_>) {
        self.turn = self.turn.other();
        if self.turn == Side::Two {
            return on_event(Event::TurnBegan { side: Side::Two, day: self.day });
        }
        self.run_ticks(rules, dice, on_event);
        Side::BOTH.into_iter().for_each(|side| self.rest(rules, side));
        if i64::from(self.day) < rules.frame.max_days {
            return self.begin_day(rules, dice, on_event);
        }
        let (worth, margin) =
            (|side| i128::from(self.worth(side)), i128::from(100 + rules.battle.battle().limit_margin_percent));
        let winner = Side::BOTH.into_iter().find(|&side| 100 * worth(side) > margin * worth(side.other()));
        self.conclude(Outcome { winner, reason: Reason::RoundLimit }, on_event);
    }

    /// A day's hours of healing, tiring and returning mana.
    fn rest(&mut self, rules: &PublicRules, side: Side) {
        let (lord, castle) = (&mut self.lords[side], self.map.castles[side]);
        lord.source.store += HOURS_IN_A_DAY * rules.magic.source_per_hour;
        let refresh = |army: &mut Army, rate: i64, mut source: Option<&mut _>| {
            for troop in army.0.iter_mut().filter(|troop| troop.mana_spent > 0) {
                let endurance = rules.creature(troop.unit).casts.map_or(0, |casts| casts.1.mental_endurance);
                recover(&mut troop.mana_spent, HOURS_IN_A_DAY, rate, endurance, source.as_deref_mut());
            }
        };
        for hero in &mut lord.heroes {
            let figures = hero.figures(rules, &lord.common);
            let (rate, mut source) =
                (rules.mana_per_hour(&figures.all), Some(&mut lord.source).filter(|_| hero.cell == castle));
            recover(
                &mut hero.mana_spent,
                HOURS_IN_A_DAY,
                rate,
                figures.all[Bonus::MentalEndurance],
                source.as_deref_mut(),
            );
            refresh(&mut hero.army, rate, source);
            hero.wounds = (hero.wounds - rules.attributes.healing_per_endurance * figures.all[Bonus::Endurance]).max(0);
            let tiring = (HOURS_IN_A_DAY - hero.hours_left() - figures.fresh_hours(rules)).max(0);
            hero.fatigue_percent = tiring * rules.attributes.fatigue_percent_per_hour;
        }
        for site in self.sites.iter_mut().filter(|site| site.owner == Some(side)) {
            refresh(
                &mut site.guard,
                rules.mana_per_hour(&lord.common),
                Some(&mut lord.source).filter(|_| site.cell == castle),
            );
        }
        lord.source.store = lord.source.store.min(rules.magic.source_store);
    }

    pub(super) fn begin_day(&mut self, rules: &PublicRules, dice: &mut Dice, on_event: OnEvent<'_>) {
        self.day += 1;
        let is_new_week = self.day % DAYS_IN_A_WEEK == 1;
        for side in Side::BOTH {
            let takings = (is_new_week && self.day > 1).then(|| self.takings(side));
            if takings.is_some() {
                self.close_week(side);
                let lord = &mut self.lords[side];
                lord.ledger.push(Week { gold_start: lord.gold(), ..Week::default() });
            }
            if self.day > 1 {
                let [castle, mines] = self.daily_income(side);
                self.lords[side].receive(&castle, Income::Castle);
                self.lords[side].receive(&mines, Income::Mines);
            }
            if let Some(takings) = takings {
                self.collect(rules, side, takings, on_event);
                self.pay_upkeep(rules, side, on_event);
                self.lords[side].rumour = None;
                if self.lords[side].offers(rules, Service::Tavern) {
                    self.tell_rumour(side, dice, on_event);
                }
            }
            let lord = &mut self.lords[side];
            for unit in rules.battle.units().filter(|_| is_new_week) {
                lord.recruits[unit.index()] += lord.growth(rules, unit);
            }
            lord.today = Today::default();
            for hero in &mut lord.heroes {
                hero.cast_today.clear();
                hero.blessings.retain(|blessing| !is_new_week || blessing.until != Until::Week);
                hero.days_movement = hero.figures(rules, &lord.common).movement(rules, hero.fatigue_percent);
                (hero.movement, hero.has_resigned_today) = (hero.days_movement, false);
            }
        }
        if is_new_week && week_of(self.day) > 1 {
            self.breed_neutrals(rules);
            self.sites.iter_mut().for_each(|site| site.begin_week(rules));
        }
        if rules.life.is_on {
            Side::BOTH.into_iter().for_each(|side| self.attract(rules, side, on_event));
            self.fire_triggers(rules, on_event);
        }
        on_event(Event::TurnBegan { side: Side::One, day: self.day });
    }

    pub(super) fn close_week(&mut self, side: Side) {
        let (army_worth, gold_end) = (self.army_worth(side), self.lords[side].gold());
        self.lords[side].ledger.last_mut().into_iter().for_each(|week| *week = Week { army_worth, gold_end, ..*week });
    }

    fn collect(&mut self, rules: &PublicRules, side: Side, takings: Takings, on_event: OnEvent<'_>) {
        let (takings, lord) = (self.set_aside(rules, side, takings), &mut self.lords[side]);
        for (gold, income) in
            [(takings.tax, Income::Tax), (takings.venues, Income::Venues), (takings.exports, Income::Exports)]
        {
            lord.receive(&Wares::of(Ware::Gold, gold), income);
        }
        lord.receive(&Wares::of(Ware::Goods, takings.goods), Income::Tax);
        on_event(Event::Collected { side, gold: takings.gold(), goods: takings.goods });
        let (people, settlements) = lord.populace.bear_tax(rules);
        if people > 0 {
            on_event(Event::Fled { side, people });
        }
        if settlements > 0 {
            on_event(Event::Ruined { side, settlements });
        }
    }

    /// Each week adds what the rounded sum of all weeks' growth gains, so that a small stack grows too, now and then.
    fn breed_neutrals(&mut self, rules: &PublicRules) {
        let weeks_past = i64::from(week_of(self.day)) - 1;
        for guard in self.sites.iter_mut().filter(|site| site.owner.is_none()).map(|site| &mut site.guard) {
            for index in 0..guard.0.len() {
                let troop = guard.0[index];
                let born =
                    |weeks: i64| (weeks * i64::from(troop.count) * rules.frame.neutral_growth_percent + 50) / 100;
                guard.add(troop.unit, (born(weeks_past) - born(weeks_past - 1)) as u32);
            }
        }
    }
}
