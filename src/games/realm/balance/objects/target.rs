//! What is fought for: a kind of object, or one outcome of it.

use super::reward::{Reward, has_unpriced_use};
use crate::core::game::{Dice, derive_seed};
use crate::games::realm::engine::fight_trial::Defenders;
use crate::games::realm::engine::map::guard_for;
use crate::games::realm::engine::rules::script::Script;
use crate::games::realm::engine::rules::{ObjectId, PublicRules};

/// The draws behind the mean price of the defenders.
const DRAWS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Defence {
    None,
    /// The army that the generator puts on it.
    Guard,
    Keepers,
    Bank,
}

impl Defence {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Guard => "guard",
            Self::Keepers => "keepers",
            Self::Bank => "bank",
        }
    }

    fn of(rules: &PublicRules, kind: ObjectId) -> Self {
        let object = &rules.objects[kind];
        if object.script.has_keepers() || object.keeper_rules.weeks > 0 {
            if object.keeper_rules.is_bank { Self::Bank } else { Self::Keepers }
        } else if rules.guard_worth(kind) > 0 {
            Self::Guard
        } else {
            Self::None
        }
    }
}

pub(crate) struct AssaultTarget {
    pub(crate) kind: ObjectId,
    /// `None` for the object as a whole.
    pub(crate) outcome: Option<SingleOutcome>,
    pub(crate) defence: Defence,
    pub(crate) reward: Reward,
    pub(crate) has_unpriced_use: bool,
    /// The script once with each outcome, if the keepers depend on that, or else whole.
    variants: Vec<ScriptVariant>,
}

/// One of the random outcomes of an object's script.
#[derive(Clone, Copy)]
pub(crate) struct SingleOutcome {
    /// Counts from 1.
    pub(crate) number: usize,
    pub(crate) chance: f64,
}

#[derive(Clone)]
struct ScriptVariant {
    weight: u64,
    script: Script,
    reward: Reward,
}

impl ScriptVariant {
    fn new(rules: &PublicRules, weight: u32, script: Script) -> Self {
        Self { weight: weight.into(), reward: Reward::of(rules, &script), script }
    }
}

impl AssaultTarget {
    /// The object as a whole, and then each outcome, if its keepers depend on that.
    pub(super) fn all_of(rules: &PublicRules, kind: ObjectId) -> Vec<Self> {
        let object = &rules.objects[kind];
        let script = &*object.script;
        let defence = Defence::of(rules, kind);
        let has_unpriced_use = has_unpriced_use(object);
        let target = |outcome, reward, variants| Self { kind, outcome, defence, reward, has_unpriced_use, variants };
        let whole = ScriptVariant::new(rules, 1, script.clone());
        if script.outcomes.len() < 2 || !script.outcomes.iter().any(Script::has_keepers) {
            return vec![target(None, whole.reward, vec![whole])];
        }
        let with_only = |outcome: &Script| {
            ScriptVariant::new(rules, outcome.weight, Script { outcomes: vec![outcome.clone()], ..script.clone() })
        };
        let variants: Vec<ScriptVariant> = script.outcomes.iter().map(with_only).collect();
        let total_weight: f64 = variants.iter().map(|variant| variant.weight as f64).sum();
        let mut targets = vec![target(None, whole.reward, variants.clone())];
        for (number, variant) in (1..).zip(variants) {
            let chance = variant.weight as f64 / total_weight;
            targets.push(target(Some(SingleOutcome { number, chance }), variant.reward, vec![variant]));
        }
        targets
    }

    /// Outcomes get their exact shares of the games. Left to the dice, one that comes a tenth of the time would make
    /// the least army a matter of luck.
    fn variant_for(&self, game: usize, games: usize) -> &ScriptVariant {
        let total_weight: u64 = self.variants.iter().map(|variant| variant.weight).sum();
        // The middle of this game's share of the total weight.
        let mut position = (2 * game as u64 + 1) * total_weight / (2 * games as u64);
        for variant in &self.variants {
            if position < variant.weight {
                return variant;
            }
            position -= variant.weight;
        }
        &self.variants[0]
    }

    /// The defenders and the reward in one of `games` games.
    pub(super) fn draw(&self, rules: &PublicRules, game: usize, games: usize, dice: &mut Dice) -> (Defenders, i64) {
        let variant = self.variant_for(game, games);
        let defenders = if self.defence == Defence::Guard {
            Defenders::Guard(guard_for(rules, rules.guard_worth(self.kind), dice))
        } else {
            Defenders::Keepers(variant.script.roll(rules, dice).keepers(
                rules,
                rules.objects[self.kind].keeper_rules,
                dice,
            ))
        };
        (defenders, variant.reward.total)
    }

    /// The mean price of its defenders.
    pub(super) fn guard_worth(&self, rules: &PublicRules, seed: u64) -> f64 {
        let dice = &mut Dice::new(derive_seed(seed, "guards", 0));
        let worths = (0..DRAWS).map(|game| {
            let (Defenders::Guard(army) | Defenders::Keepers(army), _) = self.draw(rules, game, DRAWS, dice);
            army.worth(rules) as f64
        });
        worths.sum::<f64>() / DRAWS as f64
    }
}
