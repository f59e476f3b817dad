//! An army of the realm as a battle's pieces, with all that its hero, its lord, the enemy and the ground add.

use super::army::Troop;
use super::hero::Hero;
use super::lord::Lord;
use super::map::terrain_id;
use super::rules::{ALIGNMENTS, Bonus, Bonuses, Ground, Lore, MachineId, PublicRules};
use super::spellcraft::Mastery;
use super::world::World;
use crate::core::game::Side;
use crate::games::battle::engine::lineup::{MOST_PIECES_A_SIDE, Spirit};
use crate::games::battle::engine::rules::MOST_STAT;
use crate::games::battle::engine::{BattleSettings, Cell, Placed};

/// One side of a fight. A hero that is attacked on a site fights beside its garrison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Party {
    /// `None` for a neutral army.
    pub(crate) lord: Option<Side>,
    pub(super) hero: Option<usize>,
    pub(super) site: Option<usize>,
}

/// Where a stack of a fight belongs, with its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Post {
    Army(usize),
    Guard(usize),
    Keepers(usize),
    Machine(MachineId),
}

pub(super) type Enlisted = (Troop, Post);

/// Who meets whom, and where. Everything of two is by the battle's sides: the attacker, and then the defender.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Clash {
    pub(super) parties: [Party; 2],
    pub(super) troops: [Vec<Enlisted>; 2],
    pub(super) cell: usize,
    /// Whether the defenders are a site's keepers, and whether they surround the attacker.
    pub(super) is_inside: bool,
    pub(super) is_bank: bool,
    /// In a forecast, the defender's lord as far as the attacker knows it.
    pub(super) stand_in: Option<Box<Lord>>,
}

pub(super) fn enlisted(troops: &[Troop], post: fn(usize) -> Post) -> impl Iterator<Item = Enlisted> {
    troops.iter().enumerate().map(move |(place, &troop)| (troop, post(place)))
}

impl World {
    fn lord_of<'a>(&'a self, clash: &'a Clash, side: Side) -> Option<&'a Lord> {
        let stand_in = clash.stand_in.as_deref().filter(|_| side == Side::Two);
        clash.parties[side].lord.map(|lord| stand_in.unwrap_or(&self.lords[lord]))
    }

    fn hero_of(&self, party: Party) -> Option<&Hero> {
        Some(&self.lords[party.lord?].heroes[party.hero?])
    }

    /// As many as a battle has room for. Machines do not fight alone.
    pub(super) fn troops_of(&self, party: Party, has_machines: bool) -> Vec<Enlisted> {
        let hero = self.hero_of(party);
        let own = hero.into_iter().flat_map(|hero| enlisted(&hero.army.0, Post::Army));
        let garrison = party.site.into_iter().flat_map(|site| enlisted(&self.sites[site].guard.0, Post::Guard));
        let mut troops: Vec<Enlisted> = own.chain(garrison).collect();
        let machines = hero.filter(|_| has_machines && !troops.is_empty()).into_iter().flat_map(|hero| &hero.machines);
        troops.extend(machines.filter_map(|&machine| {
            Some((
                Troop { unit: self.rules().machines[machine].fights_as?, count: 1, mana_spent: 0 },
                Post::Machine(machine),
            ))
        }));
        troops.truncate(MOST_PIECES_A_SIDE - 1);
        troops
    }

    /// What a side's hero, machines, lord and walls add to all of its stacks.
    pub(super) fn aura(&self, clash: &Clash, side: Side) -> Bonuses {
        let (rules, party) = (self.rules(), clash.parties[side]);
        let Some(lord) = self.lord_of(clash, side) else { return Bonuses::default() };
        let mut aura = self.hero_of(party).map_or(lord.common, |hero| lord.figures(rules, hero).all);
        let machines = self.hero_of(party).filter(|_| !clash.is_bank).into_iter().flat_map(|hero| &hero.machines);
        machines.for_each(|&machine| aura += &rules.machines[machine].gives);
        if party.site.is_some_and(|site| self.sites[site].kind.is_none()) {
            aura[Bonus::Defence] += rules.fights.castle_walls + lord.total(rules, |project| project.walls);
        }
        aura
    }

