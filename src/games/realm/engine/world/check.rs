//! Which room checks each command.

use super::World;
use crate::core::game::Side;
use crate::games::realm::engine::command::HeroRef;
use crate::games::realm::engine::economy::CastleOrder;
use crate::games::realm::engine::event::OrderEcho;
use crate::games::realm::engine::fights::{FightOrder, FightRefusal};
use crate::games::realm::engine::heroes::{HeroAction, HeroContext, HeroIndex, HeroRefusal, LevelUpChoice};
use crate::games::realm::engine::map::{CellId, Route};
use crate::games::realm::engine::objects::{CheckedCast, CheckedDeal, CheckedSupportCast, SiteChoice, check_dig};
use crate::games::realm::engine::setup::{
    SetupRefusal, SetupStep, check_attributes_phase, check_hero_phase, check_race_phase,
};
use crate::games::realm::engine::simulation::{CheckedBountyOrder, WalkerIndex};
use crate::games::realm::engine::{Command, Phase, Refusal};

/// A command that has passed its check. It holds all that carrying it out needs.
pub(in crate::games::realm::engine) struct CheckedCommand {
    pub(super) side: Side,
    pub(super) action: CheckedAction,
    pub(super) echo: OrderEcho,
}

/// What a command does, in the terms of the room that does it.
pub(super) enum CheckedAction {
    Setup(SetupStep),
    Castle(CastleOrder),
    LevelUp(HeroIndex, LevelUpChoice),
    Hero(HeroIndex, HeroAction),
    Travel(HeroIndex, Route),
    Choose(HeroIndex, SiteChoice),
    Deal(HeroIndex, CheckedDeal),
    Dig(HeroIndex),
    CastOnMap(HeroIndex, CheckedCast),
    CastOnAdventurer(HeroIndex, CheckedSupportCast, WalkerIndex),
    Bounty(CheckedBountyOrder),
    BuildTavern(CellId),
    Fight(FightOrder),
    EndTurn,
    Resign,
}

impl World {
    /// The answer depends on nothing that `side` may not know.
    pub(in crate::games::realm::engine) fn check(
        &self,
        side: Side,
        command: Command,
    ) -> Result<CheckedCommand, Refusal> {
        let rules = self.rules();
        let heroes = &self.heroes[side];
        let action = match self.phase {
            Phase::Race => CheckedAction::Setup(check_race_phase(rules, command)?),
            Phase::Hero => CheckedAction::Setup(check_hero_phase(command)?),
            Phase::Attributes => {
                CheckedAction::Setup(check_attributes_phase(rules, &heroes[HeroIndex::FIRST], command)?)
            }
            Phase::Map => match heroes.undecided() {
                Some(hero) if command != Command::Resign => {
                    CheckedAction::LevelUp(hero, heroes[hero].check_level_up(rules, self.map.grid, command)?)
                }
                Some(_) | None => self.check_on_map(side, command)?,
            },
            Phase::Battle => {
                let fight = self.fight_under_way().expect("the battle phase has a fight");
                CheckedAction::Fight(fight.check(heroes, command)?)
            }
            Phase::Over => return Err(Refusal::GameOver),
        };
        Ok(CheckedCommand { side, action, echo: OrderEcho::new(side, command) })
    }

