//! Two given armies: the odds, the losses, and the counts at which they would be even.

use std::sync::Arc;

use super::break_even::{BreakEven, BreakEvenSearch};
use super::matches::{MatchResult, MatchSpec, play_matches};
use super::repeats::{series_mean, series_score, series_share};
use super::written_army::WrittenArmy;
use crate::core::error::Result;
use crate::core::game::{Dice, Side};
use crate::games::battle::engine::Rules;
use crate::games::battle::engine::rules::MOST_STAT;
use crate::harness::lab::{Lab, seat_in};
use crate::stats::crosstable::Record;
use crate::stats::estimate::Estimate;

pub(crate) struct ArmyDuel {
    pub(crate) rules: Arc<Rules>,
    pub(crate) sides: [DuelSide; 2],
    /// The first army's.
    pub(crate) score: Estimate,
    pub(crate) record: Record,
    pub(crate) games: Vec<MatchResult>,
}

pub(crate) struct DuelSide {
    pub(crate) army: WrittenArmy,
    /// The creatures that each stack loses.
    pub(crate) losses: Vec<Estimate>,
    pub(crate) gold_lost: Estimate,
    pub(crate) hero_falls: Estimate,
    pub(crate) break_even: BreakEven,
}

/// The rules with no limit on any kind's stock, since a duel may ask about any count.
pub(crate) fn without_stock(rules: &Rules) -> Arc<Rules> {
    let mut rules = rules.clone();
    for unit in rules.units() {
        rules.unit_mut(unit).stock = MOST_STAT as u32;
    }
    Arc::new(rules)
}

/// One game of a series between two written armies.
pub(super) fn duel_match(lab: &Lab, rules: &Rules, armies: [&WrittenArmy; 2], game: usize) -> MatchSpec {
    let dice = &mut Dice::new(lab.seed_of("heroes", game));
    MatchSpec::new(armies.map(|army| army.plan(rules, dice)), seat_in(game), lab.seed_of("game", game))
}

impl ArmyDuel {
    pub(crate) fn run(lab: &Lab, rules: &Rules, armies: [WrittenArmy; 2], games: usize) -> Result<Self> {
        let rules = without_stock(rules);
        let games = games.next_multiple_of(2);
        lab.expect_games(6 * games);
        let odds = lab.stage("odds");
        let results = play_matches(&odds, &rules, games, |game| duel_match(&odds, &rules, armies.each_ref(), game))?;
        let mut record = Record::default();
        for game in &results {
            record.count((2.0 * game.score()) as u8);
        }
        let measure = |side: Side| -> Result<DuelSide> {
            let army = &armies[side];
            let rival = &armies[side.other()];
            let break_even =
                BreakEvenSearch::new(lab.stage("break-even").branch("army", side as usize), &rules, army, rival)
                    .run(games)?;
            Ok(DuelSide::new(&rules, army, &results, side, break_even))
        };
        let sides = [measure(Side::One)?, measure(Side::Two)?];
        Ok(Self { rules, sides, score: series_score(&results), record, games: results })
    }
}

impl DuelSide {
    /// `side` says whether `army` is the duel's first or its second.
    fn new(rules: &Rules, army: &WrittenArmy, games: &[MatchResult], side: Side, break_even: BreakEven) -> Self {
        let seat = |game: &MatchResult| if side == Side::One { game.spec.seat } else { game.spec.seat.other() };
        let losses = army.stacks.iter().enumerate().map(|(index, stack)| {
            series_mean(games, stack.count.into(), |game| game.record.stacks[seat(game)][index].lost().into())
        });
        Self {
            army: army.clone(),
            losses: losses.collect(),
            gold_lost: series_mean(games, army.cost(rules) as f64, |game| game.gold_lost(seat(game), rules) as f64),
            hero_falls: series_share(games, |game| game.record.hero_fell[seat(game)].into()),
            break_even,
        }
    }
}
