//! The commands that a program is offered. There are far more legal ones: any count, any rate and any goal.

use std::ops::ControlFlow;

use super::heroes::Hero;
use super::heroes::growth::MOST_SKILLS_ON_OFFER;
use super::map::PathSearch;
use super::objects::Deal;
use super::rules::script::Trade;
use super::rules::simulation::BountyKind;
use super::rules::{Bonus, Resource};
use super::simulation::{BountyRequest, TargetRef};
use super::{Command, Phase, View};

/// A hero is offered journeys to so many of the nearest sites, and to as many cells beside the unexplored.
const NEAREST_GOALS: usize = 8;

impl View<'_> {
    /// Each count is the largest allowed. `Resign` on the map and `Dismiss` are left out.
    pub(crate) fn legal_commands(self) -> Vec<Command> {
        let mut commands = self.candidates();
        commands.retain(|&command| self.accepts(command));
        commands
    }

    /// The commands to offer, some of which may not be legal.
    pub(crate) fn candidates(self) -> Vec<Command> {
        if let Some(fight) = self.fight() {
            return [Command::Auto]
                .into_iter()
                .chain(fight.legal_commands().into_iter().map(Command::of_battle))
                .collect();
        }
        let rules = self.rules();
        match self.phase() {
            Phase::Race => rules.battle.races().map(Command::Race).collect(),
            Phase::Hero => rules.battle.heroes().map(Command::Hero).collect(),
            Phase::Attributes => self.attribute_commands(),
            Phase::Map | Phase::Battle | Phase::Over if self.lord().heroes.undecided().is_some() => level_up_commands(),
            Phase::Map | Phase::Battle | Phase::Over => self.map_commands(),
        }
    }

    /// Every deal that the object under a hero might make, at its largest.
    pub(crate) fn deals(self, hero: &Hero) -> Vec<Deal> {
        let troops = &hero.army.troops;
        let gold = self.lord().economy.gold();
        let mut deals = Vec::new();
        for trade in self.trades(hero) {
            match trade {
                Trade::Recruits(pools) => {
                    let units = pools.iter().flatten();
                    deals.extend(units.map(|&unit| Deal::Recruit(self.most_wild_recruits(hero, unit, gold), unit)));
                }
                Trade::Drills(_) => deals.extend(troops.iter().map(|troop| Deal::Upgrade(troop.unit))),
                Trade::Hires => deals.extend(self.rules().battle.heroes().map(Deal::Hire)),
                Trade::Resources(prices) => deals.extend(prices.entries().map(|(resource, _)| Deal::Buy(1, resource))),
                Trade::BuysTroops(..) => {
                    deals.extend(troops.iter().map(|troop| Deal::Sell(troop.count, troop.unit, Resource::Gold)));
                }
                Trade::TakesArtifacts(_) => deals.extend(hero.pack.iter().copied().map(Deal::SacrificeArtifact)),
                Trade::TakesTroops => deals.extend(troops.iter().map(|troop| Deal::Sacrifice(troop.count, troop.unit))),
            }
        }
        deals
    }

    /// `Done`, and all the unspent points on any one attribute.
    fn attribute_commands(self) -> Vec<Command> {
        let mut commands = vec![Command::Done];
        for hero in self.lord().heroes.iter().filter(|hero| hero.points > 0) {
            for &attribute in Bonus::BASIC {
                commands.push(Command::Assign(hero.most_assignable(self.rules(), attribute) as u32, attribute));
            }
        }
        commands
    }

    fn map_commands(self) -> Vec<Command> {
        let mut commands = Vec::new();
        self.add_purchases(&mut commands);
        self.add_market_trades(&mut commands);
        self.add_decrees(&mut commands);
        for hero in self.lord().heroes {
            self.add_journeys(hero, &mut commands);
            self.add_object_commands(hero, &mut commands);
            self.add_hero_actions(hero, &mut commands);
            self.add_transfers(hero, &mut commands);
        }
        self.add_bounties(&mut commands);
        commands.push(Command::Pass);
        commands
    }

    fn add_purchases(self, commands: &mut Vec<Command>) {
        let rules = self.rules();
        let economy = self.lord().economy;
        commands.extend(rules.projects.ids().filter(|&project| !economy.has_finished(project)).map(Command::Build));
        for unit in rules.battle.units() {
            let count = self.most_recruits(unit, economy.gold());
            if count > 0 {
                commands.push(Command::Recruit(count, unit));
            }
        }
        for troop in &self.home_army().troops {
            commands.push(Command::Upgrade(troop.unit));
            commands.extend(rules.gear.ids().map(|gear| Command::Forge(gear, troop.unit)));
        }
        commands.extend(rules.battle.heroes().map(Command::Hire));
    }

    fn add_market_trades(self, commands: &mut Vec<Command>) {
        let rules = self.rules();
        let economy = self.lord().economy;
        commands.extend(rules.buying.entries().map(|(resource, _)| Command::Buy(1, resource)));
        for (resource, held) in economy.stock.entries().filter(|&(resource, _)| resource != Resource::Gold) {
            let most = if resource == Resource::Goods { economy.goods_sellable_today(rules) } else { u32::MAX.into() };
            commands.push(Command::Sell(held.min(most) as u32, resource));
        }
    }

    /// The tax a coin up or down, the Source at either limit, the other seller of exports, and paying debts.
    fn add_decrees(self, commands: &mut Vec<Command>) {
        let magic = &self.rules().magic;
        let economy = self.lord().economy;
        for rate in [economy.population.tax - 1, economy.population.tax + 1] {
            commands.push(Command::Tax(rate.max(0) as u32));
        }
        for percent in [magic.source_least_percent, magic.source_most_percent] {
            if percent != economy.source.percent {
                commands.push(Command::Source(percent as u32));
            }
        }
        commands.extend([Command::Export(economy.export_seller.other()), Command::Pay]);
    }

    /// Moves to the nearest sites and to the nearest edges of the fog, and an Explore bounty on the nearest edge.
    fn add_journeys(self, hero: &Hero, commands: &mut Vec<Command>) {
        let grid = self.grid();
        let from = grid.spot(hero.cell);
        let pathfinder = self.pathfinder(hero);
        let mut first_steps = grid.around(hero.cell).into_iter().filter_map(|next| pathfinder.step(hero.cell, next));
        let can_step = first_steps.any(|cost| i64::from(cost) <= hero.movement);
        let mut sites = 0;
        let mut fog_edges = 0;
        pathfinder.visit_reachable(&mut PathSearch::default(), hero.cell, |cell, _| {
            if self.site(cell).is_some() || pathfinder.ends_path(cell) {
                if sites < NEAREST_GOALS {
                    sites += 1;
                    commands.push(Command::Move(from, grid.spot(cell)));
                }
            } else if fog_edges < NEAREST_GOALS && self.borders_unexplored(cell) {
                fog_edges += 1;
                commands.push(Command::Move(from, grid.spot(cell)));
                if fog_edges == 1 {
                    let target = TargetRef::At(grid.spot(cell));
                    commands.push(Command::Post(BountyRequest {
                        kind: BountyKind::Explore,
                        target,
                        reward: None,
                        days: None,
                    }));
                }
            }
            let wants_more = can_step && sites + fog_edges < 2 * NEAREST_GOALS;
            if wants_more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }

    fn add_object_commands(self, hero: &Hero, commands: &mut Vec<Command>) {
        let at = Some(self.grid().spot(hero.cell));
        let offers = self.site(hero.cell).map_or(0, |site| self.offers(hero, site).len() as u32);
        commands.extend((1..=offers).map(|number| Command::Choose(number, at)));
        commands.extend(self.deals(hero).into_iter().map(|deal| Command::Deal(deal, at)));
        commands.extend(self.map_spells(hero).into_iter().map(|(spell, _)| Command::CastOnMap(spell, at)));
        if self.lord().discoveries.dig_area.is_some() {
            commands.push(Command::Dig(at));
        }
    }

    fn add_hero_actions(self, hero: &Hero, commands: &mut Vec<Command>) {
        let at = Some(self.grid().spot(hero.cell));
        let hours = hero.hours_left() as u32;
        commands.extend(hero.own_attributes().iter().map(|&attribute| Command::Train(attribute, hours, at)));
        commands.push(Command::Hunt(at));
        for &artifact in &hero.pack {
            commands.extend([Command::Use(artifact, at), Command::Drop(artifact, at)]);
        }
    }

    /// Whole stacks, to and from a garrison, and to each neighbouring hero.
    fn add_transfers(self, hero: &Hero, commands: &mut Vec<Command>) {
        let grid = self.grid();
        let at = grid.spot(hero.cell);
        let troops = &hero.army.troops;
        if let Some(site) = self.site(hero.cell).filter(|site| site.owner == Some(self.side())) {
            commands.extend(site.guard.troops.iter().map(|troop| Command::Take(troop.count, troop.unit, Some(at))));
            commands.extend(troops.iter().map(|troop| Command::Leave(troop.count, troop.unit, Some(at))));
        }
        for other in self.lord().heroes.iter().filter(|other| grid.around(hero.cell).contains(&other.cell)) {
            let to = grid.spot(other.cell);
            commands.extend(troops.iter().map(|troop| Command::Give(troop.count, troop.unit, at, to)));
        }
    }

    /// Each Kill and Rescue, and a Defend of each building, at their usual rewards and the longest deadline. Then
    /// each raise, and the cancelling, of each open bounty.
    fn add_bounties(self, commands: &mut Vec<Command>) {
        let rules = &self.rules().simulation;
        let days = rules.deadlines.iter().copied().max();
        let post = |kind, target| Command::Post(BountyRequest { kind, target, reward: None, days });
        for walker in self.walkers().filter(|walker| walker.lord.is_none() || walker.is_carrier()) {
            let kind = if walker.lord == Some(self.side()) { BountyKind::Rescue } else { BountyKind::Kill };
            commands.push(post(kind, TargetRef::On(walker.id)));
        }
        if rules.is_on {
            for (cell, _) in self.buildings(self.side()) {
                commands.push(post(BountyKind::Defend, TargetRef::At(self.grid().spot(cell))));
            }
        }
        for bounty in self.bounties() {
            commands.extend(rules.raises.iter().map(|&gold| Command::Raise(bounty.number, gold)));
            commands.push(Command::Cancel(bounty.number));
        }
    }
}

fn level_up_commands() -> Vec<Command> {
    let skills = (1..=MOST_SKILLS_ON_OFFER as u32).map(|number| Command::Choose(number, None));
    skills.chain(Bonus::TRAINED.iter().copied().map(Command::Improve)).collect()
}
