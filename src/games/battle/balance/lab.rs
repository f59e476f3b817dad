//! Where experiments are played: on the tournament runner, under one progress bar.

use std::ops::ControlFlow;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};

use super::bout::{MatchResult, MatchSpec};
use crate::core::error::Result;
use crate::core::game::derive_seed;
use crate::core::input::node::Place;
use crate::games::battle::engine::{Battle, Rules};
use crate::harness::bots::Entrant;
use crate::harness::logs::header::{LogLayout, Ruleset};
use crate::harness::logs::log::Log;
use crate::harness::pipeline::{self, ParallelJob};

pub(crate) const DEFAULT_PILOT: &str = "search-fast";
/// The games of an experiment stay in memory, at about 300 bytes each.
pub(crate) const MOST_GAMES: usize = 2_000_000;
const BATCH: u64 = 32;

#[derive(Clone)]
pub(crate) struct Lab {
    /// The bot that gives both sides' orders.
    pub(crate) pilot: String,
    pub(crate) seed: u64,
    threads: usize,
    bar: ProgressBar,
}

/// A game that shows a finding.
pub(crate) struct Replay {
    pub(crate) text: Vec<u8>,
    pub(crate) log: Log<Battle>,
}

fn counting(things: &str) -> ProgressStyle {
    let template = format!("{{msg:20}} {{wide_bar}} {{human_pos}}/{{human_len}} {things}, {{eta}} left");
    ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

impl Lab {
    pub(crate) fn new(pilot: String, seed: u64, threads: usize) -> Self {
        Self { pilot, seed, threads, bar: ProgressBar::new(0).with_style(counting("games")) }
    }

    /// Adds to the games that the progress bar waits for.
    pub(crate) fn expect(&self, games: usize) {
        self.bar.inc_length(games as u64);
    }

    /// A part of an experiment, with seeds of its own.
    pub(crate) fn stage(&self, title: &'static str) -> Self {
        self.bar.set_message(title);
        self.branch(title, 0)
    }

    /// The same lab on other seeds.
    pub(crate) fn branch(&self, purpose: &str, index: usize) -> Self {
        Self { seed: self.seed_of(purpose, index), ..self.clone() }
    }

    pub(crate) fn seed_of(&self, purpose: &str, index: usize) -> u64 {
        derive_seed(self.seed, purpose, index as u64)
    }

    pub(crate) fn finish(&self) {
        self.bar.finish_and_clear();
    }

    pub(crate) fn play(
        &self,
        rules: &Arc<Rules>,
        games: usize,
        bout: impl Fn(usize) -> MatchSpec + Sync,
    ) -> Result<Vec<MatchResult>> {
        let pilot = Entrant::load(&self.pilot, rules)?;
        self.each(games, |game| {
            let bout = bout(game);
            let own_rules = bout.own_rules(rules);
            // An external bot is told the rules that it was loaded with.
            let retold = own_rules.as_ref().filter(|_| pilot.program.is_some());
            let retold = retold.map(|rules| Entrant::load(&self.pilot, rules)).transpose()?;
            // Only a log needs the fingerprint.
            let ruleset = Ruleset { rules: own_rules.unwrap_or_else(|| Arc::clone(rules)), fingerprint: 0 };
            Ok(bout.fight(ruleset, retold.as_ref().unwrap_or(&pilot), None)?.0)
        })
    }

    /// What `play` makes of each game, in their order.
    pub(crate) fn each<T: Send>(&self, games: usize, play: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
        self.in_batches(BATCH, games, play)
    }

    /// The same for searches, each of which is many games.
    pub(crate) fn each_search<T: Send>(&self, count: usize, run: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
        self.bar.set_style(counting("searches"));
        self.in_batches(1, count, run)
    }

    fn in_batches<T: Send>(&self, size: u64, games: usize, play: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
        if self.bar.length() < Some(self.bar.position() + games as u64) {
            self.bar.set_length(self.bar.position() + games as u64);
        }
        let mut played = Vec::with_capacity(games);
        pipeline::run(&Series { bar: &self.bar, play: &play }, 0..games as u64, size, self.threads, |batch| {
            played.extend(batch);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(played)
    }

    /// Plays a game again, for its log.
    pub(crate) fn replay(&self, rules: &Arc<Rules>, bout: &MatchSpec) -> Result<Replay> {
        let rules = bout.own_rules(rules).unwrap_or_else(|| Arc::clone(rules));
        let pilot = Entrant::load(&self.pilot, &rules)?;
        let (_, text) = bout.clone().fight(Ruleset::new(rules), &pilot, Some(LogLayout::Standalone))?;
        let log = Log::parse(String::from_utf8_lossy(&text).into_owned(), Place::start_of("a replay"), None)?;
        Ok(Replay { text, log })
    }
}

struct Series<'a, T> {
    bar: &'a ProgressBar,
    play: &'a (dyn Fn(usize) -> Result<T> + Sync),
}

impl<T: Send> ParallelJob for Series<'_, T> {
    type Worker = ();
    type Item = T;
    type Batch = Vec<T>;

    fn new_worker(&self) -> Result<()> {
        Ok(())
    }

    fn work(&self, (): &mut (), index: u64) -> Result<T> {
        (self.play)(index as usize)
    }

    fn on_items_done(&self, games: u64) {
        self.bar.inc(games);
    }

    fn pack(&self, (): &mut (), _: u64, games: Vec<T>) -> Result<Vec<T>> {
        Ok(games)
    }
}
