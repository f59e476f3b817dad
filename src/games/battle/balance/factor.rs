//! The things that an experiment changes from game to game, to learn their worth.

use crate::core::game::Dice;
use crate::games::battle::engine::rules::MOST_STAT;
use crate::games::battle::engine::{Abilities, PieceKind, Rules, SpellId, Stats};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stat {
    Health,
    Attack,
    Armor,
    Range,
    Stamina,
}

impl Stat {
    pub(crate) const ALL: [Stat; 5] = [Stat::Health, Stat::Attack, Stat::Armor, Stat::Range, Stat::Stamina];

    pub(crate) fn name(self) -> &'static str {
        ["health", "attack", "armor", "range", "stamina"][self as usize]
    }

    pub(super) fn least(self) -> i64 {
        i64::from(!matches!(self, Stat::Attack | Stat::Armor))
    }

    pub(crate) fn of(self, rules: &Rules, piece: PieceKind) -> i64 {
        let Stats { health, attack, armor, range, stamina } = match piece {
            PieceKind::Stack(unit) => rules[unit].stats,
            PieceKind::Hero(hero) => rules[hero].stats,
        };
        [health, attack, armor, range.into(), stamina.into()][self as usize]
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
            Stat::Range => stats.range = value as u32,
            Stat::Stamina => stats.stamina = value as u32,
        }
    }
}

/// Takes an ability away, and says whether it was there.
type Removal = fn(&mut Abilities) -> bool;

const ABILITIES: [(&str, Removal); 9] = [
    ("splash", |all| all.splash.take().is_some()),
    ("pierce", |all| all.pierce.take().is_some()),
    ("poison", |all| all.poison.take().is_some()),
    ("volley", |all| std::mem::take(&mut all.volley)),
    ("double_strike", |all| all.double_strike.take().is_some()),
    ("resurrect", |all| std::mem::take(&mut all.resurrect)),
    ("death_blast", |all| all.death_blast.take().is_some()),
    ("swap", |all| std::mem::take(&mut all.swap)),
    ("flying", |all| std::mem::take(&mut all.flying)),
];

#[derive(Clone, Copy)]
pub(crate) struct Factor {
    pub(crate) piece: PieceKind,
    pub(crate) feature: Feature,
}

#[derive(Clone, Copy)]
pub(crate) enum Feature {
    /// Moved up or down by `step`.
    Stat { stat: Stat, step: i64 },
    /// Withheld. The number is its place in [`ABILITIES`].
    Ability(usize),
    /// Withheld.
    Spell(SpellId),
}

/// A factor in one game: a step up (1), or a step down or withheld (-1).
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    /// The factor's place in its experiment.
    pub(super) index: usize,
    pub(super) factor: Factor,
    pub(super) level: i8,
}

impl Factor {
    /// The steps are wide enough to measure, and so give the mean worth over that span.
    pub(super) fn stat(rules: &Rules, piece: PieceKind, stat: Stat) -> Self {
        let value = stat.of(rules, piece);
        let step = match (stat, piece) {
            (Stat::Range | Stat::Stamina, _) => 1,
            (Stat::Armor, _) | (_, PieceKind::Hero(_)) => value / 2,
            _ => (value + 2) / 4,
        };
        Self { piece, feature: Feature::Stat { stat, step: step.max(1) } }
    }

    /// Each ability of a kind, or each spell of a hero.
    pub(super) fn powers(rules: &Rules, piece: PieceKind) -> Vec<Self> {
        let features: Vec<Feature> = match piece {
            PieceKind::Stack(unit) => {
                let has = |&index: &usize| ABILITIES[index].1(&mut { rules[unit].abilities });
                (0..ABILITIES.len()).filter(has).map(Feature::Ability).collect()
            }
            PieceKind::Hero(hero) => rules[hero].spells.iter().copied().map(Feature::Spell).collect(),
        };
        features.into_iter().map(|feature| Self { piece, feature }).collect()
    }

    pub(crate) fn name(self, rules: &Rules) -> &str {
        match self.feature {
            Feature::Stat { stat, .. } => stat.name(),
            Feature::Ability(index) => ABILITIES[index].0,
            Feature::Spell(spell) => &rules[spell].name,
        }
    }

    /// More often than not it is 0, so that each change is judged in a game much like the real one.
    pub(super) fn draw_level(self, rules: &Rules, dice: &mut Dice) -> i8 {
        match self.feature {
            Feature::Stat { stat, step } => {
                let level: i8 = [-1, 0, 0, 1][dice.roll(4) as usize];
                let value = stat.of(rules, self.piece) + i64::from(level) * step;
                if (stat.least()..=MOST_STAT).contains(&value) { level } else { 0 }
            }
            _ => -i8::from(dice.roll(3) == 0),
        }
    }
}

impl Setting {
    pub(super) fn apply(self, rules: &mut Rules) {
        match (self.factor.piece, self.factor.feature) {
            (piece, Feature::Stat { stat, step }) => {
                stat.set(rules, piece, stat.of(rules, piece) + i64::from(self.level) * step);
            }
            (PieceKind::Stack(unit), Feature::Ability(index)) => {
                ABILITIES[index].1(&mut rules.unit_mut(unit).abilities);
            }
            (PieceKind::Hero(hero), Feature::Spell(spell)) => {
                rules.hero_mut(hero).spells.retain(|&known| known != spell)
            }
            _ => {}
        }
    }
}
