//! The rules' entry for a name: an object, an artifact, a machine, a creature, a skill or a spell.

use super::simulation_entries::{self, boon_text};
use crate::core::input::names::{fold, nearest};
use crate::core::input::text::{listed, quoted};
use crate::games::battle::engine::UnitId;
use crate::games::battle::ui::screens::wording::{abilities_text, spell_text};
use crate::games::realm::engine::rules::{
    AnySpell, ArtifactId, Bonuses, MachineId, ObjectId, PublicRules, Skill, SkillId,
};
use crate::games::realm::ui::screens::objects::object_card::{kind_rows, script_rows};
use crate::games::realm::ui::screens::objects::object_summary::gist;
use crate::games::realm::ui::screens::wording::{Row, heading, labelled, terrain_text};

pub(crate) fn names(rules: &PublicRules) -> impl Iterator<Item = &str> {
    (rules.objects.ids().map(|id| rules.objects.name(id)))
        .chain(rules.artifacts.ids().map(|id| rules.artifacts.name(id)))
        .chain(rules.machines.ids().map(|id| rules.machines.name(id)))
        .chain(rules.battle.units().map(|id| rules.battle[id].name.as_str()))
        .chain(rules.skills.ids().map(|id| rules.skills.name(id)))
        .chain(rules.all_spells().map(|any_spell| rules.spell_name(any_spell)))
        .chain(simulation_entries::names(rules))
}

/// Everything of that name, or else the objects that share it as their symbol or their family's name.
pub(crate) fn entry(rules: &PublicRules, name: &str) -> Result<String, String> {
    let is_land = |&id: &_| name.chars().eq([rules.terrains[id].symbol]) || rules.terrains.find(name) == Some(id);
    let entries = [
        rules.objects.find(name).map(|id| object(rules, id)),
        rules.artifacts.find(name).map(|id| artifact(rules, id)),
        rules.machines.find(name).map(|id| card(rules.machines.name(id), "a war machine", machine_rows(rules, id))),
        rules.battle.find_unit(name).map(|id| creature(rules, id)),
        rules.skills.find(name).map(|id| skill(rules, id)),
        rules.spell_named(name).ok().map(|any_spell| spell(rules, any_spell)),
        simulation_entries::entry(rules, name),
        rules
            .terrains
            .ids()
            .find(is_land)
            .map(|id| heading(&terrain_text(rules.terrains.name(id), &rules.terrains[id]))),
    ];
    let entries: Vec<String> = entries.into_iter().flatten().collect();
    let is_kin =
        |&id: &ObjectId| name.chars().eq([rules.objects[id].symbol]) || fold(rules.counted_name(id)) == fold(name);
    let kin: Vec<ObjectId> = rules.objects.ids().filter(is_kin).collect();
    match kin[..] {
        _ if !entries.is_empty() => Ok(entries.join("\n")),
        [] => {
            let advice = nearest(name, names(rules)).map(|near| format!("did you mean {near}?"));
            let usage = "Look takes a place, or the name of an object, artifact, creature, skill or spell";
            Err(format!("nothing is called {}; {}", quoted(name), advice.unwrap_or(usage.into())))
        }
        [only] => Ok(object(rules, only)),
        _ => {
            let row = |&id: &ObjectId| {
                (rules.objects.name(id).into(), gist(rules, &rules.objects[id], &rules.objects[id].script, 52))
            };
            Ok(heading(&format!("{name} is any of these. Look NAME tells more.")) + &labelled(kin.iter().map(row)))
        }
    }
}

