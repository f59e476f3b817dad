//! What the manual says of upkeep, income and prices.

use super::page::Page;
use super::wording::{decimal, row, with_commas};
use crate::core::prose::{capitalized, listed};
use crate::games::realm::engine::calendar::DAYS_IN_A_WEEK;
use crate::games::realm::engine::economy::{COIN, Dues};
use crate::games::realm::engine::rules::{Creature, PublicRules};

pub(super) const RARE_RESOURCES: [&str; 5] = ["mercury", "gems", "crystal", "sulfur", "silver"];

/// "5 to 10%": the least and the most of a share, among the kinds that have it.
fn span(rules: &PublicRules, percent_of: impl Fn(&Creature) -> i64) -> String {
    let percents = || rules.battle.units().map(|unit| percent_of(rules.creature(unit))).filter(|&percent| percent > 0);
    format!("{} to {}%", percents().min().unwrap_or(0), percents().max().unwrap_or(0))
}

/// A week's repair, wages and food for one creature.
fn dues(rules: &PublicRules, name: &str) -> [String; 3] {
    let dues = rules.battle.unit_named(name).map(|unit| Dues::of(rules, unit, 0)).unwrap_or_default();
    [dues.repair, dues.wages, dues.food].map(|due| decimal((due * 100 / COIN) as i64))
}

pub(super) fn upkeep(page: &mut Page) {
    let rules = page.rules.clone();
    let equipment = |of_constructs| {
        span(&rules, |kind| if (kind.nature == "construct") == of_constructs { kind.equipment_percent } else { 0 })
    };
    page.says(&format!(
        "| Repair | <upkeep.repair_percent>% of its equipment, which is {} of its price, or {} of a construct's.",
        equipment(false),
        equipment(true)
    ));
    let [skeleton, ..] = dues(&rules, "Skeleton");
    let [knight, ..] = dues(&rules, "Black Knight");
    page.says(&format!("| A Skeleton {skeleton}, a Black Knight {knight} |"));
    let [repair, wages, _] = dues(&rules, "Necromancer");
    let all_wages = span(&rules, |kind| kind.wages_percent);
    page.says(&format!("| Wages | {all_wages} | A Necromancer {wages}, beside {repair} in repair |"));
    let hungry_undead = rules.battle.units().filter(|&unit| {
        let kind = rules.creature(unit);
        kind.nature == "undead" && kind.food_percent > 0
    });
    page.says(&format!(
        "| Food | {}; nothing for constructs, elementals and the undead other than the {} |",
        span(&rules, |kind| kind.food_percent),
        listed(hungry_undead.map(|unit| &rules.battle[unit].name), "and the")
    ));
    let [repair, wages, food] = dues(&rules, "Hydra");
    let rest = if repair == "0" && wages == "0" { "nothing else" } else { "more besides" };
    page.says(&format!("| A Hydra {food}, and {rest} |"));

    page.says("| <upkeep.grumble_weeks> or more | Loses <upkeep.morale_per_week> morale for each week |");
    page.says(
        "| <upkeep.disobey_weeks> or more | Each stack stays out of a fight <upkeep.disobey_percent:share> of the time",
    );
    page.says("| <upkeep.desert_weeks> or more | <upkeep.desert_percent:share> desert each week |");
    page.says("Each <upkeep.reputation_per_week> points of reputation");
    page.says("Late wages cost <upkeep.arrears_reputation> reputation a week");
    page.says("of <upkeep.plunder_percent:share> of its people and <upkeep.plunder_percent> points of wealth");
    page.says("and cost you <upkeep.plunder_reputation> reputation");
}

pub(super) fn income(page: &mut Page) {
    let people = page.rules.people;
    page.says("| The castle | <castle.gold> a day |");
    page.says(
        "| Tax | <people.least_tax> to <people.most_tax> a head each week, <people.usual_tax> unless you change it.",
    );
    let heads = with_commas(people.town + people.villages * people.village);
    page.says(&format!("You start with {heads} people, in a town and <people.villages:words> villages."));
    page.says("With `Export Castle`, they bring <trade.own_export_percent>% of that, as goods.");
    page.says("and your reputation at <people.first_reputation>.");

    let points = decimal(people.reputation_per_coin_percent);
    page.says(&format!(
        "| Below <people.usual_tax> | Reputation rises by {points} for each coin below <people.usual_tax>,"
    ));
    page.says(&format!(
        "| Above <people.usual_tax> | Reputation falls by {points} for each coin above <people.usual_tax>,"
    ));
    page.says(
        "Mood, which regains <people.mood_recovery> a week, falls by <people.mood_per_coin> for each coin above \
         <people.usual_tax>.",
    );
    page.says(
        "| Above <people.bearable_tax> | Wealth, which regains <people.wealth_recovery> a week, falls by \
         <people.wealth_per_coin> for each coin above <people.bearable_tax>.",
    );
    page.says("People multiply by up to <people.growth_percent>% a week");
    page.says("Below a mood of <people.flight_mood> <people.flight_percent:share> flee instead");
}

pub(super) fn market(page: &mut Page) {
    let first_day_in_kind = (page.rules.trade.coin_weeks + 1) * i64::from(DAYS_IN_A_WEEK) + 1;
    page.says(&format!("Without a Market, tax comes as goods from day {first_day_in_kind}."));
    page.says("turns them into gold, <trade.goods_per_day> a day at most: <selling.goods> gold each at a Market");
    page.says("and <trade.pedlar_percent>% of that without one");

    let market = page.number_or_zero("buildings.Market.market_percent");
    let with_exchange = market + page.number_or_zero("buildings.Exchange.market_percent");
    // Wares of the same prices share a row.
    let mut groups: Vec<(Vec<&str>, Vec<String>)> = Vec::new();
    for (ware, asked) in page.rules.buying.entries() {
        let paid = page.rules.selling[ware];
        let prices = [market, with_exchange].map(|percent| percent.clamp(1, 100));
        let prices = prices.map(|percent| [(asked * 100 + percent - 1) / percent, paid * percent / 100]);
        let prices: Vec<String> = prices.into_iter().flatten().map(with_commas).collect();
        match groups.iter_mut().find(|(_, known)| *known == prices) {
            Some((wares, _)) => wares.push(ware.key()),
            None => groups.push((vec![ware.key()], prices)),
        }
    }
    let rows = groups.into_iter().map(|(wares, prices)| row(&[vec![capitalized(&wares.join(", "))], prices].concat()));
    let heading = "| For one unit of | A Market asks | It pays | With an Exchange it asks | It pays |";
    page.has_table(heading, &rows.collect::<Vec<_>>());
}
