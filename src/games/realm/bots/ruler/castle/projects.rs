//! Which buildings and studies a ruler can get or must get, and how it gets them.

use super::CastlePlanner;
use crate::games::realm::bots::policy::Policy;
use crate::games::realm::engine::Command;
use crate::games::realm::engine::rules::{Project, ProjectId, Resource, Resources};

/// A project whose requirements are met.
pub(crate) struct AvailableProject<'a> {
    pub(crate) id: ProjectId,
    pub(crate) project: &'a Project,
    /// In gold, with the resources that would have to be bought.
    pub(crate) price: i64,
}

impl<'a> CastlePlanner<'a> {
    pub(crate) fn available_projects(&self) -> impl Iterator<Item = AvailableProject<'a>> {
        self.rules.projects.ids().filter_map(|id| {
            let project = &self.rules.projects[id];
            if self.economy.has_finished(id)
                || project.is_found
                || self.settings.policy_for(project).is_barred()
                || self.economy.missing_requirement(self.rules, id).is_some()
            {
                return None;
            }
            Some(AvailableProject { id, project, price: self.price_in_gold(&project.cost)? })
        })
    }

    /// With the resources that would have to be bought. `None` if one cannot be.
    pub(crate) fn price_in_gold(&self, cost: &Resources) -> Option<i64> {
        let mut price = cost[Resource::Gold];
        for (resource, amount) in cost.entries() {
            let lacking = amount - self.economy.stock[resource];
            if resource != Resource::Gold && lacking > 0 {
                price += self.economy.buying_price(self.rules, resource, lacking as u32)?;
            }
        }
        Some(price)
    }

    /// Whether the lord has had today's building, or today's study, whichever the project is.
    pub(crate) fn must_wait_for_tomorrow(&self, id: ProjectId) -> bool {
        let today = self.economy.today;
        if self.rules.projects[id].is_knowledge { today.has_studied } else { today.has_built }
    }

    /// Buys a resource that a project lacks, or else builds it, if `gold` pays for all of that.
    pub(crate) fn step_towards(&self, id: ProjectId, gold: i64) -> Option<Command> {
        if self.must_wait_for_tomorrow(id) {
            return None;
        }
        self.step_towards_paying(&self.rules.projects[id].cost, gold, Command::Build(id))
    }

    /// Buys a resource that a cost lacks, or else gives the command, if `gold` pays for all of that.
    pub(crate) fn step_towards_paying(&self, cost: &Resources, gold: i64, command: Command) -> Option<Command> {
        if self.price_in_gold(cost)? > gold {
            return None;
        }
        let lacking = self.economy.shortfall(cost).entries().next();
        Some(lacking.map_or(command, |(resource, amount)| Command::Buy(amount as u32, resource)))
    }

    /// What to build or study next for the projects that the settings force.
    pub(crate) fn forced_project(&self) -> Option<ProjectId> {
        let Self { rules, settings, .. } = *self;
        let is_overdone = |&id: &ProjectId| {
            let project = &rules.projects[id];
            settings.policy_for(project) == Policy::Extreme
                || (project.school.is_some() && settings.magic == Policy::Extreme)
        };
        let listed = settings.buildings.forced.iter().chain(&settings.studies.forced).copied();
        let forced = listed.chain(rules.projects.ids().filter(is_overdone));
        let mut next_steps =
            forced.filter(|&id| !self.economy.has_finished(id)).map(|id| self.economy.first_step_to(rules, id));
        next_steps.find(|&step| self.available_projects().any(|available| available.id == step))
    }
}
