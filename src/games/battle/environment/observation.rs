//! A position as one flat array of figures: the battle's, each piece's, each hero's spells' and the obstacles.

use super::board::MirroredBoard;
use super::figures::{
    BATTLE_FIGURES, OPTIONAL_PIECE_FIGURES, PIECE_FIGURES, SPELL_FIGURES, UNLIMITED, write_battle,
    write_optional_piece, write_piece, write_spell,
};
use crate::core::game::Side;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::lineup::{KnownSpell, MOST_PIECES, PieceId};
use crate::games::battle::engine::obstacles::Obstacles;
use crate::games::battle::engine::{Effect, Rules, Stats};

const STATUS_FIGURES: [&str; 2] = ["turns", "strength"];

/// One stretch of an observation, with the shape that it can be given.
pub(crate) struct Section {
    pub(crate) name: &'static str,
    pub(crate) shape: Vec<usize>,
    /// The names along its last axis. The obstacles have none.
    pub(crate) figures: Vec<String>,
}

pub(crate) struct ObservationLayout {
    board: MirroredBoard,
    slots: usize,
    has_optional_figures: bool,
    has_obstacles: bool,
    /// The longest list of spells that a hero has.
    hero_spells: usize,
    piece_figures: Vec<String>,
    spell_figures: Vec<String>,
}

impl ObservationLayout {
    pub(super) fn new(rules: &Rules, slots: usize) -> Self {
        let effects = rules.definitions().effects.iter().map(|effect| format!("effect:{}", effect.definition.name));
        let spell_figures: Vec<String> = owned(SPELL_FIGURES).into_iter().chain(effects).collect();
        let mut all_stats =
            rules.units().map(|unit| &rules[unit].stats).chain(rules.heroes().map(|hero| &rules[hero].stats));
        let has_optional_figures = rules.has_optional_rules()
            || all_stats.any(|stats| stats.shots.is_some() || stats.morale != 0 || stats.luck != 0);
        Self {
            board: MirroredBoard::new(rules.battle()),
            slots,
            has_optional_figures,
            has_obstacles: rules.battle().obstacles != Obstacles::None,
            hero_spells: rules.heroes().map(|hero| rules[hero].spells.len()).max().unwrap_or(0),
            piece_figures: piece_figures(rules, has_optional_figures, &spell_figures),
            spell_figures,
        }
    }

    pub(crate) fn sections(&self) -> [Section; 4] {
        let section = |name, outer_axes: &[usize], figures: Vec<String>| Section {
            name,
            shape: [outer_axes, &[figures.len()]].concat(),
            figures,
        };
        let rows = if self.has_obstacles { self.board.height } else { 0 };
        [
            section("battle", &[], owned(BATTLE_FIGURES)),
            section("pieces", &[2, self.slots], self.piece_figures.clone()),
            section("spells", &[2, self.hero_spells], self.spell_figures.clone()),
            Section { name: "obstacles", shape: vec![rows.into(), self.board.width.into()], figures: Vec::new() },
        ]
    }

    pub(crate) fn length(&self) -> usize {
        let obstacles = if self.has_obstacles { self.board.cell_count() } else { 0 };
        BATTLE_FIGURES.len() + 2 * (self.length_of_an_army() + self.length_of_a_spell_book()) + obstacles
    }

    fn length_of_an_army(&self) -> usize {
        self.slots * self.piece_figures.len()
    }

    fn length_of_a_spell_book(&self) -> usize {
        self.hero_spells * self.spell_figures.len()
    }

    /// Overwrites a whole observation with what `viewer` sees.
    pub(crate) fn write(&self, field: Field<'_>, viewer: Side, observation: &mut [f32]) {
        observation.fill(0.0);
        let (battle, rest) = observation.split_at_mut(BATTLE_FIGURES.len());
        let (armies, rest) = rest.split_at_mut(2 * self.length_of_an_army());
        let (spell_books, obstacles) = rest.split_at_mut(2 * self.length_of_a_spell_book());
        write_battle(field, viewer, battle);
        for (place, side) in [viewer, viewer.other()].into_iter().enumerate() {
            self.write_army(field, side, viewer, &mut armies[place * self.length_of_an_army()..]);
            if let Some(hero) = field.caster(side) {
                self.write_spells(hero.spells.iter(), &mut spell_books[place * self.length_of_a_spell_book()..]);
            }
        }
        if self.has_obstacles {
            self.board.mark(viewer, field.lineup.obstacles, obstacles);
        }
    }

