//! What a lord's finished buildings and studies provide. The rules call both "projects".

use super::Economy;
use super::refusal::EconomyRefusal;
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::Refusal;
use crate::games::realm::engine::heroes::Roster;
use crate::games::realm::engine::rules::{Bonuses, Project, ProjectId, PublicRules, Service};

impl Economy {
    pub(crate) fn has_finished(&self, project: ProjectId) -> bool {
        self.projects.contains(&project)
    }

    pub(crate) fn finished<'r>(&self, rules: &'r PublicRules) -> impl Iterator<Item = &'r Project> {
        self.projects.iter().map(|&project| &rules.projects[project])
    }

    /// One figure, summed over the finished projects.
    pub(crate) fn sum_projects(&self, rules: &PublicRules, figure: fn(&Project) -> i64) -> i64 {
        self.finished(rules).map(figure).sum()
    }

    /// What the finished projects give to all of the lord's heroes and troops.
    pub(crate) fn project_bonuses(&self, rules: &PublicRules) -> Bonuses {
        let mut bonuses = Bonuses::default();
        for project in self.finished(rules) {
            bonuses += &project.gives;
        }
        bonuses
    }

    pub(crate) fn has_service(&self, rules: &PublicRules, service: Service) -> bool {
        self.finished(rules).any(|project| project.opens == Some(service))
    }

    pub(super) fn check_service(&self, rules: &PublicRules, service: Service) -> Result<(), Refusal> {
        if self.has_service(rules, service) {
            return Ok(());
        }
        let building = rules.projects.ids().find(|&project| rules.projects[project].opens == Some(service));
        Err(EconomyRefusal::NoService { building: building.map(|project| rules.projects.name(project).into()) }.into())
    }

    /// A project that must be finished before this one, and is not.
    pub(crate) fn missing_requirement(&self, rules: &PublicRules, project: ProjectId) -> Option<ProjectId> {
        rules.projects[project].needs.iter().copied().find(|&needed| !self.has_finished(needed))
    }

    /// The project itself, or else one that it needs and that lacks no other.
    pub(crate) fn first_step_to(&self, rules: &PublicRules, project: ProjectId) -> ProjectId {
        let steps = std::iter::successors(Some(project), |&step| self.missing_requirement(rules, step));
        steps.take(rules.projects.ids().len()).last().unwrap_or(project)
    }

    /// The Defence of those who hold the castle.
    pub(crate) fn walls(&self, rules: &PublicRules) -> i64 {
        rules.fights.castle_walls + self.sum_projects(rules, |project| project.walls)
    }

    /// A kind of creature that the project unlocks has a week's recruits at once.
    pub(super) fn add_project(&mut self, rules: &PublicRules, heroes: &mut Roster, project: ProjectId) {
        let locked: Vec<UnitId> = rules.battle.units().filter(|&unit| !self.can_recruit(rules, unit)).collect();
        self.projects.push(project);
        heroes.common += &rules.projects[project].gives;
        for unit in locked {
            self.recruits[unit.index()] += self.weekly_recruits(rules, heroes, unit);
        }
    }
}
