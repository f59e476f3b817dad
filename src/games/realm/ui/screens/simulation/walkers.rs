//! The simulation's walkers in words: adventurers, guards, carriers and monsters.

use super::opinions::opinion_text;
use crate::core::input::names::fold;
use crate::core::prose::{counted, paragraph};
use crate::games::realm::engine::View;
use crate::games::realm::engine::rules::Resources;
use crate::games::realm::engine::simulation::{Activity, Walker, WalkerId, WalkerKind};
use crate::games::realm::ui::screens::layout::{LabelledRow, heading, item, labelled, row};
use crate::games::realm::ui::screens::reference::simulation_entries::{personality_text, stronghold_rows};
use crate::games::realm::ui::screens::wording::owner_suffix;
use crate::ui::table::Table;

fn is_own(view: View<'_>, walker: &Walker) -> bool {
    walker.lord == Some(view.side())
}

fn has_load(walker: &Walker) -> bool {
    walker.load != Resources::default()
}

pub(super) fn name_and_owner(view: View<'_>, walker: &Walker) -> String {
    walker.label().name(view.rules()) + owner_suffix(view, walker.lord)
}

pub(super) fn stats_text(walker: &Walker) -> String {
    let stats = walker.stats;
    format!("health {}/{}, attack {}, armor {}", walker.health, stats.health, stats.attack, stats.armor)
}

/// What one of the lord's own walkers is doing.
pub(super) fn activity_text(view: View<'_>, walker: &Walker) -> String {
    if let Some(bounty) = view.bounties().find(|bounty| bounty.takers.contains(&walker.id)) {
        return format!("on bounty {}", bounty.number);
    }
    let enemy_name = |id: WalkerId| match view.walkers().find(|enemy| enemy.id == id) {
        Some(enemy) => enemy.label().name(view.rules()),
        None => "an enemy".into(),
    };
    match walker.activity {
        Activity::Rest(_) if walker.is_indoors => "resting".into(),
        Activity::Rest(_) if walker.health == walker.stats.health => "heading back".into(),
        Activity::Rest(_) => "going to rest".into(),
        Activity::Shop { .. } => "shopping".into(),
        Activity::Chase { enemy, .. } => format!("chasing {}", enemy_name(enemy)),
        Activity::Assault(stronghold) => format!("raiding {}", enemy_name(stronghold)),
        Activity::Roam(_) if walker.is_adventurer() => "strolling".into(),
        Activity::Roam(_) => "on patrol".into(),
        Activity::Outward(cell) => format!("bound for {}", view.grid().spot(cell)),
        Activity::Homeward => "going home".into(),
        Activity::Stay(_) => "making a stop".into(),
        Activity::Idle => "idle".into(),
    }
}

/// The same without an enemy's name, which is too long for a table.
fn short_activity_text(view: View<'_>, adventurer: &Walker) -> String {
    let is_on_bounty = adventurer.profile.bounty.is_some();
    match adventurer.activity {
        Activity::Chase { .. } if !is_on_bounty => "chasing".into(),
        Activity::Assault(_) if !is_on_bounty => "raiding".into(),
        _ => activity_text(view, adventurer),
    }
}

/// What the lord's own walker does and bears, or how strong another's is.
pub(super) fn status_text(view: View<'_>, walker: &Walker) -> String {
    if !is_own(view, walker) {
        stats_text(walker)
    } else if has_load(walker) {
        format!("{}, with {}", activity_text(view, walker), walker.load.text())
    } else {
        activity_text(view, walker)
    }
}

pub(crate) fn adventurers_screen(view: View<'_>) -> String {
    let count = view.adventurers().count();
    let mut screen = heading(&format!("Adventurers: {count}, with room for {}", view.adventurer_capacity()));
    screen += &adventurer_table(view).to_string();
    let others: Vec<&Walker> =
        view.walkers().filter(|walker| !(walker.is_adventurer() && is_own(view, walker))).collect();
    if !others.is_empty() {
        screen += &heading("Others in sight");
    }
    for walker in others {
        screen += &item(&format!("{}, at {}: {}", name_and_owner(view, walker), walker.at, status_text(view, walker)));
    }
    screen + &paragraph("Look On N tells more of one. They take no orders: Post a bounty.")
}

