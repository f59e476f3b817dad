//! What the designer lets a tune change: locks and bounds.

use crate::core::error::{Error, Result};
use crate::core::input::names::{fold, unknown};
use crate::core::input::text::quoted;
use crate::games::battle::balance::factor::Stat;
use crate::games::battle::balance::sweep::read_range;
use crate::games::battle::engine::rules::MOST_STAT;
use crate::games::battle::engine::{PieceKind, RaceId, Rules};

/// A number that a tune may move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Knob {
    Price,
    Stat(Stat),
}

pub(crate) const KNOBS: [Knob; 4] =
    [Knob::Price, Knob::Stat(Stat::Health), Knob::Stat(Stat::Attack), Knob::Stat(Stat::Armor)];

impl Knob {
    pub(crate) fn name(self) -> &'static str {
        if let Knob::Stat(stat) = self { stat.name() } else { "price" }
    }

    pub(crate) fn named(name: &str) -> Result<Self, String> {
        let folded = fold(name).replace("armour", "armor");
        let found = KNOBS.into_iter().find(|knob| knob.name() == folded.trim_end_matches('s'));
        found.ok_or_else(|| unknown("tunable number", name, KNOBS.map(Knob::name)))
    }

    /// A hero has no price.
    pub(crate) fn of(self, rules: &Rules, piece: PieceKind) -> Option<i64> {
        match (self, piece) {
            (Knob::Price, PieceKind::Stack(unit)) => Some(rules[unit].price),
            (Knob::Price, PieceKind::Hero(_)) => None,
            (Knob::Stat(stat), _) => Some(stat.of(rules, piece)),
        }
    }
}

pub(crate) fn pieces(rules: &Rules) -> impl Iterator<Item = PieceKind> + use<> {
    rules.units().map(PieceKind::Stack).chain(rules.heroes().map(PieceKind::Hero))
}

#[derive(Clone, Copy)]
enum Room {
    Between(i64, i64),
    /// So many percent either way. A lock is 0.
    Within(i64),
}

struct Limit {
    pieces: Vec<PieceKind>,
    knob: Option<Knob>,
    room: Room,
}

impl Limit {
    fn new(pieces: Vec<PieceKind>, knob: Option<Knob>, room: Room) -> Result<Self, String> {
        if knob == Some(Knob::Price) && pieces.iter().all(|piece| matches!(piece, PieceKind::Hero(_))) {
            return Err("a hero has no price; name a stat, such as health, after a dot".into());
        }
        Ok(Self { pieces, knob, room })
    }
}

pub(crate) struct Limits {
    /// The ruleset before the tune.
    pub(crate) rules: Rules,
    /// Whether a kind of a lower tier must stay cheaper. An upgrade stays dearer than its base in any case.
    pub(crate) keeps_tiers: bool,
    limits: Vec<Limit>,
}

impl Limits {
    /// With `only`, all outside that race is locked, the heroes too.
    pub(crate) fn new(rules: &Rules, locks: &[String], bounds: &[String], only: Option<RaceId>) -> Result<Self> {
        let lock = |text: &String| {
            read_target(rules, text).and_then(|(pieces, knob)| Limit::new(pieces, knob, Room::Within(0)))
        };
        let blame = |flag: &str, text: &str, fault: String| Error::Input(format!("{flag} {}: {fault}", quoted(text)));
        let mut limits = (locks.iter().map(|text| lock(text).map_err(|fault| blame("--lock", text, fault))))
            .chain(bounds.iter().map(|text| read_bound(rules, text).map_err(|fault| blame("--bound", text, fault))))
            .collect::<Result<Vec<_>>>()?;
        if let Some(race) = only {
            let outside =
                pieces(rules).filter(|piece| !matches!(piece, PieceKind::Stack(unit) if rules[*unit].race == race));
            limits.push(Limit { pieces: outside.collect(), knob: None, room: Room::Within(0) });
        }
        let limits = Self { rules: rules.clone(), keeps_tiers: true, limits };
        for (piece, knob) in pieces(rules).flat_map(|piece| KNOBS.map(|knob| (piece, knob))) {
            let (low, high) = limits.range(piece, knob);
            if low > high && knob.of(rules, piece).is_some() {
                let (name, knob) = (piece.name(rules), knob.name());
                return Err(Error::Input(format!("the locks and bounds leave no {knob} that {name} could have")));
            }
        }
        Ok(limits)
    }

    pub(crate) fn range(&self, piece: PieceKind, knob: Knob) -> (i64, i64) {
        let given = knob.of(&self.rules, piece).unwrap_or(0);
        let least = if let Knob::Stat(stat) = knob { stat.least() } else { 1 };
        let applying = self
            .limits
            .iter()
            .filter(|limit| limit.knob.is_none_or(|own| own == knob) && limit.pieces.contains(&piece));
        applying.fold((least, MOST_STAT), |(low, high), limit| match limit.room {
            Room::Between(from, to) => (low.max(from), high.min(to)),
            Room::Within(percent) => (low.max(given - given * percent / 100), high.min(given + given * percent / 100)),
        })
    }
}

/// `Archer`, `Heaven`, `Mage`, `price`, `Archer.price` or `units.Archer.price`.
fn read_target(rules: &Rules, text: &str) -> Result<(Vec<PieceKind>, Option<Knob>), String> {
    let named = |name: &str| {
        let (list, bare) = name.split_once('.').map_or((String::new(), name), |(list, bare)| (fold(list), bare));
        let kind = |name| rules.find_unit(name).map(|unit| vec![PieceKind::Stack(unit)]);
        let hero = |name| rules.find_hero(name).map(|hero| vec![PieceKind::Hero(hero)]);
        let race =
            rules.find_race(name).map(|race| rules.units_of(race).iter().copied().map(PieceKind::Stack).collect());
        let listed = if list == "units" { kind(bare) } else { hero(bare).filter(|_| list == "heroes") };
        listed.or(kind(name)).or(hero(name)).or(race)
    };
    if let Some(pieces) = named(text) {
        return Ok((pieces, None));
    }
    if let Ok(knob) = Knob::named(text) {
        return Ok((pieces(rules).collect(), Some(knob)));
    }
    let (name, knob) = text.rsplit_once('.').unwrap_or((text, ""));
    let names = pieces(rules).map(|piece| piece.name(rules)).chain(rules.races().map(|race| rules.race_name(race)));
    let bare = name.rsplit('.').next().filter(|bare| !["units", "heroes"].contains(bare)).unwrap_or(knob);
    let pieces = named(name).ok_or_else(|| unknown("creature, hero or race", bare, names))?;
    Ok((pieces, Some(Knob::named(knob)?)))
}

fn read_bound(rules: &Rules, text: &str) -> Result<Limit, String> {
    let text = text.replace("..=", "..");
    let (target, room) = text.rsplit_once('=').ok_or("write it as Archer.price=40..60, or as price=20%")?;
    let (pieces, knob) = read_target(rules, target.trim())?;
    let room = match room.trim().trim_start_matches('±').strip_suffix('%') {
        Some(percent) => Room::Within(
            percent.trim().parse::<u16>().map_err(|_| "a percentage is a whole number, such as 20%")?.into(),
        ),
        None => read_range(room).map(|(low, high)| Room::Between(low, high))?,
    };
    let knob = knob.or(matches!(room, Room::Between(..)).then_some(Knob::Price));
    Limit::new(pieces, knob, room)
}