    /// Each side's stacks in their order, and then its hero.
    pub(super) fn line_up(&self, clash: &Clash) -> Vec<Placed> {
        let auras = Side::BOTH.map(|side| self.aura(clash, side));
        Side::BOTH.into_iter().flat_map(|side| self.pieces(clash, side, auras[side], &auras[side.other()])).collect()
    }

    fn pieces(&self, clash: &Clash, side: Side, mut aura: Bonuses, enemy: &Bonuses) -> Vec<Placed> {
        let (rules, party, troops) = (self.rules(), clash.parties[side], &clash.troops[side]);
        let (lord, hero, ground) = (self.lord_of(clash, side), self.hero_of(party), self.ground(clash.cell));
        aura[Bonus::Morale] -= discord(rules, troops) + enemy[Bonus::Dread];
        aura[Bonus::Luck] -= enemy[Bonus::Misfortune];
        let (settings, pieces) = (rules.battle.battle(), troops.len() + usize::from(hero.is_some()));
        let stacks = troops.iter().enumerate().map(|(index, &(troop, _))| {
            let (mut own, kind) = (aura, &rules.battle[troop.unit]);
            if let Some(lord) = lord {
                lord.gear_of(rules, troop.unit).for_each(|gear| own += &rules.gear[gear].gives);
                own[Bonus::Morale] -= rules.upkeep.morale_per_week
                    * (lord.grievance(rules, troop.unit) + 1 - rules.upkeep.grumble_weeks).max(0);
            }
            if rules.race(kind.race).terrain == terrain_id(self.map.terrain[clash.cell]) && !ground.is_cursed {
                own[Bonus::Attack] += rules.fights.native_attack;
                own[Bonus::Defence] += rules.fights.native_defence;
                own[Bonus::Stamina] += rules.fights.native_stamina;
            }
            let forward =
                if kind.stats.range == 1 && pieces <= settings.height.into() { aura[Bonus::Tactics] } else { 0 };
            let cell = if clash.is_bank {
                in_bank(settings, side, index)
            } else {
                in_line(settings, side, index, pieces, forward)
            };
            let piece = Placed::stack(&rules.battle, side, cell, troop.unit, troop.count);
            stack(rules, piece, troop, own, ground, enemy[Bonus::SpellWard])
        });
        let leader = lord.zip(hero).map(|(lord, hero)| {
            let cell = if clash.is_bank {
                in_bank(settings, side, usize::MAX)
            } else {
                in_line(settings, side, pieces - 1, pieces, 0)
            };
            let (mut piece, figures) = (Placed::hero(&rules.battle, side, cell, hero.class), lord.figures(rules, hero));
            piece.stats.health = figures.health(rules).min(MOST_STAT);
            (piece.stats.attack, piece.stats.armor) = (figures.blow(rules).min(MOST_STAT), 0);
            piece.stats.stamina = figures.steps(rules) as u32;
            piece.wounds = hero.wounds.min(piece.stats.health - 1);
            let mana = (figures.full_mana(rules) - hero.mana_spent).clamp(0, 1000 * MOST_STAT);
            (piece.crit_percent, piece.mana_regen_percent) = (0, 0);
            (piece.mana, piece.full_mana) = (Some(mana), figures.full_mana(rules).max(mana));
            piece.spells = Vec::new();
            piece.own_spells = lord.spells_of(rules, hero, &figures, ground, enemy[Bonus::SpellWard]);
            piece.spirit.stun_resistance = figures.stun_resistance_percent(rules) as u8;
            piece
        });
        stacks.chain(leader).collect()
    }
}

/// Spread along a side's edge, or so many columns `forward` of it, short of the middle.
fn in_line(settings: &BattleSettings, side: Side, index: usize, pieces: usize, forward: i64) -> Cell {
    let height = usize::from(settings.height);
    let in_column = if index < height { pieces.min(height) } else { pieces - height };
    let column = (index / height) as u8 + forward.min(i64::from(settings.width / 2) - 2) as u8;
    Cell::at(
        if side == Side::One { column } else { settings.width - 1 - column },
        ((2 * (index % height) + 1) * height / (2 * in_column)) as u8,
    )
}

