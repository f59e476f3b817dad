//! The realm's tables of plain numbers. `docs/realm-rules.md` says what each does.

use crate::core::input::fields::Fields;
use crate::games::battle::engine::rules::{MOST_GOLD, MOST_STAT};

pub(crate) const MOST_DAYS: i64 = 10_000;
pub(crate) const MOST_EDGE: i64 = 512;

/// Declares a struct for each table, with a field for each key. A key is written `name RANGE`, and is then required.
///
/// Stored logs and runs carry rulesets that lack any key added since. So a new key is written `name RANGE => VALUE`, with
/// the value that leaves the game as it was. `docs/architecture.md` says how this also lets a rule be corrected.
macro_rules! figures {
    ($($table:ident { $($(#[$attribute:meta])* $key:ident $range:expr $(=> $when_absent:expr)?),* $(,)? })*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct $table { $($(#[$attribute])* pub(crate) $key: i64),* }

        impl $table {
            pub(super) fn read(fields: &mut Fields<'_>) -> Self {
                Self { $($(#[$attribute])* $key: read_figure!(fields, stringify!($key), $range $(, $when_absent)?)),* }
            }
        }
    )*};
}

macro_rules! read_figure {
    ($fields:ident, $key:expr, $range:expr) => {
        $fields.number($key, $range)
    };
    ($fields:ident, $key:expr, $range:expr, $when_absent:expr) => {
        $fields.optional_number($key, $range).unwrap_or($when_absent)
    };
}

figures! {
    GeneralFigures {
        max_days 1..=MOST_DAYS, most_heroes 1..=8, commands_per_day 1..=10_000, hire_price 0..=MOST_STAT,
        first_army_percent 0..=1000, first_garrison_percent 0..=1000, hired_army_percent 0..=1000,
        neutral_growth_percent 0..=1000,
        // `engine/tests/next_version.rs` stands in for a version that adds this figure.
        #[cfg(test)] welcome_gift 0..=MOST_STAT => 0,
    }
    TradeFigures { goods_per_day 0..=MOST_STAT, pedlar_percent 0..=100, own_export_percent 0..=1000, coin_weeks 0..=MOST_DAYS }
    UpkeepFigures {
        repair_percent 0..=100, artifact_percent 0..=100, grumble_weeks 1..=1000, disobey_weeks 1..=1000, desert_weeks 1..=1000,
        morale_per_week 0..=10, disobey_percent 0..=100, desert_percent 0..=100, reputation_per_week 1..=1000,
        plunder_percent 0..=100, plunder_reputation 0..=200, arrears_reputation 0..=200,
    }
    PeopleFigures {
        town 0..=MOST_STAT, villages 0..=32, village 0..=MOST_STAT, least_tax 0..=1000, usual_tax 0..=1000,
        most_tax 0..=1000, mood_recovery 0..=100, mood_per_coin 0..=100, reputation_per_coin_percent 0..=1000,
        first_reputation -100..=100, growth_percent 0..=100, flight_mood 0..=100, flight_percent 0..=100,
        bearable_tax 0..=1000, wealth_per_coin 0..=100, wealth_recovery 0..=100,
    }
    AttributeFigures {
        points 6..=594, hired_points 7..=693, most 1..=1000, health_per_point 1..=1000, blow_per_strength 0..=10_000,
        load_per_strength 0..=1000, overload_percent_per_weight 0..=100, accuracy_percent 0..=100,
        accuracy_per_agility 0..=100, movement_per_agility 0..=1000, agility_per_step 1..=1000,
        agility_per_stealth 1..=1000, fresh_hours 0..=24, fresh_hours_per_endurance 0..=24,
        fatigue_percent_per_hour 0..=100, healing_per_endurance 0..=1000, stun_resistance_per_endurance 0..=100,
        experience_percent_per_intellect 0..=100, attack_percent 0..=100, defence_percent 0..=100,
    }
    MagicFigures {
        mana_per_point 1..=100, mana_per_hour 0..=1000, cooldown_factor 0..=1000, round_seconds 1..=1000,
        power_per_cell 1..=1000, power_per_turn 1..=1000, source_least_percent 0..=100, source_most_percent 0..=100,
        source_store 0..=MOST_STAT, source_per_hour 0..=MOST_STAT, plain_level 0..=5, studied_level 0..=5,
        expert_percent 0..=1000, source_afield_percent 0..=100 => 0, source_leak_percent 0..=1000 => 0,
    }
    TravelFigures {
        movement 100..=100_000, native_cost 10..=1000, diagonal_percent 100..=200, sight 1..=30, site_sight 1..=30,
        castle_sight 1..=30, pack 0..=64, boarding 0..=100_000,
    }
    FightFigures {
        most_morale 0..=24, most_luck 0..=24, second_attack_chance 0..=24, lost_turn_chance 0..=24,
        double_force_chance 0..=24, mixed_race_morale 0..=24, undead_morale 0..=24, native_attack 0..=100,
        native_defence 0..=100, native_stamina 0..=16, castle_walls 0..=1000,
    }
    GrowthFigures {
        first_level_experience 1..=MOST_STAT, level_growth_percent 100..=1000, most_level 1..=1000,
        skill_slots 0..=32, offers 1..=9, training_growth_percent 100..=1000, foreign_recruits_percent 0..=1000,
    }
    LandscapeFigures {
        width 16..=MOST_EDGE, height 16..=MOST_EDGE, region 4..=MOST_EDGE, obstacle_percent 0..=50, cave_percent 0..=80,
        lake_percent 0..=40,
    }
    PlacementFigures {
        budget 0..=MOST_GOLD, usual_weight 0..=1000, least_worth 1..=MOST_STAT, rich_worth 1..=MOST_STAT,
        far_percent 0..=90, below_percent 0..=100, rich_below_percent 0..=100, prize_worth 0..=MOST_STAT,
        clues 1..=20, lookouts 1..=20,
    }
    GuardFigures {
        guard_percent 0..=1000, guarded_worth 0..=MOST_STAT, least_guards 1..=MOST_STAT, most_guards 1..=MOST_STAT,
        native_guard_weight 1..=1000,
    }
    WorthFigures {
        days_held 0..=1000, point 0..=MOST_STAT, experience_percent 0..=1000, level 0..=MOST_STAT, skill 0..=MOST_STAT,
        spell_level 0..=MOST_STAT, artifact_percent 0..=1000, full_mana 0..=MOST_STAT, blessing 0..=MOST_STAT,
        day 0..=MOST_STAT, tidings 0..=MOST_STAT, boat 0..=MOST_STAT,
    }
    WalkerStats { health 1..=100_000, attack 0..=10_000, armor 0..=10_000, range 1..=30, pace 1..=1000, sight 1..=30 }
    PersonalityFigures { greed 0..=1000, glory 0..=1000, safety 0..=1000, curiosity 0..=1000, least_odds 0..=999 }
    AdventurerFigures {
        room 0..=500, tavern_room 0..=50, most_taverns 0..=32, arrival_days 1..=MOST_DAYS, newcomers 0..=500,
        fame_per_level 1..=MOST_STAT, first_gold 0..=MOST_STAT, level_experience 1..=MOST_STAT, level_percent 0..=100,
        most_level 1..=100, think_ticks 1..=1000, roam_radius 1..=100, chase_ticks 1..=MOST_STAT, potion_percent 0..=100,
        flight_percent 0..=100, rest_percent 0..=100, healing_percent 1..=100, potion_health 1..=100_000,
        potion_price 1..=MOST_STAT, usual_potions 0..=50, most_potions 0..=50, help_percent 0..=100, help_range 0..=30,
        help_ticks 1..=1000, shop_percent 0..=100, spoils_percent 0..=100,
    }
    NpcFigures {
        guards 0..=100, guard_radius 0..=MOST_EDGE, village_distance 2..=MOST_EDGE, post_distance 2..=MOST_EDGE,
        stay_ticks 0..=1000, replacement_ticks 1..=MOST_STAT,
    }
    RaidFigures {
        peace_ticks 0..=MOST_STAT, rebuild_ticks 0..=MOST_STAT, pillage_ticks 0..=MOST_STAT, sack_gold 0..=MOST_STAT,
        sack_wealth 0..=100, stolen_days 0..=100,
    }
    StrongholdFigures {
        party 1..=20, count 0..=16, distance 2..=MOST_EDGE, hoard 0..=MOST_STAT, experience 0..=MOST_STAT,
        mending 0..=100_000, raiders 0..=20, raid_ticks 1..=MOST_STAT, raider_gold 0..=MOST_STAT,
        raider_experience 0..=MOST_STAT,
    }
    BountyFigures {
        day_ticks 1..=1000, most_open 1..=250, aim_radius 0..=10, travel_percent 0..=100, watch_ticks 1..=MOST_STAT,
        patrol_ticks 1..=MOST_STAT, escort_ticks 0..=MOST_STAT, clear_radius 0..=MOST_EDGE, help_ticks 0..=MOST_STAT,
        fearless_level 1..=101,
    }
    BountyKindFigures { reward 1..=MOST_STAT, danger 0..=1000, fame 0..=1000, experience 0..=MOST_STAT, radius 0..=MOST_EDGE }
    ChoiceFigures {
        gold_per_level 0..=MOST_STAT, least_appeal -MOST_STAT..=MOST_STAT, reward_level_percent 0..=1000,
        fame_percent 0..=10_000, danger_percent 0..=10_000, exploration 0..=MOST_STAT, distance_percent 0..=10_000,
        distance_level_percent 0..=1000, wounds_percent 0..=10_000,
    }
    DangerFigures {
        near 0..=MOST_EDGE, far_percent 0..=100, hope_percent 0..=100, helper_percent 0..=1000,
        stronghold_radius 0..=MOST_EDGE, passing_percent 0..=100, collapse_percent 0..=100, shaken_ticks 1..=MOST_STAT,
        most_defeats 1..=1000,
    }
    ExpeditionFigures {
        rally_distance 0..=MOST_EDGE, rally_radius 0..=30, muster_ticks 0..=MOST_STAT, spare_places 0..=20, potions 0..=50,
    }
    CasterStats { spell_power 1..=1000, mental_endurance 1..=600, cooldown_resistance 1..=1000 }
}
