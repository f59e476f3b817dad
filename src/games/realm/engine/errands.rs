//! What a hero does where it stands: training, hunting, digging, casting, using or dropping an artifact, and handing over troops.

use super::army::Army;
use super::command::Who;
use super::event::OnEvent;
use super::hero::{HOURS_IN_A_DAY, Hero};
use super::ledger::Income;
use super::map::terrain_id;
use super::rules::{Bonus, Bonuses, PublicRules, Ware, Wares};
use super::site::Site;
use super::state::require;
use super::world::World;
use super::{Command, Event, Refusal};
use crate::core::game::{Dice, Side};
use crate::core::input::text::counted;
use crate::games::battle::engine::UnitId;

impl World {
    pub(super) fn own_hero(&self, side: Side, who: Who) -> Result<usize, Refusal> {
        let lord = &self.lords[side];
        require!(!lord.heroes.is_empty(), "you have no hero; a tavern can Hire one");
        match who {
            Some(spot) => (self.grid.cell(spot).and_then(|cell| lord.hero_on(cell))).ok_or_else(|| {
                let places = lord.heroes.iter().map(|hero| self.grid.spot(hero.cell).to_string());
                Refusal(format!(
                    "you have no hero at {spot}; you have at {}",
                    crate::core::input::text::listed(places, "and")
                ))
            }),
            None => Ok(lord.heroes.iter().position(|hero| hero.number == lord.current_hero).unwrap_or(0)),
        }
    }

    /// The food that the rest of a hero's day would bring.
    pub(crate) fn hunting_yield(&self, side: Side, hero: &Hero) -> i64 {
        let rules = self.rules();
        let game = terrain_id(self.map.terrain[hero.cell]).map_or(0, |terrain| rules.terrains[terrain].game);
        let percent = 100 + self.lords[side].figures(rules, hero).all[Bonus::HuntingPercent];
        game * percent * hero.hours_left() / (100 * HOURS_IN_A_DAY)
    }

    /// Returns the hero, or `None` if the command is no errand.
    pub(super) fn check_errand(&self, side: Side, command: Command) -> Result<Option<usize>, Refusal> {
        let who = match command {
            Command::Train(.., who) | Command::Hunt(who) | Command::Use(_, who) | Command::Drop(_, who) => who,
            Command::Leave(.., who) | Command::Take(.., who) | Command::Dismiss(.., who) => who,
            Command::Dig(who) | Command::Invoke(_, who) | Command::Bestow(.., who) => who,
            Command::Give(_, _, from, _) => Some(from),
            _ => return Ok(None),
        };
        let (rules, index) = (self.rules(), self.own_hero(side, who)?);
        let hero = &self.lords[side].heroes[index];
        let garrison = || {
            let holds_troops =
                |site: &&Site| site.owner == Some(side) && site.object(rules).is_none_or(|object| object.has_garrison);
            let refusal =
                || Refusal("only a hero in your castle, your mine or your garrison can leave or take troops".into());
            self.site(hero.cell).filter(holds_troops).ok_or_else(refusal)
        };
        match command {
            Command::Train(attribute, hours, _) => {
                require!(hero.own_attributes().contains(&attribute), "only a hired hero has Intellect");
                require!(hours > 0, "training takes an hour or more");
                require!(
                    i64::from(hours) <= hero.hours_left(),
                    "the hero has {} left today",
                    counted(hero.hours_left(), "hour")
                );
            }
            Command::Hunt(_) => {
                require!(self.hunting_yield(side, hero) > 0, "there is no game here, or no time left today")
            }
            Command::Use(artifact, _) | Command::Drop(artifact, _) => {
                let (name, is_dropped) = (rules.artifacts.name(artifact), matches!(command, Command::Drop(..)));
                require!(hero.pack.contains(&artifact), "the hero has no {name}");
                require!(
                    is_dropped || rules.artifacts[artifact].teaches != Bonuses::default(),
                    "{name} works while it is carried"
                );
            }
            Command::Leave(count, unit, _) => check_transfer(rules, &hero.army, Some(&garrison()?.guard), count, unit)?,
            Command::Take(count, unit, _) => {
                require!(!garrison()?.is_locked, "this garrison gives no troops back");
                check_transfer(rules, &garrison()?.guard, Some(&hero.army), count, unit)?
            }
            Command::Dig(_) => self.check_dig(hero)?,
            Command::Invoke(charm, _) => _ = self.check_charm(side, hero, charm, None)?,
            Command::Bestow(charm, on, _) => _ = self.check_charm(side, hero, charm, Some(on))?,
            Command::Dismiss(count, unit, _) => check_transfer(rules, &hero.army, None, count, unit)?,
            Command::Give(count, unit, from, to) => {
                let other = &self.lords[side].heroes[self.own_hero(side, Some(to))?];
                require!(
                    from.level == to.level && from.distance(to) == 1,
                    "troops pass only between heroes on neighbouring cells"
                );
                check_transfer(rules, &hero.army, Some(&other.army), count, unit)?;
            }
            _ => {}
        }
        Ok(Some(index))
    }

    pub(super) fn run_errand(
        &mut self,
        rules: &PublicRules,
        side: Side,
        index: usize,
        command: Command,
        dice: &mut Dice,
        on_event: OnEvent<'_>,
    ) {
        on_event(Event::Ordered { side, command, gold: 0 });
        let food = self.hunting_yield(side, &self.lords[side].heroes[index]);
        let site = self.site_index(self.lords[side].heroes[index].cell).unwrap_or(0);
        let (lord, garrison) = (&mut self.lords[side], &mut self.sites[site].guard);
        let hero = &mut lord.heroes[index];
        match command {
            Command::Train(attribute, hours, _) => {
                // Rounded up, or single hours would add up to more than a day.
                hero.movement -= (i64::from(hours) * hero.days_movement + HOURS_IN_A_DAY - 1) / HOURS_IN_A_DAY;
                if let points @ 1.. = hero.train(rules, attribute, hours.into()) {
                    on_event(Event::Taught { side, attribute, points });
                }
            }
            Command::Hunt(_) => {
                hero.movement = 0;
                lord.receive(&Wares::of(Ware::Food, food), Income::Finds);
                on_event(Event::Found { side, ware: Ware::Food, amount: food });
            }
            Command::Use(artifact, _) | Command::Drop(artifact, _) => {
                hero.give_up(artifact);
                if let Command::Use(..) = command {
                    self.teach(rules, side, index, &rules.artifacts[artifact].teaches, on_event);
                }
            }
            Command::Bestow(charm, on, _) => self.bestow(rules, side, index, charm, on),
            Command::Dig(_) => self.dig(rules, side, index, on_event),
            Command::Invoke(charm, _) => self.cast_charm(rules, side, index, charm, dice, on_event),
            Command::Leave(count, unit, _) => garrison.join(hero.army.remove(unit, count)),
            Command::Take(count, unit, _) => hero.army.join(garrison.remove(unit, count)),
            Command::Dismiss(count, unit, _) => _ = hero.army.remove(unit, count),
            Command::Give(count, unit, _, to) => {
                let troop = hero.army.remove(unit, count);
                lord.hero_on(self.grid.cell_at(to)).into_iter().for_each(|other| lord.heroes[other].army.join(troop));
            }
            _ => {}
        }
    }
}

fn check_transfer(
    rules: &PublicRules,
    from: &Army,
    to: Option<&Army>,
    count: u32,
    unit: UnitId,
) -> Result<(), Refusal> {
    from.require_troops(rules, unit, count)?;
    to.map_or(Ok(()), |to| to.require_room(rules, unit, count))
}
