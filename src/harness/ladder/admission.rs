//! Taking entries in: each is frozen, tried, and then made a version or set aside.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use rayon::prelude::*;

use super::entries::Entry;
use super::frozen_copy::FileList;
use super::registry::{BOTS_FOLDER, Registry, SetAside};
use super::{Ladder, lock_bots, state_file};
use crate::core::error::{Error, OnFile, Result};
use crate::core::game::Side;
use crate::core::input::text::printable;
use crate::core::output::sync_folder;
use crate::harness::Contest;
use crate::harness::bots::Entrant;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::pipeline::thread_pool;
use crate::harness::referee::Forfeit;
use crate::harness::tournament::one_game::play_one_game;

/// Within the folder of frozen copies, where no bot's name starts with a dot.
const DRAFTS_FOLDER: &str = ".drafts";
const MOST_CAUSE_CHARS: usize = 2000;

/// What became of one entry.
pub(crate) enum Admission {
    /// With the label of its version, and of the one that it replaces.
    Added {
        label: String,
        replaced: Option<String>,
        remarks: Vec<String>,
    },
    Unchanged,
    /// It had been retired, and its last version plays again.
    Returned,
    StillRetired,
    /// It cannot be read as a bot.
    Unreadable(SetAside),
    /// It forfeited each game of its trial.
    Failed(SetAside),
}

impl Admission {
    pub(crate) fn set_aside(&self) -> Option<&SetAside> {
        if let Self::Unreadable(entry) | Self::Failed(entry) = self { Some(entry) } else { None }
    }
}

/// An entry's copy, which is not a version yet.
struct Draft {
    folder: PathBuf,
    hash: String,
    about: String,
    remarks: Vec<String>,
}

/// An entry that has been looked at.
enum Examined {
    New(Draft),
    Settled(Admission),
}

/// What the entries of one command are examined by.
struct Examiner<'a, G: Contest> {
    ladder: &'a Ladder<G>,
    registry: &'a Registry,
    options: &'a ProcessOptions,
    opponent: Entrant<G>,
}

impl<G: Contest> Ladder<G> {
    /// Returns what became of each entry. A new program must first get through a game against the shipped `opponent`.
    pub(crate) fn admit(
        &self,
        entries: &[Entry],
        opponent: &str,
        options: &ProcessOptions,
        threads: usize,
    ) -> Result<Vec<Admission>> {
        let _lock = lock_bots(&self.folder)?;
        let mut registry = Registry::open(&self.folder)?;
        let drafts = self.folder.file(BOTS_FOLDER).join(DRAFTS_FOLDER);
        // A command that was killed may have left some.
        let _ = fs::remove_dir_all(&drafts);
        let opponent = self.reader.load(opponent, &self.ruleset.rules, options)?;
        let examiner = Examiner { ladder: self, registry: &registry, options, opponent };
        let examine = |(place, entry): (usize, _)| examiner.examine(entry, drafts.join(place.to_string()));
        let examined: Result<Vec<_>> =
            thread_pool(threads)?.install(|| entries.par_iter().enumerate().map(examine).collect());
        let admissions = examined.and_then(|examined| {
            entries.iter().zip(examined).map(|(entry, examined)| self.record(entry, examined, &mut registry)).collect()
        });
        let _ = fs::remove_dir_all(&drafts);
        if admissions.is_ok() {
            registry.save(&self.folder)?;
        }
        admissions
    }

    fn record(&self, entry: &Entry, examined: Examined, registry: &mut Registry) -> Result<Admission> {
        let admission = match examined {
            Examined::Settled(admission) => admission,
            Examined::New(Draft { folder: draft, hash, about, remarks }) => {
                let replaced = registry.latest(&entry.name).map(|latest| latest.label());
                let version = registry.next_version(&entry.name, about, hash)?;
                move_into_place(&draft, &version.folder(&self.folder))?;
                Admission::Added { label: registry.versions.push_mut(version).label(), replaced, remarks }
            }
        };
        match &admission {
            Admission::StillRetired => {}
            Admission::Unreadable(set_aside) | Admission::Failed(set_aside) => registry.put_aside(set_aside.clone()),
            Admission::Added { .. } | Admission::Unchanged | Admission::Returned => registry.welcome(&entry.name),
        }
        Ok(admission)
    }
}