fn adventurer_table(view: View<'_>) -> Table {
    let rules = view.rules();
    let mut table = Table::new(["Who", ">Level", "Nature", ">Health", ">Gold", ">Potions", "At", "Now"]);
    for adventurer in view.adventurers() {
        let profile = &adventurer.profile;
        table.row([
            adventurer.label().name(rules),
            profile.level.to_string(),
            rules.simulation.personalities.name(profile.personality).into(),
            format!("{}%", adventurer.health_percent()),
            adventurer.gold.to_string(),
            profile.potions.to_string(),
            adventurer.at.to_string(),
            short_activity_text(view, adventurer),
        ]);
    }
    table
}

/// The card of the walker called "Ranger 7" or "On 7". `Ok(None)` if the name may mean something else.
pub(crate) fn look_up(view: View<'_>, name: &str) -> Result<Option<String>, String> {
    let Some((kind, number)) = name.rsplit_once(char::is_whitespace) else { return Ok(None) };
    let Ok(id) = number.parse().map(WalkerId) else { return Ok(None) };
    let kind = fold(kind.trim());
    let is_any_kind = kind == fold("On");
    match view.walkers().find(|walker| walker.id == id) {
        Some(walker) if is_any_kind || kind == fold(walker.kind.name(view.rules())) => {
            Ok(Some(walker_card(view, walker)))
        }
        None if is_any_kind => Err(format!("nobody in sight has the number {id}; Adventurers lists them")),
        _ => Ok(None),
    }
}

/// All that the lord knows of one walker.
pub(super) fn walker_card(view: View<'_>, walker: &Walker) -> String {
    let is_own = is_own(view, walker);
    let shield = if walker.shield > 0 { format!(", shield {}", walker.shield) } else { String::new() };
    let mut rows = vec![row("Body", format!("{}, range {}{shield}", stats_text(walker), walker.stats.range))];
    if is_own {
        rows.push(row("Now", activity_text(view, walker)));
    }
    if is_own && has_load(walker) {
        rows.push(row("Bears", walker.load.text()));
    }
    match walker.kind {
        WalkerKind::Adventurer(_) if is_own => rows.extend(adventurer_rows(view, walker)),
        WalkerKind::Stronghold(kind) => rows.extend(stronghold_rows(view.rules(), kind)),
        _ => {}
    }
    if walker.lord.is_none() || walker.is_carrier() {
        let bounty_kind = if is_own { "Rescue" } else { "Kill" };
        rows.push(row("Try", format!("Post {bounty_kind} On {}", walker.id)));
    }
    heading(&format!("{}, at {}", name_and_owner(view, walker), walker.at)) + &labelled(rows)
}

fn adventurer_rows(view: View<'_>, adventurer: &Walker) -> Vec<LabelledRow> {
    let simulation = &view.rules().simulation;
    let profile = &adventurer.profile;
    let next_level = simulation.adventurers.level_experience * profile.level;
    let level =
        format!("{}, with {} of {next_level} experience, and {} fame", profile.level, profile.experience, profile.fame);
    let personality = simulation.personalities.name(profile.personality);
    let nature = format!("{personality}: {}", personality_text(view.rules(), profile.personality));
    let mut belongings = format!("{} gold, {}", adventurer.gold, counted(profile.potions, "potion"));
    for outfit in simulation.outfits.ids().take(profile.outfits) {
        belongings += &format!(", {}", simulation.outfits.name(outfit));
    }

    let mut rows = vec![row("Level", level), row("Nature", nature), row("Has", belongings)];
    for bounty in view.bounties() {
        rows.push(row(format!("Bounty {}", bounty.number), opinion_text(view, adventurer, bounty)));
    }
    rows
}
