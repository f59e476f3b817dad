//! Small battles with round figures, for tests of the optional rules and of abilities.

use std::sync::Arc;

use muster::battle::{Battle, Cell, Event, Piece, Placed, Rules};
use muster::game::{Game, Side};

/// A strike by 10 of any kind deals 100, and kills 1. `Tested` is the fastest, and `Friend` comes after `Foe`.
const RULES: &str = r#"
[battle]
width = 12
height = 9
gold = 1000
max_rounds = 20
turns = "speed"
formula = "skill"
retaliations = 1
far_shot = { beyond = 5, percent = 50 }
close_shot = { percent = 50 }
"#;
const KINDS: [(&str, u32); 3] = [("Tested", 8), ("Foe", 6), ("Friend", 4)];

/// Rules and pieces for a battle, to be built up.
#[derive(Default)]
pub struct Setup {
    definitions: String,
    overrides: Vec<String>,
    stacks: Vec<(Side, &'static str, u8, u8)>,
}

impl Setup {
    /// 10 `Tested` with these abilities at 3 3, and 10 `Foe` of player 2 at 4 3.
    pub fn facing(abilities: &str) -> Self {
        Self::apart(abilities, 1)
    }

    /// The same, with the foe so many cells to the right.
    pub fn apart(abilities: &str, cells: u8) -> Self {
        let stacks = vec![(Side::One, "Tested", 3, 3), (Side::Two, "Foe", 3 + cells, 3)];
        Self { stacks, ..Self::default() }.set(&format!("units.Tested.abilities=[{abilities}]"))
    }

    pub fn set(mut self, change: &str) -> Self {
        self.overrides.push(change.into());
        self
    }

    pub fn defining(mut self, toml: &str) -> Self {
        self.definitions += &format!("{toml}\n");
        self
    }

    /// Gives `Tested` a free spell that is called Spell.
    pub fn casting(self, keys: &str) -> Self {
        let spell = format!("[[spells]]\nname = 'Spell'\nmana = 0\n{keys}");
        self.defining(&spell).set("units.Tested.spells=['Spell']").set("units.Tested.mana=10")
    }

    pub fn with_foe(mut self, x: u8, y: u8) -> Self {
        self.stacks.push((Side::Two, "Foe", x, y));
        self
    }

    pub fn with_friend(mut self, x: u8, y: u8) -> Self {
        self.stacks.push((Side::One, "Friend", x, y));
        self
    }

    pub fn toml(&self) -> String {
        let kind = |(name, stamina)| {
            format!(
                "[[units]]\nname = '{name}'\nrace = 'Race'\nprice = 10\nhealth = 100\nattack = 10\ndefence = 10\n\
                 armor = 2\ndamage = 10\nrange = 1\nstamina = {stamina}\n"
            )
        };
        format!("{RULES}{}{}", KINDS.map(kind).concat(), self.definitions)
    }

    pub fn rules(&self) -> muster::Result<Rules> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("arena.toml");
        std::fs::write(&path, self.toml()).unwrap();
        Rules::load_with(path.to_str().unwrap(), &self.overrides)
    }

    #[track_caller]
    pub fn play(&self, orders: &str) -> Arena {
        self.play_seeds(1, orders).pop().unwrap()
    }

    /// The same orders in battles of so many seeds.
    #[track_caller]
    pub fn play_seeds(&self, seeds: u64, orders: &str) -> Vec<Arena> {
        let rules = Arc::new(self.rules().unwrap_or_else(|error| panic!("{error}")));
        let place = |&(side, name, x, y): &(Side, &str, u8, u8)| {
            Placed::stack(&rules, side, Cell::new(x, y).unwrap(), rules.find_unit(name).unwrap(), 10)
        };
        let pieces: Vec<Placed> = self.stacks.iter().map(place).collect();
        let begin = |seed| Arena {
            battle: Battle::from_pieces(Arc::clone(&rules), seed, &pieces).unwrap(),
            events: Vec::new(),
        };
        (0..seeds).map(|seed| begin(seed).then(orders)).collect()
    }
}

pub struct Arena {
    pub battle: Battle,
    pub events: Vec<Event>,
}

impl Arena {
    /// Gives the orders of "a; b".
    #[track_caller]
    pub fn then(mut self, orders: &str) -> Self {
        for line in orders.split_terminator(';') {
            let order = self.battle.parse(line).unwrap_or_else(|error| panic!("{line}: {error}"));
            self.battle
                .apply(order, &mut |event| self.events.push(event))
                .unwrap_or_else(|why| panic!("{line}: {why}"));
        }
        self
    }

    #[track_caller]
    pub fn refusal(&self, order: &str) -> String {
        self.battle.check(self.battle.parse(order).unwrap()).unwrap_err().to_string()
    }

    pub fn find(&self, x: u8, y: u8) -> Option<Piece> {
        self.battle.pieces().find(|piece| Some(piece.cell) == Cell::new(x, y))
    }

    #[track_caller]
    pub fn at(&self, x: u8, y: u8) -> Piece {
        self.find(x, y).unwrap_or_else(|| panic!("nobody is at {x} {y}"))
    }

    /// The health that the stack on a cell lacks of its 1,000.
    #[track_caller]
    pub fn lost(&self, x: u8, y: u8) -> i64 {
        1000 - self.at(x, y).health
    }

    /// What the pieces at 3 3 and 4 3 have lost.
    #[track_caller]
    pub fn losses(&self) -> [i64; 2] {
        [self.lost(3, 3), self.lost(4, 3)]
    }

    #[track_caller]
    pub fn statuses(&self, x: u8, y: u8) -> Vec<&str> {
        self.at(x, y).statuses().iter().map(|held| self.battle.rules().status_name(held.status())).collect()
    }

    /// The kind of the piece whose turn it is.
    pub fn active(&self) -> &str {
        self.battle.pieces().find(|piece| piece.active).map_or("", |piece| piece.kind.name(self.battle.rules()))
    }
}
