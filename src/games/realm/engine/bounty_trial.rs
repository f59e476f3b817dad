//! One bounty outside any game: a lord's company on its own half of a map, and the ticks that follow the posting.

use std::sync::Arc;

use super::bounty::choice::{Stance, Wish};
use super::bounty::orders::{Notice, Order, Pointer};
use super::bounty::{Ending, Excuse};
use super::ledger::Income;
use super::life::Life;
use super::life::combat::Scene;
use super::life::news::News;
use super::life::places::Building;
use super::life::walker::{Aim, Breed, Walker};
use super::lord::Lord;
use super::rules::life::{LairId, Task, TemperId};
use super::rules::{PublicRules, Ware, Wares};
use super::world::World;
use super::{Career, Command, Event, RealmRules};
use crate::core::game::{Dice, Side};

const LORD: Side = Side::One;
/// The least and the most steps from the castle to an Explore, and from a raider to the building that it is after.
const EXPLORING: [u32; 2] = [8, 30];
const RAIDING: [u32; 2] = [3, 8];
/// The least and the most ticks in which the company spreads out before the posting.
const SETTLING: [u32; 2] = [20, 60];
/// Other bounties, at their usual rewards.
const MOST_RIVALS: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Job {
    Explore,
    Raider(LairId),
    Stronghold(LairId),
    Defend,
    Rescue(Breed),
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
pub(crate) struct Trial {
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
    life: Life,
    lords: [Lord; 2],
}

/// One map, on which many bounties are tried.
pub(crate) struct Land {
    rules: Arc<PublicRules>,
    world: World,
    start: Moment,
}

/// The moment before a posting.
pub(crate) struct Setting {
    moment: Moment,
    notice: Notice,
    dice: Dice,
}

impl Job {
    pub(crate) fn all(rules: &PublicRules) -> Vec<Job> {
        let kills = rules.life.lairs.ids().map(Job::Raider).chain(rules.life.lairs.ids().map(Job::Stronghold));
        let guarding = [Job::Defend, Job::Rescue(Breed::Collector), Job::Rescue(Breed::Caravan)];
        [Job::Explore].into_iter().chain(kills).chain(guarding).collect()
    }

    pub(crate) fn task(self) -> Task {
        match self {
            Job::Explore => Task::Explore,
            Job::Raider(_) | Job::Stronghold(_) => Task::Kill,
            Job::Defend => Task::Defend,
            Job::Rescue(_) => Task::Rescue,
        }
    }

    pub(crate) fn target(self) -> Option<Breed> {
        match self {
            Job::Explore | Job::Defend => None,
            Job::Raider(lair) => Some(Breed::Raider(lair)),
            Job::Stronghold(lair) => Some(Breed::Stronghold(lair)),
            Job::Rescue(carrier) => Some(carrier),
        }
    }

    /// "Kill Bandit"
    pub(crate) fn name(self, rules: &PublicRules) -> String {
        let task = self.task().name();
        self.target().map_or(task.into(), |target| format!("{task} {}", target.name(rules)))
    }
}

fn between([least, most]: [u32; 2], dice: &mut Dice) -> u32 {
    least + dice.roll(most - least + 1)
}

fn is_of_company(walker: &Walker) -> bool {
    walker.lord == Some(LORD) && walker.is_adventurer()
}

impl Land {
    pub(crate) fn new(realm_rules: &Arc<RealmRules>, seed: u64) -> Self {
        let rules = Arc::clone(&realm_rules.public);
        let mut world = World::new(Arc::clone(realm_rules), seed, [Career { gold: 0, level: 1 }; 2]);
        let [home, rival] = Side::BOTH.map(|side| world.grid.spot(world.castle(side).cell));
        world.life.walkers.retain(|walker| walker.distance(home) <= walker.distance(rival));
        world.day = 1;
        world.reveal(LORD, world.castle(LORD).cell, rules.travel.castle_sight);
        world.attract(&rules, LORD, &mut |_| {});
        Self { rules, start: Moment { life: world.life.clone(), lords: world.lords.clone() }, world }
    }

    /// The whole company gets one personality and level. `None` means that the map has no target for the job.
    pub(crate) fn set(&mut self, job: Job, personality: TemperId, level: i64, seed: u64) -> Option<Setting> {
        let (rules, world, mut dice) = (&*self.rules, &mut self.world, Dice::new(seed));
        // Dice of its own keep the target the same for every company.
        let (drawing, scene) = (&mut Dice::new(dice.seed()), &mut Scene::default());
        world.go_back(&self.start);
        for walker in world.life.walkers.iter_mut().filter(|walker| is_of_company(walker)) {
            (walker.mind.personality, walker.mind.level) = (personality, level);
            walker.refit(rules);
        }
        if let Job::Stronghold(lair) = job
            && world.first_of(Breed::Stronghold(lair)).is_none()
        {
            let cell = world.lair_cell(rules, lair, drawing)?;
            world.spawn(rules, None, Breed::Stronghold(lair), cell);
        }
        world.life.tick = rules.life.raids.peace_ticks as u32;
        (0..between(SETTLING, drawing)).for_each(|_| world.run_tick(rules, scene, &mut dice, &mut |_| {}));
        let notice = world.stage(rules, job, drawing)?;
        for _ in 0..drawing.roll(MOST_RIVALS + 1) {
            let rival = if drawing.roll(2) == 0 { Job::Explore } else { Job::Defend };
            world.stage(rules, rival, drawing).and_then(|rival| world.put_up(rules, rival));
        }
        Some(Setting { moment: Moment { life: world.life.clone(), lords: world.lords.clone() }, notice, dice })
    }

    /// Every reward meets the same moment, with the same dice. `None` means that the bounty is refused.
    pub(crate) fn offer(&mut self, setting: &Setting, reward: u32, patience: Patience) -> Option<Trial> {
        let (rules, world, mut dice) = (&*self.rules, &mut self.world, setting.dice.clone());
        world.go_back(&setting.moment);
        let place = world.put_up(rules, Notice { reward: Some(reward), ..setting.notice })?;
        let (own_number, posted) = (world.life.bounties[place].number, world.life.tick);
        let (mut scene, mut takers, mut deaths) = (Scene::default(), Vec::new(), 0u16);
        let (mut reluctance, mut setback) = (Obstacle::Busy, Obstacle::Slow);
        for tick in 0..patience.to_finish {
            let bounty = &world.life.bounties[place];
            if bounty.ended.is_some() || (bounty.first_taken.is_none() && tick >= patience.to_take) {
                break;
            } else if bounty.first_taken.is_none() && i64::from(tick) % rules.life.bounties.day_ticks == 0 {
                reluctance = world.reluctance(place);
            }
            world.run_tick(rules, &mut scene, &mut dice, &mut |event| {
                let Event::Life { news, .. } = event else { return };
                match news {
                    News::Taken { number, by } if number == own_number => takers.push(by.id),
                    News::Quit { number, by, excuse } if number == own_number => {
                        takers.retain(|&id| id != by.id);
                        setback = if excuse == Excuse::Alone { Obstacle::Alone } else { Obstacle::Beaten };
                    }
                    News::Fell { who, .. } if takers.contains(&who.id) => {
                        (deaths, setback) = (deaths + 1, Obstacle::Beaten)
                    }
                    _ => {}
                }
            });
        }
        let bounty = &world.life.bounties[place];
        let obstacle = if bounty.first_taken.is_some() { setback } else { reluctance };
        let done = match bounty.ended {
            Some((tick, Ending::Completed)) => Ok(tick - posted),
            Some(_) if matches!(obstacle, Obstacle::Busy | Obstacle::Slow) => Err(Obstacle::Gone),
            _ => Err(obstacle),
        };
        Some(Trial { taken: bounty.first_taken.map(|tick| tick - posted), done, deaths })
    }
}

impl World {
    fn go_back(&mut self, moment: &Moment) {
        // The ways never change, and keep their room to work in.
        let before = std::mem::replace(&mut self.life, moment.life.clone());
        self.life.ways = before.ways;
        self.lords.clone_from(&moment.lords);
    }

    fn first_of(&self, breed: Breed) -> Option<&Walker> {
        self.life.walkers.iter().find(|walker| walker.breed == breed)
    }

    /// A free cell that can be walked to, so far from another or else as far as there is one.
    fn cell_away(&self, from: usize, distance: u32, dice: &mut Dice) -> Option<usize> {
        let is_free = |&cell: &usize| self.life.ways.joins(from, cell) && self.site(cell).is_none();
        let ring = |radius| self.grid.ring(self.grid.spot(from), radius).filter(is_free).collect::<Vec<_>>();
        dice.pick(&(1..=distance).rev().map(ring).find(|ring| !ring.is_empty())?).copied()
    }

    /// Where a kind of stronghold stands, or might.
    fn lair_cell(&self, rules: &PublicRules, lair: LairId, dice: &mut Dice) -> Option<usize> {
        let drawn = self.cell_away(self.castle(LORD).cell, rules.life.lairs[lair].figures.distance as u32, dice);
        self.first_of(Breed::Stronghold(lair)).map(|stronghold| stronghold.cell).or(drawn)
    }

    /// Finds or makes a target, and returns the bounty on it.
    fn stage(&mut self, rules: &PublicRules, job: Job, dice: &mut Dice) -> Option<Notice> {
        let buildings: Vec<(usize, Building)> = self.buildings(LORD).collect();
        let pointer = match job {
            Job::Explore => {
                Pointer::At(self.grid.spot(self.cell_away(self.castle(LORD).cell, between(EXPLORING, dice), dice)?))
            }
            Job::Defend => Pointer::At(self.grid.spot(dice.pick(&buildings)?.0)),
            Job::Raider(lair) => {
                let prey: Vec<_> = buildings.into_iter().filter(|building| building.1 != Building::Castle).collect();
                let (goal, home) = (dice.pick(&prey)?.0, self.lair_cell(rules, lair, dice)?);
                let cell = self.cell_away(goal, between(RAIDING, dice), dice)?;
                let index = self.spawn(rules, None, Breed::Raider(lair), cell);
                let raider = &mut self.life.walkers[index];
                (raider.aim, raider.home) = (Aim::Outward(goal), home);
                Pointer::On(raider.id)
            }
            Job::Stronghold(lair) => {
                let (id, cell) = self.first_of(Breed::Stronghold(lair)).map(|target| (target.id, target.cell))?;
                self.reveal(LORD, cell, 1);
                Pointer::On(id)
            }
            Job::Rescue(carrier) => {
                // As at a week's start. Any load sets a carrier going.
                let (estate, load) = (&mut self.life.estates[LORD], Wares::of(Ware::Gold, 1));
                estate.villages.iter_mut().for_each(|village| village.1 = load);
                estate.exports = load;
                Pointer::On(self.first_of(carrier)?.id)
            }
        };
        Some(Notice { task: job.task(), pointer, reward: None, days: None })
    }

    /// Posts a bounty, whether or not its target is in sight, and returns its place.
    fn put_up(&mut self, rules: &PublicRules, notice: Notice) -> Option<usize> {
        let bounty = self.draft(LORD, notice, true).ok()?;
        self.lords[LORD].receive(&Wares::of(Ware::Gold, bounty.escrow.deposited), Income::Finds);
        self.give_bounty_order(rules, LORD, Command::Post(notice), Order::Post(bounty), &mut |_| {});
        Some(self.life.bounties.len() - 1)
    }

    /// What holds back the one of the company who is nearest to taking a bounty.
    fn reluctance(&self, place: usize) -> Obstacle {
        let company = self.life.walkers.iter().filter(|walker| is_of_company(walker));
        // Each is asked as if it were free, or being busy would hide that it would not go anyway.
        let freed = company.cloned().map(|mut walker| {
            (walker.aim, walker.mind.job, walker.mind.shaken_until) = (Aim::Idle, None, 0);
            walker
        });
        let obstacles = freed.filter_map(|walker| match self.opinion(&walker, &self.life.bounties[place]).stance {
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
