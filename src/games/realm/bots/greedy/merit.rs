//! Merit: roughly what a bonus adds to what a hero's army can do, in hundredths of a percent.

use crate::games::realm::engine::rules::{Bonus, Bonuses, PublicRules, SkillId};

/// The merit of doubling an army.
pub(super) const WHOLE_ARMY: i64 = 10_000;
/// The merit of each percent that a point of attack or defence is worth by the rules.
const PER_COMBAT_PERCENT: i64 = 50;
/// The merit of twice the usual movement.
const DOUBLE_MOVEMENT_ON_LAND: i64 = 5000;
const DOUBLE_MOVEMENT_AT_SEA: i64 = 250;
/// The merit of 60 gold a day.
const PER_SIXTY_DAILY_GOLD: i64 = 100;

pub(super) fn merit(rules: &PublicRules, bonuses: &Bonuses) -> i64 {
    bonuses.entries().map(|(bonus, amount)| merit_of_one(rules, bonus, amount)).sum()
}

fn merit_of_one(rules: &PublicRules, bonus: Bonus, amount: i64) -> i64 {
    let per_point = match bonus {
        Bonus::Movement => return amount * DOUBLE_MOVEMENT_ON_LAND / rules.travel.movement,
        Bonus::SeaMovement => return amount * DOUBLE_MOVEMENT_AT_SEA / rules.travel.movement,
        Bonus::DailyGold => return amount * PER_SIXTY_DAILY_GOLD / 60,
        Bonus::Attack => PER_COMBAT_PERCENT * rules.attributes.attack_percent,
        Bonus::Defence => PER_COMBAT_PERCENT * rules.attributes.defence_percent,
        Bonus::Stamina => 400,
        Bonus::Morale | Bonus::Luck | Bonus::Dread | Bonus::Range => 200,
        Bonus::Tactics => 100,
        Bonus::HealthPercent | Bonus::MovementPercent | Bonus::GrowthPercent | Bonus::Misfortune => 50,
        Bonus::MeleePercent | Bonus::SpellPower | Bonus::Sight | Bonus::SpellTurns | Bonus::SpellLevel => 30,
        Bonus::ShootingPercent | Bonus::Agility | Bonus::Endurance => 20,
        Bonus::FirstAidPercent | Bonus::RaisingPercent => 20,
        Bonus::SpellWard | Bonus::ExperiencePercent | Bonus::BargainPercent => 5,
        Bonus::SpellPercent | Bonus::StunResistance => 2,
        Bonus::HuntingPercent | Bonus::ManaRecovery => 0,
        _ => 10,
    };
    amount * per_point
}

/// What a skill adds when it rises from `grade`, which is 0 for a new one.
pub(super) fn next_grade_merit(rules: &PublicRules, id: SkillId, grade: u32) -> i64 {
    let skill = &rules.skills[id];
    let current = if grade > 0 { skill.at(grade) } else { 0 };
    let side_effects = skill.also.as_ref().map_or(0, |also| merit(rules, also));
    merit_of_one(rules, skill.bonus, skill.at(grade + 1) - current) + side_effects
}
