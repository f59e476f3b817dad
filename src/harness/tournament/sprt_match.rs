//! Playing pairs of games between two bots until a sequential probability ratio test (SPRT) decides.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::half_points;
use super::roster::BotRoster;
use super::schedule::{GAMES_PER_PAIR, Pairing, Schedule};
use crate::core::error::{Error, Result};
use crate::core::game::{Reason, Side, StateHash, ignore_event};
use crate::harness::Contest;
use crate::harness::bots::Entrant;
use crate::harness::logs::header::Ruleset;
use crate::harness::pipeline::{self, ParallelJob};
use crate::harness::referee::Forfeit;
use crate::stats::sprt::{Hypothesis, PairCounts, Sprt};

/// The places of the bot on trial, and of the one that it is measured against, in any array of two.
pub(crate) const NEW_BOT: usize = 0;
pub(crate) const OLD_BOT: usize = 1;

/// This bounds the memory, since each pair's hashes are kept to find repeats.
pub(crate) const MOST_PAIRS: u64 = 10_000_000;
/// The test gives up after so many pairs in a row that were repeated or mirrored.
pub(crate) const MOST_STALE_PAIRS: u64 = 1000;
/// A bot that forfeits both games of its first so many pairs is taken to be broken.
const PAIRS_TO_SHOW_A_FAULT: u64 = 25;

/// Why a test stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SprtStop {
    Accepted(Hypothesis),
    /// The most pairs allowed were played.
    Cap,
    /// So many pairs in a row were repeats that more are pointless.
    Repeats,
    Interrupted,
}

/// Where a test stands, from the new bot's side.
#[derive(Clone, Debug, Default)]
pub(crate) struct SprtStatus {
    pub(crate) counted: PairCounts,
    /// The log-likelihood ratio of the counted pairs.
    pub(crate) llr: f64,
    /// Pairs that were an earlier pair over again. They are not counted.
    pub(crate) repeated: u64,
    /// Counted pairs whose second game was the first over again.
    pub(crate) mirrored: u64,
    /// Games forfeited by the new bot and by the old, repeats included.
    pub(crate) forfeits: [u64; 2],
    pub(crate) stop: Option<SprtStop>,
}

impl SprtStatus {
    /// The test of pairs that were played elsewhere.
    pub(crate) fn of_counts(test: Sprt, counted: PairCounts) -> Self {
        let llr = test.llr(counted);
        Self { counted, llr, stop: test.accepts(llr).map(SprtStop::Accepted), ..Self::default() }
    }

    pub(crate) fn pairs_played(&self) -> u64 {
        self.counted.total().saturating_add(self.repeated)
    }
}

/// The games between a new bot and an old one.
pub(crate) struct SprtMatch<G: Contest> {
    roster: BotRoster<G>,
    schedule: Schedule,
}

impl<G: Contest> SprtMatch<G> {
    /// `bots` are the new one and the old.
    pub(crate) fn new(
        ruleset: Ruleset<G>,
        bots: &[Entrant<G>; 2],
        same_armies: bool,
        most_pairs: u64,
        seed: u64,
    ) -> Result<Self> {
        let roster = BotRoster::new(ruleset, bots)?.with_same_armies(same_armies)?;
        let schedule = Schedule::new(Pairing::RoundRobin, bots.len(), most_pairs * GAMES_PER_PAIR, seed)?;
        Ok(Self { roster, schedule })
    }

    pub(crate) fn names(&self) -> [&str; 2] {
        [NEW_BOT, OLD_BOT].map(|bot| self.roster.label(bot))
    }

