//! What spies report of the other lord.

use crate::games::realm::engine::economy::Accounts;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Intelligence {
    pub(crate) day: u32,
    pub(crate) gold: i64,
    pub(crate) army_worth: i64,
    pub(crate) worth: i64,
    pub(crate) heroes: usize,
    pub(crate) mines: usize,
    pub(crate) buildings: usize,
    /// Only the best spies know these.
    pub(crate) secrets: Option<Secrets>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Secrets {
    pub(crate) daily_gold: i64,
    pub(crate) stock: String,
    pub(crate) highest_level: u32,
    pub(crate) strongest_army: Vec<String>,
}

impl Intelligence {
    /// A report without secrets. `pledged_gold` is what that lord has in open bounties.
    pub(crate) fn about(accounts: Accounts<'_>, pledged_gold: i64, day: u32) -> Self {
        let Accounts { rules, economy, heroes, objects } = accounts;
        let holdings = objects.sites().filter(|site| site.owner == Some(heroes.side));
        Self {
            day,
            gold: economy.gold(),
            army_worth: accounts.army_worth(),
            worth: accounts.worth(pledged_gold),
            heroes: heroes.len(),
            mines: holdings.filter(|site| site.is(rules, |object| object.is_mine)).count(),
            buildings: economy.projects.len(),
            secrets: None,
        }
    }
}

impl Secrets {
    pub(super) fn of(accounts: Accounts<'_>) -> Self {
        let strongest_army = accounts.armies().max_by_key(|army| army.worth(accounts.rules));
        Self {
            daily_gold: accounts.daily_income().gold(),
            stock: accounts.economy.stock.text(),
            highest_level: accounts.heroes.iter().map(|hero| hero.level).max().unwrap_or(0),
            strongest_army: strongest_army.map(|army| army.texts(accounts.rules)).unwrap_or_default(),
        }
    }
}
