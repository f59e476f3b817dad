//! One bounty outside any game: a lord's company on its own half of a map, and the ticks that follow the posting.

use std::sync::Arc;

use super::Simulation;
use super::bounty::choice::{Stance, Wish};
use super::bounty::orders::{BountyRequest, CheckedBountyOrder, TargetRef};
use super::bounty::{BountyId, Ending, QuitReason};
use super::combat::TickIndex;
use super::event::SimulationEvent;
use super::places::Building;
use super::walker::{Activity, Walker, WalkerKind};
use crate::core::game::{Dice, Side};
use crate::games::realm::engine::economy::{Economy, Income};
use crate::games::realm::engine::event::OrderEcho;
use crate::games::realm::engine::map::{CellId, Fog};
use crate::games::realm::engine::rules::simulation::{BountyKind, PersonalityId, StrongholdKindId};
use crate::games::realm::engine::rules::{PublicRules, Resource, Resources};
use crate::games::realm::engine::world::World;
use crate::games::realm::engine::{Career, Command, Event, RealmRules};

const LORD: Side = Side::One;
/// The least and the most steps from the castle to an Explore, and from a raider to the building that it is after.
const EXPLORING: [u32; 2] = [8, 30];
const RAIDING: [u32; 2] = [3, 8];
/// The least and the most ticks in which the company spreads out before the posting.
const SETTLING: [u32; 2] = [20, 60];
/// Other bounties, at their usual rewards.
const MOST_RIVALS: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BountyScenario {
    Explore,
    Raider(StrongholdKindId),
    Stronghold(StrongholdKindId),
    Defend,
    Rescue(WalkerKind),
}

/// Why a bounty was not taken, or not completed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Obstacle {
    /// Those who would go had something else to do.
    Busy,
    Reward,
    /// The odds, by what would mend them.
    Potions,
    Tavern,
    Companion,
    Rest,
    Strength,
    /// The target left, or died by another hand.
    Gone,
    /// Nobody else came to the rally.
    Alone,
    /// A taker fell or turned back.
    Beaten,
    /// The time ran out.
    Slow,
}

/// In ticks from the posting.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    pub(crate) to_take: u32,
    pub(crate) to_finish: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct BountyTrialResult {
    /// The ticks until its first taker.
    pub(crate) taken: Option<u32>,
    /// The ticks until it was completed.
    pub(crate) done: Result<u32, Obstacle>,
    /// The takers who died on the job.
    pub(crate) deaths: u16,
}

/// All that ticks change.
#[derive(Clone)]
struct Moment {
    simulation: Simulation,
    economies: [Economy; 2],
    fog: [Fog; 2],
}

/// One map, on which many bounties are tried.
pub(crate) struct BountyTrialMap {
    rules: Arc<PublicRules>,
    world: World,
    start: Moment,
}

/// The moment before a posting.
pub(crate) struct BountyTrialStart {
    moment: Moment,
    request: BountyRequest,
    dice: Dice,
}

impl BountyScenario {
    pub(crate) fn all(rules: &PublicRules) -> Vec<BountyScenario> {
        let kills = rules
            .simulation
            .strongholds
            .ids()
            .map(BountyScenario::Raider)
            .chain(rules.simulation.strongholds.ids().map(BountyScenario::Stronghold));
        let guarding = [
            BountyScenario::Defend,
            BountyScenario::Rescue(WalkerKind::Collector),
            BountyScenario::Rescue(WalkerKind::Caravan),
        ];
        [BountyScenario::Explore].into_iter().chain(kills).chain(guarding).collect()
    }

    pub(crate) fn bounty_kind(self) -> BountyKind {
        match self {
            BountyScenario::Explore => BountyKind::Explore,
            BountyScenario::Raider(_) | BountyScenario::Stronghold(_) => BountyKind::Kill,
            BountyScenario::Defend => BountyKind::Defend,
            BountyScenario::Rescue(_) => BountyKind::Rescue,
        }
    }

    pub(crate) fn target(self) -> Option<WalkerKind> {
        match self {
            BountyScenario::Explore | BountyScenario::Defend => None,
            BountyScenario::Raider(lair) => Some(WalkerKind::Raider(lair)),
            BountyScenario::Stronghold(lair) => Some(WalkerKind::Stronghold(lair)),
            BountyScenario::Rescue(carrier) => Some(carrier),
        }
    }

    /// "Kill Bandit"
    pub(crate) fn name(self, rules: &PublicRules) -> String {
        let kind = self.bounty_kind().name();
        self.target().map_or(kind.into(), |target| format!("{kind} {}", target.name(rules)))
    }
}

fn between([least, most]: [u32; 2], dice: &mut Dice) -> u32 {
    least + dice.roll(most - least + 1)
}

fn is_of_company(walker: &Walker) -> bool {
    walker.lord == Some(LORD) && walker.is_adventurer()
}

