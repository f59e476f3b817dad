//! The part of a realm's report that tells which map objects the bots went to.

use maud::{Markup, html};

use crate::core::input::text::counted;
use crate::games::realm::statistics::visits::VisitSums;
use crate::ui::html::charts::bar;
use crate::ui::report::section;

pub(crate) fn visits(visits: &VisitSums) -> Markup {
    let (mut visited, unvisited): (Vec<_>, Vec<_>) = visits.objects.iter().partition(|object| object.visits > 0);
    visited.sort_by_key(|object| std::cmp::Reverse(object.visits));
    let missed: Vec<_> = unvisited.into_iter().filter(|object| object.is_visitable).collect();
    let content = html! {
        @if let Some(most) = visited.first() {
            div.scroller tabindex="0" { table.bars {
                thead { tr { th.bot { "Object" } th { "Visits" } th { "Uses" } th.drawn {} th { "Games" } } }
                @for object in &visited { tr {
                    td.bot { bdi { (object.name) } }
                    td { (object.visits) }
                    td { (object.uses) }
                    td.drawn { (bar(object.visits as f64 / most.visits as f64)) }
                    td { (object.games) }
                } }
            } }
        }
        @if !missed.is_empty() {
            details.cut {
                summary { (counted(missed.len(), "kind")) " that nobody visited" }
                p { @for (index, object) in missed.iter().enumerate() { @if index > 0 { ", " } bdi { (object.name) } } }
            }
        }
    };
    let remark = format!(
        "Heroes came to {} of {}. A use is a visit that had its effect. Games are those with a visit.",
        visited.len(),
        counted(visited.len() + missed.len(), "kind")
    );
    section("objects", "Map objects", &remark, content)
}
