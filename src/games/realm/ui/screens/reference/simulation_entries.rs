//! What `Look NAME` says of an adventurer's class or personality, a stronghold, a raider, or one of their symbols.

use super::entries::{entry, is_symbol};
use crate::core::input::names::fold;
use crate::games::realm::engine::rules::simulation::{
    AdventurerClassId, PersonalityId, StrongholdKindId, SupportEffect,
};
use crate::games::realm::engine::rules::{PublicRules, WalkerStats};
use crate::games::realm::ui::screens::layout::{LabelledRow, heading, row};
use crate::games::realm::ui::screens::map::simulation_symbols::SYMBOLS;

pub(super) fn names(rules: &PublicRules) -> impl Iterator<Item = &str> {
    let simulation = &rules.simulation;
    let strongholds = &simulation.strongholds;
    let classes = simulation.classes.ids().map(|id| simulation.classes.name(id));
    classes
        .chain(simulation.personalities.ids().map(|id| simulation.personalities.name(id)))
        .chain(strongholds.ids().flat_map(|id| [strongholds.name(id), &strongholds[id].raider_name]))
}

pub(super) fn look_up(rules: &PublicRules, name: &str) -> Option<String> {
    let simulation = &rules.simulation;
    let strongholds = &simulation.strongholds;
    if let Some(id) = simulation.classes.find(name) {
        return Some(class_entry(rules, id));
    }
    if let Some(id) = simulation.personalities.find(name) {
        let rows = [row("Has", personality_text(rules, id))];
        return Some(entry(simulation.personalities.name(id), "an adventurer's nature", rows));
    }
    if let Some(id) = strongholds.find(name) {
        let mut rows = vec![stats_row(strongholds[id].stats)];
        rows.extend(stronghold_rows(rules, id));
        return Some(entry(strongholds.name(id), "a stronghold", rows));
    }
    if let Some(id) = strongholds.ids().find(|&id| fold(&strongholds[id].raider_name) == fold(name)) {
        let sort = format!("a raider from the {}", strongholds.name(id));
        return Some(entry(&strongholds[id].raider_name, &sort, [stats_row(strongholds[id].raider)]));
    }
    let symbol =
        SYMBOLS.iter().find(|symbol| is_symbol(name, symbol.character) || fold(symbol.meaning) == fold(name))?;
    Some(heading(&format!("{} on the map: {}. Look X Y tells of one.", symbol.character, symbol.meaning)))
}

fn class_entry(rules: &PublicRules, id: AdventurerClassId) -> String {
    let class = &rules.simulation.classes[id];
    let mut rows = vec![stats_row(class.stats)];
    let support = support_text(SupportEffect { heals: class.heals, shields: class.shields });
    if !support.is_empty() {
        rows.push(row("Helps", support));
    }
    if class.screens {
        rows.push(row("Screens", "a weaker friend beside it"));
    }
    entry(rules.simulation.classes.name(id), "an adventurer, here at level 1", rows)
}

fn stats_row(WalkerStats { health, attack, armor, range, .. }: WalkerStats) -> LabelledRow {
    row("Body", format!("health {health}, attack {attack}, armor {armor}, range {range}"))
}

pub(crate) fn personality_text(rules: &PublicRules, id: PersonalityId) -> String {
    let personality = &rules.simulation.personalities[id];
    let figures = personality.figures;
    let raids = if personality.raids { "; raids strongholds unpaid" } else { "" };
    format!(
        "greed {}%, glory {}%, safety {}%, curiosity {}%; wants odds of {}%{raids}",
        figures.greed, figures.glory, figures.safety, figures.curiosity, figures.least_odds
    )
}

pub(crate) fn support_text(support: SupportEffect) -> String {
    let mut parts = Vec::new();
    if support.heals > 0 {
        parts.push(format!("heals {} damage", support.heals));
    }
    if support.shields > 0 {
        parts.push(format!("shields against {} damage", support.shields));
    }
    parts.join(", ")
}

pub(crate) fn stronghold_rows(rules: &PublicRules, id: StrongholdKindId) -> [LabelledRow; 2] {
    let stronghold = &rules.simulation.strongholds[id];
    let raider = &stronghold.raider_name;
    let figures = stronghold.figures;
    [
        row("Sends", format!("one {raider} every {} ticks, up to {}", figures.raid_ticks, figures.raiders)),
        row("To raze", format!("a party of {}; its hoard starts at {} gold", figures.party, figures.hoard)),
    ]
}
