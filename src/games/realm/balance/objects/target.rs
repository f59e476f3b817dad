//! What is fought for: a kind of object, or one outcome of it.

use super::reward::{Reward, has_unpriced_use};
use crate::core::game::{Dice, derive_seed};
use crate::games::realm::engine::fights::Defenders;
use crate::games::realm::engine::map::guard_for;
use crate::games::realm::engine::rules::script::{Effect, Script};
use crate::games::realm::engine::rules::{ObjectId, PublicRules};

/// The draws behind the mean price of the defenders.
const DRAWS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Defence {
    None,
    /// From the generator.
    Guard,
    Keepers,
    Bank,
}

impl Defence {
    pub(crate) fn name(self) -> &'static str {
        ["none", "guard", "keepers", "bank"][self as usize]
    }
}

pub(crate) struct AssaultTarget {
    pub(crate) kind: ObjectId,
    /// Its number from 1, and its chance.
    pub(crate) outcome: Option<(usize, f64)>,
    pub(crate) defence: Defence,
    pub(crate) reward: Reward,
    pub(crate) has_unpriced_use: bool,
    /// The script with each outcome that has keepers of its own, or else whole.
    variants: Vec<Variant>,
}

#[derive(Clone)]
struct Variant {
    weight: u64,
    script: Script,
    reward: Reward,
}

fn has_keepers(script: &Script) -> bool {
    script.has(&|effect| matches!(effect, Effect::Keepers(_)))
}

impl AssaultTarget {
    /// The object as a whole, and then each outcome, if its keepers depend on that.
    pub(super) fn all_of(rules: &PublicRules, kind: ObjectId) -> Vec<Self> {
        let (object, whole) = (&rules.objects[kind], &*rules.objects[kind].script);
        let defence = match has_keepers(whole) || object.keeping.weeks > 0 {
            true if object.keeping.is_bank => Defence::Bank,
            true => Defence::Keepers,
            false if rules.guard_worth(kind) > 0 => Defence::Guard,
            false => Defence::None,
        };
        let variant =
            |weight: u32, script| Variant { weight: weight.into(), reward: Reward::of(rules, &script), script };
        let with =
            |outcome: &Script| variant(outcome.weight, Script { outcomes: vec![outcome.clone()], ..whole.clone() });
        let target = |outcome, reward, variants| Self {
            kind,
            outcome,
            defence,
            reward,
            has_unpriced_use: has_unpriced_use(object),
            variants,
        };
        let (reward, weights) =
            (Reward::of(rules, whole), whole.outcomes.iter().map(|outcome| f64::from(outcome.weight)));
        let weights: f64 = weights.sum();
        if whole.outcomes.len() < 2 || !whole.outcomes.iter().any(has_keepers) {
            return vec![target(None, reward, vec![variant(1, whole.clone())])];
        }
        let variants: Vec<Variant> = whole.outcomes.iter().map(with).collect();
        let outcomes = (1..).zip(variants.clone());
        let outcomes =
            outcomes.map(|(number, one)| target(Some((number, one.weight as f64 / weights)), one.reward, vec![one]));
        [target(None, reward, variants)].into_iter().chain(outcomes).collect()
    }

    /// The defenders and the reward of one of so many games. Outcomes get their exact shares of the games: left to
    /// the dice, one that comes a tenth of the time would make the least army a matter of luck.
    pub(super) fn draw(&self, rules: &PublicRules, game: usize, games: usize, dice: &mut Dice) -> (Defenders, i64) {
        let weights: u64 = self.variants.iter().map(|variant| variant.weight).sum();
        let (place, mut passed) = ((2 * game as u64 + 1) * weights / (2 * games as u64), 0);
        let reached = self.variants.iter().find(|variant| {
            passed += variant.weight;
            passed > place
        });
        let variant = reached.unwrap_or(&self.variants[0]);
        let defenders = if self.defence == Defence::Guard {
            Defenders::Guard(guard_for(rules, rules.guard_worth(self.kind), dice))
        } else {
            Defenders::Keepers(variant.script.roll(rules, dice).keepers(rules, rules.objects[self.kind].keeping, dice))
        };
        (defenders, variant.reward.total)
    }

    /// The mean price of its defenders.
    pub(super) fn guard_worth(&self, rules: &PublicRules, seed: u64) -> f64 {
        let dice = &mut Dice::new(derive_seed(seed, "guards", 0));
        let worths = (0..DRAWS).map(|game| match self.draw(rules, game, DRAWS, dice).0 {
            Defenders::Guard(army) | Defenders::Keepers(army) => army.worth(rules) as f64,
        });
        worths.sum::<f64>() / DRAWS as f64
    }
}
