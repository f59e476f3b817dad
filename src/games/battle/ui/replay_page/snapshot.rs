//! A state as one row of numbers, so that a step need hold only those that changed.

use std::collections::HashMap;

use serde::Serialize;

use crate::core::game::{Game, Side};
use crate::games::battle::engine::{Battle, Piece, PieceKind, RaceId, Rules};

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

/// The row is the game's fields, each player's, and then each piece's. It starts as all zeros.
#[derive(Serialize)]
pub(super) struct SnapshotLayout {
    game: &'static [&'static str],
    player: &'static [&'static str],
    piece: &'static [&'static str],
}

pub(super) const LAYOUT: SnapshotLayout =
    SnapshotLayout { game: &GAME_FIELDS, player: &PLAYER_FIELDS, piece: &PIECE_FIELDS };

/// A side's creature, hero or race. The fields `kind` and `race` count these from 1, and 0 is none.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct ViewerLabel {
    side: u8,
    name: String,
    hero: bool,
}

impl ViewerLabel {
    fn of_race(rules: &Rules, side: Side, race: RaceId) -> Self {
        Self { side: side.number(), name: rules.race_name(race).to_owned(), hero: false }
    }

    fn of_piece(rules: &Rules, side: Side, kind: PieceKind) -> Self {
        Self { side: side.number(), name: kind.name(rules).to_owned(), hero: matches!(kind, PieceKind::Hero(_)) }
    }
}

type PieceRow = [i64; PIECE_FIELDS.len()];

/// A piece as it entered the battle.
struct DeployedPiece {
    piece: Piece,
    label: i64,
}

#[derive(Default)]
pub(super) struct Snapshot {
    row: Vec<i64>,
    /// By id.
    deployed: Vec<DeployedPiece>,
    labels: Vec<ViewerLabel>,
    label_numbers: HashMap<ViewerLabel, i64>,
}

impl Snapshot {
    /// Moves on to this state, and returns the index and the new value of each number that changed.
    pub(super) fn update(&mut self, game: &Battle) -> Vec<i64> {
        let mut row = vec![game.round().into(), game.to_move().map_or(0, Side::number).into()];
        for side in Side::BOTH {
            row.extend(self.player(game, side));
        }
        let pieces = if game.round() == 0 { self.bought_pieces(game) } else { self.deployed_pieces(game) };
        row.extend(pieces.as_flattened());
        let length = row.len().max(self.row.len());
        row.resize(length, 0);
        self.row.resize(length, 0);
        let changed = (0..length).filter(|&index| row[index] != self.row[index]);
        let changes = changed.flat_map(|index| [index as i64, row[index]]).collect();
        self.row = row;
        changes
    }

    pub(super) fn into_labels(self) -> Vec<ViewerLabel> {
        self.labels
    }

    fn player(&mut self, game: &Battle, side: Side) -> [i64; PLAYER_FIELDS.len()] {
        let rules = game.rules();
        let player = game.player(side);
        let field = game.field();
        let worth = match game.round() {
            0 => player.army.iter().map(|stack| stack.cost(rules)).sum(),
            _ => field.worth(side),
        };
        let full_mana = field.lineup.casters[side].as_ref().map_or(0, |caster| caster.full_mana);
        let race = player.race.map_or(0, |race| self.label_number(ViewerLabel::of_race(rules, side, race)));
        [worth, game.view(side).mana(side), full_mana, race]
    }

    /// What has been bought and picked, before there is a board.
    fn bought_pieces(&mut self, game: &Battle) -> Vec<PieceRow> {
        let mut rows = Vec::new();
        for side in Side::BOTH {
            let player = game.player(side);
            let stacks = player.army.iter().map(|stack| (PieceKind::Stack(stack.unit), stack.count));
            let hero = player.hero.map(|hero| (PieceKind::Hero(hero), 1));
            for (kind, count) in stacks.chain(hero) {
                let mut row = PieceRow::default();
                row[KIND] = self.label_number(ViewerLabel::of_piece(game.rules(), side, kind));
                row[COUNT] = count.into();
                rows.push(row);
            }
        }
        rows
    }

    /// Every piece of the battle. A fallen one stays, with a count of 0.
    fn deployed_pieces(&mut self, game: &Battle) -> Vec<PieceRow> {
        if self.deployed.is_empty() {
            for piece in game.pieces() {
                let label = self.label_number(ViewerLabel::of_piece(game.rules(), piece.side, piece.kind));
                self.deployed.push(DeployedPiece { piece, label });
            }
            self.deployed.sort_by_key(|deployed| deployed.piece.id);
        }
        let living: Vec<Piece> = game.pieces().collect();
        let row = |DeployedPiece { piece: first, label }: &DeployedPiece| {
            let mut fallen = *first;
            (fallen.count, fallen.health) = (0, 0);
            piece_row(*label, living.iter().find(|piece| piece.id == first.id).unwrap_or(&fallen), first)
        };
        self.deployed.iter().map(row).collect()
    }

    fn label_number(&mut self, label: ViewerLabel) -> i64 {
        *self.label_numbers.entry(label).or_insert_with_key(|label| {
            self.labels.push(label.clone());
            self.labels.len() as i64
        })
    }
}

/// In the order of [`PIECE_FIELDS`]. `first` is the piece as it entered the battle.
fn piece_row(label: i64, piece: &Piece, first: &Piece) -> PieceRow {
    [
        label,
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
