//! The appraisal of the map objects as one page, with a chart of rewards against losses for each race.

use maud::{Markup, html};

use crate::core::rows::decimal;
use crate::games::realm::balance::objects::assault::AMPLE;
use crate::games::realm::balance::objects::{ObjectAppraisal, ObjectReport};
use crate::games::realm::ui::balance_tables::objects::{findings, object_tables};
use crate::ui::html::scatter::{Dot, scatter};
use crate::ui::lab::page::{card, lab_page};
use crate::ui::report::section;

pub(crate) fn objects_page(report: &ObjectReport, title: &str) -> String {
    let content = html! {
        (card(&findings(report)))
        @for race_index in 0..report.races.len() { (race_chart(report, race_index)) }
        @for table in object_tables(report) { (card(&table)) }
    };
    lab_page("objects", title, content)
}

fn race_chart(report: &ObjectReport, race_index: usize) -> Markup {
    let dots: Vec<Dot> = report.guarded().filter_map(|object| object_dot(report, object, race_index)).collect();
    if dots.is_empty() {
        return html! {};
    }
    let remark = format!(
        "A dot has the losses of the least army, and its tail ends at those of {AMPLE} times that army. Bargains are \
         green, and traps are red squares. An object without a priced reward is only in the table."
    );
    let title = format!("Reward against losses: {}", report.rules.battle.race_name(report.races[race_index]));
    section(&format!("chart-{race_index}"), &title, &remark, scatter("Losses in gold", "Reward in gold", &dots))
}

/// `None` for an object without a priced reward, or one that the race cannot take.
fn object_dot(report: &ObjectReport, object: &ObjectAppraisal, race_index: usize) -> Option<Dot> {
    let reward = object.target.reward.total;
    if reward <= 0 {
        return None;
    }
    let attempt = &object.attempts[race_index];
    let assault = attempt.assault.as_ref()?;
    let name = report.name(object);
    let verdict = attempt.verdict.name();
    let losses = assault.least.losses.value;
    let ample_losses = assault.ample.losses.value;
    let tooltip = format!(
        "{name}: {verdict}. Reward {reward}; an army of {} loses {}, and an ample one {}",
        assault.army(&report.rules, attempt.race).worth(&report.rules),
        decimal(losses, 0),
        decimal(ample_losses, 0)
    );
    Some(Dot { label: name.into(), class: verdict, x: losses, tail: ample_losses, y: reward as f64, tooltip })
}