fn card(name: &str, sort: &str, rows: impl IntoIterator<Item = (&'static str, String)>) -> String {
    let rows = rows.into_iter().filter(|row| !row.1.is_empty()).map(|(label, text)| (label.into(), text));
    heading(&format!("{name}: {sort}")) + &labelled(rows)
}

fn object(rules: &PublicRules, id: ObjectId) -> String {
    let object = &rules.objects[id];
    let rows: Vec<Row> = [script_rows(rules, &object.script), kind_rows(rules, object)].concat();
    heading(&format!("{}: {} on the map", rules.objects.name(id), object.symbol)) + &labelled(rows)
}

pub(crate) fn artifact_text(rules: &PublicRules, id: ArtifactId) -> String {
    let (artifact, some) = (&rules.artifacts[id], |bonuses: &Bonuses| *bonuses != Bonuses::default());
    let parts = [
        some(&artifact.gives).then(|| artifact.gives.text()),
        some(&artifact.teaches).then(|| format!("Use it for {}", artifact.teaches.text())),
        artifact.yields.entries().next().map(|_| format!("{} a day", artifact.yields.text())),
        artifact.masters.as_ref().map(|(school, percent)| mastery_text(school, *percent)),
        artifact.spell.map(|any_spell| format!("its bearer knows {}", rules.spell_name(any_spell))),
        artifact.builds.map(|project| format!("bring it home to build the {}", rules.projects.name(project))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn mastery_text(school: &str, percent: i64) -> String {
    format!("{percent:+}% to {school} spells")
}

fn artifact(rules: &PublicRules, id: ArtifactId) -> String {
    let artifact = &rules.artifacts[id];
    let price = if artifact.price > 0 { format!("{} gold", artifact.price) } else { String::new() };
    let rows = [("Gives", artifact_text(rules, id)), ("Weight", artifact.weight.to_string()), ("Price", price)];
    card(rules.artifacts.name(id), &format!("a {} artifact", artifact.class.name()), rows)
}

pub(crate) fn machine_text(rules: &PublicRules, id: MachineId) -> String {
    let machine = &rules.machines[id];
    let gives = Some(machine.gives.text()).filter(|gives| !gives.is_empty());
    listed(gives.into_iter().chain(machine.fights_as.map(|_| "fights beside the army".into())), "and")
}

fn machine_rows(rules: &PublicRules, id: MachineId) -> [(&'static str, String); 2] {
    [("In a fight", machine_text(rules, id)), ("Price", format!("{} gold", rules.machines[id].price))]
}

fn creature(rules: &PublicRules, id: UnitId) -> String {
    let (unit, creature) = (&rules.battle[id], rules.creature(id));
    let (stats, named) = (unit.stats, |other: Option<UnitId>| other.map(|other| rules.battle[other].name.clone()));
    let figures = format!(
        "health {}, attack {}, armor {}, range {}, stamina {}",
        stats.health, stats.attack, stats.armor, stats.range, stats.stamina
    );
    let rows = [
        ("Each has", figures),
        ("Abilities", abilities_text(unit.abilities).join("; ")),
        ("Casts", creature.casts.map(|(spell, _)| rules.battle[spell].name.clone()).unwrap_or_default()),
        (
            "Price",
            format!(
                "{} gold, and {} a week",
                unit.price,
                crate::games::realm::ui::screens::castle::upkeep_text(rules, id, 0)
            ),
        ),
        ("Upgrade of", named(unit.upgrade_of).unwrap_or_default()),
        ("Upgrades to", named(unit.upgrade).unwrap_or_default()),
        ("At an altar", format!("{} experience", creature.altar)),
    ];
    let (race, alignment) = (rules.battle.race_name(unit.race), rules.race(unit.race).alignment);
    card(&unit.name, &format!("a creature of {race}, tier {}, {alignment}, {}", creature.tier, creature.nature), rows)
}

pub(crate) fn skill_text(skill: &Skill, grade: u32) -> String {
    let amount = skill.at(grade);
    let main = skill.school.as_ref().map_or_else(|| skill.bonus.text(amount), |school| mastery_text(school, amount));
    let also = skill.also.iter().flat_map(Bonuses::entries).map(|(bonus, each)| bonus.text(each * i64::from(grade)));
    [main].into_iter().chain(also).collect::<Vec<_>>().join(", ")
}

fn skill(rules: &PublicRules, id: SkillId) -> String {
    let skill = &rules.skills[id];
    let barred: Vec<&str> = skill.not_for.iter().map(|&class| rules.battle[class].name.as_str()).collect();
    let grades = (1..=skill.grades.len() as u32).map(|grade| (format!("Grade {grade}"), skill_text(skill, grade)));
    let terms = [
        skill.then.map(|more| ("Then", format!("{more} more for each grade"))),
        skill.needs.map(|first| ("Needs", rules.skills.name(first).into())),
        skill.class.map(|class| ("Only for", rules.battle[class].name.clone())),
        (!barred.is_empty()).then(|| ("Not for", listed(&barred, "or"))),
    ];
    let terms = terms.into_iter().flatten().map(|(label, text)| (label.into(), text));
    heading(&format!("{}: a {} skill", rules.skills.name(id), skill.kind)) + &labelled(grades.chain(terms))
}

fn spell(rules: &PublicRules, any_spell: AnySpell) -> String {
    let rank = rules.rank(any_spell);
    let school = rank.school.as_ref().map(|school| format!(" of {school}")).unwrap_or_default();
    let (sort, does, cast) = match any_spell {
        AnySpell::Battle(id) => {
            let cast = "in a battle; Spell Power and mastery raise these figures".into();
            ("a battle spell", spell_text(&rules.battle[id], rules.battle[id].effect), cast)
        }
        AnySpell::Map(id) if let Some(boon) = rules.map_spells[id].support => {
            let cast = format!("On an adventurer's number, for {} mana", rules.map_spells[id].mana);
            ("an adventure spell", boon_text(boon), cast)
        }
        AnySpell::Map(id) => {
            let cast = format!("on the map, once a day, for {} mana", rules.map_spells[id].mana);
            ("an adventure spell", rules.map_spells[id].script.text(rules), cast)
        }
    };
    card(
        rules.spell_name(any_spell),
        &format!("{sort}{school}, level {}", rank.level),
        [("Does", does), ("Cast", cast)],
    )
}
