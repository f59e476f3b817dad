//! What the commands need of a game, to serve both with one body of code.

use crate::battle::{Battle, Rules};
use crate::error::Result;
use crate::input::text::{counted, listed, printable};
use crate::play::Playable;
use crate::realm::{Realm, RealmRules};
use crate::record::header::Header;
use crate::record::replay::Replay;
use crate::report::Reported;

pub(super) trait Served: Reported + Playable {
    /// Who brought what, and how it ended.
    fn summary(&self, names: [&str; 2]) -> String;

    /// What `rules check` says of a sound ruleset.
    fn contents(rules: &Self::Rules) -> String;

    fn replay_page(header: &Header<Self>, replay: &Replay<Self>) -> Result<String>;
}

impl Served for Battle {
    fn summary(&self, names: [&str; 2]) -> String {
        crate::view::summary::summary(self, names)
    }

    fn contents(rules: &Rules) -> String {
        // A misspelt race is a new one, which only its name gives away.
        let races = rules.races().map(|race| format!("{} {}", rules.race_name(race), rules.units_of(race).len()));
        format!(
            "{} is valid. Races: {}, creatures: {}, heroes: {}, spells: {}.\nCreatures by race: {}.\n",
            rules.name(),
            rules.races().len(),
            rules.units().len(),
            rules.heroes().len(),
            rules.spells().len(),
            listed(races, "and"),
        )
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

    fn replay_page(header: &Header<Self>, replay: &Replay<Self>) -> Result<String> {
        crate::view::html::realm_replay::replay_page(header, replay)
    }
}
