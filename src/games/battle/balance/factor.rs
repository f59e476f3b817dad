//! The things that an experiment changes from game to game, to learn their worth.

use super::abilities::AbilityKind;
use crate::core::game::Dice;
use crate::games::battle::engine::rules::{Formula, MOST_STAT};
use crate::games::battle::engine::{PieceKind, Rules, SpellId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stat {
    Health,
    Attack,
    Armor,
    Defence,
    /// The middle of its range. Both ends move with it.
    Damage,
    Range,
    Stamina,
}

impl Stat {
    /// Those that count under a ruleset's formula.
    pub(crate) fn all(rules: &Rules) -> &'static [Stat] {
        match rules.battle().formula {
            Formula::Armor => &[Stat::Health, Stat::Attack, Stat::Armor, Stat::Range, Stat::Stamina],
            Formula::Skill => &[Stat::Health, Stat::Attack, Stat::Defence, Stat::Damage, Stat::Range, Stat::Stamina],
        }
    }

    /// The one that a strike's force is a multiple of.
    pub(crate) fn of_force(rules: &Rules) -> Stat {
        if rules.battle().formula == Formula::Skill { Stat::Damage } else { Stat::Attack }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Stat::Health => "health",
            Stat::Attack => "attack",
            Stat::Armor => "armor",
            Stat::Defence => "defence",
            Stat::Damage => "damage",
            Stat::Range => "range",
            Stat::Stamina => "stamina",
        }
    }

    /// The least value that a ruleset allows.
    pub(super) fn least(self) -> i64 {
        match self {
            Stat::Attack | Stat::Armor | Stat::Defence | Stat::Damage => 0,
            Stat::Health | Stat::Range | Stat::Stamina => 1,
        }
    }

    pub(crate) fn of(self, rules: &Rules, piece: PieceKind) -> i64 {
        let stats = match piece {
            PieceKind::Stack(unit) => rules[unit].stats,
            PieceKind::Hero(hero) => rules[hero].stats,
        };
        match self {
            Stat::Health => stats.health,
            Stat::Attack => stats.attack,
            Stat::Armor => stats.armor,
            Stat::Defence => stats.defence.into(),
            Stat::Damage => stats.force(Formula::Skill),
            Stat::Range => stats.range.into(),
            Stat::Stamina => stats.stamina.into(),
        }
    }

    pub(super) fn set(self, rules: &mut Rules, piece: PieceKind, value: i64) {
        let stats = match piece {
            PieceKind::Stack(unit) => &mut rules.unit_mut(unit).stats,
            PieceKind::Hero(hero) => &mut rules.hero_mut(hero).stats,
        };
        let value = value.clamp(self.least(), MOST_STAT);
        match self {
            Stat::Health => stats.health = value,
            Stat::Attack => stats.attack = value,
            Stat::Armor => stats.armor = value,
            Stat::Defence => stats.defence = value as u32,
            Stat::Damage => stats.damage = range_around(value, stats.damage),
            Stat::Range => stats.range = value as u32,
            Stat::Stamina => stats.stamina = value as u32,
        }
    }
}

/// A range of damage of the same shape as `old`, with this middle.
fn range_around(middle: i64, old: [u32; 2]) -> [u32; 2] {
    let [least, most] = old.map(i64::from);
    let old_middle = (least + most + 1) / 2;
    let scaled = (least * middle + old_middle / 2).checked_div(old_middle).unwrap_or(middle);
    let new_least = scaled.max(least.min(1)).min(middle);
    let new_most = (2 * middle - new_least - (least + most) % 2).clamp(middle, MOST_STAT);
    [new_least as u32, new_most as u32]
}

/// One feature of one kind or hero, which an experiment varies.
#[derive(Clone, Copy)]
pub(crate) struct Factor {
    pub(crate) piece: PieceKind,
    pub(crate) feature: Feature,
}

#[derive(Clone, Copy)]
pub(crate) enum Feature {
    /// It is moved up or down by `step`.
    Stat { stat: Stat, step: i64 },
    /// It is withheld.
    Ability(AbilityKind),
    /// It is withheld.
    Spell(SpellId),
}

/// How a factor is changed in one game.
#[derive(Clone, Copy)]
pub(crate) struct FactorLevel {
    /// The factor's place in its experiment's list.
    pub(super) index: usize,
    pub(super) factor: Factor,
    /// 1 for a step up, and -1 for a step down or for withholding.
    pub(super) level: i8,
}

impl Factor {
    /// A stat, with a step that is wide enough to measure. What is found is the mean worth over that span.
    pub(super) fn stat(rules: &Rules, piece: PieceKind, stat: Stat) -> Self {
        let value = stat.of(rules, piece);
        let step = match (stat, piece) {
            (Stat::Range | Stat::Stamina, _) => 1,
            (_, PieceKind::Stack(_)) if stat == Stat::Health || stat == Stat::of_force(rules) => (value + 2) / 4,
            _ => value / 2,
        };
        Self { piece, feature: Feature::Stat { stat, step: step.max(1) } }
    }

    /// Each ability and each spell of a kind or a hero.
    pub(super) fn powers(rules: &Rules, piece: PieceKind) -> Vec<Self> {
        let abilities = AbilityKind::all_of(rules, piece).into_iter().map(Feature::Ability);
        let spells = rules.spells_of(piece).iter().copied().map(Feature::Spell);
        abilities.chain(spells).map(|feature| Self { piece, feature }).collect()
    }

    pub(crate) fn name(self, rules: &Rules) -> &str {
        match self.feature {
            Feature::Stat { stat, .. } => stat.name(),
            Feature::Ability(ability) => ability.name(rules),
            Feature::Spell(spell) => &rules[spell].name,
        }
    }

    /// A level for one game. At least half the time it is 0, so that each change is judged in a game much like the
    /// real one.
    pub(super) fn draw_level(self, rules: &Rules, dice: &mut Dice) -> i8 {
        match self.feature {
            Feature::Stat { stat, step } => {
                let level: i8 = [-1, 0, 0, 1][dice.roll(4) as usize];
                let value = stat.of(rules, self.piece) + i64::from(level) * step;
                if (stat.least()..=MOST_STAT).contains(&value) { level } else { 0 }
            }
            Feature::Ability(_) | Feature::Spell(_) => [-1, 0, 0][dice.roll(3) as usize],
        }
    }
}

impl FactorLevel {
    pub(super) fn apply(self, rules: &mut Rules) {
        match (self.factor.piece, self.factor.feature) {
            (piece, Feature::Stat { stat, step }) => {
                stat.set(rules, piece, stat.of(rules, piece) + i64::from(self.level) * step);
            }
            (piece, Feature::Ability(ability)) => ability.take_from(rules, piece),
            (PieceKind::Stack(unit), Feature::Spell(spell)) => {
                rules.unit_mut(unit).spells.retain(|&known| known != spell)
            }
            (PieceKind::Hero(hero), Feature::Spell(spell)) => {
                rules.hero_mut(hero).spells.retain(|&known| known != spell)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::range_around;

    #[test]
    fn a_range_of_damage_keeps_its_shape_around_a_new_middle() {
        assert_eq!(range_around(10, [15, 25]), [8, 12]);
        assert_eq!(range_around(2, [1, 9]), [1, 3]);
        assert_eq!(range_around(1, [1, 3]), [1, 1]);
        assert_eq!(range_around(3, [2, 3]), [2, 3]);
        assert_eq!(range_around(4, [0, 0]), [4, 4]);
    }
}
