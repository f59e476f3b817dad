//! What the castle offers: recruits, buildings, studies, gear and trade.

use std::collections::BTreeSet;

use super::layout::{first_that_fits, heading, item, labelled, row};
use super::simulation::in_transit::gold_outside_treasury;
use super::wording::army_text;
use crate::core::prose::{counted, listed, paragraph};
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::View;
use crate::games::realm::engine::economy::{COIN, Dues, Seller};
use crate::games::realm::engine::rules::{
    AnySpell, Bonuses, GearId, Project, ProjectId, PublicRules, Resource, Resources, Service,
};
use crate::ui::table::Table;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ProjectList {
    Buildings,
    Studies,
}

/// Every part. What is needed most often comes last, where a short terminal still shows it.
pub(crate) fn castle_screen(view: View<'_>) -> String {
    let parts = [market(view), forge(view), studies(view, usize::MAX), buildings(view, usize::MAX), recruits(view)];
    let mut screen = parts.join("\n");
    if let Some(sentence) = gold_outside_treasury(view) {
        screen += &paragraph(&sentence);
    }
    screen + &paragraph("Market, Forge, Study, Build or Buy alone shows one part of this.")
}

/// What the lord lacks to pay a cost, if anything.
pub(super) fn shortfall(view: View<'_>, cost: &Resources) -> Option<String> {
    let economy = view.lord().economy;
    if economy.can_pay(cost) {
        return None;
    }
    Some(format!("lacks {}", economy.shortfall(cost).text()))
}

/// Which buildings would open a service. `None` if the castle has it.
fn service_requirement(view: View<'_>, service: Service) -> Option<String> {
    let rules = view.rules();
    if view.lord().economy.has_service(rules, service) {
        return None;
    }
    let openers = rules.projects.ids().filter(|&id| rules.projects[id].opens == Some(service));
    Some(format!("needs {}", listed(openers.map(|id| rules.projects.name(id)), "or")))
}

/// One creature's upkeep for a week, to a tenth of a gold piece.
pub(super) fn upkeep_text(rules: &PublicRules, unit: UnitId, gear_percent: i64) -> String {
    let tenths = (Dues::of(rules, unit, gear_percent).total() * 10 + COIN / 2) / COIN;
    format!("{}.{}", tenths / 10, tenths % 10)
}

pub(crate) fn recruits(view: View<'_>) -> String {
    let rules = view.rules();
    let lord = view.lord();
    let garrison = army_text(rules, &view.castle().guard);
    let where_they_go = if lord.heroes.hero_on(view.castle().cell).is_some() {
        format!("Recruits join the hero in the castle, who can also Take from the garrison: {garrison}.")
    } else {
        format!("Recruits join the garrison, until a hero comes to Take them: {garrison}.")
    };
    let needs_tavern =
        service_requirement(view, Service::Tavern).map(|need| format!(", and {need}")).unwrap_or_default();
    let classes = listed(rules.battle.heroes().map(|class| &rules.battle[class].name), "or");
    heading(&format!("Recruit with Buy 10 CREATURE. You have {} gold; upkeep is by the week.", lord.economy.gold()))
        + &recruit_table(view).to_string()
        + &paragraph(&where_they_go)
        + &paragraph(&format!("Hire {classes} costs {} gold{needs_tavern}.", rules.general.hire_price))
}

fn recruit_table(view: View<'_>) -> Table {
    let rules = view.rules();
    let economy = view.lord().economy;
    let mut table =
        Table::new(["Creature", ">Price", ">Upkeep", ">Health", ">Attack", ">Range", ">Ready", "You can buy"]);
    for unit in rules.battle.units() {
        let creature = &rules.battle[unit];
        if economy.race != Some(creature.race) && !economy.can_recruit(rules, unit) {
            continue;
        }
        let can_buy = match rules.creature(unit).needs {
            Some(project) if !economy.has_finished(project) => format!("needs {}", rules.projects.name(project)),
            _ => view.most_recruits(unit, economy.gold()).to_string(),
        };
        table.row([
            creature.name.clone(),
            economy.price_of(rules, unit, 1).to_string(),
            upkeep_text(rules, unit, economy.gear_percent(rules, unit)),
            creature.stats.health.to_string(),
            creature.stats.attack.to_string(),
            creature.stats.range.to_string(),
            economy.recruits_waiting(rules, unit).to_string(),
            can_buy,
        ]);
    }
    table
}

