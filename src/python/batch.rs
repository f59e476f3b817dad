//! What all the environments are built on.

use std::sync::{Arc, Mutex, PoisonError};

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray2};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use super::arguments::{BuiltInBot, Count, Seed, SideNumber};
use super::battle::PyBattle;
use super::encoding::{ObservationAndMask, observe};
use super::errors::illegal;
use super::forward_model::{ForwardModel, LoadedRules};
use super::hosting::hosted;
use super::rules::PyRules;
use super::signals::interruptibly;
use crate::core::error::Result;
use crate::core::game::Side;
use crate::games::battle;
use crate::games::battle::engine::Battle;
use crate::games::battle::environment::Encoding;
use crate::games::battle::environment::armies::Armies;
use crate::games::battle::environment::batch::{Batch, OutputArrays, Restart, StepResult};
use crate::games::battle::environment::episode::{Episode, EpisodeSettings};
use crate::harness::bots::Entrant;

/// For each episode: the observation's side, the reward, whether it is over, and whether by an illegal action.
type ResultArrays<'py> =
    (Bound<'py, PyArray1<i8>>, Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<bool>>);

#[pyclass(name = "Batch", module = "muster._native")]
pub(super) struct PyBatch {
    rules: Arc<LoadedRules<Battle>>,
    /// Never locked: the mutex only lets bots be in an object that Python's threads may share.
    batch: Mutex<Batch>,
}

#[pymethods]
impl PyBatch {
    /// Without an `opponent`, the agent plays both sides.
    #[new]
    fn new(
        py: Python<'_>,
        rules: &PyRules,
        size: usize,
        opponent: Option<BuiltInBot>,
        side: Option<SideNumber>,
        threads: Count,
    ) -> PyResult<Self> {
        let rules = rules.of_battle()?;
        let opponents_rules = Arc::clone(&rules);
        let load = |BuiltInBot(reference)| hosted(py, move || load_opponent(&opponents_rules, &reference));
        let opponent = opponent.map(load).transpose()?;
        let settings = EpisodeSettings {
            encoding: Encoding::new(&rules.ruleset.rules)?,
            rules: Arc::clone(&rules.ruleset.rules),
            armies: Armies::Each([None, None]),
            side: if opponent.is_some() { side.map(|side| side.0) } else { Some(Side::One) },
            opponent,
        };
        Ok(Self { rules, batch: Mutex::new(Batch::new(settings, size, threads.0)?) })
    }

    /// For the episodes to come: the agent's and its opponent's, or without them one drawn army for both.
    fn set_armies(&mut self, armies: Option<[Option<String>; 2]>) -> PyResult<()> {
        let settings = &mut self.batch().settings;
        settings.armies = match &armies {
            Some(texts) => Armies::given(texts.each_ref().map(Option::as_deref), &settings.rules)?,
            None => Armies::Same,
        };
        Ok(())
    }

    /// Begins the `chosen` episodes anew, each from its seed, or without one as the next of its sequence.
    fn reset<'py>(
        &mut self,
        chosen: Vec<bool>,
        seeds: Vec<Option<Seed>>,
        observations: PyReadwriteArray2<'py, f32>,
        masks: PyReadwriteArray2<'py, i8>,
    ) -> PyResult<ResultArrays<'py>> {
        self.check_length("reset_mask", chosen.len())?;
        self.check_length("seed", seeds.len())?;
        let restart = |(is_chosen, seed): (bool, Option<Seed>)| match (is_chosen, seed) {
            (false, _) => Restart::Keep,
            (true, None) => Restart::Next,
            (true, Some(Seed(seed))) => Restart::Seeded(seed),
        };
        let restarts: Vec<Restart> = chosen.into_iter().zip(seeds).map(restart).collect();
        self.advance(observations, masks, |batch, output, should_stop| batch.reset(&restarts, output, should_stop))
    }

    fn step<'py>(
        &mut self,
        actions: PyReadonlyArray1<'py, i64>,
        observations: PyReadwriteArray2<'py, f32>,
        masks: PyReadwriteArray2<'py, i8>,
    ) -> PyResult<ResultArrays<'py>> {
        let actions = self.read_actions(&actions)?;
        self.advance(observations, masks, |batch, output, should_stop| batch.step(&actions, output, should_stop))
    }

    /// Raises `IllegalCommand` if any of the actions would forfeit.
    fn check(&mut self, actions: PyReadonlyArray1<'_, i64>) -> PyResult<()> {
        let actions = self.read_actions(&actions)?;
        self.batch().first_illegal(&actions)?.map_or(Ok(()), |cause| Err(illegal(cause)))
    }

    fn draw_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let batch = self.batch();
        let mut actions = vec![0; batch.size()];
        py.detach(|| batch.draw_actions(&mut actions))?;
        Ok(PyArray1::from_vec(py, actions))
    }

    fn observe<'py>(&mut self, py: Python<'py>, index: i64, side: SideNumber) -> PyResult<ObservationAndMask<'py>> {
        let batch = &*self.batch();
        observe(py, &batch.settings.encoding, episode(batch, index)?.battle(), side)
    }

    /// Why an episode's last action was illegal, if it was.
    fn forfeit(&mut self, index: i64) -> PyResult<Option<String>> {
        Ok(episode(self.batch(), index)?.forfeit.clone())
    }

    fn battle<'py>(&mut self, py: Python<'py>, index: i64) -> PyResult<Bound<'py, PyBattle>> {
        let rules = Arc::clone(&self.rules);
        Bound::new(py, PyBattle::of(Box::new(ForwardModel::of_episode(rules, episode(self.batch(), index)?)?)))
    }
}

