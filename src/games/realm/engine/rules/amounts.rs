//! Small fixed tables of numbers: resources, and the bonuses that attributes, skills and things give.

use std::ops::{AddAssign, Index, IndexMut, RangeInclusive};

use crate::core::input::fields::Fields;
use crate::core::input::names::{fold, unknown};
use crate::games::battle::engine::rules::MOST_GOLD;

const MOST_BONUS: i64 = 10_000;

/// Without the differences that do not matter: case, separators, a plural, and the spelling of "defence".
fn plain_spelling(name: &str) -> String {
    fold(name).replace(['_', '-'], "").replace("defense", "defence").trim_end_matches('s').to_owned()
}

/// An enum with its keys, and a table that holds a number for each.
macro_rules! table {
    ($(#[$doc:meta])* $table:ident of $key:ident, $noun:literal, { $($variant:ident $name:literal),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum $key { $($variant),* }

        impl $key {
            pub(crate) const ALL: [$key; [$($name),*].len()] = [$($key::$variant),*];

            /// As a file spells it.
            pub(crate) fn key(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// As a command spells it.
            pub(crate) fn title(self) -> String {
                let words = self.key().split('_').map(|word| word[..1].to_uppercase() + &word[1..]);
                words.collect::<Vec<_>>().join(" ")
            }

            /// The one of `choices` that a name means.
            pub(crate) fn among(choices: &[$key], name: &str) -> Result<Self, String> {
                let found = choices.iter().copied().find(|choice| plain_spelling(choice.key()) == plain_spelling(name));
                found.ok_or_else(|| {
                    let titles: Vec<String> = choices.iter().map(|choice| choice.title()).collect();
                    unknown($noun, name, titles.iter().map(String::as_str))
                })
            }
        }

        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $table(pub(crate) [i64; $key::ALL.len()]);

        impl Default for $table {
            fn default() -> Self {
                Self([0; $key::ALL.len()])
            }
        }

        impl $table {
            pub(crate) fn of(key: $key, amount: i64) -> Self {
                let mut table = Self::default();
                table[key] = amount;
                table
            }

            pub(super) fn unless_empty(self) -> Option<Self> {
                (self != Self::default()).then_some(self)
            }

            /// Those that are not 0.
            pub(crate) fn entries(&self) -> impl Iterator<Item = ($key, i64)> + Clone + use<> {
                $key::ALL.into_iter().zip(self.0).filter(|&(_, amount)| amount != 0)
            }

            /// The table under `key`, which may be missing, and may hold any of `choices`.
            pub(in crate::games::realm::engine) fn read(
                fields: &mut Fields<'_>,
                key: &'static str,
                choices: &[$key],
            ) -> Self {
                let mut table = Self::default();
                fields.optional_table(key, |fields| {
                    for &choice in choices {
                        table[choice] = fields.optional_number(choice.key(), choice.range()).unwrap_or(0);
                    }
                });
                table
            }
        }

        impl Index<$key> for $table {
            type Output = i64;

            #[inline]
            fn index(&self, key: $key) -> &i64 {
                &self.0[key as usize]
            }
        }

        impl IndexMut<$key> for $table {
            #[inline]
            fn index_mut(&mut self, key: $key) -> &mut i64 {
                &mut self.0[key as usize]
            }
        }

        impl AddAssign<&$table> for $table {
            #[inline]
            fn add_assign(&mut self, other: &$table) {
                for (own, added) in self.0.iter_mut().zip(other.0) {
                    *own += added;
                }
            }
        }
    };
}

table!(
    /// Goods are produce to be sold, and food is a store of it; one of either is worth about a coin.
    Resources of Resource, "resource", {
        Gold "gold", Wood "wood", Ore "ore", Mercury "mercury", Gems "gems", Crystal "crystal", Sulfur "sulfur",
        Silver "silver", Goods "goods", Food "food",
    }
);

table!(
    /// A hero's attributes, and all that can be added to them or to an army.
    Bonuses of Bonus, "attribute", {
        Strength "strength", Endurance "endurance", Agility "agility", SpellPower "spell_power",
        CooldownResistance "cooldown_resistance", MentalEndurance "mental_endurance", Intellect "intellect",
        Attack "attack", Defence "defence", Morale "morale", Luck "luck", MeleePercent "melee_percent",
        ShootingPercent "shooting_percent", HealthPercent "health_percent", SpellPercent "spell_percent",
        MovementPercent "movement_percent", Sight "sight", ManaRecovery "mana_recovery", ManaPerHour "mana_per_hour",
        Persuasion "persuasion", HuntingPercent "hunting_percent", DailyGold "daily_gold", Movement "movement",
        SeaMovement "sea_movement", Stamina "stamina", Range "range", StunResistance "stun_resistance", Dread "dread",
        Misfortune "misfortune", SpellWard "spell_ward", SpellTurns "spell_turns", FirstAidPercent "first_aid_percent",
        RaisingPercent "raising_percent", BargainPercent "bargain_percent", Tactics "tactics",
        ExperiencePercent "experience_percent", GrowthPercent "growth_percent", SpellLevel "spell_level",
        Spellbook "spellbook", Seamanship "seamanship",
    }
);

impl Resource {
    /// All but gold.
    pub(super) const TRADED: &[Resource] = Resource::ALL.split_at(1).1;

    fn range(self) -> RangeInclusive<i64> {
        0..=MOST_GOLD
    }
}

impl Bonus {
    /// The keys from `first` to `last`, in the order of their declaration.
    const fn between(first: Bonus, last: Bonus) -> &'static [Bonus] {
        let all: &'static [Bonus] = &Bonus::ALL;
        let (up_to_last, _) = all.split_at(last as usize + 1);
        let (_, from_first) = up_to_last.split_at(first as usize);
        from_first
    }

    /// Those that a first hero's points are spread over.
    pub(crate) const BASIC: &[Bonus] = Bonus::between(Bonus::Strength, Bonus::MentalEndurance);
    /// Those that a point or training can raise. Only a hired hero has Intellect.
    pub(crate) const TRAINED: &[Bonus] = Bonus::between(Bonus::Strength, Bonus::Intellect);
    /// Those that a hero can be taught for good.
    pub(crate) const TAUGHT: &[Bonus] = Bonus::between(Bonus::Strength, Bonus::Defence);
    /// Those that gear can give a creature.
    pub(super) const WORN: &[Bonus] = Bonus::between(Bonus::Attack, Bonus::HealthPercent);

    /// Only morale and luck can be bad.
    fn range(self) -> RangeInclusive<i64> {
        if matches!(self, Bonus::Morale | Bonus::Luck) { -MOST_BONUS..=MOST_BONUS } else { 0..=MOST_BONUS }
    }
}

impl Resources {
    /// "1000 gold, 4 wood"
    pub(crate) fn text(&self) -> String {
        let parts: Vec<String> =
            self.entries().map(|(resource, amount)| format!("{amount} {}", resource.key())).collect();
        if parts.is_empty() { "nothing".into() } else { parts.join(", ") }
    }
}
