//! Trying a bot for its author: does it play by the protocol, in time, and the same way twice?

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::one_game::play_match;
use crate::core::error::Result;
use crate::core::game::{Game, Outcome, Side};
use crate::harness::Contest;
use crate::harness::bots::external::{ProcessOptions, Program};
use crate::harness::bots::{Bot, Entrant, Failure};
use crate::harness::logs::header::Ruleset;
use crate::harness::referee::Forfeit;

/// One game of a checkup.
#[derive(Clone, Copy)]
pub(crate) struct Trial {
    pub(crate) side: Side,
    pub(crate) opponent: &'static str,
    pub(crate) seed: u64,
}

pub(crate) enum Problem {
    Forfeit(Forfeit),
    /// The same game went two ways, first in these lines of its log.
    Differs([String; 2]),
}

pub(crate) struct Finding {
    pub(crate) trial: Trial,
    pub(crate) problem: Problem,
    /// Whether it showed only in a process that had played before.
    pub(crate) after_other_games: bool,
}

#[derive(Default)]
pub(crate) struct Times {
    /// Of each process's first answer, which includes its start.
    pub(crate) first: Vec<Duration>,
    pub(crate) later: Vec<Duration>,
}

#[derive(Default)]
pub(crate) struct Checkup {
    pub(crate) played: Vec<(Trial, Option<Outcome>)>,
    /// The first fault, at which the checkup stopped.
    pub(crate) finding: Option<Finding>,
    pub(crate) times: Times,
    /// An external bot's time limit.
    pub(crate) limit: Option<Duration>,
    /// Whether a process that should have played on had to be replaced.
    pub(crate) restarted: bool,
}

/// Plays `games` games in a fresh process each, then again, and then all in one process.
pub(crate) fn check_up<G: Contest>(
    ruleset: Ruleset<G>,
    reference: &str,
    games: u64,
    timeout_ms: Option<u64>,
    load: impl Fn(&str, ProcessOptions) -> Result<Entrant<G>>,
) -> Result<Checkup> {
    let fresh = load(reference, ProcessOptions { timeout_ms, fresh_process: Some(true) })?;
    let lasting = load(reference, ProcessOptions { timeout_ms, fresh_process: None })?;
    let times = Arc::<Mutex<Times>>::default();
    let mut checkup = Checkup { limit: fresh.program.as_deref().map(Program::timeout), ..Checkup::default() };
    let mut first_logs: Vec<String> = Vec::new();
    'passes: for (entrant, reused) in [(&fresh, false), (&fresh, false), (&lasting, true)] {
        for number in 0..games as usize {
            let (side, opponent) = (Side::BOTH[number % 2], ["random", "greedy"][number / 2 % 2]);
            let trial = Trial { side, opponent, seed: number as u64 + 1 };
            let mut entrants = [timed(entrant, &times), load(opponent, ProcessOptions::default())?];
            entrants.swap(0, side as usize);
            let (mut referee, _) = play_match(ruleset.clone(), &entrants, trial.seed)?;
            let log = String::from_utf8_lossy(&referee.take_log()).into_owned();
            let difference = first_logs.get(number).and_then(|first| first_difference(first, &log));
            if first_logs.len() == number {
                first_logs.push(log);
                checkup.played.push((trial, referee.game.outcome()));
            }
            if let Some(problem) = referee.forfeit.map(Problem::Forfeit).or(difference.map(Problem::Differs)) {
                let is_reused =
                    reused && number > 0 && lasting.program.as_deref().is_some_and(Program::reuses_processes);
                checkup.finding = Some(Finding { trial, problem, after_other_games: is_reused });
                break 'passes;
            }
        }
    }
    checkup.restarted = lasting.program.is_some_and(|program| program.reuses_processes() && program.starts() > 1);
    checkup.times = std::mem::take(&mut times.lock().unwrap_or_else(PoisonError::into_inner));
    Ok(checkup)
}

fn first_difference(first: &str, second: &str) -> Option<[String; 2]> {
    first.lines().zip(second.lines()).find(|(one, other)| one != other).map(|(one, other)| [one.into(), other.into()])
}

/// The same entrant with its answers timed, under a name that no opponent has.
fn timed<G: Game>(entrant: &Entrant<G>, times: &Arc<Mutex<Times>>) -> Entrant<G> {
    let (entrant, times) = (entrant.clone(), Arc::clone(times));
    Entrant::new("candidate", move |seat| Timed {
        bot: entrant.bot(seat),
        program: entrant.program.clone(),
        times: Arc::clone(&times),
    })
}

struct Timed<G: Game> {
    bot: Box<dyn Bot<G>>,
    program: Option<Arc<Program>>,
    times: Arc<Mutex<Times>>,
}

impl<G: Game> Bot<G> for Timed<G> {
    fn decide(&mut self, view: G::View<'_>) -> Result<G::Command, Failure> {
        let starts = || self.program.as_deref().map(Program::starts);
        let (starts_before, asked) = (starts(), Instant::now());
        let command = self.bot.decide(view)?;
        let times = &mut *self.times.lock().unwrap_or_else(PoisonError::into_inner);
        if starts() == starts_before { &mut times.later } else { &mut times.first }.push(asked.elapsed());
        Ok(command)
    }

    fn observes(&self) -> bool {
        self.bot.observes()
    }

    fn observe(&mut self, event: G::Event) {
        self.bot.observe(event);
    }

    fn forfeited(&mut self) -> String {
        self.bot.forfeited()
    }

    fn finish(&mut self, outcome: Outcome) {
        self.bot.finish(outcome);
    }
}
