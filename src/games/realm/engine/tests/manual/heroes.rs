//! What the manual says of attributes, levels, skills and magic.

use super::page::Page;
use super::wording::{decimal, with_commas};
use crate::core::prose::{counted, listed};
use crate::games::realm::engine::heroes::growth::PRACTICE_PER_HOUR;
use crate::games::realm::engine::rules::Bonus;

pub(super) fn attributes(page: &mut Page) {
    page.says("spreads <attributes.points> points over six attributes. A hired hero has <attributes.hired_points>,");
    page.says("Health is <attributes.health_per_point> × (Strength");
    page.says("| Strength | <attributes.blow_per_strength> to the hero's blow, and <attributes.load_per_strength> to its load.");
    page.says("over the load costs <attributes.overload_percent_per_weight>% of its movement");
    let hours = counted(page.rules.attributes.fresh_hours_per_endurance, "hour");
    page.says(&format!("| Endurance | {hours} without tiring, beyond the first <attributes.fresh_hours>;"));
    page.says("<attributes.healing_per_endurance> health healed a night");
    page.says("<attributes.stun_resistance_per_endurance>% chance to shrug off a stun");
    page.says("| Agility | <attributes.movement_per_agility> movement;");
    page.says("<attributes.accuracy_per_agility>% accuracy, from <attributes.accuracy_percent>% to 100%");
    page.says("<attributes.agility_per_step:part> of a step in battle");
    page.says("<magic.power_per_cell:part> of a cell to its reach, and <magic.power_per_turn:part> to its duration");
    page.says("| Mental Endurance | <magic.mana_per_point> mana |");
    page.says("| Intellect | <attributes.experience_percent_per_intellect>% more experience |");
    page.says("takes <attributes.fatigue_percent_per_hour>% off the next day's movement");
}

pub(super) fn levels(page: &mut Page) {
    let growth = page.rules.growth;
    page.says(&format!(
        "The first new level takes <growth.first_level_experience> experience, and each one after {}% more.",
        growth.level_growth_percent - 100
    ));
    page.says("a choice of <growth.offers:words> skills");
    page.says("raise attributes too, up to <attributes.most>.");
    page.says("is the only way past <attributes.most>.");

    let practice_for = |points: usize| -> i64 {
        let each_point =
            std::iter::successors(Some(PRACTICE_PER_HOUR), |last| Some(last * growth.training_growth_percent / 100));
        each_point.take(points).sum()
    };
    let whole_hours = |points| with_commas((practice_for(points) + PRACTICE_PER_HOUR / 2) / PRACTICE_PER_HOUR);
    page.says(&format!(
        "each next one {}% longer: {} hours for two points, {} for ten and {} for fifteen.",
        growth.training_growth_percent - 100,
        decimal(practice_for(2) * 100 / PRACTICE_PER_HOUR),
        whole_hours(10),
        whole_hours(15)
    ));
}

pub(super) fn skills(page: &mut Page) {
    page.says("**Skills** fill <growth.skill_slots> slots.");
    let rules = page.rules.clone();
    for id in rules.skills.ids() {
        let name = rules.skills.name(id);
        let skill = &rules.skills[id];
        let grades = format!("<skills.{name}.grades>");
        page.says(&match skill.bonus {
            _ if skill.kind == "basic" => format!("| Basic: {name}, +{grades} {}", skill.bonus.title()),
            Bonus::ManaRecovery => {
                format!("| The skill {name}, in place of rest | {grades}, then <skills.{name}.then> more a grade |")
            }
            bonus => format!("{name}: {}", grades_text(bonus, skill.school.is_some()).replace('#', &grades)),
        });
    }
    let each_grade = page.number_or_zero("skills.Wisdom.also.spell_level");
    let levels = [1, 2, 3].map(|grade| (rules.magic.plain_level + grade * each_grade).to_string());
    page.says(&format!("Spell Power, and spells of level {} |", levels.join(", ")));

    page.says("A hero's pack holds <travel.pack> [artifacts]");
    page.says("an Ammo Cart adds <machines.Ammo Cart.gives.shooting_percent>% to shooting");
    page.says("a First Aid Tent <machines.First Aid Tent.gives.first_aid_percent>% to First Aid");
}

/// How the table of skills begins to tell a bonus, with `#` for the grades.
fn grades_text(bonus: Bonus, is_mastery: bool) -> &'static str {
    match bonus {
        _ if is_mastery => "#%",
        Bonus::Persuasion => "# more weeks",
        Bonus::DailyGold => "# gold a day",
        Bonus::Tactics => "melee stacks start # columns",
        Bonus::BargainPercent | Bonus::SpellWard => "#% off",
        Bonus::FirstAidPercent | Bonus::RaisingPercent => "#% of",
        _ if bonus.key().ends_with("_percent") => "+#%",
        _ => "+#",
    }
}

pub(super) fn magic(page: &mut Page) {
    /// The value of each attribute in the worked example.
    const POINTS: i64 = 10;
    let [mage, warrior] = ["Mage", "Warrior"].map(|class| listed(page.names(&format!("heroes.{class}.spells")), "and"));
    page.says(&format!("A Mage knows {mage}, and a Warrior {warrior}."));
    page.says("is its mana × <magic.cooldown_factor> / Cooldown Resistance");
    page.says("a battle round is <magic.round_seconds> seconds");
    let damage = page.number_or_zero("spells.Magic Arrow.power") * POINTS;
    let seconds = page.rules.cooldown_seconds(page.number_or_zero("spells.Magic Arrow.mana"), POINTS);
    let ready = if seconds <= page.rules.magic.round_seconds { "ready" } else { "not ready" };
    page.says(&format!(
        "With attributes of {POINTS}, Magic Arrow (<spells.Magic Arrow.mana> mana, base <spells.Magic Arrow.power>) \
         deals {damage} and cools for {seconds} seconds, so it is {ready} in the next round."
    ));
    page.says("up to level <magic.plain_level> without Wisdom");
    page.says("| Rest | <magic.mana_per_hour> |");
    page.says("| The artifact Font of Mana, added | <artifacts.Font of Mana.gives.mana_per_hour> |");
    page.says("the `Source` setting (<magic.source_least_percent> to <magic.source_most_percent>)");
    page.says("It holds <magic.source_store>, and gains <magic.source_per_hour> an hour.");
    page.says("| The Source, added anywhere else | <magic.source_afield_percent>% of that |");
    let leak_percent = page.rules.magic.source_leak_percent / 10;
    page.says(&format!("{leak_percent}% for each 10 points of the setting above <magic.source_least_percent>."));
    page.says("adds <adventure_spells.Second Wind.movement> movement for <adventure_spells.Second Wind.mana> mana");
}
