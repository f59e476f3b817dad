//! What an object does, in the few words that a list has room for.

use unicode_width::UnicodeWidthStr;

use super::object_card::ground_text;
use crate::games::realm::engine::rules::script::{Effect, Script, Trade};
use crate::games::realm::engine::rules::{Object, PublicRules, Resource};
use crate::games::realm::ui::screens::wording::without_keepers;

/// In full if that takes at most `width` columns, and otherwise by the sorts of thing that it gives.
pub(crate) fn gist(rules: &PublicRules, object: &Object, script: &Script, width: usize) -> String {
    let script = without_keepers(script);
    if script.is_blank() || object.is_barrier {
        return without_deeds(rules, object, &script);
    }
    let whole = script.text(rules);
    if whole.width() <= width {
        return whole;
    }
    let mut nouns: Vec<String> = Vec::new();
    for noun in script.all_effects().into_iter().flat_map(|effect| nouns_of(rules, effect)) {
        if !nouns.contains(&noun) {
            nouns.push(noun);
        }
    }
    let manner = match (script.offers.is_empty(), script.outcomes.is_empty()) {
        _ if script.has_cost() || script.offers.iter().any(Script::has_cost) => "sells ",
        (false, _) => "a choice: ",
        (_, false) if script.effects.is_empty() => "by chance: ",
        _ => "",
    };
    let shown = |count: usize| {
        format!("{manner}{}{}", nouns[..count].join(", "), if count < nouns.len() { ", ..." } else { "" })
    };
    (2..=nouns.len()).rev().map(shown).find(|text| text.width() <= width).unwrap_or_else(|| shown(nouns.len().min(1)))
}

fn without_deeds(rules: &PublicRules, object: &Object, script: &Script) -> String {
    let needs = (!script.when.is_empty()).then(|| script.needs_text(rules));
    let terms: Vec<String> = needs.into_iter().chain(script.has_cost().then(|| script.cost.text())).collect();
    match &object.ground {
        _ if object.is_barrier && !terms.is_empty() => format!("opens for {}", terms.join(" and ")),
        _ if object.is_passage => "a way to the other level".into(),
        _ if object.shelters => "shelter from attack".into(),
        _ if object.grants != Default::default() => object.grants.text(),
        _ if object.has_garrison => "holds a garrison".into(),
        Some(ground) => ground_text(ground),
        None => "nothing for a visitor".into(),
    }
}

fn nouns_of(rules: &PublicRules, effect: &Effect) -> Vec<String> {
    let noun = match effect {
        Effect::Keepers(_) => return Vec::new(),
        Effect::Teaches(lesson) => return lesson.entries().map(|(attribute, _)| attribute.title()).collect(),
        Effect::Blesses(gift, _) => {
            let noun = |(bonus, amount): (crate::games::realm::engine::rules::Bonus, i64)| {
                format!("{}{}", if amount < 0 { "less " } else { "" }, bonus.title().to_lowercase())
            };
            return gift.entries().map(noun).collect();
        }
        Effect::Gives(pool, _) if pool[..] == [Resource::Gold] => "gold",
        Effect::Gives(..) => "resources",
        Effect::Yields(_) => "a daily yield",
        Effect::Experience(_) | Effect::Level => "experience",
        Effect::Artifact { .. } => "artifacts",
        Effect::Machine(_) => "war machines",
        Effect::Joins(..) => "troops",
        Effect::Upgrades(_) | Effect::Trades(Trade::Drills(_)) => "upgrades",
        Effect::Lures(_) => "experience for lives",
        Effect::Spell(_) => "a spell",
        Effect::Skill { .. } => "a skill",
        Effect::Mana(_) => "mana",
        Effect::Movement(_) => "movement",
        Effect::Halts => "a halt",
        Effect::Reveals { .. } => "a view of the land",
        Effect::Charts(_) => "a chart",
        Effect::Shrouds(_) => "darkness for the enemy",
        Effect::Spies { .. } | Effect::Rumour => "news",
        Effect::Says(_) => "a message",
        Effect::Teleports { toll: 0, .. } => "a jump across the map",
        Effect::Teleports { .. } => "a jump that costs troops",
        Effect::Trades(Trade::Recruits(_)) => "recruits",
        Effect::Trades(Trade::Resources(_)) => "resources for gold",
        Effect::Trades(Trade::BuysTroops(..)) => "gold for troops",
        Effect::Trades(Trade::TakesArtifacts(_) | Trade::TakesTroops) => "experience for a sacrifice",
        short => return vec![short.text(rules)],
    };
    vec![noun.into()]
}
