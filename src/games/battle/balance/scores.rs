//! What each race, each hero and the first seat score with equal gold at the listed prices.
//!
//! A survey's own games are evened out, so its model is asked about such games instead.

use super::armies::{Recipe, draw_race};
use super::bout::MatchSpec;
use super::survey::Survey;
use crate::core::game::{Dice, Side, derive_seed};
use crate::games::battle::bots::army::Plan;
use crate::games::battle::engine::{HeroId, RaceId, Rules};
use crate::stats::estimate::Estimate;
use crate::stats::logistic;
use crate::stats::regression::Slopes;

/// A score within 45 to 55% is even.
pub(crate) const EVEN: f64 = 0.05;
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

    pub(super) fn is_on(self, bout: &MatchSpec, side: Side) -> bool {
        match self {
            Contender::Race(race) => bout.armies[side].race == race,
            Contender::Hero(hero) => bout.armies[side].hero == hero,
            Contender::FirstSeat => side == Side::One,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Score {
    pub(crate) contender: Contender,
    pub(crate) score: Estimate,
}

impl Score {
    /// By the rule for prices, with points of score in place of percent.
    pub(crate) fn verdict(self) -> &'static str {
        let Estimate { value, low, high } = self.score;
        if self.score.excludes(0.5) && (value - 0.5).abs() > EVEN {
            if value > 0.5 { "strong" } else { "weak" }
        } else if low >= 0.5 - 2.0 * EVEN && high <= 0.5 + 2.0 * EVEN {
            "even"
        } else {
            "unsure"
        }
    }
}

impl Survey {
    pub(crate) fn scores(&self) -> Vec<Score> {
        let rules = &*self.rules;
        let races = rules.races().filter(|&race| rules.races().len() > 1 && self.only.is_none_or(|only| only == race));
        let heroes = rules.heroes().filter(|_| rules.heroes().len() > 1);
        let contenders = races.map(Contender::Race).chain(heroes.map(Contender::Hero)).chain([Contender::FirstSeat]);
        contenders.map(|contender| Score { contender, score: self.score_of(contender) }).collect()
    }

    fn score_of(&self, contender: Contender) -> Estimate {
        let (mut sum, mut games, mut slopes) = (0.0, 0.0, Slopes::new());
        let mut summed_slopes = vec![0.0; self.model.fit.parameters.len()];
        for (bout, side) in (0..PAIRS_OF_ARMIES).flat_map(|pair| self.imagined(contender, pair)) {
            slopes.clear();
            let sign = if side == Side::One { 1.0 } else { -1.0 };
            let chance = logistic(sign * self.model.logit(&bout, &mut slopes));
            (sum, games) = (sum + chance, games + 1.0);
            slopes.iter().for_each(|&(index, slope)| summed_slopes[index] += sign * chance * (1.0 - chance) * slope);
        }
        let slopes: Slopes = summed_slopes.into_iter().map(|slope| slope / games).enumerate().collect();
        self.model.fit.estimate(sum / games, &slopes).map(|score| score.clamp(0.0, 1.0))
    }

    /// Two armies, then the same with the luck of the draw exchanged so that it favours nobody, and the contender's side.
    fn imagined(&self, contender: Contender, pair: u64) -> Vec<(MatchSpec, Side)> {
        let (rules, dice) = (&*self.rules, &mut Dice::new(derive_seed(0, "pair", pair)));
        let own_race = if let Contender::Race(race) = contender { Some(race) } else { None };
        let races = [own_race.unwrap_or_else(|| draw_race(rules, None, dice)), draw_race(rules, own_race, dice)];
        let armies = |draws: [u64; 2]| {
            let dice = draws.map(|draw| Dice::new(derive_seed(pair, "army", draw)));
            let mut recipes = Side::BOTH.map(|side| Recipe::draw(rules, races[side], &mut dice[side].clone()));
            if let (Some(_), Ok([first, second])) =
                (own_race, recipes.get_disjoint_mut(draws.map(|draw| draw as usize)))
            {
                first.split_alike(second);
            }
            recipes.map(|recipe| recipe.at_listed_prices(rules, rules.battle().gold as f64))
        };
        let [first, second] = armies([0, 1]);
        let exchanged = if own_race.is_some() { armies([1, 0]) } else { [second.clone(), first.clone()] };
        let rival = dice.roll(rules.heroes().len() as u32 - 1) as u16;
        let seated = [[first, second], exchanged].into_iter().flat_map(|mut armies: [Plan; 2]| {
            if let Contender::Hero(hero) = contender {
                (armies[0].hero, armies[1].hero) = (hero, HeroId(rival + u16::from(rival >= hero.0)));
            }
            let seats = &Side::BOTH[..if contender == Contender::FirstSeat { 1 } else { 2 }];
            seats.iter().map(move |&seat| (MatchSpec::new(armies.clone(), seat, 0), seat))
        });
        seated.collect()
    }
}
