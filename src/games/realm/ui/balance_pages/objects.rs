//! An appraisal of the map objects as one page, with each race's rewards against its losses.

use maud::{Markup, html};

use crate::core::rows::decimal;
use crate::games::realm::balance::objects::assault::AMPLE;
use crate::games::realm::balance::objects::{ObjectAppraisal, ObjectReport};
use crate::games::realm::ui::balance_tables::objects::{findings, sheets};
use crate::ui::html::scatter::{Dot, scatter};
use crate::ui::lab::page::{card, lab_page};
use crate::ui::report::section;

pub(crate) fn objects_page(report: &ObjectReport, title: &str) -> String {
    let content = html! {
        (card(&findings(report)))
        @for place in 0..report.races.len() { (chart(report, place)) }
        @for sheet in sheets(report) { (card(&sheet)) }
    };
    lab_page("objects", title, content)
}

/// Of the race in this place of the report's.
fn chart(report: &ObjectReport, place: usize) -> Markup {
    let dot = |appraisal: &ObjectAppraisal| {
        let (attempt, name, reward) = (&appraisal.attempts[place], report.name(appraisal), appraisal.target.reward);
        let assault = attempt.assault.as_ref().filter(|_| reward.total > 0)?;
        let (x, tail) = (assault.least.losses.value, assault.ample.losses.value);
        let tooltip = format!(
            "{name}: {}. Reward {}; an army of {} loses {}, and an ample one {}",
            attempt.verdict.name(),
            reward.total,
            assault.army.worth(&report.rules),
            decimal(x, 0),
            decimal(tail, 0)
        );
        Some(Dot { label: name.into(), class: attempt.verdict.name(), x, tail, y: reward.total as f64, tooltip })
    };
    let dots: Vec<Dot> = report.guarded().filter_map(dot).collect();
    if dots.is_empty() {
        return html! {};
    }
    let remark = format!(
        "A dot has the losses of the least army, and its tail ends at those of {AMPLE} times that army. Bargains are \
         green, and traps are red squares. An object without a priced reward is only in the table."
    );
    let title = format!("Reward against losses: {}", report.rules.battle.race_name(report.races[place]));
    section(&format!("chart-{place}"), &title, &remark, scatter("Losses in gold", "Reward in gold", &dots))
}
