//! The positions of a run's games as arrays, with the order that was given in each and how the game ended.

use super::episode::reward_of;
use super::workers::Workers;
use super::{Encoding, split_off};
use crate::core::error::{Error, Result};
use crate::core::game::{Game, Side};
use crate::games::battle::engine::Battle;
use crate::harness::logs::archive::Archive;
use crate::harness::logs::archived_games::{ArchivedGame, ArchivedGames};
use crate::harness::logs::header::Ruleset;

/// A thread takes so many games at once.
const GAMES_IN_A_GROUP: usize = 8;

/// Arrays with a row for each position.
pub(crate) struct PositionRows<'a> {
    pub(crate) observations: &'a mut [f32],
    /// Only if they are wanted.
    pub(crate) masks: Option<&'a mut [i8]>,
    pub(crate) actions: &'a mut [i64],
    pub(crate) outcomes: &'a mut [i8],
    pub(crate) sides: &'a mut [i8],
    pub(crate) games: &'a mut [i64],
}

/// Goes through a run once, in parts: [`Export::read`] tells the size of the next, and [`Export::write`] fills it in.
pub(crate) struct Export {
    encoding: Encoding,
    archive: ArchivedGames<Battle>,
    /// Those that have been read, and not yet written.
    games: Vec<ArchivedGame<Battle>>,
    workers: Workers,
}

impl Export {
    pub(crate) fn new(archive: Archive, ruleset: Ruleset<Battle>, threads: usize) -> Result<Self> {
        Ok(Self {
            encoding: Encoding::new(&ruleset.rules)?,
            archive: ArchivedGames::new(archive, ruleset),
            games: Vec::new(),
            workers: Workers::new(threads)?,
        })
    }

    /// Reads whole games until they have `wanted` positions or the run ends. Returns how many they have.
    pub(crate) fn read(&mut self, wanted: usize, should_stop: &mut dyn FnMut() -> bool) -> Result<usize> {
        self.games.clear();
        let mut positions = 0;
        while positions < wanted
            && let Some(game) = self.archive.next_game()?
        {
            if should_stop() {
                return Err(Error::Interrupted);
            }
            positions += positions_in(&game);
            self.games.push(game);
        }
        Ok(positions)
    }

    /// Replays the games that were read last, and checks each against its hash.
    pub(crate) fn write(&self, mut rows: PositionRows<'_>, should_stop: &mut dyn FnMut() -> bool) -> Result<()> {
        let Self { encoding, archive, .. } = self;
        let with_rows =
            |games: &'_ [ArchivedGame<Battle>]| rows.split_off(games.iter().map(positions_in).sum(), encoding);
        let groups = self.games.chunks(GAMES_IN_A_GROUP);
        let mut groups: Vec<_> = groups.clone().zip(groups.map(with_rows)).collect();
        self.workers.for_each(&mut groups, should_stop, |(games, rows)| {
            games.iter().try_for_each(|game| {
                let own_rows = rows.split_off(positions_in(game), encoding);
                write_game(game, encoding, own_rows).ok_or_else(|| archive.damaged(game.number))
            })
        })
    }
}

impl<'a> PositionRows<'a> {
    fn split_off(&mut self, rows: usize, encoding: &Encoding) -> Self {
        Self {
            observations: split_off(&mut self.observations, rows * encoding.observation.length()),
            masks: self.masks.as_mut().map(|masks| split_off(masks, rows * encoding.actions.count())),
            actions: split_off(&mut self.actions, rows),
            outcomes: split_off(&mut self.outcomes, rows),
            sides: split_off(&mut self.sides, rows),
            games: split_off(&mut self.games, rows),
        }
    }
}

fn positions_in(game: &ArchivedGame<Battle>) -> usize {
    game.entries.iter().filter(|entry| entry.command().is_some_and(|command| command.is_order())).count()
}

/// `None` if the game does not replay to its hash.
fn write_game(game: &ArchivedGame<Battle>, encoding: &Encoding, mut rows: PositionRows<'_>) -> Option<()> {
    let mut row = 0;
    let end = game.replay(|battle, command| {
        if !command.is_order() || battle.check(command).is_err() {
            return;
        }
        let field = battle.field();
        let mover = field.position.turn.side;
        encoding.observation.write(field, mover, split_off(&mut rows.observations, encoding.observation.length()));
        if let Some(masks) = &mut rows.masks {
            let mask = split_off(masks, encoding.actions.count());
            mask.fill(0);
            encoding.actions.mark_legal(field, mask);
        }
        rows.actions[row] = encoding.actions.action_of(field, command) as i64;
        rows.sides[row] = mover.number() as i8;
        row += 1;
    })?;
    let winner = end.outcome()?.winner;
    for (outcome, &side) in rows.outcomes.iter_mut().zip(&*rows.sides) {
        *outcome = reward_of(Side::numbered(side.into())?, winner);
    }
    rows.games.fill(game.number as i64);
    Some(())
}
