//! The file of a tuned bot. It extends the bot that was tuned, and holds only what differs.

use std::fs;
use std::path::Path;

use serde_json::{Map, Number, Value};

use super::BotTuning;
use crate::core::error::{Error, OnFile, Result};
use crate::core::input::catalog::{parse_file, path_from};
use crate::core::input::names::name_fault;
use crate::core::input::node::{Node, Place};
use crate::core::input::overrides;
use crate::core::input::toml_out::to_toml;
use crate::harness::Contest;
use crate::harness::bots::file::BOT_FORMAT;
use crate::harness::bots::reference::BotReference;

impl<G: Contest> BotTuning<G> {
    /// The text of the file at `path`, whose folder it makes. It is read back, so that no faulty file is written.
    pub(crate) fn file_text(&self, path: &Path, values: &[Number]) -> Result<String> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder).on_file("create", folder)?;
        let BotReference { name_or_path, overrides: given } = BotReference::parse(&self.bot);
        let catalog = self.reader.catalog;
        let extends = if catalog.has(name_or_path) {
            Some(name_or_path.into())
        } else {
            path_from(folder, Path::new(name_or_path))
        };
        let extends =
            extends.ok_or_else(|| Error::Input(format!("no path leads from {} to the bot", folder.display())))?;

        let original = self.reader.read(&self.bot_file, &self.ruleset.rules, self.processes)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_stem_usable = name_fault(&stem).is_none() && stem != original.name && !catalog.has(&stem);
        let mut file = Map::new();
        file.insert("format".into(), (BOT_FORMAT as i64).into());
        file.insert("name".into(), if is_stem_usable { stem.into() } else { "tuned".into() });
        file.insert("about".into(), format!("{}, tuned.", original.name).into());
        file.insert("extends".into(), extends.into());

        let mut changes = Node::empty_table(&Place::argument("--vary".into()));
        overrides::apply_all(&mut changes, "", &given)?;
        overrides::apply_all(&mut changes, "--vary ", &self.overrides(values))?;
        if let Value::Object(changes) = changes.to_json_with_fractions() {
            file.extend(changes);
        }
        let text = to_toml(&file.into());
        self.reader.read(&catalog.resolve(parse_file(&text, path)?)?, &self.ruleset.rules, self.processes)?;
        Ok(text)
    }
}
