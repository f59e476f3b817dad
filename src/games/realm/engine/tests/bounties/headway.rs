//! No adventurer stays stuck or dithers. `docs/bounties.md` says what counts as either.

use std::collections::BTreeMap;

use super::random_lords::play;
use super::*;
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{BountyId, BountyTarget, WalkerId};
use crate::games::realm::engine::tests::test_game::rules;

const DAYS: u32 = 56;
const MOST_STILL_TICKS: u32 = 60;
const MOST_TICKS_ON_A_GOAL: u32 = 600;
const MOST_VISITS: u32 = 4;
const MOST_GIVINGS_UP: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    Standing,
    Pacing,
    Overdue,
    Dithering,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    Job(BountyId),
    Foe(WalkerId),
    Place(CellId),
}

impl Goal {
    fn of(walker: &Walker) -> Option<Goal> {
        walker.profile.bounty.map(Goal::Job).or(match walker.activity {
            Activity::Chase { enemy: id, .. } | Activity::Assault(id) => Some(Goal::Foe(id)),
            Activity::Roam(cell) | Activity::Rest(cell) | Activity::Shop { at: cell, .. } => Some(Goal::Place(cell)),
            _ => None,
        })
    }

    fn is_over(self, land: &Land, walker: &Walker) -> bool {
        match self {
            Goal::Job(place) => land.simulation.bounties[place].ended.is_some(),
            Goal::Foe(id) => land.is_gone(id),
            Goal::Place(cell) => walker.cell == cell,
        }
    }
}

/// One adventurer's recent past.
#[derive(Default)]
struct Track {
    cell: CellId,
    goal: Option<Goal>,
    /// Its bounty's ticks of watch or of escort.
    progress: u32,
    /// Its level, experience and outfits.
    growth: (i64, i64, usize),
    still_ticks: u32,
    goal_ticks: u32,
    visits: BTreeMap<CellId, u32>,
    given_up: BTreeMap<Goal, u32>,
}

/// The waits that the rules ask for.
fn must_wait(land: &Land, own: &Walker) -> bool {
    let rules = land.rules();
    let Some(bounty) = own.profile.bounty.map(|place| &land.simulation.bounties[place]) else {
        return own.is_indoors && land.simulation.is_warned_off(rules, own, land.map.grid.spot(own.home));
    };
    match (bounty.kind, bounty.target, bounty.rally) {
        (.., Some(rally)) => {
            own.cell == rally.cell
                && !rally.has_set_out
                && rally.leaves_at.is_some_and(|tick| land.simulation.tick < tick)
        }
        (BountyKind::Rescue, BountyTarget::Walker(carrier), _) => {
            let estate = &land.simulation.outposts[bounty.side];
            let load = match carrier.kind {
                WalkerKind::Caravan => estate.exports,
                _ => estate
                    .villages
                    .iter()
                    .map(|village| village.coffer)
                    .find(|&coffer| coffer != coins(0))
                    .unwrap_or_default(),
            };
            let carrier = land.who(carrier.id);
            own.at == carrier.at && carrier.is_indoors && [load, carrier.load] == [coins(0); 2]
        }
        _ => false,
    }
}

/// It judges by what can be seen from outside, after each tick.
#[derive(Default)]
struct Observer {
    tracks: BTreeMap<WalkerId, Track>,
    healths: BTreeMap<WalkerId, i64>,
    /// The first of each kind for each adventurer, with a description.
    faults: BTreeMap<(Fault, WalkerId), String>,
    ticks_watched: u64,
}

impl Observer {
    fn look(&mut self, land: &Land) {
        let mut changed = Vec::new();
        for walker in &land.simulation.walkers {
            let before = self.healths.insert(walker.id, walker.health).unwrap_or(walker.health);
            changed.extend((walker.health != before).then_some((walker, walker.health < before)));
        }
        for own in land.simulation.walkers.iter().filter(|walker| walker.is_adventurer()) {
            let is_in_reach = |other: &Walker| other.lord != own.lord && own.distance(other.at) <= own.stats.range;
            let harms = changed.iter().any(|&(other, is_hurt)| is_hurt && is_in_reach(other));
            let mends = changed.iter().any(|&(other, is_hurt)| !is_hurt && other.id == own.id);
            let track = self.tracks.entry(own.id).or_default();
            if let Some(fault) =
                track.follow(land, own, harms, mends || own.profile.helped == Some(land.simulation.tick))
            {
                let job = own.profile.bounty.map(|place| &land.simulation.bounties[place]);
                let story = || {
                    format!(
                        "tick {}, {:?} at {}, given up {:?}, {:?}, {job:?}",
                        land.simulation.tick, own.activity, own.at, track.given_up, own.profile
                    )
                };
                self.faults.entry((fault, own.id)).or_insert_with(story);
            }
            self.ticks_watched += 1;
        }
    }
}

