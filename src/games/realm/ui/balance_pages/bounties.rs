//! The bounty experiment as one page, with charts of how each scenario responds to the reward.

use maud::{Markup, html};

use crate::core::rows::decimal;
use crate::games::realm::balance::bounties::curve::RewardPoint;
use crate::games::realm::balance::bounties::{BountyReport, RewardCurve};
use crate::games::realm::engine::bounty_trial::BountyScenario;
use crate::games::realm::ui::balance_tables::bounties::{details, overview};
use crate::stats::estimate::Estimate;
use crate::stats::round_step;
use crate::ui::html::charts::length;
use crate::ui::html::trend::{MOST_SERIES, legend};
use crate::ui::lab::page::{card, lab_page, table};
use crate::ui::report::section;

/// What one chart plots against the reward.
struct PlottedMeasure {
    title: &'static str,
    unit: &'static str,
    value: fn(&RewardPoint) -> Option<Estimate>,
}

const MEASURES: [PlottedMeasure; 3] = [
    PlottedMeasure { title: "taken", unit: "%", value: |point| Some(in_percent(point.taken.chance)) },
    PlottedMeasure { title: "ticks until taken", unit: "", value: |point| point.taken.ticks },
    PlottedMeasure { title: "done", unit: "%", value: |point| Some(in_percent(point.done.chance)) },
];

fn in_percent(share: Estimate) -> Estimate {
    share.map(|share| 100.0 * share)
}

pub(crate) fn bounties_page(report: &BountyReport, title: &str) -> String {
    let content = html! {
        (card(&overview(report)))
        @for (index, &scenario) in report.experiment.scenarios.iter().enumerate() {
            @if report.curves_of(scenario).next().is_some() { (scenario_section(report, index, scenario)) }
        }
    };
    lab_page("bounties", title, content)
}

fn scenario_section(report: &BountyReport, index: usize, scenario: BountyScenario) -> Markup {
    let personalities = &report.experiment.personalities;
    let charted = &personalities[..personalities.len().min(MOST_SERIES)];
    let curves_at = |level: u32| -> Vec<Option<&RewardCurve>> {
        let curve_of = |&personality| {
            report.curves_of(scenario).find(|curve| curve.case.level == level && curve.case.personality == personality)
        };
        charted.iter().map(curve_of).collect()
    };
    let content = html! {
        (legend(charted.iter().map(|&personality| report.rules.simulation.personalities.name(personality))))
        @for &level in &report.experiment.levels {
            @let curves = curves_at(level);
            div.trends.thirds { @for measure in &MEASURES { (chart(report, level, measure, &curves)) } }
        }
        details.cut {
            summary { "Least rewards, with their intervals" }
            (table(&details(report, report.curves_of(scenario))))
        }
    };
    let mut remark =
        "Against the reward in gold, on a logarithmic scale. A dot's tooltip has its 95% interval.".to_owned();
    if charted.len() < personalities.len() {
        remark += " The tables have the other personalities.";
    }
    section(&format!("job-{index}"), &scenario.name(&report.rules), &remark, content)
}

struct RewardDot {
    reward: u32,
    estimate: Estimate,
}

fn dots(curve: &RewardCurve, measure: &PlottedMeasure) -> Vec<RewardDot> {
    let dot = |point: &RewardPoint| Some(RewardDot { reward: point.reward, estimate: (measure.value)(point)? });
    curve.points.iter().filter_map(dot).collect()
}

/// Turns rewards and values into shares of a chart's width and height.
struct RewardAxes<'a> {
    /// From the least.
    rewards: &'a [u32],
    /// The value between two grid lines.
    grid_step: f64,
    grid_steps: u32,
}

impl<'a> RewardAxes<'a> {
    const LEFT_MARGIN: f64 = 0.02;
    const PLOT_WIDTH: f64 = 0.94;
    const LEAST_LABEL_GAP: f64 = 0.14;
    const WANTED_GRID_STEPS: f64 = 5.0;

