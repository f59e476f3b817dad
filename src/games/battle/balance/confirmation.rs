//! Trying findings again under a stronger pilot, on fresh seeds, in games that bear on just those questions.

use std::iter::repeat_n;

use libm::{hypot, log};

use super::health::HealthMeasure;
use super::match_maker::MatchMaker;
use super::matches::{MatchResult, MatchSpec, play_matches_into};
use super::price_experiment::{PriceExperiment, games_for};
use super::question::{Question, Subject};
use super::repeats::series_score;
use crate::core::error::Result;
use crate::games::battle::engine::UnitId;
use crate::harness::lab::Lab;
use crate::stats::estimate::Estimate;
use crate::stats::regression::Prior;

/// The games that each open question gets, round by round, after an experiment of the default size.
const GAMES_IN_ROUNDS: [usize; 5] = [100, 100, 200, 200, 400];
/// After a smaller experiment it gets fewer, down to this share.
const LEAST_SHARE_OF_GAMES: f64 = 0.2;
/// A larger experiment finds smaller gaps, which take more games to confirm. So it earns a further round for each time
/// that it has the default games over again.
const GAMES_IN_A_FURTHER_ROUND: usize = 1000;
const MOST_FURTHER_ROUNDS: usize = 2;
/// A question is not pursued past a margin of half the gap in question, within these limits.
const FINEST_MARGIN: f64 = 0.015;
const ROUGHEST_MARGIN: f64 = 0.03;
/// A price that comes out this far from what was expected, in logarithms, had lopsided games. It gets even ones.
const SURPRISING_GAP: f64 = 0.15;
/// How much the logarithm of a kind's worth may differ between pilots, where that kind is not in question.
const WORTH_SPREAD_BETWEEN_PILOTS: f64 = 0.03;

/// A question, and what the stronger pilot made of it.
#[derive(Clone)]
pub(crate) struct Answer {
    pub(crate) question: Question,
    /// `None` if there is no stronger pilot.
    pub(crate) second_figure: Option<Estimate>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Confirmation {
    Confirmed,
    /// No stronger pilot was asked.
    Unconfirmed,
    DependsOnThePilot,
}

impl Confirmation {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::Unconfirmed => "unconfirmed",
            Self::DependsOnThePilot => "depends on the pilot",
        }
    }
}

impl Answer {
    pub(crate) fn confirmation(&self) -> Confirmation {
        let Some(figure) = self.second_figure else { return Confirmation::Unconfirmed };
        let excess = self.question.excess_of(figure);
        if excess.low > 0.0 && excess.value > self.question.tolerance {
            Confirmation::Confirmed
        } else {
            Confirmation::DependsOnThePilot
        }
    }

    /// Whether a check or a tune acts on it. Whoever asks for no stronger pilot takes the first at its word.
    pub(crate) fn stands(&self) -> bool {
        self.confirmation() != Confirmation::DependsOnThePilot
    }

    /// Whether more games might well change it.
    fn is_open(&self) -> bool {
        let question = &self.question;
        let enough_margin = (question.excess_of(question.figure).value / 2.0).clamp(FINEST_MARGIN, ROUGHEST_MARGIN);
        self.second_figure.is_none_or(|figure| {
            !question.excess_of(figure).excludes(question.tolerance) && figure.margin() > enough_margin
        })
    }
}

/// The answers are in the order of the questions, which are about `experiment`.
pub(super) fn ask(lab: &Lab, experiment: &PriceExperiment, questions: Vec<Question>) -> Result<Vec<Answer>> {
    ask_on_the_scale_of(&experiment.scale_kinds(), lab, experiment, questions)
}

/// As [`ask`], with the second prices so scaled that `scale_kinds` are on average as the first pilot found them.
pub(super) fn ask_on_the_scale_of(
    scale_kinds: &[UnitId],
    lab: &Lab,
    experiment: &PriceExperiment,
    questions: Vec<Question>,
) -> Result<Vec<Answer>> {
    let mut answers: Vec<Answer> =
        questions.into_iter().map(|question| Answer { question, second_figure: None }).collect();
    let Some(pilot) = &lab.confirming_pilot else { return Ok(answers) };
    let lab = lab.stage("confirming").led_by(pilot);
    let match_maker = experiment.match_maker.matching_by(&experiment.model);
    let retrial = Retrial { experiment, match_maker, scale_kinds, rounds: rounds_after(experiment) };
    let mut of_prices = Vec::new();
    let mut of_health = Vec::new();
    for (index, answer) in answers.iter_mut().enumerate() {
        let lab = lab.branch("question", index);
        match (answer.question.design.clone(), answer.question.subject) {
            (Some(design), _) => retrial.answer_by_score(&lab, answer, |game| design(&lab, game))?,
            (None, Subject::Score(contender)) => {
                retrial.answer_by_score(&lab, answer, |game| contender.draw_match(&lab, &experiment.rules, game))?;
            }
            (None, Subject::Price(unit)) => of_prices.push((unit, answer)),
            (None, Subject::Health(measure)) => of_health.push((measure, answer)),
            (None, Subject::UnsoldKinds) => unreachable!("that question comes with its games"),
        }
    }
    retrial.answer_health(&lab.branch("health", 0), of_health)?;
    retrial.answer_prices(&lab.branch("prices", 0), of_prices)?;
    Ok(answers)
}

