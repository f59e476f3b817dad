//! Taking entries in: each is frozen, tried, and then made a version or set aside.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use rayon::prelude::*;

use super::entries::{EntrySource, LadderEntry};
use super::frozen_copy::FileList;
use super::loader::LoadedBot;
use super::registry::{BOTS_FOLDER, Registry, SetAside};
use super::{Ladder, lock_bots, state_file};
use crate::core::error::{Error, OnFile, Result};
use crate::core::game::Side;
use crate::core::input::text::printable;
use crate::core::output::sync_folder;
use crate::core::prose::listed;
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
    is_shipped: bool,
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
    entries: &'a [LadderEntry],
    options: &'a ProcessOptions,
    opponent: Entrant<G>,
}

impl<G: Contest> Ladder<G> {
    /// Returns what became of each entry. A new program must first get through a game against the shipped `opponent`.
    pub(crate) fn admit(
        &self,
        entries: &[LadderEntry],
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
        let examiner = Examiner { ladder: self, registry: &registry, entries, options, opponent };
        let examine = |(place, entry): (usize, _)| examiner.examine(entry, drafts.join(place.to_string()));
        let examined: Result<Vec<_>> =
            thread_pool(threads)?.install(|| entries.par_iter().enumerate().map(examine).collect());
        entries.iter().filter_map(|entry| entry.found_in.as_ref()).for_each(|folder| registry.begin_folder(folder));
        let admissions = examined.and_then(|examined| {
            entries.iter().zip(examined).map(|(entry, examined)| self.record(entry, examined, &mut registry)).collect()
        });
        let _ = fs::remove_dir_all(&drafts);
        if admissions.is_ok() {
            registry.save(&self.folder)?;
        }
        admissions
    }

    fn record(&self, entry: &LadderEntry, examined: Examined, registry: &mut Registry) -> Result<Admission> {
        let admission = match examined {
            Examined::Settled(admission) => admission,
            Examined::New(Draft { folder: draft, hash, is_shipped, about, remarks }) => {
                let replaced = registry.latest(&entry.name).map(|latest| latest.label());
                let version = registry.next_version(&entry.name, about, is_shipped, hash)?;
                move_into_place(&draft, &version.folder(&self.folder))?;
                Admission::Added { label: registry.versions.push_mut(version).label(), replaced, remarks }
            }
        };
        match &admission {
            Admission::StillRetired => {}
            Admission::Unreadable(set_aside) | Admission::Failed(set_aside) => registry.put_aside(set_aside.clone()),
            Admission::Added { .. } | Admission::Unchanged | Admission::Returned => registry.reinstate(&entry.name),
        }
        Ok(admission)
    }
}

impl<G: Contest> Examiner<'_, G> {
    /// An error is not the entry's fault, and stops the command.
    fn examine(&self, entry: &LadderEntry, folder: PathBuf) -> Result<Examined> {
        let is_retired = self.registry.is_retired(&entry.name);
        if is_retired && !entry.is_given_by_itself() {
            return Ok(Examined::Settled(Admission::StillRetired));
        }
        let unreadable =
            |error: Error| Ok(Examined::Settled(Admission::Unreadable(set_aside(entry, &error.to_string(), ""))));
        let checked = match self.check_name(entry).and_then(|()| self.ladder.read_entry(entry, self.options)) {
            Ok(checked) => checked,
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => return unreadable(error),
        };
        fs::create_dir_all(&folder).on_file("create", &folder)?;
        match checked.write_into(&folder) {
            Err(error @ Error::File { action: "read", .. }) => return unreadable(error),
            written => written?,
        }
        let files = FileList::of_copy(&folder)?;
        let hash = files.hash()?;
        let mut remarks = checked.remarks;
        if let Some(latest) = self.registry.latest(&entry.name) {
            let kept = FileList::of_copy(&latest.folder(&self.ladder.folder)).unwrap_or_default();
            if latest.hash == hash && kept.hash()? == hash {
                return Ok(Examined::Settled(if is_retired { Admission::Returned } else { Admission::Unchanged }));
            }
            remarks.insert(0, format!("what has changed is {}", listed(files.differences(&kept), "and")));
        }
        let bot = match self.ladder.load_copy(&folder, "candidate".into(), self.options) {
            Err(error @ (Error::Faults(_) | Error::Input(_))) => return unreadable(error),
            loaded => loaded?,
        };
        let forfeits = match self.trial(&bot) {
            Err(error @ Error::File { action: "start", .. }) => return unreadable(error),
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
        Ok(Examined::New(Draft { folder, hash, is_shipped: self.is_shipped(entry), about: checked.about, remarks }))
    }

    fn is_shipped(&self, entry: &LadderEntry) -> bool {
        matches!(entry.source, EntrySource::Reference(_))
            && self.ladder.reader.catalog.has(&entry.origin().to_string_lossy())
    }

    /// Refuses an entry that would take the place of another bot.
    fn check_name(&self, entry: &LadderEntry) -> Result<()> {
        let holder = match entry.namesake(self.entries) {
            Some(other) => other.origin().display().to_string(),
            None if !entry.is_given_by_itself()
                && self.registry.latest(&entry.name).is_some_and(|latest| latest.is_shipped) =>
            {
                "a shipped bot on the ladder".into()
            }
            None => return Ok(()),
        };
        Err(Error::Input(format!("{} has the name of {holder}; rename it", entry.origin().display())))
    }

    /// The forfeits of a program in one game from each seat. These games count for nothing.
    fn trial(&self, bot: &LoadedBot<G>) -> Result<Vec<Forfeit>> {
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
fn set_aside(entry: &LadderEntry, cause: &str, error_output: &str) -> SetAside {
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
        found_in: entry.found_in.clone(),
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
