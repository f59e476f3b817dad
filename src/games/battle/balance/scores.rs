//! What each race, each hero and the first seat score with equal gold at the listed prices.
//!
//! A price experiment's own games are handicapped to be even, so they cannot show this. Its model is asked about
//! imagined games instead.

use libm::log;

use super::armies::{ArmyRecipe, draw_race};
use super::matches::MatchSpec;
use super::model::{MATCHING_ERROR_OF_A_SCORE, StrengthModel};
use super::price_experiment::PriceExperiment;
use crate::core::game::{Dice, Side, derive_seed};
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::{HeroId, RaceId, Rules, UnitId};
use crate::harness::lab::Lab;
use crate::stats::estimate::Estimate;
use crate::stats::logistic;
use crate::stats::regression::{DerivedFigure, Slopes};

/// A score this near 50% is not off.
pub(super) const EVEN_MARGIN: f64 = 0.05;
/// A score is even if its whole interval is this near 50%.
pub(super) const EVEN_INTERVAL: f64 = 0.10;
/// The imagined pairs of armies for all contenders together, and the fewest for each.
const PAIRS_OF_ARMIES: usize = 10_000;
const FEWEST_PAIRS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Contender {
    /// Against the other races.
    Race(RaceId),
    /// Against the other heroes.
    Hero(HeroId),
    FirstSeat,
}

