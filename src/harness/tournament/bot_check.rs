//! `muster bots check`: does a bot play by the protocol, in time, and the same way every time?

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::one_game::play_one_game;
use super::terms::unusual_start;
use crate::core::error::Result;
use crate::core::game::{Game, Outcome, Side};
use crate::harness::Contest;
use crate::harness::bots::external::{ProcessOptions, Program};
use crate::harness::bots::file::BotReader;
use crate::harness::bots::{Bot, Entrant, Failure};
use crate::harness::logs::header::Ruleset;
use crate::harness::logs::notes::NOTE_START;
use crate::harness::referee::Forfeit;

/// They flush a bot's answers for it, so that a missing flush would show only on another machine.
const UNBUFFERING_VARIABLES: [&str; 2] = ["PYTHONUNBUFFERED", "_STDBUF_O"];

/// The seat, the opponent and the seed of one game of a check.
#[derive(Clone, Copy)]
pub(crate) struct CheckGame {
    pub(crate) side: Side,
    pub(crate) opponent: &'static str,
    pub(crate) seed: u64,
}

pub(crate) struct CheckGameResult {
    pub(crate) game: CheckGame,
    pub(crate) outcome: Option<Outcome>,
}

pub(crate) enum Misbehaviour {
    Forfeit(Forfeit),
    /// The same game went two ways. These are the first lines of its two logs that differ.
    PlayedDifferently {
        before: String,
        after: String,
    },
}

pub(crate) struct BotFault {
    pub(crate) game: CheckGame,
    pub(crate) misbehaviour: Misbehaviour,
    /// Whether it showed only in a process that had played before.
    pub(crate) after_other_games: bool,
}

#[derive(Default)]
pub(crate) struct AnswerTimes {
    /// Of each process's first answer, which includes its start.
    pub(crate) first: Vec<Duration>,
    pub(crate) later: Vec<Duration>,
}

#[derive(Default)]
pub(crate) struct BotCheckReport {
    /// How each game ended, the first time that it was played.
    pub(crate) results: Vec<CheckGameResult>,
    /// The first fault, at which the check stopped.
    pub(crate) fault: Option<BotFault>,
    pub(crate) times: AnswerTimes,
    /// Only an external bot has one.
    pub(crate) time_limit: Option<Duration>,
    /// Whether a process that should have played on had to be replaced.
    pub(crate) was_restarted: bool,
    /// The gold and level that its file asks for, if they are not those of the rules.
    pub(crate) unusual_start: Option<String>,
}

/// How to check a bot.
pub(crate) struct BotCheck<G: Contest> {
    pub(crate) ruleset: Ruleset<G>,
    pub(crate) reader: BotReader<G>,
    /// The bots that it meets in turn, each from both seats.
    pub(crate) opponents: &'static [&'static str],
    pub(crate) games: usize,
    pub(crate) processes: ProcessOptions,
}

/// What the passes over the games gather.
#[derive(Default)]
struct Observations {
    results: Vec<CheckGameResult>,
    first_logs: Vec<String>,
    times: Arc<Mutex<AnswerTimes>>,
}

impl<G: Contest> BotCheck<G> {
    /// Plays the games in a fresh process each, then so again, and then all in one process.
    pub(crate) fn run(&self, reference: &str) -> Result<BotCheckReport> {
        let options = ProcessOptions { withheld_variables: &UNBUFFERING_VARIABLES, ..self.processes.clone() };
        let as_configured = self.load(reference, &options)?;
        let always_fresh = self.load(reference, &ProcessOptions { fresh_process: Some(true), ..options })?;
        let mut observations = Observations::default();
        let mut fault = None;
        for entrant in [&always_fresh, &always_fresh, &as_configured] {
            fault = self.play_all_games(entrant, &mut observations)?;
            if fault.is_some() {
                break;
            }
        }
        let times = std::mem::take(&mut *observations.times.lock().unwrap_or_else(PoisonError::into_inner));
        let was_restarted =
            as_configured.program.is_some_and(|program| program.reuses_processes() && program.processes_started() > 1);
        let time_limit = always_fresh.program.as_deref().map(Program::timeout);
        let unusual_start = unusual_start::<G>(&self.ruleset.rules, always_fresh.handicap);
        Ok(BotCheckReport { results: observations.results, fault, times, time_limit, was_restarted, unusual_start })
    }