impl BountyTrialMap {
    pub(crate) fn new(realm_rules: &Arc<RealmRules>, seed: u64) -> Self {
        let rules = Arc::clone(&realm_rules.public);
        let mut world = World::new(Arc::clone(realm_rules), seed, [Career { gold: 0, level: 1 }; 2]);
        let [home, rival] = Side::BOTH.map(|side| world.map.grid.spot(world.objects.castle(side).cell));
        world.simulation.walkers.retain(|walker| walker.distance(home) <= walker.distance(rival));
        world.day = 1;
        world.map.reveal(LORD, world.objects.castle(LORD).cell, rules.travel.castle_sight);
        world.attract(&rules, LORD, &mut |_| {});
        Self {
            rules,
            start: Moment {
                simulation: world.simulation.clone(),
                economies: world.economies.clone(),
                fog: world.map.fog.clone(),
            },
            world,
        }
    }

    /// The whole company gets one personality and level. `None` means that the map has no target for the job.
    pub(crate) fn set(
        &mut self,
        job: BountyScenario,
        personality: PersonalityId,
        level: i64,
        seed: u64,
    ) -> Option<BountyTrialStart> {
        let (rules, world, mut dice) = (&*self.rules, &mut self.world, Dice::new(seed));
        // Dice of its own keep the target the same for every company.
        let (drawing, tick_index) = (&mut Dice::new(dice.seed()), &mut TickIndex::default());
        world.go_back(&self.start);
        for walker in world.simulation.walkers.iter_mut().filter(|walker| is_of_company(walker)) {
            (walker.profile.personality, walker.profile.level) = (personality, level);
            walker.update_stats(rules);
        }
        if let BountyScenario::Stronghold(lair) = job
            && world.first_of(WalkerKind::Stronghold(lair)).is_none()
        {
            let cell = world.lair_cell(rules, lair, drawing)?;
            world.spawn(rules, None, WalkerKind::Stronghold(lair), cell);
        }
        world.simulation.tick = rules.simulation.raids.peace_ticks as u32;
        (0..between(SETTLING, drawing)).for_each(|_| world.run_tick(rules, tick_index, &mut dice, &mut |_| {}));
        let request = world.stage(rules, job, drawing)?;
        for _ in 0..drawing.roll(MOST_RIVALS + 1) {
            let rival = if drawing.roll(2) == 0 { BountyScenario::Explore } else { BountyScenario::Defend };
            world.stage(rules, rival, drawing).and_then(|rival| world.put_up(rules, rival));
        }
        Some(BountyTrialStart {
            moment: Moment {
                simulation: world.simulation.clone(),
                economies: world.economies.clone(),
                fog: world.map.fog.clone(),
            },
            request,
            dice,
        })
    }

    /// Every reward meets the same moment, with the same dice. `None` means that the bounty is refused.
    pub(crate) fn offer(
        &mut self,
        setting: &BountyTrialStart,
        reward: u32,
        patience: Patience,
    ) -> Option<BountyTrialResult> {
        let (rules, world, mut dice) = (&*self.rules, &mut self.world, setting.dice.clone());
        world.go_back(&setting.moment);
        let place = world.put_up(rules, BountyRequest { reward: Some(reward), ..setting.request })?;
        let (own_number, posted) = (world.simulation.bounties[place].number, world.simulation.tick);
        let (mut tick_index, mut takers, mut deaths) = (TickIndex::default(), Vec::new(), 0u16);
        let (mut reluctance, mut setback) = (Obstacle::Busy, Obstacle::Slow);
        for tick in 0..patience.to_finish {
            let bounty = &world.simulation.bounties[place];
            if bounty.ended.is_some() || (bounty.first_taken.is_none() && tick >= patience.to_take) {
                break;
            } else if bounty.first_taken.is_none() && i64::from(tick) % rules.simulation.bounties.day_ticks == 0 {
                reluctance = world.reluctance(place);
            }
            world.run_tick(rules, &mut tick_index, &mut dice, &mut |event| {
                let Event::Simulation { event: news, .. } = event else { return };
                match news {
                    SimulationEvent::Taken { number, by } if number == own_number => takers.push(by.id),
                    SimulationEvent::Quit { number, by, reason } if number == own_number => {
                        takers.retain(|&id| id != by.id);
                        setback = if reason == QuitReason::Alone { Obstacle::Alone } else { Obstacle::Beaten };
                    }
                    SimulationEvent::Died { who, .. } if takers.contains(&who.id) => {
                        (deaths, setback) = (deaths + 1, Obstacle::Beaten)
                    }
                    _ => {}
                }
            });
        }
        let bounty = &world.simulation.bounties[place];
        let obstacle = if bounty.first_taken.is_some() { setback } else { reluctance };
        let done = match bounty.ended {
            Some((tick, Ending::Completed)) => Ok(tick - posted),
            Some(_) if matches!(obstacle, Obstacle::Busy | Obstacle::Slow) => Err(Obstacle::Gone),
            _ => Err(obstacle),
        };
        Some(BountyTrialResult { taken: bounty.first_taken.map(|tick| tick - posted), done, deaths })
    }
}

impl World {
    fn go_back(&mut self, moment: &Moment) {
        // The ways never change, and keep their room to work in.
        let before = std::mem::replace(&mut self.simulation, moment.simulation.clone());
        self.simulation.routes = before.routes;
        self.economies.clone_from(&moment.economies);
        self.map.fog.clone_from(&moment.fog);
    }

