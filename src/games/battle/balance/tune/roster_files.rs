//! Giving a tune's numbers back in the designer's own spreadsheets.

use std::path::{Path, PathBuf};

use crate::core::error::Result;
use crate::core::input::catalog::OriginalFile;
use crate::core::output::folder::OutputFolder;
use crate::core::output::{is_same_file, warn};
use crate::core::prose::counted;
use crate::games::battle::engine::Rules;
use crate::games::battle::roster::RosterSheet;

/// A roster that a ruleset has figures from.
pub(crate) struct RosterFile {
    roster: RosterSheet,
    /// Of the tuned copy, in the folder of results.
    pub(crate) name: String,
    /// Whether the ruleset names it itself, and does not inherit it.
    is_own: bool,
}

/// What came of drafting the tuned rosters.
#[derive(Default)]
pub(crate) struct TunedRosters<'a> {
    /// The name of the one that the tuned ruleset is to name in the place of its own.
    pub(crate) own: Option<&'a str>,
    /// A sentence for each.
    pub(crate) notes: Vec<String>,
}

/// A copy keeps its name, unless that is `taken` or the copy would replace one of the rosters in the folder `out`.
pub(crate) fn open(original: &OriginalFile, out: Option<&Path>, taken: &[&str]) -> Result<Vec<RosterFile>> {
    let rosters = original.sheets.iter().map(RosterSheet::open).collect::<Result<Vec<RosterSheet>>>()?;
    let paths: Vec<PathBuf> = rosters.iter().map(|roster| roster.path().into()).collect();
    let mut files: Vec<RosterFile> = Vec::new();
    for (roster, value) in rosters.into_iter().zip(&original.sheets) {
        if !roster.is_used_in(&original.node) {
            continue;
        }
        let is_taken = |name: &str| {
            let mut names = taken.iter().copied().chain(files.iter().map(|file| file.name.as_str()));
            names.any(|other| other.eq_ignore_ascii_case(name))
                || out.is_some_and(|out| paths.iter().any(|path| is_same_file(path, &out.join(name))))
        };
        let mut name = roster.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        // Each pass gives a new name, and only so many are taken.
        while is_taken(&name) {
            name = format!("tuned-{name}");
        }
        let is_own = value.place.source.name == original.node.place.source.name;
        files.push(RosterFile { roster, name, is_own });
    }
    Ok(files)
}

/// A table that cannot be edited costs only a warning, since the tuned ruleset can hold the figures itself.
pub(crate) fn draft<'a>(
    files: &'a [RosterFile],
    original: &OriginalFile,
    tuned: &Rules,
    folder: &OutputFolder,
) -> Result<TunedRosters<'a>> {
    let document = tuned.document();
    let mut drafted = TunedRosters::default();
    for file in files {
        let edited = match file.roster.edited(&original.node, &document) {
            Ok(edited) => edited,
            Err(error) => {
                warn(&format!("{error}; the new figures are only in the tuned ruleset"));
                continue;
            }
        };
        folder.write(&file.name, &edited.bytes)?;
        if file.is_own {
            drafted.own = Some(&file.name);
        }
        let formulas = match edited.replaced_formulas {
            0 => String::new(),
            count => format!(" ({} replaced by a number)", counted(count, "formula")),
        };
        let cells = counted(edited.changed_cells, "cell");
        let path = folder.file(&file.name);
        drafted.notes.push(format!("Your roster, with {cells} changed{formulas}, is {}", path.display()));
    }
    Ok(drafted)
}