pub(crate) fn buildings(view: View<'_>, max_lines: usize) -> String {
    projects(view, ProjectList::Buildings, max_lines)
}

pub(crate) fn studies(view: View<'_>, max_lines: usize) -> String {
    projects(view, ProjectList::Studies, max_lines)
}

fn projects(view: View<'_>, list: ProjectList, max_lines: usize) -> String {
    let rules = view.rules();
    let economy = view.lord().economy;
    let names = |ids: &[ProjectId]| listed(ids.iter().map(|&id| rules.projects.name(id)), "and");
    let in_list = rules.projects.ids().filter(|&id| rules.projects[id].is_knowledge == (list == ProjectList::Studies));
    let (finished, unfinished): (Vec<_>, Vec<_>) = in_list.partition(|&id| economy.has_finished(id));
    let for_sale = unfinished.into_iter().filter(|&id| !rules.projects[id].is_found);
    let (locked, available): (Vec<_>, Vec<_>) =
        for_sale.partition(|&id| economy.missing_requirement(rules, id).is_some());

    let header = projects_heading(view, list);
    let footer = paragraph(&format!("Finished: {}. In stock: {}.", names(&finished), economy.stock.text()));
    let project_row = |&id: &ProjectId| row(rules.projects.name(id), project_text(view, id));
    // What can be had now comes last, next to the prompt.
    let full = labelled(locked.iter().chain(&available).map(project_row));
    let locked_names = (!locked.is_empty()).then(|| row("Later", format!("{}; Castle tells of them", names(&locked))));
    let short = labelled(locked_names.into_iter().chain(available.iter().map(project_row)));
    first_that_fits([full, short].map(|rows| format!("{header}{rows}{footer}")), max_lines)
}

fn projects_heading(view: View<'_>, list: ProjectList) -> String {
    let today = &view.lord().economy.today;
    let (usage, is_done_today) = match list {
        ProjectList::Buildings => ("Build with Build NAME.", today.has_built),
        ProjectList::Studies => ("Study with Study NAME.", today.has_studied),
    };
    let limit = if is_done_today { "One a day, and today's is done." } else { "One a day." };
    heading(&format!("{usage} {limit}"))
}

/// A project's cost, its effects, and what stands in its way.
fn project_text(view: View<'_>, id: ProjectId) -> String {
    let rules = view.rules();
    let economy = view.lord().economy;
    let project = &rules.projects[id];
    let mut effects = project_effects(rules, project, economy.population.tax_at(rules.people.usual_tax));
    for unit in rules.battle.units() {
        if rules.creature(unit).needs == Some(id) && economy.race == Some(rules.battle[unit].race) {
            effects.push(format!("recruits {}", rules.battle[unit].name));
        }
    }
    let obstacle = match economy.missing_requirement(rules, id) {
        Some(required) => Some(format!("needs {}", rules.projects.name(required))),
        None => shortfall(view, &project.cost),
    };
    format!("{}: {}{}", project.cost.text(), listed(effects, "and"), bracketed(obstacle))
}

fn bracketed(obstacle: Option<String>) -> String {
    obstacle.map(|text| format!(" [{text}]")).unwrap_or_default()
}

/// `usual_tax` is the gold that a week's tax brings at the usual rate.
fn project_effects(rules: &PublicRules, project: &Project, usual_tax: i64) -> Vec<String> {
    let is_positive = |bonuses: &Bonuses| bonuses.entries().map(|(_, amount)| amount).sum::<i64>() > 0;
    let mut effects = Vec::new();
    let weekly_gold = usual_tax * project.venue_percent / 100 + project.export;
    if weekly_gold > 0 {
        effects.push(format!("+{weekly_gold} gold a week"));
    }
    if let Some(service) = project.opens {
        effects.push(service_text(service).into());
    } else if project.market_percent > 0 {
        effects.push("better prices".into());
    }
    if project.gold_per_soldier > 0 {
        effects.push(format!("+{} a week for each carouser at home", project.gold_per_soldier));
    }
    if project.growth_percent > 0 {
        effects.push(format!("+{}% recruits", project.growth_percent));
    }
    if project.lodges > 0 && rules.simulation.is_on {
        effects.push(format!("room for {}", counted(project.lodges, "adventurer")));
    }
    if project.walls > 0 {
        effects.push(format!("+{} Defence in a siege", project.walls));
    }
    if is_positive(&project.teaches) {
        effects.push(format!("{} to each hero who calls", project.teaches.text()));
    }
    if is_positive(&project.gives) {
        effects.push(format!("{} for all", project.gives.text()));
    }
    if let Some(school) = &project.school {
        effects.push(format!("every hero casts {}", studied_spells(rules, school)));
    }
    if let Some(race) = project.commands {
        effects.push(format!("recruits of {}", rules.battle.race_name(race)));
    }
    effects
}

