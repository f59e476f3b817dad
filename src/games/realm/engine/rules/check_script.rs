//! Refusing the parts of a script that do not go together.

use super::script::{Script, ScriptEffect, Trade};
use crate::core::input::fields::Fields;

/// Refuses what would be read and then never happen, or never be paid for.
pub(super) fn check_parts(fields: &mut Fields<'_>, script: &Script, is_in_offer: bool) {
    if is_in_offer && !script.offers.is_empty() {
        fields.fault("offers", "an offer cannot hold further offers");
    }
    let is_offer = is_in_offer || script.charges();
    if is_offer && script.steps.iter().any(Script::asks) {
        fields.fault("steps", "a step of an offer cannot have a cost or offers of its own");
    }
    if is_offer && script.outcomes.iter().any(|outcome| outcome.is_conditional() && outcome.asks()) {
        fields.fault("outcomes", "an offer's outcome with when or otherwise cannot have a cost or offers of its own");
    }
    if is_in_offer && script.otherwise.as_deref().is_some_and(Script::asks) {
        fields.fault("otherwise", "what stands in for an offer cannot have a cost of its own");
    }
    if script.offers.iter().any(|offer| offer.has_effect(&ScriptEffect::is_standing)) {
        fields.fault("offers", "keepers, yields and trades belong to the object, and not to an offer");
    }
    let belongs_to_object = |effect: &ScriptEffect| {
        matches!(effect, ScriptEffect::Keepers(_) | ScriptEffect::Yields(_) | ScriptEffect::Trades(Trade::Recruits(_)))
    };
    if script.otherwise.as_ref().is_some_and(|instead| instead.has_effect(&belongs_to_object)) {
        fields.fault("otherwise", "keepers, yields and recruits belong to the object, and not to its otherwise");
    }
    for (key, main) in [("around", "reveals"), ("drowns", "teleports"), ("until", "blesses")] {
        require_beside(fields, key, main);
    }
}

/// Refuses `key` in a table that lacks `main`.
pub(super) fn require_beside(fields: &mut Fields<'_>, key: &'static str, main: &'static str) {
    if fields.optional(key).is_some() && fields.optional(main).is_none() {
        fields.fault(key, format!("{key} means nothing without {main}"));
    }
}
