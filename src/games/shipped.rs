//! The files of `configs/` and `bots/` that are built into the program.

use super::battle::engine::language::library;
use super::battle::engine::rules::FORMAT;
use super::battle::roster;
use crate::core::input::catalog::Catalog;
use crate::harness::bots::file::BOT_FORMAT;
use crate::harness::tournament::manifest::RUN_FORMAT;

pub(crate) const RULESETS: Catalog = Catalog {
    noun: "ruleset",
    newest_format: FORMAT,
    shipped: &[
        ("classic", include_str!("../../configs/classic.toml")),
        ("tactical", include_str!("../../configs/tactical.toml")),
        ("frontier", include_str!("../../configs/frontier.toml")),
        ("library.toml", library::TEXT),
        ("realm", include_str!("../../configs/realm.toml")),
        ("realm/battle.toml", include_str!("../../configs/realm/battle.toml")),
        ("realm/creatures.toml", include_str!("../../configs/realm/creatures.toml")),
        ("realm/spells.toml", include_str!("../../configs/realm/spells.toml")),
        ("realm/adventure-spells.toml", include_str!("../../configs/realm/adventure-spells.toml")),
        ("realm/skills.toml", include_str!("../../configs/realm/skills.toml")),
        ("realm/artifacts.toml", include_str!("../../configs/realm/artifacts.toml")),
        ("realm/life.toml", include_str!("../../configs/realm/life.toml")),
        ("realm/objects.toml", include_str!("../../configs/realm/objects.toml")),
    ],
    sheet_key: Some(roster::SHEET_KEY),
};

pub(crate) const MAPS: Catalog = Catalog {
    noun: "map",
    newest_format: 1,
    shipped: &[
        ("ford", include_str!("../../configs/maps/ford.toml")),
        ("undermountain", include_str!("../../configs/maps/undermountain.toml")),
        ("showcase", include_str!("../../configs/maps/showcase.toml")),
    ],
    sheet_key: None,
};

pub(crate) const TOURNAMENTS: Catalog = Catalog {
    noun: "tournament",
    newest_format: RUN_FORMAT,
    shipped: &[
        ("round-robin", include_str!("../../configs/round-robin.toml")),
        ("gauntlet", include_str!("../../configs/gauntlet.toml")),
        ("realm-round-robin", include_str!("../../configs/realm-round-robin.toml")),
    ],
    sheet_key: None,
};

pub(crate) const BOTS: Catalog = Catalog {
    noun: "bot",
    newest_format: BOT_FORMAT,
    shipped: &[
        ("random", include_str!("../../bots/random.toml")),
        ("greedy", include_str!("../../bots/greedy.toml")),
        ("search-fast", include_str!("../../bots/search-fast.toml")),
        ("search", include_str!("../../bots/search.toml")),
        ("search-deep", include_str!("../../bots/search-deep.toml")),
        ("expert-fast", include_str!("../../bots/expert-fast.toml")),
        ("expert", include_str!("../../bots/expert.toml")),
        ("expert-deep", include_str!("../../bots/expert-deep.toml")),
        ("easy", include_str!("../../bots/easy.toml")),
        ("medium", include_str!("../../bots/medium.toml")),
        ("hard", include_str!("../../bots/hard.toml")),
        ("rusher", include_str!("../../bots/rusher.toml")),
        ("skirmisher", include_str!("../../bots/skirmisher.toml")),
        ("caster", include_str!("../../bots/caster.toml")),
        ("economist", include_str!("../../bots/economist.toml")),
        ("raider", include_str!("../../bots/raider.toml")),
    ],
    sheet_key: None,
};

/// Opponents for a person, the easiest first.
pub(crate) const GENTLER_BOTS: [&str; 3] = ["easy", "medium", "hard"];
