//! What a lord's adventurers think of a bounty, and what would change their minds.

use std::cmp::Reverse;

use super::walkers::activity_text;
use crate::core::prose::{counted, listed, paragraph};
use crate::games::realm::engine::View;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{Activity, Bounty, Demands, Opinion, Stance, Walker, Wish};
use crate::games::realm::ui::screens::layout::{LabelledRow, first_that_fits, labelled, row};
use crate::ui::table::Table;

/// How hard it is to get an adventurer to take a bounty, from the easiest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Reluctance {
    Willing,
    PrefersAnother,
    /// It needs time, or this reward.
    WantsReward(i64),
    /// It needs better odds, and perhaps this reward.
    WantsHelp(i64),
    Unwilling,
}

/// The adventurer who is the easiest to persuade.
pub(super) fn likeliest_taker<'a>(view: View<'a>, bounty: &Bounty) -> Option<&'a Walker> {
    view.adventurers().min_by_key(|adventurer| reluctance(view, adventurer, bounty))
}

fn reluctance(view: View<'_>, adventurer: &Walker, bounty: &Bounty) -> Reluctance {
    let Ok(demands) = view.demands(adventurer, bounty) else { return Reluctance::Unwilling };
    let reward = demands.reward.unwrap_or(0);
    if demands.help.is_some() {
        Reluctance::WantsHelp(reward)
    } else if demands != Demands::default() {
        Reluctance::WantsReward(reward)
    } else if preferred_bounty(view, adventurer, bounty).is_some() {
        Reluctance::PrefersAnother
    } else {
        Reluctance::Willing
    }
}

/// The bounty that a willing adventurer would take in place of this one.
fn preferred_bounty<'a>(view: View<'a>, adventurer: &Walker, bounty: &Bounty) -> Option<&'a Bounty> {
    // Of two that appeal alike, the earlier wins.
    let rank = |bounty: &Bounty| {
        let opinion = view.opinion(adventurer, bounty);
        (opinion.stance == Stance::Willing).then(|| (opinion.appeal.total(), Reverse(bounty.number)))
    };
    let best_other = view.bounties().filter(|other| other.number != bounty.number).max_by_key(|other| rank(other))?;
    (rank(best_other) > rank(bounty)).then_some(best_other)
}

/// A phrase to follow the adventurer's name.
pub(super) fn opinion_text(view: View<'_>, adventurer: &Walker, bounty: &Bounty) -> String {
    let level = adventurer.profile.level;
    let fearless_level = view.rules().simulation.bounties.fearless_level;
    match view.demands(adventurer, bounty) {
        Ok(demands) if demands == Demands::default() => match preferred_bounty(view, adventurer, bounty) {
            Some(other) => format!("would go, but likes bounty {} better", other.number),
            None => "would go".into(),
        },
        Ok(demands) => format!("would go {}", demands_text(demands)),
        Err(Stance::HasIt) => taker_text(view, adventurer, bounty),
        Err(Stance::NotTakeable) if level < fearless_level => "keeps out".into(),
        Err(Stance::NotTakeable) => "is past heeding it".into(),
        Err(Stance::Busy) => format!("is busy {}", activity_text(view, adventurer)),
        Err(Stance::Warned) => format!("heeds your Warning until level {fearless_level}"),
        Err(Stance::Full) => "finds no place left".into(),
        Err(Stance::Wary(_)) => {
            let Opinion { odds, least_odds, .. } = view.opinion(adventurer, bounty);
            format!("is too weak at any reward: odds {}%, wants {least_odds}%", odds.unwrap_or(0))
        }
        Err(Stance::Beaten) => format!("was beaten back too often, and waits for level {}", level + 1),
        Err(_) => "is not drawn to it, whatever the reward".into(),
    }
}

fn demands_text(demands: Demands) -> String {
    let mut parts = Vec::new();
    if let Some(gold) = demands.reward {
        parts.push(format!("for {gold} gold"));
    }
    if demands.rest {
        parts.push("once it has rested".into());
    }
    if demands.calm {
        parts.push("once it is over its last fright".into());
    }
    match demands.help {
        Some(Wish::Potions { more, can_pay }) => {
            let means = if can_pay { "which it can buy" } else { "which it cannot afford" };
            parts.push(format!("with {}, {means}", counted(more, "more potion")));
        }
        Some(Wish::Tavern) => parts.push("with a tavern nearer to the job (Lodge At X Y)".into()),
        Some(Wish::Companion) => parts.push("with one more companion".into()),
        Some(Wish::Rest | Wish::Strength) | None => {}
    }
    listed(parts, "and")
}

