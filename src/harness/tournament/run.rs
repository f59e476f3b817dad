//! Playing a tournament's games into a folder, from the start or from where they stopped.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;

use indicatif::ProgressBar;
use serde_json::json;

use super::differences::differences;
use super::earlier_run::EarlierRun;
use super::folder::{GAMES, LOGS, MANIFEST, RULES, RunFiles, RunFolder};
use super::games_csv::{GameCounts, add_bot_cells, games_heading};
use super::manifest::{Manifest, RUN_FORMAT, Shard};
use super::read_back::read_back;
use super::results::{RunResults, conclude};
use super::roster::Roster;
use super::schedule::Schedule;
use super::settings::progress_bar;
use super::totals::Tally;
use super::{Tournament, secret_seed};
use crate::core::error::{Error, Result};
use crate::core::input::text::listed;
use crate::core::input::toml_out::to_toml;
use crate::core::output::remove_drafts;
use crate::core::rows::Row;
use crate::core::rows::to_csv;
use crate::harness::Contest;
use crate::harness::logs::archive::{BLOCK_GAMES, Packer};
use crate::harness::logs::header::{LogLayout, Ruleset};
use crate::harness::pipeline::{self, ParallelJob};

/// A tournament that has been checked.
pub(crate) struct Run<'a, G: Contest> {
    settings: &'a Tournament<G>,
    roster: Roster<G>,
    schedule: Schedule,
    progress: ProgressBar,
    /// Whether to keep seeds out of the folder for as long as they could help a bot.
    pub(crate) secret: bool,
    pub(crate) shard: Option<Shard>,
    /// What it replaces in its folder.
    files: RunFiles,
}

impl<'a, G: Contest> Run<'a, G> {
    pub(crate) fn new(settings: &'a Tournament<G>, files: RunFiles) -> Result<Self> {
        let ruleset = Ruleset::new(Arc::clone(&settings.rules));
        let roster = Roster::new(ruleset, &settings.entrants)?.with_same_armies(settings.same_armies)?;
        let schedule = Schedule::new(settings.pairing, roster.members.len(), settings.games, settings.seed)?;
        let progress = progress_bar(schedule.games(), settings.show_progress);
        Ok(Self { settings, roster, schedule, progress, secret: false, shard: None, files })
    }

    /// Plays the games that `out` lacks. A shard has no results of its own.
    pub(crate) fn play_into(&self, out: &RunFolder) -> Result<Option<RunResults<G>>> {
        let manifest = Manifest::parse(&self.manifest(false))?;
        let mut earlier = if self.settings.resume && out.file(MANIFEST).exists() {
            self.check_unchanged(out).map(|()| EarlierRun::default())?
        } else {
            self.begin(out)?
        };
        let mut games = out.stream(GAMES)?;
        let mut logs = self.settings.keep_logs.then(|| out.stream(LOGS)).transpose()?;
        remove_drafts(&out.path);
        let (range, rules) = (manifest.games(), &*self.roster.ruleset.rules);
        let mut tally = Tally::new(&self.schedule, range.start);
        let whole = read_back(out, &manifest, rules, &mut tally)?;
        games.cut(whole.games_bytes)?;
        logs.iter_mut().try_for_each(|logs| logs.cut(whole.logs_bytes))?;
        if whole.games_bytes == 0 {
            games.append(&to_csv([games_heading::<G>()])?)?;
        }
        self.progress.set_length(range.end - tally.next_game());
        let mut unwritten = VecDeque::new();
        let played = pipeline::run(
            self,
            tally.next_game() / 2..range.end / 2,
            BLOCK_GAMES / 2,
            self.settings.threads,
            |block| {
                for row in &block.rows {
                    tally.add(rules, &self.schedule, &row.0).ok_or(Error::Check("a game gave no sound row".into()))?;
                }
                unwritten.push_back((self.schedule.seed_index(tally.next_game() - 1), block));
                // Rows and logs show their seeds, which later pairings may have yet to play.
                let is_spent = |seed_index| !self.secret || seed_index < self.schedule.seed_index(tally.next_game());
                while let Some((_, block)) = unwritten.pop_front_if(|(last_seed, _)| is_spent(*last_seed)) {
                    logs.iter_mut().try_for_each(|logs| logs.append(&block.logs))?;
                    games.append(&block.csv)?;
                    earlier.discard();
                }
                Ok(ControlFlow::Continue(()))
            },
        );
        self.progress.finish_and_clear();
        // A stopped run is there to be resumed, and a shard may have no games.
        if matches!(played, Ok(()) | Err(Error::Interrupted)) {
            earlier.discard();
        }
        played?;
        if self.secret {
            out.write(MANIFEST, self.manifest(false).as_bytes())?;
            secret_seed::discard(self.settings.seed);
        }
        self.shard.is_none().then(|| conclude(out, &manifest, self.roster.ruleset.clone(), tally)).transpose()
    }

