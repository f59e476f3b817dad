//! The armies that a strong buyer would field, by double oracle: solve the game among the armies found so far,
//! look for the best reply to that mix, add it, and repeat.

use std::sync::Arc;

use super::armies::{Recipe, draw_hero, draw_race, uniform};
use super::bout::{MatchResult, MatchSpec, seat_in, series_score};
use super::lab::Lab;
use super::model::Model;
use super::survey::Survey;
use crate::core::error::{Error, Result};
use crate::core::game::Dice;
use crate::games::battle::bots::army::{Plan, spend};
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::battle::engine::{Rules, UnitId};
use crate::stats::equilibrium::equilibrium;
use crate::stats::estimate::Estimate;

const FIRST_ARMIES: usize = 6;
const ROUNDS: usize = 20;
const ADDED_IN_A_ROUND: usize = 2;
/// Beyond this, the armies that do worst against the mix are dropped, since each new one must meet them all.
const MOST_ARMIES: usize = 18;
const CANDIDATES: usize = 32;
const HALVINGS: usize = 4;
/// Armies in the mix meet this many times as often as others, since the mix hangs on those scores.
const CLOSER_LOOK: usize = 2;
const CONFIRMING_CELLS: usize = 30;
/// An army that is fielded less often is an accident of the arithmetic.
const LEAST_SHARE: f64 = 0.005;

pub(crate) struct Market {
    /// The armies of the equilibrium with their shares, the most fielded first.
    pub(crate) mix: Vec<(Plan, f64)>,
    /// The best reply that a last search found, and its score against the mix on fresh seeds.
    pub(crate) exploit: Plan,
    pub(crate) exploit_score: Estimate,
    pub(crate) exploit_win: Option<MatchSpec>,
}

impl Market {
    /// The chance that an army of the mix has this kind.
    pub(crate) fn pick_rate(&self, unit: UnitId) -> f64 {
        let has = |plan: &Plan| plan.army.iter().any(|stack| stack.unit == unit);
        self.mix.iter().fold(0.0, |rate, (plan, share)| if has(plan) { rate + share } else { rate })
    }
}

/// The games between two armies, for a survey of this size. Every other count follows from it.
fn cell_games(survey_games: usize) -> usize {
    2 * (survey_games / 500).clamp(1, 1000)
}

pub(super) fn expected_games(survey_games: usize) -> usize {
    let cells_in_a_round = ADDED_IN_A_ROUND * MOST_ARMIES * (CLOSER_LOOK + 1) / 2 + CANDIDATES * HALVINGS / 4;
    cell_games(survey_games) * (ROUNDS * cells_in_a_round + CONFIRMING_CELLS)
}

struct Oracle<'a> {
    lab: &'a Lab,
    rules: &'a Arc<Rules>,
    model: &'a Model,
    cell: usize,
    pool: Vec<Plan>,
    /// The points and games of each army against each earlier one.
    table: Vec<Vec<(f64, usize)>>,
    mix: Vec<f64>,
    dice: Dice,
    series: usize,
}

impl Survey {
    pub(super) fn market(&self, lab: &Lab) -> Result<Market> {
        let mut oracle = Oracle {
            lab,
            rules: &self.rules,
            model: &self.model,
            cell: cell_games(self.games.len()),
            pool: Vec::new(),
            table: Vec::new(),
            mix: Vec::new(),
            dice: Dice::new(lab.seed_of("candidates", 0)),
            series: 0,
        };
        let first = oracle.candidates(FIRST_ARMIES);
        oracle.admit(first)?;
        for _ in 0..ROUNDS {
            let replies = oracle.best_replies()?;
            oracle.prune();
            oracle.admit(replies)?;
        }
        oracle.conclude()
    }
}

