//! What `Look NAME` says of an object, an artifact, a machine, a creature, a skill, a spell or a terrain.

use super::simulation_entries::{self, support_text};
use crate::core::input::names::{fold, nearest};
use crate::core::input::text::quoted;
use crate::core::prose::listed;
use crate::games::battle::engine::PieceKind;
use crate::games::battle::engine::UnitId;
use crate::games::battle::ui::screens::wording::{figures_text, powers_text, spell_text};
use crate::games::realm::engine::rules::{
    AnySpell, ArtifactId, Bonuses, MachineId, ObjectId, PublicRules, Skill, SkillId,
};
use crate::games::realm::ui::screens::castle::upkeep_text;
use crate::games::realm::ui::screens::layout::{LabelledRow, heading, labelled, row};
use crate::games::realm::ui::screens::objects::object_card::{property_rows, script_rows};
use crate::games::realm::ui::screens::objects::object_summary::object_summary;
use crate::games::realm::ui::screens::wording::terrain_text;

/// The columns for an object's summary, in a list of several.
const SUMMARY_WIDTH: usize = 52;

/// The names that Tab completes, and that are suggested for a misspelt one.
pub(crate) fn names(rules: &PublicRules) -> impl Iterator<Item = &str> {
    let objects = rules.objects.ids().map(|id| rules.objects.name(id));
    objects
        .chain(rules.artifacts.ids().map(|id| rules.artifacts.name(id)))
        .chain(rules.machines.ids().map(|id| rules.machines.name(id)))
        .chain(rules.battle.units().map(|id| rules.battle[id].name.as_str()))
        .chain(rules.skills.ids().map(|id| rules.skills.name(id)))
        .chain(rules.all_spells().map(|spell| rules.spell_name(spell)))
        .chain(simulation_entries::names(rules))
}

/// The entries of everything with that name, or else of the objects with that symbol or family name.
pub(crate) fn look_up(rules: &PublicRules, name: &str) -> Result<String, String> {
    let entries = entries_named(rules, name);
    if !entries.is_empty() {
        return Ok(entries.join("\n"));
    }
    let is_meant =
        |&id: &ObjectId| is_symbol(name, rules.objects[id].symbol) || fold(rules.counted_name(id)) == fold(name);
    let objects: Vec<ObjectId> = rules.objects.ids().filter(is_meant).collect();
    match objects[..] {
        [] => Err(unknown_name_error(rules, name)),
        [only] => Ok(object_entry(rules, only)),
        _ => Ok(object_list(rules, name, &objects)),
    }
}

pub(super) fn is_symbol(text: &str, symbol: char) -> bool {
    text.chars().eq([symbol])
}

fn entries_named(rules: &PublicRules, name: &str) -> Vec<String> {
    let terrain = rules
        .terrains
        .ids()
        .find(|&id| is_symbol(name, rules.terrains[id].symbol) || rules.terrains.find(name) == Some(id));
    let entries = [
        rules.objects.find(name).map(|id| object_entry(rules, id)),
        rules.artifacts.find(name).map(|id| artifact_entry(rules, id)),
        rules.machines.find(name).map(|id| machine_entry(rules, id)),
        rules.battle.find_unit(name).map(|id| creature_entry(rules, id)),
        rules.skills.find(name).map(|id| skill_entry(rules, id)),
        rules.spell_named(name).ok().map(|spell| spell_entry(rules, spell)),
        simulation_entries::look_up(rules, name),
        terrain.map(|id| heading(&terrain_text(rules, id))),
    ];
    entries.into_iter().flatten().collect()
}

fn unknown_name_error(rules: &PublicRules, name: &str) -> String {
    let advice = match nearest(name, names(rules)) {
        Some(similar) => format!("did you mean {similar}?"),
        None => "Look takes a place, or the name of an object, artifact, creature, skill or spell".into(),
    };
    format!("nothing is called {}; {advice}", quoted(name))
}

fn object_list(rules: &PublicRules, name: &str, objects: &[ObjectId]) -> String {
    let rows = objects.iter().map(|&id| {
        let object = &rules.objects[id];
        row(rules.objects.name(id), object_summary(rules, object, &object.script, SUMMARY_WIDTH))
    });
    heading(&format!("{name} is any of these. Look NAME tells more.")) + &labelled(rows)
}

/// A heading of the name and what sort of thing it is, and then the rows.
pub(super) fn entry(name: &str, sort: &str, rows: impl IntoIterator<Item = LabelledRow>) -> String {
    heading(&format!("{name}: {sort}")) + &labelled(rows)
}

fn without_blanks(rows: impl IntoIterator<Item = LabelledRow>) -> impl Iterator<Item = LabelledRow> {
    rows.into_iter().filter(|row| !row.text.is_empty())
}

fn object_entry(rules: &PublicRules, id: ObjectId) -> String {
    let object = &rules.objects[id];
    let mut rows = script_rows(rules, &object.script);
    rows.extend(property_rows(rules, object));
    entry(rules.objects.name(id), &format!("{} on the map", object.symbol), rows)
}

