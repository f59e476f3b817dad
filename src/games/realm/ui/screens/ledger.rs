//! A lord's accounts, and the bill that is to come.

use super::simulation::npcs::{gold_in_transit, outstanding};
use super::wording::{heading, item};
use crate::core::input::text::counted;
use crate::games::realm::engine::View;
use crate::games::realm::engine::calendar::{DAYS_IN_A_WEEK, week_of};
use crate::games::realm::engine::economy::{DailyIncome, Expense, Income};

/// The next week's start, if nothing more is spent.
struct Outlook {
    day: u32,
    /// The gold in hand when the bill is presented.
    gold: i64,
    /// With the arrears.
    due: i64,
}

/// `None` in the last week, for which no bill comes.
fn outlook(view: View<'_>) -> Option<Outlook> {
    let day = week_of(view.day()) * DAYS_IN_A_WEEK + 1;
    let daily: i64 = view.daily_income().gold();
    let (days, weekly_income) = (i64::from(day - view.day()), view.weekly_income());
    // What is still on its way on the eve of the bill may well come too late, and the new week's loads surely do.
    let coming = if days > 1 { gold_in_transit(view) } else { 0 };
    let gold = view.lord().economy.gold() + daily * days + coming + weekly_income.gold() - weekly_income.carried;
    (i64::from(day) <= view.rules().general.max_days).then(|| Outlook {
        day,
        gold,
        due: view.bill().total() + view.lord().economy.arrears.owed(),
    })
}

/// The bill in a few words, for the day's screen.
pub(super) fn next_bill(view: View<'_>) -> String {
    outlook(view).map(|Outlook { day, due, .. }| format!(" Upkeep of {due} is due on day {day}.")).unwrap_or_default()
}

pub(super) fn warning(view: View<'_>) -> Option<String> {
    let owed = view.lord().economy.arrears.owed();
    match outlook(view) {
        Some(Outlook { day, gold, due }) if due > gold => {
            Some(format!("Warning: you will be {} gold short of the upkeep on day {day}. See Ledger.", due - gold))
        }
        _ => (owed > 0).then(|| format!("Warning: you owe your troops {owed} gold. Pay settles it.")),
    }
}

fn itemised<'n>(total: i64, parts: impl IntoIterator<Item = (&'n str, i64)>) -> String {
    let parts: Vec<String> = parts.into_iter().map(|(name, gold)| format!("{name} {gold}")).collect();
    if parts.is_empty() { total.to_string() } else { format!("{total} ({})", parts.join(", ")) }
}

pub(crate) fn ledger(view: View<'_>) -> String {
    [this_week(view), next_week(view), people(view)].concat()
}

fn this_week(view: View<'_>) -> String {
    let (lord, DailyIncome { castle: mut daily, mines }) = (view.lord(), view.daily_income());
    let week = lord.economy.ledger.last().copied().unwrap_or_default();
    let sum = |names: &[&str], gold: &[i64]| {
        itemised(gold.iter().sum(), names.iter().copied().zip(gold.iter().copied()).filter(|part| part.1 != 0))
    };
    daily += &mines;
    let lines = [
        format!("Income: {}", sum(&Income::NAMES, &week.income)),
        format!("Spending: {}", sum(&Expense::NAMES, &week.expenses)),
        format!("Each day brings {}.", daily.text()),
        format!("You are worth {} in all, of which the army is {}.", view.worth(), view.army_worth()),
    ];
    heading(&format!(
        "Ledger of week {}: {} gold at its start, and {} now",
        week_of(view.day()),
        week.gold_start,
        lord.economy.gold()
    )) + &lines.into_iter().chain(outstanding(view)).map(|line| item(&line)).collect::<String>()
}

fn next_week(view: View<'_>) -> String {
    let Some(Outlook { day, gold, due }) = outlook(view) else {
        return heading("This is the last week: no bill follows.");
    };
    let (bill, weekly_income, arrears) = (view.bill(), view.weekly_income(), view.lord().economy.arrears);
    let taken = [("tax", weekly_income.tax), ("venues", weekly_income.venues), ("exports", weekly_income.exports)];
    let billed = [("repair", bill.repair), ("wages", bill.wages), ("food", bill.food)];
    let goods =
        if weekly_income.goods > 0 { format!(", and {} goods to Sell", weekly_income.goods) } else { String::new() };
    let late = if weekly_income.carried > 0 {
        format!("; carriers bring {} after the bill", weekly_income.carried)
    } else {
        String::new()
    };
    let eaten = if bill.eaten > 0 { format!(", after {} food from the store", bill.eaten) } else { String::new() };
    let owed = match arrears.owed() {
        0 => "none".into(),
        owed => itemised(owed, [("wages", arrears.wages), ("repair", arrears.repair)]) + "; Pay settles them",
    };
    let hunger = Some(arrears.hungry_weeks).filter(|&weeks| weeks > 0);
    let hunger =
        hunger.map(|weeks| format!(". The troops have starved for {}", counted(weeks, "week"))).unwrap_or_default();
    let balance = if gold >= due {
        format!("If you spend no more, you will have {gold}, and {} after the bill.", gold - due)
    } else {
        format!(
            "You will have {gold}, which is {} short. Unpaid troops lose heart, disobey and desert, and hungry ones plunder. \
             Hunt, Sell, Dismiss or raise the Tax.",
            due - gold
        )
    };
    let lines = [
        format!("Takings: {}{goods}{late}", itemised(weekly_income.gold(), taken)),
        format!("Bill: {}{eaten}", itemised(bill.total(), billed)),
        format!("Arrears: {owed}{hunger}"),
        balance,
    ];
    heading(&format!("Next week, due on day {day}")) + &lines.map(|line| item(&line)).concat()
}

fn people(view: View<'_>) -> String {
    let (rules, lord) = (view.rules(), view.lord());
    let (now, law) = (&lord.economy.population, &rules.people);
    let mut next = now.clone();
    let damage = next.bear_tax(rules);
    let fled = damage.people_fled;
    let ruined = damage.settlements_ruined;
    let mut lines = vec![
        format!(
            "{} people pay a tax of {} a head. Tax runs from {} to {}.",
            now.people(),
            now.tax,
            law.least_tax,
            law.most_tax
        ),
        format!(
            "Mood {}, reputation {}. After a week of this tax: mood {}, reputation {}, {} people.",
            now.mood,
            now.reputation,
            next.mood,
            next.reputation,
            next.people()
        ),
        format!(
            "They flee below a mood of {}, and a tax above {} eats into their wealth.",
            law.flight_mood, law.bearable_tax
        ),
        format!("Your name puts off wages for {}.", counted(lord.economy.weeks_of_grace(rules, lord.heroes), "week")),
    ];
    lines.extend(
        (fled > 0 || ruined > 0)
            .then(|| format!("At this tax {fled} will flee, and {} be ruined.", counted(ruined, "settlement"))),
    );
    heading("People") + &lines.iter().map(|line| item(line)).collect::<String>()
}
