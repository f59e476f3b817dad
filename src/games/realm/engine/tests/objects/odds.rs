//! Checking many seeded draws against a table of odds.

use std::collections::BTreeSet;

const DRAWS: u64 = 1000;

/// Patterns, each with its weight.
pub(super) type Odds<'a> = &'a [(u64, &'a str)];

fn words(text: &str) -> Vec<&str> {
    text.split([' ', ',']).filter(|word| !word.is_empty()).collect()
}

fn range(word: &str) -> Option<(i64, i64)> {
    let (least, most) = word.split_once('-')?;
    least.parse().ok().zip(most.parse().ok())
}

/// A word of a pattern may be a range, as "3-6", or a choice, as "wood|ore".
pub(super) fn fits(pattern: &str, text: &str) -> bool {
    let pattern = words(pattern);
    let text = words(text);
    let fits = |(wanted, word): (&&str, &&str)| match range(wanted) {
        Some((least, most)) => word.parse().is_ok_and(|number| (least..=most).contains(&number)),
        None => wanted.split('|').any(|choice| choice == *word),
    };
    pattern.len() == text.len() && pattern.iter().zip(&text).all(fits)
}

/// Every draw fits a row, each row comes up within four standard deviations of its share, and its ranges and
/// choices are used to their ends.
#[track_caller]
pub(super) fn assert_odds(what: &str, rows: Odds<'_>, draw: impl Fn(u64) -> String) {
    let draws: Vec<String> = (0..DRAWS).map(draw).collect();
    let stray = draws.iter().find(|text| !rows.iter().any(|row| fits(row.1, text)));
    assert_eq!(stray, None, "{what}");
    let whole: u64 = rows.iter().map(|row| row.0).sum();
    for &(weight, pattern) in rows {
        let hits: Vec<Vec<&str>> = draws.iter().filter(|text| fits(pattern, text)).map(|text| words(text)).collect();
        // Both are in units of 1 / whole, squared.
        let miss = (hits.len() as u64 * whole).abs_diff(DRAWS * weight).pow(2);
        let variance = DRAWS * weight * (whole - weight);
        assert!(miss <= 16 * variance, "{what}: {} of {pattern}", hits.len());
        for (place, wanted) in words(pattern).into_iter().enumerate() {
            let seen: BTreeSet<&str> = hits.iter().map(|hit| hit[place]).collect();
            let numbers = || seen.iter().map(|word| word.parse::<i64>().unwrap());
            let is_used = match range(wanted) {
                Some((least, most)) => {
                    let slack = (most - least) / 20;
                    numbers().min() <= Some(least + slack) && numbers().max() >= Some(most - slack)
                }
                None => seen == wanted.split('|').collect(),
            };
            assert!(is_used, "{what}: {wanted} came up as {seen:?}");
        }
    }
}
