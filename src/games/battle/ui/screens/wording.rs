//! Rules and figures in words.

use super::clause_wording::{ability_text, effect_text};
use crate::core::prose::{counted, listed};
use crate::games::battle::engine::rules::Formula;
use crate::games::battle::engine::{Abilities, Career, Effect, PieceKind, Rules, Spell, Stats};

pub(crate) fn career_text(career: &Career) -> String {
    let mut text = format!(
        "{} gold, level {}, {} of {} experience",
        career.gold, career.level, career.experience, career.next_level
    );
    if career.unspent_points > 0 {
        text += &format!(", {} to spend", counted(career.unspent_points, "point"));
    }
    text
}

/// "3", or "1-3".
pub(crate) fn damage_text([least, most]: [u32; 2]) -> String {
    if least == most { least.to_string() } else { format!("{least}-{most}") }
}

/// The figures that count under a ruleset's formula, but for health.
pub(crate) fn figures_text(rules: &Rules, stats: Stats) -> String {
    let Stats { attack, armor, defence, damage, range, stamina, .. } = stats;
    let guard = match rules.battle().formula {
        Formula::Armor => format!("armor {armor}"),
        Formula::Skill => format!("defence {defence}, damage {}", damage_text(damage)),
    };
    format!("attack {attack}, {guard}, range {range}, stamina {stamina}")
}

/// Its shots, morale and luck, where it has any.
pub(crate) fn rare_figures_text(stats: Stats) -> Vec<String> {
    let points = [("morale", stats.morale), ("luck", stats.luck)].into_iter().filter(|&(_, points)| points != 0);
    let shots = stats.shots.map(|shots| counted(shots, "shot"));
    shots.into_iter().chain(points.map(|(name, points)| format!("{name} {points:+}"))).collect()
}

/// The abilities of a kind or a class, and then its spells.
pub(crate) fn powers_text(rules: &Rules, kind: PieceKind) -> Vec<String> {
    let spells =
        rules.spells_of(kind).iter().map(|&spell| known_spell_text(rules, kind, &rules[spell], rules[spell].effect));
    abilities_text(rules, kind, rules.built_in_abilities(kind)).into_iter().chain(spells).collect()
}

/// Its tags and built-in abilities as one text, and then one for each defined ability.
pub(crate) fn abilities_text(rules: &Rules, kind: PieceKind, built_in: Abilities) -> Vec<String> {
    let kit = rules.kit(kind);
    let tags = (!kit.tags.is_empty()).then(|| format!("is {}", listed(kit.tags.iter().map(|tag| &tag.text), "and")));
    let brief = tags.into_iter().chain(built_in_text(built_in)).reduce(|text, next| text + "; " + &next);
    brief.into_iter().chain(kit.abilities.iter().map(|ability| ability_text(rules, ability))).collect()
}

fn built_in_text(abilities: Abilities) -> Vec<String> {
    let all = [
        abilities.splash.map(|percent| format!("{percent}% of its damage splashes around the target")),
        abilities.pierce.map(|percent| format!("{percent}% of its damage pierces all behind the target")),
        abilities
            .poison
            .map(|poison| format!("poisons for {}% of its damage, {}", poison.percent, counted(poison.turns, "turn"))),
        abilities.volley.then(|| "strikes a cell and all the cells around it".into()),
        abilities.double_strike.map(|percent| format!("{percent}% chance of a second strike")),
        abilities.resurrect.then(|| "some of its dead return at once".into()),
        abilities.death_blast.map(|percent| format!("on falling, blasts adjacent enemies for {percent}% of its force")),
        abilities.swap.then(|| "may swap places with any stack".into()),
        abilities.flying.then(|| "flies over other pieces".into()),
    ];
    all.into_iter().flatten().collect()
}

/// As [`spell_text`], for a hero or a stack.
pub(crate) fn known_spell_text(rules: &Rules, caster: PieceKind, spell: &Spell, effect: Effect) -> String {
    let text = spell_text(rules, spell, effect);
    match caster {
        PieceKind::Hero(_) => text,
        PieceKind::Stack(_) if effect.has_power() => format!("casts {text}; that much for each creature that casts"),
        PieceKind::Stack(_) => format!("casts {text}"),
    }
}

/// `effect` is the spell's as its caster would cast it.
pub(crate) fn spell_text(rules: &Rules, spell: &Spell, effect: Effect) -> String {
    let does = match effect {
        Effect::Damage(power) => format!("{power} damage to an enemy, past its armor"),
        Effect::Freeze(turns) => format!("an enemy cannot move for {}", counted(turns, "turn")),
        Effect::Stun(turns) => format!("strikes an enemy, who is then idle for {}", counted(turns, "turn")),
        Effect::Shield(turns) => format!("one of your stacks is safe for {}", counted(turns, "enemy turn")),
        Effect::Burst(power) => format!("{power} damage to an enemy and each enemy next to it, past their armor"),
        Effect::Heal(power) => format!("one of your stacks regains up to {power} health, which raises its dead"),
        Effect::Poison(power, turns) => format!("poisons an enemy: {power} a turn for {}", counted(turns, "turn")),
        Effect::Defined(effect) => effect_text(rules, effect, &spell.arguments),
    };
    let range = spell.range.map(|range| format!(", range {range}")).unwrap_or_default();
    format!("{} ({} mana{range}): {does}", spell.name, spell.mana)
}
