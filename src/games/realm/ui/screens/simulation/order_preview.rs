//! What an order about a bounty or a tavern would cost and do, told before it is given.

use super::bounty_text::{duration_text, kind_text, offer_text, target_row, title};
use super::opinions::all_opinions;
use crate::core::prose::{counted, listed, paragraph};
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{Bounty, Quote, Walker};
use crate::games::realm::engine::{Command, View};
use crate::games::realm::ui::screens::layout::{LabelledRow, heading, labelled, row};
use crate::games::realm::ui::screens::wording::site_name;

/// `None` for any order but `Post`, `Raise`, `Cancel` and `Lodge`, and for one that would be refused.
pub(crate) fn preview(view: View<'_>, command: Command) -> Option<String> {
    if !view.accepts(command) {
        return None;
    }
    let numbered = |number: u32| view.bounties().find(|bounty| bounty.number == number);
    match command {
        Command::Post(request) => {
            Some(post_preview(view, &view.draft(request).ok()?, view.quote_post(request).ok()?.cost))
        }
        Command::Raise(number, gold) => {
            Some(raise_preview(view, numbered(number)?, view.quote_raise(number, gold).ok()?.cost))
        }
        Command::Cancel(number) => Some(cancel_preview(view, numbered(number)?, view.quote_cancel(number).ok()?)),
        Command::Lodge(at) => Some(tavern_preview(view, at)),
        _ => None,
    }
}

fn cost_row(view: View<'_>, cost: i64) -> LabelledRow {
    row("Cost", format!("{cost} gold now, of your {}", view.lord().economy.gold()))
}

fn refund_row(view: View<'_>, bounty: &Bounty) -> LabelledRow {
    if bounty.kind == BountyKind::Warning {
        return row("Refund", "none");
    }
    let refunded = if bounty.escrow.granted > 0 { "your own gold" } else { "all" };
    let percent = view.rules().simulation.bounties.travel_percent;
    let exception = if bounty.kind == BountyKind::Defend { "; none once the watch has begun" } else { "" };
    row("Refund", format!("{refunded} if it lapses; on Cancel, less {percent}% for any takers{exception}"))
}

fn opinions_section(view: View<'_>, bounty: &Bounty) -> String {
    heading("Your adventurers") + &all_opinions(view, bounty)
}

fn post_preview(view: View<'_>, draft: &Bounty, cost: i64) -> String {
    let mut rows = Vec::from_iter(target_row(view, draft));
    rows.push(cost_row(view, cost));
    rows.push(refund_row(view, draft));
    let label = if draft.kind == BountyKind::Warning { "Effect" } else { "Reward" };
    rows.push(row(label, kind_text(view, draft.kind)));
    if let Some(rally) = draft.rally {
        let wait = duration_text(view, view.rules().simulation.expeditions.muster_ticks);
        rows.push(row("Party", format!("{} gather at a rally first, for up to {wait}", rally.party)));
    }
    heading(&format!("Post: {}", offer_text(view, draft))) + &labelled(rows) + &opinions_section(view, draft)
}

fn raise_preview(view: View<'_>, bounty: &Bounty, cost: i64) -> String {
    let mut raised = bounty.clone();
    raised.escrow.held += cost;
    heading(&format!("Raise bounty {}: {}", bounty.number, offer_text(view, &raised)))
        + &labelled([cost_row(view, cost), refund_row(view, bounty)])
        + &opinions_section(view, &raised)
}

fn cancel_preview(view: View<'_>, bounty: &Bounty, quote: Quote) -> String {
    let refund = match bounty.kind {
        BountyKind::Warning => "none; its price was a fee".into(),
        _ => format!("{} of its {} gold", quote.refund, bounty.escrow.held),
    };
    let mut rows = vec![row("Refund", refund)];
    if quote.paid > 0 {
        let is_being_watched = bounty.kind == BountyKind::Defend && bounty.progress > 0;
        let why = if is_being_watched { "since the watch has begun" } else { "for the way" };
        rows.push(row("Paid", format!("{} gold to {}, {why}", quote.paid, counted(quote.payees, "adventurer"))));
    }
    heading(&format!("Cancel bounty {}: {}", bounty.number, title(view, bounty))) + &labelled(rows)
}

fn tavern_preview(view: View<'_>, at: Spot) -> String {
    let simulation = &view.rules().simulation;
    let guests = counted(simulation.adventurers.tavern_room, "more adventurer");
    let rows = [
        row("Cost", simulation.tavern.text()),
        row("Refund", "none"),
        row("Gives", format!("room for {guests}, a place to rest and shop, and better odds near it")),
    ];
    heading(&format!("Build a wayside tavern at {at}")) + &labelled(rows)
}

/// What `Post` alone shows: the kinds of bounty, and what each could be posted on now.
pub(crate) fn post_help(view: View<'_>) -> String {
    let simulation = &view.rules().simulation;
    let alternatives = |numbers: &[u32]| listed(numbers.iter().map(u32::to_string), "or");
    heading("Post KIND At X Y, or On a number, as in Post Kill On 7 Reward 300 Days 3")
        + &labelled(BountyKind::ALL.map(|kind| kind_row(view, kind)))
        + &paragraph(&format!(
            "Days is {}. Raise N By {} adds gold, and Cancel N ends a bounty. Lodge At X Y builds a wayside tavern. \
             Put Preview before any of these to see its terms only.",
            alternatives(&simulation.deadlines),
            alternatives(&simulation.raises)
        ))
}

fn kind_row(view: View<'_>, kind: BountyKind) -> LabelledRow {
    let own = Some(view.side());
    let targets = match kind {
        BountyKind::Kill => {
            walker_targets(view, |walker| walker.lord.is_none() || (walker.is_carrier() && walker.lord != own))
        }
        BountyKind::Rescue => walker_targets(view, |walker| walker.is_carrier() && walker.lord == own),
        BountyKind::Defend => building_targets(view),
        BountyKind::Explore | BountyKind::Warning => vec!["any place on the surface".into()],
    };
    let targets = if targets.is_empty() { "none in sight".into() } else { targets.join(", ") };
    let reward = view.rules().simulation.bounty_kind(kind).reward;
    row(kind.name(), format!("{reward} gold: {}\nTargets: {targets}", kind_text(view, kind)))
}

fn walker_targets(view: View<'_>, is_target: impl Fn(&Walker) -> bool) -> Vec<String> {
    let targets = view.walkers().filter(|walker| is_target(walker));
    targets.map(|walker| format!("{} at {}", walker.label().name(view.rules()), walker.at)).collect()
}

fn building_targets(view: View<'_>) -> Vec<String> {
    let mut targets = Vec::new();
    for (cell, building) in view.buildings(view.side()) {
        let name = view.site(cell).map_or(building.name().into(), |site| site_name(view.rules(), site));
        targets.push(format!("{name} at {}", view.grid().spot(cell)));
    }
    targets
}
