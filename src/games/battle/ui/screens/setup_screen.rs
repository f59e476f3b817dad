//! The screens before and after the battle: races, the shop, heroes, and levelling up.

use super::narration::creatures;
use super::setup_steps::SetupTask;
use super::wording::{abilities_text, damage_text, powers_text, rare_figures_text, spell_text};
use crate::core::prose::{counted, indented, listed, paragraph, sentence};
use crate::games::battle::engine::rules::Formula;
use crate::games::battle::engine::{Abilities, Cell, Phase, PieceKind, Placed, RaceId, Rules, Stats, View};
use crate::ui::table::{BOLD, Table};

pub(crate) fn stat_headings(rules: &Rules) -> [&'static str; 5] {
    match rules.battle().formula {
        Formula::Armor => [">Health", ">Attack", ">Armor", ">Range", ">Stamina"],
        Formula::Skill => [">Health", ">Att/Def", ">Damage", ">Range", ">Stamina"],
    }
}

pub(crate) fn stat_cells(rules: &Rules, stats: Stats) -> [String; 5] {
    let [first, second] = match rules.battle().formula {
        Formula::Armor => [stats.attack, stats.armor].map(|stat| stat.to_string()),
        Formula::Skill => [format!("{}/{}", stats.attack, stats.defence), damage_text(stats.damage)],
    };
    [stats.health.to_string(), first, second, stats.range.to_string(), stats.stamina.to_string()]
}

/// The step that `name` is at, with the choices and the latest `news`.
pub(crate) fn screen(view: View<'_>, name: &str, news: &[String]) -> String {
    let (task, request, choices) = match (view.phase(), view.player().race) {
        (Phase::Buy, Some(race)) => (SetupTask::BuyArmy, "buy your army", shop(view, race)),
        (Phase::Hero, _) => (SetupTask::ChooseHero, "choose your hero", heroes(view)),
        _ => (SetupTask::ChooseRace, "choose your race", races(view)),
    };
    let title = paragraph(&format!("{} {name}, {request}.", task.heading(view.rules(), view.side())));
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
    let mut table =
        Table::new(["Creature", ">Price"].into_iter().chain(stat_headings(rules)).chain([">Can buy", ">Owned"]));
    let mut notes = Vec::new();
    for &id in rules.units_of(race) {
        let unit = &rules[id];
        let holding = [player.most_buyable(rules, id), player.owned(id)]
            .map(|count| if count == 0 { "-".into() } else { count.to_string() });
        table.row(
            [unit.name.clone(), unit.price.to_string()].into_iter().chain(stat_cells(rules, unit.stats)).chain(holding),
        );
        let upgrade = unit.upgrade_of.map(|base| format!("upgraded {}", rules[base].name));
        let remarks = upgrade.into_iter().chain(rare_figures_text(unit.stats));
        notes.push(vec![remarks.chain(powers_text(rules, PieceKind::Stack(id))).collect::<Vec<_>>().join("; ")]);
    }
    let army = player.army.iter().map(|stack| creatures(stack.count, &rules[stack.unit].name));
    let purse = paragraph(&format!("Purse: {} gold. Army: {}.", player.purse, listed(army, "and")));
    let example = rules.units_of(race).iter().min_by_key(|&&unit| rules[unit].price).map(|&unit| {
        let count = (player.career.gold / rules[unit].price).clamp(1, 10);
        let name = &rules[unit].name;
        let mut commands = vec![format!("Buy {count} {name}"), format!("Sell 1 {name}")];
        commands.extend(rules[unit].upgrade.map(|_| format!("Upgrade {name}")));
        paragraph(&format!("Type {}, and then Done.", listed(commands, "or")))
    });
    format!("{}\n{BOLD}{}{BOLD:#}\n{}", with_notes(&table, &notes), purse.trim_end(), example.unwrap_or_default())
}

fn heroes(view: View<'_>) -> String {
    let rules = view.rules();
    let career = &view.player().career;
    let mut table = Table::new(["Hero"].into_iter().chain(stat_headings(rules)).chain([">Mana", ">A turn", ">Crit"]));
    let mut notes = Vec::new();
    for class in rules.heroes() {
        let hero = Placed::hero(rules, view.side(), Cell::default(), class).with_points_of(rules, career);
        let magic = [hero.full_mana.to_string(), format!("+{}", hero.mana_regen()), format!("{}%", hero.crit_percent)];
        table.row([rules[class].name.clone()].into_iter().chain(stat_cells(rules, hero.stats)).chain(magic));
        let mut powers = abilities_text(rules, hero.kind, Abilities::default());
        powers.extend(hero.known_spells(rules).iter().map(|known| spell_text(rules, &rules[known.id], known.effect)));
        notes.push(powers);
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
