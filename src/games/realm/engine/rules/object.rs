//! A kind of map object: its script, and how it stands on the map.

use std::sync::Arc;

use super::read_content::{read_school, read_word};
use super::read_script::ScriptReader;
use super::script::{Effect, Script};
use super::{ALIGNMENTS, Bonus, Bonuses, PublicRules, Resources};
use crate::core::input::fields::Fields;
use crate::core::input::names::fold;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::realm::engine::map::read_symbol;

/// Of keys, gates and monoliths. The first is that of an object without one.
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
    /// For each hero.
    Daily,
    Weekly,
    /// Not while the hero has the blessing of its kind.
    Battle,
}

/// How often its chances are drawn anew.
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
    /// For a visit that finds it used up.
    pub(crate) spent: Option<Script>,
    pub(crate) revisit: Revisit,
    pub(crate) redraw: Redraw,
    /// Whether what was drawn for it can be seen from afar.
    pub(crate) is_shown: bool,
    /// Whether a visitor's lord comes to hold it, and then whether troops can be left there.
    pub(crate) is_claimed: bool,
    pub(crate) has_garrison: bool,
    pub(crate) is_mine: bool,
    /// To all the heroes of whoever holds it.
    pub(crate) grants: Bonuses,
    /// Whether its holder can take its offers without a hero there.
    pub(crate) is_remote: bool,
    pub(crate) keeping: KeeperRules,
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
    /// Side by side. Each is visited on its own.
    pub(crate) cells: usize,
    pub(crate) ground: Option<Ground>,
    pub(crate) placed: Placing,
}

/// How an object's keepers fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct KeeperRules {
    /// They surround the hero, who has neither machines nor tactics. One kind alone stands in five stacks.
    pub(crate) is_bank: bool,
    /// The chance that the third of those five is upgraded.
    pub(crate) upgraded_percent: u32,
    /// Whether only a fight shows them.
    pub(crate) is_blind: bool,
    /// So many weeks' growth of its recruits keep it.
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
    /// By [`ALIGNMENTS`].
    pub(crate) morale: [i64; 3],
    pub(crate) luck: [i64; 3],
}

/// How the generator places an object, for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placing {
    pub(crate) count: u32,
    pub(crate) below: u32,
    /// How often it is drawn beyond those, if that is not left to the generator.
    pub(crate) weight: Option<u32>,
    /// In gold, in place of what its script comes to.
    pub(crate) worth: Option<i64>,
    /// The price of its guard, in place of what its worth calls for.
    pub(crate) guard: Option<i64>,
    pub(crate) is_near: bool,
}

impl Object {
    /// Whether a hero has any business on its cell.
    pub(crate) fn can_be_visited(&self) -> bool {
        !self.script.is_blank() || self.is_claimed || self.is_barrier || self.is_passage || self.shelters
    }

    /// What it yields each day, if that is the same wherever it stands.
    pub(crate) fn yields(&self) -> Option<&Resources> {
        self.script
            .effects
            .iter()
            .find_map(|effect| if let Effect::Yields(wares) = effect { Some(wares) } else { None })
    }
}

impl Ground {
    pub(crate) fn allows(&self, level: u8) -> bool {
        self.bars_level.is_none_or(|barred| level < barred)
    }
}

