//! `muster replay --html`

use std::path::Path;

use crate::arena::folder::{GAMES, LOGS, MANIFEST, RULES, STANDINGS};
use crate::battle::Battle;
use crate::error::{Error, Result};
use crate::output::replace_file;
use crate::record::header::Header;
use crate::record::replay::Replay;
use crate::view::html::replay::replay_page;

/// `source` is the log, or the run's folder, that the game was read from.
pub(super) fn write(target: &Path, source: &Path, header: &Header<Battle>, replay: &Replay<Battle>) -> Result<()> {
    let is_target = |path: &Path| matches!((path.canonicalize(), target.canonicalize()), (Ok(a), Ok(b)) if a == b);
    let refuse = |what| Err(Error::Input(format!("{} is {what} being read; choose another name", target.display())));
    if source.is_file() && is_target(source) {
        return refuse("the log");
    }
    if [MANIFEST, RULES, GAMES, LOGS, STANDINGS].iter().any(|name| is_target(&source.join(name))) {
        return refuse("part of the run");
    }
    replace_file(target, replay_page(header, replay)?.as_bytes())
}
