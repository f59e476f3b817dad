//! A ruleset whose fair prices are known: every kind has the same figures, and costs 40.

use super::Sandbox;

pub const KINDS: [(&str, &str); 6] =
    [("Ant", "Red"), ("Bee", "Red"), ("Cat", "Red"), ("Dog", "Blue"), ("Elk", "Blue"), ("Fox", "Blue")];

/// Greedy's games are quick, and it favours none of these kinds.
pub const MIRROR: &str = "--rules mirror.toml --pilot greedy";

pub fn mirror_text() -> String {
    let kinds = KINDS.map(|(name, race)| {
        format!(
            "\n# The {name}\n[[units]]\nname = \"{name}\"\nrace = \"{race}\"\nprice = 40 # in gold\n\
             health = 60\nattack = 12\narmor = 1\nrange = 16\nstamina = 2\nstock = 1000\n"
        )
    });
    let heroes = ["Sage", "Seer"].map(|name| {
        format!(
            "\n[[heroes]]\nname = \"{name}\"\nhealth = 800\nattack = 900\narmor = 0\nrange = 16\nstamina = 2\n\
             mana = 0\nmana_regen_percent = 0\ncrit_percent = 0\n"
        )
    });
    let settings = "format = 1\n[battle]\nwidth = 12\nheight = 10\ngold = 4000\norders_per_turn = 1\nmax_rounds = 100\n\
                    limit_margin_percent = 10\nfriendly_fire = true\n[progress]\nwin_gold = 500\nloss_gold = 200\n\
                    first_level_experience = 50\nlevel_growth_percent = 150\ncrit_per_point = 5\nmana_per_point = 10\n";
    [settings, &kinds.concat(), &heroes.concat()].concat()
}

impl Sandbox {
    pub fn with_mirror() -> Self {
        let sandbox = Self::new();
        sandbox.write("mirror.toml", mirror_text());
        sandbox
    }
}

pub fn number(row: &std::collections::BTreeMap<String, String>, column: &str) -> f64 {
    row[column].parse().unwrap()
}
