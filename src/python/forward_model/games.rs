//! The two games, as a forward model needs them.

use std::sync::Arc;

use crate::core::error::{Error, Result};
use crate::core::game::{Dice, derive_seed};
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::{Battle, Career, Player};
use crate::games::realm::engine::Realm;
use crate::games::{Listing, battle, realm};
use crate::harness::play::Playable;

/// What a forward model needs of a game, beyond what the prompt does.
pub(in crate::python) trait PythonGame: Playable {
    const LISTING: &'static Listing<Self>;
    /// Whether a built-in bot's command depends on its earlier ones, and not on its view alone.
    const BOTS_KEEP_PLANS: bool;

    fn reseed(&mut self, seed: u64);

    fn phase_name(&self) -> &'static str;

    /// The game of a JSON state, with dice of this seed.
    fn from_state(rules: &Arc<Self::Rules>, json: &str, seed: u64) -> Result<Self>;
}

impl PythonGame for Battle {
    const LISTING: &'static Listing<Self> = &battle::LISTING;
    const BOTS_KEEP_PLANS: bool = false;

    fn reseed(&mut self, seed: u64) {
        Self::reseed(self, seed);
    }

    fn phase_name(&self) -> &'static str {
        self.phase().name()
    }

    fn from_state(rules: &Arc<Self::Rules>, json: &str, seed: u64) -> Result<Self> {
        let career = Career::new(rules);
        let plan = ArmyPlan::random(rules, career.gold, &mut Dice::new(derive_seed(seed, "stand-in", 0)));
        let purse = career.gold - plan.cost(rules);
        let stand_in = Player { career, purse, race: Some(plan.race), army: plan.army, hero: plan.hero };
        Self::from_json(Arc::clone(rules), json, seed, &stand_in)
            .map_err(|fault| Error::Input(format!("the state is not one of a battle by these rules: {fault}")))
    }
}

impl PythonGame for Realm {
    const LISTING: &'static Listing<Self> = &realm::LISTING;
    const BOTS_KEEP_PLANS: bool = true;

    fn reseed(&mut self, seed: u64) {
        Self::reseed(self, seed);
    }

    fn phase_name(&self) -> &'static str {
        self.world.phase.name()
    }

    fn from_state(_: &Arc<Self::Rules>, _: &str, _: u64) -> Result<Self> {
        Err(Error::Input("a realm cannot be made from its state, which leaves out what the map hides".into()))
    }
}
