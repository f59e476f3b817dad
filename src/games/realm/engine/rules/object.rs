//! A kind of map object: its script, and how it stands on the map.

use std::sync::Arc;

use super::script::{Script, ScriptEffect};
use super::{Bonuses, Resources};

/// The colours of keys, barriers and teleporters. An object that is given none has the first.
pub(crate) const COLOURS: [&str; 8] = ["blue", "green", "red", "brown", "purple", "white", "black", "yellow"];

/// How often a visit has its effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Revisit {
    Always,
    /// Once, and the object is gone.
    Vanishes,
    Once,
    EachOffer,
    EachHero,
    EachPlayer,
    /// Once a day for each hero.
    Daily,
    Weekly,
    /// Again once the blessing that the hero got from this kind of object has ended.
    Battle,
}

/// How often the chances in an object's script are rolled anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Redraw {
    Never,
    Weekly,
    EachUse,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Object {
    pub(crate) symbol: char,
    /// The name under which results count it, if that is not its own.
    pub(crate) counts_as: Option<String>,
    pub(crate) script: Arc<Script>,
    /// What happens at a visit that finds it used up.
    pub(crate) spent: Option<Script>,
    pub(crate) revisit: Revisit,
    pub(crate) redraw: Redraw,
    /// Whether what was drawn for it can be seen from afar.
    pub(crate) is_shown: bool,
    /// Whether a visitor's lord comes to hold it.
    pub(crate) is_claimed: bool,
    /// Whether its holder can leave troops there.
    pub(crate) has_garrison: bool,
    pub(crate) is_mine: bool,
    /// Given to all the heroes of whoever holds it.
    pub(crate) grants: Bonuses,
    /// Whether its holder can take its offers without a hero there.
    pub(crate) is_remote: bool,
    pub(crate) keeper_rules: KeeperRules,
    /// Whether its recruits cost nothing.
    pub(crate) is_free: bool,
    /// Whether it teaches its spell to a hero without a spellbook too.
    pub(crate) is_bookless: bool,
    /// Whether only a hero who meets its conditions, and pays its cost, can enter.
    pub(crate) is_barrier: bool,
    /// Whether a hero in it cannot be attacked.
    pub(crate) shelters: bool,
    /// Whether it leads to the same spot of the other level.
    pub(crate) is_passage: bool,
    pub(crate) is_afloat: bool,
    /// The cells that it covers in a row. Each is visited on its own.
    pub(crate) cells: usize,
    pub(crate) ground: Option<Ground>,
    pub(crate) placed: ObjectPlacing,
}

/// How an object's keepers fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct KeeperRules {
    /// In a creature bank the keepers surround the hero, who has neither machines nor tactics. Keepers of a single
    /// kind stand in five stacks there.
    pub(crate) is_bank: bool,
    /// The chance that the third of those five is upgraded.
    pub(crate) upgraded_percent: u32,
    /// Whether only a fight shows them.
    pub(crate) is_blind: bool,
    /// The object is also kept by this many weeks' growth of its own recruits.
    pub(crate) weeks: i64,
}

/// What an object does to magic and to fights around it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ground {
    pub(crate) radius: i64,
    /// The school that every hero there is expert in.
    pub(crate) school: Option<String>,
    /// Every spell is expert, a creature's too.
    pub(crate) masters_all: bool,
    /// The lowest level that cannot be cast.
    pub(crate) bars_level: Option<u8>,
    /// Morale, luck and native terrain count for nothing.
    pub(crate) is_cursed: bool,
    /// By [`super::ALIGNMENTS`].
    pub(crate) morale: [i64; 3],
    pub(crate) luck: [i64; 3],
}

/// How the generator places an object, for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ObjectPlacing {
    /// How many there always are on the surface, and underground.
    pub(crate) count: u32,
    pub(crate) below: u32,
    /// How often further ones are drawn, if that is not left to the generator.
    pub(crate) weight: Option<u32>,
    /// Its worth in gold, in place of that of its script.
    pub(crate) worth: Option<i64>,
    /// The price of its guard, in place of what its worth calls for.
    pub(crate) guard: Option<i64>,
    /// Whether it stands close to the castle.
    pub(crate) is_near: bool,
}

impl Object {
    /// Whether a hero has any business on its cell.
    pub(crate) fn can_be_visited(&self) -> bool {
        !self.script.is_blank() || self.is_claimed || self.is_barrier || self.is_passage || self.shelters
    }

    /// What it yields each day, if that is the same wherever it stands.
    pub(crate) fn yields(&self) -> Option<&Resources> {
        self.script.effects.iter().find_map(|effect| match effect {
            ScriptEffect::Yields(resources) => Some(resources),
            _ => None,
        })
    }
}

impl Ground {
    pub(crate) fn allows(&self, level: u8) -> bool {
        self.bars_level.is_none_or(|barred| level < barred)
    }
}
