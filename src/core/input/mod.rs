//! Reading what people write: text files, names, and TOML that remembers its lines.

pub(crate) mod catalog;
pub(crate) mod fields;
pub(crate) mod file;
pub(crate) mod lines;
pub(crate) mod merge;
pub(crate) mod names;
pub(crate) mod node;
pub(crate) mod overrides;
pub(crate) mod rounded;
pub(crate) mod sheet;
pub(crate) mod spreadsheet;
pub(crate) mod text;
pub(crate) mod toml_out;
pub(crate) mod unused;
