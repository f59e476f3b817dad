//! What the manual says of a game's start and end, of the map and of fights.

use super::page::Page;
use super::wording::{chance, row, with_commas};
use crate::core::prose::counted;
use crate::games::battle::engine::lineup::MOST_PIECES_A_SIDE;
use crate::games::battle::engine::resolve::MORALE_DIE;
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::realm::engine::rules::Bonus;

pub(super) fn start_and_end(page: &mut Page) {
    page.says("the game stops after day <realm.max_days>,");
    page.says("is more than <battle.limit_margin_percent>% above the other's wins");
    let freed = page.rules.attributes.points / Bonus::BASIC.len() as i64 - 6;
    page.says(&format!("Assign 6 Strength # frees {freed} of the <attributes.points> points"));
    for rare in ["mercury", "gems", "crystal", "sulfur"] {
        page.says(&format!(
            "You start with <start.gold> gold, <start.wood> wood, <start.ore> ore, and <start.{rare}> each of mercury, \
             gems, crystal and sulfur."
        ));
    }
    page.says("Your hero leads <realm.first_army_percent:share> of a week's recruits");
    page.says("your castle's garrison has <realm.first_garrison_percent>% of a week's recruits.");
    page.says("Between two days lie <bounties.day_ticks> ticks");
    page.says("also ends at its <realm.commands_per_day>th command");
    page.says("neutral armies grow by <realm.neutral_growth_percent>%");
    page.says("A hero for <realm.hire_price> gold");
    page.says("The Grail counts <buildings.Grail.cost.gold>.");
    bounty_examples(page);
}

/// A bounty's days and its raise must be among those that the ruleset allows.
pub(super) fn bounty_examples(page: &mut Page) {
    for (list, example, words) in [("deadlines", 3, "Reward 300 Days"), ("raises", 100, "Raise 2 By")] {
        let allowed = page.value(list).and_then(|list| list.as_array()).cloned().unwrap_or_default();
        let figure = allowed.iter().find(|&figure| figure == example).or(allowed.first());
        page.says(&format!("{words} {}", figure.cloned().unwrap_or_default()));
    }
}

pub(super) fn travel(page: &mut Page) {
    page.says("A hero has <travel.movement> movement points a day");
    page.says("and <attributes.movement_per_agility> more for each point of Agility");
    page.says("A diagonal step costs <travel.diagonal_percent>%");
    page.says("each for <travel.boarding> more points");
    page.says("A step costs at most <travel.native_cost> if the whole army is native");
    page.says("A hero sees <travel.sight> cells, a mine <travel.site_sight> and a castle <travel.castle_sight>.");
    page.says("Each <attributes.agility_per_stealth> points of its Agility shorten your sight");

    let rules = page.rules.clone();
    let rows = rules.terrains.ids().filter_map(|id| {
        let terrain = &rules.terrains[id];
        let by_boat = if terrain.sail.is_some() { ", by boat" } else { "" };
        let natives = rules.battle.races().filter(|&race| rules.race(race).terrain == Some(id));
        Some(row(&[
            format!("{}{by_boat}", rules.terrains.name(id)),
            with_commas(terrain.cost.or(terrain.sail)?.into()),
            with_commas(terrain.hunting_food),
            natives.map(|race| rules.battle.race_name(race)).collect::<Vec<_>>().join(", "),
        ]))
    });
    page.has_table("| Ground | Cost of a step | Food from a day's hunt | Native races |", &rows.collect::<Vec<_>>());
}

pub(super) fn fights(page: &mut Page) {
    page.says("with <battle.orders_per_turn> orders a turn and at most <battle.max_rounds> rounds");
    page.says(&format!("An army has up to {MOST_STACKS} stacks"));
    // The hero is a piece too.
    page.says(&format!("beside the garrison, {} stacks at most", MOST_PIECES_A_SIDE - 1));
    page.says("walls give its defenders <fights.castle_walls> Defence");
    page.says("| Attack; Defence | +<attributes.attack_percent>% attack; +<attributes.defence_percent>% health |");
    let fights = page.rules.fights;
    for (cause, parts, effect) in [
        ("Morale, up to <fights.most_morale>", fights.second_attack_chance, "a second attack"),
        ("Morale below zero, down to -<fights.most_morale>", fights.lost_turn_chance, "losing its turn"),
        ("Luck, up to <fights.most_luck>", fights.double_force_chance, "double force"),
    ] {
        page.says(&format!("| {cause} | A {} chance of {effect}", chance(parts, MORALE_DIE.into())));
    }
    page.says("loses <fights.mixed_race_morale> morale for each race after the first");
    page.says("and <fights.undead_morale> for undead among the living");
    let steps = counted(fights.native_stamina, "more step");
    page.says(&format!("a stack has +<fights.native_attack> Attack, +<fights.native_defence> Defence and {steps}."));
}
