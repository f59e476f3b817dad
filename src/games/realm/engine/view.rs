//! What one lord may know: all of its own, the map that it has explored, and the heroes in its sight.

use super::economy::{Accounts, Bill, DailyIncome, Economy, WeeklyIncome};
use super::fights::{Forecast, StandIn};
use super::heroes::{Army, Hero, HeroContext, HeroIndex, HeroStats, Roster};
use super::map::{CellId, Fog, Grid, HeroPathfinder};
use super::objects::{
    CheckedDeal, Deal, DealTerms, Discoveries, Intelligence, Offer, RecruitStock, ScriptContext, Site, SiteAccess,
};
use super::rules::script::{Script, Trade};
use super::rules::{AnySpell, Bonuses, GearId, MapSpellId, PublicRules, Resources, Service};
use super::world::World;
use super::{Command, Phase, Refusal};
use crate::core::game::{Game, Side};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::UnitId;
use crate::games::battle::engine::lineup::KnownSpell;

/// One lord's own part of each room.
#[derive(Clone, Copy)]
pub(crate) struct Lord<'a> {
    pub(crate) economy: &'a Economy,
    pub(crate) heroes: &'a Roster,
    pub(crate) fog: &'a Fog,
    pub(crate) discoveries: &'a Discoveries,
}

/// It gives no way to the dice, the unexplored map or the other lord's affairs.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(super) world: &'a World,
    side: Side,
}

/// The game and the turn.
impl<'a> View<'a> {
    pub(super) fn new(world: &'a World, side: Side) -> Self {
        Self { world, side }
    }

    pub(crate) fn side(self) -> Side {
        self.side
    }

    pub(crate) fn rules(self) -> &'a PublicRules {
        self.world.rules()
    }

    /// A battle that this lord has no part in looks like any other moment of the rival's turn.
    pub(crate) fn phase(self) -> Phase {
        if self.world.phase == Phase::Battle && self.fight().is_none() { Phase::Map } else { self.world.phase }
    }

    pub(crate) fn day(self) -> u32 {
        self.world.day
    }

    /// How many commands the lord has given on the map today.
    pub(crate) fn commands_today(self) -> i64 {
        self.world.commands_today[self.side]
    }

    #[inline]
    pub(crate) fn lord(self) -> Lord<'a> {
        self.world.lord(self.side)
    }

    /// What the game would answer to a command.
    pub(crate) fn check(self, command: Command) -> Result<(), Refusal> {
        if self.world.to_move() == Some(self.side.other()) {
            return Err(Refusal::NotYourTurn);
        }
        self.world.check(self.side, command).map(drop)
    }

    pub(crate) fn accepts(self, command: Command) -> bool {
        self.check(command).is_ok()
    }
}

/// The economy.
impl<'a> View<'a> {
    fn accounts(self) -> Accounts<'a> {
        self.world.accounts(self.side)
    }

    /// Where recruits go: to the hero in the castle, or else to the castle's garrison.
    pub(crate) fn home_army(self) -> &'a Army {
        self.accounts().home_army()
    }

    /// Next week's bill, for the armies as they are.
    pub(crate) fn bill(self) -> Bill {
        self.accounts().bill()
    }

    /// What the start of next week will bring, as things stand.
    pub(crate) fn weekly_income(self) -> WeeklyIncome {
        self.world.weekly_income(self.side)
    }

    pub(crate) fn daily_income(self) -> DailyIncome {
        self.accounts().daily_income()
    }

    /// The heroes' armies, and then the garrisons.
    pub(crate) fn armies(self) -> impl Iterator<Item = &'a Army> {
        self.accounts().armies()
    }

    pub(crate) fn army_worth(self) -> i64 {
        self.accounts().army_worth()
    }

    pub(crate) fn worth(self) -> i64 {
        self.world.worth(self.side)
    }

    pub(crate) fn forging_cost(self, gear: GearId, unit: UnitId) -> Resources {
        self.accounts().forging_cost(gear, unit)
    }

    /// The most of a kind that the castle could recruit now for this much gold.
    pub(crate) fn most_recruits(self, unit: UnitId, gold: i64) -> u32 {
        let rules = self.rules();
        let economy = self.lord().economy;
        if !economy.can_recruit(rules, unit) {
            return 0;
        }
        let price_of_a_hundred = rules.battle[unit].price * (100 + economy.gear_percent(rules, unit));
        let affordable = gold.max(0).saturating_mul(100) / price_of_a_hundred;
        affordable.min(economy.recruits_waiting(rules, unit)).min(self.home_army().room_for(unit).into()) as u32
    }
}