/// Where an adventurer who has taken the bounty has got to.
fn taker_text(view: View<'_>, taker: &Walker, bounty: &Bounty) -> String {
    let distance = |to: Spot| counted(taker.distance(to), "cell");
    match bounty.gathering_rally() {
        Some(_) if view.takers_at_rally(bounty).iter().any(|present| present.id == taker.id) => {
            "waits at the rally".into()
        }
        Some(_) if matches!(taker.activity, Activity::Shop { .. }) => "is awaited, and buys potions first".into(),
        Some(rally) => format!("is awaited, {} from the rally", distance(view.grid().spot(rally.cell))),
        None if taker.at == bounty.at => "has taken it, and is at the flag".into(),
        None => format!("has taken it, and is {} from the flag", distance(bounty.at)),
    }
}

fn is_busy(view: View<'_>, adventurer: &Walker, bounty: &Bounty) -> bool {
    view.opinion(adventurer, bounty).stance == Stance::Busy
}

/// The adventurers who are not busy with something else, the bounty's takers first.
fn candidates<'a>(view: View<'a>, bounty: &Bounty) -> Vec<&'a Walker> {
    let mut free: Vec<&Walker> = view.adventurers().filter(|adventurer| !is_busy(view, adventurer, bounty)).collect();
    free.sort_by_key(|adventurer| !bounty.takers.contains(&adventurer.id));
    free
}

/// A row for each candidate, and one for all who are busy.
fn opinion_rows(view: View<'_>, bounty: &Bounty) -> Vec<LabelledRow> {
    let name = |adventurer: &Walker| adventurer.label().name(view.rules());
    let mut rows = Vec::new();
    for adventurer in candidates(view, bounty) {
        rows.push(row(name(adventurer), opinion_text(view, adventurer, bounty)));
    }
    let busy = view.adventurers().filter(|adventurer| is_busy(view, adventurer, bounty));
    let busy: Vec<String> =
        busy.map(|adventurer| format!("{} {}", name(adventurer), activity_text(view, adventurer))).collect();
    if !busy.is_empty() {
        rows.push(row("Busy", busy.join(", ")));
    }
    rows
}

fn opinion_list(rows: &[LabelledRow]) -> String {
    if rows.is_empty() { paragraph("You have no adventurers now.") } else { labelled(rows.to_vec()) }
}

pub(super) fn all_opinions(view: View<'_>, bounty: &Bounty) -> String {
    opinion_list(&opinion_rows(view, bounty))
}

/// The table of appeals, and then the opinions. If they are too long, the table loses its rows first.
pub(super) fn appeals_and_opinions(view: View<'_>, bounty: &Bounty, max_lines: usize) -> String {
    let in_table = if bounty.kind == BountyKind::Warning { Vec::new() } else { candidates(view, bounty) };
    let rows = opinion_rows(view, bounty);
    let with_table_of = |count: usize| appeal_table(view, bounty, &in_table[..count]) + &opinion_list(&rows);
    let hint = paragraph(&format!("Bounty {} All shows what does not fit here.", bounty.number));

    let whole = with_table_of(in_table.len());
    let with_shorter_table = (0..in_table.len()).rev().map(with_table_of);
    let with_fewer_opinions = (1..rows.len()).rev().map(|count| opinion_list(&rows[..count]));
    let shortened = with_shorter_table.chain(with_fewer_opinions).map(|text| text + &hint);
    first_that_fits(std::iter::once(whole).chain(shortened), max_lines)
}

/// The terms that add up to the bounty's appeal, for each of these adventurers.
fn appeal_table(view: View<'_>, bounty: &Bounty, adventurers: &[&Walker]) -> String {
    if adventurers.is_empty() {
        return String::new();
    }
    let signed = |points: i64| if points == 0 { "0".into() } else { format!("{points:+}") };
    let mut table = Table::new(["Who", ">Gold", ">Fame", ">New", ">Danger", ">Way", ">Hurt", ">Appeal", ">Odds/wants"]);
    for adventurer in adventurers {
        let Opinion { appeal, odds, least_odds, .. } = view.opinion(adventurer, bounty);
        table.row([
            adventurer.label().name(view.rules()),
            signed(appeal.reward),
            signed(appeal.fame),
            signed(appeal.exploration),
            signed(-appeal.danger),
            signed(-appeal.distance),
            signed(-appeal.wounds),
            appeal.total().to_string(),
            odds.map_or("safe".into(), |odds| format!("{odds}/{least_odds}%")),
        ]);
    }
    let least = view.rules().simulation.choice.least_appeal;
    table.to_string()
        + &paragraph(&format!("One goes at an appeal of {least}, if it has the odds it wants. Gold buys no odds."))
}
