//! The screens before and after the battle: races, the shop, heroes, and levelling up.

use super::narration::creatures;
use super::setup_steps::SetupTask;
use super::wording::{abilities_text, spell_text};
use crate::core::prose::{counted, indented, listed, paragraph, sentence};
use crate::games::battle::engine::{Cell, Phase, Placed, RaceId, Stats, View};
use crate::ui::table::{BOLD, Table};

const STAT_HEADINGS: [&str; 5] = [">Health", ">Attack", ">Armor", ">Range", ">Stamina"];

fn stat_cells(stats: Stats) -> [String; 5] {
    [stats.health, stats.attack, stats.armor, stats.range.into(), stats.stamina.into()].map(|stat| stat.to_string())
}

/// The step that `name` is at, with the choices and the latest `news`.
pub(crate) fn screen(view: View<'_>, name: &str, news: &[String]) -> String {
    let (task, request, choices) = match (view.phase(), view.player().race) {
        (Phase::Buy, Some(race)) => (SetupTask::BuyArmy, "buy your army", shop(view, race)),
        (Phase::Hero, _) => (SetupTask::ChooseHero, "choose your hero", heroes(view)),
        _ => (SetupTask::ChooseRace, "choose your race", races(view)),
    };
    let title = paragraph(&format!("{} {name}, {request}.", task.heading(view.side())));
    let news: String = news.iter().map(|sentence| paragraph(sentence)).collect();
    format!("{BOLD}{}{BOLD:#}\n\n{choices}{news}", title.trim_end())
}

fn races(view: View<'_>) -> String {
    let rules = view.rules();
    let race = |race| {
        let units = listed(rules.units_of(race).iter().map(|&unit| &rules[unit].name), "and");
        indented(&format!("{}: {units}", rules.race_name(race)), "  ", "    ")
    };
    format!(
        "{}\nType its name. Tab completes, and Help explains the game.\n",
        rules.races().map(race).collect::<String>()
    )
}

fn shop(view: View<'_>, race: RaceId) -> String {
    let rules = view.rules();
    let player = view.player();
    let mut table = Table::new(["Creature", ">Price"].into_iter().chain(STAT_HEADINGS).chain([">Can buy", ">Owned"]));
    let mut notes = Vec::new();
    for &id in rules.units_of(race) {
        let unit = &rules[id];
        let holding = [player.most_buyable(rules, id), player.owned(id)]
            .map(|count| if count == 0 { "-".into() } else { count.to_string() });
        table.row([unit.name.clone(), unit.price.to_string()].into_iter().chain(stat_cells(unit.stats)).chain(holding));
        let upgrade = unit.upgrade_of.map(|base| format!("upgraded {}", rules[base].name));
        let remarks: Vec<String> = upgrade.into_iter().chain(abilities_text(unit.abilities)).collect();
        notes.push(vec![remarks.join("; ")]);
    }
    let army = player.army.iter().map(|stack| creatures(stack.count, &rules[stack.unit].name));
    let purse = paragraph(&format!("Purse: {} gold. Army: {}.", player.purse, listed(army, "and")));
    let example = rules.units_of(race).iter().min_by_key(|&&unit| rules[unit].price).map(|&unit| {
        let count = (player.career.gold / rules[unit].price).clamp(1, 10);
        let name = &rules[unit].name;
        paragraph(&format!("Type Buy {count} {name}, Sell 1 {name} or Upgrade {name}, and then Done."))
    });
    format!("{}\n{BOLD}{}{BOLD:#}\n{}", with_notes(&table, &notes), purse.trim_end(), example.unwrap_or_default())
}

fn heroes(view: View<'_>) -> String {
    let rules = view.rules();
    let career = &view.player().career;
    let mut table = Table::new(["Hero"].into_iter().chain(STAT_HEADINGS).chain([">Mana", ">A turn", ">Crit"]));
    let mut notes = Vec::new();
    for class in rules.heroes() {
        let hero = Placed::hero(rules, view.side(), Cell::default(), class).with_points_of(rules, career);
        let magic = [hero.full_mana.to_string(), format!("+{}", hero.mana_regen()), format!("{}%", hero.crit_percent)];
        table.row([rules[class].name.clone()].into_iter().chain(stat_cells(hero.stats)).chain(magic));
        notes.push(hero.known_spells(rules).iter().map(|known| spell_text(&rules[known.id], known.effect)).collect());
    }
    format!("{}\nType its name. Crit adds to a hero's attack and to its spells' damage.\n", with_notes(&table, &notes))
}

/// A table with each row's notes under it.
fn with_notes(table: &Table, notes: &[Vec<String>]) -> String {
    let table = table.to_string();
    let mut rows = table.lines();
    let mut text = format!("{}\n", rows.next().unwrap_or_default());
    for (row, notes) in rows.zip(notes) {
        text += &format!("{row}\n");
        for note in notes.iter().filter(|note| !note.is_empty()) {
            text += &indented(&sentence(note), "    ", "    ");
        }
    }
    text
}

pub(crate) fn level_up_choice(view: View<'_>, name: &str) -> String {
    let progress = view.rules().progress();
    format!(
        "{name} has {} to spend. Type Crit (+{}% damage) or Mana (+{}).",
        counted(view.player().career.unspent_points, "point"),
        progress.crit_per_point,
        progress.mana_per_point,
    )
}