impl Contender {
    pub(crate) fn topic(self) -> &'static str {
        match self {
            Contender::Race(_) => "race",
            Contender::Hero(_) => "hero",
            Contender::FirstSeat => "seat",
        }
    }

    pub(crate) fn name(self, rules: &Rules) -> &str {
        match self {
            Contender::Race(race) => rules.race_name(race),
            Contender::Hero(hero) => &rules[hero].name,
            Contender::FirstSeat => "First seat",
        }
    }

    pub(super) fn is_on(self, spec: &MatchSpec, side: Side) -> bool {
        match self {
            Contender::Race(race) => spec.armies[side].race == race,
            Contender::Hero(hero) => spec.armies[side].hero == Some(hero),
            Contender::FirstSeat => side == Side::One,
        }
    }

    fn seats(self) -> &'static [Side] {
        if self == Contender::FirstSeat { &[Side::One] } else { &Side::BOTH }
    }

    /// One of the imagined games, to be played in earnest.
    pub(super) fn draw_match(self, lab: &Lab, rules: &Rules, game: usize) -> MatchSpec {
        let seats = self.seats();
        let pairing = game / seats.len();
        let [first, second] = self.imagined_armies(rules, lab.seed_of("armies", pairing / 2));
        let armies = if pairing.is_multiple_of(2) { first } else { second };
        MatchSpec::new(armies, seats[game % seats.len()], lab.seed_of("game", game))
    }

    /// The contender's army and a rival's, twice: the second time with the luck of the draw exchanged, so that it
    /// favours neither. `pair` seeds the draw.
    fn imagined_armies(self, rules: &Rules, pair: u64) -> [[ArmyPlan; 2]; 2] {
        let dice = &mut Dice::new(derive_seed(0, "pair", pair));
        let recipe =
            |race: RaceId, luck: u64| ArmyRecipe::draw(rules, race, &mut Dice::new(derive_seed(pair, "army", luck)));
        let buy = |recipe: ArmyRecipe| recipe.at_listed_prices(rules, rules.battle().gold as f64);
        if let Contender::Race(race) = self {
            let rival_race = draw_race(rules, Some(race), dice);
            let split_alike = |first_race: RaceId, second_race: RaceId| {
                let mut first = recipe(first_race, 0);
                let mut second = recipe(second_race, 1);
                first.split_alike(&mut second);
                [buy(first), buy(second)]
            };
            let mut exchanged = split_alike(rival_race, race);
            exchanged.reverse();
            return [split_alike(race, rival_race), exchanged];
        }
        let first = buy(recipe(draw_race(rules, None, dice), 0));
        let second = buy(recipe(draw_race(rules, None, dice), 1));
        let mut pairings = [[first.clone(), second.clone()], [second, first]];
        if let Contender::Hero(hero) = self {
            let rivals: Vec<HeroId> = rules.heroes().filter(|&other| other != hero).collect();
            let rival_hero = dice.pick(&rivals).copied().unwrap_or(hero);
            for [own, rival] in &mut pairings {
                own.hero = Some(hero);
                rival.hero = Some(rival_hero);
            }
        }
        pairings
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScoreVerdict {
    Strong,
    Even,
    Weak,
    Unsure,
}

impl ScoreVerdict {
    /// As for a price: it is off if the gap is both notable and beyond noise, and even if its whole interval is near.
    fn of(score: Estimate, widening: f64) -> Self {
        if score.widened(widening).excludes(0.5) && (score.value - 0.5).abs() > EVEN_MARGIN {
            if score.value > 0.5 { Self::Strong } else { Self::Weak }
        } else if score.low >= 0.5 - EVEN_INTERVAL && score.high <= 0.5 + EVEN_INTERVAL {
            Self::Even
        } else {
            Self::Unsure
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Strong => "strong",
            Self::Even => "even",
            Self::Weak => "weak",
            Self::Unsure => "unsure",
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ContenderScore {
    pub(crate) contender: Contender,
    pub(crate) score: Estimate,
    pub(crate) verdict: ScoreVerdict,
}

impl PriceExperiment {
    pub(super) fn contenders(&self) -> Vec<Contender> {
        let mut contenders = Vec::new();
        if self.rules.races().len() > 1 {
            let studied = self.rules.races().filter(|&race| self.only.is_none_or(|only| only == race));
            contenders.extend(studied.map(Contender::Race));
        }
        if self.rules.heroes().len() > 1 {
            contenders.extend(self.rules.heroes().map(Contender::Hero));
        }
        contenders.push(Contender::FirstSeat);
        contenders
    }

    pub(crate) fn scores(&self) -> Vec<ContenderScore> {
        self.scores_of(self.contenders())
    }

    pub(super) fn scores_of(&self, contenders: Vec<Contender>) -> Vec<ContenderScore> {
        let widening = self.widening();
        let pairs = (PAIRS_OF_ARMIES / self.contenders().len()).min(self.games.len()).max(FEWEST_PAIRS) as u64;
        let model = self.denoised_model();
        let scores =
            self.errors.estimates(contenders.iter().map(|&contender| self.mean_chance(&model, contender, pairs)));
        let judge = |(contender, score): (Contender, Estimate)| {
            let score = if self.has_enough_games() {
                score.with_error(MATCHING_ERROR_OF_A_SCORE)
            } else {
                Estimate { low: 0.0, high: 1.0, ..score }
            };
            let score = score.map(|score| score.clamp(0.0, 1.0));
            ContenderScore { contender, score, verdict: ScoreVerdict::of(score, widening) }
        };
        contenders.into_iter().zip(scores).map(judge).collect()
    }

    /// The model with each race's price gaps drawn together, until they scatter as much as the true ones seem to.
    ///
    /// Noise in the worths makes the imagined games lopsided, which would pull every score towards 50%.
    fn denoised_model(&self) -> StrengthModel {
        let rules = &*self.rules;
        let gap = |unit: UnitId| log(self.model.worth(unit) / rules[unit].price as f64);
        let mut deviations = Vec::new();
        for kinds in rules.races().map(|race| rules.units_of(race)) {
            let mean = kinds.iter().map(|&unit| gap(unit)).sum::<f64>() / kinds.len() as f64;
            deviations.extend(kinds.iter().map(|&unit| (unit, gap(unit) - mean)));
        }
        let freedom = (rules.units().len() - rules.races().len()).max(1) as f64;
        let scatter = deviations.iter().map(|(_, deviation)| deviation * deviation).sum::<f64>() / freedom;
        let sample = self.sampled_gaps();
        let noise = sample.iter().map(|gap| gap.error() * gap.error()).sum::<f64>() / sample.len() as f64;
        let kept = if scatter > noise { (1.0 - noise / scatter).sqrt() } else { 0.0 };
        self.model.shifted(deviations.into_iter().map(|(unit, deviation)| (unit, (kept - 1.0) * deviation)))
    }

    /// The mean of the model's chances over the imagined games.
    fn mean_chance(&self, model: &StrengthModel, contender: Contender, pairs: u64) -> DerivedFigure {
        let mut points = 0.0;
        let mut games = 0.0;
        let mut summed_slopes = vec![0.0; model.parameters.len()];
        let mut slopes = Slopes::new();
        for armies in (0..pairs).flat_map(|pair| contender.imagined_armies(&self.rules, pair)) {
            for &seat in contender.seats() {
                slopes.clear();
                let sign = if seat == Side::One { 1.0 } else { -1.0 };
                let chance = logistic(sign * model.logit(&MatchSpec::new(armies.clone(), seat, 0), &mut slopes));
                points += chance;
                games += 1.0;
                for &(index, slope) in &slopes {
                    summed_slopes[index] += sign * chance * (1.0 - chance) * slope;
                }
            }
        }
        let mean_slopes: Slopes = summed_slopes.into_iter().map(|slope| slope / games).enumerate().collect();
        DerivedFigure { value: points / games, slopes: mean_slopes }
    }
}
