//! The figures that bear on each topic, for a tune that is not told which to move.

use super::UntunedRules;
use super::range::FigureRange;
use crate::games::realm::balance::whole_games::ReadingSubject;
use crate::games::realm::balance::whole_games::topic::{Mechanism, Topic};
use crate::games::realm::balance::whole_games::trial::RulerTrial;
use crate::games::realm::engine::rules::PublicRules;

/// The steps of a figure, in percent of its value.
const WIDE_PERCENTS: [i64; 13] = [25, 35, 50, 65, 80, 90, 100, 110, 125, 150, 200, 300, 400];
/// A whole race is moved less, and more finely.
const RACE_PERCENTS: [i64; 15] = [50, 60, 70, 80, 85, 90, 95, 100, 105, 110, 115, 125, 140, 165, 200];

fn single_figures(topic: Topic) -> &'static [&'static str] {
    match topic {
        Topic::Choice(Mechanism::Tax) => {
            &["people.wealth_per_coin", "people.mood_per_coin", "people.bearable_tax", "people.town"]
        }
        Topic::Choice(Mechanism::Upkeep) => &["upkeep.repair_percent", "upkeep.desert_percent", "castle.gold"],
        Topic::Choice(Mechanism::Magic) => &["magic.mana_per_point", "magic.mana_per_hour", "magic.cooldown_factor"],
        Topic::Choice(Mechanism::Source) => &["magic.source_store", "magic.source_per_hour"],
        Topic::Choice(Mechanism::Attributes) => &[
            "attributes.movement_per_agility",
            "attributes.accuracy_per_agility",
            "attributes.blow_per_strength",
            "attributes.fatigue_percent_per_hour",
        ],
        Topic::Choice(Mechanism::Training) => {
            &["growth.training_growth_percent", "attributes.fatigue_percent_per_hour"]
        }
        Topic::Choice(Mechanism::Skills) => &["growth.first_level_experience", "growth.level_growth_percent"],
        Topic::Choice(Mechanism::Objects) => &["generator.budget", "generator.guard_percent"],
        Topic::Choice(Mechanism::Bounties) => &["raids.sack_gold", "adventurers.spoils_percent"],
        Topic::Choice(Mechanism::Tactics) => &["generator.guard_percent"],
        Topic::Class => &["magic.mana_per_point", "attributes.blow_per_strength"],
        Topic::Seat | Topic::Style => &["realm.first_garrison_percent", "fights.castle_walls", "castle.gold"],
        Topic::Choice(Mechanism::Studies | Mechanism::Buildings) | Topic::Race | Topic::Banks => &[],
    }
}

/// `rules` are the untuned ones.
pub(super) fn usual_ranges(untuned: &UntunedRules, rules: &PublicRules, subject: ReadingSubject) -> Vec<FigureRange> {
    let mut ranges = Vec::new();
    for &path in single_figures(subject.topic()) {
        ranges.extend(FigureRange::scaled(untuned, path.into(), &[path.into()], &WIDE_PERCENTS));
    }
    if let ReadingSubject::Trial(RulerTrial::Race(race)) = subject {
        for key in ["price", "health"] {
            let units = rules.battle.units_of(race).iter();
            let paths: Vec<String> = units.map(|&unit| format!("units.{}.{key}", rules.battle[unit].name)).collect();
            let title = format!("the {key} of all creatures of {}", rules.battle.race_name(race));
            ranges.extend(FigureRange::scaled(untuned, title, &paths, &RACE_PERCENTS));
        }
    }
    if let Topic::Choice(mechanism @ (Mechanism::Studies | Mechanism::Buildings)) = subject.topic() {
        let is_study = mechanism == Mechanism::Studies;
        let list = if is_study { "knowledge" } else { "buildings" };
        let projects = rules.projects.ids().filter(|&id| rules.projects[id].is_knowledge == is_study);
        let bought = projects.filter(|&id| !rules.projects[id].is_found);
        let paths: Vec<String> = bought.map(|id| format!("{list}.{}.cost.gold", rules.projects.name(id))).collect();
        let title = format!("the cost of all {}", subject.topic().name());
        ranges.extend(FigureRange::scaled(untuned, title, &paths, &WIDE_PERCENTS));
    }
    ranges
}