    /// Every command has its own arm, so a new one does not compile until it is checked.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn check_on_map(&self, side: Side, command: Command) -> Result<CheckedAction, Refusal> {
        let castle = self.accounts(side);
        let simulation = self.simulation_checks(side);
        let find_hero = |hero: HeroRef| self.heroes[side].find(self.map.grid, hero);
        let context = |hero: HeroIndex| self.hero_context(side, &self.heroes[side][hero]);
        let act = |hero: HeroRef, check: &dyn Fn(HeroContext<'_>) -> Result<HeroAction, Refusal>| {
            let hero = find_hero(hero)?;
            Ok::<_, Refusal>(CheckedAction::Hero(hero, check(context(hero))?))
        };
        Ok(match command {
            Command::Race(_) | Command::Hero(_) | Command::Assign(..) | Command::Done => {
                return Err(SetupRefusal::Over.into());
            }
            Command::Order(_) | Command::Auto => return Err(FightRefusal::NoBattle.into()),
            Command::Improve(_) => return Err(HeroRefusal::NoPointToSpend.into()),
            Command::Pass => CheckedAction::EndTurn,
            Command::Resign => CheckedAction::Resign,

            Command::Build(project) => CheckedAction::Castle(castle.check_build(project)?),
            Command::Recruit(count, unit) => CheckedAction::Castle(castle.check_recruit(unit, count)?),
            Command::Upgrade(unit) => CheckedAction::Castle(castle.check_upgrade(unit)?),
            Command::Hire(class) => CheckedAction::Castle(castle.check_hire(class)?),
            Command::Forge(gear, unit) => CheckedAction::Castle(castle.check_forge(gear, unit)?),
            Command::Buy(amount, resource) => CheckedAction::Castle(castle.check_buy(resource, amount)?),
            Command::Sell(amount, resource) => CheckedAction::Castle(castle.check_sell(resource, amount)?),
            Command::Tax(rate) => CheckedAction::Castle(castle.check_tax(rate)?),
            Command::Source(percent) => CheckedAction::Castle(castle.check_source(percent)?),
            Command::Export(seller) => CheckedAction::Castle(castle.check_export(seller)?),
            Command::Pay => CheckedAction::Castle(castle.check_pay()?),

            Command::Train(attribute, hours, hero) => act(hero, &|hero| HeroAction::train(hero, attribute, hours))?,
            Command::Hunt(hero) => act(hero, &HeroAction::hunt)?,
            Command::Use(artifact, hero) => act(hero, &|hero| HeroAction::use_artifact(hero, artifact))?,
            Command::Drop(artifact, hero) => act(hero, &|hero| HeroAction::drop_artifact(hero, artifact))?,
            Command::Leave(count, unit, hero) => act(hero, &|hero| HeroAction::leave(hero, unit, count))?,
            Command::Take(count, unit, hero) => act(hero, &|hero| HeroAction::take(hero, unit, count))?,
            Command::Dismiss(count, unit, hero) => act(hero, &|hero| HeroAction::dismiss(hero, unit, count))?,
            Command::Give(count, unit, from, to) => act(Some(from), &|hero| HeroAction::give(hero, unit, count, to))?,

            Command::Move(from, to) => {
                let hero = find_hero(Some(from))?;
                CheckedAction::Travel(hero, Route::check(context(hero), to)?)
            }
            Command::Choose(number, place) => {
                let remote_site = self.surroundings().remote_site(side, place);
                let hero = find_hero(if remote_site.is_some() { None } else { place })?;
                CheckedAction::Choose(hero, SiteChoice::check(context(hero), remote_site, number)?)
            }
            Command::Deal(deal, hero) => {
                let hero = find_hero(hero)?;
                CheckedAction::Deal(hero, CheckedDeal::check(context(hero), deal)?)
            }
            Command::Dig(hero) => {
                let hero = find_hero(hero)?;
                check_dig(context(hero))?;
                CheckedAction::Dig(hero)
            }
            Command::CastOnMap(spell, hero) => {
                let hero = find_hero(hero)?;
                CheckedAction::CastOnMap(hero, CheckedCast::check(context(hero), spell)?)
            }
            Command::CastOnAdventurer(spell, target, hero) => {
                let hero = find_hero(hero)?;
                let cast = CheckedSupportCast::check(context(hero), spell)?;
                CheckedAction::CastOnAdventurer(
                    hero,
                    cast,
                    simulation.check_support_target(spell, cast.support, target)?,
                )
            }

            Command::Post(request) => CheckedAction::Bounty(simulation.check_post(request)?),
            Command::Raise(number, gold) => CheckedAction::Bounty(simulation.check_raise(number, gold)?),
            Command::Cancel(number) => CheckedAction::Bounty(simulation.check_cancel(number)?),
            Command::Lodge(at) => CheckedAction::BuildTavern(simulation.check_tavern(at)?),
        })
    }
}
