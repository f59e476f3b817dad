//! What the commands need of a game, to serve both with one body of code.

use crate::core::error::Result;
use crate::core::input::text::{counted, listed, printable};
use crate::games::battle::engine::{Battle, Rules};
use crate::games::realm::engine::{Realm, RealmRules};
use crate::games::report::Reported;
use crate::harness::logs::header::Header;
use crate::harness::logs::replay::Replay;
use crate::harness::play::Playable;

pub(super) trait Served: Reported + Playable {
    /// Who brought what, and how it ended.
    fn summary(&self, names: [&str; 2]) -> String;

    /// What `rules check` says of a sound ruleset.
    fn contents(rules: &Self::Rules) -> String;

    fn replay_page(header: &Header<Self>, replay: &Replay<Self>) -> Result<String>;
}

impl Served for Battle {
    fn summary(&self, names: [&str; 2]) -> String {
        crate::games::battle::ui::screens::summary::summary(self, names)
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
        crate::games::battle::ui::replay_page::replay_page(header, replay)
    }
}

impl Served for Realm {
    fn summary(&self, names: [&str; 2]) -> String {
        crate::games::realm::ui::screens::summary::summary(self, names)
    }

    fn contents(RealmRules { public: rules, map, .. }: &RealmRules) -> String {
        let map = map.as_ref().map_or("Each game's seed generates its map.".into(), |map| {
            let (name, grid, objects) = (printable(&map.name), map.grid, counted(map.objects.len(), "object"));
            let levels = counted(usize::from(grid.levels), "level");
            format!("The map {name} is valid: {} by {} cells, {levels}, {objects}.", grid.width, grid.height)
        });
        format!(
            "{}Terrains: {}, buildings and studies: {}, skills: {}, artifacts: {}, kinds of object: {}.\n{map}\n",
            Battle::contents(&rules.battle),
            rules.terrains.ids().len(),
            rules.projects.ids().len(),
            rules.skills.ids().len(),
            rules.artifacts.ids().len(),
            rules.objects.ids().len(),
        )
    }

    fn replay_page(header: &Header<Self>, replay: &Replay<Self>) -> Result<String> {
        crate::games::realm::ui::replay_page::replay_page(header, replay)
    }
}
