//! `muster init`: writing copies of the shipped files.

use std::path::{Path, PathBuf};

use crate::core::error::Result;
use crate::core::input::catalog::is_copy_of;
use crate::core::input::text::printable;
use crate::core::output::{print, replace_file, warn};
use crate::core::prose::counted;
use crate::games::shipped::{BOTS, MAPS, RULESETS, TOURNAMENTS};

/// Each with its path.
const EXAMPLES: [(&str, &str); 4] = [
    ("bots/example.toml", include_str!("../../bots/example.toml")),
    ("bots/example.py", include_str!("../../bots/example.py")),
    ("bots/example-realm.toml", include_str!("../../bots/example-realm.toml")),
    ("bots/example_realm.py", include_str!("../../bots/example_realm.py")),
];

const NEXT_STEPS: &str = "\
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

struct ShippedFile {
    /// In the layout of the repository.
    path: PathBuf,
    text: &'static str,
}

fn shipped_files() -> Vec<ShippedFile> {
    let mut files = Vec::new();
    for (folder, catalog) in
        [("configs", &RULESETS), ("configs", &TOURNAMENTS), ("configs/maps", &MAPS), ("bots", &BOTS)]
    {
        for &(name, text) in catalog.shipped {
            files.push(ShippedFile { path: Path::new(folder).join(name).with_extension("toml"), text });
        }
    }
    files.extend(EXAMPLES.map(|(path, text)| ShippedFile { path: path.into(), text }));
    files
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let mut written = 0_usize;
        for ShippedFile { path, text } in shipped_files() {
            let path = self.folder.join(path);
            // A link that leads nowhere counts as a file that is there.
            let is_free = path.symlink_metadata().is_err();
            if is_free {
                replace_file(&path, text.as_bytes())?;
                written += 1;
            } else if !is_copy_of(text, &path) {
                warn(&format!(
                    "{} is not the shipped file, and was kept; remove it to get a fresh copy",
                    path.display()
                ));
            }
        }
        let folder = printable(&self.folder.display().to_string());
        print(&format!("Wrote {} under {folder}, in configs/ and bots/.\n{NEXT_STEPS}", counted(written, "file")))
    }
}
