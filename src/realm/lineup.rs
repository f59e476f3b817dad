//! An army of the realm as a battle's pieces, with all that its hero, its lord and the ground add.

use super::army::Troop;
use super::hero::Hero;
use super::map::terrain_id;
use super::rules::{Bonus, Bonuses, Laws};
use super::world::World;
use crate::battle::lineup::{MOST_PIECES_A_SIDE, Spirit};
use crate::battle::rules::MOST_STAT;
use crate::battle::{Cell, Placed};
use crate::game::Side;

/// One side of a fight. A hero that is attacked on a site fights beside its garrison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Party {
    /// `None` for a neutral army.
    pub(crate) lord: Option<Side>,
    pub(super) hero: Option<usize>,
    pub(super) site: Option<usize>,
}

/// A stack in a fight, and whether it is of the garrison.
pub(super) type Enlisted = (Troop, bool);

impl World {
    fn hero_of(&self, party: Party) -> Option<&Hero> {
        Some(&self.lords[party.lord?].heroes[party.hero?])
    }

    /// As many as a battle has room for.
    pub(super) fn troops_of(&self, party: Party) -> Vec<Enlisted> {
        let own = self.hero_of(party).into_iter().flat_map(|hero| &hero.army.0).map(|&troop| (troop, false));
        let garrison = party.site.into_iter().flat_map(|site| &self.sites[site].guard.0).map(|&troop| (troop, true));
        own.chain(garrison).take(MOST_PIECES_A_SIDE - 1).collect()
    }

    /// The stacks in their order and then the hero, on the battle's `side`, for a fight on `cell`.
    pub(super) fn line_up(&self, party: Party, troops: &[Enlisted], side: Side, cell: usize) -> Vec<Placed> {
        let (laws, lord, hero) = (self.laws(), party.lord.map(|lord| &self.lords[lord]), self.hero_of(party));
        let figures = lord.zip(hero).map(|(lord, hero)| lord.figures(laws, hero));
        let mut aura = figures.map(|figures| figures.all).or(lord.map(|lord| lord.common)).unwrap_or_default();
        if let Some(lord) = lord.filter(|_| party.site.is_some_and(|site| self.sites[site].kind.is_none())) {
            aura[Bonus::Defence] += laws.fights.castle_walls + lord.total(laws, |project| project.walls);
        }
        aura[Bonus::Morale] -= discord(laws, troops);
        let settings = laws.battle.battle();
        let (pieces, height) = (troops.len() + usize::from(hero.is_some()), usize::from(settings.height));
        let place = |index: usize| {
            let in_column = if index < height { pieces.min(height) } else { pieces - height };
            let column = (index / height) as u8;
            Cell::at(
                if side == Side::One { column } else { settings.width - 1 - column },
                ((2 * (index % height) + 1) * height / (2 * in_column)) as u8,
            )
        };
        let stacks = troops.iter().enumerate().map(|(index, &(troop, _))| {
            let mut own = aura;
            if let Some(lord) = lord {
                lord.gear_of(laws, troop.unit).for_each(|gear| own += &laws.gear[gear].gives);
                own[Bonus::Morale] -= laws.upkeep.morale_per_week
                    * (lord.grievance(laws, troop.unit) + 1 - laws.upkeep.grumble_weeks).max(0);
            }
            let is_native = laws.race(laws.battle[troop.unit].race).terrain == terrain_id(self.map.terrain[cell]);
            stack(laws, Placed::stack(&laws.battle, side, place(index), troop.unit, troop.count), troop, own, is_native)
        });
        let leader = lord.zip(hero).zip(figures).map(|((lord, hero), figures)| {
            let mut piece = Placed::hero(&laws.battle, side, place(pieces - 1), hero.class);
            piece.stats.health = figures.health(laws).min(MOST_STAT);
            (piece.stats.attack, piece.stats.armor) = (figures.blow(laws).min(MOST_STAT), 0);
            piece.stats.stamina = figures.steps(laws) as u32;
            piece.wounds = hero.wounds.min(piece.stats.health - 1);
            (piece.crit_percent, piece.mana_regen_percent, piece.full_mana) = (0, 0, figures.full_mana(laws));
            piece.mana = Some((piece.full_mana - hero.mana_spent).max(0));
            (piece.spells, piece.own_spells) = (Vec::new(), lord.spells_of(laws, hero, &figures));
            piece.spirit.stun_resistance = figures.stun_resistance_percent(laws) as u8;
            piece
        });
        stacks.chain(leader).collect()
    }
}

/// The morale that an army loses for each further race, and for undead among the living.
fn discord(laws: &Laws, troops: &[Enlisted]) -> i64 {
    let race = |index: usize| laws.battle[troops[index].0.unit].race;
    let further_races =
        (1..troops.len()).filter(|&index| (0..index).all(|earlier| race(earlier) != race(index))).count();
    let has = |nature: &str| troops.iter().any(|(troop, _)| laws.creature(troop.unit).nature == nature);
    laws.fights.mixed_race_morale * further_races as i64
        + laws.fights.undead_morale * i64::from(has("undead") && has("living"))
}

fn stack(laws: &Laws, mut piece: Placed, troop: Troop, mut bonuses: Bonuses, is_native: bool) -> Placed {
    let (fights, creature, stats) = (&laws.fights, laws.creature(troop.unit), &mut piece.stats);
    if is_native {
        bonuses[Bonus::Attack] += fights.native_attack;
        bonuses[Bonus::Defence] += fights.native_defence;
        stats.stamina += fights.native_stamina as u32;
    }
    let raised = |figure: i64, percent: i64| ((figure * (100 + percent) + 50) / 100).min(MOST_STAT);
    let manner = if stats.range > 1 { Bonus::ShootingPercent } else { Bonus::MeleePercent };
    stats.attack = raised(stats.attack, laws.attributes.attack_percent * bonuses[Bonus::Attack] + bonuses[manner]);
    stats.health =
        raised(stats.health, laws.attributes.defence_percent * bonuses[Bonus::Defence] + bonuses[Bonus::HealthPercent]);
    let morale = if creature.nature == "undead" { 0 } else { bonuses[Bonus::Morale] };
    let chances = |points: i64, most: i64, each: i64| (points.clamp(0, most) * each).min(24) as u8;
    piece.spirit = Spirit {
        second_attack: chances(morale, fights.most_morale, fights.second_attack_chance),
        lost_turn: chances(-morale, fights.most_morale, fights.lost_turn_chance),
        double_force: chances(bonuses[Bonus::Luck], fights.most_luck, fights.double_force_chance),
        stun_resistance: 0,
    };
    if let Some((spell, casting)) = creature.casts {
        piece.full_mana = laws.magic.mana_per_point * casting.mental_endurance;
        piece.mana = Some((piece.full_mana - troop.mana_spent).max(0));
        piece.own_spells.push(laws.worked(spell, casting, 0));
    }
    piece
}
