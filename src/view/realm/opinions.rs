//! What a lord's adventurers think of a bounty: the terms of each one's decision, and what would change it.

use super::folk::doing;
use super::wording::labelled;
use crate::input::text::{counted, listed};
use crate::realm::View;
use crate::realm::bounty::Bounty;
use crate::realm::bounty::choice::{Opinion, Stance, Wish};
use crate::realm::life::walker::{Aim, Walker};
use crate::view::prose::paragraph;
use crate::view::table::Table;

fn wish_text(wish: Wish) -> Option<String> {
    Some(match wish {
        Wish::Potions { more, can_pay } => {
            let means = if can_pay { "which it can buy" } else { "which it cannot afford" };
            format!("with {}, {means}", counted(more, "more potion"))
        }
        Wish::Tavern => "with a tavern nearer to the job (Lodge At X Y)".into(),
        Wish::Companion => "with one more companion".into(),
        Wish::Rest => "once it has rested".into(),
        Wish::Strength => return None,
    })
}

/// One stance hides the next, so this asks again with the gold that the adventurer wants.
fn persuasion(view: View<'_>, adventurer: &Walker, bounty: &Bounty, opinion: Opinion) -> String {
    let Some(least) = opinion.least_reward else { return "is not drawn to it, and cares nothing for gold".into() };
    let mut richer = bounty.clone();
    richer.escrow.held = least.max(bounty.escrow.held);
    let gold = (least > bounty.escrow.held).then(|| format!("for {least} gold"));
    let wish = match view.opinion(adventurer, &richer).stance {
        Stance::Full => return "finds no place left".into(),
        Stance::Wary(wish) if let Some(text) = wish_text(wish) => Some(text),
        Stance::Wary(_) => return "is too weak for it, whatever the reward".into(),
        Stance::Resting => wish_text(Wish::Rest),
        Stance::Shaken => Some("once it is over its last fright".into()),
        _ => None,
    };
    format!("would go {}", listed(gold.into_iter().chain(wish), "and"))
}

fn at_work(view: View<'_>, taker: &Walker, bounty: &Bounty) -> String {
    let away = |to| counted(taker.distance(to), "cell");
    match bounty.rally.filter(|rally| !rally.has_set_out) {
        Some(_) if view.mustered(bounty).iter().any(|there| there.id == taker.id) => "waits at the rally".into(),
        Some(_) if matches!(taker.aim, Aim::Shop(..)) => "is awaited, and buys potions first".into(),
        Some(rally) => format!("is awaited, {} from the rally", away(view.grid().spot(rally.cell))),
        None => format!("has taken it, and is {} from the flag", away(bounty.at)),
    }
}

/// A phrase to follow the adventurer's name.
pub(super) fn verdict(view: View<'_>, adventurer: &Walker, bounty: &Bounty) -> String {
    let opinion = view.opinion(adventurer, bounty);
    // Of two that appeal alike, the earlier wins.
    let rank = |other: &Bounty| {
        let opinion = view.opinion(adventurer, other);
        (opinion.stance == Stance::Willing).then(|| (opinion.appeal.total(), std::cmp::Reverse(other.number)))
    };
    match opinion.stance {
        Stance::HasIt => at_work(view, adventurer, bounty),
        Stance::Willing => {
            let others = view.bounties().filter(|other| other.number != bounty.number && rank(other) > rank(bounty));
            let better = others.max_by_key(|other| rank(other));
            better.map_or("would go".into(), |other| format!("would go, but likes bounty {} better", other.number))
        }
        Stance::NoJob if adventurer.mind.level < view.laws().life.bounties.fearless_level => "keeps out".into(),
        Stance::NoJob => "is past heeding it".into(),
        Stance::Busy => format!("is busy: {}", doing(view, adventurer)),
        Stance::Warned => format!("heeds your Warning until level {}", view.laws().life.bounties.fearless_level),
        Stance::Beaten => format!("has been beaten back too often, and waits for level {}", adventurer.mind.level + 1),
        Stance::Full => "finds no place left".into(),
        _ => persuasion(view, adventurer, bounty, opinion),
    }
}

/// The takers first.
fn in_order<'a>(view: View<'a>, bounty: &Bounty) -> Vec<&'a Walker> {
    let mut people: Vec<&Walker> = view.adventurers().collect();
    people.sort_by_key(|adventurer| !bounty.takers.contains(&adventurer.id));
    people
}

pub(super) fn verdicts(view: View<'_>, bounty: &Bounty) -> String {
    let row = |adventurer: &Walker| (adventurer.figure().name(view.laws()), verdict(view, adventurer, bounty));
    let people = in_order(view, bounty);
    if people.is_empty() { paragraph("You have no adventurers now.") } else { labelled(people.into_iter().map(row)) }
}

/// Each term of the choice, for each adventurer.
pub(super) fn terms(view: View<'_>, bounty: &Bounty) -> String {
    let mut table = Table::new(["Who", ">Gold", ">Fame", ">New", ">Danger", ">Way", ">Hurt", ">Appeal", ">Odds/wants"]);
    for adventurer in in_order(view, bounty) {
        let Opinion { appeal, odds, least_odds, .. } = view.opinion(adventurer, bounty);
        let points = [appeal.reward, appeal.fame, appeal.exploration, -appeal.danger, -appeal.distance, -appeal.wounds];
        let points = points.map(|points| if points == 0 { "0".into() } else { format!("{points:+}") });
        let ends = [appeal.total().to_string(), odds.map_or("safe".into(), |odds| format!("{odds}/{least_odds}%"))];
        table.row([adventurer.figure().name(view.laws())].into_iter().chain(points).chain(ends));
    }
    let least = view.laws().life.choice.least_appeal;
    format!(
        "{table}{}",
        paragraph(&format!("One goes at an appeal of {least}, if it has the odds it wants. Gold buys no odds."))
    )
}
