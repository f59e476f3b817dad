//! Settings that bar a ruler from one of the game's mechanisms, or make it overdo one.

use crate::core::input::fields::Fields;
use crate::core::input::node::Value;
use crate::games::realm::engine::rules::Bonus;

/// A ruler that takes a mechanism to the extreme thinks it worth this many times what it would otherwise.
const EXTREME_FACTOR: i64 = 5;
const MOST_LISTED: usize = 250;

/// How much use a ruler makes of a mechanism.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Policy {
    Barred,
    #[default]
    Free,
    Extreme,
}

/// For a mechanism whose choices have names.
#[derive(Clone)]
pub(super) struct ListPolicy<T> {
    pub(super) policy: Policy,
    /// These are taken before any others, in this order.
    pub(super) forced: Vec<T>,
}

/// Where a hero's attribute points go.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) enum AttributePolicy {
    #[default]
    Free,
    /// Evenly to these, and to no others.
    Only(Vec<Bonus>),
}

impl Policy {
    pub(super) fn is_barred(self) -> bool {
        self == Self::Barred
    }

    /// What the mechanism's worth is multiplied by.
    pub(super) fn factor(self) -> i64 {
        match self {
            Self::Barred => 0,
            Self::Free => 1,
            Self::Extreme => EXTREME_FACTOR,
        }
    }

    pub(super) fn read(fields: &mut Fields<'_>, key: &'static str) -> Self {
        Self::read_among(fields, key, &["none", "free", "extreme"])
    }

    /// The first of `words` bars the mechanism. Any but that and `extreme` leave it free.
    pub(super) fn read_among(fields: &mut Fields<'_>, key: &'static str, words: &[&'static str]) -> Self {
        match fields.optional_choice(key, words) {
            Some(word) if word == words[0] => Self::Barred,
            Some("extreme") => Self::Extreme,
            _ => Self::Free,
        }
    }
}

impl<T> Default for ListPolicy<T> {
    fn default() -> Self {
        Self { policy: Policy::Free, forced: Vec::new() }
    }
}

impl<T> ListPolicy<T> {
    pub(super) fn read(fields: &mut Fields<'_>, key: &'static str, named: impl Fn(&str) -> Result<T, String>) -> Self {
        match read_list(fields, key, named) {
            Some(forced) => Self { policy: Policy::Free, forced },
            None => Self { policy: Policy::read(fields, key), forced: Vec::new() },
        }
    }
}

impl AttributePolicy {
    pub(super) fn read(fields: &mut Fields<'_>, key: &'static str) -> Self {
        let Some(mut listed) = read_list(fields, key, |name| Bonus::among(Bonus::BASIC, name)) else {
            let is_even = fields.optional_choice(key, &["free", "even"]) == Some("even");
            return if is_even { Self::Only(Bonus::BASIC.to_vec()) } else { Self::Free };
        };
        listed.sort_unstable();
        listed.dedup();
        if listed.is_empty() { Self::Free } else { Self::Only(listed) }
    }
}

/// `None` if the key holds no list.
fn read_list<T>(
    fields: &mut Fields<'_>,
    key: &'static str,
    named: impl Fn(&str) -> Result<T, String>,
) -> Option<Vec<T>> {
    fields.node().get(key).filter(|node| matches!(node.value, Value::List(_)))?;
    let names = fields.names(key, MOST_LISTED).into_iter();
    Some(names.filter_map(|(name, place)| named(name).map_err(|fault| fields.fault_at(place, fault)).ok()).collect())
}
