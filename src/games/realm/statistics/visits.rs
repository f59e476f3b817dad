//! The map objects in a run: their cell of `games.csv`, and `objects.csv`.

use std::collections::BTreeMap;

use super::read_numbers;
use crate::core::error::Result;
use crate::core::rows::Row;
use crate::games::realm::engine::rules::{ObjectId, PublicRules};
use crate::games::realm::engine::{Event, Realm};
use crate::harness::tournament::FinishedRun;

pub(crate) const FILE: &str = "objects.csv";

#[derive(Default)]
struct VisitCounts {
    visits: u64,
    uses: u64,
}

/// One game's visits and uses of each kind, by both players.
#[derive(Default)]
pub(super) struct GameVisits {
    by_kind: BTreeMap<ObjectId, VisitCounts>,
}

impl GameVisits {
    pub(super) fn count(&mut self, event: Event) {
        match event {
            Event::Visited { object, .. } => self.by_kind.entry(object).or_default().visits += 1,
            Event::Used { object, .. } => self.by_kind.entry(object).or_default().uses += 1,
            _ => {}
        }
    }

    pub(super) fn cell(&self) -> String {
        let kinds =
            self.by_kind.iter().map(|(kind, VisitCounts { visits, uses })| format!("{}/{visits}/{uses}", kind.index()));
        kinds.collect::<Vec<_>>().join(" ")
    }
}

/// The sums of the kinds of object that are counted under one name.
#[derive(Default)]
pub(crate) struct ObjectVisits {
    pub(crate) name: String,
    pub(crate) visits: u128,
    pub(crate) uses: u128,
    /// The games in which it was visited.
    pub(crate) games: u64,
    pub(crate) is_visitable: bool,
}

#[derive(Default)]
pub(crate) struct VisitSums {
    /// In the ruleset's order.
    pub(crate) objects: Vec<ObjectVisits>,
    /// For each kind, its index in `objects`.
    index_of_kind: Vec<usize>,
}

impl VisitSums {
    fn new(rules: &PublicRules) -> Self {
        let mut objects: Vec<ObjectVisits> = Vec::new();
        let mut index_of_kind = Vec::new();
        for kind in rules.objects.ids() {
            let name = rules.counted_name(kind);
            let index = objects.iter().position(|known| known.name == name).unwrap_or(objects.len());
            if index == objects.len() {
                objects.push(ObjectVisits { name: name.into(), ..ObjectVisits::default() });
            }
            let object = &rules.objects[kind];
            // To step onto a ground is to visit it.
            objects[index].is_visitable |= object.can_be_visited() || object.ground.is_some();
            index_of_kind.push(index);
        }
        Self { objects, index_of_kind }
    }

    /// Adds a game's cell. `None` means that it is damaged.
    pub(super) fn add(&mut self, rules: &PublicRules, cell: &str) -> Option<()> {
        if self.index_of_kind.is_empty() {
            *self = Self::new(rules);
        }
        let mut is_visited = vec![false; self.objects.len()];
        for text in cell.split_ascii_whitespace() {
            let [kind, visits, uses]: [u64; 3] = read_numbers(text)?;
            let index = *self.index_of_kind.get(usize::try_from(kind).ok()?)?;
            let sums = &mut self.objects[index];
            sums.visits += u128::from(visits);
            sums.uses += u128::from(uses);
            if visits > 0 && !is_visited[index] {
                is_visited[index] = true;
                sums.games += 1;
            }
        }
        Some(())
    }

    pub(super) fn write(&self, run: &FinishedRun<'_, Realm>) -> Result<()> {
        let rows = self.objects.iter().map(|sums| {
            let mut row = Row::new();
            row.text(&sums.name).number(sums.visits).number(sums.uses).number(sums.games);
            row.flag(sums.is_visitable);
            row
        });
        run.write_csv(FILE, &["object", "visits", "uses", "games", "visitable"], rows)
    }
}
