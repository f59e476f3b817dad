//! The phrases that several of the realm's screens use.

use super::objects::object_card::colour_matters;
use crate::core::game::Side;
use crate::games::battle::engine::UnitId;
use crate::games::battle::ui::screens::narration::creatures;
use crate::games::realm::engine::View;
use crate::games::realm::engine::heroes::Army;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::{COLOURS, PublicRules, TerrainId};

pub(super) const NO_HERO: &str = "You have no hero; a tavern can Hire one.";

pub(super) fn troops_text(rules: &PublicRules, count: u32, unit: UnitId) -> String {
    creatures(count, &rules.battle[unit].name)
}

pub(super) fn army_text(rules: &PublicRules, army: &Army) -> String {
    if army.troops.is_empty() { "no troops".into() } else { army.text(rules) }
}

/// A site's keepers, with the stacks of one kind counted together.
pub(super) fn keepers_text(rules: &PublicRules, keepers: &Army) -> String {
    let mut merged = Army::default();
    for troop in &keepers.troops {
        merged.add(troop.unit, troop.count);
    }
    army_text(rules, &merged)
}

/// A site's name, with its colour where that matters.
pub(super) fn site_name(rules: &PublicRules, site: &Site) -> String {
    let Some(kind) = site.kind else { return "Castle".into() };
    let name = rules.objects.name(kind);
    if colour_matters(rules, kind) { format!("{name} ({})", COLOURS[usize::from(site.colour)]) } else { name.into() }
}

/// Whose a thing is, to follow its name. Empty if it is nobody's.
pub(super) fn owner_suffix(view: View<'_>, owner: Option<Side>) -> &'static str {
    match owner {
        Some(side) if side == view.side() => ", yours",
        Some(_) => ", the enemy's",
        None => "",
    }
}

pub(super) fn terrain_text(rules: &PublicRules, id: TerrainId) -> String {
    let name = rules.terrains.name(id);
    let terrain = &rules.terrains[id];
    match (terrain.cost, terrain.sail) {
        (Some(cost), _) => format!("{name}, {cost} movement a step"),
        (None, Some(cost)) => format!("{name}, {cost} movement a step by boat"),
        (None, None) => format!("{name}, which cannot be walked"),
    }
}

/// The rectangle between two corners.
pub(super) fn area_text([first, last]: [Spot; 2]) -> String {
    if first == last { format!("at {first}") } else { format!("between {first} and {last}") }
}
