//! What a game tells the `muster` program about itself, and what the program works out from that.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use super::shipped::BOTS;
use super::{Mode, with_listing};
use crate::core::error::{Error, Result};
use crate::core::input::names::fold;
use crate::core::input::node::Node;
use crate::core::input::overrides;
use crate::core::input::unused::{UnusedKey, unused_overrides};
use crate::core::output::warn;
use crate::core::prose::listed;
use crate::harness::bots::file::{BotReader, BuiltInBots, ReadBuiltIn};
use crate::harness::logs::header::Header;
use crate::harness::logs::log::Log;
use crate::harness::logs::replay::Replay;
use crate::harness::tournament::folder::{RunFiles, RunFolder};
use crate::harness::tournament::results::{ReportPage, RunResults};
use crate::harness::{Contest, Statistics};
use crate::ui::report::plain_page;

/// A game's entry in the list of games.
pub(crate) struct Listing<G: Contest> {
    /// The shipped ruleset that is played unless another is named.
    pub(crate) default_rules: &'static str,
    /// The shipped tournament that is played unless another is named.
    pub(crate) default_tournament: &'static str,
    /// The table that marks a ruleset as this game's. The default game needs none.
    pub(crate) ruleset_table: Option<&'static str>,
    /// For a game that is played on a map: replaces the name of one, in a ruleset, with the map itself.
    pub(crate) load_map: Option<fn(&mut Node) -> Result<()>>,
    /// The keys of a ruleset that this game has no use for.
    pub(crate) unused_rules: fn(&Node) -> Vec<UnusedKey>,
    /// The tables of a bot's file that [`Listing::read_bot`] reads.
    pub(crate) bot_tables: &'static [&'static str],
    /// The keys of those tables that matter only in a game's set-up.
    pub(crate) bot_setup_keys: &'static [&'static str],
    pub(crate) read_bot: ReadBuiltIn<G>,
    /// What `rules check` says of a sound ruleset.
    pub(crate) describe_rules: fn(&G::Rules) -> String,
    /// Who brought what to a game, and how it ended, given the players' names.
    pub(crate) summary: fn(&G, [&str; 2]) -> String,
    pub(crate) replay_page: fn(&Header<G>, &Replay<G>) -> Result<String>,
    pub(crate) report_page: ReportPage<G>,
}

impl<G: Contest> Listing<G> {
    /// [`Listing::check_rules`], after `--set` overrides.
    pub(crate) fn check_rules_with<S: AsRef<str>>(&self, ruleset: Node, overrides: &[S]) -> Result<Arc<G::Rules>> {
        self.check_rules_for_job(ruleset, overrides, &[])
    }

    /// As [`Listing::check_rules_with`], for a job that has no use for some more keys.
    pub(crate) fn check_rules_for_job<S: AsRef<str>>(
        &self,
        mut ruleset: Node,
        overrides: &[S],
        unused_by_job: &[UnusedKey],
    ) -> Result<Arc<G::Rules>> {
        self.override_rules(&mut ruleset, overrides, unused_by_job)?;
        self.check_rules(ruleset)
    }

    /// Applies `--set` overrides, and warns of those that change nothing in this game, or in a job without use for
    /// some more keys. The ruleset is sound with them, so they are not refused.
    pub(crate) fn override_rules<S: AsRef<str>>(
        &self,
        ruleset: &mut Node,
        overrides: &[S],
        unused_by_job: &[UnusedKey],
    ) -> Result<()> {
        let mode = Mode::of(ruleset);
        overrides::apply_all(ruleset, "--set ", overrides)?;
        if Mode::of(ruleset) != mode {
            let other = Mode::of(ruleset).name();
            return Err(Error::Input(format!(
                "--set names a key of the {other}, and these rules are for the {}",
                mode.name()
            )));
        }
        for fault in unused_overrides(ruleset, &[&(self.unused_rules)(ruleset), unused_by_job].concat()) {
            warn(&fault.to_string());
        }
        Ok(())
    }

