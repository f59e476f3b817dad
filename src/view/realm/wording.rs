//! The realm's rules and figures in words, and the layout that its screens share.

use unicode_width::UnicodeWidthStr;

use crate::input::text::{counted, listed};
use crate::realm::army::Army;
use crate::realm::rules::{Bonus, Bonuses, Laws, Object, Project, Revisit, Reward, Service};

use crate::view::prose::{indented, paragraph};
use crate::view::table::BOLD;

pub(super) fn heading(text: &str) -> String {
    format!("{BOLD}{}{BOLD:#}\n", paragraph(text).trim_end())
}

/// An item of a list, which may run over several lines.
pub(super) fn item(text: &str) -> String {
    indented(text, "  ", "      ")
}

/// Items whose first parts stand in a column.
pub(super) fn labelled(rows: impl IntoIterator<Item = (String, String)>) -> String {
    const WIDEST_LABEL: usize = 24;
    let rows: Vec<_> = rows.into_iter().collect();
    let width = rows.iter().map(|row| row.0.width()).max().unwrap_or(0).min(WIDEST_LABEL);
    let line = |(label, text): &(String, String)| {
        let gap = width.saturating_sub(label.width());
        indented(&format!("{label}{:gap$}  {text}", ""), "  ", &" ".repeat(width + 4))
    };
    rows.iter().map(line).collect()
}

pub(super) fn army_text(laws: &Laws, army: &Army) -> String {
    let stacks: Vec<String> = army.texts(laws);
    if stacks.is_empty() { "no troops".into() } else { stacks.join(", ") }
}

pub(super) fn bonus_text(bonus: Bonus, amount: i64) -> String {
    match bonus {
        Bonus::MeleePercent => format!("+{amount}% melee force"),
        Bonus::ShootingPercent => format!("+{amount}% shooting force"),
        Bonus::HealthPercent => format!("+{amount}% troop health"),
        Bonus::SpellPercent => format!("+{amount}% spell damage"),
        Bonus::MovementPercent => format!("+{amount}% movement"),
        Bonus::HuntingPercent => format!("+{amount}% food from a hunt"),
        Bonus::ManaRecovery => format!("mana returns at {amount} an hour"),
        Bonus::ManaPerHour => format!("+{amount} mana an hour"),
        Bonus::DailyGold => format!("+{amount} gold a day"),
        Bonus::Persuasion => format!("wages can wait {} longer", counted(amount, "week")),
        _ => format!("+{amount} {}", bonus.title()),
    }
}

pub(super) fn bonuses_text(bonuses: &Bonuses) -> String {
    bonuses.entries().map(|(bonus, amount)| bonus_text(bonus, amount)).collect::<Vec<_>>().join(", ")
}

/// What a building or a study does by its own figures. `usual_tax` is a week's, at the usual rate.
pub(super) fn project_effects(laws: &Laws, project: &Project, usual_tax: i64) -> Vec<String> {
    let when = |amount: i64, text: String| (amount > 0).then_some(text);
    let weekly = usual_tax * project.venue_percent / 100 + project.export;
    let service = project.opens.map(|service| match service {
        Service::Market => "trade in resources".to_owned(),
        Service::Tavern => "heroes for hire, rumours".into(),
        Service::Guild => "news of the enemy".into(),
        Service::Forge => "gear for troops".into(),
    });
    let effects = [
        when(weekly, format!("+{weekly} gold a week")),
        service,
        when(project.market_percent, "better prices".into()).filter(|_| project.opens.is_none()),
        when(project.gold_per_soldier, format!("+{} a week for each carouser at home", project.gold_per_soldier)),
        when(project.growth_percent, format!("+{}% recruits", project.growth_percent)),
        when(project.walls, format!("+{} Defence in a siege", project.walls)),
        when(project.teaches.0.iter().sum(), format!("{} to each hero who calls", bonuses_text(&project.teaches))),
        when(project.gives.0.iter().sum(), format!("{} for all", bonuses_text(&project.gives))),
        project.school.as_deref().map(|school| {
            let spells = laws.battle.spells().filter(|&spell| laws.school(spell) == Some(school));
            format!("every hero casts {}", listed(spells.map(|spell| &laws.battle[spell].name), "and"))
        }),
        project.commands.map(|race| format!("recruits of {}", laws.battle.race_name(race))),
    ];
    effects.into_iter().flatten().collect()
}

fn reward_text(laws: &Laws, reward: &Reward) -> String {
    let parts = [
        reward.gives.entries().next().map(|_| reward.gives.text()),
        reward.teaches.entries().next().map(|_| bonuses_text(&reward.teaches)),
        (reward.experience > 0).then(|| format!("{} experience", reward.experience)),
        reward.artifact.map(|artifact| laws.artifacts.name(artifact).into()),
        reward.building.map(|project| format!("the {} for your castle", laws.projects.name(project))),
    ];
    listed(parts.into_iter().flatten(), "and")
}

/// What an object offers, in a few words if `is_brief`.
pub(super) fn object_text(laws: &Laws, object: &Object, is_brief: bool) -> String {
    let rewards = match &object.outcomes[..] {
        [] => None,
        [_, _, ..] if is_brief => Some("a find".into()),
        rewards => Some(listed(rewards.iter().map(|reward| reward_text(laws, reward)), "or")),
    };
    let how_often = match object.revisit {
        _ if is_brief => "",
        Revisit::Always => ", at each visit",
        Revisit::Vanishes | Revisit::Once => ", once",
        Revisit::EachHero => ", once to each hero",
        Revisit::EachPlayer => ", once to each lord",
        Revisit::Daily => ", once a day",
        Revisit::Weekly => ", once a week",
    };
    let parts = [
        object.is_mine().then(|| format!("{} a day", object.yields.text())),
        rewards.map(|rewards: String| rewards + how_often),
        object.is_passage.then(|| "a way to the other level".into()),
    ];
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
        .filter(|text| !text.is_empty())
        .unwrap_or("nothing".into())
}
