//! A hero's attributes and all that follows from them, and the choices of a new level.

use super::layout::{LabelledRow, Verbosity, hanging_paragraph, heading, item, labelled, line_count, row};
use super::reference::entries::{artifact_text, machine_text, skill_text};
use super::reference::simulation_entries::support_text;
use super::wording::army_text;
use crate::core::prose::{counted, listed, paragraph};
use crate::games::battle::ui::screens::wording::spell_text;
use crate::games::realm::engine::View;
use crate::games::realm::engine::heroes::{Blessing, BlessingSource, Hero, HeroStats, LearntSkill};
use crate::games::realm::engine::rules::{AnySpell, Bonus, Bonuses, MapSpellId, PublicRules, SkillId};

/// If the full screen is too long, skills, artifacts and spells are only named.
pub(crate) fn hero_screen(view: View<'_>, hero: &Hero, max_lines: usize) -> String {
    let full = describe_hero(view, hero, Verbosity::Full);
    if line_count(&full) <= max_lines {
        return full;
    }
    describe_hero(view, hero, Verbosity::Brief) + &paragraph("Look NAME tells what any of these does.")
}

fn describe_hero(view: View<'_>, hero: &Hero, verbosity: Verbosity) -> String {
    let rules = view.rules();
    let stats = view.lord().heroes.stats(rules, hero);
    let mut screen = title(view, hero);
    screen += &paragraph(&condition_text(rules, hero, &stats));
    screen += &attribute_rows(view, hero);
    for sentence in belongings(rules, hero, &stats, verbosity) {
        screen += &hanging_paragraph(&sentence);
    }
    screen += &hanging_paragraph(&bonuses_text(&stats));
    screen += &hanging_paragraph(&training_text(rules, hero));
    screen += &hanging_paragraph(&format!(
        "Today has {} left; a Hunt would bring {} food.",
        counted(hero.hours_left(), "hour"),
        view.hunting_yield(hero)
    ));
    screen + &known_spells(view, hero, verbosity)
}

fn title(view: View<'_>, hero: &Hero) -> String {
    let class = &view.rules().battle[hero.class].name;
    let spot = view.grid().spot(hero.cell);
    let afloat = if hero.is_afloat { ", afloat" } else { "" };
    heading(&format!(
        "{class} at {spot}{afloat}: level {}, {} of {} experience",
        hero.level, hero.experience, hero.next_level
    ))
}

fn condition_text(rules: &PublicRules, hero: &Hero, stats: &HeroStats) -> String {
    let full_health = stats.health(rules);
    let full_mana = stats.full_mana(rules);
    let fatigue =
        if hero.fatigue_percent > 0 { format!(", {}% less for fatigue", hero.fatigue_percent) } else { String::new() };
    format!(
        "Health {}/{full_health}. Mana {}/{full_mana}, +{} an hour. Sight {}. Movement {}/{}{fatigue}.",
        full_health - hero.wounds,
        full_mana - hero.mana_spent,
        rules.mana_per_hour(&stats.bonuses),
        stats.sight(rules),
        hero.movement,
        hero.days_movement
    )
}

/// Each attribute with what it brings.
pub(super) fn attribute_rows(view: View<'_>, hero: &Hero) -> String {
    let rules = view.rules();
    let stats = view.lord().heroes.stats(rules, hero);
    labelled(hero.own_attributes().iter().map(|&attribute| {
        let label = format!("{:>2} {}", stats.bonuses[attribute], attribute.title());
        row(label, attribute_effects(rules, &stats, attribute))
    }))
}

fn attribute_effects(rules: &PublicRules, stats: &HeroStats, attribute: Bonus) -> String {
    let points = stats.bonuses[attribute];
    match attribute {
        Bonus::Strength => {
            format!("a blow of {}; carries {}", stats.battle_attack(rules), stats.carrying_capacity(rules))
        }
        Bonus::Endurance => format!(
            "{} fresh hours; heals {} a day; resists stun {}%",
            stats.fresh_hours(rules),
            rules.attributes.healing_per_endurance * points,
            stats.stun_resistance_percent(rules)
        ),
        Bonus::Agility => format!(
            "{} movement; {}% accuracy; {} in battle; stealth {}",
            stats.movement(rules, 0),
            stats.accuracy_percent(rules),
            counted(stats.battle_steps(rules), "step"),
            stats.stealth(rules)
        ),
        Bonus::SpellPower => format!("spell damage x{points}, and their reach and duration"),
        Bonus::CooldownResistance => {
            format!("{} seconds' wait after a spell of 10 mana", rules.cooldown_seconds(10, points))
        }
        Bonus::MentalEndurance => format!("{} mana", stats.full_mana(rules)),
        // Intellect is the only attribute left.
        _ => format!("+{}% experience", rules.attributes.experience_percent_per_intellect * points),
    }
}

