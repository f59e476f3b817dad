//! `muster replay --html`

use std::path::Path;

use crate::arena::folder::ALL_FILES;
use crate::battle::Battle;
use crate::error::{Error, Result};
use crate::output::{is_same_file, replace_file};
use crate::record::header::Header;
use crate::record::replay::Replay;
use crate::view::html::replay::replay_page;

/// `source` is the log, or the run's folder, that the game was read from.
pub(super) fn write(target: &Path, source: &Path, header: &Header<Battle>, replay: &Replay<Battle>) -> Result<()> {
    let is_target = |path: &Path| is_same_file(path, target);
    let refuse = |what| Err(Error::Input(format!("{} is {what} being read; choose another name", target.display())));
    if source.is_file() && is_target(source) {
        return refuse("the log");
    }
    if ALL_FILES.iter().any(|name| is_target(&source.join(name))) {
        return refuse("part of the run");
    }
    replace_file(target, replay_page(header, replay)?.as_bytes())
}
