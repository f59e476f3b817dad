//! The phrases that describe one bounty.

use super::opinions::{likeliest_taker, opinion_text};
use super::walkers::stats_text;
use crate::core::prose::{counted, listed, sentence};
use crate::games::realm::engine::View;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{Activity, Bounty, BountyTarget, Ending};
use crate::games::realm::ui::screens::layout::{LabelledRow, row};
use crate::games::realm::ui::screens::wording::site_name;

/// In days if they are whole, or else in ticks.
pub(super) fn duration_text(view: View<'_>, ticks: i64) -> String {
    let day_ticks = view.rules().simulation.bounties.day_ticks;
    if ticks > 0 && ticks % day_ticks == 0 { counted(ticks / day_ticks, "day") } else { counted(ticks, "tick") }
}

pub(super) fn time_until(view: View<'_>, tick: u32) -> String {
    duration_text(view, tick.saturating_sub(view.tick()).into())
}

/// As in "Kill Bandit Camp 7 at 30 12".
pub(super) fn title(view: View<'_>, bounty: &Bounty) -> String {
    match target_name(view, bounty) {
        Some(target) => format!("{} {target} at {}", bounty.kind.name(), bounty.at),
        None => format!("{} at {}", bounty.kind.name(), bounty.at),
    }
}

fn target_name(view: View<'_>, bounty: &Bounty) -> Option<String> {
    if let BountyTarget::Walker(target) = bounty.target {
        return Some(target.name(view.rules()));
    }
    if bounty.kind != BountyKind::Defend {
        return None;
    }
    let defended = view.grid().cell_at(bounty.at);
    if let Some(site) = view.site(defended) {
        return Some(site_name(view.rules(), site));
    }
    let (_, building) = view.buildings(view.side()).find(|&(cell, _)| cell == defended)?;
    Some(building.name().into())
}

/// The title, the reward and the deadline.
pub(crate) fn offer_text(view: View<'_>, bounty: &Bounty) -> String {
    let reward = match bounty.kind {
        BountyKind::Warning => format!("out to {} cells", view.rules().simulation.warning_radius()),
        _ => format!("{} gold", bounty.escrow.held),
    };
    let deadline = bounty.expires.map_or("no deadline".into(), |tick| format!("{} left", time_until(view, tick)));
    format!("{}, {reward}, {deadline}", title(view, bounty))
}

/// How far the work has come, in a few words.
pub(super) fn progress_text(view: View<'_>, bounty: &Bounty) -> String {
    let rules = &view.rules().simulation.bounties;
    match (bounty.kind, bounty.rally) {
        (BountyKind::Warning, _) => "in force".into(),
        _ if bounty.takers.is_empty() => "not taken".into(),
        (_, Some(rally)) if rally.has_set_out => format!("a party of {} has set out", bounty.takers.len()),
        (_, Some(rally)) => format!("{} of {} at the rally", view.takers_at_rally(bounty).len(), rally.party),
        (BountyKind::Defend, _) if bounty.progress > 0 => {
            format!("watched {} of {} ticks", bounty.progress, rules.watch_ticks)
        }
        (BountyKind::Rescue, _) if bounty.progress > 0 => {
            format!("escorted {} of {} ticks", i64::from(bounty.progress).min(rules.escort_ticks), rules.escort_ticks)
        }
        _ => format!("taken by {}", bounty.takers.len()),
    }
}

/// Who has taken a bounty, or else what keeps the likeliest adventurer from it.
pub(crate) fn takers_text(view: View<'_>, bounty: &Bounty) -> String {
    let rules = view.rules();
    let progress = sentence(&progress_text(view, bounty));
    if bounty.takers.is_empty() {
        return match likeliest_taker(view, bounty) {
            Some(adventurer) if bounty.kind != BountyKind::Warning => {
                format!("{progress} {} {}.", adventurer.label().name(rules), opinion_text(view, adventurer, bounty))
            }
            _ => progress,
        };
    }
    let takers = bounty.takers.iter().filter_map(|&id| view.adventurer(id));
    let takers = listed(takers.map(|taker| taker.label().name(rules)), "and");
    if bounty.rally.is_none() && bounty.progress == 0 {
        format!("Taken by {takers}.")
    } else {
        format!("{}: {takers}.", progress.trim_end_matches('.'))
    }
}

/// What earns the reward of this kind of bounty, or what a Warning does.
pub(super) fn kind_text(view: View<'_>, kind: BountyKind) -> String {
    let rules = &view.rules().simulation.bounties;
    let radius = view.rules().simulation.bounty_kind(kind).radius;
    match kind {
        BountyKind::Explore => "the one taker gets it on arriving".into(),
        BountyKind::Kill => format!("takers within {radius} cells share it when the target dies"),
        BountyKind::Defend => format!("takers share it after a watch of {} ticks", rules.watch_ticks),
        BountyKind::Rescue => {
            format!("takers share it at the carrier's goal, after {} ticks of escort", rules.escort_ticks)
        }
        BountyKind::Warning => format!("keeps those below level {} out to {radius} cells", rules.fearless_level),
    }
}

/// A phrase to follow the bounty's name.
pub(crate) fn ending_text(kind: BountyKind, ending: Ending) -> &'static str {
    match ending {
        Ending::Completed => "is done",
        Ending::Expired => "has expired",
        Ending::Cancelled => "is cancelled",
        Ending::Vanished if kind == BountyKind::Explore => "cannot be reached on foot",
        Ending::Vanished => "has lost its target",
    }
}

/// What is known of a bounty's target, and any catch in it.
pub(super) fn target_row(view: View<'_>, bounty: &Bounty) -> Option<LabelledRow> {
    let BountyTarget::Walker(target) = bounty.target else {
        let is_in_fog = bounty.kind == BountyKind::Explore && !view.is_explored(view.grid().cell_at(bounty.at));
        return is_in_fog.then(|| row("Target", "unexplored; it lapses if nobody can walk there"));
    };
    let text = match view.walkers().find(|walker| walker.id == target.id) {
        None => "out of sight".into(),
        Some(carrier) if bounty.kind == BountyKind::Rescue && carrier.activity == Activity::Idle => {
            format!("{}; idle, so takers wait until a new week gives it a load", stats_text(carrier))
        }
        Some(walker) => stats_text(walker),
    };
    Some(row("Target", text))
}
