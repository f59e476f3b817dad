//! The rules' entry for a name: an object, an artifact, a machine, a creature, a skill or a spell.

use super::gist::gist;
use super::life_almanac::{self, boon_text};
use super::object_card::{kind_rows, script_rows};
use super::wording::{Row, heading, labelled, terrain_text};
use crate::battle::UnitId;
use crate::input::names::{fold, nearest};
use crate::input::text::{listed, quoted};
use crate::realm::rules::{ArtifactId, Bonuses, Laws, Lore, MachineId, ObjectId, Skill, SkillId};
use crate::view::prose::{abilities_text, spell_text};

pub(crate) fn names(laws: &Laws) -> impl Iterator<Item = &str> {
    (laws.objects.ids().map(|id| laws.objects.name(id)))
        .chain(laws.artifacts.ids().map(|id| laws.artifacts.name(id)))
        .chain(laws.machines.ids().map(|id| laws.machines.name(id)))
        .chain(laws.battle.units().map(|id| laws.battle[id].name.as_str()))
        .chain(laws.skills.ids().map(|id| laws.skills.name(id)))
        .chain(laws.lores().map(|lore| laws.lore_name(lore)))
        .chain(life_almanac::names(laws))
}

/// Everything of that name, or else the objects that share it as their symbol or their family's name.
pub(crate) fn entry(laws: &Laws, name: &str) -> Result<String, String> {
    let is_land = |&id: &_| name.chars().eq([laws.terrains[id].symbol]) || laws.terrains.find(name) == Some(id);
    let entries = [
        laws.objects.find(name).map(|id| object(laws, id)),
        laws.artifacts.find(name).map(|id| artifact(laws, id)),
        laws.machines.find(name).map(|id| card(laws.machines.name(id), "a war machine", machine_rows(laws, id))),
        laws.battle.find_unit(name).map(|id| creature(laws, id)),
        laws.skills.find(name).map(|id| skill(laws, id)),
        laws.lore_named(name).ok().map(|lore| spell(laws, lore)),
        life_almanac::entry(laws, name),
        laws.terrains.ids().find(is_land).map(|id| heading(&terrain_text(laws.terrains.name(id), &laws.terrains[id]))),
    ];
    let entries: Vec<String> = entries.into_iter().flatten().collect();
    let is_kin =
        |&id: &ObjectId| name.chars().eq([laws.objects[id].symbol]) || fold(laws.counted_name(id)) == fold(name);
    let kin: Vec<ObjectId> = laws.objects.ids().filter(is_kin).collect();
    match kin[..] {
        _ if !entries.is_empty() => Ok(entries.join("\n")),
        [] => {
            let advice = nearest(name, names(laws)).map(|near| format!("did you mean {near}?"));
            let usage = "Look takes a place, or the name of an object, artifact, creature, skill or spell";
            Err(format!("nothing is called {}; {}", quoted(name), advice.unwrap_or(usage.into())))
        }
        [only] => Ok(object(laws, only)),
        _ => {
            let row = |&id: &ObjectId| {
                (laws.objects.name(id).into(), gist(laws, &laws.objects[id], &laws.objects[id].script, 52))
            };
            Ok(heading(&format!("{name} is any of these. Look NAME tells more.")) + &labelled(kin.iter().map(row)))
        }
    }
}

