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
use crate::core::output::folder_of;
use crate::harness::Contest;
use crate::harness::bots::file::BOT_FORMAT;
use crate::harness::bots::reference::BotReference;

impl<G: Contest> BotTuning<G> {
    /// Makes the folder of `path`, and refuses it if a file there would not give the same bot.
    pub(crate) fn check_file(&self, path: &Path) -> Result<()> {
        let folder = folder_of(path);
        fs::create_dir_all(folder).on_file("create", folder)?;
        let file = self.reader.catalog.resolve(parse_file(&self.file_text(path, &[])?, path)?)?;
        let read_back = self.reader.read(&file, &self.ruleset.rules, &self.processes);
        if read_back.is_ok_and(|bot| bot.data_hash == self.original.data_hash) {
            return Ok(());
        }
        Err(Error::Input(format!(
            "a path among the bot's overrides would lead elsewhere from {}; give it from the root, or put it in a bot's file",
            folder.display()
        )))
    }

    /// The text of the file at `path`, whose folder must exist.
    pub(crate) fn file_text(&self, path: &Path, values: &[Number]) -> Result<String> {
        let folder = folder_of(path);
        let BotReference { name_or_path, overrides: given } = BotReference::parse(&self.bot);
        let catalog = self.reader.catalog;
        let extends = if catalog.has(name_or_path) {
            Some(name_or_path.into())
        } else {
            path_from(folder, Path::new(name_or_path))
        };
        let extends =
            extends.ok_or_else(|| Error::Input(format!("no path leads from {} to the bot", folder.display())))?;

        let mut file = Map::new();
        file.insert("format".into(), (BOT_FORMAT as i64).into());
        file.insert("name".into(), self.tuned_name(path).into());
        file.insert("about".into(), format!("{}, tuned.", self.original.name).into());
        file.insert("extends".into(), extends.into());

        let mut changes = Node::empty_table(&Place::argument("--vary".into()));
        overrides::apply_all(&mut changes, "", &given)?;
        overrides::apply_all(&mut changes, "--vary ", &self.overrides(values))?;
        if let Value::Object(changes) = changes.to_json_with_fractions() {
            file.extend(changes);
        }
        Ok(to_toml(&file.into()))
    }

    /// The stem of `path`, unless a bot cannot have that name, or the original or a shipped bot has it.
    fn tuned_name(&self, path: &Path) -> String {
        let original = &self.original.name;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_usable =
            |name: &String| name_fault(name).is_none() && name != original && !self.reader.catalog.has(name);
        [stem, format!("{original}-tuned")].into_iter().find(is_usable).unwrap_or("tuned".into())
    }
}
