//! Many episodes that are stepped together, on threads.

use super::actions::PASS;
use super::episode::{Episode, EpisodeSettings};
use super::workers::Workers;
use crate::core::error::{Error, Result};
use crate::core::game::Game;
use crate::harness::tournament::secret_seed::random_seed;

/// A thread takes so many episodes at once.
const EPISODES_IN_A_GROUP: usize = 4;

/// The arrays that a reset or a step overwrites, with a row for each episode.
pub(crate) struct OutputArrays<'a> {
    pub(crate) observations: &'a mut [f32],
    pub(crate) masks: &'a mut [i8],
    pub(crate) results: &'a mut [StepResult],
}

/// What goes with an observation.
#[derive(Clone, Copy, Default)]
pub(crate) struct StepResult {
    /// The number of the side that the observation is for.
    pub(crate) side: u8,
    /// For the side that gave the last action.
    pub(crate) reward: i8,
    pub(crate) is_over: bool,
    pub(crate) is_forfeited: bool,
}

/// What a reset does with one episode.
#[derive(Clone, Copy)]
pub(crate) enum Restart {
    Keep,
    /// Begins the next of its sequence, or if it has none, one of a fresh seed.
    Next,
    Seeded(u64),
}

pub(crate) struct Batch {
    pub(crate) settings: EpisodeSettings,
    /// `None` until the first reset.
    episodes: Vec<Option<Episode>>,
    workers: Workers,
}

/// Some episodes, with their rows.
struct Group<'a> {
    first_index: usize,
    episodes: &'a mut [Option<Episode>],
    output: OutputArrays<'a>,
}

impl Batch {
    pub(crate) fn new(settings: EpisodeSettings, size: usize, threads: usize) -> Result<Self> {
        Ok(Self { settings, episodes: (0..size).map(|_| None).collect(), workers: Workers::new(threads)? })
    }

    pub(crate) fn size(&self) -> usize {
        self.episodes.len()
    }

    pub(crate) fn episode(&self, index: usize) -> Result<&Episode> {
        self.episodes[index].as_ref().ok_or_else(not_reset)
    }

    /// `restarts` has an entry for each episode.
    pub(crate) fn reset(
        &mut self,
        restarts: &[Restart],
        output: OutputArrays<'_>,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<()> {
        self.advance(output, should_stop, |settings, index, episode| {
            let seed = match (restarts[index], &*episode) {
                (Restart::Keep, _) => return Ok(()),
                (Restart::Next, earlier) => earlier.as_ref().map_or_else(random_seed, Episode::next_seed),
                (Restart::Seeded(seed), _) => seed,
            };
            *episode = Some(Episode::new(settings, seed)?);
            Ok(())
        })
    }

    /// `actions` has one for each episode. An episode that is over ignores it, and gives way to the next.
    pub(crate) fn step(
        &mut self,
        actions: &[i64],
        output: OutputArrays<'_>,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<()> {
        self.check_range(actions)?;
        self.advance(output, should_stop, |settings, index, episode| {
            let episode = episode.as_mut().ok_or_else(not_reset)?;
            if episode.is_over() {
                *episode = Episode::new(settings, episode.next_seed())?;
            } else {
                episode.step(&settings.encoding, actions[index] as usize);
            }
            Ok(())
        })
    }

    fn check_range(&self, actions: &[i64]) -> Result<()> {
        for (index, &action) in actions.iter().enumerate() {
            if let Err(fault) = self.settings.encoding.actions.in_range(action)
                && !self.episode(index)?.is_over()
            {
                return Err(Error::Input(self.message_prefix(index) + &fault));
            }
        }
        Ok(())
    }

    /// Why the first of these actions that would forfeit is illegal, if there is one.
    pub(crate) fn first_illegal(&self, actions: &[i64]) -> Result<Option<String>> {
        self.check_range(actions)?;
        for (index, &action) in actions.iter().enumerate() {
            let episode = self.episode(index)?;
            if !episode.is_over()
                && let Err(cause) = self.settings.encoding.actions.legal_order(episode.battle(), action as usize)
            {
                return Ok(Some(self.message_prefix(index) + &cause));
            }
        }
        Ok(None)
    }

    fn message_prefix(&self, index: usize) -> String {
        if self.size() > 1 { format!("environment {index}: ") } else { String::new() }
    }

    /// Overwrites `actions` with a legal one for each episode, drawn evenly.
    pub(crate) fn draw_actions(&mut self, actions: &mut [i64]) -> Result<()> {
        let groups = self.episodes.chunks_mut(EPISODES_IN_A_GROUP).zip(actions.chunks_mut(EPISODES_IN_A_GROUP));
        let encoding = &self.settings.encoding;
        self.workers.for_each(&mut groups.collect::<Vec<_>>(), &mut || false, |(episodes, actions)| {
            for (episode, action) in episodes.iter_mut().zip(&mut **actions) {
                *action = episode.as_mut().ok_or_else(not_reset)?.random_action(encoding) as i64;
            }
            Ok(())
        })
    }

    /// Changes each episode, and observes it. After a failure some are changed and some are not, so all need a reset.
    fn advance(
        &mut self,
        output: OutputArrays<'_>,
        should_stop: &mut dyn FnMut() -> bool,
        change: impl Fn(&EpisodeSettings, usize, &mut Option<Episode>) -> Result<()> + Sync,
    ) -> Result<()> {
        let settings = &self.settings;
        let figures = settings.encoding.observation.length();
        let actions = settings.encoding.actions.count();
        let mut groups = split_into_groups(&mut self.episodes, output, figures, actions);
        let result = self.workers.for_each(&mut groups, should_stop, |group| {
            let OutputArrays { observations, masks, results } = &mut group.output;
            for (row, episode) in group.episodes.iter_mut().enumerate() {
                change(settings, group.first_index + row, episode)?;
                let episode = episode.as_ref().ok_or_else(not_reset)?;
                let observation = &mut observations[row * figures..][..figures];
                let mask = &mut masks[row * actions..][..actions];
                settings.encoding.observe(episode.battle().view(episode.agent), observation, mask);
                // Even at the end, where the next action is ignored: a policy cannot draw from a mask of all 0.
                mask[PASS] = 1;
                results[row] = StepResult::of(episode);
            }
            Ok(())
        });
        result.inspect_err(|_| self.episodes.fill_with(|| None))
    }
}

impl StepResult {
    #[inline]
    fn of(episode: &Episode) -> Self {
        Self {
            side: episode.agent.number(),
            reward: episode.reward(),
            is_over: episode.is_over(),
            is_forfeited: episode.forfeit.is_some(),
        }
    }
}

/// `figures` and `actions` are the lengths of an observation and of a mask.
fn split_into_groups<'a>(
    episodes: &'a mut [Option<Episode>],
    OutputArrays { mut observations, mut masks, mut results }: OutputArrays<'a>,
    figures: usize,
    actions: usize,
) -> Vec<Group<'a>> {
    let groups = episodes.chunks_mut(EPISODES_IN_A_GROUP).enumerate().map(|(number, episodes)| {
        let rows = episodes.len();
        let output = OutputArrays {
            observations: super::split_off(&mut observations, rows * figures),
            masks: super::split_off(&mut masks, rows * actions),
            results: super::split_off(&mut results, rows),
        };
        Group { first_index: number * EPISODES_IN_A_GROUP, episodes, output }
    });
    groups.collect()
}

fn not_reset() -> Error {
    Error::Input("no battle is under way; call reset first".into())
}
