//! All that one player owns and knows.

use super::hero::{Figures, Hero};
use super::income::Populace;
use super::ledger::{Expense, Income, Week};
use super::mana::Source;
use super::map::Spot;
use super::objects::scouting::Intelligence;
use super::rules::{Bonuses, GearId, Project, ProjectId, PublicRules, Service, Ware, Wares};
use super::upkeep::Arrears;
use crate::games::battle::engine::{HeroId, RaceId, UnitId};

/// What a lord knows of a cell that it has not explored.
pub(crate) const UNEXPLORED: u8 = 255;
/// A store stops here, far above any price, so that no sum of stores can overflow.
const MOST_IN_STORE: i64 = 1_000_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lord {
    pub(crate) race: Option<RaceId>,
    pub(crate) first_class: Option<HeroId>,
    pub(crate) stock: Wares,
    pub(crate) heroes: Vec<Hero>,
    /// The number of the hero that a command without a place means: the one that last moved.
    pub(crate) current_hero: u32,
    pub(super) heroes_had: u32,
    pub(crate) projects: Vec<ProjectId>,
    /// What its buildings, knowledge and holdings give to all.
    pub(crate) common: Bonuses,
    /// For each kind, a bit for each piece of gear.
    pub(super) gear: Vec<u32>,
    /// For each base kind, those waiting to be recruited.
    pub(super) recruits: Vec<i64>,
    pub(crate) populace: Populace,
    pub(crate) sells_own_exports: bool,
    pub(crate) source: Source,
    pub(crate) arrears: Arrears,
    pub(crate) today: Today,
    /// The closed weeks, and then this one.
    pub(crate) ledger: Vec<Week>,
    /// For each cell, its terrain's number or [`UNEXPLORED`].
    pub(crate) known: Vec<u8>,
    /// The cell that this week's rumour told of.
    pub(crate) rumour: Option<usize>,
    /// The last that thieves on the map told it.
    pub(crate) report: Option<Intelligence>,
    /// A bit for each colour.
    pub(super) keys: u8,
    /// The base kind of each dwelling that it holds.
    pub(super) dwellings: Vec<UnitId>,
    pub(crate) clues: u32,
    /// The corners of the area that its clues point to, and whether it has dug in the right place.
    pub(crate) dig_area: Option<[Spot; 2]>,
    pub(crate) has_dug_there: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Today {
    pub(crate) has_built: bool,
    pub(crate) has_studied: bool,
    pub(crate) goods_sold: i64,
    pub(crate) commands: i64,
}

impl Lord {
    pub(super) fn new(rules: &PublicRules, gold: i64, known: Vec<u8>) -> Self {
        let mut stock = rules.start;
        stock[Ware::Gold] = gold;
        Self {
            race: None,
            first_class: None,
            stock,
            heroes: Vec::new(),
            current_hero: 1,
            heroes_had: 0,
            projects: Vec::new(),
            common: Bonuses::default(),
            gear: vec![0; rules.battle.units().len()],
            recruits: vec![0; rules.battle.units().len()],
            populace: Populace::new(rules),
            sells_own_exports: false,
            source: Source { store: rules.magic.source_store, percent: rules.magic.source_least_percent },
            arrears: Arrears::default(),
            today: Today::default(),
            ledger: vec![Week { gold_start: gold, ..Week::default() }],
            known,
            rumour: None,
            report: None,
            keys: 0,
            dwellings: Vec::new(),
            clues: 0,
            dig_area: None,
            has_dug_there: false,
        }
    }

    /// A lord on no map, for working out what buildings bring.
    pub(crate) fn with_projects(rules: &PublicRules, projects: &[ProjectId]) -> Self {
        let mut lord = Self { projects: projects.to_vec(), ..Self::new(rules, 0, Vec::new()) };
        projects.iter().for_each(|&project| lord.common += &rules.projects[project].gives);
        lord
    }

    pub(crate) fn gold(&self) -> i64 {
        self.stock[Ware::Gold]
    }

    pub(crate) fn can_pay(&self, cost: &Wares) -> bool {
        cost.0.iter().zip(self.stock.0).all(|(&needed, held)| needed <= held)
    }

    /// This and [`Lord::pay`] are the only ways that a store changes, which keeps the ledger whole.
    pub(super) fn receive(&mut self, wares: &Wares, income: Income) {
        let before = self.gold();
        wares
            .entries()
            .for_each(|(ware, amount)| self.stock[ware] = self.stock[ware].saturating_add(amount).min(MOST_IN_STORE));
        let gained = self.gold() - before;
        self.ledger.last_mut().into_iter().for_each(|week| week.income[income as usize] += gained);
    }

    pub(super) fn pay(&mut self, cost: &Wares, expense: Expense) {
        cost.entries().for_each(|(ware, amount)| self.stock[ware] -= amount);
        self.ledger.last_mut().into_iter().for_each(|week| week.expenses[expense as usize] += cost[Ware::Gold]);
    }

    pub(crate) fn has_key(&self, colour: u8) -> bool {
        self.keys >> colour & 1 != 0
    }

    pub(crate) fn has(&self, project: ProjectId) -> bool {
        self.projects.contains(&project)
    }

    pub(crate) fn finished<'l>(&self, rules: &'l PublicRules) -> impl Iterator<Item = &'l Project> {
        self.projects.iter().map(|&project| &rules.projects[project])
    }

    pub(crate) fn total(&self, rules: &PublicRules, figure: fn(&Project) -> i64) -> i64 {
        self.finished(rules).map(figure).sum()
    }

    pub(crate) fn offers(&self, rules: &PublicRules, service: Service) -> bool {
        self.finished(rules).any(|project| project.opens == Some(service))
    }

    pub(crate) fn figures(&self, rules: &PublicRules, hero: &Hero) -> Figures {
        hero.figures(rules, &self.common)
    }

    /// The hero that a command without a place means.
    pub(crate) fn current(&self) -> Option<&Hero> {
        self.heroes.iter().find(|hero| hero.number == self.current_hero).or(self.heroes.first())
    }

    pub(crate) fn hero_on(&self, cell: usize) -> Option<usize> {
        self.heroes.iter().position(|hero| hero.cell == cell)
    }

    /// The first hero that has a point to spend or a skill to choose.
    pub(crate) fn undecided(&self) -> Option<usize> {
        self.heroes.iter().position(|hero| hero.points + hero.choices > 0)
    }

    pub(crate) fn gear_of(&self, rules: &PublicRules, unit: UnitId) -> impl Iterator<Item = GearId> + use<> {
        let fitted = self.gear[unit.index()];
        rules.gear.ids().filter(move |gear| fitted >> gear.0 & 1 != 0)
    }

    /// What its gear adds to a kind's price and equipment, in percent of the price.
    pub(crate) fn gear_percent(&self, rules: &PublicRules, unit: UnitId) -> i64 {
        self.gear_of(rules, unit).map(|gear| rules.gear[gear].price_percent).sum()
    }

    /// With their gear.
    pub(crate) fn price_of(&self, rules: &PublicRules, unit: UnitId, count: u32) -> i64 {
        (rules.battle[unit].price * i64::from(count) * (100 + self.gear_percent(rules, unit)) + 99) / 100
    }
}
