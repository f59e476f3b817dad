//! A lord's bounties: in a line, in a list, and one in full.

use super::npcs::figures;
use super::opinions::{likeliest, reasons, verdict};
use crate::core::input::text::{counted, listed};
use crate::core::prose::{WIDTH, paragraph, sentence};
use crate::games::realm::engine::View;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{Activity, Bounty, BountyTarget, Ending};
use crate::games::realm::ui::screens::wording::{Row, heading, item, labelled, site_name};

/// The ended bounties that the list recalls.
const RECALLED: usize = 3;

pub(crate) fn ticks_text(view: View<'_>, ticks: i64) -> String {
    match view.rules().simulation.bounties.day_ticks {
        day if ticks > 0 && ticks % day == 0 => counted(ticks / day, "day"),
        _ => counted(ticks, "tick"),
    }
}

fn time_until(view: View<'_>, tick: u32) -> String {
    ticks_text(view, tick.saturating_sub(view.tick()).into())
}

/// "Kill Bandit Camp 7 at 30 12"
pub(crate) fn errand(view: View<'_>, bounty: &Bounty) -> String {
    let (rules, cell) = (view.rules(), view.grid().cell_at(bounty.at));
    let target = match bounty.target {
        BountyTarget::Walker(target) => Some(target.name(rules)),
        BountyTarget::Ground if bounty.kind == BountyKind::Defend => {
            view.site(cell).map(|site| site_name(rules, site)).or_else(|| {
                view.buildings(view.side()).find(|building| building.0 == cell).map(|building| building.1.name().into())
            })
        }
        BountyTarget::Ground => None,
    };
    format!("{}{} at {}", bounty.kind.name(), target.map(|name| format!(" {name}")).unwrap_or_default(), bounty.at)
}

/// With its reward and its deadline.
pub(crate) fn offer(view: View<'_>, bounty: &Bounty) -> String {
    let reward = match bounty.kind {
        BountyKind::Warning => format!("out to {} cells", view.rules().simulation.warning_radius()),
        _ => format!("{} gold", bounty.escrow.held),
    };
    let deadline = bounty.expires.map_or("no deadline".into(), |tick| format!("{} left", time_until(view, tick)));
    format!("{}, {reward}, {deadline}", errand(view, bounty))
}

/// How far it has come, in a few words.
pub(crate) fn standing(view: View<'_>, bounty: &Bounty) -> String {
    let rules = &view.rules().simulation.bounties;
    match (bounty.kind, bounty.rally) {
        (BountyKind::Warning, _) => "in force".into(),
        _ if bounty.takers.is_empty() => "not taken".into(),
        (_, Some(rally)) if rally.has_set_out => format!("a party of {} has set out", bounty.takers.len()),
        (_, Some(rally)) => format!("{} of {} at the rally", view.mustered(bounty).len(), rally.party),
        (BountyKind::Defend, _) if bounty.progress > 0 => {
            format!("watched {} of {} ticks", bounty.progress, rules.watch_ticks)
        }
        (BountyKind::Rescue, _) if bounty.progress > 0 => {
            format!("escorted {} of {} ticks", i64::from(bounty.progress).min(rules.escort_ticks), rules.escort_ticks)
        }
        _ => format!("taken by {}", bounty.takers.len()),
    }
}

