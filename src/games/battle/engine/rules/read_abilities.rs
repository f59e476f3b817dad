//! Checking the `abilities` and `tags` of a kind or a class.

use super::{Abilities, AbilityId, MOST_PERCENT, Poison};
use crate::core::input::fields::Fields;
use crate::games::battle::engine::language::read::read_tags;
use crate::games::battle::engine::language::read_usage::{Usage, UsageReader};
use crate::games::battle::engine::language::{Argument, DefinedAbility, Kit, MOST_COUNTED_REACTIONS};
use crate::games::battle::engine::rules::read::MOST_COUNT;

const MOST_ABILITY_ENTRIES: usize = 64;

/// The caller adds the kit's `names`, which depend on other entries.
pub(super) fn read_abilities(fields: &mut Fields<'_>, usages: UsageReader<'_>) -> (Abilities, Kit) {
    let mut abilities = Abilities::default();
    let mut kit = Kit { tags: read_tags(fields), ..Kit::default() };
    let mut seen = Vec::new();
    fields.tables("abilities", "ability", MOST_ABILITY_ENTRIES, |fields| match usages.ability(fields) {
        Some(Usage::BuiltIn(kind)) => {
            if seen.contains(&kind) {
                fields.fault("kind", format!("a creature has {kind} at most once"));
            }
            seen.push(kind);
            read_built_in(fields, kind, &mut abilities);
        }
        Some(Usage::Defined(index, arguments)) => {
            let ability = DefinedAbility { id: AbilityId(index as u16), arguments };
            if kit.abilities.iter().any(|earlier| is_repeat(earlier, &ability)) {
                let name = &usages.definitions.ability(ability.id).name;
                fields.fault("kind", format!("a creature has {name} at most once, unless a word in it differs"));
            }
            kit.abilities.push(ability);
        }
        None => {}
    });
    if abilities.volley && abilities.double_strike.is_some() {
        fields.fault("abilities", "a creature cannot have both volley and double_strike");
    }
    let reactions = kit.abilities.iter().flat_map(|ability| &usages.definitions.ability(ability.id).reactions);
    if reactions.filter(|reaction| reaction.uses.is_some()).count() > MOST_COUNTED_REACTIONS {
        let fault = format!("a creature's abilities have at most {MOST_COUNTED_REACTIONS} clauses with \"uses\"");
        fields.fault("abilities", fault);
    }
    (abilities, kit)
}

/// Hatred of two kinds is two abilities, but hatred of one kind at two strengths is a slip.
fn is_repeat(first: &DefinedAbility, second: &DefinedAbility) -> bool {
    let is_same_word = |pair: (&Argument, &Argument)| match pair {
        (Argument::Word(first), Argument::Word(second)) => first.tag.key == second.tag.key,
        _ => true,
    };
    first.id == second.id && first.arguments.iter().zip(&second.arguments).all(is_same_word)
}

fn read_built_in(fields: &mut Fields<'_>, kind: &str, abilities: &mut Abilities) {
    let mut percent = || fields.number("percent", 0..=MOST_PERCENT as u16);
    match kind {
        "splash" => abilities.splash = Some(percent()),
        "pierce" => abilities.pierce = Some(percent()),
        "poison" => {
            abilities.poison = Some(Poison { percent: percent(), turns: fields.number("turns", 1..=MOST_COUNT) });
        }
        "volley" => abilities.volley = true,
        "double_strike" => abilities.double_strike = Some(percent()),
        "resurrect" => abilities.resurrect = true,
        "death_blast" => abilities.death_blast = Some(percent()),
        "swap" => abilities.swap = true,
        "flying" => abilities.flying = true,
        _ => unreachable!("{kind} is among the abilities, but has no reader"),
    }
}
