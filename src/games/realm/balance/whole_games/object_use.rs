//! Which of the kinds of object that are placed on the maps ever get used.

use std::collections::BTreeSet;

use super::bounds::BoundsVerdict;
use super::game_record::GameRecord;
use super::{Reading, ReadingSubject};
use crate::games::realm::engine::rules::script::ScriptEffect;
use crate::games::realm::engine::rules::{ObjectId, PublicRules};
use crate::stats::estimate::Estimate;

/// With enough games nearly everything gets used once, so the bound is for this many.
pub(crate) const COUNTED_GAMES: usize = 200;

pub(crate) struct ObjectUse {
    pub(crate) games: usize,
    /// Those that were placed, and that a hero could use.
    pub(crate) kinds: Vec<KindUse>,
}

/// The games in which the kinds that are counted under one name were placed, visited and used.
pub(crate) struct KindUse {
    pub(crate) name: String,
    pub(crate) placed: usize,
    pub(crate) visited: usize,
    pub(crate) used: usize,
}

/// The kinds whose use is a use of this one. An exit or a lookout does nothing itself, and serves those that name it.
fn users_of(rules: &PublicRules, kind: ObjectId) -> Vec<ObjectId> {
    if rules.objects[kind].can_be_visited() || rules.objects[kind].ground.is_some() {
        return vec![kind];
    }
    let names_it = |effect: &ScriptEffect| match *effect {
        ScriptEffect::Teleports { to, .. } => to == kind,
        ScriptEffect::Reveals { around, .. } => around == Some(kind),
        _ => false,
    };
    rules.objects.ids().filter(|&other| rules.objects[other].script.has_effect(&names_it)).collect()
}

impl ObjectUse {
    pub(super) fn of(rules: &PublicRules, records: &[GameRecord]) -> Self {
        let records = &records[..records.len().min(COUNTED_GAMES)];
        let names: BTreeSet<&str> = rules.objects.ids().map(|kind| rules.counted_name(kind)).collect();
        let mut kinds = Vec::new();
        for name in names {
            let namesakes: Vec<ObjectId> = rules.objects.ids().filter(|&id| rules.counted_name(id) == name).collect();
            let users: Vec<ObjectId> = namesakes.iter().flat_map(|&kind| users_of(rules, kind)).collect();
            let has_any = |ids: &[ObjectId], set: &BTreeSet<usize>| ids.iter().any(|id| set.contains(&id.index()));
            let where_placed = records.iter().filter(|record| has_any(&namesakes, &record.placed));
            let kind = KindUse {
                name: name.into(),
                placed: where_placed.clone().count(),
                visited: where_placed.clone().filter(|record| has_any(&users, &record.visited)).count(),
                used: where_placed.filter(|record| has_any(&users, &record.used)).count(),
            };
            if kind.placed > 0 && !users.is_empty() {
                kinds.push(kind);
            }
        }
        Self { games: records.len(), kinds }
    }

    pub(crate) fn unused(&self) -> impl Iterator<Item = &KindUse> {
        self.kinds.iter().filter(|kind| kind.used == 0)
    }

    /// A count of these very games, so it has no interval. `None` if nothing was placed.
    pub(crate) fn reading(&self) -> Option<Reading> {
        if self.kinds.is_empty() {
            return None;
        }
        let used = self.kinds.len() - self.unused().count();
        let mut reading =
            Reading::new(ReadingSubject::KindsUsed, Estimate::exact(used as f64 / self.kinds.len() as f64));
        if self.games < COUNTED_GAMES && reading.verdict.is_finding() {
            reading.verdict = BoundsVerdict::Unsure;
        }
        Some(reading)
    }
}
