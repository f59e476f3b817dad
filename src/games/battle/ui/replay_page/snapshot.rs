//! A state as one row of numbers, so that a step need hold only those that changed.

use std::collections::HashMap;

use serde::Serialize;

use crate::core::game::{Game, Side};
use crate::games::battle::engine::{Battle, Piece, PieceKind};

const GAME_FIELDS: [&str; 2] = ["round", "toMove"];
const PLAYER_FIELDS: [&str; 4] = ["worth", "mana", "fullMana", "race"];
const PIECE_FIELDS: [&str; 16] = [
    "kind",
    "x",
    "y",
    "count",
    "health",
    "frozen",
    "stunned",
    "shield",
    "poison",
    "poisonTurns",
    "attack",
    "armor",
    "range",
    "stamina",
    "firstCount",
    "firstHealth",
];
const KIND: usize = 0;
const COUNT: usize = 3;
const HEALTH: usize = 4;

/// The row is the game's fields, each player's, and then each piece's. It starts as all zeros.
#[derive(Serialize)]
pub(super) struct Layout {
    game: &'static [&'static str],
    player: &'static [&'static str],
    piece: &'static [&'static str],
}

pub(super) const LAYOUT: Layout = Layout { game: &GAME_FIELDS, player: &PLAYER_FIELDS, piece: &PIECE_FIELDS };

/// A side's creature, hero or race. The fields `kind` and `race` count these from 1, and 0 is none.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Kind {
    side: u8,
    name: String,
    hero: bool,
}

type PieceRow = [i64; PIECE_FIELDS.len()];

#[derive(Default)]
pub(super) struct Snapshot {
    row: Vec<i64>,
    /// The pieces as they entered the battle, by id.
    deployed: Vec<(Piece, i64)>,
    kinds: Vec<Kind>,
    kind_numbers: HashMap<Kind, i64>,
}

impl Snapshot {
    /// Moves on to this state, and gives the index and the new value of each number that changed.
    pub(super) fn update(&mut self, game: &Battle) -> Vec<i64> {
        let mut row = vec![game.round().into(), game.to_move().map_or(0, Side::number).into()];
        for side in Side::BOTH {
            row.extend(self.player(game, side));
        }
        row.extend(if game.round() == 0 { self.recruits(game) } else { self.fighters(game) }.as_flattened());
        let length = row.len().max(self.row.len());
        row.resize(length, 0);
        self.row.resize(length, 0);
        let changed = (0..length).filter(|&index| row[index] != self.row[index]);
        let changes = changed.flat_map(|index| [index as i64, row[index]]).collect();
        self.row = row;
        changes
    }

    pub(super) fn into_kinds(self) -> Vec<Kind> {
        self.kinds
    }

    fn player(&mut self, game: &Battle, side: Side) -> [i64; PLAYER_FIELDS.len()] {
        let (rules, player, field) = (game.rules(), game.player(side), game.field());
        let worth = match game.round() {
            0 => player.army.iter().map(|stack| i64::from(stack.count) * rules[stack.unit].price).sum(),
            _ => field.worth(side),
        };
        let full_mana = field.lineup.casters[side].as_ref().map_or(0, |caster| caster.full_mana);
        let race = player.race.map_or(0, |race| self.kind_number(side, rules.race_name(race), false));
        [worth, game.view(side).mana(side), full_mana, race]
    }

    /// What has been bought and picked, before there is a board.
    fn recruits(&mut self, game: &Battle) -> Vec<PieceRow> {
        let mut rows = Vec::new();
        for side in Side::BOTH {
            let player = game.player(side);
            let stacks = player.army.iter().map(|stack| (&game.rules()[stack.unit].name, stack.count, false));
            for (name, count, hero) in stacks.chain(player.hero.map(|hero| (&game.rules()[hero].name, 1, true))) {
                let mut row = PieceRow::default();
                (row[KIND], row[COUNT]) = (self.kind_number(side, name, hero), count.into());
                rows.push(row);
            }
        }
        rows
    }

    /// Every piece of the battle. A fallen one stays, with a count of 0.
    fn fighters(&mut self, game: &Battle) -> Vec<PieceRow> {
        if self.deployed.is_empty() {
            for piece in game.pieces() {
                let hero = matches!(piece.kind, PieceKind::Hero(_));
                let kind = self.kind_number(piece.side, piece.kind.name(game.rules()), hero);
                self.deployed.push((piece, kind));
            }
            self.deployed.sort_by_key(|(piece, _)| piece.id);
        }
        let living: Vec<Piece> = game.pieces().collect();
        let row = |(first, kind): &(Piece, i64)| match living.iter().find(|piece| piece.id == first.id) {
            Some(piece) => piece_row(*kind, piece, first),
            None => {
                let mut row = piece_row(*kind, first, first);
                (row[COUNT], row[HEALTH]) = (0, 0);
                row
            }
        };
        self.deployed.iter().map(row).collect()
    }

    fn kind_number(&mut self, side: Side, name: &str, hero: bool) -> i64 {
        *self.kind_numbers.entry(Kind { side: side.number(), name: name.to_owned(), hero }).or_insert_with_key(|kind| {
            self.kinds.push(kind.clone());
            self.kinds.len() as i64
        })
    }
}

fn piece_row(kind: i64, piece: &Piece, first: &Piece) -> PieceRow {
    [
        kind,
        piece.cell.x().into(),
        piece.cell.y().into(),
        piece.count.into(),
        piece.health,
        piece.frozen.into(),
        piece.stunned.into(),
        piece.shield.into(),
        piece.poison,
        piece.poison_turns.into(),
        piece.stats.attack,
        piece.stats.armor,
        piece.stats.range.into(),
        piece.stats.stamina.into(),
        first.count.into(),
        first.health,
    ]
}
