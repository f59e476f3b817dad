//! What whole games say of a ruleset: which choices are dead or dominant, who is favoured, and what goes unused.

pub(crate) mod banks;
pub(crate) mod bounds;
pub(crate) mod check;
pub(crate) mod csv_files;
pub(crate) mod free_games;
mod game_record;
pub(crate) mod object_use;
mod reading;
pub(crate) mod ruler;
pub(crate) mod specialists;
pub(crate) mod topic;
pub(crate) mod trial;
pub(crate) mod trial_games;

use std::sync::Arc;

use self::banks::{Bank, bank_kinds};
use self::bounds::BoundsVerdict;
use self::free_games::FreeGames;
use self::object_use::COUNTED_GAMES;
pub(crate) use self::reading::{Reading, ReadingSubject};
use self::ruler::LabRuler;
use self::specialists::FINALISTS;
use self::topic::{Mechanism, Topic};
use self::trial::RulerTrial;
use self::trial_games::{PlayedTrial, play_more, play_until_settled};
use crate::core::error::Result;
use crate::games::realm::engine::rules::PublicRules;
use crate::harness::lab::Lab;
use crate::harness::lab::series::deferred;

/// The games of each trial, on average. All else is in proportion to it.
pub(crate) const DEFAULT_TRIAL_GAMES: usize = 180;
/// All trials together then stay within what an experiment may keep in memory.
pub(crate) const MOST_TRIAL_GAMES: usize = 40_000;
/// These are in percent of the games of a trial.
const SIMPLE_RULER_PERCENT: usize = 60;
const SCREENING_PERCENT: usize = 320;
const FREE_GAMES_PERCENT: usize = 250;
const BANK_FIGHTS_PERCENT: usize = 8;
/// Fewer fights are too often all alike to give an interval.
const FEWEST_BANK_FIGHTS: usize = 6;

/// What to measure, and how closely.
pub(crate) struct WholeGamePlan {
    pub(crate) topics: Vec<Topic>,
    /// For each trial, on average.
    pub(crate) trial_games: usize,
}

pub(crate) struct WholeGameReport {
    pub(crate) rules: Arc<PublicRules>,
    pub(crate) ruler: String,
    pub(crate) topics: Vec<Topic>,
    pub(crate) trials: Vec<PlayedTrial>,
    /// The trials of choices once more, unless the report's ruler is the simple one.
    pub(crate) simple_trials: Vec<PlayedTrial>,
    /// The specialists as they were screened, the best first.
    pub(crate) screened: Vec<PlayedTrial>,
    pub(crate) free_games: Option<FreeGames>,
    pub(crate) banks: Vec<Bank>,
}

/// Why a choice is dead or dominant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FindingCause {
    /// It is so under the report's ruler.
    Rules,
    /// It is so under the simple ruler, and surely not under the report's.
    Ruler,
    /// It is so under the simple ruler, and may be under the report's.
    Unsure,
    /// The report's ruler surely loses by using it. It could have done without, so the loss is of its own making.
    Misplayed,
}

impl FindingCause {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::Ruler => "ruler",
            Self::Unsure => "unsure",
            Self::Misplayed => "misplayed",
        }
    }
}

impl WholeGamePlan {
    fn share(&self, percent: usize) -> usize {
        (self.trial_games * percent).div_ceil(100)
    }

    fn free_games(&self) -> usize {
        self.share(FREE_GAMES_PERCENT)
    }

    fn bank_fights(&self) -> usize {
        self.share(BANK_FIGHTS_PERCENT).max(FEWEST_BANK_FIGHTS)
    }

    fn has(&self, topic: Topic) -> bool {
        self.topics.contains(&topic)
    }
}

/// One figure, from a fixed number of games. `None` if these rules have no such figure.
pub(crate) fn measure_alone(
    lab: &Lab,
    ruler: &LabRuler,
    subject: ReadingSubject,
    plan: &WholeGamePlan,
) -> Result<Option<Reading>> {
    Ok(match subject {
        ReadingSubject::Trial(trial) => {
            let mut played = PlayedTrial::unplayed(trial);
            play_more(&lab.stage("one trial"), ruler, &mut [&mut played], plan.trial_games)?;
            Some(played.reading())
        }
        ReadingSubject::FirstSeat => Some(FreeGames::play(lab, ruler, plan.free_games())?.first_seat),
        ReadingSubject::KindsUsed => {
            FreeGames::play(lab, ruler, plan.free_games().min(COUNTED_GAMES))?.objects.reading()
        }
        ReadingSubject::Bank(kind) => {
            banks::appraise(lab, ruler, &[kind], plan.bank_fights())?.first().and_then(|bank| bank.gain)
        }
    })
}

