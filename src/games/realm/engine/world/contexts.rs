//! Lending the rooms out. Each context gets those that its work needs, and can reach no others.

use super::World;
use crate::core::game::{Dice, Side};
use crate::games::realm::engine::Lord;
use crate::games::realm::engine::economy::{Accounts, CastleContext, UpkeepContext};
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::fights::{AftermathContext, FightContext};
use crate::games::realm::engine::heroes::{Hero, HeroActionContext, HeroContext, HeroIndex};
use crate::games::realm::engine::map::{Surroundings, TravelContext};
use crate::games::realm::engine::objects::VisitContext;
use crate::games::realm::engine::simulation::{
    MorningContext, OpinionContext, SightContext, SimulationChecks, SimulationOrderContext, TickContext,
};

impl World {
    pub(crate) fn lord(&self, side: Side) -> Lord<'_> {
        Lord {
            economy: &self.economies[side],
            heroes: &self.heroes[side],
            fog: &self.map.fog[side],
            discoveries: &self.objects.discoveries[side],
        }
    }

    pub(crate) fn accounts(&self, side: Side) -> Accounts<'_> {
        Accounts {
            rules: self.rules(),
            economy: &self.economies[side],
            heroes: &self.heroes[side],
            objects: &self.objects,
        }
    }

    pub(crate) fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { rules: self.rules(), map: &self.map, objects: &self.objects, heroes: &self.heroes }
    }

    pub(in crate::games::realm::engine) fn hero_context<'a>(&'a self, side: Side, hero: &'a Hero) -> HeroContext<'a> {
        HeroContext { surroundings: self.surroundings(), economy: &self.economies[side], day: self.day, side, hero }
    }

    pub(in crate::games::realm::engine) fn fight_context(&self) -> FightContext<'_> {
        FightContext { surroundings: self.surroundings(), economies: &self.economies }
    }

    pub(in crate::games::realm::engine) fn castle_context<'a>(
        &'a mut self,
        side: Side,
        dice: &'a mut Dice,
        on_event: OnEvent<'a>,
    ) -> CastleContext<'a> {
        CastleContext {
            rules: &self.rules.public,
            economy: &mut self.economies[side],
            heroes: &mut self.heroes[side],
            site: self.objects.castle_mut(side),
            map: &mut self.map,
            dice,
            on_event,
        }
    }

    pub(super) fn upkeep_context<'a>(&'a mut self, side: Side, on_event: OnEvent<'a>) -> UpkeepContext<'a> {
        UpkeepContext {
            rules: &self.rules.public,
            economy: &mut self.economies[side],
            heroes: &mut self.heroes[side],
            objects: &mut self.objects,
            on_event,
        }
    }

    pub(super) fn action_context<'a>(&'a mut self, side: Side, on_event: OnEvent<'a>) -> HeroActionContext<'a> {
        HeroActionContext {
            rules: &self.rules.public,
            economy: &mut self.economies[side],
            heroes: &mut self.heroes[side],
            objects: &mut self.objects,
            on_event,
        }
    }

    pub(super) fn travel_context<'a>(
        &'a mut self,
        side: Side,
        hero: HeroIndex,
        on_event: OnEvent<'a>,
    ) -> TravelContext<'a> {
        TravelContext {
            rules: &self.rules.public,
            day: self.day,
            side,
            hero,
            economy: &self.economies[side],
            heroes: &mut self.heroes,
            map: &mut self.map,
            objects: &mut self.objects,
            on_event,
        }
    }

    pub(super) fn visit_context<'a>(
        &'a mut self,
        side: Side,
        hero: HeroIndex,
        dice: &'a mut Dice,
        on_event: OnEvent<'a>,
    ) -> VisitContext<'a> {
        VisitContext {
            rules: &self.rules.public,
            day: self.day,
            side,
            hero,
            economies: &mut self.economies,
            heroes: &mut self.heroes,
            map: &mut self.map,
            objects: &mut self.objects,
            rival_pledged_gold: self.simulation.pledged_gold(side.other()),
            dice,
            on_event,
        }
    }

    pub(super) fn aftermath_context<'a>(&'a mut self, on_event: OnEvent<'a>) -> AftermathContext<'a> {
        AftermathContext {
            rules: &self.rules.public,
            day: self.day,
            heroes: &mut self.heroes,
            map: &mut self.map,
            objects: &mut self.objects,
            on_event,
        }
    }

    pub(in crate::games::realm::engine) fn sight_context(&self, side: Side) -> SightContext<'_> {
        SightContext { surroundings: self.surroundings(), simulation: &self.simulation, side }
    }

    pub(in crate::games::realm::engine) fn opinion_context(&self) -> OpinionContext<'_> {
        OpinionContext { rules: self.rules(), simulation: &self.simulation, map: &self.map }
    }

    pub(in crate::games::realm::engine) fn simulation_checks(&self, side: Side) -> SimulationChecks<'_> {
        SimulationChecks { rules: self.rules(), sight: self.sight_context(side), economy: &self.economies[side] }
    }

    pub(in crate::games::realm::engine) fn simulation_order_context<'a>(
        &'a mut self,
        side: Side,
        on_event: OnEvent<'a>,
    ) -> SimulationOrderContext<'a> {
        SimulationOrderContext {
            rules: &self.rules.public,
            grid: self.map.grid,
            side,
            simulation: &mut self.simulation,
            economy: &mut self.economies[side],
            on_event,
        }
    }

    pub(in crate::games::realm::engine) fn morning_context<'a>(
        &'a mut self,
        on_event: OnEvent<'a>,
    ) -> MorningContext<'a> {
        let rules = &*self.rules.public;
        MorningContext {
            rules,
            day: self.day,
            simulation: &mut self.simulation,
            economies: &self.economies,
            surroundings: Surroundings { rules, map: &self.map, objects: &self.objects, heroes: &self.heroes },
            on_event,
        }
    }

    pub(in crate::games::realm::engine) fn tick_context<'a>(
        &'a mut self,
        dice: &'a mut Dice,
        on_event: OnEvent<'a>,
    ) -> TickContext<'a> {
        TickContext {
            rules: &self.rules.public,
            simulation: &mut self.simulation,
            economies: &mut self.economies,
            map: &mut self.map,
            objects: &self.objects,
            heroes: &self.heroes,
            dice,
            on_event,
        }
    }
}
