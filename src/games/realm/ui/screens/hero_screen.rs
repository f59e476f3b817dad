//! A hero's attributes and all that follows from them, and the choices of a new level.

use super::reference::entries::{artifact_text, machine_text, skill_text};
use super::wording::{army_text, heading, item, labelled};
use crate::core::input::text::{counted, listed};
use crate::core::prose::{indented, paragraph};
use crate::games::battle::engine::lineup::KnownSpell;
use crate::games::battle::ui::screens::wording::spell_text;
use crate::games::realm::engine::View;
use crate::games::realm::engine::heroes::{Blessing, BlessingSource, Hero, HeroStats};
use crate::games::realm::engine::rules::{AnySpell, Bonus, Bonuses, PublicRules};

fn consequences(rules: &PublicRules, figures: &HeroStats, attribute: Bonus) -> String {
    let points = figures.bonuses[attribute];
    match attribute {
        Bonus::Strength => format!("a blow of {}; carries {}", figures.blow(rules), figures.load(rules)),
        Bonus::Endurance => format!(
            "{} fresh hours; heals {} a day; resists stun {}%",
            figures.fresh_hours(rules),
            rules.attributes.healing_per_endurance * points,
            figures.stun_resistance_percent(rules)
        ),
        Bonus::Agility => format!(
            "{} movement; {}% accuracy; {} in battle; stealth {}",
            figures.movement(rules, 0),
            figures.accuracy_percent(rules),
            counted(figures.steps(rules), "step"),
            figures.stealth(rules)
        ),
        Bonus::SpellPower => format!("spell damage x{points}, and their reach and duration"),
        Bonus::CooldownResistance => {
            format!("{} seconds' wait after a spell of 10 mana", rules.cooldown_seconds(10, points))
        }
        Bonus::MentalEndurance => format!("{} mana", figures.full_mana(rules)),
        _ => format!("+{}% experience", rules.attributes.experience_percent_per_intellect * points),
    }
}

/// Each attribute with what it brings.
pub(super) fn attributes(view: View<'_>, hero: &Hero) -> String {
    let (rules, figures) = (view.rules(), view.lord().heroes.stats(view.rules(), hero));
    labelled(hero.own_attributes().iter().map(|&attribute| {
        (format!("{:>2} {}", figures.bonuses[attribute], attribute.title()), consequences(rules, &figures, attribute))
    }))
}

pub(super) fn spells(view: View<'_>, hero: &Hero) -> String {
    let rules = view.rules();
    let line = |known: &KnownSpell| {
        let mut spell = rules.battle[known.id].clone();
        spell.range = spell.range.map(|_| known.range);
        item(&format!("{}; cools for {}", spell_text(&spell, known.effect), counted(known.cooldown, "round")))
    };
    view.spells(hero).iter().map(line).collect()
}

/// All that the hero knows, whatever the ground allows.
fn magic(view: View<'_>, hero: &Hero, is_full: bool) -> String {
    let (rules, map_spells) = (view.rules(), view.map_spells(hero));
    let known = || rules.all_spells().filter(|&any_spell| hero.knows(rules, view.lord().economy, any_spell));
    if !is_full {
        let names: Vec<&str> = known().map(|any_spell| rules.spell_name(any_spell)).collect();
        return indented(&format!("Spells: {}.", names.join(", ")), "", "  ");
    }
    let castable = view.spells(hero);
    let barred =
        known().filter(|any_spell| matches!(any_spell, AnySpell::Battle(id) if castable.iter().all(|it| it.id != *id)));
    let barred =
        barred.map(|any_spell| item(&format!("{} cannot be cast on this ground", rules.spell_name(any_spell))));
    let map_spells = map_spells.into_iter().map(|(id, mana)| {
        let (name, map_spell) = (rules.map_spells.name(id), &rules.map_spells[id]);
        item(&match map_spell.support {
            Some(boon) => {
                format!(
                    "Cast {name} On N ({mana} mana, an adventurer): {}",
                    super::reference::simulation_entries::boon_text(boon)
                )
            }
            None => format!("Cast {name} ({mana} mana, on the map): {}", map_spell.script.text(rules)),
        })
    });
    format!("Spells:\n{}{}", spells(view, hero), barred.chain(map_spells).collect::<String>())
}

fn blessing_text(rules: &PublicRules, blessing: &Blessing) -> String {
    let origin = match blessing.origin {
        BlessingSource::Object(kind) => rules.objects.name(kind),
        BlessingSource::MapSpell(map_spell) => rules.map_spells.name(map_spell),
    };
    let gives = listed(blessing.gives.iter().map(|&(bonus, amount)| bonus.text(amount)), "and");
    format!("{gives} {} ({origin})", blessing.until.text())
}

