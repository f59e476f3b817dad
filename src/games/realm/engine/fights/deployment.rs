//! An army of the realm as a battle's pieces, with all that its hero, its lord, the enemy and the ground add.

use super::context::FightContext;
use super::formation::{cell_in_bank, cell_in_line, hero_cell_in_bank};
use super::matchup::{Combatant, DEFENDER, FightKind, Matchup, StackOrigin};
use crate::core::game::Side;
use crate::games::battle::engine::lineup::SwayChances;
use crate::games::battle::engine::resolve::MORALE_DIE;
use crate::games::battle::engine::rules::MOST_STAT;
use crate::games::battle::engine::{Cell, Placed, RaceId, UnitId};
use crate::games::realm::engine::economy::Economy;
use crate::games::realm::engine::heroes::{Hero, HeroStats, Mastery, Roster, Troop};
use crate::games::realm::engine::map::Surroundings;
use crate::games::realm::engine::rules::{ALIGNMENTS, AnySpell, Bonus, Bonuses, Ground, PublicRules, TerrainId};

/// No bonus adds more than this to a stack's stamina or range.
const MOST_EXTRA_CELLS: i64 = 16;
const MOST_HERO_MANA: i64 = 1000 * MOST_STAT;
/// The index of "neutral" in [`ALIGNMENTS`].
const NEUTRAL: usize = 1;

impl PublicRules {
    /// What bonuses add to a stack's force.
    pub(crate) fn added_force_percent(&self, bonuses: &Bonuses, is_shooter: bool) -> i64 {
        let weapon = if is_shooter { Bonus::ShootingPercent } else { Bonus::MeleePercent };
        self.attributes.attack_percent * bonuses[Bonus::Attack] + bonuses[weapon]
    }

    /// What bonuses add to a stack's health.
    pub(crate) fn added_health_percent(&self, bonuses: &Bonuses) -> i64 {
        self.attributes.defence_percent * bonuses[Bonus::Defence] + bonuses[Bonus::HealthPercent]
    }
}

/// The lord of one side: a real one, or one that a forecast imagines.
#[derive(Clone, Copy)]
struct FightingLord<'a> {
    economy: &'a Economy,
    heroes: &'a Roster,
    /// What it gives to all of its heroes and troops.
    common: &'a Bonuses,
}

impl<'a> FightContext<'a> {
    fn lord_of(self, matchup: &'a Matchup, side: Side) -> Option<FightingLord<'a>> {
        let lord = matchup.parties[side].lord?;
        let heroes = &self.surroundings.heroes[lord];
        Some(match &matchup.imagined_rival {
            Some(rival) if side == DEFENDER => FightingLord { economy: &rival.economy, heroes, common: &rival.common },
            _ => FightingLord { economy: &self.economies[lord], heroes, common: &heroes.common },
        })
    }

    /// For each side, what its hero, machines, lord and walls add to all of its stacks.
    pub(crate) fn army_bonuses(self, matchup: &'a Matchup) -> [Bonuses; 2] {
        let Surroundings { rules, objects, .. } = self.surroundings;
        Side::BOTH.map(|side| {
            let party = matchup.parties[side];
            let Some(lord) = self.lord_of(matchup, side) else { return Bonuses::default() };
            let mut bonuses = *lord.common;
            if let Some(hero) = self.hero_of(party) {
                bonuses = HeroStats::of(rules, hero, lord.common).bonuses;
                if matchup.kind != FightKind::Bank {
                    for &machine in &hero.machines {
                        bonuses += &rules.machines[machine].gives;
                    }
                }
            }
            if party.site.is_some_and(|site| objects[site].is_castle()) {
                bonuses[Bonus::Defence] += lord.economy.walls(rules);
            }
            bonuses
        })
    }

    /// Each side's stacks in their order, and then its hero.
    pub(super) fn pieces(self, matchup: &'a Matchup) -> Vec<Placed> {
        let Surroundings { rules, map, objects, .. } = self.surroundings;
        let army_bonuses = self.army_bonuses(matchup);
        let mut pieces = Vec::new();
        for side in Side::BOTH {
            let enemy = &army_bonuses[side.other()];
            let combatants = &matchup.combatants[side];
            let mut bonuses = army_bonuses[side];
            bonuses[Bonus::Morale] -= mixed_army_penalty(rules, combatants) + enemy[Bonus::Dread];
            bonuses[Bonus::Luck] -= enemy[Bonus::Misfortune];
            let deployment = SideDeployment {
                rules,
                side,
                kind: matchup.kind,
                terrain: map.terrain(matchup.cell),
                ground: objects.ground(rules, matchup.cell),
                lord: self.lord_of(matchup, side),
                hero: self.hero_of(matchup.parties[side]),
                combatants,
                bonuses,
                enemy_ward_percent: enemy[Bonus::SpellWard],
            };
            pieces.extend((0..combatants.len()).map(|slot| deployment.stack_piece(slot)));
            pieces.extend(deployment.hero_piece());
        }
        pieces
    }
}

/// The morale that an army loses for each race after its first, and for undead among the living.
fn mixed_army_penalty(rules: &PublicRules, combatants: &[Combatant]) -> i64 {
    let creatures = combatants.iter().filter(|combatant| !matches!(combatant.origin, StackOrigin::Machine(_)));
    let units = creatures.map(|combatant| combatant.troop.unit);
    let races = units.clone().map(|unit| rules.battle[unit].race);
    let is_first_of_its_race = |&(slot, race): &(usize, RaceId)| races.clone().take(slot).all(|other| other != race);
    let further_races = races.clone().enumerate().skip(1).filter(is_first_of_its_race).count();
    let has = |nature: &str| units.clone().any(|unit| rules.creature(unit).nature == nature);
    let for_undead = if has("undead") && has("living") { rules.fights.undead_morale } else { 0 };
    rules.fights.mixed_race_morale * further_races as i64 + for_undead
}

/// All that decides the pieces of one side.
struct SideDeployment<'a> {
    rules: &'a PublicRules,
    side: Side,
    kind: FightKind,
    terrain: Option<TerrainId>,
    ground: &'a Ground,
    lord: Option<FightingLord<'a>>,
    hero: Option<&'a Hero>,
    combatants: &'a [Combatant],
    /// For every stack.
    bonuses: Bonuses,
    enemy_ward_percent: i64,
}

