//! Writing a ladder's tables and its site.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use rayon::prelude::*;

use super::bot_games::BotGames;
use super::bot_page::BotPage;
use super::index_page::{IndexPlace, index_page};
use super::parts::{BOT_PAGES, GAME_PAGES, INDEX, bot_page_name};
use crate::core::error::{Error, Result};
use crate::core::output::{replace_file, warn};
use crate::core::process::interrupt;
use crate::harness::Contest;
use crate::harness::ladder::Ladder;
use crate::harness::ladder::results::LadderResults;
use crate::harness::logs::header::Header;
use crate::harness::logs::replay::{Replay, standalone};
use crate::harness::pipeline::thread_pool;
use crate::harness::tournament::folder::{PAIRS, STANDINGS};

/// The part of a ladder's folder that is fit to publish.
pub(crate) const SITE: &str = "site";
const HISTORY: &str = "history.csv";
const ORGANISERS_COPY: &str =
    "This is the organiser's copy. Publish only the folder site: the rest holds the bots' code and the secret seed.";

pub(crate) struct Website<'a, G: Contest> {
    pub(crate) ladder: &'a Ladder<G>,
    pub(crate) results: &'a LadderResults,
    pub(crate) replay_page: fn(&Header<G>, &Replay<G>) -> Result<String>,
}

impl<G: Contest> Website<'_, G> {
    /// Each page is written before those that link to it, so the site can be served meanwhile.
    pub(crate) fn write(&self, threads: usize) -> Result<()> {
        let Self { ladder, results, .. } = *self;
        let folder = ladder.folder.file(SITE);
        let replays = ladder.settings.replays;
        let bots = BotGames::of_all(results, replays);
        let wanted: BTreeSet<u64> =
            bots.values().flat_map(|games| games.to_watch(replays)).map(|(_, game)| game.number).collect();
        let write_game =
            |&game: &u64| self.write_game(&folder.join(GAME_PAGES), game).map(|is_there| is_there.then_some(game));
        let written: Vec<Option<u64>> =
            thread_pool(threads)?.install(|| wanted.par_iter().map(write_game).collect::<Result<_>>())?;
        let published: BTreeSet<u64> = written.into_iter().flatten().collect();
        for (&name, games) in &bots {
            interrupt::check()?;
            let page = BotPage { results, name, games, replays, published: &published }.text()?;
            replace_file(&folder.join(BOT_PAGES).join(bot_page_name(name)), page.as_bytes())?;
        }
        let tables = [
            (STANDINGS, results.standings_csv()?),
            (PAIRS, results.standings.pairs_csv()?),
            (HISTORY, results.history.to_csv(&results.registry)?),
        ];
        let places = [
            (&folder, IndexPlace { site: "", remark: None }),
            (&ladder.folder.path, IndexPlace { site: &format!("{SITE}/"), remark: Some(ORGANISERS_COPY) }),
        ];
        for (folder, place) in places {
            tables.iter().try_for_each(|(name, bytes)| replace_file(&folder.join(name), bytes))?;
            let page = index_page(results, &self.subtitle(), &tables.each_ref().map(|(name, _)| *name), place);
            replace_file(&folder.join(INDEX), page.as_bytes())?;
        }
        remove_games_but(&published, &folder.join(GAME_PAGES));
        Ok(())
    }

    fn subtitle(&self) -> String {
        format!("The {}, with {} ms for each answer.", G::NAME, self.ladder.settings.timeout_ms)
    }

    /// Writes a game's page and its log, unless they are there already. Returns false if the log does not verify.
    fn write_game(&self, folder: &Path, game: u64) -> Result<bool> {
        interrupt::check()?;
        let [log_path, page_path] = ["log", "html"].map(|ending| folder.join(format!("{game}.{ending}")));
        let verified = self.results.store.log(game, &self.ladder.ruleset).and_then(|log| {
            let replay = log.replay();
            replay.verdict.require_verified().map(|()| (log, replay))
        });
        let (log, replay) = match verified {
            Err(fault @ (Error::Check(_) | Error::Faults(_))) => {
                warn(&format!("game {game} is left off the site: {fault}"));
                return Ok(false);
            }
            verified => verified?,
        };
        let log_bytes = standalone(&log.header, &replay.entries, &replay.notes)?;
        if !page_path.exists() || fs::read(&log_path).ok().is_none_or(|written| written != log_bytes) {
            replace_file(&page_path, (self.replay_page)(&log.header, &replay)?.as_bytes())?;
            replace_file(&log_path, &log_bytes)?;
        }
        Ok(true)
    }
}

/// Keeps the site from growing with every run. A file that stays does no harm.
fn remove_games_but(kept: &BTreeSet<u64>, folder: &Path) {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let game = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
        if game.is_some_and(|game| !kept.contains(&game)) {
            let _ = fs::remove_file(path);
        }
    }
}
