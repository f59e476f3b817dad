//! What bounties must offer as one page, with each job's curves against the reward.

use maud::{Markup, html};

use crate::core::rows::decimal;
use crate::games::realm::balance::bounties::curve::RewardPoint;
use crate::games::realm::balance::bounties::{BountyReport, RewardCurve};
use crate::games::realm::engine::simulation::BountyScenario;
use crate::games::realm::ui::balance_tables::bounties::{details, overview};
use crate::stats::estimate::Estimate;
use crate::stats::round_step;
use crate::ui::html::charts::length;
use crate::ui::html::trend::{MOST_SERIES, legend};
use crate::ui::lab::page::{card, lab_page, table};
use crate::ui::report::section;

/// The least part of a chart's width between two labels of rewards.
const LABEL_ROOM: f64 = 0.14;

struct Measure {
    title: &'static str,
    unit: &'static str,
    of: fn(&RewardPoint) -> Option<Estimate>,
}

const MEASURES: [Measure; 3] = [
    Measure { title: "taken", unit: "%", of: |point| Some(point.taken.chance.map(|share| 100.0 * share)) },
    Measure { title: "ticks until taken", unit: "", of: |point| point.taken.ticks },
    Measure { title: "done", unit: "%", of: |point| Some(point.done.chance.map(|share| 100.0 * share)) },
];

pub(crate) fn bounties_page(report: &BountyReport, title: &str) -> String {
    let content = html! {
        (card(&overview(report)))
        @for (place, &job) in report.experiment.scenarios.iter().enumerate() {
            @if report.curves_of(job).next().is_some() { (job_card(report, place, job)) }
        }
    };
    lab_page("bounties", title, content)
}

fn job_card(report: &BountyReport, place: usize, job: BountyScenario) -> Markup {
    let shown = &report.experiment.personalities[..report.experiment.personalities.len().min(MOST_SERIES)];
    let content = html! {
        (legend(shown.iter().map(|&personality| report.rules.simulation.personalities.name(personality))))
        @for &level in &report.experiment.levels {
            @let find = |&personality| report.curves_of(job).find(|one| (one.case.level, one.case.personality) == (level, personality));
            @let series: Vec<Option<&RewardCurve>> = shown.iter().map(find).collect();
            div.trends.thirds { @for measure in &MEASURES { (chart(report, level, measure, &series)) } }
        }
        details.cut {
            summary { "Least rewards, with their intervals" }
            (table(&details(report, report.curves_of(job))))
        }
    };
    let cut = if shown.len() < report.experiment.personalities.len() {
        " The tables have the other personalities."
    } else {
        ""
    };
    let remark =
        format!("Against the reward in gold, on a logarithmic scale. A dot's tooltip has its 95% interval.{cut}");
    section(&format!("job-{place}"), &job.name(&report.rules), &remark, content)
}

fn chart(report: &BountyReport, level: u32, measure: &Measure, series: &[Option<&RewardCurve>]) -> Markup {
    let (rewards, title) = (&report.experiment.rewards, format!("Level {level}: {}", measure.title));
    let dots = |response: &RewardCurve| -> Vec<(u32, Estimate)> {
        response.points.iter().filter_map(|point| Some((point.reward, (measure.of)(point)?))).collect()
    };
    let values = series.iter().flatten().flat_map(|response| dots(response)).map(|dot| dot.1.value);
    let highest = if measure.unit == "%" { 100.0 } else { values.fold(10.0, f64::max) };
    let rise = round_step(highest / 5.0) as f64;
    let ticks = (highest / rise).ceil();
    let above_least = |reward: u32| libm::log(f64::from(reward) / f64::from(rewards[0]));
    let span = above_least(rewards[rewards.len() - 1]);
    let x = |reward: u32| if span > 0.0 { 0.02 + 0.94 * above_least(reward) / span } else { 0.5 };
    let y = |amount: f64| 1.0 - amount / (ticks * rise);
    let corner = |&(reward, at): &(u32, Estimate)| {
        format!("{},{} ", decimal(100.0 * x(reward), 1), decimal(100.0 * y(at.value), 1))
    };
    let mut labels = rewards.clone();
    labels.dedup_by(|next, last| x(*next) - x(*last) < LABEL_ROOM);
    html! {
        figure.trend style="--digits:4" {
            figcaption { (title) }
            svg role="img" aria-label=(title) {
                @for amount in (0..=ticks as u32).map(|tick| f64::from(tick) * rise) {
                    line x2="100%" y1=(length(y(amount))) y2=(length(y(amount))) {}
                    text.tick x="-6" y=(length(y(amount))) dy="4" { (decimal(amount, 0)) (measure.unit) }
                }
                @for reward in labels { text x=(length(x(reward))) y="100%" dy="16" { (reward) } }
                @for (number, response) in series.iter().enumerate().rev().filter_map(|(number, one)| Some((number, (*one)?))) {
                    @let dots = dots(response);
                    g class={ "series-" (number) } {
                        svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                            polyline points=(dots.iter().map(corner).collect::<String>()) {}
                        }
                        @for (reward, at) in dots {
                            circle cx=(length(x(reward))) cy=(length(y(at.value))) r="2.5" { title {
                                (report.personality(response)) ", " (reward) " gold: " (decimal(at.value, 0)) (measure.unit)
                                " (" (decimal(at.low, 0)) " to " (decimal(at.high, 0)) ")"
                            } }
                        }
                    }
                }
            }
        }
    }
}
