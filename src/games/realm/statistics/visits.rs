//! The map objects in a run: their cell of `games.csv`, and `objects.csv`.

use std::collections::BTreeMap;

use crate::core::error::Result;
use crate::core::rows::Row;
use crate::games::realm::engine::rules::{ObjectId, PublicRules};
use crate::games::realm::engine::{Event, Realm};
use crate::harness::tournament::FinishedRun;

pub(crate) const FILE: &str = "objects.csv";

/// One game's visits and uses of each kind, by both players.
#[derive(Default)]
pub(super) struct GameVisits(BTreeMap<ObjectId, [u64; 2]>);

impl GameVisits {
    pub(super) fn count(&mut self, event: Event) {
        match event {
            Event::Visited { object, .. } => self.0.entry(object).or_default()[0] += 1,
            Event::Used { object, .. } => self.0.entry(object).or_default()[1] += 1,
            _ => {}
        }
    }

    pub(super) fn cell(&self) -> String {
        let kinds = self.0.iter().map(|(kind, [visits, uses])| format!("{}/{visits}/{uses}", kind.index()));
        kinds.collect::<Vec<_>>().join(" ")
    }
}

/// The kinds that results count under one name.
#[derive(Default)]
pub(crate) struct ObjectVisits {
    pub(crate) name: String,
    pub(crate) visits: u128,
    pub(crate) uses: u128,
    /// Those in which it was visited.
    pub(crate) games: u64,
    pub(crate) is_visitable: bool,
}

#[derive(Default)]
pub(crate) struct VisitSums {
    /// In the ruleset's order.
    pub(crate) objects: Vec<ObjectVisits>,
    /// For each kind, its place in `objects`.
    places: Vec<usize>,
}

impl VisitSums {
    fn new(rules: &PublicRules) -> Self {
        let mut objects: Vec<ObjectVisits> = Vec::new();
        let place = |kind| {
            let (name, object) = (rules.counted_name(kind), &rules.objects[kind]);
            let place = objects.iter().position(|counted| counted.name == name).unwrap_or_else(|| {
                objects.push(ObjectVisits { name: name.into(), ..ObjectVisits::default() });
                objects.len() - 1
            });
            // To step onto a ground is to visit it.
            objects[place].is_visitable |= object.can_be_visited() || object.ground.is_some();
            place
        };
        let places = rules.objects.ids().map(place).collect();
        Self { objects, places }
    }

    /// Adds a game's cell. `None` means that it is damaged.
    pub(super) fn add(&mut self, rules: &PublicRules, cell: &str) -> Option<()> {
        if self.places.is_empty() {
            *self = Self::new(rules);
        }
        let mut visited = vec![false; self.objects.len()];
        for kind in cell.split_ascii_whitespace() {
            let figures: Vec<u64> = kind.split('/').map(|figure| figure.parse().ok()).collect::<Option<_>>()?;
            let [kind, visits, uses] = figures.try_into().ok()?;
            let place = *self.places.get(usize::try_from(kind).ok()?)?;
            let counted = &mut self.objects[place];
            counted.visits += u128::from(visits);
            counted.uses += u128::from(uses);
            counted.games += u64::from(visits > 0 && !std::mem::replace(&mut visited[place], true));
        }
        Some(())
    }

    pub(super) fn write(&self, run: &FinishedRun<'_, Realm>) -> Result<()> {
        let rows = self.objects.iter().map(|counted| {
            let mut row = Row::new();
            row.text(&counted.name).number(counted.visits).number(counted.uses).number(counted.games);
            row.flag(counted.is_visitable);
            row
        });
        run.write_csv(FILE, &["object", "visits", "uses", "games", "visitable"], rows)
    }
}
