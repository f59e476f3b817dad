//! `--check` for the realm, and the findings that `--allow` lets pass it.

use super::banks::bank_kinds;
use super::topic::Topic;
use super::trial::RulerTrial;
use super::{Reading, ReadingSubject};
use crate::core::error::{Error, Result};
use crate::core::input::names::{fold, unknown};
use crate::games::realm::engine::rules::PublicRules;
use crate::harness::lab::failed_check;

#[derive(Default)]
pub(crate) struct AllowedReadings {
    topics: Vec<Topic>,
    subjects: Vec<ReadingSubject>,
}

impl AllowedReadings {
    /// Each name is a topic, a race, a class or a bank.
    pub(crate) fn named(names: &[String], rules: &PublicRules) -> Result<Self> {
        let races = rules.playable_races().map(RulerTrial::Race);
        let mut subjects: Vec<ReadingSubject> =
            races.chain(rules.battle.heroes().map(RulerTrial::Class)).map(ReadingSubject::Trial).collect();
        subjects.extend(bank_kinds(rules).into_iter().map(ReadingSubject::Bank));
        let subject_names: Vec<String> = subjects.iter().map(|subject| subject.name(rules)).collect();

        let mut allowed = Self::default();
        for name in names.iter().map(|name| name.trim()).filter(|name| !name.is_empty()) {
            let topic = Topic::named(name).ok();
            let subject = subject_names.iter().position(|known| fold(known) == fold(name)).map(|at| subjects[at]);
            if topic.is_none() && subject.is_none() {
                let mut choices: Vec<&str> = Topic::all().map(Topic::name).collect();
                choices.extend(subject_names.iter().map(String::as_str));
                return Err(Error::Input(format!("--allow: {}", unknown("topic or subject", name, choices))));
            }
            allowed.topics.extend(topic);
            allowed.subjects.extend(subject);
            // Of two races or two classes, a finding on one is a finding on the other.
            if let Some(topic @ (Topic::Race | Topic::Class)) = subject.map(ReadingSubject::topic)
                && subjects.iter().filter(|other| other.topic() == topic).count() == 2
            {
                allowed.topics.push(topic);
            }
        }
        Ok(allowed)
    }

    pub(crate) fn check(&self, readings: &[Reading], rules: &PublicRules) -> Result<()> {
        let found = readings.iter().filter(|reading| reading.verdict.is_finding()).map(|reading| reading.subject);
        let failed =
            found.filter(|subject| !self.topics.contains(&subject.topic()) && !self.subjects.contains(subject));
        let titles: Vec<String> = failed.map(|subject| subject.title(rules)).collect();
        if titles.is_empty() { Ok(()) } else { Err(failed_check(&titles)) }
    }
}
