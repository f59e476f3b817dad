//! What a ladder's games say of its bots.

use serde::Serialize;

use super::game_store::{GameStore, rated_games};
use super::history::RatingHistory;
use super::progress::LadderState;
use super::registry::{Registry, Status, Version, VersionId};
use super::{Claim, Ladder};
use crate::core::error::Result;
use crate::core::rows::{heading, to_csv};
use crate::harness::Contest;
use crate::harness::tournament::standings::COLUMNS;
use crate::harness::tournament::totals::repeats_notice;
use crate::harness::tournament::{Standing, Standings};
use crate::stats::ratings::Method;

/// The columns that a ladder adds to those of a tournament's standings.
const OWN_COLUMNS: [&str; 5] = ["rank", "name", "version", "status", "added"];

/// What a ladder's standings say of a version beyond its results. The fields are [`OWN_COLUMNS`].
#[derive(Serialize)]
pub(crate) struct VersionColumns<'a> {
    rank: Option<usize>,
    name: &'a str,
    version: u32,
    status: &'static str,
    added: &'a str,
}

/// One version with its results.
#[derive(Clone, Copy)]
pub(crate) struct RatedVersion<'a> {
    pub(crate) version: &'a Version,
    pub(crate) status: Status,
    /// `None` before its first game.
    pub(crate) standing: Option<&'a Standing>,
    /// From 1, among those that play.
    pub(crate) rank: Option<usize>,
}

pub(crate) struct LadderResults {
    pub(crate) title: String,
    pub(crate) registry: Registry,
    pub(crate) store: GameStore,
    /// Of the versions that have played.
    pub(crate) standings: Standings,
    pub(crate) history: RatingHistory,
    /// For each place in the standings.
    ids: Vec<VersionId>,
    /// These three are for each version.
    statuses: Vec<Status>,
    places: Vec<Option<usize>>,
    ranks: Vec<Option<usize>>,
}

impl<G: Contest> Ladder<G> {
    pub(crate) fn results(&self, claim: &Claim) -> Result<LadderResults> {
        let LadderState { progress, registry, store } = self.read_state(claim)?;
        let statuses = registry.statuses();
        let mut standings = rate_versions(&registry, &statuses, &store)?;
        if store.games.is_empty() {
            standings.notices.clear();
        }
        let remedy = "have the bots vary their play by the seed that they are given";
        standings.notices.extend(repeats_notice::<G>(store.repeats, store.games.len() as u64, remedy));
        let id_of = registry.ids_by_label();
        let ids: Vec<VersionId> = standings.bots.iter().map(|standing| id_of[&standing.bot]).collect();
        let mut places = vec![None; statuses.len()];
        let mut ranks = vec![None; statuses.len()];
        let mut elos = vec![0.0; statuses.len()];
        for (place, &id) in ids.iter().enumerate() {
            places[id] = Some(place);
            elos[id] = standings.bots[place].elo;
        }
        for (rank, &id) in (1..).zip(ids.iter().filter(|&&id| statuses[id] == Status::Playing)) {
            ranks[id] = Some(rank);
        }
        let history = RatingHistory::new(&registry, &statuses, &store.games, &progress.days, &elos);
        let title = self.settings.title(&self.folder);
        Ok(LadderResults { title, registry, store, standings, history, ids, statuses, places, ranks })
    }
}

fn rate_versions(registry: &Registry, statuses: &[Status], store: &GameStore) -> Result<Standings> {
    let mut has_played = vec![false; statuses.len()];
    let mut forfeits = vec![0; statuses.len()];
    for game in &store.games {
        game.seats.into_iter().for_each(|id| has_played[id] = true);
        game.forfeiter().into_iter().for_each(|id| forfeits[id] += 1);
    }
    let rated: Vec<VersionId> = (0..statuses.len()).filter(|&id| has_played[id]).collect();
    let labels: Vec<String> = rated.iter().map(|&id| registry.versions[id].label()).collect();
    let centre: Vec<usize> = (0..rated.len()).filter(|&player| statuses[rated[player]] == Status::Playing).collect();
    let games = rated_games(&store.games, |id| rated.partition_point(|&other| other < id));
    let mut standings = Standings::new(&labels, games, Method::Adaptive { centre: &centre }, "bot")?;
    standings.count_forfeits(|player| forfeits[rated[player]]);
    Ok(standings)
}

impl LadderResults {
    pub(crate) fn version(&self, id: VersionId) -> RatedVersion<'_> {
        RatedVersion {
            version: &self.registry.versions[id],
            status: self.statuses[id],
            standing: self.places[id].map(|place| &self.standings.bots[place]),
            rank: self.ranks[id],
        }
    }

    /// Best first, and then those that have not played.
    pub(crate) fn with_status(&self, status: Status) -> Vec<RatedVersion<'_>> {
        let waiting = (0..self.places.len()).filter(|&id| self.places[id].is_none());
        let all = self.ids.iter().copied().chain(waiting).map(|id| self.version(id));
        all.filter(|rated| rated.status == status).collect()
    }

    /// For the version at a place of the standings.
    pub(crate) fn columns(&self, place: usize) -> VersionColumns<'_> {
        let RatedVersion { version, status, rank, .. } = self.version(self.ids[place]);
        VersionColumns {
            rank,
            name: &version.name,
            version: version.number,
            status: status.name(),
            added: &version.added,
        }
    }

    pub(crate) fn standings_csv(&self) -> Result<Vec<u8>> {
        let rows = self.standings.bots.iter().enumerate().map(|(place, standing)| {
            let VersionColumns { rank, name, version, status, added } = self.columns(place);
            let mut row = standing.row();
            row.text(&rank.map(|rank| rank.to_string()).unwrap_or_default());
            row.text(name).number(version).text(status).text(added);
            row
        });
        to_csv([heading(&[&COLUMNS[..], &OWN_COLUMNS].concat())].into_iter().chain(rows))
    }
}
