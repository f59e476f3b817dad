//! What the generator needs to know of each kind of object, all read from its data.

use super::Generator;
use crate::games::realm::engine::rules::script::{Effect, Script};
use crate::games::realm::engine::rules::{ObjectId, PublicRules};

#[derive(Default)]
pub(super) struct Kind {
    /// Whether it may be on a map at all.
    pub(super) is_allowed: bool,
    /// How often it is drawn for its own sake.
    pub(super) weight: u32,
    /// Its worth, in percent of `rich_worth` and no more than 100.
    pub(super) richness: i64,
    /// Whether it stands in the mouth of a nook.
    pub(super) is_door: bool,
    /// Whether it may be what a nook holds.
    pub(super) is_prize: bool,
    pub(super) is_harbour: bool,
    pub(super) gives_key: bool,
    pub(super) needs_key: bool,
    pub(super) gives_clue: bool,
    /// What it teleports to.
    pub(super) exit: Option<ObjectId>,
    /// What it reveals the land around.
    pub(super) lookout: Option<ObjectId>,
}

pub(super) fn survey(rules: &PublicRules) -> Vec<Kind> {
    rules.objects.ids().map(|id| Kind::of(rules, id)).collect()
}

fn needs_key(script: &Script) -> bool {
    script.when.iter().any(|condition| condition.has_key) || script.parts().any(needs_key)
}

impl Kind {
    fn of(rules: &PublicRules, id: ObjectId) -> Self {
        let (object, stocking, worth) = (&rules.objects[id], rules.generator.placement, rules.placed_worth(id));
        let (placed, is_fixed) = (object.placed, object.placed.count + object.placed.below > 0);
        // What does nothing by itself only comes with another object.
        let is_idle = !object.can_be_visited() && object.ground.is_none();
        let mut kind = Kind {
            is_allowed: is_fixed || placed.weight != Some(0),
            weight: placed.weight.unwrap_or(if is_fixed || is_idle { 0 } else { stocking.usual_weight as u32 }),
            richness: (worth.min(stocking.rich_worth) * 100 / stocking.rich_worth).max(0),
            is_door: object.is_barrier || (object.has_garrison && !object.is_mine && object.script.is_blank()),
            needs_key: needs_key(&object.script),
            ..Kind::default()
        };
        for effect in object.script.all_effects() {
            match *effect {
                Effect::Boat => kind.is_harbour = !object.is_afloat,
                Effect::Key => kind.gives_key = true,
                Effect::Clue => kind.gives_clue = true,
                Effect::Teleports { to, .. } => kind.exit = Some(to),
                Effect::Reveals { around: Some(lookout), .. } => kind.lookout = Some(lookout),
                _ => {}
            }
        }
        let is_plain = object.cells == 1 && !object.is_afloat && !object.is_passage && object.ground.is_none();
        let is_alone = !(kind.is_door || kind.is_harbour || kind.gives_key || kind.needs_key || kind.gives_clue)
            && kind.exit.or(kind.lookout).is_none();
        kind.is_prize = is_plain && is_alone && worth >= stocking.prize_worth && rules.guard_worth(id) > 0;
        kind
    }
}

impl Generator<'_> {
    pub(super) fn draw_kind(&mut self, weight: impl Fn(&Kind) -> u32 + Clone) -> Option<ObjectId> {
        self.rules.objects.ids().nth(self.dice.weighted(self.kinds.iter().map(weight))?)
    }

    /// One that another object calls for.
    pub(super) fn draw_partner(&mut self, fits: impl Fn(&Kind) -> bool) -> Option<ObjectId> {
        self.draw_kind(|kind| if kind.is_allowed && fits(kind) { kind.weight.max(1) } else { 0 })
    }
}
