//! `muster.Game`, with its two kinds `muster.Battle` and `muster.Realm`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::arguments::{Overrides, Seed, SideNumber};
use super::errors::illegal;
use super::hosting::hosted;
use super::model::{Model, Modelled};
use super::rules::{AnyRules, PyRules, RulesSource};
use super::{to_json, to_python};
use crate::core::error::Result;
use crate::core::game::{Game, Side, Winner};
use crate::games::Mode;
use crate::games::battle::engine::Battle;
use crate::games::realm::engine::Realm;
use crate::harness::bots::Entrant;
use crate::harness::logs::log::Log;
use crate::harness::offered_commands::OfferedCommands;
use crate::harness::play::Playable;
use crate::harness::tournament::folder::RunFolder;
use crate::harness::tournament::secret_seed::random_seed;

/// The screen of `str(game)` takes no more lines.
const SCREEN_LINES: usize = 60;

/// What a `Battle` and a `Realm` have in common: a game that is stepped by commands, as a person would type them.
#[pyclass(name = "Game", module = "muster", subclass)]
pub(super) struct PyGame(AnyModel);

/// Boxed, since a new object is moved several times on its way to Python.
enum AnyModel {
    Battle(Box<Model<Battle>>),
    Realm(Box<Model<Realm>>),
}

/// Evaluates `$body` with `$model` as the [`Model`] of either game.
macro_rules! with_model {
    ($any:expr, $model:ident => $body:expr) => {
        match $any {
            AnyModel::Battle($model) => $body,
            AnyModel::Realm($model) => $body,
        }
    };
}

#[pymethods]
impl PyGame {
    /// Whose command is awaited: 1 or 2, or None when the game is over.
    #[getter]
    fn to_move(&self) -> Option<u8> {
        with_model!(&self.0, model => model.game.to_move()).map(Side::number)
    }

    /// The stage that the game is in, as in `state()`.
    #[getter]
    fn phase(&self) -> &'static str {
        with_model!(&self.0, model => model.game.phase_name())
    }

    /// 1, 2 or "draw", or None until that is decided. Level-up choices may still follow.
    #[getter]
    fn winner<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let outcome = with_model!(&self.0, model => model.game.outcome());
        outcome.map(|outcome| to_python(py, &Winner(outcome.winner))).transpose()
    }

    /// The seed of the dice.
    #[getter]
    fn seed(&self) -> u64 {
        with_model!(&self.0, model => model.seed)
    }

    /// The rules of this game.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(match &self.0 {
            AnyModel::Battle(model) => AnyRules::Battle(Arc::clone(model.rules())),
            AnyModel::Realm(model) => AnyRules::Realm(Arc::clone(model.rules())),
        })
    }

    /// The legal commands of the player to move, as an external bot is offered them.
    ///
    /// In a battle they are all the orders. `Buy` appears once for each kind, with the largest count, and `Sell` and
    /// `Resign` are left out. In the realm they are a selection. `apply` accepts any legal command.
    fn legal<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        with_model!(&self.0, model => OfferedCommands::in_game(&model.game, None).try_for_each(|text| list.append(text)))?;
        Ok(list)
    }

    /// Plays a command of the player to move. If it is refused, this raises `IllegalCommand` and nothing changes.
    fn apply(&mut self, py: Python<'_>, command: &str) -> PyResult<()> {
        match &mut self.0 {
            AnyModel::Battle(model) => apply_line(model, command),
            // One command may run a whole day, or fight a battle.
            AnyModel::Realm(model) => py.detach(|| apply_line(model, command)),
        }
    }

    /// An independent copy. It rolls the same dice as the original will, unless `seed` gives it others.
    #[pyo3(signature = (seed = None))]
    fn clone<'py>(&self, py: Python<'py>, seed: Option<Seed>) -> PyResult<Bound<'py, PyAny>> {
        let mut copy = match &self.0 {
            AnyModel::Battle(model) => AnyModel::Battle(model.clone()),
            AnyModel::Realm(model) => AnyModel::Realm(model.clone()),
        };
        if let Some(Seed(seed)) = seed {
            with_model!(&mut copy, model => model.reseed(seed));
        }
        copy.into_object(py)
    }

    /// The whole state, secrets included, as `muster play --json` gives it.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        with_model!(&self.0, model => to_python(py, &model.game.state_json()))
    }

    /// The state as far as a side may know it, as an external bot gets it.
    fn view<'py>(&self, py: Python<'py>, side: SideNumber) -> PyResult<Bound<'py, PyAny>> {
        with_model!(&self.0, model => view_json(py, model, side.0))
    }

    /// What the last command caused. With a `side`, only what that side may know.
    #[pyo3(signature = (side = None))]
    fn events<'py>(&self, py: Python<'py>, side: Option<SideNumber>) -> PyResult<Bound<'py, PyAny>> {
        with_model!(&self.0, model => events_json(py, model, side.map(|side| side.0)))
    }

    /// The command that a built-in bot would give for the player to move, from what that player may know.
    ///
    /// `bot` is a shipped name or a file, with any overrides: "search:tactics.nodes=500". Without a `seed` of its own,
    /// it has the one that it would get in `muster match`.
    #[pyo3(signature = (bot = PathBuf::from("greedy"), seed = None), text_signature = "($self, bot='greedy', seed=None)")]
    fn suggest(&self, py: Python<'_>, bot: PathBuf, seed: Option<Seed>) -> PyResult<String> {
        with_model!(&self.0, model => {
            let entrant = built_in_bot(py, model, &bot.to_string_lossy())?;
            let command = py.detach(|| model.suggest(&entrant, seed.map(|seed| seed.0)))?;
            Ok(model.game.spell(command))
        })
    }

    /// The commands so far, as a log spells them.
    fn commands(&self) -> Vec<String> {
        with_model!(&self.0, model => model.commands())
    }

    /// The text of the game's log, which `muster replay` reads. A game with other dice than it began with has none.
    fn log(&self, py: Python<'_>) -> PyResult<String> {
        Ok(with_model!(&self.0, model => py.detach(|| model.log()))?)
    }

    fn __str__(&self) -> String {
        let screen = with_model!(&self.0, model => model.game.spectator_screen(model.names(), None, SCREEN_LINES));
        anstream::adapter::strip_str(&screen).to_string()
    }

    fn __repr__(&self) -> String {
        let (kind, progress) = match &self.0 {
            AnyModel::Battle(model) => ("Battle", model.game.progress_text()),
            AnyModel::Realm(model) => ("Realm", model.game.progress_text()),
        };
        format!("<muster.{kind} of seed {}, {progress}>", self.seed())
    }

    fn __copy__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.clone(py, None)
    }

    fn __deepcopy__<'py>(&self, memo: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.clone(memo.py(), None)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (PyRules, String))> {
        let unpickle = py.import("muster._native")?.getattr("unpickle_game")?;
        Ok((unpickle, (self.rules(), with_model!(&self.0, model => model.save()))))
    }
}

