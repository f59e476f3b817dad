//! `muster.Game`, and opening a stored game of either kind.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::arguments::{BuiltInBot, Count, Seed, SideNumber};
use super::battle::PyBattle;
use super::errors::illegal;
use super::forward_model::{ForwardModel, PythonGame};
use super::hosting::hosted;
use super::realm::PyRealm;
use super::rules::{AnyRules, PyRules};
use super::to_python;
use crate::core::game::{Game, Side, Winner};
use crate::games::Mode;
use crate::games::battle::engine::Battle;
use crate::games::realm::engine::Realm;
use crate::harness::bots::Entrant;
use crate::harness::logs::log::Log;
use crate::harness::offered_commands::OfferedCommands;
use crate::harness::play::Playable;
use crate::harness::tournament::folder::RunFolder;

/// The screen of `str(game)` takes no more lines.
const SCREEN_LINES: usize = 60;

/// What a `Battle` and a `Realm` have in common: a game that is stepped by commands, as a person would type them.
#[pyclass(name = "Game", module = "muster", subclass)]
pub(super) struct PyGame(pub(super) AnyModel);

/// Boxed, since a new object is moved several times on its way to Python.
pub(super) enum AnyModel {
    Battle(Box<ForwardModel<Battle>>),
    Realm(Box<ForwardModel<Realm>>),
}

/// Evaluates `$body` with `$model` as the [`ForwardModel`] of either game.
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
    /// it has the one that it would get in `muster match` against another bot.
    #[pyo3(signature = (bot = BuiltInBot("greedy".into()), seed = None), text_signature = "($self, bot='greedy', seed=None)")]
    fn suggest(&self, py: Python<'_>, bot: BuiltInBot, seed: Option<Seed>) -> PyResult<String> {
        with_model!(&self.0, model => {
            let entrant = built_in_bot(py, model, &bot.0)?;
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
fn apply_line<G: PythonGame>(model: &mut ForwardModel<G>, line: &str) -> PyResult<()> {
    let command = model.game.parse(line).map_err(illegal)?;
    model.apply(command).map_err(illegal)
}

fn view_json<'py, G: PythonGame>(py: Python<'py>, model: &ForwardModel<G>, side: Side) -> PyResult<Bound<'py, PyAny>> {
    to_python(py, &G::view_json(model.game.view(side)))
}

fn events_json<'py, G: PythonGame>(
    py: Python<'py>,
    model: &ForwardModel<G>,
    side: Option<Side>,
) -> PyResult<Bound<'py, PyAny>> {
    let known = model.events().iter().filter(|&&event| side.is_none_or(|side| G::reveals(event, side)));
    to_python(py, &known.map(|&event| G::event_json(model.game.rules(), event)).collect::<Vec<_>>())
}

fn built_in_bot<G: PythonGame>(py: Python<'_>, model: &ForwardModel<G>, reference: &str) -> PyResult<Arc<Entrant<G>>> {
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

impl PyGame {
    /// Call it only on the base object of a [`PyBattle`].
    pub(super) fn battle(&self) -> &ForwardModel<Battle> {
        let AnyModel::Battle(model) = &self.0 else { unreachable!("a Battle is made from a battle") };
        model
    }
}

pub(super) fn open_log<G: PythonGame>(
    py: Python<'_>,
    path: PathBuf,
    commands: Option<Count>,
) -> PyResult<Box<ForwardModel<G>>>
where
    ForwardModel<G>: Send,
{
    hosted(py, move || ForwardModel::from_log(Log::open(&path)?, commands.map(|commands| commands.0)).map(Box::new))
}

/// Pickles name this function, so it keeps its name and its arguments.
#[pyfunction]
pub(super) fn unpickle_game<'py>(py: Python<'py>, rules: &PyRules, saved: &str) -> PyResult<Bound<'py, PyAny>> {
    let model = py.detach(|| match &rules.0 {
        AnyRules::Battle(rules) => {
            ForwardModel::from_saved(Arc::clone(rules), saved).map(Box::new).map(AnyModel::Battle)
        }
        AnyRules::Realm(rules) => ForwardModel::from_saved(Arc::clone(rules), saved).map(Box::new).map(AnyModel::Realm),
    });
    model?.into_object(py)
}

/// One game of a run, after all its commands or the first so many.
#[pyfunction]
pub(super) fn game_of_run(
    py: Python<'_>,
    folder: PathBuf,
    number: Count,
    commands: Option<Count>,
) -> PyResult<Bound<'_, PyAny>> {
    let model = hosted(py, move || {
        let run = RunFolder::existing(&folder)?;
        let number = number.0 as u64;
        let commands = commands.map(|commands| commands.0);
        match Mode::of_run(&run)? {
            Mode::Battle => ForwardModel::from_log(run.log(number)?, commands).map(Box::new).map(AnyModel::Battle),
            Mode::Realm => ForwardModel::from_log(run.log(number)?, commands).map(Box::new).map(AnyModel::Realm),
        }
    });
    model?.into_object(py)
}
