//! Running a tournament into a folder.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::folder::{self, RunFolder};
use super::pipeline::{self, Job};
use super::roster::Roster;
use super::rows::{self, Row};
use super::schedule::Schedule;
use super::{Contest, Standings, secret};
use crate::battle::Battle;
use crate::bots::Entrant;
use crate::error::Result;
use crate::game::Game;
use crate::input::toml_out::to_toml;
use crate::record::archive::{BLOCK_GAMES, Packer};
use crate::record::header::{Ruleset, Style};
use crate::stats::crosstable::Played;

/// A round robin. Make one with [`Tournament::new`], change its fields, and run it.
#[derive(Clone)]
#[non_exhaustive]
pub struct Tournament<G: Game = Battle> {
    /// The rules.
    pub rules: Arc<G::Rules>,
    /// The bots. One may be entered more than once.
    pub entrants: Vec<Entrant<G>>,
    /// Games for each pair of bots. Even, since each seed is played from both seats.
    pub games: u64,
    /// The seed that every game's seed comes from.
    pub seed: u64,
    /// Whether both bots get the same race, army and hero, drawn for each seed, so that only tactics count.
    pub same_armies: bool,
    /// Threads to play on. The results do not depend on it.
    pub threads: usize,
    /// Whether to keep every game's log.
    pub keep_logs: bool,
    /// Whether to replace an earlier run in the folder.
    pub overwrite: bool,
    /// Whether to draw a progress bar, if standard error is a terminal.
    pub show_progress: bool,
}

impl<G: Game> Tournament<G> {
    /// 1,000 games for each pair, from seed 1, on every core, with logs.
    pub fn new(rules: Arc<G::Rules>, entrants: Vec<Entrant<G>>) -> Self {
        let threads = pipeline::default_threads();
        Self {
            rules,
            entrants,
            games: 1000,
            seed: 1,
            same_armies: false,
            threads,
            keep_logs: true,
            overwrite: false,
            show_progress: false,
        }
    }
}

impl Tournament<Battle> {
    /// Plays every game, writes the result files into the folder `out`, and returns the standings.
    pub fn run(&self, out: impl AsRef<Path>) -> Result<Standings> {
        Run::new(self)?.play_into(&RunFolder::fresh(out.as_ref(), self.overwrite)?)
    }
}

/// A tournament that has been checked.
pub(crate) struct Run<'a, G: Game> {
    settings: &'a Tournament<G>,
    roster: Roster<G>,
    schedule: Schedule,
    progress: ProgressBar,
    /// Whether to keep seeds out of the folder for as long as they could help a bot.
    pub(crate) secret: bool,
}

impl<'a, G: Contest> Run<'a, G> {
    pub(crate) fn new(settings: &'a Tournament<G>) -> Result<Self> {
        let mut roster = Roster::new(Ruleset::new(Arc::clone(&settings.rules)), &settings.entrants)?;
        roster.same_armies = settings.same_armies;
        let schedule = Schedule::round_robin(roster.members.len(), settings.games, settings.seed)?;
        let progress = progress_bar(schedule.games(), settings.show_progress);
        Ok(Self { settings, roster, schedule, progress, secret: false })
    }

