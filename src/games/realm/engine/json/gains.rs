//! What an object or a spell did for a hero, as a JSON event.

use serde::Serialize;

use super::values::SpotJson;
use crate::core::game::Side;
use crate::games::realm::engine::event::Gain;
use crate::games::realm::engine::rules::{COLOURS, PublicRules};

/// A variant's name is the event's `type`.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum GainJson<'a> {
    Nothing { side: u8 },
    Troops { side: u8, name: &'a str, count: u32, kept: bool },
    Losses { side: u8, name: &'a str, count: u32 },
    Upgrade { side: u8, name: &'a str, count: u32 },
    Machine { side: u8, name: &'a str },
    Spell { side: u8, name: &'a str },
    Mana { side: u8, amount: i64 },
    Blessing { side: u8, name: &'static str, amount: i64, until: &'static str },
    Movement { side: u8, amount: i64 },
    Sight { side: u8, cells: u32 },
    Darkness { side: u8 },
    Report { side: u8 },
    Clue { side: u8, area: [SpotJson; 2] },
    Key { side: u8, colour: &'static str },
    Message { side: u8, text: &'a str },
    HeroFreed { side: u8, class: &'a str },
    Boat { side: u8, at: SpotJson },
}

pub(super) fn gain_json(rules: &PublicRules, side: Side, gain: Gain) -> GainJson<'_> {
    let side = side.number();
    match gain {
        Gain::Nothing => GainJson::Nothing { side },
        Gain::Troops { unit, count, is_kept } => {
            GainJson::Troops { side, name: &rules.battle[unit].name, count, kept: is_kept }
        }
        Gain::Losses { unit, count } => GainJson::Losses { side, name: &rules.battle[unit].name, count },
        Gain::Upgrade { unit, count } => GainJson::Upgrade { side, name: &rules.battle[unit].name, count },
        Gain::Machine(machine) => GainJson::Machine { side, name: rules.machines.name(machine) },
        Gain::Spell(spell) => GainJson::Spell { side, name: rules.spell_name(spell) },
        Gain::Mana(amount) => GainJson::Mana { side, amount },
        Gain::Blessing { bonus, amount, until } => {
            GainJson::Blessing { side, name: bonus.key(), amount, until: until.name() }
        }
        Gain::Movement(amount) => GainJson::Movement { side, amount },
        Gain::Sight(cells) => GainJson::Sight { side, cells },
        Gain::Darkness => GainJson::Darkness { side },
        Gain::Report => GainJson::Report { side },
        Gain::Clue(corners) => GainJson::Clue { side, area: corners.map(SpotJson::from) },
        Gain::Key(colour) => GainJson::Key { side, colour: COLOURS[usize::from(colour)] },
        Gain::Message(index) => GainJson::Message { side, text: &rules.messages[index as usize] },
        Gain::Hero(class) => GainJson::HeroFreed { side, class: &rules.battle[class].name },
        Gain::Boat(at) => GainJson::Boat { side, at: at.into() },
    }
}
