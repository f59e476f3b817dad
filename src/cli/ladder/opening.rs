//! Opening or making a ladder, with the settings that flags give it.

use std::path::Path;

use crate::cli::external_options::ProcessFlags;
use crate::cli::options::RulesOption;
use crate::core::error::{Error, Result};
use crate::games::{Listing, Mode};
use crate::harness::Contest;
use crate::harness::bots::external::ProcessOptions;
use crate::harness::ladder::Ladder;
use crate::harness::logs::header::Ruleset;
use crate::harness::seed::read_seed;
use crate::harness::tournament::folder::RunFolder;
use crate::harness::tournament::secret_seed::random_seed;

/// The ladder keeps what these say, for later commands.
#[derive(clap::Args)]
pub(super) struct LadderFlags {
    #[command(flatten)]
    rules: RulesOption,
    /// The seed that every game's seed comes from [default: a secret one]
    #[arg(long, value_name = "S", value_parser = read_seed)]
    seed: Option<u64>,
    #[command(flatten)]
    processes: ProcessFlags,
}

/// What a command may do to a ladder's settings.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Read,
    Change,
    /// Or change them, if the ladder is there already.
    Create,
}

/// A ladder whose changes are yet to be saved, and what it imposes on its bots.
pub(super) struct OpenLadder<G: Contest> {
    pub(super) ladder: Ladder<G>,
    pub(super) options: ProcessOptions,
}

impl LadderFlags {
    /// The game of the ladder in `path`, or of the one that these flags would make there.
    pub(super) fn mode(&self, path: &Path) -> Result<Mode> {
        let folder = RunFolder { path: path.into() };
        if folder.is_ladder() { Mode::of_run(&folder) } else { Ok(Mode::of(&self.rules.node()?)) }
    }

    pub(super) fn open<G: Contest>(
        &self,
        listing: &Listing<G>,
        path: &Path,
        overrides: &[String],
        access: Access,
    ) -> Result<OpenLadder<G>> {
        let mut ladder = if access == Access::Create && !(RunFolder { path: path.into() }).is_ladder() {
            let ruleset = Ruleset::new(listing.check_rules_with(self.rules.node()?, overrides)?);
            Ladder::new(path, ruleset, self.seed.unwrap_or_else(random_seed), listing.bot_reader())?
        } else {
            let ladder = Ladder::open(path, listing.bot_reader())?;
            self.check_agrees(listing, &ladder, overrides)?;
            ladder
        };
        let has_changed = self.processes.apply_to(&mut ladder.settings);
        if has_changed && access == Access::Read {
            return Err(Error::Input(
                "a shard cannot change the ladder's settings; give them to muster ladder plan".into(),
            ));
        }
        if has_changed {
            ladder.check_settings_may_change()?;
        }
        let options = ladder.process_options()?;
        Ok(OpenLadder { ladder, options })
    }

    /// The rules and the seed are fixed, but the line that made a ladder may be given again.
    fn check_agrees<G: Contest>(&self, listing: &Listing<G>, ladder: &Ladder<G>, overrides: &[String]) -> Result<()> {
        let RulesOption { rules, mode, map } = &self.rules;
        let has_other_rules = if mode.is_some_and(|mode| mode.name() != G::NAME) {
            true
        } else if rules.is_some() || map.is_some() || !overrides.is_empty() {
            let ruleset = self.rules.node()?;
            Mode::of(&ruleset).name() != G::NAME
                || Ruleset::<G>::new(listing.check_rules_with(ruleset, overrides)?).fingerprint
                    != ladder.ruleset.fingerprint
        } else {
            false
        };
        let fixed = match self.seed {
            _ if has_other_rules => "other rules",
            Some(seed) if seed != ladder.settings.seed => "another seed",
            _ => return Ok(()),
        };
        let path = ladder.folder.path.display();
        Err(Error::Input(format!(
            "the ladder in {path} has {fixed}, which cannot change; leave that out, or start a new ladder"
        )))
    }
}
