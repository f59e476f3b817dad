//! One game in a few lines.

use super::wording::powers_text;
use crate::core::game::{Game, Outcome, Side};
use crate::core::input::text::quoted;
use crate::core::prose::{counted, indented, listed, paragraph, sentence};
use crate::games::battle::engine::{Battle, Player, Rules};

/// Who brought what, and how it ended.
pub(crate) fn summary(battle: &Battle, names: [&str; 2]) -> String {
    let mut text = String::new();
    for side in Side::BOTH {
        text += &format!("Player {side}, {}: {}\n", names[side], army_text(battle.rules(), battle.player(side)));
    }
    let length = format!("{} and {}", counted(battle.round(), "round"), counted(battle.orders_given(), "order"));
    text += &match battle.outcome() {
        Some(outcome) => format!("{}, after {length}.\n", outcome_text(outcome, names)),
        None => format!("Undecided after {length}.\n"),
    };
    text
}

pub(crate) fn army_text(rules: &Rules, player: &Player) -> String {
    let Some(race) = player.race else { return "no race yet".into() };
    let stacks = player.army.iter().map(|stack| format!("{} {}", stack.count, rules[stack.unit].name));
    let pieces: Vec<String> = stacks.chain(player.hero.map(|hero| rules[hero].name.clone())).collect();
    let pieces = if pieces.is_empty() { "no army yet".into() } else { pieces.join(", ") };
    format!("{} with {pieces}", rules.race_name(race))
}

pub(crate) fn outcome_text(outcome: Outcome, names: [&str; 2]) -> String {
    let how = outcome.reason.phrase("round");
    match outcome.winner {
        Some(winner) => format!("{} wins {how}", names[winner]),
        None => format!("A draw {how}"),
    }
}

/// What `rules check` says of a sound ruleset.
pub(crate) fn describe_rules(rules: &Rules) -> String {
    // A misspelt race is a new one, which only its name gives away.
    let races = rules.races().map(|race| format!("{} {}", rules.race_name(race), rules.units_of(race).len()));
    format!(
        "{} is valid. Races: {}, creatures: {}, heroes: {}, spells: {}.\nCreatures by race: {}.\n{}",
        rules.name(),
        rules.races().len(),
        rules.units().len(),
        rules.heroes().len(),
        rules.spells().len(),
        listed(races, "and"),
        if rules.definitions().is_empty() { String::new() } else { describe_definitions(rules) },
    )
}

/// What each kind's and hero's abilities come to, so that a designer can see whether that is what was meant.
fn describe_definitions(rules: &Rules) -> String {
    let mut text = String::new();
    for kind in rules.piece_kinds() {
        let powers = powers_text(rules, kind);
        if !powers.is_empty() {
            text += &paragraph(kind.name(rules));
            text.extend(powers.iter().map(|power| indented(&sentence(power), "  ", "    ")));
        }
    }
    let unmatched = rules.unmatched_tags();
    if !unmatched.is_empty() {
        let tags = listed(unmatched.into_iter().map(quoted), "or");
        text += &paragraph(&format!("Note: nothing in this ruleset has the name or tag {tags}. Check the spelling."));
    }
    text
}