    #[inline]
    fn write_army(&self, field: Field<'_>, side: Side, viewer: Side, rows: &mut [f32]) {
        let mut turn_places = [0; MOST_PIECES];
        if self.has_optional_figures {
            field.turn_order().zip(1..).for_each(|(id, place)| turn_places[id] = place);
        }
        for (slot, id) in field.lineup.sides[side].enumerate().filter(|&(_, id)| field.position.alive.contains(id)) {
            let row = &mut rows[slot * self.piece_figures.len()..];
            if self.has_optional_figures {
                let stats = field.present_stats(id);
                write_piece(field, id, &stats, &self.board, viewer, row);
                self.write_optional(field, id, &stats, turn_places[id], &mut row[PIECE_FIGURES.len()..]);
            } else {
                write_piece(field, id, &field.lineup.fighters[id].stats, &self.board, viewer, row);
            }
            if field.lineup.is_conjurer(id) {
                self.write_spells(field.lineup.spells_of(id), &mut row[self.first_spell_figure(&field.lineup.rules)..]);
            }
        }
    }

    #[inline(never)]
    fn write_optional(&self, field: Field<'_>, id: PieceId, stats: &Stats, turn_place: u8, row: &mut [f32]) {
        write_optional_piece(field, id, stats, turn_place, row);
        let defined = &mut row[OPTIONAL_PIECE_FIGURES.len()..];
        let (abilities, statuses) = defined.split_at_mut(field.lineup.rules.definitions().abilities.len());
        for ability in &field.lineup.kit(id).abilities {
            abilities[ability.id.index()] = 1.0;
        }
        for held in field.position.statuses(id) {
            let figures = [held.turns().map_or(UNLIMITED, i64::from), held.strength()];
            statuses.as_chunks_mut().0[held.status().index()] = figures.map(|figure| figure as f32);
        }
    }

    /// Where a stack's own spells begin in its row.
    fn first_spell_figure(&self, rules: &Rules) -> usize {
        let definitions = rules.definitions();
        let optional = if self.has_optional_figures { OPTIONAL_PIECE_FIGURES.len() } else { 0 };
        PIECE_FIGURES.len() + optional + definitions.abilities.len() + STATUS_FIGURES.len() * definitions.statuses.len()
    }

    /// A row for each place in a caster's list.
    #[inline]
    fn write_spells<'a>(&self, spells: impl Iterator<Item = &'a KnownSpell>, rows: &mut [f32]) {
        for (place, spell) in spells.enumerate() {
            let row = &mut rows[place * self.spell_figures.len()..];
            write_spell(spell, row);
            if let Effect::Defined(effect) = spell.effect {
                row[SPELL_FIGURES.len() + usize::from(effect.index)] = 1.0;
            }
        }
    }
}

fn piece_figures(rules: &Rules, has_optional_figures: bool, spell_figures: &[String]) -> Vec<String> {
    let mut names = owned(PIECE_FIGURES);
    if has_optional_figures {
        names.extend(owned(OPTIONAL_PIECE_FIGURES));
    }
    let definitions = rules.definitions();
    names.extend(definitions.abilities.iter().map(|ability| format!("ability:{}", ability.name)));
    for status in &definitions.statuses {
        names.extend(STATUS_FIGURES.map(|figure| format!("status:{}:{figure}", status.definition.name)));
    }
    for place in 0..rules.units().map(|unit| rules[unit].spells.len()).max().unwrap_or(0) {
        names.extend(spell_figures.iter().map(|figure| format!("spell:{place}:{figure}")));
    }
    names
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}