/// Where `room` is short, it names skills, artifacts and spells without telling what they do.
pub(crate) fn sheet(view: View<'_>, hero: &Hero, room: usize) -> String {
    Some(written(view, hero, true))
        .filter(|full| full.lines().count() <= room)
        .unwrap_or_else(|| written(view, hero, false) + &paragraph("Look NAME tells what any of these does."))
}

fn written(view: View<'_>, hero: &Hero, is_full: bool) -> String {
    let (rules, figures) = (view.rules(), view.lord().heroes.stats(view.rules(), hero));
    let (class, spot) = (&rules.battle[hero.class].name, view.grid().spot(hero.cell));
    let (health, mana) = (figures.health(rules), figures.full_mana(rules));
    let afloat = if hero.is_afloat { ", afloat" } else { "" };
    let title = format!(
        "{class} at {spot}{afloat}: level {}, {} of {} experience",
        hero.level, hero.experience, hero.next_level
    );
    let tired =
        if hero.fatigue_percent > 0 { format!(", {}% less for fatigue", hero.fatigue_percent) } else { String::new() };
    let state = format!(
        "Health {}/{health}. Mana {}/{mana}, +{} an hour. Sight {}. Movement {}/{}{tired}.",
        health - hero.wounds,
        mana - hero.mana_spent,
        rules.mana_per_hour(&figures.bonuses),
        figures.sight(rules),
        hero.movement,
        hero.days_movement
    );
    let burden = if figures.weight > figures.load(rules) { ", which slows the hero" } else { "" };
    let mut aura = figures.bonuses;
    Bonus::TRAINED.iter().for_each(|&attribute| aura[attribute] = 0);
    let told = |name: &str, does: String| if is_full { format!("{name} ({does})") } else { name.into() };
    let skills = hero
        .skills
        .iter()
        .map(|&(id, grade)| told(&format!("{} {grade}", rules.skills.name(id)), skill_text(&rules.skills[id], grade)));
    let pack = hero.pack.iter().map(|&id| told(rules.artifacts.name(id), artifact_text(rules, id)));
    let machines = hero.machines.iter().map(|&id| told(rules.machines.name(id), machine_text(rules, id)));
    let blessings = hero.blessings.iter().map(|blessing| blessing_text(rules, blessing));
    let if_any = |title: &str, all: Vec<String>| {
        if all.is_empty() { String::new() } else { format!("{title}: {}.", all.join("; ")) }
    };
    let training = hero
        .own_attributes()
        .iter()
        .map(|&attribute| format!("{} {}", attribute.title(), hero.hours_needed(rules, attribute)));
    let lines = [
        format!("Army: {}, worth {} gold.", army_text(rules, &hero.army), hero.army.worth(rules)),
        format!("Skills: {}.", listed(skills, "and")),
        format!("Pack, weighing {} of {}{burden}: {}.", figures.weight, figures.load(rules), listed(pack, "and")),
        if_any("Machines", machines.collect()),
        if_any("For now", blessings.collect()),
        format!("Bonuses in all: {}.", if aura == Bonuses::default() { "none".into() } else { aura.text() }),
        format!("Hours to Train the next point: {}.", training.collect::<Vec<_>>().join(", ")),
        format!(
            "Today has {} left; a Hunt would bring {} food.",
            counted(hero.hours_left(), "hour"),
            view.hunting_yield(hero)
        ),
    ];
    [
        heading(&title),
        paragraph(&state),
        attributes(view, hero),
        lines.iter().filter(|line| !line.is_empty()).map(|line| indented(line, "", "  ")).collect(),
        magic(view, hero, is_full),
    ]
    .concat()
}

/// What a hero must choose before the day goes on.
pub(super) fn decision(view: View<'_>, hero: &Hero) -> String {
    let rules = view.rules();
    let who = format!("Your {} at {}", rules.battle[hero.class].name, view.grid().spot(hero.cell));
    if hero.choices == 0 {
        return heading(&format!("{who} has {} to spend.", counted(hero.points, "point")))
            + &attributes(view, hero)
            + &paragraph("Type Improve Strength, or just the attribute's name.");
    }
    let offers = hero.skills_on_offer(rules).into_iter().zip(1..).map(|(id, number)| {
        let (skill, grade) = (&rules.skills[id], hero.grade(id) + 1);
        let opened: Vec<&str> = rules
            .skills
            .ids()
            .filter(|&later| grade == 1 && rules.skills[later].needs == Some(id))
            .map(|later| rules.skills.name(later))
            .collect();
        let opens = if opened.is_empty() { String::new() } else { format!("; leads to {}", listed(opened, "and")) };
        (format!("{number}. {} {grade}", rules.skills.name(id)), skill_text(skill, grade) + &opens)
    });
    heading(&format!("{who} may learn a skill.")) + &labelled(offers) + &paragraph("Type Choose 1, or just the number.")
}
