//! The columns that a roster can have, and finding them by their headings.

use std::collections::{BTreeMap, BTreeSet};

use crate::core::error::{Error, Result};
use crate::core::input::names::fold;
use crate::core::input::sheet::{Sheet, SheetRow};
use crate::core::input::text::quoted;
use crate::core::prose::listed;

pub(super) const MIN_DAMAGE: &str = "min_damage";
pub(super) const MAX_DAMAGE: &str = "max_damage";
const DAMAGE_KEYS: [&str; 3] = ["damage", MIN_DAMAGE, MAX_DAMAGE];
/// A heading that is one letter from a key of this length is a slip. Near a shorter key it may be a word of its own.
const LONG_KEY_LETTERS: usize = 9;

/// What the cells of a column hold.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Name,
    Number,
    Names,
    Abilities,
    /// A range, or one end of it.
    Damage,
}

pub(super) struct Column {
    /// A key of `[[units]]`, or one end of `damage`.
    pub(super) key: &'static str,
    pub(super) content: Content,
    /// As [`plain`] gives them.
    synonyms: &'static [&'static str],
}

const fn column(key: &'static str, content: Content, synonyms: &'static [&'static str]) -> Column {
    Column { key, content, synonyms }
}

pub(super) const COLUMNS: [Column; 22] = [
    column("name", Content::Name, &["creature", "unit", "creaturename", "unitname"]),
    column("aliases", Content::Names, &["alias"]),
    column("race", Content::Name, &["town", "faction"]),
    column("upgrade_of", Content::Name, &["upgradefrom", "upgradesfrom", "upgradedfrom"]),
    column("price", Content::Number, &["gold", "cost", "goldcost", "costgold", "pricegold"]),
    column("stock", Content::Number, &[]),
    column("health", Content::Number, &["hp", "hitpoints", "life"]),
    column("attack", Content::Number, &["att", "atk"]),
    column("defence", Content::Number, &["defense", "def"]),
    column("damage", Content::Damage, &["dmg"]),
    column(MIN_DAMAGE, Content::Damage, &["damagemin", "mindmg", "dmgmin", "minimumdamage"]),
    column(MAX_DAMAGE, Content::Damage, &["damagemax", "maxdmg", "dmgmax", "maximumdamage"]),
    column("armor", Content::Number, &["armour"]),
    column("range", Content::Number, &[]),
    column("stamina", Content::Number, &["speed", "spd", "movement"]),
    column("shots", Content::Number, &["shot", "ammo", "ammunition"]),
    column("morale", Content::Number, &["moral"]),
    column("luck", Content::Number, &[]),
    column("mana", Content::Number, &[]),
    column("spells", Content::Names, &["spell"]),
    column("tags", Content::Names, &["tag"]),
    column("abilities", Content::Abilities, &["ability", "special", "specials", "specialabilities"]),
];

/// The headings that a ruleset gives for some keys. `None` says that no column is that key's.
pub(super) type ChosenHeadings = BTreeMap<&'static str, Option<String>>;

/// Only the letters and digits of a heading, in lower case, so that `Min. Damage` is `min_damage`.
fn plain(heading: &str) -> String {
    fold(heading).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// A row that may be the heading.
struct Headings<'a> {
    row: &'a SheetRow,
    plain: Vec<(usize, String)>,
    chosen: &'a ChosenHeadings,
}

impl<'a> Headings<'a> {
    fn new(row: &'a SheetRow, chosen: &'a ChosenHeadings) -> Self {
        Self { row, plain: row.texts().map(|(position, text)| (position, plain(text))).collect(), chosen }
    }

    fn positions(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<usize> {
        self.plain.iter().filter(|(_, plain)| is_wanted(plain)).map(|&(position, _)| position).collect()
    }

    /// Signs count where they are all that tells two headings apart, as in `Cost` and `Cost %`.
    fn titled(&self, title: &str) -> Vec<usize> {
        let plain_title = plain(title);
        let alike = self.positions(|plain| plain == plain_title);
        let is_same = |&position: &usize| self.row.text(position).is_some_and(|text| fold(text) == fold(title));
        let same: Vec<usize> = alike.iter().copied().filter(is_same).collect();
        if same.is_empty() && !plain_title.is_empty() { alike } else { same }
    }

    /// The positions that may be a column's. Its key goes before its synonyms.
    fn candidates(&self, column: &Column) -> Vec<usize> {
        if let Some(chosen) = self.chosen.get(column.key) {
            return chosen.as_deref().map(|title| self.titled(title)).unwrap_or_default();
        }
        // Choosing one way to give the damage rules out the other.
        let is_other_way = |key: &str| (key == "damage") != (column.key == "damage");
        let is_chosen = |key: &str| self.chosen.get(key).is_some_and(Option::is_some);
        if column.content == Content::Damage && DAMAGE_KEYS.into_iter().any(|key| is_other_way(key) && is_chosen(key)) {
            return Vec::new();
        }
        // A column that is chosen for one key is not taken for another by its heading.
        let taken: BTreeSet<usize> = self.chosen.values().flatten().flat_map(|title| self.titled(title)).collect();
        let mut choices = [self.titled(column.key), self.positions(|plain| column.synonyms.contains(&plain))];
        for positions in &mut choices {
            positions.retain(|position| !taken.contains(position));
        }
        choices.into_iter().find(|positions| !positions.is_empty()).unwrap_or_default()
    }

    /// A heading that is surely a slip for `key`. Its column would be ignored unnoticed.
    fn misspelling(&self, key: &str) -> Option<usize> {
        let key = plain(key);
        let is_near = |plain: &str| plain.len().abs_diff(key.len()) <= 1 && strsim::osa_distance(plain, &key) == 1;
        self.positions(is_near).first().copied().filter(|_| key.len() >= LONG_KEY_LETTERS)
    }
}

/// How many of a roster's columns a row names.
pub(super) fn heading_score(row: &SheetRow, chosen: &ChosenHeadings) -> usize {
    let headings = Headings::new(row, chosen);
    COLUMNS.iter().filter(|column| !headings.candidates(column).is_empty()).count()
}

/// Where the columns of one sheet are, by their keys.
pub(super) struct Columns(BTreeMap<&'static str, usize>);

impl Columns {
    pub(super) fn find(sheet: &Sheet, chosen: &ChosenHeadings) -> Result<Self> {
        let headings = Headings::new(&sheet.heading, chosen);
        let mut columns = Self(BTreeMap::new());
        let mut faults = Vec::new();
        for column in &COLUMNS {
            let key = column.key;
            match (&headings.candidates(column)[..], chosen.get(key)) {
                (&[position], _) => {
                    columns.0.insert(key, position);
                }
                (&[first, second, ..], _) => faults.push(format!(
                    "columns {} and {} could both be {key}; rename one, or {}",
                    sheet.column_label(first),
                    sheet.column_label(second),
                    how_to_choose(key)
                )),
                ([], Some(Some(title))) => {
                    faults.push(format!("no column is headed {}, which [roster] gives for {key}", quoted(title)));
                }
                ([], _) if key == "name" => faults.push(format!("{}{}", no_column(key), headings_text(sheet))),
                ([], None) if let Some(position) = headings.misspelling(key) => faults.push(format!(
                    "is column {} meant to be {key}? Correct it, or set columns.{key} = false under [roster]",
                    sheet.column_label(position)
                )),
                ([], _) => {}
            }
        }
        if faults.is_empty() {
            faults.extend(columns.damage_fault(sheet));
        }
        let place = sheet.row_place(&sheet.heading);
        let faults: Vec<_> = faults.into_iter().map(|fault| place.fault(fault)).collect();
        if faults.is_empty() { Ok(columns) } else { Err(Error::Faults(faults)) }
    }

    fn damage_fault(&self, sheet: &Sheet) -> Option<String> {
        match DAMAGE_KEYS.map(|key| self.position(key)) {
            [Some(range), Some(end), _] | [Some(range), _, Some(end)] => Some(format!(
                "columns {} and {} both give the damage; set columns.damage = false under [roster], or {}",
                sheet.column_label(range),
                sheet.column_label(end),
                how_to_choose("damage")
            )),
            [None, Some(_), None] => Some(no_column(MAX_DAMAGE)),
            [None, None, Some(_)] => Some(no_column(MIN_DAMAGE)),
            _ => None,
        }
    }

    pub(super) fn position(&self, key: &str) -> Option<usize> {
        self.0.get(key).copied()
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = usize> {
        self.0.values().copied()
    }
}

pub(super) fn no_column(key: &str) -> String {
    format!("there is no column for {key}; add one, or {}", how_to_choose(key))
}

fn how_to_choose(key: &str) -> String {
    format!("give its heading as columns.{key} = \"...\" under [roster]")
}

/// Shows which row was taken for the heading, and how it was split.
fn headings_text(sheet: &Sheet) -> String {
    const MOST_SHOWN: usize = 30;
    let titles: Vec<String> = sheet.heading.texts().take(MOST_SHOWN).map(|(_, title)| quoted(title)).collect();
    if titles.is_empty() { String::new() } else { format!(". This row has {}", listed(titles, "and")) }
}
