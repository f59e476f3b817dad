//! Warnings: the bounties that keep a lord's adventurers out of an area.

use super::Bounty;
use super::state::Setback;
use crate::games::realm::engine::map::{Grid, Spot};
use crate::games::realm::engine::rules::PublicRules;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::routes::Area;
use crate::games::realm::engine::simulation::{Simulation, Walker};

impl Bounty {
    pub(in crate::games::realm::engine::simulation) fn warned_area(&self, rules: &PublicRules) -> Area {
        Area { centre: self.at, radius: rules.simulation.warning_radius() }
    }
}

impl Simulation {
    /// The Warnings that a walker heeds. Only adventurers below the fearless level heed any.
    pub(in crate::games::realm::engine::simulation) fn warnings_for(
        &self,
        rules: &PublicRules,
        walker: &Walker,
    ) -> impl Iterator<Item = &Bounty> {
        let heeds_warnings = walker.is_adventurer() && walker.profile.level < rules.simulation.bounties.fearless_level;
        let lord = walker.lord;
        self.open_bounties()
            .filter(move |bounty| heeds_warnings && bounty.kind == BountyKind::Warning && Some(bounty.side) == lord)
    }

    pub(in crate::games::realm::engine) fn is_warned_off(
        &self,
        rules: &PublicRules,
        walker: &Walker,
        at: Spot,
    ) -> bool {
        self.warnings_for(rules, walker).any(|warning| warning.warned_area(rules).contains(at))
    }

    /// A Warning that keeps an adventurer from a bounty, because it covers the flag or the rally. One that has called
    /// the adventurer off once goes on doing so, since a moving flag may leave the area only to enter it again.
    pub(super) fn warning_against(
        &self,
        rules: &PublicRules,
        grid: Grid,
        adventurer: &Walker,
        bounty: &Bounty,
    ) -> Option<&Bounty> {
        self.warnings_for(rules, adventurer).find(|warning| {
            let area = warning.warned_area(rules);
            area.contains(bounty.at)
                || bounty.gathering_rally().is_some_and(|rally| area.contains(grid.spot(rally.cell)))
                || bounty.count_setbacks(adventurer.id, Setback::CalledOff { warning: warning.number }) > 0
        })
    }
}