#[inline]
fn apply_line<G: Modelled>(model: &mut Model<G>, line: &str) -> PyResult<()> {
    let command = model.game.parse(line).map_err(illegal)?;
    model.apply(command).map_err(illegal)
}

fn view_json<'py, G: Modelled>(py: Python<'py>, model: &Model<G>, side: Side) -> PyResult<Bound<'py, PyAny>> {
    to_python(py, &G::view_json(model.game.view(side)))
}

fn events_json<'py, G: Modelled>(py: Python<'py>, model: &Model<G>, side: Option<Side>) -> PyResult<Bound<'py, PyAny>> {
    let known = model.events().iter().filter(|&&event| side.is_none_or(|side| G::reveals(event, side)));
    to_python(py, &known.map(|&event| G::event_json(model.game.rules(), event)).collect::<Vec<_>>())
}

fn built_in_bot<G: Modelled>(py: Python<'_>, model: &Model<G>, reference: &str) -> PyResult<Arc<Entrant<G>>> {
    let loaded = model.loaded_bots(reference);
    if let Some(entrant) = loaded.lock().get(reference) {
        return Ok(Arc::clone(entrant));
    }
    let rules = Arc::clone(model.rules());
    let owned_reference = reference.to_owned();
    let entrant = Arc::new(hosted(py, move || rules.load_built_in_bot(&owned_reference))?);
    loaded.lock().insert(reference.into(), Arc::clone(&entrant));
    Ok(entrant)
}

impl AnyModel {
    #[inline]
    fn into_object(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        Ok(match self {
            Self::Battle(model) => Bound::new(py, PyBattle::of(model))?.into_any(),
            Self::Realm(model) => Bound::new(py, PyRealm::of(model))?.into_any(),
        })
    }
}

fn seed_or_fresh(seed: Option<Seed>) -> u64 {
    seed.map_or_else(random_seed, |seed| seed.0)
}

fn from_log<G: Modelled>(path: &Path, commands: Option<usize>) -> Result<Box<Model<G>>> {
    Model::from_log(Log::open(path)?, commands).map(Box::new)
}

/// A battle, from its set-up to its rewards: the same game as `muster play --json --seed SEED`.
///
/// `rules` and `overrides` are as for `Rules`. Without a `seed`, it has a fresh one.
#[pyclass(name = "Battle", module = "muster", extends = PyGame)]
pub(super) struct PyBattle;

#[pymethods]
impl PyBattle {
    #[new]
    #[pyo3(signature = (rules = RulesSource::default_of(Mode::Battle), seed = None, *, overrides = None))]
    #[pyo3(text_signature = "(rules='classic', seed=None, *, overrides=None)")]
    fn new(
        py: Python<'_>,
        rules: RulesSource,
        seed: Option<Seed>,
        overrides: Option<Overrides>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let rules = PyRules::new(py, rules, overrides, None)?.of_battle()?;
        Ok(Self::of(Box::new(Model::new(rules, seed_or_fresh(seed))?)))
    }

