//! The part of a realm's report that tells what became of each bot's bounties.

use maud::{Markup, html};

use crate::core::rows::decimal;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::statistics::bounties::{BountySums, KindSums};
use crate::harness::tournament::Standings;
use crate::ui::html::trend::MOST_SERIES;
use crate::ui::report::bots::{cut_remark, shown_places};
use crate::ui::report::section;

const HEADINGS: [&str; 10] =
    ["Posted", "Taken", "Wait", "Completed", "Expired", "Cancelled", "Vanished", "Open", "Deposited", "Paid"];

pub(crate) fn table(standings: &Standings, bounties: &BountySums) -> Markup {
    if bounties.iter().flat_map(|(_, kinds)| kinds).all(|sums| sums.posted() == 0) {
        return section("bounties", "Bounties", "No bounty was posted.", html! {});
    }
    let places = shown_places(standings, MOST_SERIES);
    let sums_of_bot = |&place: &usize| bounties.iter().find(|(name, _)| *name == standings.bots[place].bot);
    let content = html! {
        div.ledger tabindex="0" { table {
            thead { tr { th.bot { "Bot" } th.bot { "Kind" } @for heading in HEADINGS { th { (heading) } } } }
            @for (bot, kinds) in places.iter().filter_map(sums_of_bot) {
                @for (kind, sums) in BountyKind::NAMES.iter().zip(kinds).filter(|(_, sums)| sums.posted() > 0) {
                    tr { td.bot { bdi { (bot) } } td.bot { (kind) } (cells(sums)) }
                }
            }
        } }
        (cut_remark(standings, &places, "bounties.csv"))
    };
    let remark = "Sums over all games, with those that the map granted. Wait is the mean ticks until the first taker.";
    section("bounties", "Bounties", remark, content)
}

fn cells(sums: &KindSums) -> Markup {
    html! {
        td { (sums.posted()) }
        td { (sums.taken) }
        td { @if sums.taken > 0 { (decimal(sums.ticks_to_take as f64 / sums.taken as f64, 0)) } }
        @for count in sums.outcomes { td { (count) } }
        td { (sums.deposited) }
        td { (sums.paid) }
    }
}