    fn new(rewards: &'a [u32], highest_value: f64) -> Self {
        let grid_step = round_step(highest_value / Self::WANTED_GRID_STEPS) as f64;
        Self { rewards, grid_step, grid_steps: (highest_value / grid_step).ceil() as u32 }
    }

    /// On a logarithmic scale. A single reward stands in the middle.
    fn x(&self, reward: u32) -> f64 {
        let log_above_least = |reward: u32| libm::log(f64::from(reward) / f64::from(self.rewards[0]));
        let span = log_above_least(self.rewards[self.rewards.len() - 1]);
        if span > 0.0 { Self::LEFT_MARGIN + Self::PLOT_WIDTH * log_above_least(reward) / span } else { 0.5 }
    }

    /// From the top.
    fn y(&self, value: f64) -> f64 {
        1.0 - value / (f64::from(self.grid_steps) * self.grid_step)
    }

    fn grid_values(&self) -> impl Iterator<Item = f64> {
        (0..=self.grid_steps).map(|step| f64::from(step) * self.grid_step)
    }

    /// The rewards whose labels do not run into each other.
    fn labelled_rewards(&self) -> Vec<u32> {
        let mut rewards = self.rewards.to_vec();
        rewards.dedup_by(|next, last| self.x(*next) - self.x(*last) < Self::LEAST_LABEL_GAP);
        rewards
    }
}

/// `curves` has one place for each personality of the legend.
fn chart(report: &BountyReport, level: u32, measure: &PlottedMeasure, curves: &[Option<&RewardCurve>]) -> Markup {
    const LEAST_AXIS_TOP: f64 = 10.0;
    let title = format!("Level {level}: {}", measure.title);
    let values = curves.iter().flatten().flat_map(|curve| dots(curve, measure)).map(|dot| dot.estimate.value);
    let highest_value = if measure.unit == "%" { 100.0 } else { values.fold(LEAST_AXIS_TOP, f64::max) };
    let axes = RewardAxes::new(&report.experiment.rewards, highest_value);
    html! {
        figure.trend style="--digits:4" {
            figcaption { (title) }
            svg role="img" aria-label=(title) {
                @for value in axes.grid_values() {
                    @let y = length(axes.y(value));
                    line x2="100%" y1=(y) y2=(y) {}
                    text.tick x="-6" y=(y) dy="4" { (decimal(value, 0)) (measure.unit) }
                }
                @for reward in axes.labelled_rewards() { text x=(length(axes.x(reward))) y="100%" dy="16" { (reward) } }
                // The first curve is drawn last, so that it lies on top.
                @for (index, curve) in curves.iter().enumerate().rev() {
                    @if let Some(curve) = curve {
                        g class={ "series-" (index) } { (curve_markup(report, curve, measure, &axes)) }
                    }
                }
            }
        }
    }
}

fn curve_markup(report: &BountyReport, curve: &RewardCurve, measure: &PlottedMeasure, axes: &RewardAxes<'_>) -> Markup {
    let dots = dots(curve, measure);
    let corner = |dot: &RewardDot| {
        format!("{},{} ", decimal(100.0 * axes.x(dot.reward), 1), decimal(100.0 * axes.y(dot.estimate.value), 1))
    };
    html! {
        svg viewBox="0 0 100 100" preserveAspectRatio="none" {
            polyline points=(dots.iter().map(corner).collect::<String>()) {}
        }
        @for RewardDot { reward, estimate } in dots {
            circle cx=(length(axes.x(reward))) cy=(length(axes.y(estimate.value))) r="2.5" { title {
                (report.personality(curve)) ", " (reward) " gold: " (decimal(estimate.value, 0)) (measure.unit)
                " (" (decimal(estimate.low, 0)) " to " (decimal(estimate.high, 0)) ")"
            } }
        }
    }
}
