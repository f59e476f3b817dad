//! What an order about a bounty or a tavern would cost and do, told before it is given.

use super::bounties::{errand, offer, target_row, ticks_text, work_text};
use super::opinions::verdicts;
use crate::core::input::text::{counted, listed};
use crate::core::prose::paragraph;
use crate::games::realm::engine::map::CellId;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{Bounty, Building, Quote, Walker};
use crate::games::realm::engine::{Command, View};
use crate::games::realm::ui::screens::wording::{Row, heading, labelled, site_name};

fn row(label: &str, text: String) -> Row {
    (label.into(), text)
}

fn cost_row(view: View<'_>, cost: i64) -> Row {
    row("Cost", format!("{cost} gold now, of your {}", view.lord().economy.gold()))
}

fn refund_text(view: View<'_>, bounty: &Bounty) -> String {
    let percent = view.rules().simulation.bounties.travel_percent;
    let watch = if bounty.kind == BountyKind::Defend { "; none once the watch has begun" } else { "" };
    let all = if bounty.escrow.granted > 0 { "your own gold" } else { "all" };
    match bounty.kind {
        BountyKind::Warning => "none".into(),
        _ => format!("{all} if it lapses; on Cancel, less {percent}% for any takers{watch}"),
    }
}

fn posting(view: View<'_>, draft: &Bounty, cost: i64) -> String {
    let wait = ticks_text(view, view.rules().simulation.expeditions.muster_ticks);
    let party =
        draft.rally.map(|rally| row("Party", format!("{} gather at a rally first, for up to {wait}", rally.party)));
    let rows = [
        cost_row(view, cost),
        row("Refund", refund_text(view, draft)),
        row(if draft.kind == BountyKind::Warning { "Effect" } else { "Reward" }, work_text(view, draft.kind)),
    ];
    heading(&format!("Post: {}", offer(view, draft)))
        + &labelled(target_row(view, draft).into_iter().chain(rows).chain(party))
        + &heading("Your adventurers")
        + &verdicts(view, draft)
}

fn raising(view: View<'_>, bounty: &Bounty, cost: i64) -> String {
    let mut raised = bounty.clone();
    raised.escrow.held += cost;
    heading(&format!("Raise bounty {}: {}", bounty.number, offer(view, &raised)))
        + &labelled([cost_row(view, cost), row("Refund", refund_text(view, bounty))])
        + &heading("Your adventurers")
        + &verdicts(view, &raised)
}

fn cancelling(view: View<'_>, bounty: &Bounty, quote: Quote) -> String {
    let why = if bounty.kind == BountyKind::Defend && bounty.progress > 0 {
        "since the watch has begun"
    } else {
        "for the way"
    };
    let paid = (quote.paid > 0)
        .then(|| row("Paid", format!("{} gold to {}, {why}", quote.paid, counted(quote.payees, "adventurer"))));
    let refund = match bounty.kind {
        BountyKind::Warning => "none; its price was a fee".into(),
        _ => format!("{} of its {} gold", quote.refund, bounty.escrow.held),
    };
    heading(&format!("Cancel bounty {}: {}", bounty.number, errand(view, bounty)))
        + &labelled([row("Refund", refund)].into_iter().chain(paid))
}

/// `None` for any other order, and for one that would be refused.
pub(crate) fn proposal(view: View<'_>, command: Command) -> Option<String> {
    let (simulation, quote) = (&view.rules().simulation, || view.quote(command).ok().filter(|_| view.accepts(command)));
    let numbered = |number: u32| view.bounties().find(|bounty| bounty.number == number);
    Some(match command {
        Command::Post(request) => posting(view, &view.draft(request).ok()?, quote()?.cost),
        Command::Raise(number, _) => raising(view, numbered(number)?, quote()?.cost),
        Command::Cancel(number) => cancelling(view, numbered(number)?, quote()?),
        Command::Lodge(at) if view.accepts(command) => {
            let room = counted(simulation.adventurers.tavern_room, "more adventurer");
            heading(&format!("Build a wayside tavern at {at}"))
                + &labelled([
                    row("Cost", simulation.tavern.text()),
                    row("Refund", "none".into()),
                    row("Gives", format!("room for {room}, a place to rest and shop, and better odds near it")),
                ])
        }
        _ => return None,
    })
}

/// The kinds of bounty, and what each could be posted on now.
pub(crate) fn guide(view: View<'_>) -> String {
    let (rules, simulation, own) = (view.rules(), &view.rules().simulation, Some(view.side()));
    let walkers = |fits: &dyn Fn(&Walker) -> bool| -> Vec<String> {
        let named = |walker: &Walker| format!("{} at {}", walker.label().name(rules), walker.at);
        view.walkers().filter(|walker| fits(walker)).map(named).collect()
    };
    let kind = |kind: BountyKind| {
        let targets = match kind {
            BountyKind::Kill => walkers(&|walker| walker.lord.is_none() || (walker.is_carrier() && walker.lord != own)),
            BountyKind::Rescue => walkers(&|walker| walker.is_carrier() && walker.lord == own),
            BountyKind::Defend => {
                let named = |(cell, building): (CellId, Building)| {
                    let name = view.site(cell).map_or(building.name().into(), |site| site_name(rules, site));
                    format!("{name} at {}", view.grid().spot(cell))
                };
                view.buildings(view.side()).map(named).collect()
            }
            BountyKind::Explore | BountyKind::Warning => vec!["any place on the surface".into()],
        };
        let targets = if targets.is_empty() { "none in sight".into() } else { targets.join(", ") };
        row(
            kind.name(),
            format!("{} gold: {}\nTargets: {targets}", simulation.bounty_kind(kind).reward, work_text(view, kind)),
        )
    };
    let either = |numbers: &[u32]| listed(numbers.iter().map(u32::to_string), "or");
    heading("Post KIND At X Y, or On a number, as in Post Kill On 7 Reward 300 Days 3")
        + &labelled(BountyKind::ALL.map(kind))
        + &paragraph(&format!(
            "Days is {}. Raise N By {} adds gold, and Cancel N ends a bounty. Lodge At X Y builds a wayside tavern. Put Preview before any of these to see its terms only.",
            either(&simulation.deadlines),
            either(&simulation.raises)
        ))
}
