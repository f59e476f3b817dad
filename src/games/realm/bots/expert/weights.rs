//! The `[realm.weights]` table: what the expert cannot work out from the rules, learned from its own games.

use crate::core::input::fields::Fields;

const MOST_PERCENT: i64 = 10_000;

macro_rules! weights {
    ($($(#[$doc:meta])* $key:ident $learned:literal),* $(,)?) => {
        /// A file gives them in percent.
        #[derive(Clone, Copy)]
        pub(crate) struct ExpertWeights { $($(#[$doc])* pub(super) $key: f64),* }

        impl Default for ExpertWeights {
            fn default() -> Self {
                Self { $($key: share($learned)),* }
            }
        }

        impl ExpertWeights {
            pub(crate) fn read(fields: &mut Fields<'_>) -> Self {
                Self { $($key: share(fields.optional_number(stringify!($key), 0..=MOST_PERCENT).unwrap_or($learned))),* }
            }
        }
    };
}

weights! {
    /// The main hero's day of travel, against the ruleset's `worth.day`.
    main_day 1000,
    /// The same for a scout.
    scout_day 100,
    /// An hour of training, against an hour of travel.
    training_time 125,
    /// A step to the edge of the fog, against `worth.day`.
    exploring 35,
    /// A scout's first visit to a site, likewise.
    curiosity 35,
    /// The harm that spells do in the battle that decides the game.
    battle_magic 50,
    /// The harm that they do in the fights before it, which would mostly be won anyway.
    field_magic 35,
    /// The share of an enemy army that a turn of stun is as good as killing.
    stun 2,
    /// Experience, against the levels that it brings.
    experience 25,
    /// The fallen, against their price.
    losses 45,
    /// The share of its army that a hero would lose for a prize.
    most_losses 45,
    /// What a mine by the castle will yield.
    mines 300,
    /// Gold in store, against troops.
    idle_gold 25,
    /// What gold gains by being put to work for a week.
    interest 1,
    /// The troops that the main hero leaves on a mine, against a day's yield.
    mine_garrison 106,
    /// What the main hero gains by a mine that a scout could take as well.
    errands 30,
    /// The chance that a week decides the game, once the time to attack has come.
    weekly_decision 40,
    /// The garrison's strength, against that of the army that may come.
    caution 120,
    /// Troops that are needed now wait for an investment that returns this share of its price.
    urgent_return 90,
    /// What the enemy's castle is taken to hold, against what is seen.
    castle_margin 110,
    /// The strength that it gathers for an assault, against that of the enemy's castle.
    assault 220,
    /// Fresh troops for the main hero, against their price.
    reinforcements 135,
}

/// A percentage as a share of 1.
pub(super) fn share(percent: i64) -> f64 {
    percent as f64 / 100.0
}
