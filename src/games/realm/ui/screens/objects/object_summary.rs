//! What an object does, in the few words that fit a line of a list.

use unicode_width::UnicodeWidthStr;

use super::object_card::{ground_text, without_keepers};
use crate::games::realm::engine::rules::script::{Script, ScriptEffect, Trade};
use crate::games::realm::engine::rules::{Bonus, Bonuses, Object, PublicRules, Resource};

/// The script in full if that takes at most `width` columns, or else only the sorts of thing that it gives.
pub(crate) fn object_summary(rules: &PublicRules, object: &Object, script: &Script, width: usize) -> String {
    let script = without_keepers(script);
    if script.is_blank() || object.is_barrier {
        return passive_summary(rules, object, &script);
    }
    let full_text = script.text(rules);
    if full_text.width() <= width { full_text } else { short_summary(rules, &script, width) }
}

/// For an object that matters for what it is, and not for what a visit gives.
fn passive_summary(rules: &PublicRules, object: &Object, script: &Script) -> String {
    let mut conditions = Vec::new();
    if !script.when.is_empty() {
        conditions.push(script.needs_text(rules));
    }
    if script.has_cost() {
        conditions.push(script.cost.text());
    }
    if object.is_barrier && !conditions.is_empty() {
        format!("opens for {}", conditions.join(" and "))
    } else if object.is_passage {
        "a way to the other level".into()
    } else if object.shelters {
        "shelter from attack".into()
    } else if object.grants != Bonuses::default() {
        object.grants.text()
    } else if object.has_garrison {
        "holds a garrison".into()
    } else if let Some(ground) = &object.ground {
        ground_text(ground)
    } else {
        "nothing for a visitor".into()
    }
}

/// As many of the sorts of thing that a script gives as fit, and always the first.
fn short_summary(rules: &PublicRules, script: &Script, width: usize) -> String {
    let mut nouns: Vec<String> = Vec::new();
    for noun in script.all_effects().into_iter().flat_map(|effect| effect_nouns(rules, effect)) {
        if !nouns.contains(&noun) {
            nouns.push(noun);
        }
    }
    let prefix = summary_prefix(script);
    let with_first = |count: usize| {
        let ellipsis = if count < nouns.len() { ", ..." } else { "" };
        format!("{prefix}{}{ellipsis}", nouns[..count].join(", "))
    };
    let longest_that_fits = (2..=nouns.len()).rev().map(with_first).find(|text| text.width() <= width);
    longest_that_fits.unwrap_or_else(|| with_first(nouns.len().min(1)))
}

fn summary_prefix(script: &Script) -> &'static str {
    if script.has_cost() || script.offers.iter().any(Script::has_cost) {
        "sells "
    } else if !script.offers.is_empty() {
        "a choice: "
    } else if !script.outcomes.is_empty() && script.effects.is_empty() {
        "by chance: "
    } else {
        ""
    }
}

fn effect_nouns(rules: &PublicRules, effect: &ScriptEffect) -> Vec<String> {
    let noun = match effect {
        ScriptEffect::Keepers(_) => return Vec::new(),
        ScriptEffect::Teaches(attributes) => {
            return attributes.entries().map(|(attribute, _)| attribute.title()).collect();
        }
        ScriptEffect::Blesses(bonuses, _) => {
            return bonuses.entries().map(|(bonus, amount)| blessing_noun(bonus, amount)).collect();
        }
        ScriptEffect::Gives(pool, _) if pool[..] == [Resource::Gold] => "gold",
        ScriptEffect::Gives(..) => "resources",
        ScriptEffect::Yields(_) => "a daily yield",
        ScriptEffect::Experience(_) | ScriptEffect::Level => "experience",
        ScriptEffect::Artifact { .. } => "artifacts",
        ScriptEffect::Machine(_) => "war machines",
        ScriptEffect::Joins(..) => "troops",
        ScriptEffect::Upgrades(_) | ScriptEffect::Trades(Trade::Drills(_)) => "upgrades",
        ScriptEffect::Lures(_) => "experience for lives",
        ScriptEffect::Spell(_) => "a spell",
        ScriptEffect::Skill { .. } => "a skill",
        ScriptEffect::Mana(_) => "mana",
        ScriptEffect::Movement(_) => "movement",
        ScriptEffect::Halts => "a halt",
        ScriptEffect::Reveals { .. } => "a view of the land",
        ScriptEffect::Charts(_) => "a chart",
        ScriptEffect::Shrouds(_) => "darkness for the enemy",
        ScriptEffect::Spies { .. } | ScriptEffect::Rumour => "news",
        ScriptEffect::Says(_) => "a message",
        ScriptEffect::Teleports { toll: 0, .. } => "a jump across the map",
        ScriptEffect::Teleports { .. } => "a jump that costs troops",
        ScriptEffect::Trades(Trade::Recruits(_)) => "recruits",
        ScriptEffect::Trades(Trade::Resources(_)) => "resources for gold",
        ScriptEffect::Trades(Trade::BuysTroops(..)) => "gold for troops",
        ScriptEffect::Trades(Trade::TakesArtifacts(_) | Trade::TakesTroops) => "experience for a sacrifice",
        // The full text of the other effects is short enough.
        _ => return vec![effect.text(rules)],
    };
    vec![noun.into()]
}

fn blessing_noun(bonus: Bonus, amount: i64) -> String {
    let name = bonus.title().to_lowercase();
    if amount < 0 { format!("less {name}") } else { name }
}