    /// Loads a ruleset's map, and checks the whole.
    pub(crate) fn check_rules(&self, mut ruleset: Node) -> Result<Arc<G::Rules>> {
        if let Some(other) = Mode::marked_in(&ruleset).map(Mode::name).filter(|&name| name != G::NAME) {
            return Err(self.wrong_game(other));
        }
        if let Some(load_map) = self.load_map {
            load_map(&mut ruleset)?;
        }
        G::read_rules(&ruleset).map(Arc::new)
    }

    /// The error for a ruleset that is of the `other` game.
    pub(crate) fn wrong_game(&self, other: &str) -> Error {
        Error::Input(format!(
            "that is a ruleset of the {other}, and this takes one of the {}, such as {}",
            G::NAME,
            self.default_rules
        ))
    }

    pub(crate) fn bot_reader(&self) -> BotReader<G> {
        let all_tables = Mode::ALL.into_iter().flat_map(|mode| with_listing!(mode, listing => listing.bot_tables));
        let other_tables = all_tables.copied().filter(|table| !self.bot_tables.contains(table)).collect();
        let built_in = BuiltInBots {
            read: self.read_bot,
            own_tables: self.bot_tables,
            other_tables,
            setup_keys: self.bot_setup_keys,
        };
        BotReader { catalog: &BOTS, built_in: Some(built_in) }
    }

    // These three need nothing of the listing but its type, which `with_listing!` gives no other way to name.

    pub(crate) fn open_log(&self, path: &Path) -> Result<Log<G>> {
        Log::open(path)
    }

    fn name(&self) -> &'static str {
        G::NAME
    }

    fn result_files(&self) -> &'static [&'static str] {
        G::Statistics::FILES
    }
}

impl Mode {
    pub(crate) fn name(self) -> &'static str {
        with_listing!(self, listing => listing.name())
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.name() == fold(name))
    }

    /// The game that a ruleset is for.
    pub(crate) fn of(ruleset: &Node) -> Self {
        Self::marked_in(ruleset).unwrap_or(Self::DEFAULT)
    }

    /// The game that a run is of.
    pub(crate) fn of_run(run: &RunFolder) -> Result<Self> {
        let Some(stated) = run.stated_game()? else { return Ok(Self::DEFAULT) };
        let name = stated.text().unwrap_or_default();
        let choices = listed(Self::ALL.map(Self::name), "or");
        Self::named(name).ok_or_else(|| stated.place.fault(format!("the run's mode must be {choices}")).into())
    }

    pub(crate) fn default_rules(self) -> &'static str {
        with_listing!(self, listing => listing.default_rules)
    }

    pub(crate) fn default_tournament(self) -> &'static str {
        with_listing!(self, listing => listing.default_tournament)
    }

    pub(super) fn has_maps(self) -> bool {
        with_listing!(self, listing => listing.load_map.is_some())
    }

    fn marked_in(ruleset: &Node) -> Option<Self> {
        Self::ALL.into_iter().find(|&mode| {
            let table = with_listing!(mode, listing => listing.ruleset_table);
            table.is_some_and(|table| ruleset.get(table).is_some())
        })
    }
}

/// The files that a run of `G`, or of any listed game, may have.
pub(crate) fn run_files<G: Contest>() -> RunFiles {
    let of_listed_games = Mode::ALL.into_iter().flat_map(|mode| with_listing!(mode, listing => listing.result_files()));
    RunFiles::with(of_listed_games.chain(G::Statistics::FILES).copied())
}

/// A finished run's `report.html`: the game's own page if it is listed, and else the plain one.
pub(crate) fn report_page<G: Contest>(results: &RunResults<G>) -> Result<String> {
    // `G` may come from another crate and so have no listing. Only the listing of its own type accepts the downcast.
    let of_any_game: &dyn Any = results;
    let own_page = Mode::ALL
        .into_iter()
        .find_map(|mode| with_listing!(mode, listing => of_any_game.downcast_ref().map(listing.report_page)));
    own_page.unwrap_or_else(|| Ok(plain_page(results)))
}