/// The games for a question in each round. They come in fours, as those of a race or a hero do.
fn rounds_after(experiment: &PriceExperiment) -> Vec<usize> {
    let size = experiment.games.len() as f64 / games_for(experiment.kinds.len()) as f64;
    let share = size.clamp(LEAST_SHARE_OF_GAMES, 1.0);
    let usual = GAMES_IN_ROUNDS.map(|games| ((games as f64 * share) as usize).next_multiple_of(4));
    let further_rounds = (size as usize).saturating_sub(1).min(MOST_FURTHER_ROUNDS);
    usual.into_iter().chain(repeat_n(GAMES_IN_A_FURTHER_ROUND, further_rounds)).collect()
}

struct Retrial<'a> {
    experiment: &'a PriceExperiment,
    match_maker: MatchMaker,
    scale_kinds: &'a [UnitId],
    /// The games for a question in each round.
    rounds: Vec<usize>,
}

impl Retrial<'_> {
    /// `draw` is given the number of a game among all of `series`.
    fn play_more(
        &self,
        lab: &Lab,
        series: &mut Vec<MatchResult>,
        games: usize,
        draw: impl Fn(usize) -> MatchSpec + Sync,
    ) -> Result<()> {
        let played = series.len();
        lab.expect_games(games);
        play_matches_into(series, lab, &self.experiment.rules, games, |game| draw(played + game))
    }

    fn answer_by_score(&self, lab: &Lab, answer: &mut Answer, draw: impl Fn(usize) -> MatchSpec + Sync) -> Result<()> {
        let mut series = Vec::new();
        for &games in &self.rounds {
            if answer.is_open() {
                self.play_more(lab, &mut series, games, &draw)?;
                answer.second_figure = Some(series_score(&series));
            }
        }
        Ok(())
    }

    /// The same games answer all of these.
    fn answer_health(&self, lab: &Lab, mut answers: Vec<(HealthMeasure, &mut Answer)>) -> Result<()> {
        let mut series = Vec::new();
        for &games in &self.rounds {
            if answers.iter().any(|(_, answer)| answer.is_open()) {
                self.play_more(lab, &mut series, games, |game| self.match_maker.draw(lab, game, None))?;
                for (measure, answer) in &mut answers {
                    answer.second_figure = Some(measure.share_in(&series));
                }
            }
        }
        Ok(())
    }

    /// Each game fields one of the kinds that are still in question, and one model is fitted to them all.
    fn answer_prices(&self, lab: &Lab, mut answers: Vec<(UnitId, &mut Answer)>) -> Result<()> {
        let experiment = self.experiment;
        let kinds: Vec<UnitId> = answers.iter().map(|&(unit, _)| unit).collect();
        if kinds.is_empty() {
            return Ok(());
        }
        let priors = self.priors(&kinds);
        let first_ratios = experiment.price_ratios(self.scale_kinds);
        let scale = first_ratios.iter().map(|ratio| ratio.value).sum::<f64>() / first_ratios.len() as f64;
        let mut match_maker = self.match_maker.clone();
        let mut series = Vec::new();
        let mut open = kinds.clone();
        let mut games_left = vec![self.rounds.iter().sum::<usize>(); experiment.rules.units().len()];
        // The games for other kinds can open a question again, and it then gets the rounds that it missed.
        for games in self.rounds.repeat(2) {
            for unit in &open {
                games_left[unit.index()] = games_left[unit.index()].saturating_sub(games);
            }
            // Two games in a row have the same kind, so that it takes both seats.
            let draw = |game: usize| match_maker.draw(lab, game, Some(open[game / 2 % open.len()]));
            self.play_more(lab, &mut series, games * open.len(), draw)?;
            let (model, errors) = match_maker.model.fitted(&priors, &series);
            open.clear();
            let ratios = experiment.ratios_under(&model, &errors, &kinds, self.scale_kinds);
            for ((unit, answer), ratio) in answers.iter_mut().zip(ratios) {
                let ratio = ratio.map(|ratio| scale * ratio);
                let expected = answer.second_figure.replace(ratio).unwrap_or(answer.question.figure);
                let is_a_surprise =
                    log(ratio.value / expected.value).abs() > SURPRISING_GAP && ratio.excludes(expected.value);
                if is_a_surprise {
                    match_maker.model.take_worth_from(&model, *unit);
                }
                if (is_a_surprise || answer.is_open()) && games_left[unit.index()] > 0 {
                    open.push(*unit);
                }
            }
            if open.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// The kinds in question are measured afresh. The others are taken to be about as the first pilot found them.
    fn priors(&self, in_question: &[UnitId]) -> Vec<Prior> {
        let rules = &*self.experiment.rules;
        let mut spreads = vec![None; rules.units().len()];
        for price in self.experiment.prices().iter().filter(|price| !in_question.contains(&price.unit)) {
            spreads[price.unit.index()] = Some(hypot(price.ratio.map(log).error(), WORTH_SPREAD_BETWEEN_PILOTS));
        }
        self.match_maker.model.as_priors(rules, |unit| spreads[unit.index()])
    }
}
