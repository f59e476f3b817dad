//! The screens before the first day: the race, the hero's class, and its attributes.

use super::hero_screen::{attribute_rows, battle_spells};
use super::layout::{LabelledRow, heading, labelled, row};
use super::reference::entries::skill_text;
use crate::core::prose::{counted, listed, paragraph};
use crate::games::battle::engine::{HeroId, RaceId};
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::{Phase, View};

pub(crate) fn setup_screen(view: View<'_>, name: &str) -> String {
    let step = |number: u32, task: &str| heading(&format!("Step {number} of 3. {name}, {task}.")) + "\n";
    match (view.phase(), view.lord().heroes.first()) {
        (Phase::Attributes, Some(hero)) => step(3, "spread your hero's points") + &attribute_choice(view, hero),
        (Phase::Hero, _) => step(2, "choose your first hero") + &class_choice(view.rules()),
        _ => step(1, "choose your race") + &race_choice(view.rules()),
    }
}

fn race_choice(rules: &PublicRules) -> String {
    labelled(rules.playable_races().map(|race| race_row(rules, race)))
        + "\n"
        + &paragraph("Your castle recruits this race each week. Type its name; Tab completes.")
}

fn race_row(rules: &PublicRules, race: RaceId) -> LabelledRow {
    let units = rules.battle.units_of(race).iter().map(|&unit| &rules.battle[unit].name);
    let mut text = format!("{}.", listed(units, "and"));
    if let Some(terrain) = rules.race(race).terrain {
        text += &format!(" They fight better on {}.", rules.terrains.name(terrain));
    }
    row(rules.battle.race_name(race), text)
}

fn class_choice(rules: &PublicRules) -> String {
    labelled(rules.battle.heroes().map(|class| class_row(rules, class)))
        + "\n"
        + &paragraph("A hero leads your army on the map, and fights beside it. Type the name.")
}

fn class_row(rules: &PublicRules, id: HeroId) -> LabelledRow {
    let class = &rules.battle[id];
    let spells = listed(class.spells.iter().map(|&spell| &rules.battle[spell].name), "and");
    let own_skills = rules.skills.ids().filter(|&skill| rules.skills[skill].class == Some(id));
    let skills =
        own_skills.map(|skill| format!("{} ({})", rules.skills.name(skill), skill_text(&rules.skills[skill], 1)));
    row(&class.name, format!("Range {}. Spells: {spells}. First skill: {}.", class.stats.range, listed(skills, "or")))
}

fn attribute_choice(view: View<'_>, hero: &Hero) -> String {
    let rules = view.rules();
    let health = view.lord().heroes.stats(rules, hero).health(rules);
    let advice = if hero.points == 0 {
        "Type Done to take these. To change them, lower one first, as in Assign 6 Strength, and then raise another."
            .into()
    } else {
        let points = counted(hero.points, "point");
        format!("{points} to give out: raise an attribute, as in Assign 14 Agility, and then type Done.")
    };
    format!(
        "{}\nThe first three give {health} health. Spells:\n{}\n{}",
        attribute_rows(view, hero),
        battle_spells(view, hero),
        paragraph(&advice)
    )
}
