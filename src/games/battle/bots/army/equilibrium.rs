//! Buying from a mix of armies that is hard to beat: the one that an expert has learned, or else one found at once.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::mix::{MixedArmy, figures_fingerprint};
use super::mix_search::{ArmyGame, MixSearch};
use super::{ArmyPlan, ArmyPlanner, HeroPick};
use crate::core::game::Dice;
use crate::games::battle::bots::expert::ExpertSettings;
use crate::games::battle::bots::expert::weights::LearnedWeights;
use crate::games::battle::engine::{HeroId, RaceId, Rules};

/// The search that a game waits for has so many games, of up to so many positions for each decision.
pub(crate) const QUICK_GAMES: usize = 400;
const QUICK_NODES: u32 = 24;
/// So many mixes are remembered. A bot is loaded anew for each hint and each step of tuning, and need not search again.
const MOST_REMEMBERED: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fingerprints {
    rules: u64,
    weights: u64,
}

/// All that a mix depends on.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MixKey {
    fingerprints: Fingerprints,
    purse: i64,
    race: Option<RaceId>,
    hero: Option<HeroId>,
}

/// A mix, once some game has found it. Only the games that want this very one wait for that.
type SharedMix = Arc<OnceLock<Vec<MixedArmy>>>;

/// A cache. A mix depends on nothing but its key, so it does not matter which game asks first.
fn shared_mix(key: MixKey) -> SharedMix {
    static MIXES: Mutex<BTreeMap<MixKey, SharedMix>> = Mutex::new(BTreeMap::new());
    let mut mixes = MIXES.lock().unwrap_or_else(PoisonError::into_inner);
    if mixes.len() > MOST_REMEMBERED {
        mixes.clear();
    }
    Arc::clone(mixes.entry(key).or_default())
}

pub(super) struct EquilibriumArmies {
    rules: Arc<Rules>,
    weights: Arc<LearnedWeights>,
    /// They are worked out when an army is first bought, which a pilot never does.
    fingerprints: OnceLock<Fingerprints>,
}

impl EquilibriumArmies {
    pub(super) fn new(rules: &Arc<Rules>, weights: Arc<LearnedWeights>) -> Self {
        Self { rules: Arc::clone(rules), weights, fingerprints: OnceLock::new() }
    }

    pub(super) fn pick(&self, hero: HeroPick, purse: i64, race: Option<RaceId>, dice: &mut Dice) -> ArmyPlan {
        let planner = ArmyPlanner { race, hero, ..ArmyPlanner::default() };
        let fingerprints = *self.fingerprints.get_or_init(|| Fingerprints {
            rules: figures_fingerprint(&self.rules),
            weights: self.weights.fingerprint(),
        });
        let shared = shared_mix(MixKey { fingerprints, purse, race, hero: planner.given_hero(&self.rules) });
        let mix =
            shared.get_or_init(|| self.learned_mix(&planner, purse).unwrap_or_else(|| self.quick_mix(&planner, purse)));
        mix[dice.weighted(mix.iter().map(|army| army.chance.into())).unwrap_or(0)].plan.clone()
    }

    /// The armies that `planner` allows, if the weights were trained on these very rules and this purse.
    fn learned_mix(&self, planner: &ArmyPlanner, purse: i64) -> Option<Vec<MixedArmy>> {
        let rules = &*self.rules;
        let mut mix = self.weights.mix_for(rules).filter(|_| purse == rules.battle().gold)?;
        mix.retain(|army| planner.allows(rules, &army.plan) && army.plan.cost(rules) <= purse);
        (!mix.is_empty()).then_some(mix)
    }

    fn quick_mix(&self, planner: &ArmyPlanner, purse: i64) -> Vec<MixedArmy> {
        let expert = ExpertSettings::new(Arc::clone(&self.weights), QUICK_NODES);
        let search = MixSearch { rules: &self.rules, expert: &expert, planner, purse, games: QUICK_GAMES };
        let Ok(mix) = search.run(0, |games| Ok::<_, Infallible>(games.iter().map(ArmyGame::play).collect()));
        mix
    }
}
