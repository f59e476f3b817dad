//! What a lord's adventurers think of a bounty: the terms of each one's decision, and what would change it.

use super::npcs::doing;
use crate::core::input::text::{counted, listed};
use crate::core::prose::paragraph;
use crate::games::realm::engine::View;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{Activity, Bounty, Demands, Opinion, Stance, Walker, Wish};
use crate::games::realm::ui::screens::wording::{Row, fitting, labelled};
use crate::ui::table::Table;

fn demands_text(Demands { reward, rest, calm, help }: Demands) -> String {
    let help = help.and_then(|wish| match wish {
        Wish::Potions { more, can_pay } => {
            let means = if can_pay { "which it can buy" } else { "which it cannot afford" };
            Some(format!("with {}, {means}", counted(more, "more potion")))
        }
        Wish::Tavern => Some("with a tavern nearer to the job (Lodge At X Y)".into()),
        Wish::Companion => Some("with one more companion".into()),
        Wish::Rest | Wish::Strength => None,
    });
    let parts = [
        reward.map(|gold| format!("for {gold} gold")),
        rest.then(|| "once it has rested".into()),
        calm.then(|| "once it is over its last fright".into()),
        help,
    ];
    listed(parts.into_iter().flatten(), "and")
}

fn at_work(view: View<'_>, taker: &Walker, bounty: &Bounty) -> String {
    let away = |to| counted(taker.distance(to), "cell");
    match bounty.rally.filter(|rally| !rally.has_set_out) {
        Some(_) if view.mustered(bounty).iter().any(|there| there.id == taker.id) => "waits at the rally".into(),
        Some(_) if matches!(taker.activity, Activity::Shop { .. }) => "is awaited, and buys potions first".into(),
        Some(rally) => format!("is awaited, {} from the rally", away(view.grid().spot(rally.cell))),
        None if taker.at == bounty.at => "has taken it, and is at the flag".into(),
        None => format!("has taken it, and is {} from the flag", away(bounty.at)),
    }
}

/// The bounty that a willing adventurer would take in place of this one.
fn preferred<'a>(view: View<'a>, adventurer: &Walker, bounty: &Bounty) -> Option<&'a Bounty> {
    // Of two that appeal alike, the earlier wins.
    let rank = |other: &Bounty| {
        let opinion = view.opinion(adventurer, other);
        (opinion.stance == Stance::Willing).then(|| (opinion.appeal.total(), std::cmp::Reverse(other.number)))
    };
    let best = view.bounties().filter(|other| other.number != bounty.number).max_by_key(|other| rank(other));
    best.filter(|other| rank(other) > rank(bounty))
}

/// The adventurer who is the easiest to persuade.
pub(crate) fn likeliest<'a>(view: View<'a>, bounty: &Bounty) -> Option<&'a Walker> {
    view.adventurers().min_by_key(|adventurer| match view.demands(adventurer, bounty) {
        Ok(demands) if demands == Demands::default() => (0, preferred(view, adventurer, bounty).is_some().into()),
        Ok(demands) => (1 + u8::from(demands.help.is_some()), demands.reward.unwrap_or(0)),
        Err(_) => (3, 0),
    })
}

/// A phrase to follow the adventurer's name.
pub(crate) fn verdict(view: View<'_>, adventurer: &Walker, bounty: &Bounty) -> String {
    let fearless_level = view.rules().simulation.bounties.fearless_level;
    match view.demands(adventurer, bounty) {
        Ok(demands) if demands == Demands::default() => preferred(view, adventurer, bounty)
            .map_or("would go".into(), |other| format!("would go, but likes bounty {} better", other.number)),
        Ok(demands) => format!("would go {}", demands_text(demands)),
        Err(Stance::HasIt) => at_work(view, adventurer, bounty),
        Err(Stance::NoJob) if adventurer.profile.level < fearless_level => "keeps out".into(),
        Err(Stance::NoJob) => "is past heeding it".into(),
        Err(Stance::Busy) => format!("is busy {}", doing(view, adventurer)),
        Err(Stance::Warned) => format!("heeds your Warning until level {fearless_level}"),
        Err(Stance::Full) => "finds no place left".into(),
        Err(Stance::Wary(_)) => {
            let Opinion { odds, least_odds, .. } = view.opinion(adventurer, bounty);
            format!("is too weak at any reward: odds {}%, wants {least_odds}%", odds.unwrap_or(0))
        }
        Err(Stance::Beaten) => {
            format!("was beaten back too often, and waits for level {}", adventurer.profile.level + 1)
        }
        Err(_) => "is not drawn to it, whatever the reward".into(),
    }
}

