//! One game of an experiment: who meets whom, and what came of it.

use std::sync::Arc;

use super::conduct::Conduct;
use super::factor::Setting;
use crate::core::error::{Error, Result};
use crate::core::game::{Game, Outcome, Reason, Side};
use crate::games::battle::bots::army::Plan;
use crate::games::battle::bots::drafted::Drafted;
use crate::games::battle::engine::setup::MOST_STACKS;
use crate::games::battle::engine::{Battle, Career, Rules};
use crate::harness::bots::{Bot, Entrant, Seat};
use crate::harness::logs::header::{Header, LogLayout, Participant, Role, Ruleset};
use crate::harness::referee::Referee;
use crate::stats::estimate::Estimate;

#[derive(Clone)]
pub(crate) struct MatchSpec {
    pub(crate) armies: [Plan; 2],
    pub(crate) seed: u64,
    /// What is changed in the rules for this game alone.
    pub(crate) settings: Vec<Setting>,
}

#[derive(Clone)]
pub(crate) struct MatchResult {
    pub(crate) bout: MatchSpec,
    pub(crate) outcome: Outcome,
    /// Player 1's score for pricing. At the round limit it goes by the share of each army that is left, since
    /// the rule goes by listed gold, and would only confirm the listed prices.
    pub(super) merit: f64,
    pub(crate) rounds: u32,
    /// What is left of each stack, in army order, and then of the hero.
    pub(crate) survivors: [[u32; MOST_STACKS + 1]; 2],
    pub(crate) conduct: Conduct,
}

/// In a series between two armies, the seat of the first.
pub(crate) fn seat_in(game: usize) -> Side {
    Side::BOTH[game % 2]
}

/// The first army's score in a series whose seats are those of [`seat_in`].
pub(crate) fn series_score(games: &[MatchResult]) -> Estimate {
    Estimate::share(games.iter().enumerate().map(|(game, fought)| fought.score(seat_in(game))).sum(), games.len())
}

impl MatchSpec {
    /// `armies[0]` takes `seat`.
    pub(crate) fn new(mut armies: [Plan; 2], seat: Side, seed: u64) -> Self {
        armies.rotate_left(seat as usize);
        Self { armies, seed, settings: Vec::new() }
    }

    /// The rules with this game's settings, if it has any.
    pub(super) fn own_rules(&self, rules: &Rules) -> Option<Arc<Rules>> {
        (!self.settings.is_empty()).then(|| {
            let mut changed = rules.clone();
            self.settings.iter().for_each(|setting| setting.apply(&mut changed));
            Arc::new(changed)
        })
    }

    /// Plays it with each purse at just what the army costs. The log is empty unless a style is given.
    pub(super) fn fight(
        mut self,
        ruleset: Ruleset<Battle>,
        pilot: &Entrant,
        log: Option<LogLayout>,
    ) -> Result<(MatchResult, Vec<u8>)> {
        let rules = &*ruleset.rules;
        let players = Side::BOTH.map(|side| {
            let career = Career { gold: self.armies[side].cost(rules), ..Career::new(rules) }.clamped();
            Participant::new(format!("Player {}", side.number()), career, Role::Bot(None))
        });
        let bots = Side::BOTH.map(|side| -> Option<Box<dyn Bot>> {
            let bot = pilot.bot(Seat::new(self.seed, side, 0));
            Some(Box::new(Drafted::with_plan(bot, self.armies[side].clone())))
        });
        let mut referee = Referee::new(&Header::new(self.seed, players, ruleset), bots, log);
        let (mut conduct, mut events) = (Conduct::default(), Vec::new());
        while referee.let_bot_move(&mut |event| events.push(event))?.is_some() {
            events.drain(..).for_each(|event| conduct.observe(event, referee.game.field()));
        }
        let (game, field) = (&referee.game, referee.game.field());
        let (None, Some(outcome)) = (&referee.forfeit, game.outcome()) else {
            let cause = referee.forfeit.unwrap_or_default().cause;
            return Err(Error::Input(format!("the pilot {} forfeited a game: {cause}", pilot.name())));
        };
        let mut survivors = [[0; MOST_STACKS + 1]; 2];
        for side in Side::BOTH {
            // It differs from the plan only where that cost more than any purse can hold.
            self.armies[side].army.clone_from(&game.player(side).army);
            for (left, id) in survivors[side].iter_mut().zip(field.lineup.sides[side]) {
                *left = field.position.pieces[id].count;
            }
        }
        let left = Side::BOTH.map(|side| field.worth(side) as f64 / self.armies[side].cost(game.rules()) as f64);
        let margin = 1.0 + game.rules().battle().limit_margin_percent as f64 / 100.0;
        let ahead = match outcome.reason {
            Reason::RoundLimit => Side::BOTH.into_iter().find(|&side| left[side] > margin * left[side.other()]),
            _ => outcome.winner,
        };
        let merit = ahead.map_or(0.5, |side| f64::from(side == Side::One));
        Ok((MatchResult { bout: self, outcome, merit, rounds: game.round(), survivors, conduct }, referee.take_log()))
    }
}

impl MatchResult {
    pub(crate) fn score(&self, side: Side) -> f64 {
        self.outcome.winner.map_or(0.5, |winner| f64::from(winner == side))
    }
}