    /// Records the settings, in place of any earlier run.
    fn begin(&self, out: &RunFolder) -> Result<EarlierRun> {
        if self.secret {
            secret_seed::keep(self.settings.seed)?;
        }
        let earlier = EarlierRun::set_aside(out, &self.files)?;
        out.write(RULES, self.roster.ruleset.to_toml().as_bytes())?;
        out.write(MANIFEST, self.manifest(self.secret).as_bytes())?;
        Ok(earlier)
    }

    /// Refuses to resume a run that has other settings.
    fn check_unchanged(&self, out: &RunFolder) -> Result<()> {
        let mut changes = Manifest::open(out)?.differences(&Manifest::parse(&self.manifest(self.secret))?, &[]);
        let documents = [&out.ruleset::<G>()?, &self.roster.ruleset].map(|ruleset| G::rules_document(&ruleset.rules));
        changes.extend(
            differences(&documents[0], &documents[1], &[]).iter().map(|change| format!("in the rules, {change}")),
        );
        if changes.is_empty() {
            return Ok(());
        }
        Err(Error::Input(format!("cannot resume the run in {}, since {}", out.path.display(), listed(changes, "and"))))
    }

    fn manifest(&self, hides_seed: bool) -> String {
        let bots = self.roster.members.iter().map(|member| {
            let entrant = &member.entrant;
            json!({
                "label": member.player.name,
                "name": entrant.name,
                "gold": entrant.handicap.gold,
                "level": entrant.handicap.level,
                "file": entrant.file,
                "settings": entrant.settings,
            })
        });
        to_toml(&json!({
            "format": RUN_FORMAT as i64,
            "muster": env!("CARGO_PKG_VERSION"),
            "mode": G::NAME,
            "rules": RULES,
            "seed": if hides_seed { secret_seed::mark(self.settings.seed) } else { self.settings.seed.to_string() },
            "games": self.settings.games,
            "pairing": self.settings.pairing.name(),
            "same_armies": self.settings.same_armies,
            "logs": if self.settings.keep_logs { "all" } else { "none" },
            "shard": self.shard.map(|shard| shard.to_string()),
            "bots": bots.collect::<Vec<_>>(),
        }))
    }
}

pub(crate) struct Block {
    rows: Vec<Row>,
    csv: Vec<u8>,
    logs: Vec<u8>,
}

impl<G: Contest> ParallelJob for Run<'_, G> {
    type Worker = (Roster<G>, Packer);
    type Item = [(Row, Vec<u8>); 2];
    type Batch = Block;

    fn new_worker(&self) -> Result<Self::Worker> {
        Ok((self.roster.unshared(), Packer::new()?))
    }

    fn work(&self, (roster, _): &mut Self::Worker, pair: u64) -> Result<Self::Item> {
        let play = |number: u64| -> Result<(Row, Vec<u8>)> {
            let (seats, seed) = (self.schedule.seats(number), self.schedule.seed(number));
            let mut referee = roster.start_game(seats, seed, self.settings.keep_logs.then_some(LogLayout::Archived));
            let mut counts = GameCounts::<G>::new();
            while let Some(entry) = referee.let_bot_move(&mut |event| counts.add_event(event))? {
                counts.add_entry(&entry);
            }
            let names = seats.map(|bot| roster.members[bot].player.name.as_str());
            let mut row = counts.row(number, seed, names, &referee.game);
            add_bot_cells(&mut row, &referee);
            Ok((row, referee.take_log()))
        };
        Ok([play(2 * pair)?, play(2 * pair + 1)?])
    }

    fn on_items_done(&self, pairs: u64) {
        self.progress.inc(2 * pairs);
    }

    fn pack(&self, (_, packer): &mut Self::Worker, first_pair: u64, pairs: Vec<Self::Item>) -> Result<Block> {
        let (rows, logs): (Vec<Row>, Vec<Vec<u8>>) = pairs.into_iter().flatten().unzip();
        let logs = if self.settings.keep_logs { packer.pack(2 * first_pair, &logs.concat())? } else { Vec::new() };
        Ok(Block { csv: to_csv(&rows)?, rows, logs })
    }
}
