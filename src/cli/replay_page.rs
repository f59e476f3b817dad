//! `muster replay --html`

use std::path::Path;

use super::mode::Served;
use crate::arena::folder::ALL_FILES;
use crate::error::{Error, Result};
use crate::input::text::read_text;
use crate::output::{has_content, is_same_file, replace_file};
use crate::record::header::Header;
use crate::record::log::MOST_LOG_BYTES;
use crate::record::replay::Replay;

/// `source` is the log, or the run's folder, that the game was read from.
pub(super) fn write<G: Served>(target: &Path, source: &Path, header: &Header<G>, replay: &Replay<G>) -> Result<()> {
    let is_target = |path: &Path| is_same_file(path, target);
    let refuse = |what| Err(Error::Input(format!("{} is {what} being read; choose another name", target.display())));
    if source.is_file() && is_target(source) {
        return refuse("the log");
    }
    if ALL_FILES.iter().any(|name| is_target(&source.join(name))) {
        return refuse("part of the run");
    }
    let is_page = |text: String| text.trim_start().starts_with('<');
    if has_content(target) && !read_text(target, MOST_LOG_BYTES).is_ok_and(is_page) {
        return Err(Error::Input(format!("{} exists and is not a page; choose another name", target.display())));
    }
    replace_file(target, G::replay_page(header, replay)?.as_bytes())
}
