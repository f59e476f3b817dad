//! Putting pieces on the board: from bought armies, or just as a caller places them.

use super::language::vocabulary::Hooks;
use super::lineup::{Caster, Conjurer, Fighter, KnownSpell, Lineup, MOST_PIECES_A_SIDE, PieceId, SwayChances};
use super::position::Position;
use super::resolve::MORALE_DIE;
use super::rules::{Formula, MOST_GOLD, MOST_PERCENT, MOST_STAT};
use super::{Abilities, Career, Cell, HeroId, PieceKind, Player, Rules, SpellId, Stats, UnitId};
use crate::core::game::Side;

/// A piece to start a battle with. Make one from the ruleset, then change what should differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placed {
    /// Its owner.
    pub side: Side,
    /// Where it starts.
    pub cell: Cell,
    /// What it is.
    pub kind: PieceKind,
    /// How many creatures; 1 for a hero.
    pub count: u32,
    /// The figures of each, before crit.
    pub stats: Stats,
    /// Its built-in abilities. A hero has none. The defined ones come with its kind.
    pub abilities: Abilities,
    /// Health already missing from the last creature, or from the hero.
    pub wounds: i64,
    /// A hero's crit.
    pub crit_percent: i64,
    /// Its full mana.
    pub full_mana: i64,
    /// Its mana at the start. Without this, a hero has what the rules give, and a stack has none.
    pub mana: Option<i64>,
    /// The share of full mana that a hero regains each turn.
    pub mana_regen_percent: i64,
    /// Its spells.
    pub spells: Vec<SpellId>,
    pub(crate) sway_chances: SwayChances,
    /// Spells whose figures the realm has worked out, beside `spells`.
    pub(crate) own_spells: Vec<KnownSpell>,
}

/// Why pieces cannot start a battle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlacementError {
    /// The cell is not on this ruleset's board.
    #[error("{0} is off the board")]
    OffBoard(Cell),
    /// Two pieces share the cell.
    #[error("two pieces stand at {0}")]
    SharedCell(Cell),
    /// The piece on this cell has the named figure outside the limits of a ruleset.
    #[error("the {1} of the piece at {0} is outside its limits")]
    Figure(Cell, &'static str),
    /// A side needs an army.
    #[error("player {0} has no stack")]
    NoStack(Side),
    /// A side has at most one hero.
    #[error("player {0} has two heroes")]
    TwoHeroes(Side),
    /// A side has at most 12 pieces.
    #[error("player {0} has more than {MOST_PIECES_A_SIDE} pieces")]
    TooManyPieces(Side),
}

impl Placed {
    /// A stack with the ruleset's figures.
    pub fn stack(rules: &Rules, side: Side, cell: Cell, unit: UnitId, count: u32) -> Self {
        let own_spell = rules[unit].own_spell;
        let listed_mana = (!rules[unit].spells.is_empty()).then_some(rules[unit].mana.into());
        let mana = own_spell.map(|own| own.full_mana).or(listed_mana);
        Self {
            count,
            own_spells: Vec::from_iter(own_spell.map(|own| own.spell)),
            full_mana: mana.unwrap_or(0),
            mana,
            abilities: rules[unit].abilities,
            spells: rules[unit].spells.clone(),
            ..Self::plain(side, cell, PieceKind::Stack(unit), rules[unit].stats)
        }
    }

    /// A hero with the figures of its class.
    pub fn hero(rules: &Rules, side: Side, cell: Cell, hero: HeroId) -> Self {
        let class = &rules[hero];
        Self {
            crit_percent: class.crit_percent,
            full_mana: class.mana,
            mana_regen_percent: class.mana_regen_percent,
            spells: class.spells.clone(),
            ..Self::plain(side, cell, PieceKind::Hero(hero), class.stats)
        }
    }

    fn plain(side: Side, cell: Cell, kind: PieceKind, stats: Stats) -> Self {
        Self {
            side,
            cell,
            kind,
            count: 1,
            stats,
            abilities: Abilities::default(),
            wounds: 0,
            crit_percent: 0,
            full_mana: 0,
            mana: None,
            mana_regen_percent: 0,
            spells: Vec::new(),
            sway_chances: SwayChances::default(),
            own_spells: Vec::new(),
        }
    }