fn card(name: &str, sort: &str, rows: impl IntoIterator<Item = (&'static str, String)>) -> String {
    let rows = rows.into_iter().filter(|row| !row.1.is_empty()).map(|(label, text)| (label.into(), text));
    heading(&format!("{name}: {sort}")) + &labelled(rows)
}

fn object(laws: &Laws, id: ObjectId) -> String {
    let object = &laws.objects[id];
    let rows: Vec<Row> = [script_rows(laws, &object.script), kind_rows(laws, object)].concat();
    heading(&format!("{}: {} on the map", laws.objects.name(id), object.symbol)) + &labelled(rows)
}

pub(super) fn artifact_text(laws: &Laws, id: ArtifactId) -> String {
    let (artifact, some) = (&laws.artifacts[id], |bonuses: &Bonuses| *bonuses != Bonuses::default());
    let parts = [
        some(&artifact.gives).then(|| artifact.gives.text()),
        some(&artifact.teaches).then(|| format!("Use it for {}", artifact.teaches.text())),
        artifact.yields.entries().next().map(|_| format!("{} a day", artifact.yields.text())),
        artifact.masters.as_ref().map(|(school, percent)| mastery_text(school, *percent)),
        artifact.spell.map(|lore| format!("its bearer knows {}", laws.lore_name(lore))),
        artifact.builds.map(|project| format!("bring it home to build the {}", laws.projects.name(project))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn mastery_text(school: &str, percent: i64) -> String {
    format!("{percent:+}% to {school} spells")
}

fn artifact(laws: &Laws, id: ArtifactId) -> String {
    let artifact = &laws.artifacts[id];
    let price = if artifact.price > 0 { format!("{} gold", artifact.price) } else { String::new() };
    let rows = [("Gives", artifact_text(laws, id)), ("Weight", artifact.weight.to_string()), ("Price", price)];
    card(laws.artifacts.name(id), &format!("a {} artifact", artifact.class.name()), rows)
}

pub(super) fn machine_text(laws: &Laws, id: MachineId) -> String {
    let machine = &laws.machines[id];
    let gives = Some(machine.gives.text()).filter(|gives| !gives.is_empty());
    listed(gives.into_iter().chain(machine.fights_as.map(|_| "fights beside the army".into())), "and")
}

fn machine_rows(laws: &Laws, id: MachineId) -> [(&'static str, String); 2] {
    [("In a fight", machine_text(laws, id)), ("Price", format!("{} gold", laws.machines[id].price))]
}

fn creature(laws: &Laws, id: UnitId) -> String {
    let (unit, creature) = (&laws.battle[id], laws.creature(id));
    let (stats, named) = (unit.stats, |other: Option<UnitId>| other.map(|other| laws.battle[other].name.clone()));
    let figures = format!(
        "health {}, attack {}, armor {}, range {}, stamina {}",
        stats.health, stats.attack, stats.armor, stats.range, stats.stamina
    );
    let rows = [
        ("Each has", figures),
        ("Abilities", abilities_text(unit.abilities).join("; ")),
        ("Casts", creature.casts.map(|(spell, _)| laws.battle[spell].name.clone()).unwrap_or_default()),
        ("Price", format!("{} gold, and {} a week", unit.price, super::castle::upkeep_text(laws, id, 0))),
        ("Upgrade of", named(unit.upgrade_of).unwrap_or_default()),
        ("Upgrades to", named(unit.upgrade).unwrap_or_default()),
        ("At an altar", format!("{} experience", creature.altar)),
    ];
    let (race, alignment) = (laws.battle.race_name(unit.race), laws.race(unit.race).alignment);
    card(&unit.name, &format!("a creature of {race}, tier {}, {alignment}, {}", creature.tier, creature.nature), rows)
}

pub(super) fn skill_text(skill: &Skill, grade: u32) -> String {
    let amount = skill.at(grade);
    let main = skill.school.as_ref().map_or_else(|| skill.bonus.text(amount), |school| mastery_text(school, amount));
    let also = skill.also.iter().flat_map(Bonuses::entries).map(|(bonus, each)| bonus.text(each * i64::from(grade)));
    [main].into_iter().chain(also).collect::<Vec<_>>().join(", ")
}

fn skill(laws: &Laws, id: SkillId) -> String {
    let skill = &laws.skills[id];
    let barred: Vec<&str> = skill.not_for.iter().map(|&class| laws.battle[class].name.as_str()).collect();
    let grades = (1..=skill.grades.len() as u32).map(|grade| (format!("Grade {grade}"), skill_text(skill, grade)));
    let terms = [
        skill.then.map(|more| ("Then", format!("{more} more for each grade"))),
        skill.needs.map(|first| ("Needs", laws.skills.name(first).into())),
        skill.class.map(|class| ("Only for", laws.battle[class].name.clone())),
        (!barred.is_empty()).then(|| ("Not for", listed(&barred, "or"))),
    ];
    let terms = terms.into_iter().flatten().map(|(label, text)| (label.into(), text));
    heading(&format!("{}: a {} skill", laws.skills.name(id), skill.kind)) + &labelled(grades.chain(terms))
}

fn spell(laws: &Laws, lore: Lore) -> String {
    let rank = laws.rank(lore);
    let school = rank.school.as_ref().map(|school| format!(" of {school}")).unwrap_or_default();
    let (sort, does, cast) = match lore {
        Lore::Battle(id) => {
            let cast = "in a battle; Spell Power and mastery raise these figures".into();
            ("a battle spell", spell_text(&laws.battle[id], laws.battle[id].effect), cast)
        }
        Lore::Map(id) if let Some(boon) = laws.charms[id].boon => {
            let cast = format!("On an adventurer's number, for {} mana", laws.charms[id].mana);
            ("an adventure spell", boon_text(boon), cast)
        }
        Lore::Map(id) => {
            let cast = format!("on the map, once a day, for {} mana", laws.charms[id].mana);
            ("an adventure spell", laws.charms[id].script.text(laws), cast)
        }
    };
    card(laws.lore_name(lore), &format!("{sort}{school}, level {}", rank.level), [("Does", does), ("Cast", cast)])
}
