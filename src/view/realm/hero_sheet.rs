//! A hero's attributes and all that follows from them, and the choices of a new level.

use super::almanac::{artifact_text, machine_text, skill_text};
use super::wording::{army_text, heading, item, labelled};
use crate::battle::lineup::KnownSpell;
use crate::input::text::{counted, listed};
use crate::realm::View;
use crate::realm::hero::{Blessing, Figures, Hero, Origin};
use crate::realm::rules::{Bonus, Bonuses, Laws, Lore};
use crate::view::prose::{indented, paragraph, spell_text};

fn consequences(laws: &Laws, figures: &Figures, attribute: Bonus) -> String {
    let points = figures.all[attribute];
    match attribute {
        Bonus::Strength => format!("a blow of {}; carries {}", figures.blow(laws), figures.load(laws)),
        Bonus::Endurance => format!(
            "{} fresh hours; heals {} a day; resists stun {}%",
            figures.fresh_hours(laws),
            laws.attributes.healing_per_endurance * points,
            figures.stun_resistance_percent(laws)
        ),
        Bonus::Agility => format!(
            "{} movement; {}% accuracy; {} in battle; stealth {}",
            figures.movement(laws, 0),
            figures.accuracy_percent(laws),
            counted(figures.steps(laws), "step"),
            figures.stealth(laws)
        ),
        Bonus::SpellPower => format!("spell damage x{points}, and their reach and duration"),
        Bonus::CooldownResistance => {
            format!("{} seconds' wait after a spell of 10 mana", laws.cooldown_seconds(10, points))
        }
        Bonus::MentalEndurance => format!("{} mana", figures.full_mana(laws)),
        _ => format!("+{}% experience", laws.attributes.experience_percent_per_intellect * points),
    }
}

/// Each attribute with what it brings.
pub(super) fn attributes(view: View<'_>, hero: &Hero) -> String {
    let (laws, figures) = (view.laws(), view.lord().figures(view.laws(), hero));
    labelled(hero.own_attributes().iter().map(|&attribute| {
        (format!("{:>2} {}", figures.all[attribute], attribute.title()), consequences(laws, &figures, attribute))
    }))
}

pub(super) fn spells(view: View<'_>, hero: &Hero) -> String {
    let laws = view.laws();
    let line = |known: &KnownSpell| {
        let mut spell = laws.battle[known.id].clone();
        spell.range = spell.range.map(|_| known.range);
        item(&format!("{}; cools for {}", spell_text(&spell, known.effect), counted(known.cooldown, "round")))
    };
    view.spells(hero).iter().map(line).collect()
}

/// All that the hero knows, whatever the ground allows.
fn magic(view: View<'_>, hero: &Hero, is_full: bool) -> String {
    let (laws, charms) = (view.laws(), view.charms(hero));
    let known = || laws.lores().filter(|&lore| view.lord().knows(laws, hero, lore));
    if !is_full {
        let names: Vec<&str> = known().map(|lore| laws.lore_name(lore)).collect();
        return indented(&format!("Spells: {}.", names.join(", ")), "", "  ");
    }
    let castable = view.spells(hero);
    let barred = known().filter(|lore| matches!(lore, Lore::Battle(id) if castable.iter().all(|it| it.id != *id)));
    let barred = barred.map(|lore| item(&format!("{} cannot be cast on this ground", laws.lore_name(lore))));
    let charms = charms.into_iter().map(|(id, mana)| {
        let (name, charm) = (laws.charms.name(id), &laws.charms[id]);
        item(&match charm.boon {
            Some(boon) => {
                format!("Cast {name} On N ({mana} mana, an adventurer): {}", super::life_almanac::boon_text(boon))
            }
            None => format!("Cast {name} ({mana} mana, on the map): {}", charm.script.text(laws)),
        })
    });
    format!("Spells:\n{}{}", spells(view, hero), barred.chain(charms).collect::<String>())
}

fn blessing_text(laws: &Laws, blessing: &Blessing) -> String {
    let origin = match blessing.origin {
        Origin::Object(kind) => laws.objects.name(kind),
        Origin::Charm(charm) => laws.charms.name(charm),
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
    let (laws, figures) = (view.laws(), view.lord().figures(view.laws(), hero));
    let (class, spot) = (&laws.battle[hero.class].name, view.grid().spot(hero.cell));
    let (health, mana) = (figures.health(laws), figures.full_mana(laws));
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
        laws.mana_per_hour(&figures.all),
        figures.sight(laws),
        hero.movement,
        hero.days_movement
    );
    let burden = if figures.weight > figures.load(laws) { ", which slows the hero" } else { "" };
    let mut aura = figures.all;
    Bonus::TRAINED.iter().for_each(|&attribute| aura[attribute] = 0);
    let told = |name: &str, does: String| if is_full { format!("{name} ({does})") } else { name.into() };
    let skills = hero
        .skills
        .iter()
        .map(|&(id, grade)| told(&format!("{} {grade}", laws.skills.name(id)), skill_text(&laws.skills[id], grade)));
    let pack = hero.pack.iter().map(|&id| told(laws.artifacts.name(id), artifact_text(laws, id)));
    let machines = hero.machines.iter().map(|&id| told(laws.machines.name(id), machine_text(laws, id)));
    let blessings = hero.blessings.iter().map(|blessing| blessing_text(laws, blessing));
    let if_any = |title: &str, all: Vec<String>| {
        if all.is_empty() { String::new() } else { format!("{title}: {}.", all.join("; ")) }
    };
    let training = hero
        .own_attributes()
        .iter()
        .map(|&attribute| format!("{} {}", attribute.title(), hero.hours_needed(laws, attribute)));
    let lines = [
        format!("Army: {}, worth {} gold.", army_text(laws, &hero.army), hero.army.worth(laws)),
        format!("Skills: {}.", listed(skills, "and")),
        format!("Pack, weighing {} of {}{burden}: {}.", figures.weight, figures.load(laws), listed(pack, "and")),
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
    let laws = view.laws();
    let who = format!("Your {} at {}", laws.battle[hero.class].name, view.grid().spot(hero.cell));
    if hero.choices == 0 {
        return heading(&format!("{who} has {} to spend.", counted(hero.points, "point")))
            + &attributes(view, hero)
            + &paragraph("Type Improve Strength, or just the attribute's name.");
    }
    let offers = hero.offer(laws).into_iter().zip(1..).map(|(id, number)| {
        let (skill, grade) = (&laws.skills[id], hero.grade(id) + 1);
        let opened: Vec<&str> = laws
            .skills
            .ids()
            .filter(|&later| grade == 1 && laws.skills[later].needs == Some(id))
            .map(|later| laws.skills.name(later))
            .collect();
        let opens = if opened.is_empty() { String::new() } else { format!("; leads to {}", listed(opened, "and")) };
        (format!("{number}. {} {grade}", laws.skills.name(id)), skill_text(skill, grade) + &opens)
    });
    heading(&format!("{who} may learn a skill.")) + &labelled(offers) + &paragraph("Type Choose 1, or just the number.")
}