fn service_text(service: Service) -> &'static str {
    match service {
        Service::Market => "trade in resources",
        Service::Tavern => "heroes for hire, rumours",
        Service::Guild => "news of the enemy",
        Service::Forge => "gear for troops",
    }
}

/// The battle spells that the study of a school teaches.
fn studied_spells(rules: &PublicRules, school: &str) -> String {
    let spells = rules.battle.spells().filter(|&spell| {
        let rank = rules.rank(AnySpell::Battle(spell));
        rank.school.as_deref() == Some(school) && i64::from(rank.level) <= rules.magic.studied_level
    });
    listed(spells.map(|spell| &rules.battle[spell].name), "and")
}

pub(crate) fn forge(view: View<'_>) -> String {
    let rules = view.rules();
    let armies = view.lord().heroes.iter().map(|hero| &hero.army).chain([&view.castle().guard]);
    let owned_units: BTreeSet<UnitId> = armies.flat_map(|army| &army.troops).map(|troop| troop.unit).collect();
    let rows = rules.gear.ids().map(|id| row(rules.gear.name(id), gear_text(view, id, &owned_units)));
    let needs_forge = service_requirement(view, Service::Forge).map(|need| format!(" It {need}.")).unwrap_or_default();
    heading(&format!("Fit a whole kind with Forge GEAR For CREATURE.{needs_forge}")) + &labelled(rows)
}

/// What a piece of gear gives, and what it would cost for each of these kinds of creature.
fn gear_text(view: View<'_>, id: GearId, units: &BTreeSet<UnitId>) -> String {
    let rules = view.rules();
    let gear = &rules.gear[id];
    let mut text = format!("{}; +{}% price.", gear.gives.text(), gear.price_percent);
    for &unit in units {
        let name = &rules.battle[unit].name;
        if view.lord().economy.gear_of(rules, unit).any(|fitted| fitted == id) {
            text += &format!(" {name} has it.");
        } else {
            let cost = view.forging_cost(id, unit);
            text += &format!(" For {name}: {}{}.", cost.text(), bracketed(shortfall(view, &cost)));
        }
    }
    text
}

pub(crate) fn market(view: View<'_>) -> String {
    let rules = view.rules();
    let economy = view.lord().economy;
    let price_text = |price: Option<i64>| price.map_or("-".into(), |gold| gold.to_string());
    let mut table = Table::new(["Resource", ">You have", ">Buy 1 for", ">Sell 10 for"]);
    for resource in Resource::ALL.into_iter().filter(|&resource| resource != Resource::Gold) {
        table.row([
            resource.title(),
            economy.stock[resource].to_string(),
            price_text(economy.buying_price(rules, resource, 1)),
            price_text(economy.selling_price(rules, resource, 10)),
        ]);
    }
    let needs_market =
        service_requirement(view, Service::Market).map(|need| format!(" All but goods {need}.")).unwrap_or_default();
    let exports = match economy.export_seller {
        Seller::Castle => "Exports come as goods (Export Steward changes that).",
        Seller::Steward => "Exports are sold by a steward (Export Castle changes that).",
    };
    let goods_left = rules.trade.goods_per_day - economy.today.goods_sold;
    let source = &economy.source;
    heading(&format!("Trade with Buy 2 Wood and Sell 5 Ore.{needs_market}"))
        + &table.to_string()
        + &item(&format!("{exports} {goods_left} more goods can be sold today."))
        + &item(&format!(
            "The Source holds {} mana, and is set to {}%. At that it gains {} a day.",
            source.store,
            source.percent,
            source.daily_gain(view.rules())
        ))
}