/// The heroes.
impl<'a> View<'a> {
    fn hero_context(self, hero: &'a Hero) -> HeroContext<'a> {
        self.world.hero_context(self.side, hero)
    }

    pub(crate) fn hunting_yield(self, hero: &Hero) -> i64 {
        self.hero_context(hero).hunting_yield()
    }

    /// What the castle would teach a hero who came home.
    pub(crate) fn lessons_waiting(self, hero: &Hero) -> Bonuses {
        let mut lessons = Bonuses::default();
        for &project in &self.lord().economy.projects[hero.lessons_taken..] {
            lessons += &self.rules().projects[project].teaches;
        }
        lessons
    }

    /// The battle spells that a hero could cast where it stands.
    pub(crate) fn spells(self, hero: &Hero) -> Vec<KnownSpell> {
        let context = self.hero_context(hero);
        hero.battle_spells(self.rules(), context.economy, &context.stats(), context.ground(), 0)
    }

    /// The map spells that a hero knows, each with its mana where it stands.
    pub(crate) fn map_spells(self, hero: &Hero) -> Vec<(MapSpellId, i64)> {
        let rules = self.rules();
        let context = self.hero_context(hero);
        let known = rules.map_spells.ids().filter(|&spell| hero.knows(rules, context.economy, AnySpell::Map(spell)));
        known.map(|spell| (spell, hero.map_spell_mana(rules, spell, context.ground()))).collect()
    }

    /// The other lord's heroes in sight, each with its stats.
    pub(crate) fn rivals(self) -> impl Iterator<Item = (&'a Hero, HeroStats)> {
        let rivals = &self.world.heroes[self.side.other()];
        self.world.surroundings().rivals_in_sight(self.side).map(move |hero| (hero, rivals.stats(self.rules(), hero)))
    }

    /// Today's report from the castle's guild, or else the last one from the map. A report with secrets is better
    /// than the guild's on the day that it was made.
    pub(crate) fn intelligence(self) -> Option<Intelligence> {
        let report = &self.lord().discoveries.report;
        let has_better = report.as_ref().is_some_and(|report| report.secrets.is_some() && report.day == self.day());
        if has_better || !self.lord().economy.has_service(self.rules(), Service::Guild) {
            return report.clone();
        }
        let rival = self.side.other();
        Some(Intelligence::about(self.world.accounts(rival), self.world.simulation.pledged_gold(rival), self.day()))
    }
}

/// The map.
impl<'a> View<'a> {
    pub(crate) fn grid(self) -> Grid {
        self.world.map.grid
    }

    #[inline]
    pub(crate) fn is_explored(self, cell: CellId) -> bool {
        self.world.map.fog[self.side].is_explored(cell)
    }

    /// Whether a straight step from a cell leads into the fog.
    pub(crate) fn borders_unexplored(self, cell: CellId) -> bool {
        self.grid().around(cell)[..Grid::STRAIGHT_NEIGHBOURS].iter().any(|&next| !self.is_explored(next))
    }

    /// The empty boats on explored water.
    pub(crate) fn boats(self) -> impl Iterator<Item = CellId> + 'a {
        self.world.map.boats_known_to(self.side)
    }

    pub(crate) fn pathfinder(self, hero: &Hero) -> HeroPathfinder<'a> {
        HeroPathfinder::new(self.world.surroundings(), self.lord().economy, self.day(), self.side, hero)
    }
}