    pub(crate) fn play_into(&self, out: &RunFolder) -> Result<Standings> {
        if self.secret {
            secret::keep(self.settings.seed)?;
        }
        let mut games = out.stream(folder::GAMES)?;
        games.append(&rows::to_csv([rows::games_heading::<G>()])?)?;
        let mut logs = self.settings.keep_logs.then(|| out.stream(folder::LOGS)).transpose()?;
        out.write(folder::RULES, self.roster.ruleset.to_toml().as_bytes())?;
        out.write(folder::MANIFEST, self.manifest(self.secret).as_bytes())?;
        let (mut scores, mut unwritten) = (Vec::new(), VecDeque::new());
        let played =
            pipeline::run(self, 0..self.schedule.games() / 2, BLOCK_GAMES / 2, self.settings.threads, |block| {
                scores.push(block.scores);
                let played = self.schedule.games().min(scores.len() as u64 * BLOCK_GAMES);
                unwritten.push_back((self.schedule.seed_index(played - 1), block));
                // Rows and logs show their seeds, which later pairings may have yet to play.
                let is_spent = |seed_index| !self.secret || seed_index < self.schedule.seed_index(played);
                while let Some((_, block)) = unwritten.pop_front_if(|(last_seed, _)| is_spent(*last_seed)) {
                    logs.iter_mut().try_for_each(|logs| logs.append(&block.logs))?;
                    games.append(&block.rows)?;
                }
                Ok(ControlFlow::Continue(()))
            });
        self.progress.finish_and_clear();
        played?;
        if self.secret {
            out.write(folder::MANIFEST, self.manifest(false).as_bytes())?;
            secret::discard(self.settings.seed);
        }
        let results = (0..self.schedule.games()).map(|game| {
            let [first, second] = self.schedule.seats(game).map(|bot| bot as u32);
            let half_points = (scores[(game / BLOCK_GAMES) as usize] >> (game % BLOCK_GAMES * 2) & 3) as u8;
            Played { first, second, half_points, cluster: self.schedule.seed_index(game) }
        });
        let standings = Standings::new(&self.roster.labels(), results);
        out.write(folder::STANDINGS, &standings.to_csv()?)?;
        Ok(standings)
    }

    fn manifest(&self, hides_seed: bool) -> String {
        let bots = self
            .roster
            .members
            .iter()
            .map(|member| json!({ "name": member.player.name, "settings": member.entrant.settings }));
        to_toml(&json!({
            "format": 1,
            "mode": G::MODE,
            "seed": if hides_seed { secret::mark(self.settings.seed) } else { self.settings.seed.to_string() },
            "games": self.settings.games,
            "logs": if self.settings.keep_logs { "all" } else { "none" },
            "bots": bots.collect::<Vec<_>>(),
        }))
    }
}

pub(crate) fn progress_bar(games: u64, shown: bool) -> ProgressBar {
    if !shown {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
    ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

pub(crate) struct Block {
    rows: Vec<u8>,
    logs: Vec<u8>,
    /// The first player's half points, two bits for each game.
    scores: u64,
}

impl<G: Contest> Job for Run<'_, G> {
    type Worker = (Roster<G>, Packer);
    type Item = [(Row, Vec<u8>); 2];
    type Batch = Block;

    fn worker(&self) -> Result<Self::Worker> {
        Ok((self.roster.unshared(), Packer::new()?))
    }

    fn work(&self, (roster, _): &mut Self::Worker, pair: u64) -> Result<Self::Item> {
        let play = |number: u64| -> Result<(Row, Vec<u8>)> {
            let (seats, seed) = (self.schedule.seats(number), self.schedule.seed(number));
            let mut referee = roster.start_game(seats, seed, self.settings.keep_logs.then_some(Style::Archived));
            referee.let_bots_play(&mut |_| {})?;
            let names = seats.map(|bot| self.roster.members[bot].player.name.as_str());
            let mut row = rows::game_row(number, seed, names, &referee.game);
            rows::add_bot_cells(&mut row, &referee);
            Ok((row, referee.take_log()))
        };
        Ok([play(2 * pair)?, play(2 * pair + 1)?])
    }

    fn done(&self, pairs: u64) {
        self.progress.inc(2 * pairs);
    }

    fn pack(&self, (_, packer): &mut Self::Worker, first_pair: u64, pairs: Vec<Self::Item>) -> Result<Block> {
        let (rows, logs): (Vec<Row>, Vec<Vec<u8>>) = pairs.into_iter().flatten().unzip();
        let half_points = |row: &Row| match &row.0[rows::WINNER] {
            b"1" => 2,
            b"2" => 0,
            _ => 1,
        };
        Ok(Block {
            scores: rows.iter().rev().fold(0, |scores, row| scores << 2 | half_points(row)),
            rows: rows::to_csv(rows)?,
            logs: if self.settings.keep_logs { packer.pack(2 * first_pair, &logs.concat())? } else { Vec::new() },
        })
    }
}
