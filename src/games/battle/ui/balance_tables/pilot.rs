//! What a report says of its pilots.

use crate::core::input::names::fold;
use crate::games::battle::balance::pilots::{DEFAULT_PILOT, PilotWeakness, YARDSTICK};
use crate::games::battle::engine::Rules;
use crate::harness::lab::Lab;
use crate::ui::lab::numbers::share_text;
use crate::ui::result_table::ResultTable;

/// What must be known before the findings are read. It is empty if the pilot is able, and a stronger one checks it.
pub(crate) fn pilot_notices(weaknesses: &[PilotWeakness], rules: &Rules, lab: &Lab) -> ResultTable {
    let mut notices = ResultTable::new("pilot", "The pilot", "", &[]);
    let pilot = &lab.pilot;
    if !weaknesses.is_empty() {
        notices.conclusions.push(format!(
            "The pilot {pilot} is out of its depth on these rules, so the figures may say more of it than of the game. {}",
            signs(weaknesses, rules)
        ));
    }
    if lab.confirming_pilot.is_none() {
        notices.conclusions.push(format!(
            "All of this is unconfirmed, since no stronger pilot than {pilot} was asked; --confirm names one."
        ));
    }
    if !weaknesses.is_empty() {
        let advice = "train a pilot, which you then name with --pilot pilot/bot.toml:";
        notices.conclusions.push(if fold(pilot) == DEFAULT_PILOT {
            format!("For better figures, {advice}")
        } else {
            format!("For better figures, try the default pilot, {DEFAULT_PILOT}, or {advice}")
        });
        notices.command = Some(format!("muster train{} --out pilot", lab.rules_options));
    }
    notices
}

fn signs(weaknesses: &[PilotWeakness], rules: &Rules) -> String {
    let signs = weaknesses.iter().map(|weakness| match *weakness {
        PilotWeakness::LosesToSearch(score) => format!("It scores {} against {YARDSTICK}.", share_text(score)),
        PilotWeakness::MisusesSpell { hero, spell, score } => format!(
            "{} has a negative worth, since a {} with it scores {} against one without.",
            rules[spell].name,
            rules[hero].name,
            share_text(score)
        ),
    });
    signs.collect::<Vec<_>>().join(" ")
}