impl Track {
    fn follow(&mut self, land: &Land, own: &Walker, harms: bool, heals: bool) -> Option<Fault> {
        let (goal, growth) = (Goal::of(own), (own.profile.level, own.profile.experience, own.profile.outfits));
        let progress = own.profile.bounty.map_or(0, |place| land.simulation.bounties[place].progress);
        let (has_moved, works, waits) =
            (own.cell != self.cell, harms || progress > self.progress, must_wait(land, own));
        if growth != self.growth {
            self.given_up.clear();
        }
        match self.goal.filter(|_| goal != self.goal) {
            Some(old) if old.is_over(land, own) => _ = self.given_up.remove(&old),
            Some(old) => *self.given_up.entry(old).or_default() += 1,
            None => {}
        }
        if works || goal != self.goal {
            self.visits.clear();
        }
        let visits = self.visits.entry(own.cell).or_default();
        *visits += u32::from(has_moved);
        self.still_ticks = if has_moved || works || heals || waits { 0 } else { self.still_ticks + 1 };
        self.goal_ticks = if goal == self.goal { self.goal_ticks + u32::from(!waits) } else { 0 };
        (self.cell, self.goal, self.progress, self.growth) = (own.cell, goal, progress, growth);
        let faults = [
            (self.still_ticks > MOST_STILL_TICKS, Fault::Standing),
            (*visits > MOST_VISITS, Fault::Pacing),
            (self.goal_ticks > MOST_TICKS_ON_A_GOAL, Fault::Overdue),
            (self.given_up.values().any(|&times| times > MOST_GIVINGS_UP), Fault::Dithering),
        ];
        faults.into_iter().find(|fault| fault.0).map(|fault| fault.1)
    }
}

#[test]
fn the_observer_notices_each_fault() {
    type Meddling = fn(&mut Land, WalkerId, u16);
    let cases: [(Meddling, &[Fault]); 5] = [
        (|_, _, _| {}, &[]),
        (|land, id, _| land.hold(id, 5), &[Fault::Standing]),
        (|land, id, tick| land.hold(id, 5 + tick % 2), &[Fault::Pacing]),
        (|land, id, tick| land.hold(id, 1 + tick / 10), &[Fault::Overdue]),
        (|land, id, tick| land.edit(id).health = if tick % 10 == 0 { 1 } else { 100 }, &[Fault::Dithering]),
    ];
    let start = Land::new(&["danger.most_defeats=1000"]);
    for (meddle, faults) in cases {
        let (mut land, mut observer) = (start.clone(), Observer::default());
        let id = land.fighter(0);
        land.say("Post Explore At 75 4");
        for tick in 0..700 {
            meddle(&mut land, id, tick);
            land.run(1);
            observer.look(&land);
        }
        assert_eq!(observer.faults.keys().map(|key| key.0).collect::<Vec<_>>(), faults);
    }
}

/// With the shipped living map.
fn watch_generated_maps(maps: u64) {
    let cramped = ["living=true", "generator.width=32", "generator.height=32"];
    let [usual, cramped] = [&cramped[..1], &cramped].map(|changes| rules("", changes).unwrap());
    let (mut faults, mut ticks, mut taken) = (Vec::new(), 0, 0);
    for seed in 0..maps {
        let rules = if seed % 5 == 4 { &cramped } else { &usual };
        let (mut land, mut observer) = (Land::of(Arc::clone(rules), seed), Observer::default());
        play(&mut land, DAYS, seed, |land, _, is_tick| {
            if is_tick {
                observer.look(land);
            }
        });
        faults.extend(
            observer
                .faults
                .iter()
                .map(|((fault, id), story)| format!("{fault:?}: map {seed}, adventurer {id}, {story}")),
        );
        ticks += observer.ticks_watched;
        taken += land.simulation.bounties.iter().filter(|bounty| bounty.first_taken.is_some()).count() as u64;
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
