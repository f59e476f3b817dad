//! What a hero does where it stands: training, hunting, using or dropping an artifact, and handing over troops.

use super::army::Army;
use super::context::HeroContext;
use super::refusal::HeroRefusal;
use super::roster::{HeroIndex, Roster};
use crate::games::battle::engine::UnitId;
use crate::games::realm::engine::calendar::HOURS_IN_A_DAY;
use crate::games::realm::engine::economy::{Economy, Income};
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::map::Spot;
use crate::games::realm::engine::objects::{Objects, SiteId};
use crate::games::realm::engine::rules::{ArtifactId, Bonus, Bonuses, PublicRules, Resource, Resources};
use crate::games::realm::engine::{Event, Refusal};

/// A checked command of one hero. Each constructor is the check of one command.
#[derive(Clone, Copy)]
pub(crate) enum HeroAction {
    Train { attribute: Bonus, hours: i64 },
    Hunt { food: i64 },
    UseArtifact(ArtifactId),
    DropArtifact(ArtifactId),
    Leave { garrison: SiteId, unit: UnitId, count: u32 },
    Take { garrison: SiteId, unit: UnitId, count: u32 },
    Give { receiver: HeroIndex, unit: UnitId, count: u32 },
    Dismiss { unit: UnitId, count: u32 },
}

impl HeroAction {
    pub(crate) fn train(context: HeroContext<'_>, attribute: Bonus, hours: u32) -> Result<Self, Refusal> {
        context.hero.check_has_attribute(attribute)?;
        if hours == 0 {
            return Err(HeroRefusal::ZeroHours.into());
        }
        let left = context.hero.hours_left();
        if i64::from(hours) > left {
            return Err(HeroRefusal::TooFewHours { left }.into());
        }
        Ok(Self::Train { attribute, hours: hours.into() })
    }

    pub(crate) fn hunt(context: HeroContext<'_>) -> Result<Self, Refusal> {
        let food = context.hunting_yield();
        if food > 0 { Ok(Self::Hunt { food }) } else { Err(HeroRefusal::NothingToHunt.into()) }
    }

    pub(crate) fn use_artifact(context: HeroContext<'_>, artifact: ArtifactId) -> Result<Self, Refusal> {
        let rules = context.rules();
        context.hero.check_carries(rules, artifact)?;
        if rules.artifacts[artifact].teaches == Bonuses::default() {
            return Err(HeroRefusal::NotUsable { artifact: rules.artifacts.name(artifact).into() }.into());
        }
        Ok(Self::UseArtifact(artifact))
    }

    pub(crate) fn drop_artifact(context: HeroContext<'_>, artifact: ArtifactId) -> Result<Self, Refusal> {
        context.hero.check_carries(context.rules(), artifact)?;
        Ok(Self::DropArtifact(artifact))
    }

    pub(crate) fn leave(context: HeroContext<'_>, unit: UnitId, count: u32) -> Result<Self, Refusal> {
        let garrison = check_garrison(context)?;
        check_transfer(
            context.rules(),
            &context.hero.army,
            &context.surroundings.objects[garrison].guard,
            unit,
            count,
        )?;
        Ok(Self::Leave { garrison, unit, count })
    }

    pub(crate) fn take(context: HeroContext<'_>, unit: UnitId, count: u32) -> Result<Self, Refusal> {
        let garrison = check_garrison(context)?;
        let site = &context.surroundings.objects[garrison];
        if site.is_locked {
            return Err(HeroRefusal::GarrisonLocked.into());
        }
        check_transfer(context.rules(), &site.guard, &context.hero.army, unit, count)?;
        Ok(Self::Take { garrison, unit, count })
    }

    pub(crate) fn give(context: HeroContext<'_>, unit: UnitId, count: u32, to: Spot) -> Result<Self, Refusal> {
        let receiver = context.roster().find(context.surroundings.map.grid, Some(to))?;
        let from = context.spot();
        if from.level != to.level || from.distance(to) != 1 {
            return Err(HeroRefusal::NotNeighbours.into());
        }
        check_transfer(context.rules(), &context.hero.army, &context.roster()[receiver].army, unit, count)?;
        Ok(Self::Give { receiver, unit, count })
    }

    pub(crate) fn dismiss(context: HeroContext<'_>, unit: UnitId, count: u32) -> Result<Self, Refusal> {
        context.hero.army.check_has(context.rules(), unit, count)?;
        Ok(Self::Dismiss { unit, count })
    }
}

/// Returns the site under the hero, if its lord can keep troops there.
fn check_garrison(context: HeroContext<'_>) -> Result<SiteId, Refusal> {
    let holds_troops = |&id: &SiteId| {
        let site = &context.surroundings.objects[id];
        site.owner == Some(context.side) && site.object(context.rules()).is_none_or(|object| object.has_garrison)
    };
    context.site_id().filter(holds_troops).ok_or(HeroRefusal::NoGarrison.into())
}

fn check_transfer(rules: &PublicRules, from: &Army, to: &Army, unit: UnitId, count: u32) -> Result<(), Refusal> {
    from.check_has(rules, unit, count)?;
    to.check_room(rules, unit, count)
}

/// Changes one lord's heroes, its garrisons and its store of food.
pub(crate) struct HeroActionContext<'a> {
    pub(crate) rules: &'a PublicRules,
    pub(crate) economy: &'a mut Economy,
    pub(crate) heroes: &'a mut Roster,
    pub(crate) objects: &'a mut Objects,
    pub(crate) on_event: OnEvent<'a>,
}

impl HeroActionContext<'_> {
    pub(crate) fn carry_out(&mut self, index: HeroIndex, action: HeroAction) {
        let rules = self.rules;
        let side = self.heroes.side;
        let hero = &mut self.heroes[index];
        match action {
            HeroAction::Train { attribute, hours } => {
                // Rounded up, or single hours would add up to more than a day.
                hero.movement -= (hours * hero.days_movement + HOURS_IN_A_DAY - 1) / HOURS_IN_A_DAY;
                let points = hero.train(rules, attribute, hours);
                if points > 0 {
                    (self.on_event)(Event::Taught { side, attribute, points });
                }
            }
            HeroAction::Hunt { food } => {
                hero.movement = 0;
                self.economy.receive(&Resources::of(Resource::Food, food), Income::Finds);
                (self.on_event)(Event::Found { side, resource: Resource::Food, amount: food });
            }
            HeroAction::UseArtifact(artifact) => {
                hero.remove_artifact(artifact);
                self.heroes.teach(rules, index, &rules.artifacts[artifact].teaches, self.on_event);
            }
            HeroAction::DropArtifact(artifact) => hero.remove_artifact(artifact),
            HeroAction::Leave { garrison, unit, count } => {
                self.objects[garrison].guard.join(hero.army.remove(unit, count))
            }
            HeroAction::Take { garrison, unit, count } => {
                hero.army.join(self.objects[garrison].guard.remove(unit, count))
            }
            HeroAction::Give { receiver, unit, count } => {
                let troop = hero.army.remove(unit, count);
                self.heroes[receiver].army.join(troop);
            }
            HeroAction::Dismiss { unit, count } => {
                hero.army.remove(unit, count);
            }
        }
    }
}
