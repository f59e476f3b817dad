//! Running trials: one map is prepared for a scenario, and then each reward is offered from the same moment.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::LORD;
use super::outcome::{BountyObserver, BountyTrialResult};
use super::scenario::BountyScenario;
use super::staging::{StagingContext, roll_within};
use crate::core::game::Dice;
use crate::games::realm::engine::economy::{Economy, Income};
use crate::games::realm::engine::event::OrderEcho;
use crate::games::realm::engine::map::Fog;
use crate::games::realm::engine::rules::simulation::PersonalityId;
use crate::games::realm::engine::rules::{Resource, Resources};
use crate::games::realm::engine::simulation::{
    Bounty, BountyId, BountyRequest, CheckedBountyOrder, Simulation, Sponsor, TickIndex,
};
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Career, Command, RealmRules};

/// The ticks in which the adventurers spread out before the posting.
const WARM_UP_TICKS: RangeInclusive<u32> = 20..=60;
/// Up to this many other bounties compete for the adventurers, at their usual rewards.
const MOST_OTHER_BOUNTIES: u32 = 2;

/// How long a trial waits, in ticks from the posting.
#[derive(Clone, Copy)]
pub(crate) struct TrialDeadlines {
    pub(crate) to_take: u32,
    pub(crate) to_finish: u32,
}

/// All of a world that ticks can change.
struct TickSnapshot {
    simulation: Simulation,
    economies: [Economy; 2],
    fog: [Fog; 2],
}

impl TickSnapshot {
    fn of(world: &World) -> Self {
        Self { simulation: world.simulation.clone(), economies: world.economies.clone(), fog: world.map.fog.clone() }
    }

    fn restore(&self, world: &mut World) {
        let replaced = std::mem::replace(&mut world.simulation, self.simulation.clone());
        // The routes never change, and the old ones have their working memory allocated already.
        world.simulation.routes = replaced.routes;
        world.economies.clone_from(&self.economies);
        world.map.fog.clone_from(&self.fog);
    }
}

/// The moment before a posting.
pub(crate) struct BountyTrialStart {
    snapshot: TickSnapshot,
    request: BountyRequest,
    dice: Dice,
}

/// One map, on which many bounties are tried.
pub(crate) struct BountyTrialMap {
    world: World,
    first_morning: TickSnapshot,
}

impl BountyTrialMap {
    pub(crate) fn new(rules: &Arc<RealmRules>, seed: u64) -> Self {
        let mut world = World::new(Arc::clone(rules), seed, [Career { gold: 0, level: 1 }; 2]);
        let castle = world.objects.castle(LORD).cell;
        let home = world.map.grid.spot(castle);
        let rival = world.map.grid.spot(world.objects.castle(LORD.other()).cell);
        world.simulation.walkers.retain(|walker| walker.distance(home) <= walker.distance(rival));
        world.day = 1;
        world.map.reveal(LORD, castle, rules.public.travel.castle_sight);
        world.morning_context(&mut |_| {}).welcome_adventurers(LORD);
        Self { first_morning: TickSnapshot::of(&world), world }
    }

    /// All the adventurers get the same personality and level. `None` if the map has no target for the scenario.
    pub(crate) fn prepare(
        &mut self,
        scenario: BountyScenario,
        personality: PersonalityId,
        level: i64,
        seed: u64,
    ) -> Option<BountyTrialStart> {
        let mut dice = Dice::new(seed);
        // Staging has dice of its own, so that the target is the same whatever the adventurers do.
        let staging_dice = &mut Dice::new(dice.seed());
        self.first_morning.restore(&mut self.world);
        self.set_adventurers(personality, level);
        if let BountyScenario::Stronghold(kind) = scenario {
            self.staging(staging_dice).ensure_stronghold(kind)?;
        }

        self.world.simulation.tick = self.world.rules().simulation.raids.peace_ticks as u32;
        let mut tick_index = TickIndex::default();
        for _ in 0..roll_within(WARM_UP_TICKS, staging_dice) {
            self.world.tick_context(&mut dice, &mut |_| {}).run_tick(&mut tick_index);
        }

        let request = self.staging(staging_dice).stage(scenario)?;
        for _ in 0..staging_dice.roll(MOST_OTHER_BOUNTIES + 1) {
            let other = if staging_dice.roll(2) == 0 { BountyScenario::Explore } else { BountyScenario::Defend };
            if let Some(request) = self.staging(staging_dice).stage(other) {
                self.post(request);
            }
        }
        Some(BountyTrialStart { snapshot: TickSnapshot::of(&self.world), request, dice })
    }

    /// Every reward is tried from the same moment, with the same dice. `None` if the bounty is refused.
    pub(crate) fn offer(
        &mut self,
        start: &BountyTrialStart,
        reward: u32,
        deadlines: TrialDeadlines,
    ) -> Option<BountyTrialResult> {
        start.snapshot.restore(&mut self.world);
        let id = self.post(BountyRequest { reward: Some(reward), ..start.request })?;
        let world = &mut self.world;
        let day_ticks = world.rules().simulation.bounties.day_ticks as u32;
        let mut dice = start.dice.clone();
        let mut tick_index = TickIndex::default();
        let mut observer = BountyObserver::new(&world.simulation.bounties[id]);
        for tick in 0..deadlines.to_finish {
            let bounty = &world.simulation.bounties[id];
            let is_untaken = bounty.first_taken.is_none();
            if bounty.ended.is_some() || (is_untaken && tick >= deadlines.to_take) {
                break;
            }
            if is_untaken && tick.is_multiple_of(day_ticks) {
                observer.ask_adventurers(world.opinion_context(), bounty);
            }
            world.tick_context(&mut dice, &mut |event| observer.hear(event)).run_tick(&mut tick_index);
        }
        Some(observer.result(&world.simulation.bounties[id]))
    }

    fn set_adventurers(&mut self, personality: PersonalityId, level: i64) {
        let world = &mut self.world;
        for adventurer in world.simulation.walkers.iter_mut().filter(|walker| walker.is_adventurer_of(LORD)) {
            adventurer.profile.personality = personality;
            adventurer.profile.level = level;
            adventurer.update_stats(&world.rules.public);
        }
    }

    fn staging<'a>(&'a mut self, dice: &'a mut Dice) -> StagingContext<'a> {
        let World { rules, simulation, map, objects, .. } = &mut self.world;
        StagingContext { rules: &rules.public, simulation, map, objects, dice }
    }

    /// Gives the lord the gold for a bounty and posts it, whether or not its target is in sight.
    fn post(&mut self, request: BountyRequest) -> Option<BountyId> {
        let world = &mut self.world;
        let bounty = Bounty::draft(world.sight_context(LORD), request, Sponsor::Map).ok()?;
        world.economies[LORD].receive(&Resources::of(Resource::Gold, bounty.escrow.deposited), Income::Finds);
        let echo = OrderEcho::new(LORD, Command::Post(request));
        world.simulation_order_context(LORD, &mut |_| {}).carry_out(CheckedBountyOrder::Post(bounty), echo);
        world.simulation.bounties.ids().next_back()
    }
}
