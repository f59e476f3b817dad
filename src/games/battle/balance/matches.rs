//! Playing the games of an experiment: who meets whom, and what came of it.

use std::sync::Arc;

use super::battle_record::{BattleRecord, BattleWatcher};
use super::factor::FactorLevel;
use crate::core::error::{Error, Result};
use crate::core::game::{Game, Side, StateHash, collect_into, fingerprint};
use crate::core::input::node::Place;
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::bots::drafted::DraftedBot;
use crate::games::battle::engine::{Battle, Career, Rules, Stack};
use crate::harness::bots::{Bot, Entrant, Seat};
use crate::harness::lab::Lab;
use crate::harness::logs::header::{Header, LogLayout, Participant, Role, Ruleset};
use crate::harness::logs::log::Log;
use crate::harness::referee::Referee;

/// All that decides one game, but the rules and the pilot.
#[derive(Clone)]
pub(crate) struct MatchSpec {
    pub(crate) armies: [ArmyPlan; 2],
    /// The seat of the army whose score is asked about.
    pub(crate) seat: Side,
    pub(crate) seed: u64,
    /// What is changed in the rules for this game alone.
    pub(crate) factor_levels: Vec<FactorLevel>,
}

#[derive(Clone)]
pub(crate) struct MatchResult {
    pub(crate) spec: MatchSpec,
    pub(crate) record: BattleRecord,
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
    let mut results = Vec::with_capacity(games);
    play_matches_into(&mut results, lab, rules, games, spec_of).map(|()| results)
}

/// As [`play_matches`], so that an interrupt leaves in `results` the games that were played.
pub(super) fn play_matches_into(
    results: &mut Vec<MatchResult>,
    lab: &Lab,
    rules: &Arc<Rules>,
    games: usize,
    spec_of: impl Fn(usize) -> MatchSpec + Sync,
) -> Result<()> {
    let shared_pilot = Entrant::load(&lab.pilot, rules)?;
    let play = |spec: &MatchSpec| {
        let rules = spec.rules(rules);
        // An external bot is told the rules that it was loaded with, so changed rules need a new one.
        let needs_own_pilot = shared_pilot.program.is_some() && !spec.factor_levels.is_empty();
        let pilot = if needs_own_pilot { &Entrant::load(&lab.pilot, &rules)? } else { &shared_pilot };
        spec.play_unlogged(rules, [pilot; 2])
    };
    play_matches_by(play, results, lab, rules, games, spec_of)
}

/// As [`play_matches_into`], with the caller's own way to play a game.
pub(super) fn play_matches_by(
    play: impl Fn(&MatchSpec) -> Result<BattleRecord> + Sync,
    results: &mut Vec<MatchResult>,
    lab: &Lab,
    rules: &Rules,
    games: usize,
    spec_of: impl Fn(usize) -> MatchSpec + Sync,
) -> Result<()> {
    let Some(last_game) = games.checked_sub(1) else { return Ok(()) };
    let mut contents = StateHash::new(fingerprint(&rules.document()));
    for game in [0, last_game] {
        spec_of(game).digest(&mut contents);
    }
    let mut received = 0;
    let receive = |record: BattleRecord| {
        results.push(MatchResult::new(spec_of(received), record));
        received += 1;
    };
    lab.play_series(contents.seal(), games, |game| play(&spec_of(game)), receive)
}

impl MatchSpec {
    /// `armies[0]` takes `seat`.
    pub(crate) fn new(mut armies: [ArmyPlan; 2], seat: Side, seed: u64) -> Self {
        if seat == Side::Two {
            armies.reverse();
        }
        Self { armies, seat, seed, factor_levels: Vec::new() }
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

    fn digest(&self, hash: &mut StateHash) {
        hash.word(self.seed);
        hash.word(self.seat as u64);
        for plan in &self.armies {
            hash.word(plan.hero.map_or(0, |hero| hero.index() as u64) << 32 | plan.army.len() as u64);
            for stack in &plan.army {
                hash.word((stack.unit.index() as u64) << 32 | u64::from(stack.count));
            }
        }
    }

    /// Each purse holds just what its army costs.
    fn referee(&self, ruleset: Ruleset<Battle>, pilots: [&Entrant; 2], log: Option<LogLayout>) -> Referee<Battle> {
        let rules = &*ruleset.rules;
        let players = Side::BOTH.map(|side| {
            let career = Career { gold: self.armies[side].cost(rules), ..Career::new(rules) }.clamped();
            Participant::new(format!("Player {}", side.number()), career, Role::Bot(None))
        });
        let bots = Side::BOTH.map(|side| -> Option<Box<dyn Bot>> {
            let bot = pilots[side].bot(Seat::new(self.seed, side, 0));
            Some(Box::new(DraftedBot::with_plan(bot, self.armies[side].clone())))
        });
        Referee::new(&Header::new(self.seed, players, ruleset), bots, log)
    }

    /// `pilots` are by seat.
    pub(super) fn play_unlogged(&self, rules: Arc<Rules>, pilots: [&Entrant; 2]) -> Result<BattleRecord> {
        // Only a log needs the fingerprint.
        let mut referee = self.referee(Ruleset { rules, fingerprint: 0 }, pilots, None);
        let mut watcher = BattleWatcher::new();
        let mut events = Vec::new();
        while referee.let_bot_move(&mut collect_into(&mut events))?.is_some() {
            watcher.observe(&events, referee.game.field());
            events.clear();
        }
        let (None, Some(outcome)) = (&referee.forfeit, referee.game.outcome()) else {
            let loser = referee.game.outcome().and_then(|outcome| outcome.winner).map_or(Side::One, Side::other);
            let cause = referee.forfeit.unwrap_or_default().cause;
            return Err(Error::Input(format!("the pilot {} forfeited a game: {cause}", pilots[loser].name())));
        };
        Ok(watcher.finish(referee.game.field(), outcome))
    }
}

impl MatchResult {
    fn new(mut spec: MatchSpec, record: BattleRecord) -> Self {
        // What was bought differs from the plan only where that cost more than any purse can hold.
        for (plan, bought) in spec.armies.iter_mut().zip(&record.stacks) {
            plan.army.clear();
            plan.army.extend(bought.iter().map(|stack| Stack { unit: stack.unit(), count: stack.first_count }));
        }
        Self { spec, record }
    }

    /// Of the army in [`MatchSpec::seat`].
    pub(crate) fn score(&self) -> f64 {
        self.record.score(self.spec.seat)
    }

    /// What a side's dead cost.
    pub(super) fn gold_lost(&self, side: Side, rules: &Rules) -> i64 {
        self.record.stacks[side].iter().map(|stack| i64::from(stack.lost()) * rules[stack.unit()].price).sum()
    }

    /// The share of its gold that a side lost.
    pub(super) fn share_lost(&self, side: Side, rules: &Rules) -> f64 {
        self.gold_lost(side, rules) as f64 / self.spec.armies[side].cost(rules) as f64
    }
}

impl LoggedMatch {
    pub(super) fn play(lab: &Lab, rules: &Arc<Rules>, spec: &MatchSpec) -> Result<Self> {
        let rules = spec.rules(rules);
        let pilot = Entrant::load(&lab.pilot, &rules)?;
        let mut referee = spec.referee(Ruleset::new(rules), [&pilot; 2], Some(LogLayout::Standalone));
        referee.let_bots_play()?;
        let text = referee.take_log();
        let log = Log::parse(String::from_utf8_lossy(&text).into_owned(), Place::start_of("a replay"), None)?;
        Ok(Self { text, log })
    }
}
