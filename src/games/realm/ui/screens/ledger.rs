//! A lord's accounts, and the bill that is to come.

use super::layout::{heading, item};
use super::simulation::in_transit::gold_outside_treasury;
use crate::core::prose::counted;
use crate::games::realm::engine::View;
use crate::games::realm::engine::calendar::{DAYS_IN_A_WEEK, week_of};
use crate::games::realm::engine::economy::{Expense, Income};
use crate::games::realm::engine::rules::Resource;

/// How things will stand at the start of next week, if nothing more is spent.
struct BillForecast {
    day: u32,
    /// The gold in hand when the bill comes.
    gold: i64,
    /// The bill and the arrears.
    due: i64,
}

/// `None` in the last week, for which no bill comes.
fn bill_forecast(view: View<'_>) -> Option<BillForecast> {
    let day = week_of(view.day()) * DAYS_IN_A_WEEK + 1;
    if i64::from(day) > view.rules().general.max_days {
        return None;
    }
    let economy = view.lord().economy;
    let days_left = i64::from(day - view.day());
    // Gold that is still on the road on the last day may arrive too late, so it is not counted.
    let deliveries = if days_left > 1 { view.in_transit().total()[Resource::Gold] } else { 0 };
    // What carriers bring of the new week's income always arrives after the bill.
    let weekly_income = view.weekly_income();
    let income_in_time = weekly_income.gold() - weekly_income.carried;
    Some(BillForecast {
        day,
        gold: economy.gold() + view.daily_income().gold() * days_left + deliveries + income_in_time,
        due: view.bill().total() + economy.arrears.owed(),
    })
}

/// A sentence for the day's screen, with a space before it. Empty in the last week.
pub(super) fn next_bill_text(view: View<'_>) -> String {
    match bill_forecast(view) {
        Some(BillForecast { day, due, .. }) => format!(" Upkeep of {due} is due on day {day}."),
        None => String::new(),
    }
}

pub(super) fn upkeep_warning(view: View<'_>) -> Option<String> {
    if let Some(BillForecast { day, gold, due }) = bill_forecast(view)
        && due > gold
    {
        return Some(format!("Warning: you will be {} gold short of the upkeep on day {day}. See Ledger.", due - gold));
    }
    let owed = view.lord().economy.arrears.owed();
    (owed > 0).then(|| format!("Warning: you owe your troops {owed} gold. Pay settles it."))
}

pub(crate) fn ledger_screen(view: View<'_>) -> String {
    this_week(view) + &next_week(view) + &people(view)
}

/// As in "30 (tax 20, venues 10)".
fn itemised<'a>(total: i64, parts: impl IntoIterator<Item = (&'a str, i64)>) -> String {
    let parts: Vec<String> = parts.into_iter().map(|(name, gold)| format!("{name} {gold}")).collect();
    if parts.is_empty() { total.to_string() } else { format!("{total} ({})", parts.join(", ")) }
}

/// The sum of the amounts, itemised with those that are not 0.
fn itemised_sum(names: &[&str], amounts: &[i64]) -> String {
    let parts = names.iter().copied().zip(amounts.iter().copied());
    itemised(amounts.iter().sum(), parts.filter(|&(_, gold)| gold != 0))
}

fn this_week(view: View<'_>) -> String {
    let economy = view.lord().economy;
    let week = economy.ledger.last().copied().unwrap_or_default();
    let daily_income = view.daily_income();
    let mut daily_resources = daily_income.castle;
    daily_resources += &daily_income.mines;

    let mut text = heading(&format!(
        "Ledger of week {}: {} gold at its start, and {} now",
        week_of(view.day()),
        week.gold_start,
        economy.gold()
    ));
    text += &item(&format!("Income: {}", itemised_sum(&Income::NAMES, &week.income)));
    text += &item(&format!("Spending: {}", itemised_sum(&Expense::NAMES, &week.expenses)));
    text += &item(&format!("Each day brings {}.", daily_resources.text()));
    text += &item(&format!("You are worth {} in all, of which the army is {}.", view.worth(), view.army_worth()));
    if let Some(sentence) = gold_outside_treasury(view) {
        text += &item(&sentence);
    }
    text
}

fn next_week(view: View<'_>) -> String {
    let Some(forecast) = bill_forecast(view) else {
        return heading("This is the last week: no bill follows.");
    };
    heading(&format!("Next week, due on day {}", forecast.day))
        + &item(&weekly_income_text(view))
        + &item(&bill_text(view))
        + &item(&arrears_text(view))
        + &item(&balance_text(forecast))
}

fn weekly_income_text(view: View<'_>) -> String {
    let income = view.weekly_income();
    let parts = [("tax", income.tax), ("venues", income.venues), ("exports", income.exports)];
    let mut text = format!("Takings: {}", itemised(income.gold(), parts));
    if income.goods > 0 {
        text += &format!(", and {} goods to Sell", income.goods);
    }
    if income.carried > 0 {
        text += &format!("; carriers bring {} after the bill", income.carried);
    }
    text
}

fn bill_text(view: View<'_>) -> String {
    let bill = view.bill();
    let parts = [("repair", bill.repair), ("wages", bill.wages), ("food", bill.food)];
    let mut text = format!("Bill: {}", itemised(bill.total(), parts));
    if bill.eaten > 0 {
        text += &format!(", after {} food from the store", bill.eaten);
    }
    text
}

fn arrears_text(view: View<'_>) -> String {
    let arrears = view.lord().economy.arrears;
    let parts = [("wages", arrears.wages), ("repair", arrears.repair)];
    let mut text = match arrears.owed() {
        0 => "Arrears: none".into(),
        owed => format!("Arrears: {}; Pay settles them", itemised(owed, parts)),
    };
    if arrears.hungry_weeks > 0 {
        text += &format!(". The troops have starved for {}", counted(arrears.hungry_weeks, "week"));
    }
    text
}

fn balance_text(BillForecast { gold, due, .. }: BillForecast) -> String {
    if gold >= due {
        return format!("If you spend no more, you will have {gold}, and {} after the bill.", gold - due);
    }
    format!(
        "You will have {gold}, which is {} short. Unpaid troops lose heart, disobey and desert, and hungry ones \
         plunder. Hunt, Sell, Dismiss or raise the Tax.",
        due - gold
    )
}

fn people(view: View<'_>) -> String {
    let rules = view.rules();
    let lord = view.lord();
    let population = &lord.economy.population;
    let mut after_a_week = population.clone();
    let damage = after_a_week.bear_tax(rules);
    let weeks_of_grace = lord.economy.weeks_of_grace(rules, lord.heroes);

    let mut text = heading("People");
    text += &item(&format!(
        "{} people pay a tax of {} a head. Tax runs from {} to {}.",
        population.people(),
        population.tax,
        rules.people.least_tax,
        rules.people.most_tax
    ));
    text += &item(&format!(
        "Mood {}, reputation {}. After a week of this tax: mood {}, reputation {}, {} people.",
        population.mood,
        population.reputation,
        after_a_week.mood,
        after_a_week.reputation,
        after_a_week.people()
    ));
    text += &item(&format!(
        "They flee below a mood of {}, and a tax above {} eats into their wealth.",
        rules.people.flight_mood, rules.people.bearable_tax
    ));
    text += &item(&format!("Your name puts off wages for {}.", counted(weeks_of_grace, "week")));
    if damage.people_fled > 0 || damage.settlements_ruined > 0 {
        let ruined = counted(damage.settlements_ruined, "settlement");
        text += &item(&format!("At this tax {} will flee, and {ruined} be ruined.", damage.people_fled));
    }
    text
}