    /// The name of the first figure that is outside its limits.
    fn faulty_figure(&self, rules: &Rules) -> Option<&'static str> {
        // What a class and a thousand points can add up to.
        const MOST_GROWN: i64 = 1001 * MOST_STAT;
        let Abilities { splash, pierce, poison, volley, double_strike, death_blast, .. } = self.abilities;
        let shares = [splash, pierce, double_strike, death_blast, poison.map(|poison| poison.percent)];
        let is_known_kind = match self.kind {
            PieceKind::Stack(unit) => unit.index() < rules.units().len(),
            PieceKind::Hero(hero) => hero.index() < rules.heroes().len(),
        };
        let is_hero = matches!(self.kind, PieceKind::Hero(_));
        let most_count = if is_hero { 1 } else { MOST_STAT };
        let abilities_allowed =
            if is_hero { self.abilities == Abilities::default() } else { !(volley && double_strike.is_some()) };
        let checks = [
            ("kind", is_known_kind),
            ("count", (1..=most_count).contains(&self.count.into())),
            ("health", (1..=MOST_STAT).contains(&self.stats.health)),
            ("attack", (0..=MOST_STAT).contains(&self.stats.attack)),
            ("armor", (0..=MOST_STAT).contains(&self.stats.armor)),
            ("range", self.stats.range > 0),
            ("stamina", self.stats.stamina > 0),
            ("defence", i64::from(self.stats.defence) <= MOST_STAT),
            ("damage", self.stats.damage.is_sorted() && i64::from(self.stats.damage[1]) <= MOST_STAT),
            ("shots", self.stats.shots.is_none_or(|shots| i64::from(shots) <= MOST_STAT)),
            ("morale", u32::from(self.stats.morale.unsigned_abs()) <= MORALE_DIE),
            ("luck", (0..=MORALE_DIE as i8).contains(&self.stats.luck)),
            ("abilities", abilities_allowed && shares.iter().flatten().all(|&share| i64::from(share) <= MOST_PERCENT)),
            ("poison", poison.is_none_or(|poison| poison.turns > 0)),
            ("wounds", (0..self.stats.health).contains(&self.wounds)),
            ("crit_percent", (0..=MOST_GROWN).contains(&self.crit_percent)),
            ("full_mana", (0..=MOST_GROWN).contains(&self.full_mana)),
            ("mana", self.mana.is_none_or(|mana| (0..=self.full_mana).contains(&mana))),
            ("mana_regen_percent", (0..=MOST_PERCENT).contains(&self.mana_regen_percent)),
            ("spells", self.spells.iter().all(|spell| spell.index() < rules.spells().len())),
        ];
        checks.into_iter().find_map(|(figure, sound)| (!sound).then_some(figure))
    }

    /// Adds the piece, which must be sound, to a battle that has not begun.
    pub(super) fn enter(&self, rules: &Rules, lineup: &mut Lineup, position: &mut Position) {
        let id = self.enlist(rules, lineup, position);
        position.pieces[id].count = self.count;
        position.pieces[id].health = i64::from(self.count) * self.stats.health - self.wounds;
        position.alive.insert(id);
        position.put(id, self.side, self.cell);
    }

    /// Adds the piece to the lineup, and leaves it off the board.
    pub(super) fn enlist(&self, rules: &Rules, lineup: &mut Lineup, position: &mut Position) -> PieceId {
        let Self { side, kind, abilities, .. } = *self;
        let sway_chances = self.all_sway_chances();
        let id = PieceId::from_index(lineup.fighters.len());
        let mut stats = self.stats;
        let mut price = 0;
        match self.kind {
            PieceKind::Stack(unit) => {
                price = rules[unit].price;
                lineup.stacks.insert(id);
                if !self.spells.is_empty() || !self.own_spells.is_empty() {
                    let spells = self.known_spells(rules).into_iter();
                    lineup.conjurers.extend(spells.map(|spell| Conjurer { piece: id, spell }));
                    position.pieces[id].mana = self.mana.unwrap_or(0).min(u16::MAX.into()) as u16;
                }
            }
            PieceKind::Hero(_) => {
                match lineup.settings.formula {
                    Formula::Armor => stats.attack = self.with_crit(stats.attack),
                    Formula::Skill => {
                        stats.damage = stats.damage.map(|end| self.with_crit(end.into()).min(MOST_GOLD) as u32);
                    }
                }
                position.mana[side] = self.mana.unwrap_or(lineup.settings.starting_mana(side, self.full_mana));
                lineup.casters[side] = Some(Caster {
                    piece: id,
                    crit_percent: self.crit_percent,
                    full_mana: self.full_mana,
                    mana_regen: self.mana_regen(),
                    spells: self.known_spells(rules),
                });
            }
        }
        let hooks = Hooks::default();
        lineup.fighters.push(Fighter {
            side,
            kind,
            stats,
            abilities,
            price,
            first_count: self.count,
            sway_chances,
            hooks,
        });
        if sway_chances.lost_turn > 0 {
            lineup.low_morale.insert(id);
        }
        lineup.sides[side].insert(id);
        id
    }

    /// Those that the realm gives it, with its own morale and luck.
    fn all_sway_chances(&self) -> SwayChances {
        let given = self.sway_chances;
        let Stats { morale, luck, .. } = self.stats;
        if morale == 0 && luck == 0 {
            return given;
        }
        given.with_morale_and_luck(given.morale() + i64::from(morale), i64::from(given.double_force) + i64::from(luck))
    }

    /// A hero with the crit and mana that a player has spent points on.
    pub(crate) fn with_points_of(mut self, rules: &Rules, career: &Career) -> Self {
        self.crit_percent += i64::from(career.crit_points) * rules.progress().crit_per_point;
        self.full_mana += i64::from(career.mana_points) * rules.progress().mana_per_point;
        self
    }

    pub(crate) fn mana_regen(&self) -> i64 {
        self.full_mana * self.mana_regen_percent / 100
    }

    fn with_crit(&self, amount: i64) -> i64 {
        amount * (100 + self.crit_percent) / 100
    }

    pub(crate) fn known_spells(&self, rules: &Rules) -> Vec<KnownSpell> {
        let without_repeats = self.spells.iter().enumerate().filter(|&(index, id)| !self.spells[..index].contains(id));
        let known = without_repeats.map(|(_, &id)| {
            let spell = &rules[id];
            let effect = spell.effect.scaled(|power| self.with_crit(power), |turns| turns);
            KnownSpell { id, effect, mana: spell.mana, range: spell.range.unwrap_or(u32::MAX), cooldown: 0 }
        });
        known.chain(self.own_spells.iter().copied()).collect()
    }
}

