//! What the generator needs to know of each kind of object, all derived from its data.

use super::MapGenerator;
use crate::games::realm::engine::rules::script::{Script, ScriptEffect};
use crate::games::realm::engine::rules::{ObjectId, PublicRules};

#[derive(Default)]
pub(super) struct ObjectTraits {
    /// Whether it may be on a map at all.
    pub(super) is_allowed: bool,
    /// Whether every map has a number of them.
    pub(super) has_fixed_count: bool,
    /// How often it is drawn for its own sake.
    pub(super) weight: u32,
    /// Its worth, in percent of `rich_worth` and no more than 100.
    pub(super) richness_percent: i64,
    /// Whether it stands in the entrance of a nook.
    pub(super) is_door: bool,
    /// Whether it may be what a nook holds.
    pub(super) is_nook_treasure: bool,
    /// Whether it stands on land and gives boats.
    pub(super) is_harbour: bool,
    pub(super) gives_key: bool,
    pub(super) needs_key: bool,
    pub(super) gives_clue: bool,
    /// The kind that it teleports to.
    pub(super) exit: Option<ObjectId>,
    /// The kind that it reveals the land around.
    pub(super) lookout: Option<ObjectId>,
}

fn needs_key(script: &Script) -> bool {
    script.when.iter().any(|condition| condition.has_key) || script.parts().any(needs_key)
}

impl ObjectTraits {
    pub(super) fn of(rules: &PublicRules, kind: ObjectId) -> Self {
        let object = &rules.objects[kind];
        let placement = rules.generator.placement;
        let worth = rules.placed_worth(kind);
        let has_fixed_count = object.placed.count + object.placed.below > 0;
        // What does nothing by itself only comes with another object.
        let is_inert = !object.can_be_visited() && object.ground.is_none();
        let usual_weight = if has_fixed_count || is_inert { 0 } else { placement.usual_weight as u32 };
        let mut traits = Self {
            is_allowed: has_fixed_count || object.placed.weight != Some(0),
            has_fixed_count,
            weight: object.placed.weight.unwrap_or(usual_weight),
            richness_percent: (worth.min(placement.rich_worth) * 100 / placement.rich_worth).max(0),
            is_door: object.is_barrier || (object.has_garrison && !object.is_mine && object.script.is_blank()),
            needs_key: needs_key(&object.script),
            ..Self::default()
        };
        for effect in object.script.all_effects() {
            match *effect {
                ScriptEffect::Boat => traits.is_harbour = !object.is_afloat,
                ScriptEffect::Key => traits.gives_key = true,
                ScriptEffect::Clue => traits.gives_clue = true,
                ScriptEffect::Teleports { to, .. } => traits.exit = Some(to),
                ScriptEffect::Reveals { around: Some(lookout), .. } => traits.lookout = Some(lookout),
                _ => {}
            }
        }
        let fits_nook = object.cells == 1 && !object.is_afloat && !object.is_passage && object.ground.is_none();
        traits.is_nook_treasure =
            fits_nook && traits.stands_alone() && worth >= placement.prize_worth && rules.guard_worth(kind) > 0;
        traits
    }

    /// Whether it needs no other object, and no special place.
    fn stands_alone(&self) -> bool {
        !(self.is_door || self.is_harbour || self.gives_key || self.needs_key || self.gives_clue)
            && self.exit.is_none()
            && self.lookout.is_none()
    }
}

impl MapGenerator<'_> {
    pub(super) fn draw_kind(&mut self, weight: impl Fn(&ObjectTraits) -> u32 + Clone) -> Option<ObjectId> {
        self.rules.objects.ids().nth(self.dice.weighted(self.traits.iter().map(weight))?)
    }

    /// A kind that another object calls for. It may be one that is never drawn for its own sake.
    pub(super) fn draw_partner(&mut self, fits: impl Fn(&ObjectTraits) -> bool) -> Option<ObjectId> {
        self.draw_kind(|traits| if traits.is_allowed && fits(traits) { traits.weight.max(1) } else { 0 })
    }
}
