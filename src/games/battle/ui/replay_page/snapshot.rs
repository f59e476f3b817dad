//! A state as one row of numbers, so that a step need hold only those that changed.

use serde::Serialize;

use super::numbering::Numbering;
use crate::core::game::{Game, Side};
use crate::core::prose::counted;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::{Battle, Piece, PieceKind, RaceId, Rules};
use crate::games::battle::ui::screens::conditions::{ShownCondition, statuses_and_stance};
use crate::games::battle::ui::screens::wording::{figures_text, powers_text};

const GAME_FIELDS: [&str; 2] = ["round", "toMove"];
const PLAYER_FIELDS: [&str; 4] = ["worth", "mana", "fullMana", "race"];
const PIECE_FIELDS: [&str; 15] = [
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
    "fullCount",
    "fullHealth",
    "active",
    "figures",
    "marks",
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
    /// Its abilities and spells, in words.
    powers: Vec<String>,
}

impl ViewerLabel {
    fn of_race(rules: &Rules, side: Side, race: RaceId) -> Self {
        Self { side: side.number(), name: rules.race_name(race).to_owned(), hero: false, powers: Vec::new() }
    }

    fn of_piece(rules: &Rules, side: Side, kind: PieceKind) -> Self {
        let hero = matches!(kind, PieceKind::Hero(_));
        // The realm gives its pieces other spells than the ruleset lists, so only a ruleset that defines some is quoted.
        let powers = if rules.definitions().is_empty() { Vec::new() } else { powers_text(rules, kind) };
        Self { side: side.number(), name: kind.name(rules).to_owned(), hero, powers }
    }
}

type PieceRow = [i64; PIECE_FIELDS.len()];

/// A status or a stance, with the name of its icon.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct ViewerMark {
    name: &'static str,
    text: String,
}

impl ViewerMark {
    fn new(condition: ShownCondition) -> Self {
        Self { name: condition.symbol.icon, text: condition.word + &condition.detail }
    }
}

/// What the fields `kind`, `race`, `figures` and `marks` give by number.
#[derive(Default, Serialize)]
pub(super) struct SnapshotTexts {
    kinds: Numbering<ViewerLabel>,
    figures: Numbering<String>,
    marks: Numbering<Vec<ViewerMark>>,
}

struct DeployedPiece {
    label: i64,
    /// The most that it has had.
    full_health: i64,
}

#[derive(Default)]
pub(super) struct Snapshot {
    row: Vec<i64>,
    /// By id.
    deployed: Vec<DeployedPiece>,
    pub(super) texts: SnapshotTexts,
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

    /// Every piece of the battle. One that has fallen, or has yet to be summoned, has a count of 0.
    fn deployed_pieces(&mut self, game: &Battle) -> Vec<PieceRow> {
        let field = game.field();
        for fighter in &field.lineup.fighters[self.deployed.len()..] {
            let label = self.label_number(ViewerLabel::of_piece(game.rules(), fighter.side, fighter.kind));
            self.deployed.push(DeployedPiece { label, full_health: 0 });
        }
        (field.lineup.sides[0] | field.lineup.sides[1]).map(|id| self.piece_row(field, id)).collect()
    }

    /// In the order of [`PIECE_FIELDS`].
    fn piece_row(&mut self, field: Field<'_>, id: PieceId) -> PieceRow {
        let rules = &field.lineup.rules;
        let piece = field.piece(id);
        let DeployedPiece { label, full_health } = &mut self.deployed[id];
        *full_health = piece.health.max(*full_health);
        let if_alive = |figure: i64| if piece.count > 0 { figure } else { 0 };
        let marks = statuses_and_stance(rules, &piece).into_iter().map(ViewerMark::new).collect();
        [
            *label,
            piece.cell.x().into(),
            piece.cell.y().into(),
            piece.count.into(),
            piece.health,
            if_alive(piece.frozen.into()),
            if_alive(piece.stunned.into()),
            if_alive(piece.shield.into()),
            if_alive(piece.poison),
            if_alive(piece.poison_turns.into()),
            field.full_count(id).into(),
            *full_health,
            (piece.active && field.position.outcome.is_none()).into(),
            self.texts.figures.number_of(figures_text(rules, field.present_stats(id)) + &shots_text(&piece)) as i64,
            if_alive(1 + self.texts.marks.number_of(marks) as i64),
        ]
    }

    fn label_number(&mut self, label: ViewerLabel) -> i64 {
        1 + self.texts.kinds.number_of(label) as i64
    }
}

fn shots_text(piece: &Piece) -> String {
    piece.shots.map(|shots| format!(", {} left", counted(shots, "shot"))).unwrap_or_default()
}