/// Those who have it or might take it, the takers first; and those who are busy with something else.
fn free_and_busy<'a>(view: View<'a>, bounty: &Bounty) -> (Vec<&'a Walker>, Vec<&'a Walker>) {
    let (mut free, busy): (Vec<&Walker>, _) =
        view.adventurers().partition(|adventurer| view.opinion(adventurer, bounty).stance != Stance::Busy);
    free.sort_by_key(|adventurer| !bounty.takers.contains(&adventurer.id));
    (free, busy)
}

/// The busy share a row.
fn verdict_rows(view: View<'_>, bounty: &Bounty) -> Vec<Row> {
    let ((free, busy), name) = (free_and_busy(view, bounty), |one: &Walker| one.label().name(view.rules()));
    let busy: Vec<String> = busy.into_iter().map(|one| format!("{} {}", name(one), doing(view, one))).collect();
    let busy = (!busy.is_empty()).then(|| ("Busy".into(), busy.join(", ")));
    free.into_iter().map(|one| (name(one), verdict(view, one, bounty))).chain(busy).collect()
}

fn verdict_list(rows: &[Row]) -> String {
    if rows.is_empty() { paragraph("You have no adventurers now.") } else { labelled(rows.to_vec()) }
}

pub(crate) fn verdicts(view: View<'_>, bounty: &Bounty) -> String {
    verdict_list(&verdict_rows(view, bounty))
}

/// The terms and the verdicts, in `room` lines. The terms give way first.
pub(crate) fn reasons(view: View<'_>, bounty: &Bounty, room: usize) -> String {
    let weighing = if bounty.kind == BountyKind::Warning { Vec::new() } else { free_and_busy(view, bounty).0 };
    let rows = verdict_rows(view, bounty);
    let with_terms = |count: usize| terms(view, bounty, &weighing[..count]) + &verdict_list(&rows);
    let fewer_verdicts = (1..rows.len()).rev().map(|count| verdict_list(&rows[..count]));
    let rest = paragraph(&format!("Bounty {} All shows what does not fit here.", bounty.number));
    let shortened = (0..weighing.len()).rev().map(with_terms).chain(fewer_verdicts).map(|text| text + &rest);
    fitting([with_terms(weighing.len())].into_iter().chain(shortened), room)
}

/// Each term of the choice, for each of these adventurers.
fn terms(view: View<'_>, bounty: &Bounty, free: &[&Walker]) -> String {
    if free.is_empty() {
        return String::new();
    }
    let mut table = Table::new(["Who", ">Gold", ">Fame", ">New", ">Danger", ">Way", ">Hurt", ">Appeal", ">Odds/wants"]);
    for adventurer in free {
        let Opinion { appeal, odds, least_odds, .. } = view.opinion(adventurer, bounty);
        let points = [appeal.reward, appeal.fame, appeal.exploration, -appeal.danger, -appeal.distance, -appeal.wounds];
        let points = points.map(|points| if points == 0 { "0".into() } else { format!("{points:+}") });
        let ends = [appeal.total().to_string(), odds.map_or("safe".into(), |odds| format!("{odds}/{least_odds}%"))];
        table.row([adventurer.label().name(view.rules())].into_iter().chain(points).chain(ends));
    }
    let least = view.rules().simulation.choice.least_appeal;
    format!(
        "{table}{}",
        paragraph(&format!("One goes at an appeal of {least}, if it has the odds it wants. Gold buys no odds."))
    )
}
