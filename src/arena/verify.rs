//! Checking a whole run: every log against its hash, and against its row of `games.csv`.

use csv::ByteRecord;
use rayon::prelude::*;

use super::Contest;
use super::folder::{GAMES, LOGS, RunFolder};
use super::manifest::Manifest;
use super::rows::{game_row, games_heading};
use crate::error::{Error, OnFile, Result};
use crate::input::text::quoted;
use crate::record::header::Ruleset;
use crate::record::transcript::Entry;

/// Blocks read at a time, to keep every core busy.
const BLOCKS_AT_ONCE: usize = 16;

/// Returns the number of games, all verified.
pub(crate) fn verify_run<G: Contest>(run: &RunFolder) -> Result<u64> {
    let (ruleset, mut archive, path) = (run.ruleset::<G>()?, run.archive()?, run.file(GAMES));
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_path(&path).on_file("read", &path)?;
    let columns = reader.byte_headers().on_file("read", &path)?.clone();
    let mut rows = reader.into_byte_records();
    let progress = indicatif::ProgressBar::new_spinner();
    let mut verified = 0;
    loop {
        let mut games = Vec::new();
        for _ in 0..BLOCKS_AT_ONCE {
            let Some(block) = archive.next_block()? else { break };
            for (number, text) in (block.first_game..).zip(archive.logs::<G>(block, &ruleset.rules)?) {
                let row = rows.next().ok_or_else(|| Error::Check(format!("{} lacks game {number}", path.display())))?;
                games.push((number, text, row.on_file("read", &path)?));
            }
        }
        if games.is_empty() {
            break;
        }
        verified += games.len() as u64;
        let check = |(number, text, row)| verify_game(run, &ruleset, number, text, &columns, &row).err();
        if let Some(error) = games.into_par_iter().find_map_first(check) {
            return Err(error);
        }
        progress.set_message(format!("{verified} games verified"));
    }
    progress.finish_and_clear();
    if rows.next().is_some() || archive.has_remainder() {
        return Err(Error::Check(format!("{} is cut off after {verified} games", run.file(LOGS).display())));
    }
    let planned = Manifest::open(run)?.games();
    if verified != planned.end - planned.start {
        let all = planned.end - planned.start;
        return Err(Error::Check(format!(
            "the run is unfinished: {verified} of its {all} games are there, and they verify"
        )));
    }
    Ok(verified)
}

fn verify_game<G: Contest>(
    run: &RunFolder,
    ruleset: &Ruleset<G>,
    number: u64,
    text: String,
    columns: &ByteRecord,
    row: &ByteRecord,
) -> Result<()> {
    let log = run.parse_log(number, text, ruleset).map_err(|error| Error::Check(error.to_string()))?;
    let mut score = G::Score::default();
    let replay = log.replay_with(&mut |event| G::count(&mut score, event));
    replay.verdict.require_verified()?;
    let commands = replay.entries.iter().filter(|entry| matches!(entry, Entry::Command(_)));
    commands.for_each(|_| G::count_command(&mut score));
    let replayed = game_row(number, log.header.seed, log.header.names(), &replay.game, &score);
    let heading = games_heading::<G>();
    for (column, found) in heading.0.iter().zip(&replayed.0) {
        let stated = columns.iter().position(|name| name == column).map(|index| row.get(index).unwrap_or_default());
        if let Some(stated) = stated.filter(|&stated| stated != found) {
            let [column, stated, found] = [column, stated, found].map(String::from_utf8_lossy);
            let (file, line) = (run.file(GAMES), row.position().map_or(0, csv::Position::line));
            let (stated, found) = (quoted(&stated), quoted(&found));
            return Err(Error::Check(format!(
                "{}:{line}: {column} is {stated}, but the log of game {number} gives {found}",
                file.display()
            )));
        }
    }
    Ok(())
}
