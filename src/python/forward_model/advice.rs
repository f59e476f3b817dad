//! What a built-in bot would do in a game.

use std::sync::{Arc, Mutex, PoisonError};

use super::history::Step;
use super::{ForwardModel, LoadedBots, PythonGame};
use crate::core::error::{Error, Result};
use crate::core::game::{Side, ignore_event};
use crate::games::shipped::BOTS;
use crate::harness::bots::reference::BotReference;
use crate::harness::bots::{Bot, Entrant, Seat};

/// A game keeps no more. A caller who asks with ever new seeds would otherwise fill the memory.
const MOST_ADVISERS: usize = 8;

/// The bots that keep plans, each as far as it has followed the game.
pub(super) struct Advisers<G: PythonGame>(Mutex<Vec<Adviser<G>>>);

impl<G: PythonGame> Default for Advisers<G> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

struct Adviser<G: PythonGame> {
    entrant: Arc<Entrant<G>>,
    seat: Seat,
    bot: Box<dyn Bot<G>>,
    /// A copy of the game after the steps that the bot has followed.
    game: G,
    steps_followed: usize,
    /// What the bot has chosen in that game. Choosing again could change its plans.
    advice: Option<G::Command>,
}

impl<G: PythonGame> ForwardModel<G> {
    /// Where a bot of this reference is kept once it has been loaded.
    pub(in crate::python) fn loaded_bots(&self, reference: &str) -> &LoadedBots<G> {
        let is_shipped = BOTS.has(BotReference::parse(reference).name_or_path);
        if is_shipped { &self.origin.rules.shipped_bots } else { &self.origin.users_bots }
    }

    /// The command that a bot would give in the seat of the player to move. Without a seed, it has that seat's.
    pub(in crate::python) fn suggest(&self, entrant: &Arc<Entrant<G>>, seed: Option<u64>) -> Result<G::Command> {
        let side = self.game.to_move().ok_or_else(|| Error::Input("the game is over".into()))?;
        let usual = Seat::new(self.seed, side, 0);
        let seat = Seat { seed: seed.unwrap_or(usual.seed), ..usual };
        if !G::BOTS_KEEP_PLANS {
            return Ok(decide(&mut *entrant.bot(seat), &self.game, side));
        }
        let mut advisers = self.advisers.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_wanted = |known: &Adviser<G>| {
            Arc::ptr_eq(&known.entrant, entrant) && known.seat.side == side && known.seat.seed == seat.seed
        };
        let mut adviser = match advisers.iter().position(is_wanted) {
            Some(place) => advisers.remove(place),
            None => Adviser::new(entrant, seat, self.origin.first_game()?),
        };
        self.history.since(adviser.steps_followed).for_each(|step| adviser.follow(step));
        adviser.steps_followed = self.history.length();
        let advice = *adviser.advice.get_or_insert_with(|| decide(&mut *adviser.bot, &adviser.game, side));
        advisers.insert(0, adviser);
        advisers.truncate(MOST_ADVISERS);
        Ok(advice)
    }
}

impl<G: PythonGame> Adviser<G> {
    fn new(entrant: &Arc<Entrant<G>>, seat: Seat, game: G) -> Self {
        Self { entrant: Arc::clone(entrant), seat, bot: entrant.bot(seat), game, steps_followed: 0, advice: None }
    }

    fn follow(&mut self, step: &Step<G>) {
        let entry = match step {
            Step::Played(entry, _) => entry,
            Step::Reseeded(seed) => return self.game.reseed(*seed),
        };
        let advice = self.advice.take();
        if self.game.to_move() == Some(self.seat.side)
            && let Some(given) = entry.command().filter(|&given| Some(given) != advice)
        {
            self.bot.recall(self.game.view(self.seat.side), given);
        }
        entry.apply(&mut self.game, &mut ignore_event).expect("the same entries give the same game");
    }
}

fn decide<G: PythonGame>(bot: &mut dyn Bot<G>, game: &G, side: Side) -> G::Command {
    bot.decide(game.view(side)).expect("a built-in bot has a command")
}
