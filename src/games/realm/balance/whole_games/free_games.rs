//! The games of the free ruler against itself: who wins, how long they last, and what the lords do in them.

use std::collections::{BTreeMap, BTreeSet};

use super::game_record::{GameRecord, Habit, LordRecord};
use super::object_use::ObjectUse;
use super::ruler::LabRuler;
use super::{Reading, ReadingSubject};
use crate::core::error::Result;
use crate::games::realm::engine::rules::{ProjectId, PublicRules};
use crate::harness::lab::Lab;
use crate::stats::estimate::Estimate;

#[derive(Clone, Copy)]
pub(crate) struct Quartiles {
    pub(crate) lower: u32,
    pub(crate) median: u32,
    pub(crate) upper: u32,
}

pub(crate) struct FreeGames {
    pub(crate) games: usize,
    pub(crate) first_seat: Reading,
    /// Of the last day.
    pub(crate) days: Quartiles,
    pub(crate) conquests: Estimate,
    /// From the first week.
    pub(crate) weeks: Vec<WeekUpkeep>,
    /// Each with the share of lords that had it at least once.
    pub(crate) habits: Vec<(Habit, Estimate)>,
    /// Those that can be bought, each with the share of lords that had it at the end.
    pub(crate) projects: Vec<(ProjectId, Estimate)>,
    pub(crate) commonest_buildings: CommonestBuildings,
    pub(crate) objects: ObjectUse,
}

pub(crate) struct WeekUpkeep {
    /// Those that lasted to the week's end.
    pub(crate) games: usize,
    pub(crate) share_of_income: Estimate,
}

/// The set of buildings that the most lords ended with.
pub(crate) struct CommonestBuildings {
    pub(crate) buildings: usize,
    pub(crate) share_of_lords: f64,
}

/// The two lords of a game are not independent, so the game is the unit of the interval.
fn share_of_lords(records: &[GameRecord], counts: impl Fn(&LordRecord) -> bool) -> Estimate {
    let shares = records.iter().map(|record| record.lords.iter().filter(|lord| counts(lord)).count() as f64 / 2.0);
    Estimate::bounded_mean(shares, 0.0..=1.0)
}

/// `None` if too few games lasted so long to give an interval.
fn upkeep_in_week(records: &[GameRecord], week: usize) -> Option<WeekUpkeep> {
    let mut upkeeps_and_incomes = Vec::new();
    for [first, second] in records.iter().map(|record| &record.lords) {
        if let (Some(first), Some(second)) = (first.weeks.get(week), second.weeks.get(week)) {
            upkeeps_and_incomes.push(((first.upkeep + second.upkeep) as f64, (first.income + second.income) as f64));
        }
    }
    let games = upkeeps_and_incomes.len();
    let share_of_income = Estimate::ratio(upkeeps_and_incomes.into_iter()).map(|share| share.max(0.0));
    (games > 1).then_some(WeekUpkeep { games, share_of_income })
}

fn commonest_buildings(rules: &PublicRules, records: &[GameRecord]) -> CommonestBuildings {
    let mut lords_by_set: BTreeMap<BTreeSet<usize>, usize> = BTreeMap::new();
    for lord in records.iter().flat_map(|record| &record.lords) {
        let buildings = rules.projects.ids().filter(|&id| !rules.projects[id].is_knowledge).map(ProjectId::index);
        *lords_by_set.entry(buildings.filter(|index| lord.projects.contains(index)).collect()).or_default() += 1;
    }
    let (set, lords) = lords_by_set.into_iter().max_by_key(|&(_, lords)| lords).unwrap_or_default();
    CommonestBuildings { buildings: set.len(), share_of_lords: lords as f64 / (2 * records.len()) as f64 }
}

impl FreeGames {
    /// Each game has a seed of its own, since the other seat would only play the same game again.
    pub(crate) fn play(lab: &Lab, ruler: &LabRuler, games: usize) -> Result<Self> {
        let lab = ruler.lab(&lab.stage("free rulers"));
        let rulers = ruler.pair(None, None)?;
        let mut records = Vec::new();
        let play = |game| GameRecord::play(&lab, &rulers, lab.seed_of("game", game));
        lab.play_series(0, games, play, |record| records.push(record))?;
        Ok(Self::of(&ruler.rules.public, &records))
    }

    fn of(rules: &PublicRules, records: &[GameRecord]) -> Self {
        let games = records.len();
        let first_seat_points = records.iter().map(|record| record.first_seat_score).sum();
        let mut days: Vec<u32> = records.iter().map(|record| record.days).collect();
        days.sort_unstable();
        let quartile = |quarters: usize| days[(games - 1) * quarters / 4];
        let buyable = rules.projects.ids().filter(|&id| !rules.projects[id].is_found);
        let with_share = |id: ProjectId| (id, share_of_lords(records, |lord| lord.projects.contains(&id.index())));
        Self {
            games,
            first_seat: Reading::new(ReadingSubject::FirstSeat, Estimate::share(first_seat_points, games)),
            days: Quartiles { lower: quartile(1), median: quartile(2), upper: quartile(3) },
            conquests: Estimate::share(records.iter().filter(|record| record.is_conquest).count() as f64, games),
            weeks: (0..).map_while(|week| upkeep_in_week(records, week)).collect(),
            habits: Habit::ALL
                .map(|habit| (habit, share_of_lords(records, |lord| lord.habits.contains(&habit))))
                .into(),
            projects: buyable.map(with_share).collect(),
            commonest_buildings: commonest_buildings(rules, records),
            objects: ObjectUse::of(rules, records),
        }
    }
}
