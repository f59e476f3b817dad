//! Which room carries out each checked command, and how one room's result leads to the next room's work.

use super::World;
use super::check::{CheckedAction, CheckedCommand};
use crate::core::game::{Dice, Outcome, Reason, Side};
use crate::games::realm::engine::Phase;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::fights::{AutomaticOrders, FightOrder, Matchup, Victory};
use crate::games::realm::engine::heroes::HeroIndex;
use crate::games::realm::engine::map::Arrival;
use crate::games::realm::engine::objects::SiteChoice;
use crate::games::realm::engine::setup::take_setup_step;

impl World {
    pub(in crate::games::realm::engine) fn carry_out(
        &mut self,
        command: CheckedCommand,
        mut automatic: AutomaticOrders<'_>,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        if self.phase == Phase::Map {
            self.commands_today[command.side] += 1;
        }
        self.dispatch(command, &mut automatic, dice, on_event);
        // A neutral army may be the first to move, and abilities may decide a battle as it begins. Each pass gives a
        // lord the move or ends a fight.
        while self.fight_under_way().is_some_and(|fight| fight.lord_to_move().is_none()) {
            self.play_fight(FightOrder::None, &mut automatic, dice, on_event);
        }
        // Free commands could otherwise make a day endless.
        if self.phase == Phase::Map && self.commands_today[self.turn] >= self.rules().general.commands_per_day {
            self.end_turn(dice, on_event);
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn dispatch(
        &mut self,
        command: CheckedCommand,
        automatic: &mut AutomaticOrders<'_>,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let CheckedCommand { side, action, echo } = command;
        match action {
            CheckedAction::Setup(step) => {
                on_event(echo.free());
                take_setup_step(self.castle_context(side, dice, on_event), step);
                if let Some(next_phase) = step.next_phase() {
                    self.end_setup_turn(next_phase, dice, on_event);
                }
            }
            CheckedAction::Castle(order) => self.castle_context(side, dice, on_event).carry_out(order, echo),
            CheckedAction::LevelUp(hero, choice) => {
                self.heroes[side].level_up(&self.rules.public, hero, choice, on_event);
                self.visit_context(side, hero, dice, on_event).collect_owed_reward();
            }
            CheckedAction::Hero(hero, action) => {
                on_event(echo.free());
                self.action_context(side, on_event).carry_out(hero, action);
            }
            CheckedAction::Travel(hero, route) => match self.travel_context(side, hero, on_event).travel(route) {
                Some(Arrival::Visit) => self.visit(side, hero, dice, on_event),
                Some(Arrival::Attack(cell)) => {
                    self.start_fight(self.fight_context().attack_on(side, hero, cell), dice, on_event);
                }
                None => {}
            },
            CheckedAction::Choose(hero, SiteChoice::FightKeepers(site)) => {
                self.objects[site].is_scouted[side] = true;
                let matchup = self.fight_context().attack_on_keepers(side, hero, site, &self.objects[site].keepers);
                self.start_fight(matchup, dice, on_event);
            }
            CheckedAction::Choose(hero, SiteChoice::TakeOffer { site, offer }) => {
                self.visit_context(side, hero, dice, on_event).use_site(site, Some(offer));
            }
            CheckedAction::Deal(hero, deal) => self.visit_context(side, hero, dice, on_event).make_deal(&deal, echo),
            CheckedAction::Dig(hero) => {
                on_event(echo.free());
                self.objects.dig(&self.rules.public, &mut self.heroes[side], hero, on_event);
            }
            CheckedAction::CastOnMap(hero, cast) => {
                on_event(echo.free());
                self.visit_context(side, hero, dice, on_event).cast(cast);
            }
            CheckedAction::CastOnAdventurer(hero, cast, target) => {
                on_event(echo.free());
                self.heroes[side][hero].mana_spent += cast.mana;
                self.simulation.walkers[target].receive(cast.support);
            }
            CheckedAction::Bounty(order) => self.simulation_order_context(side, on_event).carry_out(order, echo),
            CheckedAction::BuildTavern(cell) => self.simulation_order_context(side, on_event).build_tavern(cell, echo),
            CheckedAction::Fight(order) => self.play_fight(order, automatic, dice, on_event),
            CheckedAction::EndTurn => self.end_turn(dice, on_event),
            CheckedAction::Resign => {
                self.conclude(Outcome { winner: Some(side.other()), reason: Reason::Resignation }, on_event);
            }
        }
    }

    /// A hero has come to rest on a cell that nobody defends.
    fn visit(&mut self, side: Side, hero: HeroIndex, dice: &mut Dice, on_event: OnEvent<'_>) {
        if self.heroes[side][hero].cell == self.objects.castle(side.other()).cell {
            self.conclude(Outcome { winner: Some(side), reason: Reason::Conquest }, on_event);
        } else {
            self.visit_context(side, hero, dice, on_event).visit();
        }
    }

    fn start_fight(&mut self, matchup: Matchup, dice: &mut Dice, on_event: OnEvent<'_>) {
        if matchup.is_undefended() {
            let victory = self.aftermath_context(on_event).overrun(&matchup);
            self.follow_up(victory, dice, on_event);
            return;
        }
        self.fight = self.fight_context().begin(matchup, dice, on_event).map(Box::new);
        if self.fight.is_some() {
            self.phase = Phase::Battle;
        }
    }

    fn play_fight(
        &mut self,
        order: FightOrder,
        automatic: &mut AutomaticOrders<'_>,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        let mut fight = self.fight.take().expect("the battle phase has a fight");
        fight.play(order, automatic, on_event);
        if let Some(outcome) = fight.outcome() {
            self.phase = Phase::Map;
            let bonuses = self.fight_context().army_bonuses(&fight.matchup);
            let victory = self.aftermath_context(on_event).settle(&fight, outcome, &bonuses);
            self.follow_up(victory, dice, on_event);
        }
        self.fight = Some(fight);
    }

    fn follow_up(&mut self, victory: Option<Victory>, dice: &mut Dice, on_event: OnEvent<'_>) {
        match victory {
            Some(Victory::TookCell { side, hero }) => self.visit(side, hero, dice, on_event),
            Some(Victory::BeatKeepers { side, hero }) => {
                self.visit_context(side, hero, dice, on_event).collect_owed_reward();
            }
            None => {}
        }
    }
}
