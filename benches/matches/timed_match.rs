//! Plays two bots with the same armies, and prints for each the CPU microseconds of a decision in battle.
//!
//! `timed_match RULES BOT RIVAL GAMES SEED OUT` writes an ordinary run to the folder `OUT`.

use std::error::Error;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cpu_time::ThreadTime;
use muster::arena::Tournament;
use muster::battle::{Command, Phase, Rules, View};
use muster::bots::{Bot, Entrant, Failure};

#[derive(Default)]
struct Clock {
    spent: Duration,
    decisions: u32,
}

struct TimedBot {
    bot: Box<dyn Bot>,
    clock: Arc<Mutex<Clock>>,
}

impl Bot for TimedBot {
    fn decide(&mut self, view: View<'_>) -> Result<Command, Failure> {
        let start = ThreadTime::now();
        let command = self.bot.decide(view);
        let spent = start.elapsed();
        if view.phase() == Phase::Battle {
            let mut clock = self.clock.lock().expect("no bot panics");
            clock.spent += spent;
            clock.decisions += 1;
        }
        command
    }

    fn nodes(&self) -> u64 {
        self.bot.nodes()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [rules, bot, rival, games, seed, out] = &arguments[..] else {
        return Err("give RULES BOT RIVAL GAMES SEED OUT".into());
    };
    let rules = Arc::new(Rules::load(rules)?);
    let clocks: [Arc<Mutex<Clock>>; 2] = Default::default();
    let mut entrants = Vec::new();
    for (reference, clock) in [bot, rival].into_iter().zip(clocks.clone()) {
        let entrant = Entrant::load(reference, &rules)?;
        let name = entrant.name().to_owned();
        entrants.push(Entrant::new(name, move |seat| TimedBot { bot: entrant.bot(seat), clock: Arc::clone(&clock) }));
    }
    let mut tournament = Tournament::new(rules, entrants);
    tournament.games = games.parse()?;
    tournament.seed = seed.parse()?;
    tournament.same_armies = true;
    tournament.keep_logs = false;
    tournament.overwrite = true;
    tournament.run(out)?;
    for clock in clocks {
        let clock = clock.lock().expect("no bot panics");
        println!("{}", 1e6 * clock.spent.as_secs_f64() / f64::from(clock.decisions));
    }
    Ok(())
}