impl SideDeployment<'_> {
    fn stack_piece(&self, slot: usize) -> Placed {
        let rules = self.rules;
        let troop = self.combatants[slot].troop;
        let mut bonuses = self.stack_bonuses(troop.unit);
        let mut piece = Placed::stack(&rules.battle, self.side, self.stack_cell(slot), troop.unit, troop.count);

        let stats = &mut piece.stats;
        let is_shooter = stats.is_shooter();
        let raised = |figure: i64, percent: i64| ((figure * (100 + percent) + 50) / 100).min(MOST_STAT);
        let force_percent = rules.added_force_percent(&bonuses, is_shooter);
        stats.change_force(rules.battle.battle().formula, |force| raised(force, force_percent));
        stats.health = raised(stats.health, rules.added_health_percent(&bonuses));
        stats.stamina += bonuses[Bonus::Stamina].min(MOST_EXTRA_CELLS) as u32;
        if is_shooter {
            stats.range += bonuses[Bonus::Range].min(MOST_EXTRA_CELLS) as u32;
        }
        // A kind's own morale and luck come under the realm's rules too.
        bonuses[Bonus::Morale] += i64::from(std::mem::take(&mut stats.morale));
        bonuses[Bonus::Luck] += i64::from(std::mem::take(&mut stats.luck));
        piece.sway_chances = self.sway_chances(troop.unit, &bonuses);
        self.add_creature_spell(&mut piece, troop);
        piece
    }

    /// The side's bonuses, with a kind's gear, its neglect and its native terrain.
    fn stack_bonuses(&self, unit: UnitId) -> Bonuses {
        let rules = self.rules;
        let mut bonuses = self.bonuses;
        if let Some(FightingLord { economy, heroes, .. }) = self.lord {
            for gear in economy.gear_of(rules, unit) {
                bonuses += &rules.gear[gear].gives;
            }
            let weeks_grumbling =
                (economy.weeks_neglected(rules, heroes, unit) + 1 - rules.upkeep.grumble_weeks).max(0);
            bonuses[Bonus::Morale] -= rules.upkeep.morale_per_week * weeks_grumbling;
        }
        if rules.race(rules.battle[unit].race).terrain == self.terrain && !self.ground.is_cursed {
            bonuses[Bonus::Attack] += rules.fights.native_attack;
            bonuses[Bonus::Defence] += rules.fights.native_defence;
            bonuses[Bonus::Stamina] += rules.fights.native_stamina;
        }
        bonuses
    }

    /// Morale and luck as chances. The undead have no morale, and cursed ground cancels both.
    fn sway_chances(&self, unit: UnitId, bonuses: &Bonuses) -> SwayChances {
        let Self { rules, ground, .. } = *self;
        let alignment = rules.race(rules.battle[unit].race).alignment;
        let alignment = ALIGNMENTS.iter().position(|&known| known == alignment).unwrap_or(NEUTRAL);
        let has_morale = rules.creature(unit).nature != "undead" && !ground.is_cursed;
        let morale = if has_morale { bonuses[Bonus::Morale] + ground.morale[alignment] } else { 0 };
        let luck = if ground.is_cursed { 0 } else { bonuses[Bonus::Luck] + ground.luck[alignment] };
        let chance = |points: i64, most: i64, each: i64| (points.clamp(0, most) * each).min(MORALE_DIE.into()) as u8;
        let fights = &rules.fights;
        SwayChances {
            second_attack: chance(morale, fights.most_morale, fights.second_attack_chance),
            lost_turn: chance(-morale, fights.most_morale, fights.lost_turn_chance),
            double_force: chance(luck, fights.most_luck, fights.double_force_chance),
            stun_resistance: bonuses[Bonus::StunResistance].min(100) as u8,
        }
    }

    fn add_creature_spell(&self, piece: &mut Placed, troop: Troop) {
        let rules = self.rules;
        let Some((spell, casting)) = rules.creature(troop.unit).casts else { return };
        if !self.ground.allows(rules.rank(AnySpell::Battle(spell)).level) {
            return;
        }
        piece.full_mana = rules.magic.mana_per_point * casting.mental_endurance;
        piece.mana = Some((piece.full_mana - troop.mana_spent).max(0));
        let school_percent = if self.ground.masters_all { rules.magic.expert_percent } else { 0 };
        let mastery = Mastery { school_percent, ward_percent: self.enemy_ward_percent, ..Mastery::default() };
        piece.own_spells.push(rules.scaled_spell(spell, casting, mastery));
    }

    /// The realm's attributes replace all that the battle's rules give the hero's class.
    fn hero_piece(&self) -> Option<Placed> {
        let rules = self.rules;
        let hero = self.hero?;
        let lord = self.lord?;
        let stats = HeroStats::of(rules, hero, lord.common);
        let mana = (stats.full_mana(rules) - hero.mana_spent).clamp(0, MOST_HERO_MANA);
        let mut piece = Placed::hero(&rules.battle, self.side, self.hero_cell(), hero.class);
        piece.stats.health = stats.health(rules).min(MOST_STAT);
        piece.stats.change_force(rules.battle.battle().formula, |_| stats.battle_attack(rules).min(MOST_STAT));
        piece.stats.armor = 0;
        piece.stats.stamina = stats.battle_steps(rules) as u32;
        piece.wounds = hero.wounds.min(piece.stats.health - 1);
        piece.crit_percent = 0;
        piece.mana_regen_percent = 0;
        piece.mana = Some(mana);
        piece.full_mana = stats.full_mana(rules).max(mana);
        piece.spells = Vec::new();
        piece.own_spells = hero.battle_spells(rules, lord.economy, &stats, self.ground, self.enemy_ward_percent);
        piece.sway_chances.stun_resistance = stats.stun_resistance_percent(rules) as u8;
        Some(piece)
    }

    fn piece_count(&self) -> usize {
        self.combatants.len() + usize::from(self.hero.is_some())
    }

    fn stack_cell(&self, slot: usize) -> Cell {
        let board = self.rules.battle.battle();
        if self.kind == FightKind::Bank {
            return cell_in_bank(board, self.side, slot);
        }
        // Tactics moves melee stacks forward, if the whole side fits in one column.
        let is_melee = !self.rules.battle[self.combatants[slot].troop.unit].stats.is_shooter();
        let advance =
            if is_melee && self.piece_count() <= board.height.into() { self.bonuses[Bonus::Tactics] } else { 0 };
        cell_in_line(board, self.side, slot, self.piece_count(), advance)
    }

    fn hero_cell(&self) -> Cell {
        let board = self.rules.battle.battle();
        if self.kind == FightKind::Bank {
            hero_cell_in_bank(board)
        } else {
            cell_in_line(board, self.side, self.combatants.len(), self.piece_count(), 0)
        }
    }
}
