//! An outcome in a journal, for `#[serde(with)]`. This keeps serde out of the crate's API.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::core::game::{Outcome, Reason, Side};

pub(crate) fn serialize<S: Serializer>(outcome: &Outcome, serializer: S) -> Result<S::Ok, S::Error> {
    (outcome.winner.map(Side::number), outcome.reason.name()).serialize(serializer)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Outcome, D::Error> {
    let (winner, reason) = <(Option<u8>, &str)>::deserialize(deserializer)?;
    let winner = winner.and_then(|number: u8| Side::numbered(number.into()));
    Ok(Outcome::new(winner, Reason::named(reason).ok_or(D::Error::custom("an unknown reason"))?))
}
