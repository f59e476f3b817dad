//! What the commands need of a game, to serve both with one body of code.

use crate::battle::{Battle, Rules};
use crate::bots::file::Manned;
use crate::error::{Error, Result};
use crate::input::text::{counted, printable};
use crate::output::print;
use crate::play::console::is_terminal;
use crate::play::watch::{Reel, Viewer};
use crate::realm::{Realm, RealmRules};
use crate::record::header::Header;
use crate::record::replay::Replay;
use crate::record::transcript::Entry;
use crate::report::Reported;

/// Where the watching of a game begins, and whether it plays by itself.
pub(super) struct Start {
    pub(super) round: Option<usize>,
    pub(super) at: Option<usize>,
    pub(super) auto: bool,
}

pub(super) trait Served: Reported + Manned {
    /// Who brought what, and how it ended.
    fn summary(&self, names: [&str; 2]) -> String;

    /// What `rules check` says of a sound ruleset.
    fn contents(rules: &Self::Rules) -> String;

    fn watch(header: &Header<Self>, entries: &[Entry<Self>], start: Start) -> Result<()>;

    fn replay_page(header: &Header<Self>, replay: &Replay<Self>) -> Result<String>;
}

impl Served for Battle {
    fn summary(&self, names: [&str; 2]) -> String {
        crate::view::summary::summary(self, names)
    }

    fn contents(rules: &Rules) -> String {
        format!(
            "{} is valid. Races: {}, creatures: {}, heroes: {}, spells: {}.\n",
            rules.name(),
            rules.races().len(),
            rules.units().len(),
            rules.heroes().len(),
            rules.spells().len(),
        )
    }

    fn watch(header: &Header<Self>, entries: &[Entry<Self>], start: Start) -> Result<()> {
        let reel = Reel::new(header, entries)?;
        let step = start.at.map(|at| at.min(entries.len())).or(start.round.map(|round| reel.start_of_round(round)));
        match step {
            _ if is_terminal() => Viewer::new(&reel, step.unwrap_or(reel.start_of_round(1)), start.auto).run(),
            Some(step) => print(&reel.screen(step, usize::MAX)?),
            None => reel.print_story(),
        }
    }

    fn replay_page(header: &Header<Self>, replay: &Replay<Self>) -> Result<String> {
        crate::view::html::replay::replay_page(header, replay)
    }
}

impl Served for Realm {
    fn summary(&self, names: [&str; 2]) -> String {
        crate::view::realm::summary::summary(self, names)
    }

    fn contents(RealmRules { laws, map, .. }: &RealmRules) -> String {
        let map = map.as_ref().map_or("Each game's seed generates its map.".into(), |map| {
            let (name, grid, objects) = (printable(&map.name), map.grid, counted(map.objects.len(), "object"));
            let levels = counted(usize::from(grid.levels), "level");
            format!("The map {name} is valid: {} by {} cells, {levels}, {objects}.", grid.width, grid.height)
        });
        format!(
            "{}Terrains: {}, buildings and studies: {}, skills: {}, artifacts: {}, kinds of object: {}.\n{map}\n",
            Battle::contents(&laws.battle),
            laws.terrains.ids().len(),
            laws.projects.ids().len(),
            laws.skills.ids().len(),
            laws.artifacts.ids().len(),
            laws.objects.ids().len(),
        )
    }

    fn watch(_: &Header<Self>, _: &[Entry<Self>], _: Start) -> Result<()> {
        Err(Error::Input("a game of the realm cannot be watched; use --verify or --json".into()))
    }

    fn replay_page(header: &Header<Self>, replay: &Replay<Self>) -> Result<String> {
        crate::view::html::realm_replay::replay_page(header, replay)
    }
}
