//! The rules' entry for a calling, a personality, a stronghold or its raider, and for a symbol of the living map.

use crate::core::input::names::fold;
use crate::games::realm::engine::rules::simulation::{PersonalityId, StrongholdKindId, SupportEffect};
use crate::games::realm::engine::rules::{PublicRules, WalkerStats};
use crate::games::realm::ui::screens::map::simulation_symbols::SYMBOLS;
use crate::games::realm::ui::screens::wording::{Row, heading, labelled};

pub(crate) fn names(rules: &PublicRules) -> impl Iterator<Item = &str> {
    let simulation = &rules.simulation;
    (simulation.classes.ids().map(|id| simulation.classes.name(id)))
        .chain(simulation.personalities.ids().map(|id| simulation.personalities.name(id)))
        .chain(
            simulation
                .strongholds
                .ids()
                .flat_map(|id| [simulation.strongholds.name(id), &simulation.strongholds[id].raider_name]),
        )
}

fn body_row(body: WalkerStats) -> Row {
    (
        "Body".into(),
        format!("health {}, attack {}, armor {}, range {}", body.health, body.attack, body.armor, body.range),
    )
}

pub(crate) fn temper_text(rules: &PublicRules, id: PersonalityId) -> String {
    let (temper, raids) = (rules.simulation.personalities[id].figures, rules.simulation.personalities[id].raids);
    format!(
        "greed {}%, glory {}%, safety {}%, curiosity {}%; wants odds of {}%{}",
        temper.greed,
        temper.glory,
        temper.safety,
        temper.curiosity,
        temper.least_odds,
        if raids { "; raids strongholds unpaid" } else { "" }
    )
}

pub(crate) fn boon_text(boon: SupportEffect) -> String {
    let parts = [(boon.heals, "heals"), (boon.shields, "shields against")].into_iter().filter(|part| part.0 > 0);
    parts.map(|(amount, does)| format!("{does} {amount} damage")).collect::<Vec<_>>().join(", ")
}

pub(crate) fn lair_rows(rules: &PublicRules, id: StrongholdKindId) -> [Row; 2] {
    let (lair, figures) = (&rules.simulation.strongholds[id], rules.simulation.strongholds[id].figures);
    [
        (
            "Sends".into(),
            format!("one {} every {} ticks, up to {}", lair.raider_name, figures.raid_ticks, figures.raiders),
        ),
        ("To raze".into(), format!("a party of {}; its hoard starts at {} gold", figures.party, figures.hoard)),
    ]
}

pub(crate) fn entry(rules: &PublicRules, name: &str) -> Option<String> {
    let simulation = &rules.simulation;
    let card = |name: &str, sort: &str, rows: Vec<Row>| heading(&format!("{name}: {sort}")) + &labelled(rows);
    if let Some(id) = simulation.classes.find(name) {
        let calling = &simulation.classes[id];
        let help = Some(boon_text(SupportEffect { heals: calling.heals, shields: calling.shields }))
            .filter(|help| !help.is_empty());
        let screens = calling.screens.then(|| ("Screens".into(), "a weaker friend beside it".into()));
        let rows = [body_row(calling.stats)].into_iter().chain(help.map(|help| ("Helps".into(), help))).chain(screens);
        return Some(card(simulation.classes.name(id), "an adventurer, here at level 1", rows.collect()));
    }
    if let Some(id) = simulation.personalities.find(name) {
        return Some(card(
            simulation.personalities.name(id),
            "an adventurer's nature",
            vec![("Has".into(), temper_text(rules, id))],
        ));
    }
    if let Some(id) = simulation.strongholds.find(name) {
        let rows = [body_row(simulation.strongholds[id].stats)].into_iter().chain(lair_rows(rules, id));
        return Some(card(simulation.strongholds.name(id), "a stronghold", rows.collect()));
    }
    if let Some(id) =
        simulation.strongholds.ids().find(|&id| fold(&simulation.strongholds[id].raider_name) == fold(name))
    {
        let (lair, sort) =
            (&simulation.strongholds[id], format!("a raider from the {}", simulation.strongholds.name(id)));
        return Some(card(&lair.raider_name, &sort, vec![body_row(lair.raider)]));
    }
    let is_meant = |&(symbol, meaning): &(char, &str)| name.chars().eq([symbol]) || fold(meaning) == fold(name);
    let (symbol, meaning) = SYMBOLS.into_iter().find(is_meant)?;
    Some(heading(&format!("{symbol} on the map: {meaning}. Look X Y tells of one.")))
}