    /// Judges pair by pair in order, so that threads have no say in where the test stops.
    pub(crate) fn play(
        &self,
        test: Sprt,
        threads: usize,
        mut on_pair: impl FnMut(&SprtStatus) + Send,
    ) -> Result<SprtStatus> {
        const PAIRS_PER_BATCH: u64 = 1;
        let mut judge = PairJudge::new(test);
        let all_pairs = 0..self.schedule.games() / GAMES_PER_PAIR;
        let played = pipeline::run(self, all_pairs, PAIRS_PER_BATCH, threads, |pairs| {
            for pair in &pairs {
                judge.add(pair);
                for game in pair {
                    self.check_not_broken(game, &judge.status)?;
                }
            }
            on_pair(&judge.status);
            Ok(if judge.status.stop.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        let stop_without_verdict = match played {
            Ok(()) => SprtStop::Cap,
            Err(Error::Interrupted) => SprtStop::Interrupted,
            Err(error) => return Err(error),
        };
        judge.status.stop.get_or_insert(stop_without_verdict);
        Ok(judge.status)
    }

    /// A bot that has forfeited every game is broken, and its author needs the cause more than a verdict.
    fn check_not_broken(&self, last_game: &SprtGame, status: &SprtStatus) -> Result<()> {
        let (Some(bot), Some(forfeit)) = (last_game.forfeited_by, &last_game.forfeit) else { return Ok(()) };
        let forfeits = status.forfeits[bot];
        if status.pairs_played() != PAIRS_TO_SHOW_A_FAULT || forfeits < PAIRS_TO_SHOW_A_FAULT * GAMES_PER_PAIR {
            return Ok(());
        }
        let message = format!(
            "{} forfeited all of its first {forfeits} games: {}\n{}",
            self.roster.label(bot),
            forfeit.explained(),
            forfeit.error_output
        );
        Err(Error::Check(message.trim_end().into()))
    }

    fn play_game(&self, roster: &BotRoster<G>, number: u64) -> Result<SprtGame> {
        let seats = self.schedule.seats(number);
        let mut referee = roster.start_game(seats, self.schedule.seed(number), None);
        let mut hash = StateHash::new(0);
        while let Some(entry) = referee.let_bot_move(&mut ignore_event)? {
            let command = entry.command();
            referee.game.digest(command, &mut hash);
            hash.seal();
        }
        let outcome = referee.game.outcome();
        let winner = outcome.and_then(|outcome| outcome.winner);
        let was_forfeited = outcome.is_some_and(|outcome| outcome.reason == Reason::Forfeit);
        let new_side = if seats[Side::One] == NEW_BOT { Side::One } else { Side::Two };
        Ok(SprtGame {
            half_points: half_points::scored_by(new_side, winner),
            forfeited_by: winner.filter(|_| was_forfeited).map(|winner| seats[winner.other()]),
            forfeit: referee.forfeit,
            hash: hash.value(),
        })
    }
}

/// An item is a pair of games: one seed, from both seats.
impl<G: Contest> ParallelJob for SprtMatch<G> {
    type Worker = BotRoster<G>;
    type Item = [SprtGame; 2];
    type Batch = Vec<Self::Item>;

    fn new_worker(&self) -> Result<BotRoster<G>> {
        Ok(self.roster.unshared())
    }

    fn work(&self, roster: &mut BotRoster<G>, pair: u64) -> Result<Self::Item> {
        let game = pair * GAMES_PER_PAIR;
        Ok([self.play_game(roster, game)?, self.play_game(roster, game + 1)?])
    }

    fn pack(&self, _: &mut BotRoster<G>, _: u64, pairs: Vec<Self::Item>) -> Result<Self::Batch> {
        Ok(pairs)
    }
}

/// What the test needs of one game.
pub(crate) struct SprtGame {
    /// The new bot's.
    half_points: u8,
    /// The bot that lost by a forfeit.
    forfeited_by: Option<usize>,
    forfeit: Option<Forfeit>,
    /// A hash of the commands and states, but not of the seed or of who sat where.
    hash: u64,
}

/// Counts pairs, and says when to stop.
struct PairJudge {
    test: Sprt,
    status: SprtStatus,
    seen_pairs: HashSet<[u64; 2]>,
    stale_pairs_in_a_row: u64,
}

impl PairJudge {
    fn new(test: Sprt) -> Self {
        Self { test, status: SprtStatus::default(), seen_pairs: HashSet::new(), stale_pairs_in_a_row: 0 }
    }

    fn add(&mut self, [first, second]: &[SprtGame; 2]) {
        let status = &mut self.status;
        for bot in [first.forfeited_by, second.forfeited_by].into_iter().flatten() {
            status.forfeits[bot] += 1;
        }
        let is_new = self.seen_pairs.insert([first.hash, second.hash]);
        let is_mirrored = first.hash == second.hash;
        if is_new {
            // Leaving out mirrored pairs, which are true ties, would inflate the lead of a change that seldom matters.
            status.counted.0[usize::from(first.half_points + second.half_points)] += 1;
            status.llr = self.test.llr(status.counted);
            if is_mirrored {
                status.mirrored += 1;
            }
        } else {
            status.repeated += 1;
        }
        if is_new && !is_mirrored {
            self.stale_pairs_in_a_row = 0;
            status.stop = self.test.accepts(status.llr).map(SprtStop::Accepted);
        } else {
            self.stale_pairs_in_a_row += 1;
            status.stop = (self.stale_pairs_in_a_row >= MOST_STALE_PAIRS).then_some(SprtStop::Repeats);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mirrored_pairs_alone_end_the_test_without_a_verdict() {
        let test = Sprt { elo0: 0.0, elo1: 100.0, alpha: 0.05, beta: 0.05 };
        let mut judge = PairJudge::new(test);
        for hash in 0..MOST_STALE_PAIRS {
            assert_eq!(judge.status.stop, None);
            let game = |half_points| SprtGame { half_points, forfeited_by: None, forfeit: None, hash };
            judge.add(&[game(half_points::WIN), game(half_points::LOSS)]);
        }
        assert_eq!(test.accepts(judge.status.llr), Some(Hypothesis::H0));
        assert_eq!(judge.status.stop, Some(SprtStop::Repeats));
    }
}