/// The attacker stands in the middle, in rows of two, three and two, and any later index is its hero. The keepers
/// stand clockwise in the corners from the upper right, and then along the edges.
fn in_bank(settings: &BattleSettings, side: Side, index: usize) -> Cell {
    let (right, bottom) = (settings.width - 1, settings.height - 1);
    let (x, y) = (right / 2, settings.height / 2);
    let cells = match side {
        Side::One => [(x - 1, y - 2), (x + 1, y - 2), (x - 2, y), (x, y), (x + 2, y), (x - 1, y + 2), (x + 1, y + 2)],
        Side::Two => [(right, 0), (right, bottom), (0, bottom), (0, 0), (right, y - 1), (0, y - 1), (x, 0)],
    };
    let (x, y) = cells.get(index).copied().unwrap_or((x, y - 1));
    Cell::at(x, y)
}

/// The morale that an army loses for each further race, and for undead among the living.
fn discord(rules: &PublicRules, troops: &[Enlisted]) -> i64 {
    let kinds = || troops.iter().filter(|(_, post)| !matches!(post, Post::Machine(_))).map(|(troop, _)| troop.unit);
    let races = || kinds().map(|unit| rules.battle[unit].race);
    let further_races =
        races().enumerate().skip(1).filter(|&(at, race)| races().take(at).all(|other| other != race)).count();
    let has = |nature: &str| kinds().any(|unit| rules.creature(unit).nature == nature);
    rules.fights.mixed_race_morale * further_races as i64
        + rules.fights.undead_morale * i64::from(has("undead") && has("living"))
}

fn stack(
    rules: &PublicRules,
    mut piece: Placed,
    troop: Troop,
    bonuses: Bonuses,
    ground: &Ground,
    ward_percent: i64,
) -> Placed {
    let (fights, creature, stats) = (&rules.fights, rules.creature(troop.unit), &mut piece.stats);
    let raised = |figure: i64, percent: i64| ((figure * (100 + percent) + 50) / 100).min(MOST_STAT);
    let manner = if stats.range > 1 { Bonus::ShootingPercent } else { Bonus::MeleePercent };
    stats.attack = raised(stats.attack, rules.attributes.attack_percent * bonuses[Bonus::Attack] + bonuses[manner]);
    stats.health = raised(
        stats.health,
        rules.attributes.defence_percent * bonuses[Bonus::Defence] + bonuses[Bonus::HealthPercent],
    );
    stats.stamina += bonuses[Bonus::Stamina].min(16) as u32;
    stats.range += if stats.range > 1 { bonuses[Bonus::Range].min(16) as u32 } else { 0 };
    let alignment = rules.race(rules.battle[troop.unit].race).alignment;
    let leaning = ALIGNMENTS.iter().position(|&known| known == alignment).unwrap_or(1);
    let (morale, luck) = (bonuses[Bonus::Morale] + ground.morale[leaning], bonuses[Bonus::Luck] + ground.luck[leaning]);
    let morale = if creature.nature == "undead" || ground.is_cursed { 0 } else { morale };
    let chances = |points: i64, most: i64, each: i64| (points.clamp(0, most) * each).min(24) as u8;
    piece.spirit = Spirit {
        second_attack: chances(morale, fights.most_morale, fights.second_attack_chance),
        lost_turn: chances(-morale, fights.most_morale, fights.lost_turn_chance),
        double_force: chances(if ground.is_cursed { 0 } else { luck }, fights.most_luck, fights.double_force_chance),
        stun_resistance: bonuses[Bonus::StunResistance].min(100) as u8,
    };
    if let Some((spell, casting)) =
        creature.casts.filter(|casts| ground.allows(rules.rank(Lore::Battle(casts.0)).level))
    {
        piece.full_mana = rules.magic.mana_per_point * casting.mental_endurance;
        piece.mana = Some((piece.full_mana - troop.mana_spent).max(0));
        let school_percent = rules.magic.expert_percent * i64::from(ground.masters_all);
        piece.own_spells.push(rules.worked(
            spell,
            casting,
            Mastery { school_percent, ward_percent, ..Mastery::default() },
        ));
    }
    piece
}
