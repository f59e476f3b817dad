//! Players' profiles: one file each, changed only under a lock and replaced in one step.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::engine::{Career, Improvement, ProgressSettings};
use crate::core::error::{Error, OnFile, Result};
use crate::core::input::catalog::read_file;
use crate::core::input::fields::{self, check_format};
use crate::core::input::names::fold;
use crate::core::input::node::Node;
use crate::core::input::text::quoted;
use crate::core::input::toml_out::{inline, to_toml};
use crate::core::output::replace_file;
use crate::harness::play::player_names::file_stem;

const FORMAT: i128 = 1;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Profile {
    pub(crate) name: String,
    pub(crate) career: Career,
    /// Each battle that has paid this profile, and how many of that battle's points have been spent.
    pub(crate) paid: Vec<(String, usize)>,
}

/// What one battle owes one player, so far.
pub(crate) struct Earnings {
    pub(crate) gold: i64,
    pub(crate) experience: i64,
    pub(crate) improvements: Vec<Improvement>,
}

impl Profile {
    fn read(path: &Path) -> Result<Self> {
        read_file(path).and_then(|node| Self::from_node(&node)).map_err(|error| {
            Error::Input(format!("cannot use the profile, which is left as it is; mend it or move it away: {error}"))
        })
    }

    pub(crate) fn from_node(node: &Node) -> Result<Self> {
        check_format(node, FORMAT)?;
        fields::read(node, "the profile", |fields| {
            fields.required("format");
            let paid = fields.names("paid", usize::MAX).into_iter().map(|(entry, place)| {
                let parsed = entry.split_once('/').and_then(|(id, points)| Some((fold(id), points.parse().ok()?)));
                parsed.unwrap_or_else(|| {
                    fields.fault_at(place, format!("{} is not a paid battle, such as \"1f2e/0\"", quoted(entry)));
                    Default::default()
                })
            });
            let paid = paid.collect();
            Self { name: fields.name("name").unwrap_or_default().into(), career: Career::read(fields), paid }
        })
    }

    fn write(&self, path: &Path) -> Result<()> {
        let mut document = json!({ "format": FORMAT as i64, "name": self.name });
        for (key, number) in self.career.fields() {
            document[key] = number.into();
        }
        let paid = self.paid.iter().map(|(id, points)| format!("    {},\n", inline(&format!("{id}/{points}").into())));
        let note = "# Battles that have paid, with the points spent after each. None pays twice.";
        let text = format!("{}\n{note}\npaid = [\n{}]\n", to_toml(&document), paid.collect::<String>());
        replace_file(path, text.as_bytes())
    }
}

/// The profiles in one folder.
pub(crate) struct Profiles<'a>(pub(crate) &'a Path);

impl<'a> Profiles<'a> {
    pub(crate) fn in_folder(folder: &'a Path) -> Self {
        Self(folder)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.join(file_stem(name) + ".toml")
    }

    /// A player's profile, if there is one.
    pub(crate) fn find(&self, name: &str) -> Result<Option<Profile>> {
        let path = self.path(name);
        path.try_exists().on_file("read", &path)?.then(|| Profile::read(&path)).transpose()
    }

    /// Every profile, or what is wrong with it, in the order of their files.
    pub(crate) fn all(&self) -> Result<Vec<Result<Profile>>> {
        if !self.0.exists() {
            return Ok(Vec::new());
        }
        let entries = fs::read_dir(self.0).on_file("read", self.0)?.flatten().map(|entry| entry.path());
        let mut paths: Vec<PathBuf> =
            entries.filter(|path| path.extension().is_some_and(|end| end == "toml")).collect();
        paths.sort();
        Ok(paths.iter().map(|path| Profile::read(path)).collect())
    }

    /// Changes a profile, which starts from `first_career` if there is none yet.
    pub(crate) fn update(
        &self,
        name: &str,
        first_career: Career,
        change: impl FnOnce(&mut Profile),
    ) -> Result<Profile> {
        fs::create_dir_all(self.0).on_file("create", self.0)?;
        let lock_path = self.0.join(".lock");
        let lock = File::create(&lock_path).on_file("write", &lock_path)?;
        lock.lock().on_file("lock", &lock_path)?;
        let before = self.find(name)?;
        let mut profile =
            before.clone().unwrap_or(Profile { name: name.into(), career: first_career, paid: Vec::new() });
        change(&mut profile);
        if before.as_ref() != Some(&profile) {
            profile.write(&self.path(name))?;
        }
        Ok(profile)
    }
}

impl Profile {
    /// Adds what a battle owes and has not paid yet. It adds to the profile as it is now, so a
    /// battle that ended in the meantime still counts.
    pub(crate) fn add_earnings(&mut self, battle: &str, earnings: &Earnings, progress: &ProgressSettings) {
        let index = self.paid.iter().position(|(id, _)| id == battle).unwrap_or_else(|| {
            self.career.reward(earnings.gold, earnings.experience, progress);
            self.paid.push((battle.into(), 0));
            self.paid.len() - 1
        });
        for &improvement in earnings.improvements.iter().skip(self.paid[index].1) {
            self.career.improve(improvement);
            self.paid[index].1 += 1;
        }
    }
}
