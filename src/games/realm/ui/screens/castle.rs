//! What the castle offers: recruits, buildings, studies, gear and trade.

use super::wording::{army_text, fitting, heading, item, labelled, project_effects};
use crate::core::input::text::listed;
use crate::core::prose::paragraph;
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::View;
use crate::games::realm::engine::economy::{COIN, Dues, Seller};
use crate::games::realm::engine::rules::{ProjectId, PublicRules, Resource, Resources, Service};
use crate::ui::table::Table;

/// What is needed most often comes last, where a short terminal still shows it.
pub(crate) fn whole(view: View<'_>) -> String {
    let parts =
        [market(view), forge(view), studies(view, usize::MAX), buildings(view, usize::MAX), recruits(view)].join("\n");
    let outstanding = super::simulation::npcs::outstanding(view).map(|text| paragraph(&text)).unwrap_or_default();
    parts + &outstanding + &paragraph("Market, Forge, Study, Build or Buy alone shows one part of this.")
}

pub(super) fn shortfall(view: View<'_>, cost: &Resources) -> Option<String> {
    let lacking = Resources(std::array::from_fn(|ware| (cost.0[ware] - view.lord().economy.stock.0[ware]).max(0)));
    (!view.lord().economy.can_pay(cost)).then(|| format!("lacks {}", lacking.text()))
}

/// Says what opens a service, unless the castle has it.
fn closed(view: View<'_>, service: Service) -> Option<String> {
    let rules = view.rules();
    let openers =
        rules.projects.ids().filter(|&id| rules.projects[id].opens == Some(service)).map(|id| rules.projects.name(id));
    (!view.lord().economy.has_service(rules, service)).then(|| format!("needs {}", listed(openers, "or")))
}

/// A week's gold for one, to a tenth.
pub(super) fn upkeep_text(rules: &PublicRules, unit: UnitId, gear_percent: i64) -> String {
    let tenths = (Dues::of(rules, unit, gear_percent).total() * 10 + COIN / 2) / COIN;
    format!("{}.{}", tenths / 10, tenths % 10)
}

pub(crate) fn recruits(view: View<'_>) -> String {
    let (rules, lord) = (view.rules(), view.lord());
    let mut table =
        Table::new(["Creature", ">Price", ">Upkeep", ">Health", ">Attack", ">Range", ">Ready", "You can buy"]);
    let units = rules
        .battle
        .units()
        .filter(|&unit| lord.economy.race == Some(rules.battle[unit].race) || lord.economy.can_recruit(rules, unit));
    for unit in units {
        let kind = &rules.battle[unit];
        let offer = match rules.creature(unit).needs.filter(|&project| !lord.economy.has_finished(project)) {
            Some(project) => format!("needs {}", rules.projects.name(project)),
            None => view.most_recruits(unit, lord.economy.gold()).to_string(),
        };
        let figures =
            [kind.stats.health, kind.stats.attack, kind.stats.range.into(), lord.economy.recruits_waiting(rules, unit)];
        let start = [
            kind.name.clone(),
            lord.economy.price_of(rules, unit, 1).to_string(),
            upkeep_text(rules, unit, lord.economy.gear_percent(rules, unit)),
        ];
        table.row(start.into_iter().chain(figures.map(|figure| figure.to_string())).chain([offer]));
    }
    let garrison = army_text(rules, &view.castle().guard);
    let whither = match lord.heroes.index_on(view.castle().cell) {
        Some(_) => format!("Recruits join the hero in the castle, who can also Take from the garrison: {garrison}."),
        None => format!("Recruits join the garrison, until a hero comes to Take them: {garrison}."),
    };
    let tavern = closed(view, Service::Tavern).map(|need| format!(", and {need}")).unwrap_or_default();
    let classes = listed(rules.battle.heroes().map(|class| &rules.battle[class].name), "or");
    heading(&format!("Recruit with Buy 10 CREATURE. You have {} gold; upkeep is by the week.", lord.economy.gold()))
        + &table.to_string()
        + &paragraph(&whither)
        + &paragraph(&format!("Hire {classes} costs {} gold{tavern}.", rules.general.hire_price))
}

fn project_text(view: View<'_>, id: ProjectId) -> String {
    let (rules, lord) = (view.rules(), view.lord());
    let project = &rules.projects[id];
    let mut effects = project_effects(rules, project, lord.economy.population.tax_at(rules.people.usual_tax));
    let raised = rules
        .battle
        .units()
        .filter(|&unit| rules.creature(unit).needs == Some(id) && lord.economy.race == Some(rules.battle[unit].race));
    effects.extend(raised.map(|unit| format!("recruits {}", rules.battle[unit].name)));
    let lack = lord.economy.missing_requirement(rules, id).map(|first| format!("needs {}", rules.projects.name(first)));
    let lack = lack.or_else(|| shortfall(view, &project.cost)).map(|lack| format!(" [{lack}]")).unwrap_or_default();
    format!("{}: {}{lack}", project.cost.text(), listed(effects, "and"))
}

