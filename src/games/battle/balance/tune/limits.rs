//! What the designer lets a tune change: `--lock` and `--bound`.

use crate::core::error::{Error, Result};
use crate::core::input::names::{fold, unknown};
use crate::core::input::text::quoted;
use crate::games::battle::balance::factor::Stat;
use crate::games::battle::engine::rules::MOST_STAT;
use crate::games::battle::engine::{PieceKind, RaceId, Rules};
use crate::harness::lab::axis::read_range;

/// A number of a kind or a hero that a tune may move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tunable {
    Price,
    Stat(Stat),
}

impl Tunable {
    pub(super) const ALL: [Self; 6] = [
        Self::Price,
        Self::Stat(Stat::Health),
        Self::Stat(Stat::Attack),
        Self::Stat(Stat::Armor),
        Self::Stat(Stat::Defence),
        Self::Stat(Stat::Damage),
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Price => "price",
            Self::Stat(stat) => stat.name(),
        }
    }

    pub(crate) fn named(name: &str) -> Result<Self, String> {
        let folded = fold(name).replace("armour", "armor").replace("defense", "defence");
        let found = Self::ALL.into_iter().find(|number| number.name() == folded.trim_end_matches('s'));
        found.ok_or_else(|| unknown("tunable number", name, Self::ALL.map(Self::name)))
    }

    /// Refuses a stat that counts only under the other formula.
    pub(super) fn counting_in(self, rules: &Rules) -> Result<Self, String> {
        match self {
            Self::Stat(stat) if !Stat::all(rules).contains(&stat) => {
                Err(format!("{} has no effect under formula = \"{}\"", stat.name(), rules.battle().formula.name()))
            }
            _ => Ok(self),
        }
    }

    /// Its value in a ruleset. A hero has no price.
    pub(super) fn of(self, rules: &Rules, piece: PieceKind) -> Option<i64> {
        match (self, piece) {
            (Self::Price, PieceKind::Stack(unit)) => Some(rules[unit].price),
            (Self::Price, PieceKind::Hero(_)) => None,
            (Self::Stat(stat), _) => Some(stat.of(rules, piece)),
        }
    }
}

/// The values that a number may take, both ends included.
#[derive(Clone, Copy)]
pub(super) struct AllowedRange {
    pub(super) low: i64,
    pub(super) high: i64,
}

#[derive(Clone, Copy)]
enum Leeway {
    Between(AllowedRange),
    /// So many percent either way from the ruleset's value.
    Percent(i64),
}

const LOCKED: Leeway = Leeway::Percent(0);

/// The numbers that a lock or a bound speaks of.
struct LimitTarget {
    pieces: Vec<PieceKind>,
    /// `None` for all of their numbers.
    number: Option<Tunable>,
}

struct Limit {
    target: LimitTarget,
    leeway: Leeway,
}

impl Limit {
    fn new(target: LimitTarget, leeway: Leeway) -> Result<Self, String> {
        let only_heroes = target.pieces.iter().all(|piece| matches!(piece, PieceKind::Hero(_)));
        if target.number == Some(Tunable::Price) && only_heroes {
            return Err("a hero has no price; name a stat, such as health, after a dot".into());
        }
        Ok(Self { target, leeway })
    }

    fn applies_to(&self, piece: PieceKind, number: Tunable) -> bool {
        self.target.number.is_none_or(|own| own == number) && self.target.pieces.contains(&piece)
    }
}

pub(crate) struct TuneLimits {
    /// The ruleset before the tune.
    pub(crate) rules: Rules,
    /// Whether a kind of a lower tier must stay cheaper. An upgrade stays dearer than its base in any case.
    pub(crate) keeps_tiers: bool,
    limits: Vec<Limit>,
}

impl TuneLimits {
    /// With `only`, all outside that race is locked, the heroes too.
    pub(crate) fn new(rules: &Rules, locks: &[String], bounds: &[String], only: Option<RaceId>) -> Result<Self> {
        let blame = |flag: &str, text: &str, fault: String| Error::Input(format!("{flag} {}: {fault}", quoted(text)));
        let mut limits = Vec::new();
        for text in locks {
            limits.push(read_lock(rules, text).map_err(|fault| blame("--lock", text, fault))?);
        }
        for text in bounds {
            limits.push(read_bound(rules, text).map_err(|fault| blame("--bound", text, fault))?);
        }
        if let Some(race) = only {
            let is_of_race = |piece: PieceKind| matches!(piece, PieceKind::Stack(unit) if rules[unit].race == race);
            let pieces = rules.piece_kinds().filter(|&piece| !is_of_race(piece)).collect();
            limits.push(Limit { target: LimitTarget { pieces, number: None }, leeway: LOCKED });
        }
        let limits = Self { rules: rules.clone(), keeps_tiers: true, limits };
        limits.check_for_contradictions()?;
        Ok(limits)
    }

