//! Tuning a bot's numeric settings by playing it against itself, or against another bot.

pub(crate) mod file;
pub(crate) mod varied;

use std::cell::RefCell;

use serde_json::Number;

use self::varied::VariedKey;
use super::Contest;
use super::bots::Entrant;
use super::bots::external::ProcessOptions;
use super::bots::file::{BotReader, BotSource};
use super::lab::{Lab, seat_in};
use super::logs::header::Ruleset;
use super::tournament::half_points;
use super::tournament::roster::BotRoster;
use super::tournament::seating::starting_career;
use crate::core::error::{Error, Result};
use crate::core::game::{Dice, Side};
use crate::core::input::node::Node;
use crate::core::input::overrides;
use crate::core::input::unused::UnusedKey;
use crate::stats::estimate::Estimate;
use crate::stats::spsa::Spsa;

/// Each step loads two bots, which may take a while, so there are few steps of many games.
const MOST_STEPS: usize = 100;
const FEWEST_GAMES_IN_A_STEP: usize = 16;

pub(crate) struct BotTuning<G: Contest> {
    pub(crate) reader: BotReader<G>,
    pub(crate) ruleset: Ruleset<G>,
    pub(crate) processes: ProcessOptions,
    /// As the command line names it.
    pub(crate) bot: String,
    /// As it is before any tuning.
    pub(crate) original: Entrant<G>,
    /// Its file, with all that it extends and with the overrides of the command line.
    pub(crate) bot_file: Node,
    pub(crate) varied: Vec<VariedKey>,
    /// The bot that both versions meet. Without one they meet each other.
    pub(crate) opponent: Option<Entrant<G>>,
    pub(crate) same_armies: bool,
    pub(crate) forfeits: RefCell<Forfeits>,
}

/// The games so far that a bot lost by a forfeit. They count as any other loss, so values that lead to them are avoided.
#[derive(Default)]
pub(crate) struct Forfeits {
    pub(crate) count: usize,
    pub(crate) first_cause: Option<String>,
}

/// What a search came to.
pub(crate) struct TunedValues {
    /// One for each varied key.
    pub(crate) values: Vec<Number>,
    pub(crate) was_interrupted: bool,
}

/// How the tuned bot does beside the bot as it was, on fresh seeds.
pub(crate) enum TuningCheck {
    HeadToHead { score: Estimate },
    AgainstOpponent { tuned: Estimate, original: Estimate, gain: Estimate },
}

impl<G: Contest> BotTuning<G> {
    /// Refuses a key that is given twice, that has no effect, or that cannot have the values of its range.
    pub(crate) fn check_keys(&self) -> Result<()> {
        let mut unused = Vec::new();
        if self.same_armies {
            unused = self.reader.setup_keys("both bots get the same drawn army");
        }
        if self.processes.timeout_ms.is_some() {
            unused.extend(UnusedKey::all(&["timeout_ms"], "--timeout-ms replaces it"));
        }
        for (place, varied) in self.varied.iter().enumerate() {
            if self.varied[..place].iter().any(|earlier| earlier.key == varied.key) {
                return Err(Error::Input(format!("--vary names {} twice", varied.key)));
            }
            // Nothing else knows which options a program has.
            if varied.key.starts_with("options.") && varied.first_value.is_none() {
                let key = &varied.key;
                return Err(Error::Input(format!("the bot's file has no number {key}; give it one to start from")));
            }
        }
        for end in [0.0, 1.0] {
            let values: Vec<Number> = self.varied.iter().map(|varied| varied.value_at(end)).collect();
            let mut source = BotSource::given(&self.bot);
            source.overrides.extend(self.overrides(&values));
            let bot = source.load(&self.reader, &self.ruleset.rules, &self.processes)?;
            bot.check_overrides(&unused)?;
            starting_career::<G>(&bot.name, &self.ruleset.rules, bot.handicap)?;
        }
        Ok(())
    }

    /// Refuses a bot that is broken as it is, since its forfeits would say nothing of its settings.
    pub(crate) fn check_it_plays(&self, lab: &Lab) -> Result<()> {
        const TRIAL_GAMES: usize = 4;
        let bot = self.version("the bot", &[])?;
        let rival = self.opponent.clone().map_or_else(|| self.version("its copy", &[]), Ok)?;
        self.pair_scores(&lab.stage("trying the bot"), &bot, &rival, TRIAL_GAMES)?;
        match self.forfeits.take() {
            Forfeits { count: TRIAL_GAMES, first_cause: Some(cause) } => {
                Err(Error::Check(format!("each of {TRIAL_GAMES} trial games was forfeited: {cause}")))
            }
            _ => Ok(()),
        }
    }

    fn overrides(&self, values: &[Number]) -> Vec<String> {
        self.varied.iter().zip(values).map(|(varied, value)| varied.set_to(value)).collect()
    }

    /// The bot with these values, or as it is with none. Keys may leave each other without effect at some values, as
    /// a least number above a greatest does, and that is no fault here.
    fn version(&self, name: &str, values: &[Number]) -> Result<Entrant<G>> {
        let mut file = self.bot_file.clone();
        overrides::apply_all(&mut file, "--vary ", &self.overrides(values))?;
        let mut entrant = self.reader.read(&file, &self.ruleset.rules, &self.processes)?;
        entrant.name = name.into();
        Ok(entrant)
    }

