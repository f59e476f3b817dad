//! The battle's commands, and their one spelling.

use super::rules::MOST_STAT;
use super::{BattleSettings, Cell, HeroId, RaceId, Refusal, Rules, SpellId, Stack, UnitId};
use crate::core::game::ParseError;
use crate::core::game::words::{Verb, Words, parse_line, split_first};
use crate::core::input::names::{fold, unknown};
use crate::core::input::text::quoted;

/// What a player can say. [`Game::parse`](crate::core::game::Game::parse) reads one, and
/// [`Game::spell`](crate::core::game::Game::spell) writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Command {
    /// `Race Heaven`
    Race(RaceId),
    /// `Buy 10 Peasant`
    Buy(u32, UnitId),
    /// `Sell 4 Peasant`
    Sell(u32, UnitId),
    /// `Upgrade Peasant`
    Upgrade(UnitId),
    /// `Done`, which ends buying.
    Done,
    /// `Hero Mage`
    Hero(HeroId),
    /// `Move 2 4 To 4 6`
    Move(Cell, Cell),
    /// `Attack 2 3 At 4 3`
    Attack(Cell, Cell),
    /// `Cast Fireball At 3 4`
    Cast(SpellId, Cell),
    /// `Cast Magic Arrow From 2 3 At 3 4`, for a stack that casts.
    Conjure(SpellId, Cell, Cell),
    /// `Pass`, which ends the turn.
    Pass,
    /// `Resign`
    Resign,
    /// `Improve Crit` or `Improve Mana`
    Improve(Improvement),
    /// `Wait`, which puts off a piece's turn, under turns by speed.
    Wait,
    /// `Defend`, which spends a piece's turn on its guard, under turns by speed.
    Defend,
    /// `Cast Teleport At 3 4 To 9 2`, for a spell that moves its target. The first cell is that of a stack that casts.
    CastTo(SpellId, Option<Cell>, Cell, Cell),
}

/// What a level-up point is spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Improvement {
    /// More force and spell power.
    Crit,
    /// More full mana.
    Mana,
}

const CAST: Verb = Verb { word: "Cast", example: "Cast SPELL At 3 4" };

pub(crate) const VERBS: &[Verb] = &[
    Verb { word: "Move", example: "Move 2 4 To 4 6" },
    Verb { word: "Attack", example: "Attack 2 3 At 4 3" },
    CAST,
    Verb { word: "Pass", example: "Pass" },
    Verb { word: "Resign", example: "Resign" },
    Verb { word: "Race", example: "Race NAME" },
    Verb { word: "Buy", example: "Buy 10 CREATURE" },
    Verb { word: "Sell", example: "Sell 4 CREATURE" },
    Verb { word: "Upgrade", example: "Upgrade CREATURE" },
    Verb { word: "Done", example: "Done" },
    Verb { word: "Hero", example: "Hero CLASS" },
    Verb { word: "Improve", example: "Improve Crit" },
    Verb { word: "Wait", example: "Wait" },
    Verb { word: "Defend", example: "Defend" },
];

impl Command {
    /// Whether it is an order in a battle, and not a choice or a resignation.
    #[inline]
    pub(crate) fn is_order(self) -> bool {
        use Command::{Attack, Cast, CastTo, Conjure, Defend, Move, Pass, Wait};
        matches!(self, Move(..) | Attack(..) | Cast(..) | Conjure(..) | CastTo(..) | Wait | Defend | Pass)
    }

    /// A cast without its destination. `from` is the cell of a stack that casts.
    pub(crate) fn cast(spell: SpellId, from: Option<Cell>, at: Cell) -> Self {
        from.map_or(Command::Cast(spell, at), |from| Command::Conjure(spell, from, at))
    }

    pub(crate) fn parse(line: &str, rules: &Rules) -> Result<Self, ParseError> {
        parse_line(line, rules.names_hold_hashes(), |line| Self::parse_words(line, rules))
    }

