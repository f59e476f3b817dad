//! No adventurer stays stuck or dithers. `docs/bounties.md` says what counts as either.

use std::collections::BTreeMap;

use super::random_lords::{GameStep, play};
use super::*;
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{BountyId, BountyTarget};
use crate::games::realm::engine::tests::test_game::rules;

const DAYS: u32 = 56;
const MOST_STILL_TICKS: u32 = 60;
const MOST_TICKS_ON_A_GOAL: u32 = 600;
const MOST_VISITS: u32 = 4;
const MOST_GIVINGS_UP: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Symptom {
    Standing,
    Pacing,
    Overdue,
    Dithering,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum AdventurerGoal {
    Bounty(BountyId),
    Enemy(WalkerId),
    Place(CellId),
}

impl AdventurerGoal {
    fn of(walker: &Walker) -> Option<AdventurerGoal> {
        walker.profile.bounty.map(AdventurerGoal::Bounty).or(match walker.activity {
            Activity::Chase { enemy: id, .. } | Activity::Assault(id) => Some(AdventurerGoal::Enemy(id)),
            Activity::Roam(cell) | Activity::Rest(cell) | Activity::Shop { at: cell, .. } => {
                Some(AdventurerGoal::Place(cell))
            }
            _ => None,
        })
    }

    fn is_over(self, game: &LivingGame, walker: &Walker) -> bool {
        match self {
            AdventurerGoal::Bounty(id) => game.simulation.bounties[id].ended.is_some(),
            AdventurerGoal::Enemy(id) => game.is_gone(id),
            AdventurerGoal::Place(cell) => walker.cell == cell,
        }
    }
}

/// One adventurer's recent past.
#[derive(Default)]
struct AdventurerHistory {
    cell: CellId,
    goal: Option<AdventurerGoal>,
    /// Its bounty's ticks of watch or of escort.
    progress: u32,
    /// Its level, experience and outfits.
    growth: (i64, i64, usize),
    still_ticks: u32,
    goal_ticks: u32,
    visits: BTreeMap<CellId, u32>,
    given_up: BTreeMap<AdventurerGoal, u32>,
}

/// Whether the rules make an adventurer wait, so that standing still is no fault.
fn must_wait(game: &LivingGame, own: &Walker) -> bool {
    let rules = game.rules();
    let Some(bounty) = own.profile.bounty.map(|id| &game.simulation.bounties[id]) else {
        return own.is_indoors && game.simulation.is_warned_off(rules, own, game.map.grid.spot(own.home));
    };
    match (bounty.kind, bounty.target, bounty.rally) {
        (.., Some(rally)) => {
            own.cell == rally.cell
                && !rally.has_set_out
                && rally.leaves_at.is_some_and(|tick| game.simulation.tick < tick)
        }
        (BountyKind::Rescue, BountyTarget::Walker(carrier), _) => {
            let outposts = &game.simulation.outposts[bounty.side];
            let load = match carrier.kind {
                WalkerKind::Caravan => outposts.exports,
                _ => outposts
                    .villages
                    .iter()
                    .map(|village| village.coffer)
                    .find(|&coffer| coffer != coins(0))
                    .unwrap_or_default(),
            };
            let carrier = game.walker(carrier.id);
            own.at == carrier.at && carrier.is_indoors && [load, carrier.load] == [coins(0); 2]
        }
        _ => false,
    }
}

/// Looks for stuck adventurers after each tick, from their cells, goals and health.
#[derive(Default)]
struct Observer {
    histories: BTreeMap<WalkerId, AdventurerHistory>,
    healths: BTreeMap<WalkerId, i64>,
    /// A description of the first fault of each kind for each adventurer.
    faults: BTreeMap<(Symptom, WalkerId), String>,
    ticks_watched: u64,
}

impl Observer {
    fn look(&mut self, game: &LivingGame) {
        let mut changed = Vec::new();
        for walker in &game.simulation.walkers {
            let before = self.healths.insert(walker.id, walker.health).unwrap_or(walker.health);
            if walker.health != before {
                changed.push((walker, walker.health < before));
            }
        }
        for own in game.simulation.walkers.iter().filter(|walker| walker.is_adventurer()) {
            let is_in_reach = |other: &Walker| other.lord != own.lord && own.distance(other.at) <= own.stats.range;
            let harms = changed.iter().any(|&(other, is_hurt)| is_hurt && is_in_reach(other));
            let mends = changed.iter().any(|&(other, is_hurt)| !is_hurt && other.id == own.id);
            let history = self.histories.entry(own.id).or_default();
            if let Some(fault) =
                history.follow(game, own, harms, mends || own.profile.helped == Some(game.simulation.tick))
            {
                let bounty = own.profile.bounty.map(|id| &game.simulation.bounties[id]);
                let story = || {
                    format!(
                        "tick {}, {:?} at {}, given up {:?}, {:?}, {bounty:?}",
                        game.simulation.tick, own.activity, own.at, history.given_up, own.profile
                    )
                };
                self.faults.entry((fault, own.id)).or_insert_with(story);
            }
            self.ticks_watched += 1;
        }
    }
}

impl AdventurerHistory {
    fn follow(&mut self, game: &LivingGame, own: &Walker, harms: bool, heals: bool) -> Option<Symptom> {
        let goal = AdventurerGoal::of(own);
        let growth = (own.profile.level, own.profile.experience, own.profile.outfits);
        let progress = own.profile.bounty.map_or(0, |id| game.simulation.bounties[id].progress);
        let has_moved = own.cell != self.cell;
        let works = harms || progress > self.progress;
        let waits = must_wait(game, own);
        if growth != self.growth {
            self.given_up.clear();
        }
        match self.goal.filter(|_| goal != self.goal) {
            Some(old) if old.is_over(game, own) => {
                self.given_up.remove(&old);
            }
            Some(old) => *self.given_up.entry(old).or_default() += 1,
            None => {}
        }
        if works || goal != self.goal {
            self.visits.clear();
        }
        let visits = self.visits.entry(own.cell).or_default();
        if has_moved {
            *visits += 1;
        }
        self.still_ticks = if has_moved || works || heals || waits { 0 } else { self.still_ticks + 1 };
        if goal != self.goal {
            self.goal_ticks = 0;
        } else if !waits {
            self.goal_ticks += 1;
        }
        self.cell = own.cell;
        self.goal = goal;
        self.progress = progress;
        self.growth = growth;
        let faults = [
            (self.still_ticks > MOST_STILL_TICKS, Symptom::Standing),
            (*visits > MOST_VISITS, Symptom::Pacing),
            (self.goal_ticks > MOST_TICKS_ON_A_GOAL, Symptom::Overdue),
            (self.given_up.values().any(|&times| times > MOST_GIVINGS_UP), Symptom::Dithering),
        ];
        faults.into_iter().find(|&(is_shown, _)| is_shown).map(|(_, fault)| fault)
    }
}

#[test]
fn the_observer_notices_each_fault() {
    type Meddling = fn(&mut LivingGame, WalkerId, u16);
    let cases: [(Meddling, &[Symptom]); 5] = [
        (|_, _, _| {}, &[]),
        (|game, id, _| game.pin(id, 5), &[Symptom::Standing]),
        (|game, id, tick| game.pin(id, 5 + tick % 2), &[Symptom::Pacing]),
        (|game, id, tick| game.pin(id, 1 + tick / 10), &[Symptom::Overdue]),
        (|game, id, tick| game.walker_mut(id).health = if tick % 10 == 0 { 1 } else { 100 }, &[Symptom::Dithering]),
    ];
    let start = LivingGame::new(&["danger.most_defeats=1000"]);
    for (meddle, faults) in cases {
        let mut game = start.clone();
        let mut observer = Observer::default();
        let id = game.fighter(0);
        game.say("Post Explore At 75 4");
        for tick in 0..700 {
            meddle(&mut game, id, tick);
            game.run_ticks(1);
            observer.look(&game);
        }
        assert_eq!(observer.faults.keys().map(|&(fault, _)| fault).collect::<Vec<_>>(), faults);
    }
}

/// Plays random orders with the shipped figures, and fails if any adventurer is stuck or dithers.
fn watch_generated_maps(maps: u64) {
    let cramped = ["living=true", "generator.width=32", "generator.height=32"];
    let [usual, cramped] = [&cramped[..1], &cramped].map(|changes| rules("", changes).unwrap());
    let mut faults = Vec::new();
    let mut ticks = 0;
    let mut taken = 0;
    for seed in 0..maps {
        let rules = if seed % 5 == 4 { &cramped } else { &usual };
        let mut game = LivingGame::of(Arc::clone(rules), seed);
        let mut observer = Observer::default();
        play(&mut game, DAYS, seed, |game, _, step| {
            if step == GameStep::Tick {
                observer.look(game);
            }
        });
        faults.extend(
            observer
                .faults
                .iter()
                .map(|((fault, id), story)| format!("{fault:?}: map {seed}, adventurer {id}, {story}")),
        );
        ticks += observer.ticks_watched;
        taken += game.simulation.bounties.iter().filter(|bounty| bounty.first_taken.is_some()).count() as u64;
    }
    println!("{maps} maps, {ticks} ticks of adventurers, {taken} bounties taken, {} faults", faults.len());
    assert!(faults.is_empty() && taken > 10 * maps, "{}", faults.join("\n"));
}

#[test]
fn nobody_is_stuck_or_dithers_on_a_few_maps() {
    watch_generated_maps(8);
}

#[test]
#[ignore = "slow; docs/bounties.md has the command"]
fn nobody_is_stuck_or_dithers_on_1000_maps() {
    watch_generated_maps(1000);
}
