//! The best replies to a given army.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::duel::without_stock;
use super::matches::MatchResult;
use super::repeats::{series_mean, series_score};
use super::reply_search::{ArmyLimits, Opposition, ReplySearch};
use super::written_army::WrittenArmy;
use crate::core::error::{Error, Result};
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::{Rules, UnitId};
use crate::harness::lab::Lab;
use crate::stats::estimate::Estimate;

const REPLIES: usize = 5;
/// Each reply is measured in the search's games divided by this.
const MEASURING_DIVISOR: usize = 20;

pub(crate) struct Counters {
    pub(crate) rules: Arc<Rules>,
    pub(crate) target: WrittenArmy,
    pub(crate) purse: i64,
    /// The best first.
    pub(crate) replies: Vec<Reply>,
}

pub(crate) struct Reply {
    pub(crate) plan: ArmyPlan,
    pub(crate) score: Estimate,
    /// The share of its gold that it loses.
    pub(crate) losses: Estimate,
    /// On seeds that the search never used.
    pub(crate) games: Vec<MatchResult>,
}

impl Counters {
    pub(crate) fn find(
        lab: &Lab,
        rules: &Arc<Rules>,
        target: WrittenArmy,
        limits: ArmyLimits,
        search_games: usize,
    ) -> Result<Self> {
        let purse = limits.purse;
        let games = (search_games / MEASURING_DIVISOR).next_multiple_of(2).max(2);
        lab.expect_games(search_games + REPLIES * games);
        let opposition = Opposition::Mix { armies: vec![target.clone()], shares: vec![1.0] };
        // The replies keep to the stock, which the target need not.
        let played_rules = without_stock(rules);
        let mut search = ReplySearch::new(&lab.stage("replies"), rules, limits, None).playing_by(&played_rules);
        let mut finalists = search.breed(&opposition, search_games)?;
        // Armies of the same kinds are one idea.
        let mut seen = BTreeSet::new();
        finalists.retain(|plan| seen.insert(plan.army.iter().map(|stack| stack.unit).collect::<BTreeSet<UnitId>>()));
        finalists.truncate(REPLIES);
        if finalists.is_empty() {
            return Err(Error::Input("no reply was found within the limits; give more --gold or --games".into()));
        }
        let results = opposition.play(&search.fresh_lab(), &played_rules, &finalists, games)?;
        let measure = |(plan, series): (ArmyPlan, &[MatchResult])| Reply {
            plan,
            score: series_score(series),
            losses: series_mean(series, 1.0, |game| game.share_lost(game.spec.seat, rules)),
            games: series.to_vec(),
        };
        let mut replies: Vec<Reply> = finalists.into_iter().zip(results.chunks(games)).map(measure).collect();
        replies.sort_by(|a, b| b.score.value.total_cmp(&a.score.value).then(a.losses.value.total_cmp(&b.losses.value)));
        Ok(Self { rules: played_rules, target, purse, replies })
    }
}