pub(super) fn read(
    fields: &mut Fields<'_>,
    rules: &PublicRules,
    reader: &mut ScriptReader<'_>,
    terrain_symbols: &[char],
) -> Object {
    const REVISITS: [(&str, Revisit); 9] = [
        ("always", Revisit::Always),
        ("vanishes", Revisit::Vanishes),
        ("once", Revisit::Once),
        ("offer", Revisit::EachOffer),
        ("hero", Revisit::EachHero),
        ("player", Revisit::EachPlayer),
        ("daily", Revisit::Daily),
        ("weekly", Revisit::Weekly),
        ("battle", Revisit::Battle),
    ];
    const REDRAWS: [(&str, Redraw); 3] =
        [("never", Redraw::Never), ("weekly", Redraw::Weekly), ("use", Redraw::EachUse)];
    let (script, revisit) = (reader.script(fields), read_word(fields, "revisit", REVISITS).unwrap_or(Revisit::Always));
    if revisit == Revisit::Battle && !script.has(&|effect| matches!(effect, Effect::Blesses(..))) {
        fields.fault("revisit", "revisit = \"battle\" waits for a blessing to end, and this object blesses nobody");
    }
    let spent = fields.optional_table("spent", |fields| reader.script(fields));
    if spent.as_ref().is_some_and(|spent| spent.asks() || spent.has(&Effect::is_standing)) {
        fields.fault("spent", "spent happens at once, so it has no cost, offers, keepers, yields or trades");
    }
    let is_mine = script.has(&|effect| matches!(effect, Effect::Yields(_)));
    let grants = Bonuses::read(fields, "grants", &Bonus::ALL);
    let [shown, claimed, garrison, remote, bank, blind, free, barrier, shelters, passage, afloat] =
        ["shown", "claimed", "garrison", "remote", "bank", "blind", "free", "barrier", "shelters", "passage", "afloat"]
            .map(|key| fields.optional_flag(key).unwrap_or(false));
    let usual_redraw = if revisit == Revisit::Weekly { Redraw::Weekly } else { Redraw::Never };
    Object {
        symbol: read_symbol(fields, terrain_symbols),
        counts_as: fields.optional_name("counts_as").map(str::to_owned),
        script: Arc::new(script),
        spent,
        revisit,
        redraw: read_word(fields, "redrawn", REDRAWS).unwrap_or(usual_redraw),
        is_shown: shown,
        is_claimed: claimed || garrison || remote || is_mine || grants != Bonuses::default(),
        has_garrison: garrison || is_mine,
        is_mine,
        grants,
        is_remote: remote,
        keeping: KeeperRules {
            is_bank: bank,
            upgraded_percent: fields.optional_number("upgraded_percent", 0..=100).unwrap_or(0),
            is_blind: blind,
            weeks: fields.optional_number("kept_by_weeks", 0..=100).unwrap_or(0),
        },
        is_free: free,
        is_bookless: fields.optional_flag("bookless").unwrap_or(false),
        is_barrier: barrier,
        shelters,
        is_passage: passage,
        is_afloat: afloat,
        cells: fields.optional_number("cells", 1..=4).unwrap_or(1),
        ground: fields.optional_table("ground", |fields| read_ground(fields, rules)),
        placed: fields.optional_table("placed", read_placing).unwrap_or_default(),
    }
}

fn read_placing(fields: &mut Fields<'_>) -> Placing {
    Placing {
        count: fields.optional_number("count", 0..=100).unwrap_or(0),
        below: fields.optional_number("below", 0..=100).unwrap_or(0),
        weight: fields.optional_number("weight", 0..=1000),
        worth: fields.optional_number("worth", 0..=MOST_GOLD),
        guard: fields.optional_number("guard", 0..=MOST_GOLD),
        is_near: fields.optional_flag("near").unwrap_or(false),
    }
}

fn read_ground(fields: &mut Fields<'_>, rules: &PublicRules) -> Ground {
    let [morale, luck] = ["morale", "luck"].map(|key| {
        let read = |fields: &mut Fields<'_>| ALIGNMENTS.map(|side| fields.optional_number(side, -24..=24).unwrap_or(0));
        fields.optional_table(key, read).unwrap_or_default()
    });
    let masters_all =
        fields.optional("expert").and_then(|node| node.text()).is_some_and(|school| fold(school) == "all");
    Ground {
        radius: fields.number("radius", 0..=30),
        school: if masters_all { None } else { read_school(fields, "expert", rules) },
        masters_all,
        bars_level: fields.optional_number::<u8>("most_spell_level", 0..=5).map(|most| most + 1),
        is_cursed: fields.optional_flag("cursed").unwrap_or(false),
        morale,
        luck,
    }
}