/// A sentence each for the army, the skills, the pack, and any machines and blessings.
fn belongings(rules: &PublicRules, hero: &Hero, stats: &HeroStats, verbosity: Verbosity) -> Vec<String> {
    let explained = |name: &str, effect: String| match verbosity {
        Verbosity::Full => format!("{name} ({effect})"),
        Verbosity::Brief => name.into(),
    };
    let skills = hero.skills.iter().map(|&LearntSkill { id, grade }| {
        explained(&format!("{} {grade}", rules.skills.name(id)), skill_text(&rules.skills[id], grade))
    });
    let pack = hero.pack.iter().map(|&id| explained(rules.artifacts.name(id), artifact_text(rules, id)));
    let burden = if stats.weight > stats.carrying_capacity(rules) { ", which slows the hero" } else { "" };
    let mut sentences = vec![
        format!("Army: {}, worth {} gold.", army_text(rules, &hero.army), hero.army.worth(rules)),
        format!("Skills: {}.", listed(skills, "and")),
        format!(
            "Pack, weighing {} of {}{burden}: {}.",
            stats.weight,
            stats.carrying_capacity(rules),
            listed(pack, "and")
        ),
    ];
    if !hero.machines.is_empty() {
        let machines: Vec<String> =
            hero.machines.iter().map(|&id| explained(rules.machines.name(id), machine_text(rules, id))).collect();
        sentences.push(format!("Machines: {}.", machines.join("; ")));
    }
    if !hero.blessings.is_empty() {
        let blessings: Vec<String> = hero.blessings.iter().map(|blessing| blessing_text(rules, blessing)).collect();
        sentences.push(format!("For now: {}.", blessings.join("; ")));
    }
    sentences
}

fn blessing_text(rules: &PublicRules, blessing: &Blessing) -> String {
    let source = match blessing.origin {
        BlessingSource::Object(kind) => rules.objects.name(kind),
        BlessingSource::MapSpell(spell) => rules.map_spells.name(spell),
    };
    let gives = listed(blessing.gives.iter().map(|&(bonus, amount)| bonus.text(amount)), "and");
    format!("{gives} {} ({source})", blessing.until.text())
}

/// All bonuses but the attributes, which have their own rows.
fn bonuses_text(stats: &HeroStats) -> String {
    let mut bonuses = stats.bonuses;
    for &attribute in Bonus::TRAINED {
        bonuses[attribute] = 0;
    }
    let text = if bonuses == Bonuses::default() { "none".into() } else { bonuses.text() };
    format!("Bonuses in all: {text}.")
}

fn training_text(rules: &PublicRules, hero: &Hero) -> String {
    let hours_for = |&attribute: &Bonus| format!("{} {}", attribute.title(), hero.hours_needed(rules, attribute));
    let hours: Vec<String> = hero.own_attributes().iter().map(hours_for).collect();
    format!("Hours to Train the next point: {}.", hours.join(", "))
}

/// Every spell that the hero knows, even those that the ground under it forbids.
fn known_spells(view: View<'_>, hero: &Hero, verbosity: Verbosity) -> String {
    let rules = view.rules();
    let known = rules.all_spells().filter(|&spell| hero.knows(rules, view.lord().economy, spell));
    if verbosity == Verbosity::Brief {
        let names: Vec<&str> = known.map(|spell| rules.spell_name(spell)).collect();
        return hanging_paragraph(&format!("Spells: {}.", names.join(", ")));
    }
    let mut text = format!("Spells:\n{}", battle_spells(view, hero));
    let castable = view.spells(hero);
    for spell in known {
        if let AnySpell::Battle(id) = spell
            && !castable.iter().any(|castable| castable.id == id)
        {
            text += &item(&format!("{} cannot be cast on this ground", rules.spell_name(spell)));
        }
    }
    for (id, mana) in view.map_spells(hero) {
        text += &item(&map_spell_text(rules, id, mana));
    }
    text
}

/// The battle spells that the hero could cast where it stands.
pub(super) fn battle_spells(view: View<'_>, hero: &Hero) -> String {
    let mut text = String::new();
    for known in view.spells(hero) {
        let mut spell = view.rules().battle[known.id].clone();
        if spell.range.is_some() {
            spell.range = Some(known.range);
        }
        text += &item(&format!(
            "{}; cools for {}",
            spell_text(&view.rules().battle, &spell, known.effect),
            counted(known.cooldown, "round")
        ));
    }
    text
}

fn map_spell_text(rules: &PublicRules, id: MapSpellId, mana: i64) -> String {
    let name = rules.map_spells.name(id);
    let spell = &rules.map_spells[id];
    match spell.support {
        Some(support) => format!("Cast {name} On N ({mana} mana, an adventurer): {}", support_text(support)),
        None => format!("Cast {name} ({mana} mana, on the map): {}", spell.script.text(rules)),
    }
}

/// The skill or the attribute that a hero must choose before the day goes on.
pub(super) fn level_up_choice(view: View<'_>, hero: &Hero) -> String {
    let rules = view.rules();
    let who = format!("Your {} at {}", rules.battle[hero.class].name, view.grid().spot(hero.cell));
    if hero.skill_choices == 0 {
        return heading(&format!("{who} has {} to spend.", counted(hero.points, "point")))
            + &attribute_rows(view, hero)
            + &paragraph("Type Improve Strength, or just the attribute's name.");
    }
    let offers = (1..).zip(hero.skills_on_offer(rules)).map(|(number, id)| skill_offer(rules, hero, number, id));
    heading(&format!("{who} may learn a skill.")) + &labelled(offers) + &paragraph("Type Choose 1, or just the number.")
}

fn skill_offer(rules: &PublicRules, hero: &Hero, number: u32, id: SkillId) -> LabelledRow {
    let grade = hero.grade(id) + 1;
    let mut text = skill_text(&rules.skills[id], grade);
    let unlocked = rules.skills.ids().filter(|&later| rules.skills[later].needs == Some(id));
    let unlocked: Vec<&str> = unlocked.map(|later| rules.skills.name(later)).collect();
    if grade == 1 && !unlocked.is_empty() {
        text += &format!("; leads to {}", listed(unlocked, "and"));
    }
    row(format!("{number}. {} {grade}", rules.skills.name(id)), text)
}
