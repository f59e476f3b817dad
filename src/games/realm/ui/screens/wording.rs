//! The realm's rules and figures in words, and the layout that its screens share.

use unicode_width::UnicodeWidthStr;

use super::objects::object_card::is_coloured;
use crate::core::input::text::{counted, listed};
use crate::core::prose::{indented, paragraph};
use crate::games::realm::engine::heroes::Army;
use crate::games::realm::engine::objects::Site;
use crate::games::realm::engine::rules::script::{Effect, Script};
use crate::games::realm::engine::rules::{AnySpell, COLOURS, Project, PublicRules, Service, Terrain};
use crate::ui::table::BOLD;

/// A label and its text.
pub(super) type Row = (String, String);

pub(super) const WIDEST_LABEL: usize = 26;

pub(super) fn heading(text: &str) -> String {
    format!("{BOLD}{}{BOLD:#}\n", paragraph(text).trim_end())
}

/// An item of a list, which may run over several lines.
pub(super) fn item(text: &str) -> String {
    indented(text, "  ", "      ")
}

/// Items whose first parts stand in a column.
pub(super) fn labelled(rows: impl IntoIterator<Item = Row>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let width = rows.iter().map(|row| row.0.width()).max().unwrap_or(0).min(WIDEST_LABEL);
    let line = |(label, text): &Row| {
        let (gap, margin) = (width.saturating_sub(label.width()), " ".repeat(width + 4));
        let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
        let rest: String = rest.lines().map(|line| indented(line, &margin, &margin)).collect();
        indented(&format!("{label}{:gap$}  {first}", ""), "  ", &margin) + &rest
    };
    rows.iter().map(line).collect()
}

/// The first of a screen's versions that fits `room` lines, or else the last.
pub(super) fn fitting(versions: impl IntoIterator<Item = String>, room: usize) -> String {
    let mut last = String::new();
    for version in versions {
        last = version;
        if last.lines().count() <= room {
            break;
        }
    }
    last
}

pub(super) fn army_text(rules: &PublicRules, army: &Army) -> String {
    let stacks: Vec<String> = army.texts(rules);
    if stacks.is_empty() { "no troops".into() } else { stacks.join(", ") }
}

/// What a building or a study does by its own figures. `usual_tax` is a week's, at the usual rate.
pub(super) fn project_effects(rules: &PublicRules, project: &Project, usual_tax: i64) -> Vec<String> {
    let when = |amount: i64, text: String| (amount > 0).then_some(text);
    let weekly = usual_tax * project.venue_percent / 100 + project.export;
    let service = project.opens.map(|service| match service {
        Service::Market => "trade in resources".to_owned(),
        Service::Tavern => "heroes for hire, rumours".into(),
        Service::Guild => "news of the enemy".into(),
        Service::Forge => "gear for troops".into(),
    });
    let effects = [
        when(weekly, format!("+{weekly} gold a week")),
        service,
        when(project.market_percent, "better prices".into()).filter(|_| project.opens.is_none()),
        when(project.gold_per_soldier, format!("+{} a week for each carouser at home", project.gold_per_soldier)),
        when(project.growth_percent, format!("+{}% recruits", project.growth_percent)),
        when(project.lodges, format!("room for {}", counted(project.lodges, "adventurer")))
            .filter(|_| rules.simulation.is_on),
        when(project.walls, format!("+{} Defence in a siege", project.walls)),
        when(project.teaches.0.iter().sum(), format!("{} to each hero who calls", project.teaches.text())),
        when(project.gives.0.iter().sum(), format!("{} for all", project.gives.text())),
        project.school.as_deref().map(|school| {
            let spells = rules.battle.spells().filter(|&spell| {
                let rank = rules.rank(AnySpell::Battle(spell));
                rank.school.as_deref() == Some(school) && i64::from(rank.level) <= rules.magic.studied_level
            });
            format!("every hero casts {}", listed(spells.map(|spell| &rules.battle[spell].name), "and"))
        }),
        project.commands.map(|race| format!("recruits of {}", rules.battle.race_name(race))),
    ];
    effects.into_iter().flatten().collect()
}

/// With the stacks of one kind counted together.
pub(super) fn keepers_text(rules: &PublicRules, keepers: &Army) -> String {
    let mut together = Army::default();
    keepers.troops.iter().for_each(|troop| together.add(troop.unit, troop.count));
    army_text(rules, &together)
}

pub(super) fn without_keepers(script: &Script) -> Script {
    let mut script = script.clone();
    script.effects.retain(|effect| !matches!(effect, Effect::Keepers(_)));
    script
}

/// With its colour, where that matters.
pub(super) fn site_name(rules: &PublicRules, site: &Site) -> String {
    match site.kind {
        Some(kind) if is_coloured(rules, kind) => {
            format!("{} ({})", rules.objects.name(kind), COLOURS[usize::from(site.colour)])
        }
        Some(kind) => rules.objects.name(kind).into(),
        None => "Castle".into(),
    }
}

pub(super) fn terrain_text(name: &str, terrain: &Terrain) -> String {
    match (terrain.cost, terrain.sail) {
        (Some(cost), _) => format!("{name}, {cost} movement a step"),
        (None, Some(cost)) => format!("{name}, {cost} movement a step by boat"),
        (None, None) => format!("{name}, which cannot be walked"),
    }
}