    /// The battle of a `state`: a whole one, a side's view, or what an external bot is sent. Its dice are of `seed`.
    ///
    /// In a view of the set-up, a drawn army stands in for the other player's secret one.
    #[staticmethod]
    #[pyo3(signature = (rules, state, seed = None))]
    fn from_state<'py>(
        rules: RulesSource,
        state: &Bound<'py, PyAny>,
        seed: Option<Seed>,
    ) -> PyResult<Bound<'py, Self>> {
        let py = state.py();
        let rules = PyRules::new(py, rules, None, None)?.of_battle()?;
        Bound::new(py, Self::of(Box::new(Model::from_state(rules, to_json(state)?, seed_or_fresh(seed))?)))
    }

    /// The battle in a log's file, after all its commands or the first so many. A changed log raises `CheckFailed`.
    #[staticmethod]
    #[pyo3(signature = (path, commands = None))]
    fn from_log(py: Python<'_>, path: PathBuf, commands: Option<usize>) -> PyResult<Bound<'_, Self>> {
        Bound::new(py, Self::of(hosted(py, move || from_log(&path, commands))?))
    }

    /// What a side's living creatures cost, which decides the battle at the round limit. It is 0 in the set-up.
    fn worth(this: PyRef<'_, Self>, side: SideNumber) -> i64 {
        this.as_super().battle().game.field().worth(side.0)
    }
}

impl PyBattle {
    #[inline]
    pub(super) fn of(model: Box<Model<Battle>>) -> PyClassInitializer<Self> {
        PyClassInitializer::from(PyGame(AnyModel::Battle(model))).add_subclass(Self)
    }
}

impl PyGame {
    /// Of the base of a [`PyBattle`].
    pub(super) fn battle(&self) -> &Model<Battle> {
        let AnyModel::Battle(model) = &self.0 else { unreachable!("a Battle is made from a battle") };
        model
    }
}

/// A game of the realm: the same as `muster play --json --mode realm --seed SEED`.
///
/// `rules`, `overrides` and `map` are as for `Rules`. Without a `seed`, it has a fresh one.
#[pyclass(name = "Realm", module = "muster", extends = PyGame)]
pub(super) struct PyRealm;

#[pymethods]
impl PyRealm {
    #[new]
    #[pyo3(signature = (rules = RulesSource::default_of(Mode::Realm), seed = None, *, overrides = None, map = None))]
    #[pyo3(text_signature = "(rules='realm', seed=None, *, overrides=None, map=None)")]
    fn new(
        py: Python<'_>,
        rules: RulesSource,
        seed: Option<Seed>,
        overrides: Option<Overrides>,
        map: Option<PathBuf>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let rules = PyRules::new(py, rules, overrides, map)?.of_realm()?;
        let seed = seed_or_fresh(seed);
        Ok(Self::of(Box::new(py.detach(|| Model::new(rules, seed))?)))
    }

    /// The game in a log's file, after all its commands or the first so many. A changed log raises `CheckFailed`.
    #[staticmethod]
    #[pyo3(signature = (path, commands = None))]
    fn from_log(py: Python<'_>, path: PathBuf, commands: Option<usize>) -> PyResult<Bound<'_, Self>> {
        Bound::new(py, Self::of(hosted(py, move || from_log(&path, commands))?))
    }
}

impl PyRealm {
    fn of(model: Box<Model<Realm>>) -> PyClassInitializer<Self> {
        PyClassInitializer::from(PyGame(AnyModel::Realm(model))).add_subclass(Self)
    }
}

/// Pickles name this function, so it keeps its name and its arguments.
#[pyfunction]
pub(super) fn unpickle_game<'py>(py: Python<'py>, rules: &PyRules, saved: &str) -> PyResult<Bound<'py, PyAny>> {
    let model = py.detach(|| match &rules.0 {
        AnyRules::Battle(rules) => Model::restore(Arc::clone(rules), saved).map(Box::new).map(AnyModel::Battle),
        AnyRules::Realm(rules) => Model::restore(Arc::clone(rules), saved).map(Box::new).map(AnyModel::Realm),
    });
    model?.into_object(py)
}

/// One game of a run, after all its commands or the first so many.
#[pyfunction]
pub(super) fn game_of_run(
    py: Python<'_>,
    folder: PathBuf,
    number: u64,
    commands: Option<usize>,
) -> PyResult<Bound<'_, PyAny>> {
    let model = hosted(py, move || {
        let run = RunFolder::existing(&folder)?;
        match Mode::of_run(&run)? {
            Mode::Battle => Model::from_log(run.log(number)?, commands).map(Box::new).map(AnyModel::Battle),
            Mode::Realm => Model::from_log(run.log(number)?, commands).map(Box::new).map(AnyModel::Realm),
        }
    });
    model?.into_object(py)
}
