//! Where a lord's gold came from and went, week by week.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Income {
    Castle,
    Mines,
    Tax,
    Venues,
    Exports,
    Sales,
    Finds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expense {
    Upkeep,
    Building,
    Army,
    Purchases,
}

impl Income {
    pub(crate) const NAMES: [&str; 7] = ["castle", "mines", "tax", "venues", "exports", "sales", "finds"];
}

impl Expense {
    pub(crate) const NAMES: [&str; 4] = ["upkeep", "building", "army", "purchases"];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Week {
    pub(crate) gold_start: i64,
    /// By [`Income`].
    pub(crate) income: [i64; 7],
    /// By [`Expense`].
    pub(crate) expenses: [i64; 4],
    /// Both are read off the lord when the week closes, not summed from the rest.
    pub(crate) gold_end: i64,
    pub(crate) army_worth: i64,
}

impl Week {
    pub(crate) fn total_income(&self) -> i64 {
        self.income.iter().sum()
    }

    pub(crate) fn upkeep(&self) -> i64 {
        self.expenses[Expense::Upkeep as usize]
    }

    pub(crate) fn other_spending(&self) -> i64 {
        self.expenses.iter().sum::<i64>() - self.upkeep()
    }
}