    fn values_at(&self, shares: &[f64]) -> Vec<Number> {
        self.varied.iter().zip(shares).map(|(varied, &share)| varied.value_at(share)).collect()
    }

    /// Looks for the best values in about so many games. On an interrupt it gives those that it has come to.
    pub(crate) fn search(&self, lab: &Lab, games: usize) -> Result<TunedValues> {
        let steps = (games / FEWEST_GAMES_IN_A_STEP).clamp(1, MOST_STEPS);
        let step_games = (games / steps / self.series_in_a_comparison()).next_multiple_of(2).max(2);
        let start = self.varied.iter().map(VariedKey::first_share).collect();
        let least_probes = self.varied.iter().map(VariedKey::least_probe).collect();
        let mut spsa = Spsa::new(start, least_probes, steps, steps * step_games * self.series_in_a_comparison());
        let lab = lab.stage("tuning");
        let mut dice = Dice::new(lab.seed_of("probes", 0));
        for step in 0..steps {
            let probe = spsa.probe(&mut dice);
            match self.lead(&lab.branch("step", step), [&probe.ahead, &probe.behind], step_games) {
                Ok(lead) => spsa.learn(&probe, lead),
                Err(Error::Interrupted) => {
                    return Ok(TunedValues { values: self.values_at(&spsa.best()), was_interrupted: true });
                }
                Err(error) => return Err(error),
            }
        }
        Ok(TunedValues { values: self.values_at(&spsa.best()), was_interrupted: false })
    }

    pub(crate) fn series_in_a_comparison(&self) -> usize {
        if self.opponent.is_some() { 2 } else { 1 }
    }

    /// By how many games, of so many, the version `ahead` does better than the one `behind`. A draw is half a game.
    fn lead(&self, lab: &Lab, [ahead, behind]: [&[f64]; 2], games: usize) -> Result<f64> {
        let ahead = self.version("one version", &self.values_at(ahead))?;
        let behind = self.version("another version", &self.values_at(behind))?;
        let points = |bot, rival| Ok::<f64, Error>(2.0 * self.pair_scores(lab, bot, rival, games)?.iter().sum::<f64>());
        match &self.opponent {
            Some(opponent) => Ok(points(&ahead, opponent)? - points(&behind, opponent)?),
            None => Ok(points(&ahead, &behind)? - games as f64 / 2.0),
        }
    }

    /// Plays the tuned bot and the bot as it was on seeds that the search has not seen.
    pub(crate) fn check(&self, lab: &Lab, values: &[Number], games: usize) -> Result<TuningCheck> {
        let lab = lab.stage("checking");
        let tuned = self.version("the tuned bot", values)?;
        let original = self.version("the bot as it was", &[])?;
        let mean = |scores: &[f64]| Estimate::bounded_mean(scores.iter().copied(), 0.0..=1.0);
        let Some(opponent) = &self.opponent else {
            return Ok(TuningCheck::HeadToHead { score: mean(&self.pair_scores(&lab, &tuned, &original, games)?) });
        };
        let tuned = self.pair_scores(&lab, &tuned, opponent, games)?;
        let original = self.pair_scores(&lab, &original, opponent, games)?;
        let gain =
            Estimate::bounded_mean(tuned.iter().zip(&original).map(|(tuned, original)| tuned - original), -1.0..=1.0);
        Ok(TuningCheck::AgainstOpponent { tuned: mean(&tuned), original: mean(&original), gain })
    }

    /// A bot's mean score in each pair of games, which is one seed from both seats.
    fn pair_scores(&self, lab: &Lab, bot: &Entrant<G>, rival: &Entrant<G>, games: usize) -> Result<Vec<f64>> {
        let roster = BotRoster::new(self.ruleset.clone(), &[bot.clone(), rival.clone()])?;
        let roster = roster.with_same_armies(self.same_armies)?;
        let results = lab.play_games(games, |game| {
            let seat = seat_in(game);
            let seats = if seat == Side::One { [0, 1] } else { [1, 0] };
            let mut referee = roster.start_game(seats, lab.seed_of("pair", game / 2), None);
            referee.let_bots_play()?;
            let winner = referee.game.outcome().and_then(|outcome| outcome.winner);
            let score = f64::from(half_points::scored_by(seat, winner)) / f64::from(half_points::WIN);
            Ok(TuningGame { score, forfeit: referee.forfeit.map(|forfeit| forfeit.explained()) })
        })?;
        let mut forfeits = self.forfeits.borrow_mut();
        for cause in results.iter().filter_map(|game| game.forfeit.as_ref()) {
            forfeits.count += 1;
            forfeits.first_cause.get_or_insert_with(|| cause.clone());
        }
        Ok(results.chunks(2).map(|pair| (pair[0].score + pair[1].score) / 2.0).collect())
    }
}

struct TuningGame {
    score: f64,
    forfeit: Option<String>,
}
