//! What the pages of a ladder's site share.

use maud::{Markup, html};

use crate::core::prose::counted;
use crate::core::rows::decimal;
use crate::harness::ladder::history::{PastRating, RatingHistory};
use crate::harness::ladder::registry::{SetAside, Status, name_as_path};
use crate::harness::ladder::results::{LadderResults, RatedVersion};
use crate::stats::round_step;
use crate::ui::html::charts::{CHART_STYLE, IntervalScale};
use crate::ui::html::page;
use crate::ui::html::trend::{Line, LineChart, LinePoint, TREND_STYLE};
use crate::ui::percent::percent;
use crate::ui::report::STYLE;
use crate::ui::standings::interval;

pub(super) const INDEX: &str = "index.html";
pub(super) const BOT_PAGES: &str = "bots";
pub(super) const GAME_PAGES: &str = "games";
/// So many labels fit under a chart on a phone.
const MOST_TIME_LABELS: usize = 3;

pub(super) fn ladder_page(title: &str, content: Markup) -> String {
    let styles = [CHART_STYLE, STYLE, TREND_STYLE, include_str!("ladder.css")];
    page(&format!("{title} · muster"), html! { main.report.ladder { (content) } }, &styles, &[])
}

pub(super) fn bot_page_name(name: &str) -> String {
    format!("{}.html", name_as_path(name))
}

/// `site` leads from the page to the site's folder.
pub(super) fn bot_link(site: &str, rated: RatedVersion<'_>) -> Markup {
    html! { a href={ (site) (BOT_PAGES) "/" (bot_page_name(&rated.version.name)) } { bdi { (rated.version.label()) } } }
}

/// `title` gives the cell that names a version.
pub(super) fn ratings_table(versions: &[RatedVersion<'_>], title: impl Fn(RatedVersion<'_>) -> Markup) -> Markup {
    let standings = versions.iter().filter_map(|rated| rated.standing);
    let scale = IntervalScale::covering(standings.flat_map(|bot| [bot.elo_low, bot.elo_high]));
    html! {
        table.ratings {
            thead { tr {
                th.rank { "#" } th.name { "Bot" } th.elo { "Elo" } th.bounds { "95% interval" } th.band { (scale.axis()) }
                th.count { "Games" } th.count { "Score" } th.count { "Forfeits" }
            } }
            tbody {
                @for &rated in versions {
                    tr {
                        td.rank { @if let Some(rank) = rated.rank { (rank) } }
                        td.name { (title(rated)) }
                        @if let Some(bot) = rated.standing {
                            td.elo { b { (decimal(bot.elo, 0)) } }
                            td.bounds { (interval(bot.elo_low, bot.elo_high)) }
                            td.band { (scale.interval(bot.elo_low, bot.elo, bot.elo_high)) }
                            td.count data-label="Games" { (bot.games) }
                            td.count data-label="Score" { (percent(bot.score)) }
                            td.count.faulty[bot.forfeits > 0] data-label="Forfeits" { (bot.forfeits) }
                        } @else {
                            td.unrated colspan="6" {
                                @if rated.status == Status::Playing { "Waiting for its first games" } @else { "Never played" }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// A line for each of `names`.
pub(super) fn history_chart(results: &LadderResults, names: &[&str]) -> Markup {
    let RatingHistory { moments, ratings } = &results.history;
    let Some(last) = moments.last() else { return html! {} };
    let across = |moment: usize| moments[moment].games as f64 / last.games as f64;
    let point = |&PastRating { moment, version, elo }: &PastRating| {
        let label = results.registry.versions[version].label();
        let when = format!("{} ({})", counted(moments[moment].games, "game"), moments[moment].date);
        LinePoint {
            across: across(moment),
            amount: elo,
            tooltip: Some(format!("{label}: {} after {when}", decimal(elo, 0))),
        }
    };
    let lines: Vec<Line> =
        names.iter().map(|&name| ratings.get(name).into_iter().flatten().map(point).collect()).collect();
    let spans_days = moments[0].date != last.date;
    let label_at = |games: u64| {
        let date = &moments.iter().find(|moment| moment.games >= games).unwrap_or(last).date;
        (games as f64 / last.games as f64, if spans_days { date.clone() } else { games.to_string() })
    };
    let step = round_step(last.games as f64 / (MOST_TIME_LABELS + 1) as f64);
    let mut labels: Vec<_> = (step..last.games - step / 3).step_by(step as usize).map(label_at).collect();
    labels.dedup_by(|one, other| one.1 == other.1);
    let caption = if spans_days { "The ladder's games, in order of play" } else { "Games played on the ladder" };
    LineChart::covering(&lines, labels).draw("Elo", caption, &lines)
}

pub(super) fn set_aside_entry(entry: &SetAside) -> Markup {
    html! { p.cause { (entry.cause) } (error_output(&entry.error_output)) }
}

pub(super) fn error_output(text: &str) -> Markup {
    html! { @if !text.is_empty() { details { summary { "Its last error output" } pre { (text) } } } }
}
