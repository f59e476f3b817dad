//! The kinds of bounty and target that can be tried.

use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::{BountyKind, StrongholdKindId};
use crate::games::realm::engine::simulation::WalkerKind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BountyScenario {
    Explore,
    Raider(StrongholdKindId),
    Stronghold(StrongholdKindId),
    Defend,
    Rescue(WalkerKind),
}

impl BountyScenario {
    pub(crate) fn all(rules: &PublicRules) -> Vec<Self> {
        let strongholds = &rules.simulation.strongholds;
        let mut all = vec![Self::Explore];
        all.extend(strongholds.ids().map(Self::Raider));
        all.extend(strongholds.ids().map(Self::Stronghold));
        all.extend([Self::Defend, Self::Rescue(WalkerKind::Collector), Self::Rescue(WalkerKind::Caravan)]);
        all
    }

    pub(crate) fn bounty_kind(self) -> BountyKind {
        match self {
            Self::Explore => BountyKind::Explore,
            Self::Raider(_) | Self::Stronghold(_) => BountyKind::Kill,
            Self::Defend => BountyKind::Defend,
            Self::Rescue(_) => BountyKind::Rescue,
        }
    }

    pub(crate) fn target(self) -> Option<WalkerKind> {
        match self {
            Self::Explore | Self::Defend => None,
            Self::Raider(kind) => Some(WalkerKind::Raider(kind)),
            Self::Stronghold(kind) => Some(WalkerKind::Stronghold(kind)),
            Self::Rescue(carrier) => Some(carrier),
        }
    }

    /// For example "Explore" or "Rescue Caravan".
    pub(crate) fn name(self, rules: &PublicRules) -> String {
        let kind = self.bounty_kind().name();
        match self.target() {
            Some(target) => format!("{kind} {}", target.name(rules)),
            None => kind.into(),
        }
    }
}