impl PyBatch {
    fn batch(&mut self) -> &mut Batch {
        self.batch.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn check_length(&mut self, argument: &str, length: usize) -> PyResult<()> {
        let size = self.batch().size();
        if length == size {
            return Ok(());
        }
        Err(PyValueError::new_err(format!(
            "{argument} must have an entry for each of {size} environments, not {length}"
        )))
    }

    /// A copy, which no other thread of Python's can change between its check and its use.
    fn read_actions(&mut self, actions: &PyReadonlyArray1<'_, i64>) -> PyResult<Vec<i64>> {
        let actions = actions.as_slice()?;
        self.check_length("actions", actions.len())?;
        Ok(actions.to_vec())
    }

    fn advance<'py>(
        &mut self,
        mut observations: PyReadwriteArray2<'py, f32>,
        mut masks: PyReadwriteArray2<'py, i8>,
        change: impl FnOnce(&mut Batch, OutputArrays<'_>, &mut dyn FnMut() -> bool) -> Result<()> + Send,
    ) -> PyResult<ResultArrays<'py>> {
        let py = observations.py();
        let batch = self.batch();
        let mut results = vec![StepResult::default(); batch.size()];
        let output = OutputArrays {
            observations: observations.as_slice_mut()?,
            masks: masks.as_slice_mut()?,
            results: &mut results,
        };
        interruptibly(py, |should_stop| change(batch, output, should_stop))?;
        Ok((
            PyArray1::from_iter(py, results.iter().map(|result| result.side as i8)),
            PyArray1::from_iter(py, results.iter().map(|result| result.reward.into())),
            PyArray1::from_iter(py, results.iter().map(|result| result.is_over)),
            PyArray1::from_iter(py, results.iter().map(|result| result.is_forfeited)),
        ))
    }
}

/// As in a list, an index below 0 counts from the end.
fn episode(batch: &Batch, index: i64) -> PyResult<&Episode> {
    let size = batch.size() as i64;
    if !(-size..size).contains(&index) {
        return Err(PyIndexError::new_err(format!("the environments run from 0 to {}, not {index}", size - 1)));
    }
    Ok(batch.episode(index.rem_euclid(size) as usize)?)
}

fn load_opponent(rules: &LoadedRules<Battle>, reference: &str) -> Result<Entrant> {
    let reason = "the environment gives each side its army and its hero";
    let unused = battle::LISTING.bot_reader().setup_and_career_keys(reason);
    let opponent = rules.load_built_in_bot(reference)?;
    opponent.check_overrides(&unused).map(|()| opponent)
}
