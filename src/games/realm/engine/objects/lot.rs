//! Drawing a script's chances. A site has dice of its own, so no visit changes what another will bring.

use std::sync::Arc;

use crate::core::game::{Dice, derive_seed};
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::army::{Army, Troop};
use crate::games::realm::engine::map::Placement;
use crate::games::realm::engine::rules::script::{Effect, Pool, Script, Span, Trade};
use crate::games::realm::engine::rules::{ArtifactId, Keeping, PublicRules, Redraw, SkillId, Ware};
use crate::games::realm::engine::site::Site;

const BANK_STACKS: u32 = 5;
/// The one in the lower left corner.
const UPGRADED_STACK: usize = 2;

struct Draw<'a> {
    rules: &'a PublicRules,
    dice: &'a mut Dice,
    artifacts: Vec<ArtifactId>,
    skills: Vec<SkillId>,
}

fn pick<T: Copy>(dice: &mut Dice, pool: &[T]) -> Pool<T> {
    Vec::from_iter(dice.pick(pool).copied())
}

/// None is drawn twice while there are others.
fn pick_new<T: Copy + PartialEq>(dice: &mut Dice, pool: &[T], drawn: &mut Vec<T>) -> Pool<T> {
    let new: Vec<T> = pool.iter().copied().filter(|thing| !drawn.contains(thing)).collect();
    let picked = pick(dice, if new.is_empty() { pool } else { &new });
    drawn.extend(&picked);
    picked
}

impl Script {
    /// With no outcomes, ranges or pools left, and each cost on the offer that it is for.
    pub(crate) fn drawn(&self, rules: &PublicRules, dice: &mut Dice) -> Script {
        Draw { rules, dice, artifacts: Vec::new(), skills: Vec::new() }.script(self)
    }

    /// The effects of a drawn script and of its steps, whatever their conditions.
    pub(in crate::games::realm::engine) fn standing(&self) -> Vec<&Effect> {
        self.effects.iter().chain(self.steps.iter().flat_map(Script::standing)).collect()
    }

    pub(crate) fn recruits(&self) -> impl Iterator<Item = UnitId> {
        let pools = self.standing().into_iter().filter_map(|effect| match effect {
            Effect::Trades(Trade::Recruits(pools)) => Some(pools),
            _ => None,
        });
        pools.flatten().flatten().copied()
    }

    /// Those of a drawn script, in the stacks that they fight in.
    pub(crate) fn keepers(&self, rules: &PublicRules, keeping: Keeping, dice: &mut Dice) -> Army {
        let mut army = Army::default();
        for effect in self.standing() {
            if let Effect::Keepers(stacks) = effect {
                stacks.iter().for_each(|&(unit, count)| army.add(unit, count.0 as u32));
            }
        }
        self.recruits().for_each(|unit| army.add(unit, (rules.creature(unit).wild_growth * keeping.weeks) as u32));
        if let [whole] = army.0[..]
            && keeping.is_bank
        {
            let share = |place: u32| Troop { count: (whole.count + BANK_STACKS - 1 - place) / BANK_STACKS, ..whole };
            army.0 = (0..BANK_STACKS).map(share).filter(|troop| troop.count > 0).collect();
            if let Some(troop) = army.0.get_mut(UPGRADED_STACK).filter(|_| dice.roll(100) < keeping.upgraded_percent) {
                troop.unit = rules.battle[troop.unit].upgrade.unwrap_or(troop.unit);
            }
        }
        army
    }
}

