//! Playing pairs of games between two bots until a sequential test decides.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::roster::Roster;
use super::schedule::{Pairing, Schedule};
use crate::core::error::{Error, Result};
use crate::core::game::{Reason, Side, StateHash};
use crate::harness::Contest;
use crate::harness::bots::Entrant;
use crate::harness::logs::header::Ruleset;
use crate::harness::pipeline::{self, ParallelJob};
use crate::harness::referee::Forfeit;
use crate::stats::sprt::{Hypothesis, Pairs, Sprt};

/// Each pair's hash is kept, to find repeats.
pub(crate) const MOST_PAIRS: u64 = 10_000_000;
pub(crate) const MOST_STALE_PAIRS: u64 = 1000;
const PAIRS_TO_SHOW_A_FAULT: u64 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Accepted(Hypothesis),
    /// The most pairs allowed were played.
    Cap,
    /// So many pairs in a row were repeats that more are pointless.
    Repeats,
    Interrupted,
}

/// Where a test stands, from the new bot's side.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) counted: Pairs,
    pub(crate) llr: f64,
    /// Pairs that were an earlier pair over again. They are not counted.
    pub(crate) repeated: u64,
    /// Counted pairs whose second game was the first over again.
    pub(crate) mirrored: u64,
    /// Games forfeited by the new bot and by the old, repeats included.
    pub(crate) forfeits: [u64; 2],
    pub(crate) ending: Option<Ending>,
}

impl Tally {
    /// The test of pairs that were played elsewhere.
    pub(crate) fn of_counts(test: Sprt, counted: Pairs) -> Self {
        let llr = test.llr(counted);
        Self { counted, llr, ending: test.accepts(llr).map(Ending::Accepted), ..Self::default() }
    }

    pub(crate) fn played(&self) -> u64 {
        self.counted.total().saturating_add(self.repeated)
    }
}

pub(crate) struct Duel<G: Contest> {
    roster: Roster<G>,
    schedule: Schedule,
}

impl<G: Contest> Duel<G> {
    /// `bots` are the new one and the old.
    pub(crate) fn new(
        ruleset: Ruleset<G>,
        bots: &[Entrant<G>; 2],
        same_armies: bool,
        most_pairs: u64,
        seed: u64,
    ) -> Result<Self> {
        let roster = Roster::new(ruleset, bots)?.with_same_armies(same_armies)?;
        Ok(Self { roster, schedule: Schedule::new(Pairing::RoundRobin, 2, 2 * most_pairs, seed)? })
    }

    pub(crate) fn names(&self) -> [&str; 2] {
        [0, 1].map(|bot| self.roster.members[bot].player.name.as_str())
    }

    /// A bot that has forfeited every game is broken, and its author needs the cause more than a verdict.
    fn check_works(&self, bot: usize, forfeit: &Forfeit, tally: &Tally) -> Result<()> {
        if tally.played() != PAIRS_TO_SHOW_A_FAULT || tally.forfeits[bot] < 2 * PAIRS_TO_SHOW_A_FAULT {
            return Ok(());
        }
        let (name, games) = (self.names()[bot], tally.forfeits[bot]);
        let message = format!(
            "{name} forfeited all of its first {games} games: {}\n{}",
            forfeit.explained(),
            forfeit.error_output
        );
        Err(Error::Check(message.trim_end().into()))
    }

