//! Rules and figures in words.

use crate::core::prose::counted;
use crate::games::battle::engine::{Abilities, Career, Effect, Spell};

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

pub(crate) fn abilities_text(abilities: Abilities) -> Vec<String> {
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

/// `effect` is the spell's as this hero would cast it.
pub(crate) fn spell_text(spell: &Spell, effect: Effect) -> String {
    let does = match effect {
        Effect::Damage(power) => format!("{power} damage to an enemy, past its armor"),
        Effect::Freeze(turns) => format!("an enemy cannot move for {}", counted(turns, "turn")),
        Effect::Stun(turns) => format!("strikes an enemy, who is then idle for {}", counted(turns, "turn")),
        Effect::Shield(turns) => format!("one of your stacks is safe for {}", counted(turns, "enemy turn")),
        Effect::Burst(power) => format!("{power} damage to an enemy and each enemy next to it, past their armor"),
        Effect::Heal(power) => format!("one of your stacks regains up to {power} health, which raises its dead"),
        Effect::Poison(power, turns) => format!("poisons an enemy: {power} a turn for {}", counted(turns, "turn")),
        Effect::Defined(_) => "an effect that the ruleset defines".into(),
    };
    let range = spell.range.map(|range| format!(", range {range}")).unwrap_or_default();
    format!("{} ({} mana{range}): {does}", spell.name, spell.mana)
}