    fn parse_words(line: &str, rules: &Rules) -> Result<Self, ParseError> {
        let mut words = Words::begin(line, VERBS)?;
        let command = match words.verb() {
            "Move" => {
                let from = read_cell(&mut words, rules)?;
                words.keyword("To")?;
                Command::Move(from, read_cell(&mut words, rules)?)
            }
            "Attack" => {
                let from = read_cell(&mut words, rules)?;
                words.keyword("At")?;
                Command::Attack(from, read_cell(&mut words, rules)?)
            }
            "Cast" => read_cast(&mut words, rules)?,
            "Wait" => Command::Wait,
            "Defend" => Command::Defend,
            "Pass" => Command::Pass,
            "Resign" => Command::Resign,
            "Race" => Command::Race(rules.race_named(words.name("a race")?)?),
            "Buy" => Command::Buy(words.number("a count")?, rules.unit_named(words.name("a creature")?)?),
            "Sell" => Command::Sell(words.number("a count")?, rules.unit_named(words.name("a creature")?)?),
            "Upgrade" => Command::Upgrade(rules.unit_named(words.name("a creature")?)?),
            "Done" => Command::Done,
            "Hero" => Command::Hero(rules.hero_named(words.name("a class")?)?),
            "Improve" => Command::Improve(read_improvement(words.name("Crit or Mana")?)?),
            verb => unreachable!("{verb} is among the verbs, but has no reader"),
        };
        words.end()?;
        Ok(command)
    }

    /// Appends the spelling that [`Command::parse`] reads back.
    pub(crate) fn write(self, rules: &Rules, text: &mut String) {
        let mut trade = |verb, count: u32, unit: UnitId| {
            text.extend([verb, itoa::Buffer::new().format(count), " ", &rules[unit].name]);
        };
        match self {
            Command::Buy(count, unit) => trade("Buy ", count, unit),
            Command::Sell(count, unit) => trade("Sell ", count, unit),
            Command::Race(race) => text.extend(["Race ", rules.race_name(race)]),
            Command::Upgrade(unit) => text.extend(["Upgrade ", &rules[unit].name]),
            Command::Done => text.push_str("Done"),
            Command::Hero(hero) => text.extend(["Hero ", &rules[hero].name]),
            Command::Move(from, to) => write_order(["Move ", " To "], from, to, text),
            Command::Attack(from, at) => write_order(["Attack ", " At "], from, at, text),
            Command::Cast(spell, at) => {
                text.extend(["Cast ", &rules[spell].name, " At "]);
                write_cell(at, text);
            }
            Command::Conjure(spell, from, at) => {
                text.extend(["Cast ", &rules[spell].name]);
                write_order([" From ", " At "], from, at, text);
            }
            Command::CastTo(spell, from, at, to) => {
                Command::cast(spell, from, at).write(rules, text);
                text.push_str(" To ");
                write_cell(to, text);
            }
            Command::Wait => text.push_str("Wait"),
            Command::Defend => text.push_str("Defend"),
            Command::Pass => text.push_str("Pass"),
            Command::Resign => text.push_str("Resign"),
            Command::Improve(Improvement::Crit) => text.push_str("Improve Crit"),
            Command::Improve(Improvement::Mana) => text.push_str("Improve Mana"),
        }
    }
}

#[inline]
fn write_order([verb, preposition]: [&str; 2], from: Cell, target: Cell, text: &mut String) {
    text.push_str(verb);
    write_cell(from, text);
    text.push_str(preposition);
    write_cell(target, text);
}

/// As `Display` does, but faster: an external bot is sent hundreds of cells at each turn.
#[inline]
fn write_cell(cell: Cell, text: &mut String) {
    let write_number = |number: u8, text: &mut String| {
        if number >= 10 {
            text.push('1');
        }
        text.push(char::from(b'0' + number % 10));
    };
    write_number(cell.x(), text);
    text.push(' ');
    write_number(cell.y(), text);
}

