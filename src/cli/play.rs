//! `muster play`

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use super::options::{RulesOption, check_log_target};
use crate::arena::referee::Referee;
use crate::battle::Battle;
use crate::bots::{Entrant, Seat};
use crate::error::{OnFile, Result};
use crate::game::words::is_blank;
use crate::game::{Game, Side};
use crate::input::lines::next_line;
use crate::record::header::{Header, Participant, Ruleset, Style};
use crate::record::json_lines::{write_accepted, write_refused};
use crate::record::transcript::Entry;

/// Let a program play a game, over JSON lines
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster play --json --p2 greedy --seed 7")]
pub(super) struct Args {
    /// Who takes seat 1
    #[arg(long, value_name = "human|BOT", default_value = "human")]
    p1: String,
    /// Who takes seat 2
    #[arg(long, value_name = "human|BOT", default_value = "human")]
    p2: String,
    /// The battle's seed [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RulesOption,
    /// Write the game's log here
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Answer each command with a line of JSON
    #[arg(long, required = true)]
    json: bool,
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let (rules, seed) = (self.rules.load(overrides)?, self.seed.unwrap_or_else(rand::random));
        let load = |seat: &str| (!seat.eq_ignore_ascii_case("human")).then(|| Entrant::load(seat, &rules)).transpose();
        let entrants = [load(&self.p1)?, load(&self.p2)?];
        let players = Side::BOTH.map(|side| {
            Participant::new(
                entrants[side].as_ref().map_or(format!("Guest {side}"), |entrant| entrant.name.clone()),
                Battle::new_career(&rules),
            )
        });
        let bots = Side::BOTH.map(|side| entrants[side].as_ref().map(|entrant| entrant.bot(Seat::new(seed, side, 0))));
        let header: Header<Battle> = Header { seed, players, ruleset: Ruleset::new(rules) };
        let mut referee = Referee::new(&header, bots, Some(Style::Standalone));
        self.log.iter().try_for_each(|path| check_log_target(path))?;
        let mut log = self
            .log
            .as_ref()
            .map(|path| File::create(path).on_file("write", path).map(|file| (path, file)))
            .transpose()?;
        let (mut input, mut out) = (std::io::stdin().lock(), std::io::stdout().lock());
        write_accepted(&mut out, None, &[], &referee.game)?;
        loop {
            if let Some((path, file)) = &mut log {
                file.write_all(&referee.take_log()).on_file("write", path)?;
            }
            out.flush()?;
            if referee.game.to_move().is_none() {
                return Ok(());
            }
            let mut events = Vec::new();
            let played = match referee.let_bot_move(&mut |event| events.push(event))? {
                Some(entry) => Ok(entry),
                None => match next_line(&mut input)? {
                    None => return Ok(()),
                    Some(line) if is_blank(&line) => continue,
                    Some(line) => referee.game.parse(&line).map_err(|error| error.to_string()).and_then(|command| {
                        let entry = Entry::Command(command);
                        referee
                            .submit(&entry, &mut |event| events.push(event))
                            .map_err(|refusal| refusal.to_string())?;
                        Ok(entry)
                    }),
                },
            };
            match played {
                Ok(entry) => write_accepted(&mut out, Some(&entry), &events, &referee.game)?,
                Err(error) => write_refused(&mut out, &error, &referee.game)?,
            }
        }
    }
}
