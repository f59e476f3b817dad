//! The screens before the first day: the race, the hero's class, and its attributes.

use super::hero_screen::{attributes, spells};
use super::reference::entries::skill_text;
use super::wording::{heading, labelled};
use crate::core::input::text::{counted, listed};
use crate::core::prose::paragraph;
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::{Phase, View};

pub(crate) fn screen(view: View<'_>, name: &str) -> String {
    let (step, task, choices) = match (view.phase(), view.lord().heroes.first()) {
        (Phase::Attributes, Some(hero)) => (3, "spread your hero's points", points(view, hero)),
        (Phase::Hero, _) => (2, "choose your first hero", classes(view)),
        _ => (1, "choose your race", races(view)),
    };
    format!("{}\n{choices}", heading(&format!("Step {step} of 3. {name}, {task}.")))
}

fn races(view: View<'_>) -> String {
    let (rules, battle_rules) = (view.rules(), &view.rules().battle);
    let rows = battle_rules.races().filter(|&race| rules.race(race).is_playable).map(|race| {
        let units = listed(battle_rules.units_of(race).iter().map(|&unit| &battle_rules[unit].name), "and");
        let home =
            rules.race(race).terrain.map(|terrain| format!(" They fight better on {}.", rules.terrains.name(terrain)));
        (battle_rules.race_name(race).into(), format!("{units}.{}", home.unwrap_or_default()))
    });
    labelled(rows) + "\n" + &paragraph("Your castle recruits this race each week. Type its name; Tab completes.")
}

fn classes(view: View<'_>) -> String {
    let (rules, battle_rules) = (view.rules(), &view.rules().battle);
    let rows = battle_rules.heroes().map(|class| {
        let spells = listed(battle_rules[class].spells.iter().map(|&spell| &battle_rules[spell].name), "and");
        let skills = rules
            .skills
            .ids()
            .filter(|&id| rules.skills[id].class == Some(class))
            .map(|id| format!("{} ({})", rules.skills.name(id), skill_text(&rules.skills[id], 1)));
        let text = format!(
            "Range {}. Spells: {spells}. First skill: {}.",
            battle_rules[class].stats.range,
            listed(skills, "or")
        );
        (battle_rules[class].name.clone(), text)
    });
    labelled(rows) + "\n" + &paragraph("A hero leads your army on the map, and fights beside it. Type the name.")
}

fn points(view: View<'_>, hero: &Hero) -> String {
    let health = view.lord().heroes.stats(view.rules(), hero).health(view.rules());
    let advice = match hero.points {
        0 => {
            "Type Done to take these. To change them, lower one first, as in Assign 6 Strength, and then raise another."
                .into()
        }
        points => format!(
            "{} to give out: raise an attribute, as in Assign 14 Agility, and then type Done.",
            counted(points, "point")
        ),
    };
    format!(
        "{}\nThe first three give {health} health. Spells:\n{}\n{}",
        attributes(view, hero),
        spells(view, hero),
        paragraph(&advice)
    )
}