impl Oracle<'_> {
    fn fresh_lab(&mut self) -> Lab {
        self.series += 1;
        self.lab.branch("series", self.series)
    }

    fn admit(&mut self, armies: Vec<Plan>) -> Result<()> {
        for army in armies {
            self.table.push(vec![(0.0, 0); self.pool.len()]);
            self.pool.push(army);
        }
        self.mix.resize(self.pool.len(), 0.0);
        while self.fill_table()? {
            self.mix = equilibrium(self.pool.len(), |a, b| self.edge(a, b))
                .ok_or(Error::Input("the equilibrium could not be solved; try another --seed".into()))?;
        }
        if let [only] = &mut self.mix[..] {
            *only = 1.0;
        }
        Ok(())
    }

    fn edge(&self, a: usize, b: usize) -> f64 {
        let Some(&(points, games)) = self.table[a.max(b)].get(a.min(b)) else { return 0.0 };
        (points / games as f64 - 0.5) * if a > b { 1.0 } else { -1.0 }
    }

    fn prune(&mut self) {
        while self.pool.len() > MOST_ARMIES - ADDED_IN_A_ROUND {
            let against_mix = |&army: &usize| -> f64 {
                self.mix.iter().enumerate().map(|(rival, share)| share * self.edge(army, rival)).sum()
            };
            let idle = (0..self.pool.len()).filter(|&army| self.mix[army] < LEAST_SHARE);
            let Some(worst) = idle.min_by(|a, b| against_mix(a).total_cmp(&against_mix(b))) else { return };
            self.pool.remove(worst);
            self.mix.remove(worst);
            self.table.remove(worst);
            self.table[worst..].iter_mut().for_each(|row| _ = row.remove(worst));
        }
    }

    /// Plays what the table lacks, and says whether it lacked anything.
    fn fill_table(&mut self) -> Result<bool> {
        let (lab, cell) = (self.fresh_lab(), self.cell);
        let mut lacking = Vec::new();
        for (a, row) in self.table.iter().enumerate() {
            for (b, &(_, games)) in row.iter().enumerate() {
                let wanted = if self.mix[a].min(self.mix[b]) >= LEAST_SHARE { CLOSER_LOOK } else { 1 };
                lacking.extend((games / cell..wanted).map(|_| [a, b]));
            }
        }
        let played = lab.play(self.rules, lacking.len() * cell, |game| {
            let armies = lacking[game / cell].map(|army| self.pool[army].clone());
            MatchSpec::new(armies, seat_in(game), lab.seed_of("game", game))
        })?;
        for (&[a, b], series) in lacking.iter().zip(played.chunks(cell)) {
            let (points, games) = &mut self.table[a][b];
            (*points, *games) = (*points + series_score(series).value * cell as f64, *games + cell);
        }
        Ok(!lacking.is_empty())
    }

    /// The army at this point of the mix's shares, from 0 to 1.
    fn at_share(&self, mut point: f64) -> &Plan {
        let reached = self.mix.iter().position(|share| {
            point -= share;
            point < 0.0
        });
        &self.pool[reached.unwrap_or(0)]
    }

    /// Each army meets the mix, in its proportions and from both seats.
    fn against_mix(&mut self, armies: &[Plan], games: usize) -> Result<Vec<MatchResult>> {
        let lab = self.fresh_lab();
        let offset = uniform(&mut self.dice);
        lab.play(self.rules, armies.len() * games, |game| {
            let rival = self.at_share(((game % games) as f64 + offset) / games as f64);
            MatchSpec::new(
                [armies[game / games].clone(), rival.clone()],
                seat_in(game),
                lab.seed_of("game", game % games),
            )
        })
    }

    /// New armies, the best against the mix first, by successive halving.
    fn best_replies(&mut self) -> Result<Vec<Plan>> {
        let mut field: Vec<(f64, Plan)> = self.candidates(CANDIDATES).into_iter().map(|plan| (0.0, plan)).collect();
        for halving in 0..HALVINGS {
            let games = ((self.cell << halving) / 4).next_multiple_of(2).max(2);
            let armies: Vec<Plan> = field.iter().map(|(_, plan)| plan.clone()).collect();
            for ((points, _), series) in field.iter_mut().zip(self.against_mix(&armies, games)?.chunks(games)) {
                *points += series_score(series).value * games as f64;
            }
            field.sort_by(|a, b| b.0.total_cmp(&a.0));
            // The best of another race stays in, or one race that got ahead would be the only one ever improved.
            if let Some(other) = field.iter().position(|(_, plan)| plan.race != field[0].1.race) {
                field[1..=other].rotate_right(1);
            }
            field.truncate((field.len() / 2).max(ADDED_IN_A_ROUND));
        }
        Ok(field.into_iter().map(|(_, plan)| plan).collect())
    }

    /// Armies that are not in the pool: variations on those in it, and random ones. Each is the one of three
    /// that the price model likes best.
    fn candidates(&mut self, wanted: usize) -> Vec<Plan> {
        let mut found: Vec<Plan> = Vec::new();
        for attempt in 0..10 * wanted {
            let varies = attempt % 2 == 0 && !self.pool.is_empty();
            let drawn: Vec<Plan> =
                (0..3).filter_map(|_| if varies { self.variation() } else { self.random_army() }).collect();
            let candidate = drawn.into_iter().max_by(|a, b| self.model.strength(a).total_cmp(&self.model.strength(b)));
            let is_new = |plan: &Plan| !found.iter().chain(&self.pool).any(|known| is_alike(known, plan));
            found.extend(candidate.filter(|plan| found.len() < wanted && is_new(plan)));
        }
        found
    }

    fn random_army(&mut self) -> Option<Plan> {
        let mut recipe = Recipe::draw(self.rules, draw_race(self.rules, None, &mut self.dice), &mut self.dice);
        // Good armies often take all of one kind that they can, then of the next.
        if self.dice.roll(2) == 0 {
            recipe.parts.iter_mut().for_each(|part| part.weight = 0.0);
        }
        let plan = recipe.at_listed_prices(self.rules, self.rules.battle().gold as f64);
        self.within_purse(plan.clone(), golds(self.rules, &plan))
    }

    fn variation(&mut self) -> Option<Plan> {
        let point = uniform(&mut self.dice);
        let mut plan = if self.dice.roll(2) == 0 { self.at_share(point) } else { self.dice.pick(&self.pool)? }.clone();
        let (mut shares, dice) = (golds(self.rules, &plan), &mut self.dice);
        let unused = self.rules.units_of(plan.race).iter().filter(|&&unit| shares.iter().all(|share| share.0 != unit));
        let (other, index) =
            (dice.pick(&unused.copied().collect::<Vec<_>>()).copied(), dice.roll(shares.len() as u32) as usize);
        match (dice.roll(6), other) {
            (0 | 1, Some(other)) => shares[index].0 = other,
            (2, Some(other)) if shares.len() < MOST_STACKS => shares.push((other, 1 + shares[index].1 / 2)),
            (3, _) if shares.len() > 1 => drop(shares.remove(index)),
            (4, _) => shares[index].1 = 1 + shares[index].1 * i64::from(dice.roll(300)) / 100,
            _ => plan.hero = draw_hero(self.rules, dice),
        }
        self.within_purse(plan, shares)
    }

    /// The army that a real purse buys, if it buys any.
    fn within_purse(&self, plan: Plan, shares: Vec<(UnitId, i64)>) -> Option<Plan> {
        let whole: i64 = shares.iter().map(|share| share.1).sum();
        let thousandths = shares.iter().map(|&(unit, gold)| (unit, 1 + (1000.0 * gold as f64 / whole as f64) as i64));
        let army = spend(self.rules, self.rules.battle().gold, &thousandths.collect::<Vec<_>>());
        (!army.is_empty()).then_some(Plan { army, ..plan })
    }

    fn conclude(mut self) -> Result<Market> {
        let exploit = self.best_replies()?.into_iter().next().or_else(|| self.pool.first().cloned());
        let exploit = exploit.ok_or(Error::Input("the purse buys too little to choose between armies".into()))?;
        let played = self.against_mix(std::slice::from_ref(&exploit), CONFIRMING_CELLS * self.cell)?;
        let won = played.iter().enumerate().find(|(game, fought)| fought.score(seat_in(*game)) == 1.0);
        let mut mix: Vec<(Plan, f64)> =
            self.pool.into_iter().zip(self.mix).filter(|army| army.1 >= LEAST_SHARE).collect();
        mix.sort_by(|a, b| b.1.total_cmp(&a.1));
        let kept: f64 = mix.iter().map(|army| army.1).sum();
        mix.iter_mut().for_each(|army| army.1 /= kept);
        let (exploit_score, exploit_win) = (series_score(&played), won.map(|(_, fought)| fought.bout.clone()));
        Ok(Market { mix, exploit, exploit_score, exploit_win })
    }
}

fn golds(rules: &Rules, plan: &Plan) -> Vec<(UnitId, i64)> {
    plan.army.iter().map(|stack| (stack.unit, i64::from(stack.count) * rules[stack.unit].price)).collect()
}

/// Whether two armies differ only in the order of their stacks.
fn is_alike(first: &Plan, second: &Plan) -> bool {
    first.hero == second.hero
        && first.army.len() == second.army.len()
        && first.army.iter().all(|stack| second.army.contains(stack))
}
