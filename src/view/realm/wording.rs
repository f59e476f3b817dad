//! The realm's rules and figures in words, and the layout that its screens share.

use unicode_width::UnicodeWidthStr;

use crate::input::text::listed;
use crate::realm::army::Army;
use crate::realm::rules::{Laws, Lore, Object, Project, Service};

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
        when(project.teaches.0.iter().sum(), format!("{} to each hero who calls", project.teaches.text())),
        when(project.gives.0.iter().sum(), format!("{} for all", project.gives.text())),
        project.school.as_deref().map(|school| {
            let spells =
                laws.battle.spells().filter(|&spell| laws.rank(Lore::Battle(spell)).school.as_deref() == Some(school));
            format!("every hero casts {}", listed(spells.map(|spell| &laws.battle[spell].name), "and"))
        }),
        project.commands.map(|race| format!("recruits of {}", laws.battle.race_name(race))),
    ];
    effects.into_iter().flatten().collect()
}

/// What an object offers, in a few words if `is_brief`.
pub(super) fn object_text(laws: &Laws, object: &Object, _is_brief: bool) -> String {
    object.script.text(laws)
}