impl<G: Contest> Examiner<'_, G> {
    /// An error is not the entry's fault, and stops the command.
    fn examine(&self, entry: &Entry, folder: PathBuf) -> Result<Examined> {
        let is_retired = self.registry.is_retired(&entry.name);
        if is_retired && !entry.is_named {
            return Ok(Examined::Settled(Admission::StillRetired));
        }
        let unreadable =
            |error: Error| Ok(Examined::Settled(Admission::Unreadable(set_aside(entry, &error.to_string(), ""))));
        let submission = match self.ladder.read_entry(entry, self.options) {
            Ok(submission) => submission,
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => return unreadable(error),
        };
        fs::create_dir_all(&folder).on_file("create", &folder)?;
        match submission.write_into(&folder) {
            Err(error @ Error::File { action: "read", .. }) => return unreadable(error),
            written => written?,
        }
        let files = FileList::of_copy(&folder)?;
        let hash = files.hash()?;
        if let Some(latest) = self.registry.latest(&entry.name)
            && latest.hash == hash
            && FileList::of_copy(&latest.folder(&self.ladder.folder))
                .and_then(|kept| kept.hash())
                .is_ok_and(|kept| kept == hash)
        {
            return Ok(Examined::Settled(if is_retired { Admission::Returned } else { Admission::Unchanged }));
        }
        let mut remarks = submission.remarks;
        let forfeits = match self.trial(&folder) {
            Err(error @ (Error::Faults(_) | Error::File { action: "start", .. })) => return unreadable(error),
            forfeits => forfeits?,
        };
        match &forfeits[..] {
            [] => {}
            [only] => remarks.push(format!("it forfeited one of its two trial games: {}", only.explained())),
            [first, ..] => {
                let cause = format!("it forfeited both of its trial games: {}", first.explained());
                return Ok(Examined::Settled(Admission::Failed(set_aside(entry, &cause, &first.error_output))));
            }
        }
        files.sync()?;
        Ok(Examined::New(Draft { folder, hash, about: submission.about, remarks }))
    }

    /// The forfeits of a program in one game from each seat. These games count for nothing.
    fn trial(&self, folder: &Path) -> Result<Vec<Forfeit>> {
        let bot = self.ladder.load_copy(folder, "candidate".into(), self.options)?;
        let mut forfeits = Vec::new();
        for side in Side::BOTH.into_iter().filter(|_| bot.entrant.program.is_some()) {
            let entrants =
                Side::BOTH.map(|seat| if seat == side { bot.entrant.clone() } else { self.opponent.clone() });
            let referee = play_one_game(self.ladder.ruleset.clone(), &entrants, side.number().into())?.referee;
            let has_lost = referee.game.outcome().is_some_and(|outcome| outcome.winner == Some(side.other()));
            forfeits.extend(referee.forfeit.filter(|_| has_lost));
        }
        Ok(forfeits)
    }
}

/// The cause gets published, so it gives the entry's paths without the organiser's folders before them.
fn set_aside(entry: &Entry, cause: &str, error_output: &str) -> SetAside {
    let mut cause = cause.to_owned();
    let above = entry.origin().parent().filter(|above| above.file_name().is_some());
    let spellings =
        above.into_iter().flat_map(|above| [above.canonicalize(), std::path::absolute(above), Ok(above.into())]);
    for spelling in spellings.flatten() {
        cause = cause.replace(&format!("{}{MAIN_SEPARATOR}", spelling.display()), "");
    }
    SetAside {
        name: printable(&entry.name).replace('\n', " "),
        date: state_file::today(),
        cause: printable(&cause.chars().take(MOST_CAUSE_CHARS).collect::<String>()),
        error_output: error_output.into(),
    }
}

/// A folder that is there already was left by a command that was stopped before it listed that version.
fn move_into_place(draft: &Path, target: &Path) -> Result<()> {
    let _ = fs::remove_dir_all(target);
    let parent = target.parent().unwrap_or(target);
    fs::create_dir_all(parent).and_then(|()| fs::rename(draft, target)).on_file("write", target)?;
    parent.ancestors().take(2).for_each(sync_folder);
    Ok(())
}
