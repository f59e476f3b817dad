//! One bot's page of a ladder's site.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use maud::{Markup, html};

use super::bot_games::{BotGames, OwnGame};
use super::parts::{
    GAME_PAGES, INDEX, bot_link, error_output, history_chart, ladder_page, ratings_table, set_aside_entry,
};
use crate::core::error::Result;
use crate::core::input::names::fold;
use crate::core::prose::counted;
use crate::core::rows::decimal;
use crate::harness::ladder::registry::Status;
use crate::harness::ladder::results::{LadderResults, RatedVersion};
use crate::harness::tournament::half_points;
use crate::ui::report::section;

/// Leads from a bot's page to the site's folder.
const UP_TO_SITE: &str = "../";
const MOST_OPPONENTS: usize = 30;

pub(super) struct BotPage<'a> {
    pub(super) results: &'a LadderResults,
    pub(super) name: &'a str,
    pub(super) games: &'a BotGames,
    pub(super) replays: usize,
    /// The games that have a page.
    pub(super) published: &'a BTreeSet<u64>,
}

impl BotPage<'_> {
    pub(super) fn text(&self) -> Result<String> {
        let Self { results, name, .. } = *self;
        let ids = (0..results.registry.versions.len()).rev();
        let versions: Vec<_> = ids.map(|id| results.version(id)).filter(|rated| rated.version.name == name).collect();
        let latest = versions[0];
        let version_title = |rated: RatedVersion<'_>| {
            html! { bdi { (rated.version.label()) } " " small { (rated.version.added) ", " (rated.status.name()) } }
        };
        let versions_remark = "Each version is frozen as it was entered, and has a rating of its own.";
        let history_remark = "What the games up to each moment say of its latest version at the time.";
        let content = html! {
            header {
                p.links { a href={ (UP_TO_SITE) (INDEX) } { "← " bdi { (results.title) } } }
                h1 { bdi { (name) } " " small { (self.place_text(latest)) } }
                @if !latest.version.about.is_empty() { p.remark { bdi { (latest.version.about) } } }
            }
            @if let Some(entry) = results.registry.set_aside.iter().find(|entry| fold(&entry.name) == fold(name)) {
                div.notice #set-aside { p { "Its entry of " (entry.date) " was set aside:" } (set_aside_entry(entry)) }
            }
            (section("versions", "Versions", versions_remark, ratings_table(&versions, version_title)))
            @if self.games.version.is_some() {
                (section("history", "Rating over time", history_remark, history_chart(results, &[name])))
                (self.games_to_watch())
                (self.forfeits(&versions)?)
                (self.opponents())
            }
        };
        Ok(ladder_page(&format!("{name} · {}", results.title), content))
    }

    fn place_text(&self, latest: RatedVersion<'_>) -> String {
        match (latest.rank, latest.status) {
            (Some(rank), _) => format!("place {rank} of {}", self.results.with_status(Status::Playing).len()),
            (None, Status::Playing) => "not rated yet".into(),
            (None, status) => status.name().into(),
        }
    }

    fn forfeits(&self, versions: &[RatedVersion<'_>]) -> Result<Markup> {
        let count: u64 = versions.iter().filter_map(|rated| rated.standing).map(|standing| standing.forfeits).sum();
        let listed = &self.games.forfeits;
        let mut items = Vec::new();
        for &game in listed {
            let [cause, errors] = self.results.store.forfeit(game.number)?;
            items.push(html! { li { (self.game_line(game)) p.cause { (cause) } (error_output(&errors)) } });
        }
        let remark = match count {
            0 => "None.".into(),
            _ if count == listed.len() as u64 => format!("{}, lost by a fault of its own.", counted(count, "game")),
            _ => format!("{count} games, lost by a fault of its own. These are the latest {}.", listed.len()),
        };
        Ok(section("forfeits", "Forfeits", &remark, html! { ul.items { @for item in items { (item) } } }))
    }

    fn games_to_watch(&self) -> Markup {
        let mut games = self.games.to_watch(self.replays);
        games.retain(|(_, game)| self.published.contains(&game.number));
        let list =
            html! { ul.items { @for &(reason, game) in &games { li { h3 { (reason) } (self.game_line(game)) } } } };
        let remark = "Each has been verified against its log, which muster replay and muster bots ask take.";
        html! { @if !games.is_empty() { (section("games", "Games to watch", remark, list)) } }
    }

    fn game_line(&self, game: OwnGame) -> Markup {
        let verb = match game.half_points() {
            half_points::WIN => " beat ",
            half_points::LOSS => " lost to ",
            _ => " drew with ",
        };
        let path = format!("{UP_TO_SITE}{GAME_PAGES}/{}", game.number);
        html! {
            div.game {
                p {
                    "Game " (game.number) ": " bdi { (self.results.version(game.version()).version.label()) } ", as player " (game.side) "," (verb)
                    (bot_link(UP_TO_SITE, self.results.version(game.opponent())))
                    " " small { "by " (game.result.reason.name()) }
                }
                @if self.published.contains(&game.number) {
                    p.actions { a.watch href={ (path) ".html" } { "Watch" } a href={ (path) ".log" } download { "Log" } }
                }
            }
        }
    }

    fn opponents(&self) -> Markup {
        let mut records: Vec<_> =
            self.games.records.iter().map(|(&id, &record)| (self.results.version(id), record)).collect();
        let elo = |rated: &RatedVersion<'_>| rated.standing.map_or(0.0, |standing| standing.elo);
        let met = records.len();
        records.sort_by_key(|(_, record)| Reverse(record.games()));
        records.truncate(MOST_OPPONENTS);
        records.sort_by(|(one, _), (other, _)| elo(other).total_cmp(&elo(one)));
        let table = html! {
            table.opponents {
                thead { tr { th.name { "Opponent" } th { "Elo" } th { "Wins" } th { "Draws" } th { "Losses" } } }
                tbody {
                    @for (rated, record) in &records {
                        tr {
                            td.name { (bot_link(UP_TO_SITE, *rated)) } td { (decimal(elo(rated), 0)) }
                            @for count in [record.wins, record.draws, record.losses] { td { (count) } }
                        }
                    }
                }
            }
        };
        let label = self.games.version.map(|id| self.results.version(id).version.label()).unwrap_or_default();
        let cut = if met > records.len() {
            format!(", against the {} of {met} that it met most", records.len())
        } else {
            String::new()
        };
        section("opponents", "Opponents", &format!("The results of {label}{cut}."), table)
    }
}