    fn first_of(&self, kind: WalkerKind) -> Option<&Walker> {
        self.simulation.walkers.iter().find(|walker| walker.kind == kind)
    }

    /// A free cell that can be walked to, so far from another or else as far as there is one.
    fn cell_away(&self, from: CellId, distance: u32, dice: &mut Dice) -> Option<CellId> {
        let is_free = |&cell: &CellId| self.simulation.routes.joins(from, cell) && self.objects.site(cell).is_none();
        let ring = |radius| self.map.grid.ring(self.map.grid.spot(from), radius).filter(is_free).collect::<Vec<_>>();
        dice.pick(&(1..=distance).rev().map(ring).find(|ring| !ring.is_empty())?).copied()
    }

    /// Where a kind of stronghold stands, or might.
    fn lair_cell(&self, rules: &PublicRules, lair: StrongholdKindId, dice: &mut Dice) -> Option<CellId> {
        let drawn = self.cell_away(
            self.objects.castle(LORD).cell,
            rules.simulation.strongholds[lair].figures.distance as u32,
            dice,
        );
        self.first_of(WalkerKind::Stronghold(lair)).map(|stronghold| stronghold.cell).or(drawn)
    }

    /// Finds or makes a target, and returns the bounty on it.
    fn stage(&mut self, rules: &PublicRules, job: BountyScenario, dice: &mut Dice) -> Option<BountyRequest> {
        let buildings: Vec<(CellId, Building)> = self.buildings(LORD).collect();
        let pointer = match job {
            BountyScenario::Explore => TargetRef::At(self.map.grid.spot(self.cell_away(
                self.objects.castle(LORD).cell,
                between(EXPLORING, dice),
                dice,
            )?)),
            BountyScenario::Defend => TargetRef::At(self.map.grid.spot(dice.pick(&buildings)?.0)),
            BountyScenario::Raider(lair) => {
                let prey: Vec<_> = buildings.into_iter().filter(|building| building.1 != Building::Castle).collect();
                let (goal, home) = (dice.pick(&prey)?.0, self.lair_cell(rules, lair, dice)?);
                let cell = self.cell_away(goal, between(RAIDING, dice), dice)?;
                let index = self.spawn(rules, None, WalkerKind::Raider(lair), cell);
                let raider = &mut self.simulation.walkers[index];
                (raider.activity, raider.home) = (Activity::Outward(goal), home);
                TargetRef::On(raider.id)
            }
            BountyScenario::Stronghold(lair) => {
                let (id, cell) = self.first_of(WalkerKind::Stronghold(lair)).map(|target| (target.id, target.cell))?;
                self.map.reveal(LORD, cell, 1);
                TargetRef::On(id)
            }
            BountyScenario::Rescue(carrier) => {
                // As at a week's start. Any load sets a carrier going.
                let (estate, load) = (&mut self.simulation.outposts[LORD], Resources::of(Resource::Gold, 1));
                estate.villages.iter_mut().for_each(|village| village.coffer = load);
                estate.exports = load;
                TargetRef::On(self.first_of(carrier)?.id)
            }
        };
        Some(BountyRequest { kind: job.bounty_kind(), target: pointer, reward: None, days: None })
    }

    /// Posts a bounty, whether or not its target is in sight, and returns its place.
    fn put_up(&mut self, rules: &PublicRules, request: BountyRequest) -> Option<BountyId> {
        let bounty = self.draft(LORD, request, true).ok()?;
        self.economies[LORD].receive(&Resources::of(Resource::Gold, bounty.escrow.deposited), Income::Finds);
        self.give_bounty_order(
            rules,
            LORD,
            OrderEcho::new(LORD, Command::Post(request)),
            CheckedBountyOrder::Post(bounty),
            &mut |_| {},
        );
        self.simulation.bounties.ids().next_back()
    }

    /// What holds back the one of the company who is nearest to taking a bounty.
    fn reluctance(&self, place: BountyId) -> Obstacle {
        let company = self.simulation.walkers.iter().filter(|walker| is_of_company(walker));
        // Each is asked as if it were free, or being busy would hide that it would not go anyway.
        let freed = company.cloned().map(|mut walker| {
            (walker.activity, walker.profile.bounty, walker.profile.shaken_until) = (Activity::Idle, None, 0);
            walker
        });
        let obstacles =
            freed.filter_map(|walker| match self.opinion(&walker, &self.simulation.bounties[place]).stance {
                Stance::Willing => Some(Obstacle::Busy),
                Stance::Unmoved | Stance::Insulted => Some(Obstacle::Reward),
                Stance::Wary(Wish::Potions { .. }) => Some(Obstacle::Potions),
                Stance::Wary(Wish::Tavern) => Some(Obstacle::Tavern),
                Stance::Wary(Wish::Companion) => Some(Obstacle::Companion),
                Stance::Wary(Wish::Rest) => Some(Obstacle::Rest),
                Stance::Wary(Wish::Strength) => Some(Obstacle::Strength),
                _ => None,
            });
        obstacles.min().unwrap_or(Obstacle::Busy)
    }
}
