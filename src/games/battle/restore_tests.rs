//! A battle that is made from its JSON state. Each failure names its ruleset's seed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::{Value, json};

use super::engine::{Battle, Phase, Rules};
use super::property_tests::{for_each_order, mostly_a_blow};
use crate::core::game::{Dice, Game, Side, collect_into, ignore_event};

fn state_of(battle: &Battle) -> Value {
    serde_json::to_value(battle.json()).unwrap()
}

fn restored(battle: &Battle, state: &Value, seed: u64) -> Result<Battle, String> {
    Battle::from_json(Arc::clone(&battle.field().lineup.rules), &state.to_string(), seed, battle.player(Side::One))
}

/// Restores a battle, and plays it on beside the original, with the same new dice.
fn assert_goes_on_alike(battle: &Battle, dice: &mut Dice, label: u64) {
    let seed = dice.seed();
    let mut original = battle.view(Side::One).imagine(seed).unwrap();
    let mut copy = restored(battle, &state_of(battle), seed).unwrap_or_else(|fault| panic!("seed {label}: {fault}"));
    assert_eq!(state_of(&copy), state_of(&original), "seed {label}");
    while original.to_move().is_some() {
        assert_eq!(copy.legal_commands(), original.legal_commands(), "seed {label}");
        let command = mostly_a_blow(&original, dice);
        let [expected, events] = [&mut original, &mut copy].map(|battle| {
            let mut events = Vec::new();
            battle.apply(command, &mut collect_into(&mut events)).unwrap();
            events
        });
        assert_eq!(events, expected, "seed {label}");
    }
    assert_eq!(state_of(&copy), state_of(&original), "seed {label}");
    assert_eq!(state_of(&restored(&copy, &state_of(&copy), seed).unwrap()), state_of(&copy), "seed {label}");
}

#[test]
fn a_restored_battle_goes_on_as_the_original_would() {
    for_each_order(900..1020, |seed, battle, _, dice| {
        if dice.roll(25) == 0 {
            assert_goes_on_alike(battle, dice, seed);
        }
    });
}

#[test]
fn so_does_one_without_the_optional_rules() {
    let rules = Arc::new(Rules::load("tactical").unwrap());
    for seed in 0..40 {
        let mut dice = Dice::new(seed);
        let mut battle = Battle::new(Arc::clone(&rules), seed);
        while battle.to_move().is_some() {
            if battle.phase() < Phase::Battle {
                let mut forfeited = battle.clone();
                forfeited.forfeit(&mut ignore_event);
                for state in [&battle, &forfeited].map(state_of) {
                    assert_eq!(state_of(&restored(&battle, &state, 0).unwrap()), state);
                }
            } else if dice.roll(10) == 0 {
                assert_goes_on_alike(&battle, &mut dice, seed);
            }
            battle.apply(mostly_a_blow(&battle, &mut dice), &mut ignore_event).unwrap();
        }
    }
}

/// Replaces or removes one value, anywhere.
fn damage(value: &mut Value, dice: &mut Dice) {
    let replacements =
        json!([0, 1, 2, -1, 9, 255, 65535, 1_000_000, u32::MAX, i64::MAX, null, true, false, "over", "buy", [], {}]);
    let goes_deeper = dice.roll(12) > 0;
    match value {
        Value::Array(items) if !items.is_empty() => {
            let place = dice.roll(items.len() as u32) as usize;
            if goes_deeper { damage(&mut items[place], dice) } else { drop(items.remove(place)) }
        }
        Value::Object(fields) if !fields.is_empty() => {
            let key = fields.keys().nth(dice.roll(fields.len() as u32) as usize).unwrap().clone();
            if goes_deeper { damage(&mut fields[&key], dice) } else { drop(fields.remove(&key)) }
        }
        _ => *value = dice.pick(replacements.as_array().unwrap()).unwrap().clone(),
    }
}

#[test]
fn a_damaged_state_is_refused_or_plays_to_its_end() {
    let [accepted, refused] = [const { AtomicU32::new(0) }; 2];
    for_each_order(1100..1160, |_, battle, _, dice| {
        if dice.roll(4) > 0 {
            return;
        }
        let mut state = state_of(battle);
        let part = if dice.roll(2) == 0 { &mut state["pieces"] } else { &mut state };
        damage(part, dice);
        let Ok(mut copy) = restored(battle, &state, 0) else {
            refused.fetch_add(1, Ordering::Relaxed);
            return;
        };
        accepted.fetch_add(1, Ordering::Relaxed);
        while copy.to_move().is_some() {
            copy.apply(mostly_a_blow(&copy, dice), &mut ignore_event).unwrap();
        }
    });
    assert!(accepted.into_inner() > 100 && refused.into_inner() > 100);
}