    fn check_for_contradictions(&self) -> Result<()> {
        for piece in self.rules.piece_kinds() {
            for number in Tunable::ALL {
                let range = self.range(piece, number);
                if range.low > range.high && number.of(&self.rules, piece).is_some() {
                    let name = piece.name(&self.rules);
                    let number = number.name();
                    return Err(Error::Input(format!("the locks and bounds leave no {number} that {name} could have")));
                }
            }
        }
        Ok(())
    }

    pub(super) fn range(&self, piece: PieceKind, number: Tunable) -> AllowedRange {
        let given = number.of(&self.rules, piece).unwrap_or(0);
        let least = if let Tunable::Stat(stat) = number { stat.least() } else { 1 };
        let mut range = AllowedRange { low: least, high: MOST_STAT };
        for limit in self.limits.iter().filter(|limit| limit.applies_to(piece, number)) {
            let allowed = match limit.leeway {
                Leeway::Between(allowed) => allowed,
                Leeway::Percent(percent) => {
                    let change = given * percent / 100;
                    AllowedRange { low: given - change, high: given + change }
                }
            };
            range.low = range.low.max(allowed.low);
            range.high = range.high.min(allowed.high);
        }
        range
    }
}

/// `Archer`, `Mage`, `Heaven`, `units.Archer` or `heroes.Mage`.
fn pieces_named(rules: &Rules, name: &str) -> Option<Vec<PieceKind>> {
    let kind = |name| rules.find_unit(name).map(|unit| vec![PieceKind::Stack(unit)]);
    let hero = |name| rules.find_hero(name).map(|hero| vec![PieceKind::Hero(hero)]);
    let race =
        |name| rules.find_race(name).map(|race| rules.units_of(race).iter().copied().map(PieceKind::Stack).collect());
    let in_named_list = match name.split_once('.') {
        Some((list, bare)) if fold(list) == "units" => kind(bare),
        Some((list, bare)) if fold(list) == "heroes" => hero(bare),
        _ => None,
    };
    in_named_list.or(kind(name)).or(hero(name)).or(race(name))
}

/// Some pieces, a number such as `price`, or both, as in `Archer.price`.
fn read_target(rules: &Rules, text: &str) -> Result<LimitTarget, String> {
    if let Some(pieces) = pieces_named(rules, text) {
        return Ok(LimitTarget { pieces, number: None });
    }
    if let Ok(number) = Tunable::named(text) {
        return Ok(LimitTarget { pieces: rules.piece_kinds().collect(), number: Some(number.counting_in(rules)?) });
    }
    let (name, number) = text.rsplit_once('.').unwrap_or((text, ""));
    let Some(pieces) = pieces_named(rules, name) else {
        // In `units.Arher`, the part after the dot is the misspelt name, and not a number.
        let misspelt = name.rsplit('.').next().filter(|last| !["units", "heroes"].contains(last)).unwrap_or(number);
        let races = rules.races().map(|race| rules.race_name(race));
        return Err(unknown(
            "creature, hero or race",
            misspelt,
            rules.piece_kinds().map(|piece| piece.name(rules)).chain(races),
        ));
    };
    Ok(LimitTarget { pieces, number: Some(Tunable::named(number)?.counting_in(rules)?) })
}

fn read_lock(rules: &Rules, text: &str) -> Result<Limit, String> {
    Limit::new(read_target(rules, text)?, LOCKED)
}

fn read_bound(rules: &Rules, text: &str) -> Result<Limit, String> {
    let text = text.replace("..=", "..");
    let (target, leeway) = text.rsplit_once('=').ok_or("write it as Archer.price=40..60, or as price=20%")?;
    let mut target = read_target(rules, target.trim())?;
    if let Some(percent) = leeway.trim().trim_start_matches('±').strip_suffix('%') {
        let percent: u16 = percent.trim().parse().map_err(|_| "a percentage is a whole number, such as 20%")?;
        return Limit::new(target, Leeway::Percent(percent.into()));
    }
    let (low, high) = read_range(leeway)?.into_inner();
    // One range cannot suit all of a piece's numbers, so it is the price's unless another is named.
    target.number.get_or_insert(Tunable::Price);
    Limit::new(target, Leeway::Between(AllowedRange { low, high }))
}
