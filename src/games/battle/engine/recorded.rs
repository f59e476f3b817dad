//! The battle as logs see it. The words hashed here are part of the log format: `docs/logs.md` lists them.

use super::position::Position;
use super::{Battle, Career, Cell, Command, Phase, Rules};
use crate::core::error::Result;
use crate::core::game::{Game, Reason, Recorded, Side, StateHash};
use crate::core::input::fields::Fields;
use crate::core::input::node::Node;

// The first byte of an abbreviated order.
const MOVE: u8 = 0;
const ATTACK: u8 = 1;
const CAST: u8 = 2;

impl Recorded for Battle {
    const NAME: &'static str = "battle";
    const RULES_FORMAT: u32 = super::rules::FORMAT as u32;

    fn read_rules(node: &Node) -> Result<Rules> {
        Rules::read(node)
    }

    fn rules_document(rules: &Rules) -> serde_json::Value {
        rules.document()
    }

    fn read_career(_: &Self::Rules, fields: &mut Fields<'_>) -> Career {
        Career::read(fields)
    }

    fn career_fields(career: &Career) -> impl IntoIterator<Item = (&'static str, i64)> {
        career.fields()
    }

    #[inline]
    fn digest(&self, command: Option<Command>, hash: &mut StateHash) {
        let position = &self.state.position;
        let mover = self.to_move().map_or(0, Side::number);
        hash.word(command.map_or(0, command_word) | phase_code(self.phase()) << 56 | u64::from(mover) << 60);
        if self.phase() == Phase::Battle {
            hash.word(u64::from(position.turn.round) | u64::from(position.turn.orders_left) << 32);
            hash.word(position.mana[0] as u64 | (position.mana[1] as u64) << 32);
        } else {
            digest_players(self, hash);
        }
        // For speed, a move hashes only the pieces with a condition. The command word already holds its two cells.
        let is_move =
            matches!(command, Some(Command::Move(..))) && self.phase() == Phase::Battle && !position.has_extras();
        let hashed_pieces = if is_move { position.afflicted } else { position.alive };
        for id in hashed_pieces {
            let piece = &position.pieces[id];
            hash.word(piece.health as u64 | (piece.cell.index() as u64) << 48 | (id.index() as u64) << 56);
        }
        for id in position.afflicted {
            let piece = &position.pieces[id];
            hash.word(u64::from(piece.frozen) | u64::from(piece.stunned) << 32);
            hash.word(u64::from(piece.shield) | u64::from(piece.poison_turns) << 32);
            hash.word(piece.poison as u64 | (id.index() as u64) << 56);
        }
        if position.has_extras() {
            position.for_each_extras_word(|word| hash.word(word));
        }
    }

    #[inline]
    fn abbreviate(command: Command) -> Option<[u8; 3]> {
        match command {
            Command::Move(from, to) => Some([MOVE, from.index() as u8, to.index() as u8]),
            Command::Attack(from, target) => Some([ATTACK, from.index() as u8, target.index() as u8]),
            Command::Cast(spell, target) => Some([CAST, spell.0.try_into().ok()?, target.index() as u8]),
            _ => None,
        }
    }

    fn expand(rules: &Rules, [verb, first, second]: [u8; 3]) -> Option<Command> {
        let from = Cell::from_index(first);
        let target = Cell::from_index(second);
        match verb {
            MOVE => Some(Command::Move(from, target)),
            ATTACK => Some(Command::Attack(from, target)),
            CAST => Some(Command::Cast(rules.spells().nth(first.into())?, target)),
            _ => None,
        }
    }
}

impl Position {
    /// Gives the extras as words for a hash.
    #[inline(never)]
    pub(crate) fn for_each_extras_word(&self, mut visit: impl FnMut(u64)) {
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let round = &self.round_state;
        visit(pair(self.turn.acted.bits(), round.active.map_or(0, |number| u32::from(number) + 1)));
        visit(pair(round.waited.bits(), round.defending.bits()));
        for id in self.alive {
            let extras = &self.extras[id];
            let uses: u64 = extras.uses.into_iter().map(u64::from).sum();
            let counters = u64::from(self.pieces[id].mana) << 24 | u64::from(extras.retaliations as u8) << 40;
            visit(u64::from(extras.shots.unwrap_or(0)) | counters | uses << 48);
            for held in extras.statuses.as_slice() {
                visit(pair(held.strength() as u32, held.turns().unwrap_or(0) | u32::from(held.status().0) << 16));
            }
        }
    }
}

fn digest_players(battle: &Battle, hash: &mut StateHash) {
    for player in &battle.state.players {
        hash.word(player.purse as u64);
        let Career { gold, level, experience, next_level, crit_points, mana_points, unspent_points } = player.career;
        let small_figures = [level, crit_points, mana_points, unspent_points];
        hash.word(small_figures.into_iter().fold(0, |word, figure| word << 16 | u64::from(figure)));
        for figure in [gold, experience, next_level] {
            hash.word(figure as u64);
        }
    }
    hash.word(battle.outcome().map_or(0, |outcome| {
        let reason = match outcome.reason {
            Reason::Annihilation => 1,
            Reason::RoundLimit => 2,
            Reason::Resignation => 3,
            Reason::Forfeit => 4,
            Reason::Conquest => 5,
            Reason::Objective => 6,
        };
        reason << 8 | u64::from(outcome.winner.map_or(0, Side::number))
    }));
}

fn phase_code(phase: Phase) -> u64 {
    match phase {
        Phase::Race => 0,
        Phase::Buy => 1,
        Phase::Hero => 2,
        Phase::Battle => 3,
        Phase::LevelUp => 4,
        Phase::Over => 5,
    }
}

#[inline]
fn command_word(command: Command) -> u64 {
    let cell = Cell::index;
    let (verb, first, second) = match command {
        Command::Race(race) => (1, race.index(), 0),
        Command::Buy(count, unit) => (2, unit.index(), count as usize),
        Command::Sell(count, unit) => (3, unit.index(), count as usize),
        Command::Upgrade(unit) => (4, unit.index(), 0),
        Command::Done => (5, 0, 0),
        Command::Hero(hero) => (6, hero.index(), 0),
        Command::Move(from, to) => (7, cell(from), cell(to)),
        Command::Attack(from, target) => (8, cell(from), cell(target)),
        Command::Cast(spell, target) => (9, spell.index(), cell(target)),
        Command::Pass => (10, 0, 0),
        Command::Resign => (11, 0, 0),
        Command::Improve(super::Improvement::Crit) => (12, 0, 0),
        Command::Improve(super::Improvement::Mana) => (12, 1, 0),
        Command::Conjure(spell, from, target) => (13, spell.index(), cell(from) << 8 | cell(target)),
        Command::Wait => (14, 0, 0),
        Command::Defend => (15, 0, 0),
        Command::CastTo(spell, from, target, to) => {
            (16, spell.index(), from.map_or(0, |from| cell(from) + 1) << 16 | cell(target) << 8 | cell(to))
        }
    };
    verb | (first as u64) << 8 | (second as u64) << 24
}
