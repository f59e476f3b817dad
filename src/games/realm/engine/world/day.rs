//! The order of a day: the two turns, the simulation's ticks, the night and the next morning.

use super::World;
use crate::core::game::{Dice, Outcome, Reason, Side};
use crate::games::realm::engine::calendar::{week_of, weekday_of};
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::heroes::rest::rest_overnight;
use crate::games::realm::engine::rules::Service;
use crate::games::realm::engine::{Event, Phase};

impl World {
    /// The lords take each step of the set-up in turn. The first day begins after the last step.
    pub(super) fn end_setup_turn(&mut self, next_phase: Phase, dice: &mut Dice, on_event: OnEvent<'_>) {
        self.turn = self.turn.other();
        if self.turn == Side::Two {
            return;
        }
        self.phase = next_phase;
        if next_phase == Phase::Map {
            let rules = &*self.rules.public;
            for side in Side::BOTH {
                self.heroes[side].reach_first_level(rules);
                self.map.reveal(side, self.objects.castle(side).cell, rules.travel.castle_sight);
            }
            self.begin_day(dice, on_event);
        }
    }

    pub(super) fn end_turn(&mut self, dice: &mut Dice, on_event: OnEvent<'_>) {
        self.turn = self.turn.other();
        if self.turn == Side::Two {
            on_event(Event::TurnBegan { side: Side::Two, day: self.day });
            return;
        }
        if self.rules().simulation.is_on {
            self.tick_context(dice, on_event).run_day();
        }
        let rules = &*self.rules.public;
        for side in Side::BOTH {
            rest_overnight(rules, &mut self.heroes[side], &mut self.objects, &mut self.economies[side].source);
        }
        if i64::from(self.day) < rules.general.max_days {
            self.begin_day(dice, on_event);
        } else {
            self.conclude(Outcome { winner: self.winner_on_worth(), reason: Reason::RoundLimit }, on_event);
        }
    }

    pub(in crate::games::realm::engine) fn begin_day(&mut self, dice: &mut Dice, on_event: OnEvent<'_>) {
        self.day += 1;
        self.commands_today = [0; 2];
        let is_first_day = self.day == 1;
        let is_new_week = weekday_of(self.day) == 1;
        for side in Side::BOTH {
            if is_new_week && !is_first_day {
                self.settle_week(side, dice, on_event);
            } else if !is_first_day {
                self.receive_daily_income(side);
            }
            let rules = &*self.rules.public;
            if is_new_week {
                self.economies[side].add_weekly_recruits(rules, &self.heroes[side]);
                self.heroes[side].end_weekly_blessings();
            }
            self.economies[side].begin_day();
            self.heroes[side].begin_day(rules);
        }
        if is_new_week && !is_first_day {
            self.objects.begin_week(&self.rules.public, week_of(self.day));
        }
        if self.rules().simulation.is_on {
            self.morning_context(on_event).begin_day();
        }
        on_event(Event::TurnBegan { side: Side::One, day: self.day });
    }

    /// The morning that begins a week. The day's income comes first, so it can pay the week's bill.
    fn settle_week(&mut self, side: Side, dice: &mut Dice, on_event: OnEvent<'_>) {
        let income = self.weekly_income(side);
        self.close_ledger_week(side);
        self.economies[side].open_ledger_week();
        self.receive_daily_income(side);

        let rules = &*self.rules.public;
        let in_hand = self.simulation.outposts[side].hold_for_carriers(rules, &self.economies[side], income);
        self.economies[side].collect(rules, side, in_hand, on_event);
        self.upkeep_context(side, on_event).pay_upkeep();

        self.objects.discoveries[side].rumour = None;
        if self.economies[side].has_service(self.rules(), Service::Tavern) {
            self.objects.tell_rumour(&mut self.map, side, dice, on_event);
        }
    }

    fn receive_daily_income(&mut self, side: Side) {
        let income = self.accounts(side).daily_income();
        self.economies[side].receive_daily(&income);
    }

    fn close_ledger_week(&mut self, side: Side) {
        let army_worth = self.accounts(side).army_worth();
        self.economies[side].close_ledger_week(army_worth);
    }

    /// The lord who is richer by more than the ruleset's margin, if either is.
    fn winner_on_worth(&self) -> Option<Side> {
        let worth = Side::BOTH.map(|side| i128::from(self.worth(side)));
        let percent_needed = i128::from(100 + self.rules().battle.battle().limit_margin_percent);
        Side::BOTH.into_iter().find(|&side| 100 * worth[side] > percent_needed * worth[side.other()])
    }

    pub(in crate::games::realm::engine) fn conclude(&mut self, outcome: Outcome, on_event: OnEvent<'_>) {
        for side in Side::BOTH {
            self.close_ledger_week(side);
        }
        self.phase = Phase::Over;
        self.outcome = Some(outcome);
        on_event(Event::Ended { outcome });
    }
}