pub(super) fn check(rules: &Rules, pieces: &[Placed]) -> Result<(), PlacementError> {
    for side in Side::BOTH {
        let own = || pieces.iter().filter(|piece| piece.side == side);
        let heroes = own().filter(|piece| matches!(piece.kind, PieceKind::Hero(_))).count();
        let count = own().count();
        if count > MOST_PIECES_A_SIDE {
            return Err(PlacementError::TooManyPieces(side));
        }
        if count == heroes {
            return Err(PlacementError::NoStack(side));
        }
        if heroes > 1 {
            return Err(PlacementError::TwoHeroes(side));
        }
    }
    for (index, piece) in pieces.iter().enumerate() {
        let cell = piece.cell;
        if cell.x() >= rules.battle().width || cell.y() >= rules.battle().height {
            return Err(PlacementError::OffBoard(cell));
        }
        if pieces[..index].iter().any(|other| other.cell == cell) {
            return Err(PlacementError::SharedCell(cell));
        }
        if let Some(figure) = piece.faulty_figure(rules) {
            return Err(PlacementError::Figure(cell, figure));
        }
    }
    Ok(())
}

/// A player's stacks and then the hero, spread evenly down the column at that player's edge of the board.
pub(super) fn deploy<'a>(rules: &'a Rules, side: Side, player: &'a Player) -> impl Iterator<Item = Placed> + 'a {
    let settings = rules.battle();
    let column = if side == Side::One { 0 } else { settings.width - 1 };
    let pieces = player.army.len() + usize::from(player.hero.is_some());
    let cell =
        move |index: usize| Cell::at(column, ((2 * index + 1) * usize::from(settings.height) / (2 * pieces)) as u8);
    let stacks = player.army.iter().enumerate();
    let hero = player
        .hero
        .map(|class| Placed::hero(rules, side, cell(pieces - 1), class).with_points_of(rules, &player.career));
    stacks.map(move |(index, stack)| Placed::stack(rules, side, cell(index), stack.unit, stack.count)).chain(hero)
}
