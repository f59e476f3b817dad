//! Playing the games of an experiment: who meets whom, and what came of it.

use std::sync::Arc;

use super::factor::FactorLevel;
use super::metrics::BattleMetrics;
use crate::core::error::{Error, Result};
use crate::core::game::{Game, Outcome, Reason, Side, collect_into};
use crate::core::input::node::Place;
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::bots::drafted::DraftedBot;
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::battle::engine::{Battle, Career, Rules};
use crate::harness::bots::{Bot, Entrant, Seat};
use crate::harness::lab::{Lab, seat_in};
use crate::harness::logs::header::{Header, LogLayout, Participant, Role, Ruleset};
use crate::harness::logs::log::Log;
use crate::harness::referee::Referee;
use crate::stats::estimate::Estimate;

/// All that decides one game, but the rules and the pilot.
#[derive(Clone)]
pub(crate) struct MatchSpec {
    pub(crate) armies: [ArmyPlan; 2],
    pub(crate) seed: u64,
    /// What is changed in the rules for this game alone.
    pub(crate) factor_levels: Vec<FactorLevel>,
}

/// What is left of each stack, in army order, and then of the hero.
pub(crate) type Survivors = [u32; MOST_STACKS + 1];

#[derive(Clone)]
pub(crate) struct MatchResult {
    pub(crate) spec: MatchSpec,
    pub(crate) outcome: Outcome,
    /// Player 1's score as the price model takes it: see [`pricing_winner`].
    pub(super) pricing_score: f64,
    pub(crate) rounds: u32,
    pub(crate) survivors: [Survivors; 2],
    pub(crate) metrics: BattleMetrics,
}

/// A game that was played again for its log.
pub(crate) struct LoggedMatch {
    pub(crate) text: Vec<u8>,
    pub(crate) log: Log<Battle>,
}

/// Plays the game that `spec_of` gives for each number, in parallel, and returns the results in order.
pub(super) fn play_matches(
    lab: &Lab,
    rules: &Arc<Rules>,
    games: usize,
    spec_of: impl Fn(usize) -> MatchSpec + Sync,
) -> Result<Vec<MatchResult>> {
    let shared_pilot = Entrant::load(&lab.pilot, rules)?;
    lab.play_games(games, |game| {
        let spec = spec_of(game);
        let rules = spec.rules(rules);
        // An external bot is told the rules that it was loaded with, so changed rules need a new one.
        let needs_own_pilot = shared_pilot.program.is_some() && !spec.factor_levels.is_empty();
        let pilot = if needs_own_pilot { &Entrant::load(&lab.pilot, &rules)? } else { &shared_pilot };
        // Only a log needs the fingerprint.
        let (result, _) = spec.play(Ruleset { rules, fingerprint: 0 }, pilot, None)?;
        Ok(result)
    })
}

/// The first army's score in a series whose seats are those of [`seat_in`].
pub(super) fn series_score(series: &[MatchResult]) -> Estimate {
    Estimate::share(series_scores(series).sum(), series.len())
}

/// The first army's score in each game of such a series.
pub(super) fn series_scores(series: &[MatchResult]) -> impl Iterator<Item = f64> {
    series.iter().enumerate().map(|(game, result)| result.score(seat_in(game)))
}

/// The first game of such a series that the first army won.
pub(super) fn first_win(series: &[MatchResult]) -> Option<MatchSpec> {
    let game = series_scores(series).position(|score| score == 1.0)?;
    Some(series[game].spec.clone())
}

impl MatchSpec {
    /// `armies[0]` takes `seat`.
    pub(crate) fn new(mut armies: [ArmyPlan; 2], seat: Side, seed: u64) -> Self {
        if seat == Side::Two {
            armies.reverse();
        }
        Self { armies, seed, factor_levels: Vec::new() }
    }

    /// The experiment's rules with this game's changes.
    fn rules(&self, shared: &Arc<Rules>) -> Arc<Rules> {
        if self.factor_levels.is_empty() {
            return Arc::clone(shared);
        }
        let mut changed = Rules::clone(shared);
        for level in &self.factor_levels {
            level.apply(&mut changed);
        }
        Arc::new(changed)
    }

