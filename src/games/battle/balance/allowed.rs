//! `--check`, and the findings that `--allow` lets pass it.

use super::findings::BalanceFinding;
use super::question::Subject;
use super::scores::Contender;
use crate::core::error::{Error, Result};
use crate::core::input::names::unknown;
use crate::games::battle::engine::Rules;
use crate::harness::lab::failed_check;
use crate::harness::lab::sweep::{FIRST_SEAT, means_first_seat};

#[derive(Default)]
pub(crate) struct AllowedFindings {
    topics: Vec<&'static str>,
    subjects: Vec<Subject>,
}

impl AllowedFindings {
    /// Each name is a topic, a creature, a hero or a race, or several of those at once.
    pub(crate) fn named(names: &[String], rules: &Rules) -> Result<Self> {
        let mut allowed = Self::default();
        for name in names.iter().map(|name| name.trim()).filter(|name| !name.is_empty()) {
            let topic = Subject::all_topics().find(|topic| topic.eq_ignore_ascii_case(name));
            let subjects = [
                rules.find_unit(name).map(Subject::Price),
                rules.find_hero(name).map(|hero| Subject::Score(Contender::Hero(hero))),
                rules.find_race(name).map(|race| Subject::Score(Contender::Race(race))),
                means_first_seat(name).then_some(Subject::Score(Contender::FirstSeat)),
            ];
            if topic.is_none() && subjects.iter().all(Option::is_none) {
                return Err(Error::Input(format!("--allow: {}", unknown("topic or subject", name, choices(rules)))));
            }
            allowed.topics.extend(topic);
            allowed.subjects.extend(subjects.into_iter().flatten());
        }
        Ok(allowed)
    }

    /// Fails on the findings that stand, and are not allowed.
    pub(crate) fn check(&self, findings: &[BalanceFinding], rules: &Rules) -> Result<()> {
        let standing = findings.iter().filter(|finding| finding.answer.stands()).map(BalanceFinding::subject);
        let failed: Vec<Subject> = standing.filter(|&subject| !self.allows(subject, rules)).collect();
        if failed.is_empty() {
            return Ok(());
        }
        let words = failed.iter().map(|&subject| match subject {
            Subject::Price(_) | Subject::Score(Contender::Hero(_) | Contender::Race(_)) => subject.name(rules),
            _ => subject.topic(),
        });
        Err(failed_check(&Vec::from_iter(words)))
    }

    fn allows(&self, subject: Subject, rules: &Rules) -> bool {
        // Of two races or two heroes, a finding on one is a finding on the other.
        let is_one_of_two = match subject {
            Subject::Score(Contender::Race(_)) => rules.races().len() == 2,
            Subject::Score(Contender::Hero(_)) => rules.heroes().len() == 2,
            _ => false,
        };
        let covers = |&allowed: &Subject| allowed == subject || (is_one_of_two && allowed.topic() == subject.topic());
        self.topics.contains(&subject.topic()) || self.subjects.iter().any(covers)
    }
}

fn choices(rules: &Rules) -> Vec<&str> {
    let mut choices: Vec<&str> = Subject::all_topics().chain([FIRST_SEAT]).collect();
    choices.extend(rules.races().map(|race| rules.race_name(race)));
    choices.extend(rules.heroes().map(|hero| &*rules[hero].name));
    choices.extend(rules.units().map(|unit| &*rules[unit].name));
    choices
}