impl Draw<'_> {
    fn script(&mut self, script: &Script) -> Script {
        let mut lot = Script {
            when: script.when.clone(),
            cost: script.cost,
            effects: script.effects.iter().map(|effect| self.effect(effect)).collect(),
            ..Script::default()
        };
        for effect in &lot.effects {
            if let Effect::Artifact { pool, is_sold: true } = effect {
                lot.cost[Ware::Gold] += self.rules.artifacts[pool[0]].price;
            }
        }
        if let Some(place) = self.dice.weighted(script.outcomes.iter().map(|outcome| outcome.weight)) {
            let outcome = self.script(&script.outcomes[place]);
            if outcome.is_conditional() {
                lot.steps.push(outcome);
            } else {
                lot.cost += &outcome.cost;
                lot.effects.extend(outcome.effects);
                (lot.steps, lot.offers) = (outcome.steps, outcome.offers);
            }
        }
        lot.steps.extend(script.steps.iter().map(|step| self.script(step)));
        lot.offers.extend(script.offers.iter().map(|offer| self.script(offer)));
        lot.otherwise = script.otherwise.as_ref().map(|instead| Box::new(self.script(instead)));
        if !lot.offers.is_empty() {
            let cost = std::mem::take(&mut lot.cost);
            lot.offers.iter_mut().for_each(|offer| offer.cost += &cost);
        }
        lot
    }

    fn amount(&mut self, span: Span) -> Span {
        let amount = span.0 + i64::from(self.dice.roll((span.1 - span.0 + 1) as u32));
        Span(amount, amount)
    }

    fn effect(&mut self, effect: &Effect) -> Effect {
        match effect {
            Effect::Keepers(stacks) => {
                Effect::Keepers(stacks.iter().map(|&(unit, count)| (unit, self.amount(count))).collect())
            }
            Effect::Gives(pool, amount) => Effect::Gives(pick(self.dice, pool), self.amount(*amount)),
            Effect::Artifact { pool, is_sold } => {
                Effect::Artifact { pool: pick_new(self.dice, pool, &mut self.artifacts), is_sold: *is_sold }
            }
            Effect::Skill { pool, raises } => {
                Effect::Skill { pool: pick_new(self.dice, pool, &mut self.skills), raises: *raises }
            }
            Effect::Spell(pool) => Effect::Spell(pick(self.dice, pool)),
            Effect::Says(pool) => Effect::Says(pick(self.dice, pool)),
            Effect::Frees(pool) => Effect::Frees(pick(self.dice, pool)),
            Effect::Trades(Trade::Recruits(pools)) => {
                Effect::Trades(Trade::Recruits(pools.iter().map(|pool| pick(self.dice, pool)).collect()))
            }
            fixed => fixed.clone(),
        }
    }
}

impl Site {
    /// `cell` is one of those that the placement covers.
    pub(in crate::games::realm::engine) fn placed(
        rules: &PublicRules,
        placement: &Placement,
        cell: usize,
        seed: u64,
    ) -> Self {
        let object = &rules.objects[placement.kind];
        let own = placement.own.as_ref().map(|own| Arc::new(object.script.overridden(&own.script)));
        let mut site = Self {
            cell,
            kind: Some(placement.kind),
            guard: placement.guard.clone(),
            colour: placement.colour,
            is_locked: placement.is_locked,
            script: own.unwrap_or_else(|| Arc::clone(&object.script)),
            seed,
            ..Self::default()
        };
        let mut dice = site.redraw(rules);
        site.keepers = site.lot.keepers(rules, object.keeping, &mut dice);
        site.was_kept = !site.keepers.is_empty();
        site.restock(rules);
        site
    }

    /// Returns the dice that it drew with.
    pub(super) fn redraw(&mut self, rules: &PublicRules) -> Dice {
        let mut dice = Dice::new(derive_seed(self.seed, "lot", self.draws));
        (self.lot, self.draws) = (Arc::new(self.script.drawn(rules, &mut dice)), self.draws + 1);
        (self.is_seen, self.taken) = ([self.is(rules, |object| object.is_shown); 2], 0);
        dice
    }

    fn restock(&mut self, rules: &PublicRules) {
        self.stock = self.lot.recruits().map(|unit| (unit, rules.creature(unit).wild_growth)).collect();
    }

    pub(in crate::games::realm::engine) fn begin_week(&mut self, rules: &PublicRules) {
        if self.is(rules, |object| object.redraw == Redraw::Weekly) {
            self.redraw(rules);
        }
        self.restock(rules);
    }
}
