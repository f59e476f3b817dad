//! The part of a realm's report that tells which map objects the bots went to.

use maud::{Markup, html};

use crate::core::prose::counted;
use crate::games::realm::statistics::visits::VisitSums;
use crate::ui::html::charts::bar;
use crate::ui::report::section;

pub(crate) fn visits(visits: &VisitSums) -> Markup {
    let (mut visited, unvisited): (Vec<_>, Vec<_>) = visits.objects.iter().partition(|object| object.visits > 0);
    visited.sort_by_key(|object| std::cmp::Reverse(object.visits));
    let overlooked: Vec<_> = unvisited.into_iter().filter(|object| object.is_visitable).collect();
    let content = html! {
        @if let Some(most_visited) = visited.first() {
            div.scroller tabindex="0" { table.bars {
                thead { tr { th.bot { "Object" } th { "Visits" } th { "Uses" } th.drawn {} th { "Games" } } }
                @for object in &visited { tr {
                    td.bot { bdi { (object.name) } }
                    td { (object.visits) }
                    td { (object.uses) }
                    td.drawn { (bar(object.visits as f64 / most_visited.visits as f64)) }
                    td { (object.games) }
                } }
            } }
        }
        @if !overlooked.is_empty() {
            details.cut {
                summary { (counted(overlooked.len(), "kind")) " that nobody visited" }
                p { @for (index, object) in overlooked.iter().enumerate() {
                    @if index > 0 { ", " }
                    bdi { (object.name) }
                } }
            }
        }
    };
    let remark = format!(
        "Heroes came to {} of {}. A use is a visit that had its effect. Games are those with a visit.",
        visited.len(),
        counted(visited.len() + overlooked.len(), "kind")
    );
    section("objects", "Map objects", &remark, content)
}
