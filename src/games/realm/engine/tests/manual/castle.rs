//! What the manual says of buildings, studies and gear.

use super::page::Page;
use super::wording::{row, share, wares, with_commas};
use crate::core::prose::{capitalized, counted, listed};
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::rules::{Bonus, Bonuses, ProjectId, PublicRules, Resource, Service};

pub(super) fn projects(page: &mut Page) {
    let rules = page.rules.clone();
    for (noun, is_knowledge) in [("Building", false), ("Study", true)] {
        let projects = rules.projects.ids().filter(|&id| rules.projects[id].is_knowledge == is_knowledge);
        let rows: Vec<String> = projects.map(|id| project_row(&rules, id)).collect();
        page.has_table(&format!("| {noun} | Gold | Also costs | Needs | Gives |"), &rows);
    }
    page.says(&format!("need no building: {}.", recruits(&rules, None).unwrap_or_default()));
    page.says(&format!("recruits come at {} of their growth", share(rules.growth.foreign_recruits_percent)));
}

fn project_row(rules: &PublicRules, id: ProjectId) -> String {
    let project = &rules.projects[id];
    let needs: Vec<&str> = project.needs.iter().map(|&needed| rules.projects.name(needed)).collect();
    row(&[
        rules.projects.name(id).into(),
        if project.is_found { "found".into() } else { with_commas(project.cost[Resource::Gold]) },
        wares(&project.cost),
        needs.join(", "),
        capitalized(&benefits(rules, id).join("; ")),
    ])
}

fn benefits(rules: &PublicRules, id: ProjectId) -> Vec<String> {
    let project = &rules.projects[id];
    let if_any = |figure: i64, text: &str| (figure > 0).then(|| text.replace('#', &with_commas(figure)));
    let growth = if project.grows_dwellings { "+#% recruits, those from dwellings too" } else { "+#% recruits" };
    let benefits = [
        project.opens.map(|service| service_text(rules, service)),
        (project.opens.is_none() && project.market_percent > 0).then(|| "better prices".into()),
        if_any(project.venue_percent, "#% of the usual tax a week"),
        if_any(project.gold_per_soldier, "# a week for each creature in the castle that drinks"),
        if_any(project.lodges, &format!("room for {}", counted(project.lodges, "more adventurer"))),
        if_any(project.export, "exports of # a week"),
        recruits(rules, Some(id)),
        if_any(project.growth_percent, growth),
        if_any(project.walls, "+# Defence in a fight for the castle"),
        bonuses_text(&project.gives).map(|bonuses| format!("{bonuses} for all heroes and troops")),
        if_any(project.gives[Bonus::Spellbook], "spellbooks for all heroes"),
        bonuses_text(&project.teaches).map(|bonuses| format!("{bonuses} to each hero who visits")),
        (project.school.as_ref())
            .map(|school| format!("all heroes know the {school} spells up to level {}", rules.magic.studied_level)),
        project.commands.map(|race| format!("recruits of the race {}", rules.battle.race_name(race))),
    ];
    benefits.into_iter().flatten().collect()
}

fn service_text(rules: &PublicRules, service: Service) -> String {
    match service {
        Service::Market => "trade".into(),
        Service::Tavern => format!("up to {} heroes; each week a rumour of an unfound site", rules.general.most_heroes),
        Service::Guild => "a report of the rival's gold, army worth, worth, heroes, mines and buildings".into(),
        Service::Forge => "gear".into(),
    }
}

/// The lords' own kinds that need this building, or that need none.
fn recruits(rules: &PublicRules, building: Option<ProjectId>) -> Option<String> {
    let kind_text = |unit: UnitId| {
        let name = &rules.battle[unit].name;
        match rules.base_of(unit) {
            base if base == unit => format!("{name} ({} a week)", rules.creature(unit).growth),
            base => format!("{name} (upgraded {})", rules.battle[base].name),
        }
    };
    let kinds = rules.playable_races().flat_map(|race| rules.battle.units_of(race)).copied();
    let kinds: Vec<String> = kinds.filter(|&unit| rules.creature(unit).needs == building).map(kind_text).collect();
    (!kinds.is_empty()).then(|| listed(kinds, "or"))
}

/// "+1 Attack and +5% Health"
fn bonuses_text(bonuses: &Bonuses) -> Option<String> {
    let texts = bonuses.entries().filter(|&(bonus, _)| bonus != Bonus::Spellbook).map(|(bonus, amount)| {
        match bonus.title().strip_suffix(" Percent") {
            Some(name) => format!("+{amount}% {}", name.to_lowercase()),
            None => format!("+{amount} {}", bonus.title()),
        }
    });
    let texts: Vec<String> = texts.collect();
    (!texts.is_empty()).then(|| listed(texts, "and"))
}

pub(super) fn gear(page: &mut Page) {
    let rules = page.rules.clone();
    let rows = rules.gear.ids().map(|id| {
        let gear = &rules.gear[id];
        let gives = bonuses_text(&gear.gives).unwrap_or_default();
        row(&[rules.gear.name(id).into(), gear.cost.text(), format!("{}%", gear.price_percent), gives])
    });
    page.has_table("| Gear | Costs | Share of the price | Gives the kind |", &rows.collect::<Vec<_>>());
}