    /// Each purse holds just what its army costs.
    fn referee(&self, ruleset: Ruleset<Battle>, pilot: &Entrant, log: Option<LogLayout>) -> Referee<Battle> {
        let rules = &*ruleset.rules;
        let players = Side::BOTH.map(|side| {
            let career = Career { gold: self.armies[side].cost(rules), ..Career::new(rules) }.clamped();
            Participant::new(format!("Player {}", side.number()), career, Role::Bot(None))
        });
        let bots = Side::BOTH.map(|side| -> Option<Box<dyn Bot>> {
            let bot = pilot.bot(Seat::new(self.seed, side, 0));
            Some(Box::new(DraftedBot::with_plan(bot, self.armies[side].clone())))
        });
        Referee::new(&Header::new(self.seed, players, ruleset), bots, log)
    }

    /// Returns the result and the log, which is empty unless a layout is given.
    fn play(
        mut self,
        ruleset: Ruleset<Battle>,
        pilot: &Entrant,
        log: Option<LogLayout>,
    ) -> Result<(MatchResult, Vec<u8>)> {
        let mut referee = self.referee(ruleset, pilot, log);
        let mut metrics = BattleMetrics::default();
        let mut events = Vec::new();
        while referee.let_bot_move(&mut collect_into(&mut events))?.is_some() {
            for event in events.drain(..) {
                metrics.observe(event, referee.game.field());
            }
        }
        let battle = &referee.game;
        let (None, Some(outcome)) = (&referee.forfeit, battle.outcome()) else {
            let cause = referee.forfeit.unwrap_or_default().cause;
            return Err(Error::Input(format!("the pilot {} forfeited a game: {cause}", pilot.name())));
        };
        for side in Side::BOTH {
            // What was bought differs from the plan only where that cost more than any purse can hold.
            self.armies[side].army.clone_from(&battle.player(side).army);
        }
        let result = MatchResult {
            pricing_score: score_of(Side::One, pricing_winner(battle, &self.armies, outcome)),
            spec: self,
            outcome,
            rounds: battle.round(),
            survivors: Side::BOTH.map(|side| survivors(battle, side)),
            metrics,
        };
        Ok((result, referee.take_log()))
    }
}

fn survivors(battle: &Battle, side: Side) -> Survivors {
    let field = battle.field();
    let mut counts = Survivors::default();
    for (count, id) in counts.iter_mut().zip(field.lineup.sides[side]) {
        *count = field.position.pieces[id].count;
    }
    counts
}

/// The winner, but at the round limit the side with the larger share of its army left. The game's own rule there goes
/// by listed gold, and so would only confirm the listed prices.
fn pricing_winner(battle: &Battle, armies: &[ArmyPlan; 2], outcome: Outcome) -> Option<Side> {
    if outcome.reason != Reason::RoundLimit {
        return outcome.winner;
    }
    let rules = battle.rules();
    let share_left = Side::BOTH.map(|side| battle.field().worth(side) as f64 / armies[side].cost(rules) as f64);
    let margin = 1.0 + rules.battle().limit_margin_percent as f64 / 100.0;
    Side::BOTH.into_iter().find(|&side| share_left[side] > margin * share_left[side.other()])
}

fn score_of(side: Side, winner: Option<Side>) -> f64 {
    match winner {
        None => 0.5,
        Some(winner) if winner == side => 1.0,
        Some(_) => 0.0,
    }
}

impl MatchResult {
    pub(crate) fn score(&self, side: Side) -> f64 {
        score_of(side, self.outcome.winner)
    }
}

impl LoggedMatch {
    pub(super) fn play(lab: &Lab, rules: &Arc<Rules>, spec: &MatchSpec) -> Result<Self> {
        let rules = spec.rules(rules);
        let pilot = Entrant::load(&lab.pilot, &rules)?;
        let (_, text) = spec.clone().play(Ruleset::new(rules), &pilot, Some(LogLayout::Standalone))?;
        let log = Log::parse(String::from_utf8_lossy(&text).into_owned(), Place::start_of("a replay"), None)?;
        Ok(Self { text, log })
    }
}