fn projects(view: View<'_>, is_knowledge: bool, title: &str, is_done_today: bool, room: usize) -> String {
    let (rules, lord) = (view.rules(), view.lord());
    let of_kind = rules.projects.ids().filter(|&id| rules.projects[id].is_knowledge == is_knowledge);
    let (had, mut open): (Vec<_>, Vec<_>) = of_kind.partition(|&id| lord.economy.has_finished(id));
    open.retain(|&id| !rules.projects[id].is_found);
    // What can be had now comes last, next to the prompt.
    open.sort_by_key(|&id| lord.economy.missing_requirement(rules, id).is_none());
    let today = if is_done_today { "One a day, and today's is done." } else { "One a day." };
    let (finished, stock) =
        (listed(had.into_iter().map(|id| rules.projects.name(id)), "and"), lord.economy.stock.text());
    let locked = open.iter().filter(|&&id| lord.economy.missing_requirement(rules, id).is_some()).count();
    // Where the room is short, those that need another first are only named.
    let naming = |count: usize| {
        let named = listed(open[..count].iter().map(|&id| rules.projects.name(id)), "and");
        let later = (count > 0).then(|| ("Later".into(), format!("{named}; Castle tells of them")));
        let rows = open[count..].iter().map(|&id| (rules.projects.name(id).into(), project_text(view, id)));
        heading(&format!("{title} {today}"))
            + &labelled(later.into_iter().chain(rows))
            + &paragraph(&format!("Finished: {finished}. In stock: {stock}."))
    };
    fitting([0, locked].map(naming), room)
}

pub(crate) fn buildings(view: View<'_>, room: usize) -> String {
    projects(view, false, "Build with Build NAME.", view.lord().economy.today.has_built, room)
}

pub(crate) fn studies(view: View<'_>, room: usize) -> String {
    projects(view, true, "Study with Study NAME.", view.lord().economy.today.has_studied, room)
}

pub(crate) fn forge(view: View<'_>) -> String {
    let (rules, lord) = (view.rules(), view.lord());
    let armies = lord.heroes.iter().map(|hero| &hero.army).chain([&view.castle().guard]);
    let owned: std::collections::BTreeSet<_> = armies.flat_map(|army| &army.troops).map(|troop| troop.unit).collect();
    let rows = rules.gear.ids().map(|id| {
        let gear = &rules.gear[id];
        let costs = owned.iter().map(|&unit| {
            let (name, cost) = (&rules.battle[unit].name, view.forging_cost(id, unit));
            let lack = shortfall(view, &cost).map(|lack| format!(" [{lack}]")).unwrap_or_default();
            let is_fitted = lord.economy.gear_of(rules, unit).any(|fitted| fitted == id);
            if is_fitted { format!(" {name} has it.") } else { format!(" For {name}: {}{lack}.", cost.text()) }
        });
        let text = format!("{}; +{}% price.{}", gear.gives.text(), gear.price_percent, costs.collect::<String>());
        (rules.gear.name(id).into(), text)
    });
    let need = closed(view, Service::Forge).map(|need| format!(" It {need}.")).unwrap_or_default();
    heading(&format!("Fit a whole kind with Forge GEAR For CREATURE.{need}")) + &labelled(rows)
}

pub(crate) fn market(view: View<'_>) -> String {
    let (rules, lord) = (view.rules(), view.lord());
    let mut table = Table::new(["Resource", ">You have", ">Buy 1 for", ">Sell 10 for"]);
    let price = |price: Option<i64>| price.map_or("-".into(), |gold| gold.to_string());
    for &ware in &Resource::ALL[1..] {
        let prices = [lord.economy.buying_price(rules, ware, 1), lord.economy.selling_price(rules, ware, 10)];
        table.row([ware.title(), lord.economy.stock[ware].to_string()].into_iter().chain(prices.map(price)));
    }
    let need = closed(view, Service::Market).map(|need| format!(" All but goods {need}.")).unwrap_or_default();
    let exports = if lord.economy.export_seller == Seller::Castle {
        "come as goods (Export Steward"
    } else {
        "are sold by a steward (Export Castle"
    };
    heading(&format!("Trade with Buy 2 Wood and Sell 5 Ore.{need}"))
        + &table.to_string()
        + &item(&format!(
            "Exports {exports} changes that). {} more goods can be sold today.",
            rules.trade.goods_per_day - lord.economy.today.goods_sold
        ))
        + &item(&format!(
            "The Source holds {} mana, and is set to {}%.",
            lord.economy.source.store, lord.economy.source.percent
        ))
}
