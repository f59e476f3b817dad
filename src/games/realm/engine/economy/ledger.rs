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
    /// The lord's share of its adventurers' spoils and of what they spend.
    Adventurers,
    Refunds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expense {
    Upkeep,
    Building,
    Army,
    Purchases,
    Bounties,
    Raids,
}

impl Income {
    pub(crate) const NAMES: [&str; 9] =
        ["castle", "mines", "tax", "venues", "exports", "sales", "finds", "adventurers", "refunds"];
}

impl Expense {
    pub(crate) const NAMES: [&str; 6] = ["upkeep", "building", "army", "purchases", "bounties", "raids"];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LedgerWeek {
    pub(crate) gold_start: i64,
    /// By [`Income`].
    pub(crate) income: [i64; Income::NAMES.len()],
    /// By [`Expense`].
    pub(crate) expenses: [i64; Expense::NAMES.len()],
    /// This and `army_worth` are measured when the week closes, so they are a check on the sums above.
    pub(crate) gold_end: i64,
    pub(crate) army_worth: i64,
}

impl LedgerWeek {
    pub(super) fn starting_with(gold: i64) -> Self {
        Self { gold_start: gold, ..Self::default() }
    }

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