    fn load(&self, reference: &str, options: &ProcessOptions) -> Result<Entrant<G>> {
        self.reader.load(reference, &self.ruleset.rules, options)
    }

    fn game(&self, number: usize) -> CheckGame {
        let seats = Side::BOTH.len();
        CheckGame {
            side: Side::BOTH[number % seats],
            opponent: self.opponents[number / seats % self.opponents.len()],
            seed: number as u64 + 1,
        }
    }

    /// Plays each game once, up to the first fault.
    fn play_all_games(&self, entrant: &Entrant<G>, observations: &mut Observations) -> Result<Option<BotFault>> {
        let reuses_processes = entrant.program.as_deref().is_some_and(Program::reuses_processes);
        for number in 0..self.games {
            let game = self.game(number);
            let candidate = timed(entrant, &observations.times);
            let opponent = self.load(game.opponent, &ProcessOptions::default())?;
            let entrants = if game.side == Side::One { [candidate, opponent] } else { [opponent, candidate] };
            let mut referee = play_one_game(self.ruleset.clone(), &entrants, game.seed)?.referee;
            let log = String::from_utf8_lossy(&referee.take_log()).into_owned();
            let difference = observations.first_logs.get(number).and_then(|first| first_difference(first, &log));
            if observations.first_logs.len() == number {
                observations.first_logs.push(log);
                observations.results.push(CheckGameResult { game, outcome: referee.game.outcome() });
            }
            if let Some(misbehaviour) = referee.forfeit.map(Misbehaviour::Forfeit).or(difference) {
                return Ok(Some(BotFault { game, misbehaviour, after_other_games: reuses_processes && number > 0 }));
            }
        }
        Ok(None)
    }
}

fn first_difference(first_log: &str, later_log: &str) -> Option<Misbehaviour> {
    // Notes may differ, as when they tell how long the bot took.
    let commands = |log| str::lines(log).map(|line| line.split_once(NOTE_START).map_or(line, |(command, _)| command));
    let (before, after) = commands(first_log).zip(commands(later_log)).find(|(before, after)| before != after)?;
    Some(Misbehaviour::PlayedDifferently { before: before.into(), after: after.into() })
}

/// The same entrant with its answers timed, under a name that no opponent has.
fn timed<G: Game>(entrant: &Entrant<G>, times: &Arc<Mutex<AnswerTimes>>) -> Entrant<G> {
    let entrant = entrant.clone();
    let times = Arc::clone(times);
    Entrant::new("candidate", move |seat| TimedBot {
        bot: entrant.bot(seat),
        program: entrant.program.clone(),
        times: Arc::clone(&times),
    })
}

struct TimedBot<G: Game> {
    bot: Box<dyn Bot<G>>,
    program: Option<Arc<Program>>,
    times: Arc<Mutex<AnswerTimes>>,
}

impl<G: Game> TimedBot<G> {
    fn processes_started(&self) -> u64 {
        self.program.as_deref().map_or(0, Program::processes_started)
    }
}

impl<G: Game> Bot<G> for TimedBot<G> {
    fn decide(&mut self, view: G::View<'_>) -> Result<G::Command, Failure> {
        let started_before = self.processes_started();
        let asked = Instant::now();
        let command = self.bot.decide(view)?;
        let mut times = self.times.lock().unwrap_or_else(PoisonError::into_inner);
        if self.processes_started() == started_before {
            times.later.push(asked.elapsed());
        } else {
            times.first.push(asked.elapsed());
        }
        Ok(command)
    }

    fn observes(&self) -> bool {
        self.bot.observes()
    }

    fn observe(&mut self, event: G::Event) {
        self.bot.observe(event);
    }

    fn take_note(&mut self) -> Option<String> {
        self.bot.take_note()
    }

    fn forfeited(&mut self) -> String {
        self.bot.forfeited()
    }

    fn finish(&mut self, outcome: Outcome) {
        self.bot.finish(outcome);
    }
}