    /// Judges pair by pair in order, so that threads have no say in where the test stops.
    pub(crate) fn play(&self, test: Sprt, threads: usize, mut on_pair: impl FnMut(&Tally) + Send) -> Result<Tally> {
        let mut judge = Judge { test, tally: Tally::default(), seen: HashSet::new(), stale_streak: 0 };
        let played = pipeline::run(self, 0..self.schedule.games() / 2, 1, threads, |pairs| {
            for pair in pairs {
                let last_forfeits = pair.each_ref().map(|game| game.forfeited_by.zip(game.forfeit.clone()));
                judge.add(pair);
                last_forfeits
                    .into_iter()
                    .flatten()
                    .try_for_each(|(bot, forfeit)| self.check_works(bot, &forfeit, &judge.tally))?;
            }
            on_pair(&judge.tally);
            Ok(if judge.tally.ending.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        let otherwise = match played {
            Ok(()) => Ending::Cap,
            Err(Error::Interrupted) => Ending::Interrupted,
            Err(error) => return Err(error),
        };
        judge.tally.ending.get_or_insert(otherwise);
        Ok(judge.tally)
    }
}

pub(crate) struct GameResult {
    /// The new bot's.
    half_points: usize,
    forfeited_by: Option<usize>,
    forfeit: Option<Forfeit>,
    /// A hash of the commands and states, but not of the seed or of who sat where.
    course: u64,
}

struct Judge {
    test: Sprt,
    tally: Tally,
    seen: HashSet<[u64; 2]>,
    stale_streak: u64,
}

impl Judge {
    fn add(&mut self, [first, second]: [GameResult; 2]) {
        let tally = &mut self.tally;
        for bot in [first.forfeited_by, second.forfeited_by].into_iter().flatten() {
            tally.forfeits[bot] += 1;
        }
        let is_new = self.seen.insert([first.course, second.course]);
        let is_mirrored = first.course == second.course;
        if is_new {
            // Leaving out mirrored pairs, which are true ties, would inflate the lead of a change that seldom matters.
            tally.counted.0[first.half_points + second.half_points] += 1;
            tally.mirrored += u64::from(is_mirrored);
            tally.llr = self.test.llr(tally.counted);
        } else {
            tally.repeated += 1;
        }
        if is_new && !is_mirrored {
            self.stale_streak = 0;
            tally.ending = self.test.accepts(tally.llr).map(Ending::Accepted);
        } else {
            self.stale_streak += 1;
            tally.ending = (self.stale_streak >= MOST_STALE_PAIRS).then_some(Ending::Repeats);
        }
    }
}

impl<G: Contest> ParallelJob for Duel<G> {
    type Worker = Roster<G>;
    type Item = [GameResult; 2];
    type Batch = Vec<Self::Item>;

    fn new_worker(&self) -> Result<Roster<G>> {
        Ok(self.roster.unshared())
    }

    fn work(&self, roster: &mut Roster<G>, pair: u64) -> Result<Self::Item> {
        let play = |game: u64| play_game(roster, self.schedule.seats(game), self.schedule.seed(game));
        Ok([play(2 * pair)?, play(2 * pair + 1)?])
    }

    fn pack(&self, _: &mut Roster<G>, _: u64, pairs: Vec<Self::Item>) -> Result<Self::Batch> {
        Ok(pairs)
    }
}

fn play_game<G: Contest>(roster: &Roster<G>, seats: [usize; 2], seed: u64) -> Result<GameResult> {
    let (mut referee, mut course) = (roster.start_game(seats, seed, None), StateHash::new(0));
    while let Some(entry) = referee.let_bot_move(&mut |_| {})? {
        referee.game.digest(entry.command(), &mut course);
        course.seal();
    }
    let outcome = referee.game.outcome();
    let loser = outcome.and_then(|outcome| outcome.winner).map(|winner| seats[Side::other(winner)]);
    Ok(GameResult {
        half_points: loser.map_or(1, |bot| 2 * bot),
        forfeited_by: loser.filter(|_| outcome.is_some_and(|outcome| outcome.reason == Reason::Forfeit)),
        course: course.value(),
        forfeit: referee.forfeit,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mirrored_pairs_alone_end_the_test_without_a_verdict() {
        let test = Sprt { elo0: 0.0, elo1: 100.0, alpha: 0.05, beta: 0.05 };
        let mut judge = Judge { test, tally: Tally::default(), seen: HashSet::new(), stale_streak: 0 };
        for course in 0..MOST_STALE_PAIRS {
            assert_eq!(judge.tally.ending, None);
            judge.add([2, 0].map(|half_points| GameResult { half_points, forfeited_by: None, forfeit: None, course }));
        }
        assert_eq!(test.accepts(judge.tally.llr), Some(Hypothesis::H0));
        assert_eq!(judge.tally.ending, Some(Ending::Repeats));
    }
}