impl WholeGameReport {
    /// With a `simple_ruler`, the choices are tried under that too.
    pub(crate) fn run(
        lab: &Lab,
        ruler: &LabRuler,
        simple_ruler: Option<&LabRuler>,
        plan: &WholeGamePlan,
    ) -> Result<Self> {
        let rules = &ruler.rules.public;
        let mut trials = RulerTrial::all(rules);
        trials.retain(|trial| plan.has(trial.topic()));
        let mut screened = Vec::new();
        if plan.has(Topic::Choice(Mechanism::Attributes)) {
            let lab = lab.in_every_shard().stage("screening heroes");
            screened = specialists::screen(&lab, ruler, plan.share(SCREENING_PERCENT))?;
            trials.extend(screened[..FINALISTS].iter().map(|played| played.trial));
            if let Some(simple_ruler) = simple_ruler {
                let best = specialists::screen(&lab, simple_ruler, plan.share(SCREENING_PERCENT))?[0].trial;
                if !trials.contains(&best) {
                    trials.push(best);
                }
            }
        }
        let choices: Vec<RulerTrial> = trials.iter().copied().filter(|trial| trial.is_of_a_choice()).collect();
        let simple_games = plan.share(SIMPLE_RULER_PERCENT);
        lab.expect_games(trials.len() * plan.trial_games + simple_ruler.map_or(0, |_| choices.len() * simple_games));

        let needs_free_games =
            plan.has(ReadingSubject::FirstSeat.topic()) || plan.has(ReadingSubject::KindsUsed.topic());
        let free_games =
            deferred(needs_free_games.then(|| FreeGames::play(lab, ruler, plan.free_games())).transpose())?;
        let played = deferred(play_until_settled(&lab.stage("trials"), ruler, &trials, plan.trial_games))?;
        let play_simply = |ruler| play_until_settled(&lab.stage("a simple ruler"), ruler, &choices, simple_games);
        let simple_trials = deferred(simple_ruler.map(play_simply).transpose())?;
        let appraise_banks = || banks::appraise(lab, ruler, &bank_kinds(rules), plan.bank_fights());
        let banks = plan.has(Topic::Banks).then(appraise_banks).transpose()?;
        Ok(Self {
            rules: Arc::clone(rules),
            ruler: ruler.reference.clone(),
            topics: plan.topics.clone(),
            trials: played?,
            simple_trials: simple_trials?.unwrap_or_default(),
            screened,
            free_games: free_games?,
            banks: banks.unwrap_or_default(),
        })
    }

    pub(crate) fn games(&self) -> usize {
        let trials = self.trials.iter().chain(&self.simple_trials).chain(&self.screened);
        trials.map(PlayedTrial::games).sum::<usize>() + self.free_games.as_ref().map_or(0, |free| free.games)
    }

    /// Every figure of its topics that has bounds, under its own ruler, in the order of the topics.
    pub(crate) fn readings(&self) -> Vec<Reading> {
        let mut readings: Vec<Reading> = self.trials.iter().map(PlayedTrial::reading).collect();
        if let Some(free) = &self.free_games {
            readings.push(free.first_seat);
            readings.extend(free.objects.reading());
        }
        readings.extend(self.banks.iter().filter_map(|bank| bank.gain));
        readings.retain(|reading| self.topics.contains(&reading.subject.topic()));
        readings.sort_by_key(|reading| Topic::all().position(|topic| topic == reading.subject.topic()));
        readings
    }

    /// Those of the races, the classes, the styles and the seat, each with its games.
    pub(crate) fn scores(&self) -> Vec<(Reading, usize)> {
        let sides = self.trials.iter().filter(|played| !played.trial.is_of_a_choice());
        let first_seat = self
            .free_games
            .iter()
            .filter(|_| self.topics.contains(&Topic::Seat))
            .map(|free| (free.first_seat, free.games));
        sides.map(|played| (played.reading(), played.games())).chain(first_seat).collect()
    }

    pub(crate) fn under_simple_ruler(&self, subject: ReadingSubject) -> Option<&PlayedTrial> {
        self.simple_trials.iter().find(|played| ReadingSubject::Trial(played.trial) == subject)
    }

    /// `None` if neither ruler has a finding, or if only one has played.
    pub(crate) fn cause(&self, reading: Reading) -> Option<FindingCause> {
        let simple_verdict = self.under_simple_ruler(reading.subject)?.reading().verdict;
        match reading.verdict {
            BoundsVerdict::InBounds => simple_verdict.is_finding().then_some(FindingCause::Ruler),
            BoundsVerdict::Unsure => simple_verdict.is_finding().then_some(FindingCause::Unsure),
            _ if reading.gains_by_being_barred() => Some(FindingCause::Misplayed),
            _ => Some(FindingCause::Rules),
        }
    }
}
