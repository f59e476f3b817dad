//! `muster init`

use std::path::{Path, PathBuf};

use crate::core::error::Result;
use crate::core::input::catalog::is_copy_of;
use crate::core::input::text::counted;
use crate::core::output::{print, replace_file, warn};
use crate::games::shipped::{BOTS, MAPS, RULESETS, TOURNAMENTS};

const EXAMPLES: [(&str, &str); 4] = [
    ("bots/example.toml", include_str!("../../bots/example.toml")),
    ("bots/example.py", include_str!("../../bots/example.py")),
    ("bots/example-realm.toml", include_str!("../../bots/example-realm.toml")),
    ("bots/example_realm.py", include_str!("../../bots/example_realm.py")),
];

const NEXT: &str = "\
A name such as tactical still means the built-in file, also after extends. Give a path to use your copy:
  muster tournament --rules configs/classic.toml --bots bots/example.toml,greedy --games 20
";

/// Write editable copies of the shipped rulesets, tournaments, maps and bots
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster init my-game")]
pub(super) struct Args {
    /// Where to write them. A file that is there already is kept
    #[arg(default_value = ".")]
    folder: PathBuf,
}

/// Each with its path, in the layout of the repository.
fn shipped() -> impl Iterator<Item = (PathBuf, &'static str)> {
    let catalogs = [("configs", &RULESETS), ("configs", &TOURNAMENTS), ("configs/maps", &MAPS), ("bots", &BOTS)];
    let files = catalogs.into_iter().flat_map(|(folder, catalog)| {
        catalog.shipped.iter().map(move |&(name, text)| (Path::new(folder).join(name).with_extension("toml"), text))
    });
    files.chain(EXAMPLES.map(|(path, text)| (path.into(), text)))
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let mut written = 0_usize;
        for (path, text) in shipped().map(|(path, text)| (self.folder.join(path), text)) {
            if path.symlink_metadata().is_err() {
                replace_file(&path, text.as_bytes())?;
                written += 1;
            } else if !is_copy_of(text, &path) {
                warn(&format!(
                    "{} is not the shipped file, and was kept; remove it to get a fresh copy",
                    path.display()
                ));
            }
        }
        let folder = crate::core::input::text::printable(&self.folder.display().to_string());
        print(&format!("Wrote {} under {folder}, in configs/ and bots/.\n{NEXT}", counted(written, "file")))
    }
}