/// The objects.
impl<'a> View<'a> {
    pub(crate) fn castle(self) -> &'a Site {
        self.world.objects.castle(self.side)
    }

    /// If the lord has found it.
    pub(crate) fn enemy_castle(self) -> Option<&'a Site> {
        self.site(self.world.objects.castle(self.side.other()).cell)
    }

    /// An explored site shows its present owner and guard.
    #[inline]
    pub(crate) fn site(self, cell: CellId) -> Option<&'a Site> {
        self.world.objects.site(cell).filter(|_| self.is_explored(cell))
    }

    pub(crate) fn sites(self) -> impl Iterator<Item = &'a Site> + Clone {
        self.world.objects.sites().filter(move |site| self.is_explored(site.cell))
    }

    /// The site whose special ground an explored cell lies in.
    pub(crate) fn ground(self, cell: CellId) -> Option<&'a Site> {
        let objects = &self.world.objects;
        objects.ground_site(cell).filter(|_| self.is_explored(cell)).map(|site| &objects[site])
    }

    /// What a site is known to hold: what was rolled for it, once that is seen, and until then its kind's script.
    pub(crate) fn script(self, site: &'a Site) -> &'a Script {
        site.known_script(self.rules(), self.side)
    }

    pub(crate) fn has_seen(self, site: &Site) -> bool {
        site.is_seen[self.side]
    }

    /// What a site brings each day, if the lord holds it.
    pub(crate) fn yields(self, site: &'a Site) -> Option<&'a Resources> {
        (site.owner == Some(self.side)).then_some(&site.yields)
    }

    /// The day when one of the lord's heroes was last there.
    pub(crate) fn last_visit(self, site: &Site) -> Option<u32> {
        site.visited[self.side]
    }

    /// A site's keepers, if the lord has counted them or knows that there are none.
    pub(crate) fn keepers(self, site: &'a Site) -> Option<&'a Army> {
        let is_known_empty = site.keepers.is_empty() && (site.is_seen[self.side] || site.last_use.is_some());
        let is_known = is_known_empty || site.is_scouted[self.side] || site.is(self.rules(), |object| object.is_shown);
        is_known.then_some(&site.keepers)
    }

    /// The recruits that a site is known to have left.
    pub(crate) fn stock(self, site: &'a Site) -> &'a [RecruitStock] {
        if site.is_seen[self.side] { &site.stock } else { &[] }
    }

    /// How many of one kind a site is known to have left.
    pub(crate) fn recruits_left(self, site: &Site, unit: UnitId) -> i64 {
        site.recruits_left(unit).filter(|_| self.has_seen(site)).unwrap_or(0)
    }

    /// What `Choose` could answer at a site, for a hero who stands there or would.
    pub(crate) fn offers(self, hero: &'a Hero, site: &'a Site) -> Vec<(Offer<'a>, Option<Refusal>)> {
        if site.cell == hero.cell || self.keepers(site).is_some() {
            SiteAccess::new(self.hero_context(hero), site).offers()
        } else {
            Vec::new()
        }
    }

    /// What the object under a hero trades.
    pub(crate) fn trades(self, hero: &'a Hero) -> Vec<&'a Trade> {
        let site = self.world.objects.site(hero.cell);
        site.map(|site| SiteAccess::new(self.hero_context(hero), site).trades()).unwrap_or_default()
    }

    pub(crate) fn terms(self, hero: &Hero, deal: Deal) -> Result<DealTerms, Refusal> {
        CheckedDeal::check(self.hero_context(hero), deal).map(|checked| checked.terms)
    }

    /// The most of a kind that a hero could recruit where it stands, for this much gold.
    pub(crate) fn most_wild_recruits(self, hero: &Hero, unit: UnitId, gold: i64) -> u32 {
        let Some(site) = self.site(hero.cell) else { return 0 };
        let most = self.recruits_left(site, unit).min(hero.army.room_for(unit).into()) as u32;
        let price = SiteAccess::new(self.hero_context(hero), site).recruit_price(unit, most);
        let gold = gold.max(0);
        if price <= gold { most } else { (i64::from(most) * gold / (price + 1)) as u32 }
    }

    /// For asking which conditions a hero would meet at a site, and which effects would be of use to it.
    pub(crate) fn script_context(self, hero: &'a Hero, site: &'a Site) -> ScriptContext<'a> {
        ScriptContext::at_site(self.hero_context(hero), site)
    }
}

/// Fights.
impl<'a> View<'a> {
    /// The battle under way, if the lord has a part in it. Its player 1 is the attacker.
    pub(crate) fn fight(self) -> Option<battle::View<'a>> {
        let fight = self.world.fight_under_way()?;
        let own = Side::BOTH.into_iter().find(|&side| fight.lords()[side] == Some(self.side))?;
        Some(fight.battle.view(own))
    }

    /// How a hero's attack might go against what can be seen on a cell. The autopilot leads the defender, and without
    /// a stand-in the `attacker` too.
    pub(crate) fn forecast(
        self,
        hero: HeroIndex,
        cell: CellId,
        seed: u64,
        attacker: Option<StandIn>,
    ) -> Option<Forecast> {
        let fights = self.world.fight_context();
        self.is_explored(cell)
            .then(|| fights.forecast(fights.imagined_attack_on(self.side, hero, cell), seed, attacker))
    }

    /// The same against keepers in an explored site: those counted there, or some that the caller imagines.
    pub(crate) fn forecast_inside(
        self,
        hero: HeroIndex,
        cell: CellId,
        keepers: &Army,
        seed: u64,
        attacker: Option<StandIn>,
    ) -> Option<Forecast> {
        let site = self.world.objects.id_at(cell).filter(|_| self.is_explored(cell))?;
        let fights = self.world.fight_context();
        Some(fights.forecast(fights.attack_on_keepers(self.side, hero, site, keepers), seed, attacker))
    }
}
