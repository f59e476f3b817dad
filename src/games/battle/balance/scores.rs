//! What each race, each hero and the first seat score with equal gold at the listed prices.
//!
//! A price experiment's own games are handicapped to be even, so they cannot show this. Its model is asked about
//! imagined games instead.

use super::armies::{ArmyRecipe, draw_race};
use super::matches::MatchSpec;
use super::price_experiment::PriceExperiment;
use crate::core::game::{Dice, Side, derive_seed};
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::{HeroId, RaceId, Rules};
use crate::stats::estimate::Estimate;
use crate::stats::logistic;
use crate::stats::regression::Slopes;

/// A score this near 50% is even.
pub(super) const EVEN_MARGIN: f64 = 0.05;
const PAIRS_OF_ARMIES: u64 = 2000;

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
            Contender::Hero(hero) => spec.armies[side].hero == hero,
            Contender::FirstSeat => side == Side::One,
        }
    }

    fn seats(self) -> &'static [Side] {
        if self == Contender::FirstSeat { &[Side::One] } else { &Side::BOTH }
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
                own.hero = hero;
                rival.hero = rival_hero;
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
}

impl ContenderScore {
    /// As for a price: it is off if the gap is both notable and beyond noise, and even if its whole interval is near.
    pub(crate) fn verdict(self) -> ScoreVerdict {
        let Estimate { value, low, high } = self.score;
        if self.score.excludes(0.5) && (value - 0.5).abs() > EVEN_MARGIN {
            if value > 0.5 { ScoreVerdict::Strong } else { ScoreVerdict::Weak }
        } else if low >= 0.5 - 2.0 * EVEN_MARGIN && high <= 0.5 + 2.0 * EVEN_MARGIN {
            ScoreVerdict::Even
        } else {
            ScoreVerdict::Unsure
        }
    }
}

impl PriceExperiment {
    pub(crate) fn scores(&self) -> Vec<ContenderScore> {
        let mut contenders = Vec::new();
        if self.rules.races().len() > 1 {
            let studied = self.rules.races().filter(|&race| self.only.is_none_or(|only| only == race));
            contenders.extend(studied.map(Contender::Race));
        }
        if self.rules.heroes().len() > 1 {
            contenders.extend(self.rules.heroes().map(Contender::Hero));
        }
        contenders.push(Contender::FirstSeat);
        contenders.into_iter().map(|contender| ContenderScore { contender, score: self.score_of(contender) }).collect()
    }

    /// The mean of the model's chances over the imagined games.
    fn score_of(&self, contender: Contender) -> Estimate {
        let mut points = 0.0;
        let mut games = 0.0;
        let mut summed_slopes = vec![0.0; self.model.fit.parameters.len()];
        let mut slopes = Slopes::new();
        for armies in (0..PAIRS_OF_ARMIES).flat_map(|pair| contender.imagined_armies(&self.rules, pair)) {
            for &seat in contender.seats() {
                slopes.clear();
                let sign = if seat == Side::One { 1.0 } else { -1.0 };
                let chance = logistic(sign * self.model.logit(&MatchSpec::new(armies.clone(), seat, 0), &mut slopes));
                points += chance;
                games += 1.0;
                for &(index, slope) in &slopes {
                    summed_slopes[index] += sign * chance * (1.0 - chance) * slope;
                }
            }
        }
        let mean_slopes: Slopes = summed_slopes.into_iter().map(|slope| slope / games).enumerate().collect();
        self.model.fit.estimate(points / games, &mean_slopes).map(|score| score.clamp(0.0, 1.0))
    }
}