/// What an artifact does.
pub(crate) fn artifact_text(rules: &PublicRules, id: ArtifactId) -> String {
    let artifact = &rules.artifacts[id];
    let mut parts = Vec::new();
    if artifact.gives != Bonuses::default() {
        parts.push(artifact.gives.text());
    }
    if artifact.teaches != Bonuses::default() {
        parts.push(format!("Use it for {}", artifact.teaches.text()));
    }
    if artifact.yields.entries().next().is_some() {
        parts.push(format!("{} a day", artifact.yields.text()));
    }
    if let Some((school, percent)) = &artifact.masters {
        parts.push(mastery_text(school, *percent));
    }
    if let Some(spell) = artifact.spell {
        parts.push(format!("its bearer knows {}", rules.spell_name(spell)));
    }
    if let Some(project) = artifact.builds {
        parts.push(format!("bring it home to build the {}", rules.projects.name(project)));
    }
    parts.join(", ")
}

fn mastery_text(school: &str, percent: i64) -> String {
    format!("{percent:+}% to {school} spells")
}

fn artifact_entry(rules: &PublicRules, id: ArtifactId) -> String {
    let artifact = &rules.artifacts[id];
    let mut rows = vec![row("Gives", artifact_text(rules, id)), row("Weight", artifact.weight.to_string())];
    if artifact.price > 0 {
        rows.push(row("Price", format!("{} gold", artifact.price)));
    }
    entry(rules.artifacts.name(id), &format!("a {} artifact", artifact.class.name()), without_blanks(rows))
}

/// What a war machine does in a fight.
pub(crate) fn machine_text(rules: &PublicRules, id: MachineId) -> String {
    let machine = &rules.machines[id];
    let mut parts = Vec::new();
    let bonuses = machine.gives.text();
    if !bonuses.is_empty() {
        parts.push(bonuses);
    }
    if machine.fights_as.is_some() {
        parts.push("fights beside the army".into());
    }
    listed(parts, "and")
}

fn machine_entry(rules: &PublicRules, id: MachineId) -> String {
    let rows = [row("In a fight", machine_text(rules, id)), row("Price", format!("{} gold", rules.machines[id].price))];
    entry(rules.machines.name(id), "a war machine", without_blanks(rows))
}

fn creature_entry(rules: &PublicRules, id: UnitId) -> String {
    let unit = &rules.battle[id];
    let creature = rules.creature(id);
    let unit_name = |other: Option<UnitId>| other.map_or("", |other| &rules.battle[other].name);
    let stats = format!("health {}, {}", unit.stats.health, figures_text(&rules.battle, unit.stats));
    let rows = [
        row("Each has", stats),
        row("Abilities", powers_text(&rules.battle, PieceKind::Stack(id)).join("; ")),
        row("Casts", creature.casts.map_or("", |(spell, _)| &rules.battle[spell].name)),
        row("Price", format!("{} gold, and {} a week", unit.price, upkeep_text(rules, id, 0))),
        row("Upgrade of", unit_name(unit.upgrade_of)),
        row("Upgrades to", unit_name(unit.upgrade)),
        row("At an altar", format!("{} experience", creature.altar)),
    ];
    let race = rules.battle.race_name(unit.race);
    let alignment = rules.race(unit.race).alignment;
    let sort = format!("a creature of {race}, tier {}, {alignment}, {}", creature.tier, creature.nature);
    entry(&unit.name, &sort, without_blanks(rows))
}

/// What a skill gives at a grade.
pub(crate) fn skill_text(skill: &Skill, grade: u32) -> String {
    let amount = skill.at(grade);
    let mut text = match &skill.school {
        Some(school) => mastery_text(school, amount),
        None => skill.bonus.text(amount),
    };
    for (bonus, per_grade) in skill.also.iter().flat_map(Bonuses::entries) {
        text += &format!(", {}", bonus.text(per_grade * i64::from(grade)));
    }
    text
}

fn skill_entry(rules: &PublicRules, id: SkillId) -> String {
    let skill = &rules.skills[id];
    let mut rows = Vec::new();
    for grade in 1..=skill.grades.len() as u32 {
        rows.push(row(format!("Grade {grade}"), skill_text(skill, grade)));
    }
    if let Some(more) = skill.then {
        rows.push(row("Then", format!("{more} more for each grade")));
    }
    if let Some(required) = skill.needs {
        rows.push(row("Needs", rules.skills.name(required)));
    }
    if let Some(class) = skill.class {
        rows.push(row("Only for", &rules.battle[class].name));
    }
    if !skill.not_for.is_empty() {
        rows.push(row("Not for", listed(skill.not_for.iter().map(|&class| &rules.battle[class].name), "or")));
    }
    entry(rules.skills.name(id), &format!("a {} skill", skill.kind), rows)
}

fn spell_entry(rules: &PublicRules, spell: AnySpell) -> String {
    let rows = match spell {
        AnySpell::Battle(id) => [
            row("Does", spell_text(&rules.battle, &rules.battle[id], rules.battle[id].effect)),
            row("Cast", "in a battle; Spell Power and mastery raise these figures"),
        ],
        AnySpell::Map(id) if let Some(support) = rules.map_spells[id].support => [
            row("Does", support_text(support)),
            row("Cast", format!("On an adventurer's number, for {} mana", rules.map_spells[id].mana)),
        ],
        AnySpell::Map(id) => [
            row("Does", rules.map_spells[id].script.text(rules)),
            row("Cast", format!("on the map, once a day, for {} mana", rules.map_spells[id].mana)),
        ],
    };
    let sort = match spell {
        AnySpell::Battle(_) => "a battle spell",
        AnySpell::Map(_) => "an adventure spell",
    };
    let rank = rules.rank(spell);
    let school = rank.school.as_ref().map(|school| format!(" of {school}")).unwrap_or_default();
    entry(rules.spell_name(spell), &format!("{sort}{school}, level {}", rank.level), without_blanks(rows))
}