/// What earns the reward.
pub(crate) fn work_text(view: View<'_>, kind: BountyKind) -> String {
    let (rules, radius) = (&view.rules().simulation.bounties, view.rules().simulation.bounty_kind(kind).radius);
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

/// One line for the day's screen, or none.
pub(crate) fn line(view: View<'_>) -> String {
    const LABEL: &str = "Bounties: ";
    let brief = |bounty: &Bounty| format!("{} {}, {}", bounty.number, bounty.kind.name(), standing(view, bounty));
    let all: Vec<String> = view.bounties().map(brief).collect();
    let text = |count: usize| {
        let rest = if count < all.len() { format!("; {} more", all.len() - count) } else { String::new() };
        format!("{LABEL}{}{rest}.", all[..count].join("; "))
    };
    (1..=all.len()).rev().map(text).find(|text| text.len() <= WIDTH).map(|text| paragraph(&text)).unwrap_or_default()
}

/// Who has it, or else the one who is nearest to going.
pub(crate) fn prospect(view: View<'_>, bounty: &Bounty) -> String {
    let (rules, standing) = (view.rules(), sentence(&standing(view, bounty)));
    let takers = bounty.takers.iter().filter_map(|&id| view.adventurer(id)).map(|taker| taker.label().name(rules));
    match likeliest(view, bounty) {
        _ if !bounty.takers.is_empty() && bounty.rally.is_none() && bounty.progress == 0 => {
            format!("Taken by {}.", listed(takers, "and"))
        }
        _ if !bounty.takers.is_empty() => format!("{}: {}.", standing.trim_end_matches('.'), listed(takers, "and")),
        Some(one) if bounty.kind != BountyKind::Warning => {
            format!("{standing} {} {}.", one.label().name(rules), verdict(view, one, bounty))
        }
        _ => standing,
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

fn ending(view: View<'_>, bounty: &Bounty) -> Option<String> {
    let ((_, ending), escrow) = (bounty.ended?, bounty.escrow);
    let parts = [("paid", escrow.paid), ("refunded", escrow.refunded), ("in fees", escrow.fee)];
    let gold = parts.into_iter().filter(|part| part.1 > 0).map(|(word, gold)| format!("; {gold} {word}"));
    Some(format!("{} {}{}", errand(view, bounty), ending_text(bounty.kind, ending), gold.collect::<String>()))
}

pub(crate) fn list(view: View<'_>) -> String {
    let held: i64 = view.bounties().map(|bounty| bounty.escrow.held).sum();
    let row =
        |bounty: &Bounty| (bounty.number.to_string(), format!("{}\n{}", offer(view, bounty), prospect(view, bounty)));
    let mut ended: Vec<&Bounty> = view.all_bounties().filter(|bounty| bounty.ended.is_some()).collect();
    ended.sort_by_key(|bounty| bounty.ended.map(|(tick, _)| tick));
    let ended = ended[ended.len().saturating_sub(RECALLED)..].iter();
    let ended = labelled(ended.filter_map(|bounty| Some((bounty.number.to_string(), ending(view, bounty)?))));
    let title = match view.bounties().count() {
        0 => "You have no open bounty.".into(),
        count => format!("Bounties: {count} open, holding {held} gold"),
    };
    let past = if ended.is_empty() { ended } else { heading("Lately ended") + &ended };
    heading(&title)
        + &labelled(view.bounties().map(row))
        + &past
        + &paragraph(
            "Adventurers choose and act when the day is over. Bounty N tells who would go, and why. Post alone lists the kinds and targets.",
        )
}

fn rally_text(view: View<'_>, bounty: &Bounty) -> Option<String> {
    let (rally, rules) = (bounty.rally.filter(|rally| !rally.has_set_out)?, &view.rules().simulation.expeditions);
    let wait = match rally.leaves_at {
        Some(tick) => format!("in {}", time_until(view, tick)),
        None => format!("{} after the first takes it", ticks_text(view, rules.muster_ticks)),
    };
    Some(format!("at {}; they leave when {} are there, or else {wait}", view.grid().spot(rally.cell), rally.party))
}

/// What is known of its target, and any catch in it.
pub(crate) fn target_row(view: View<'_>, bounty: &Bounty) -> Option<Row> {
    let BountyTarget::Walker(target) = bounty.target else {
        let is_in_fog =
            bounty.kind == BountyKind::Explore && !view.lord().fog.is_explored(view.grid().cell_at(bounty.at));
        return is_in_fog.then(|| ("Target".into(), "unexplored; it lapses if nobody can walk there".into()));
    };
    let text = match view.walkers().find(|walker| walker.id == target.id) {
        None => "out of sight".into(),
        Some(own) if bounty.kind == BountyKind::Rescue && own.activity == Activity::Idle => {
            format!("{}; idle, so takers wait until a new week gives it a load", figures(own))
        }
        Some(seen) => figures(seen),
    };
    Some(("Target".into(), text))
}

pub(crate) fn detail(view: View<'_>, number: u32, room: usize) -> Result<String, String> {
    let bounty = view.all_bounties().find(|bounty| bounty.number == number);
    let bounty = bounty.ok_or_else(|| format!("you have no bounty {number}; Bounties lists them"))?;
    if let Some(ending) = ending(view, bounty) {
        return Ok(paragraph(&format!("Bounty {number} has ended. {ending}.")));
    }
    let title = heading(&format!("Bounty {number}: {}", offer(view, bounty)));
    let facts = title + &facts(view, bounty);
    let reasons = reasons(view, bounty, room.saturating_sub(facts.lines().count()));
    Ok(facts + &reasons)
}

fn facts(view: View<'_>, bounty: &Bounty) -> String {
    if bounty.kind == BountyKind::Warning {
        return item(&format!("It {}.", work_text(view, bounty.kind)));
    }
    let rows = [
        ("Reward", Some(work_text(view, bounty.kind))),
        ("Progress", Some(standing(view, bounty))),
        ("Rally", rally_text(view, bounty)),
        ("Odds", view.party_odds(bounty).map(|odds| format!("{odds}% for the takers so far; at 100% they just win"))),
    ];
    let rows = rows.into_iter().filter_map(|(label, text)| Some((label.into(), text?)));
    labelled(target_row(view, bounty).into_iter().chain(rows))
}
