//! Setting up a fight from the state of the map, in earnest or as a forecast.

use std::sync::Arc;

use super::autoplay::{AutoTactics, play_sides};
use super::fight::Fight;
use super::matchup::{
    ATTACKER, Combatant, DEFENDER, FightKind, ImaginedRival, Matchup, Party, StackOrigin, combatants_of,
};
use super::stand_in::StandIn;
use crate::core::game::{Dice, Game, Outcome, Reason, Side};
use crate::games::battle::engine as battle;
use crate::games::battle::engine::Battle;
use crate::games::battle::engine::lineup::MOST_PIECES_A_SIDE;
use crate::games::realm::engine::Event;
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::event::OnEvent;
use crate::games::realm::engine::heroes::{Army, Hero, HeroIndex, Troop};
use crate::games::realm::engine::map::{CellId, Surroundings};
use crate::games::realm::engine::objects::SiteId;
use crate::games::realm::engine::rules::Bonuses;

/// How a fight went in a player's imagination.
#[derive(Clone, Copy)]
pub(crate) struct Forecast {
    pub(crate) is_won: bool,
    /// The attacker's, in gold.
    pub(crate) losses: i64,
}

/// Reads who stands where, and what each lord's gear, walls and arrears do to its troops.
#[derive(Clone, Copy)]
pub(crate) struct FightContext<'a> {
    pub(crate) surroundings: Surroundings<'a>,
    pub(crate) economies: &'a [Economy; 2],
}

impl<'a> FightContext<'a> {
    /// A hero's attack on whoever holds a cell.
    pub(crate) fn attack_on(self, side: Side, hero: HeroIndex, cell: CellId) -> Matchup {
        self.field_matchup(side, hero, cell, self.surroundings.heroes[side.other()].index_on(cell))
    }

    /// The same attack, with only what `side` may know of the defenders.
    pub(crate) fn imagined_attack_on(self, side: Side, hero: HeroIndex, cell: CellId) -> Matchup {
        let rivals = &self.surroundings.heroes[side.other()];
        let sees_rival = self.surroundings.rivals_in_sight(side).any(|rival| rival.cell == cell);
        let mut matchup = self.field_matchup(side, hero, cell, rivals.index_on(cell).filter(|_| sees_rival));
        if matchup.parties[DEFENDER].lord.is_some() {
            let common = if sees_rival { rivals.common } else { Bonuses::default() };
            let economy = Economy::new(self.surroundings.rules, 0);
            matchup.imagined_rival = Some(Box::new(ImaginedRival { economy, common }));
        }
        matchup
    }

    /// A hero's attack on the keepers of a site: its real ones, or imagined ones.
    pub(crate) fn attack_on_keepers(self, side: Side, hero: HeroIndex, id: SiteId, keepers: &Army) -> Matchup {
        let site = &self.surroundings.objects[id];
        let is_bank = site.is(self.surroundings.rules, |object| object.keeper_rules.is_bank);
        let kind = if is_bank { FightKind::Bank } else { FightKind::Keepers };
        let attacker = Party::of_hero(side, hero);
        let keepers = combatants_of(keepers, |slot| StackOrigin::Keepers { slot }).collect();
        Matchup {
            kind,
            cell: site.cell,
            parties: [attacker, Party { lord: None, hero: None, site: Some(id) }],
            combatants: [self.combatants(attacker, kind), keepers],
            imagined_rival: None,
        }
    }

    fn field_matchup(self, side: Side, hero: HeroIndex, cell: CellId, rival: Option<HeroIndex>) -> Matchup {
        let objects = self.surroundings.objects;
        let site = objects.id_at(cell).filter(|&site| objects[site].owner != Some(side));
        let lord = if rival.is_some() { Some(side.other()) } else { site.and_then(|site| objects[site].owner) };
        let parties = [Party::of_hero(side, hero), Party { lord, hero: rival, site }];
        let combatants = parties.map(|party| self.combatants(party, FightKind::Field));
        Matchup { kind: FightKind::Field, cell, parties, combatants, imagined_rival: None }
    }

