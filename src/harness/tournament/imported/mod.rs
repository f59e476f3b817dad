//! Games read from CSV and PGN files, whichever program wrote them.

mod csv_rows;
mod importer;
mod layout;
mod numbers;
mod pgn;
mod pgn_tokens;
mod players;
mod seat_words;
mod seeds;
mod selection;
mod suggestion;
mod winners;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use self::csv_rows::CsvGameReader;
use self::importer::Importer;
pub(crate) use self::layout::{ColumnFlags, ResultColumns};
use self::layout::{Layout, NamedLayout};
pub(crate) use self::selection::Selection;
use crate::core::error::{Error, Result};
use crate::core::input::spreadsheet::{Heading, Spreadsheet};
use crate::core::input::text::{MEGABYTE, decode, quoted, read_limited};
use crate::stats::crosstable::RatedGame;
use crate::stats::ratings::SeatModel;

const MOST_BYTES: u64 = 1000 * MEGABYTE;

pub(crate) struct ImportedGames {
    /// In order of appearance.
    pub(crate) names: Vec<String>,
    /// With each cluster's games next to each other.
    pub(crate) games: Vec<RatedGame>,
    /// For each player, the games lost with `forfeit` in a column `reason`.
    pub(crate) forfeits: Vec<u64>,
    pub(crate) notices: Vec<String>,
    /// Whether every file has the columns of a tournament's `games.csv`.
    pub(crate) are_of_bots: bool,
}

impl ImportedGames {
    /// Reads the files as one list of games, holding one file at a time.
    pub(crate) fn read(paths: &[PathBuf], flags: &ColumnFlags, selection: Selection, seat: SeatModel) -> Result<Self> {
        check_distinct(paths)?;
        let mut files = FileReader {
            flags,
            seat,
            layouts: flags.layouts(paths.len() > 1),
            importer: Importer::new(selection),
            used: UsedFlags::default(),
            unmet_flags: None,
        };
        for path in paths {
            files.read(path)?;
        }
        files.check_flags_were_used()?;
        let sources = if let [only] = paths { only.display().to_string() } else { "each of the files".into() };
        files.importer.finish(&sources)
    }
}

fn check_distinct(paths: &[PathBuf]) -> Result<()> {
    let mut seen = HashSet::new();
    match paths.iter().find(|path| path.is_file() && path.canonicalize().is_ok_and(|real| !seen.insert(real))) {
        Some(again) => {
            Err(Error::Input(format!("{} is named twice, which would count its games twice", again.display())))
        }
        None => Ok(()),
    }
}

/// Which flags some file has had the columns for.
#[derive(Default)]
struct UsedFlags {
    layout: bool,
    cluster: bool,
    neutral: bool,
}

struct FileReader<'a> {
    flags: &'a ColumnFlags,
    seat: SeatModel,
    /// Those that a CSV file may have, the preferred first.
    layouts: Vec<NamedLayout>,
    importer: Importer,
    used: UsedFlags,
    /// Why the first CSV file that was read without the flags did not fit them.
    unmet_flags: Option<Error>,
}

impl FileReader<'_> {
    fn read(&mut self, path: &Path) -> Result<()> {
        let source = path.display().to_string();
        let mut bytes = read_limited(path, MOST_BYTES)?;
        if encoding_rs::Encoding::for_bom(&bytes).is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8) {
            bytes = decode(path, bytes)?.into_bytes();
        }
        if pgn::is_pgn(path, &bytes) {
            return pgn::read(&source, &bytes, &mut self.importer);
        }
        let text = decode(path, bytes)?;
        let mut sheet = Spreadsheet::open(source, &text, |heading| layout::rank(heading, &self.layouts));
        let Some(named) = self.layouts.iter().find(|named| named.fits(sheet.heading())) else {
            return Err(suggestion::refusal(&sheet, self.flags));
        };
        if self.flags.names_columns() && !named.is_from_flags && self.unmet_flags.is_none() {
            self.unmet_flags = Some(suggestion::refusal(&sheet, self.flags));
        }
        let layout = Layout::find(&sheet, named, self.flags)?;
        self.used.layout |= named.is_from_flags;
        self.used.cluster |= layout.seed.is_some();
        self.used.neutral |= layout.neutral.is_some();
        self.importer.are_of_bots &= layout.is_own;
        for notice in self.column_notices(sheet.heading(), named, &layout) {
            self.importer.add_notice(notice);
        }
        CsvGameReader::new(&sheet, layout).read(&mut sheet, &mut self.importer, usize::MAX)
    }

    /// Points out columns that may not be read as the user expects.
    fn column_notices(&self, heading: &Heading, named: &NamedLayout, layout: &Layout) -> Vec<String> {
        let mut notices = Vec::new();
        if layout.seed.is_some() && !layout.is_own && self.flags.cluster.is_none() {
            notices.push(
                "Games with the same value in the column seed count as sharing their luck. \
                 If they do not, add --cluster none."
                    .into(),
            );
        }
        if self.seat == SeatModel::Fitted && layout.neutral.is_none() && heading.has("neutral") {
            notices
                .push("The column neutral was not read. With --neutral neutral, its games have no first seat.".into());
        }
        if named.is_crossed() {
            let [first, second] = named.players.each_ref().map(|title| quoted(title));
            notices.push(format!(
                "The column {} counts for {first}, though its title speaks of {second}. If it should not, \
                 every result is upside down: swap the two --players.",
                quoted(named.result.columns()[0])
            ));
        }
        notices
    }

    /// A flag that no file has a use for is likely a slip.
    fn check_flags_were_used(&mut self) -> Result<()> {
        if self.flags.names_columns() && !self.used.layout {
            let for_pgn = || Error::Input("PGN has no columns to name; leave out the flags that name them".into());
            return Err(self.unmet_flags.take().unwrap_or_else(for_pgn));
        }
        let unused_cluster = self.flags.cluster_column().filter(|_| !self.used.cluster).map(|name| ("--cluster", name));
        let unused_neutral =
            self.flags.neutral.as_deref().filter(|_| !self.used.neutral).map(|name| ("--neutral", name));
        match unused_cluster.or(unused_neutral) {
            Some((flag, name)) => Err(Error::Input(format!("{flag}: there is no column {}", quoted(name)))),
            None => Ok(()),
        }
    }
}
