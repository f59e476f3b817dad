//! Figures as the manual writes them.

use crate::games::realm::engine::rules::{Resource, Resources};

/// "12,500"
pub(super) fn with_commas(number: i64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", with_commas(number / 1000), number % 1000) }
}

/// "12.5", to two decimals at most.
pub(super) fn decimal(hundredths: i64) -> String {
    let fraction = format!(".{:02}", hundredths % 100);
    with_commas(hundredths / 100) + fraction.trim_end_matches('0').trim_end_matches('.')
}

pub(super) fn in_words(number: i64) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    words.get(number as usize).map_or_else(|| with_commas(number), |&word| word.into())
}

fn fraction_name(parts: i64) -> Option<String> {
    let names = [(2, "half"), (3, "a third"), (4, "a quarter"), (5, "a fifth"), (10, "a tenth"), (20, "a twentieth")];
    names.into_iter().find(|&(named, _)| named == parts).map(|(_, name)| name.into())
}

/// "a fifth" for 5, and "1/7" for 7.
pub(super) fn one_part_in(parts: i64) -> String {
    fraction_name(parts).unwrap_or_else(|| format!("1/{parts}"))
}

/// "a quarter" for 25, and "30%" for 30.
pub(super) fn share(percent: i64) -> String {
    let name = if percent > 0 && 100 % percent == 0 { fraction_name(100 / percent) } else { None };
    name.unwrap_or_else(|| format!("{percent}%"))
}

/// "1 in 12" for 2 out of 24.
pub(super) fn chance(count: i64, out_of: i64) -> String {
    if count > 0 && out_of % count == 0 { format!("1 in {}", out_of / count) } else { format!("{count} in {out_of}") }
}

/// "5 ore, 1 gem": all of a cost but its gold.
pub(super) fn wares(cost: &Resources) -> String {
    let wares = cost.entries().filter(|&(resource, _)| resource != Resource::Gold).map(|(resource, amount)| {
        let name = if amount == 1 { resource.key().trim_end_matches('s') } else { resource.key() };
        format!("{} {name}", with_commas(amount))
    });
    wares.collect::<Vec<_>>().join(", ")
}

/// A row of a table.
pub(super) fn row(cells: &[String]) -> String {
    let cells = cells.iter().map(|cell| if cell.is_empty() { " |".into() } else { format!(" {cell} |") });
    format!("|{}", cells.collect::<String>())
}