    pub(super) fn hero_of(self, party: Party) -> Option<&'a Hero> {
        party.leader().map(|(lord, hero)| &self.surroundings.heroes[lord][hero])
    }

    /// As many of a party's stacks as a battle has room for beside a hero. Machines do not fight alone.
    fn combatants(self, party: Party, kind: FightKind) -> Vec<Combatant> {
        let hero = self.hero_of(party);
        let mut combatants = Vec::new();
        if let Some(hero) = hero {
            combatants.extend(combatants_of(&hero.army, |slot| StackOrigin::Hero { slot }));
        }
        if let Some(site) = party.site {
            combatants
                .extend(combatants_of(&self.surroundings.objects[site].guard, |slot| StackOrigin::Guard { slot }));
        }
        if let Some(hero) = hero
            && kind != FightKind::Bank
            && !combatants.is_empty()
        {
            for &machine in &hero.machines {
                if let Some(unit) = self.surroundings.rules.machines[machine].fights_as {
                    let troop = Troop { unit, count: 1, mana_spent: 0 };
                    combatants.push(Combatant { troop, origin: StackOrigin::Machine(machine) });
                }
            }
        }
        combatants.truncate(MOST_PIECES_A_SIDE - 1);
        combatants
    }

    /// Announces a fight and deploys it. The limits of armies and bonuses keep every piece fit for a battle, but if
    /// one were not, the fight would end at once, undecided.
    pub(crate) fn begin(self, mut matchup: Matchup, dice: &mut Dice, on_event: OnEvent<'_>) -> Option<Fight> {
        let lords = matchup.lords();
        let at = self.surroundings.map.grid.spot(matchup.cell);
        on_event(Event::FightBegan { lords, at });
        for (lord, combatants) in lords.into_iter().zip(&mut matchup.combatants) {
            if let Some(lord) = lord {
                self.drop_disobedient(lord, combatants, dice, on_event);
            }
        }
        let battle = self.deploy(&matchup, dice.seed(), &mut |event| on_event(Event::Battle { lords, event }));
        let Some(battle) = battle else {
            let outcome = Outcome { winner: None, reason: Reason::RoundLimit };
            on_event(Event::FightEnded { lords, outcome, losses: [0; 2] });
            return None;
        };
        Some(Fight::new(matchup, battle, at))
    }

    /// Stacks that have long been unpaid may stay out of the fight, but the last one never does.
    fn drop_disobedient(self, side: Side, combatants: &mut Vec<Combatant>, dice: &mut Dice, on_event: OnEvent<'_>) {
        let Surroundings { rules, heroes, .. } = self.surroundings;
        let mut left = combatants.len();
        combatants.retain(|Combatant { troop, .. }| {
            let weeks = self.economies[side].weeks_neglected(rules, &heroes[side], troop.unit);
            let may_disobey = weeks >= rules.upkeep.disobey_weeks && left > 1;
            let stays_out = may_disobey && i64::from(dice.roll(100)) < rules.upkeep.disobey_percent;
            if stays_out {
                left -= 1;
                on_event(Event::Disobeyed { side, unit: troop.unit, count: troop.count });
            }
            !stays_out
        });
    }

    /// Fights with dice of the caller's own, and leaves the game as it is. The autopilot leads the defender, and
    /// without a stand-in the `attacker` too.
    pub(crate) fn forecast(self, mut matchup: Matchup, seed: u64, attacker: Option<StandIn>) -> Forecast {
        // The defender's arrears are secret, so all of its stacks are taken to obey.
        if let Some(lord) = matchup.parties[ATTACKER].lord {
            self.drop_disobedient(lord, &mut matchup.combatants[ATTACKER], &mut Dice::new(!seed), &mut |_| {});
        }
        let Some(mut battle) = self.deploy(&matchup, seed, &mut |_| {}) else {
            return Forecast { is_won: matchup.is_undefended() && !matchup.combatants[ATTACKER].is_empty(), losses: 0 };
        };
        let worth_before = battle.field().worth(ATTACKER);
        let mut tactics = AutoTactics::new([attacker, None]);
        play_sides(&mut battle, [true; 2], &mut |_| {}, |battle| tactics.order(battle));
        let is_won = battle.outcome().is_some_and(|outcome| outcome.winner == Some(ATTACKER));
        Forecast { is_won, losses: worth_before - battle.field().worth(ATTACKER) }
    }

    fn deploy(self, matchup: &Matchup, seed: u64, mut on_event: &mut dyn FnMut(battle::Event)) -> Option<Battle> {
        let battle_rules = Arc::clone(&self.surroundings.rules.battle);
        Battle::deployed(battle_rules, seed, &self.pieces(matchup), &mut on_event).ok()
    }
}