pub(crate) fn read_cell(words: &mut Words<'_>, rules: &Rules) -> Result<Cell, ParseError> {
    let x = words.number("a column")?;
    let y = words.number("a row")?;
    let BattleSettings { width, height, .. } = *rules.battle();
    if x < width.into() && y < height.into() {
        Ok(Cell::at(x as u8, y as u8))
    } else {
        Err(ParseError(format!("{x} {y} is off the board, which runs from 0 0 to {} {}", width - 1, height - 1)))
    }
}

fn read_cast(words: &mut Words<'_>, rules: &Rules) -> Result<Command, ParseError> {
    let text = words.name_before("At", "a spell")?;
    // A spell's own name may end in something like "From 2 3".
    let (spell, from) = match rules.find_spell(text) {
        Some(spell) => (spell, None),
        None => {
            let (name, from) = split_caster(text, rules).map_or((text, None), |(name, from)| (name, Some(from)));
            (rules.spell_named(name)?, from)
        }
    };
    let at = read_cell(words, rules)?;
    if !rules[spell].effect.needs_destination() {
        return Ok(Command::cast(spell, from, at));
    }
    words
        .keyword("To")
        .map_err(|_| ParseError(Refusal::NeedsDestination { spell: rules[spell].name.clone() }.to_string()))?;
    Ok(Command::CastTo(spell, from, at, read_cell(words, rules)?))
}

/// "SPELL From 2 3" as the spell's name and the cell.
fn split_caster<'a>(text: &'a str, rules: &Rules) -> Option<(&'a str, Cell)> {
    let mut words = Words::of(text, &CAST);
    let name = words.name_before("From", "a spell").ok()?;
    let cell = read_cell(&mut words, rules).ok()?;
    words.end().ok()?;
    Some((name, cell))
}

fn read_improvement(name: &str) -> Result<Improvement, ParseError> {
    match fold(name).trim_end_matches('s') {
        "crit" => Ok(Improvement::Crit),
        "mana" => Ok(Improvement::Mana),
        _ => Err(ParseError(unknown("improvement", name, ["Crit", "Mana"]))),
    }
}

/// Look-ups by name, whose errors suggest what may have been meant.
impl Rules {
    pub(crate) fn race_named(&self, name: &str) -> Result<RaceId, ParseError> {
        let choices = self.races().map(|race| self.race_name(race));
        self.find_race(name).ok_or_else(|| ParseError(unknown("race", name, choices)))
    }

    pub(crate) fn unit_named(&self, name: &str) -> Result<UnitId, ParseError> {
        let choices = self.units().map(|unit| &*self[unit].name);
        self.find_unit(name).ok_or_else(|| ParseError(unknown("creature", name, choices)))
    }

    /// Reads a count and a kind, such as "40 Archer".
    pub(crate) fn read_stack(&self, text: &str) -> Result<Stack, String> {
        let (number, name) = split_first(text);
        let count = number.parse().ok().filter(|count| (1..=MOST_STAT as u32).contains(count));
        let count = count.ok_or_else(|| format!("{} is not a count from 1 to {MOST_STAT}", quoted(number)))?;
        Ok(Stack { unit: self.unit_named(name.trim()).map_err(|error| error.to_string())?, count })
    }

    pub(crate) fn hero_named(&self, name: &str) -> Result<HeroId, ParseError> {
        let choices = self.heroes().map(|hero| &*self[hero].name);
        self.find_hero(name).ok_or_else(|| ParseError(unknown("hero class", name, choices)))
    }

    pub(crate) fn spell_named(&self, name: &str) -> Result<SpellId, ParseError> {
        let choices = self.spells().map(|spell| &*self[spell].name);
        self.find_spell(name).ok_or_else(|| ParseError(unknown("spell", name, choices)))
    }
}
