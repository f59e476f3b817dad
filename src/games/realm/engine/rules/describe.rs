//! Scripts and bonuses in words, for refusals, screens and programs alike.

use super::script::{AmountRange, Script, ScriptCondition, ScriptEffect, Trade, Until};
use super::{ArtifactClass, Bonus, Bonuses, PublicRules, Resources};
use crate::core::prose::{counted, listed};
use crate::games::battle::engine::UnitId;

impl Bonus {
    pub(crate) fn text(self, amount: i64) -> String {
        let percent = |of: &str| format!("{amount:+}% {of}");
        match self {
            Bonus::MeleePercent => percent("melee force"),
            Bonus::ShootingPercent => percent("shooting force"),
            Bonus::HealthPercent => percent("troop health"),
            Bonus::SpellPercent => percent("spell damage"),
            Bonus::MovementPercent => percent("movement"),
            Bonus::HuntingPercent => percent("food from a hunt"),
            Bonus::ExperiencePercent => percent("experience"),
            Bonus::GrowthPercent => percent("recruits at the castle"),
            Bonus::StunResistance => percent("resistance to stun"),
            Bonus::ManaRecovery => format!("mana returns at {amount} an hour"),
            Bonus::ManaPerHour => format!("+{amount} mana an hour"),
            Bonus::DailyGold => format!("+{amount} gold a day"),
            Bonus::Persuasion => format!("wages can wait {} longer", counted(amount, "week")),
            Bonus::Movement => format!("+{amount} movement a day on land"),
            Bonus::SeaMovement => format!("+{amount} movement a day at sea"),
            Bonus::Stamina => format!("+{} in battle", counted(amount, "step")),
            Bonus::Range => format!("+{amount} range for shooters"),
            Bonus::Dread => format!("-{amount} enemy morale"),
            Bonus::Misfortune => format!("-{amount} enemy luck"),
            Bonus::SpellWard => format!("-{amount}% damage from spells"),
            Bonus::SpellTurns => format!("spells last {} longer", counted(amount, "turn")),
            Bonus::FirstAidPercent => format!("{amount}% of the fallen recover"),
            Bonus::RaisingPercent => format!("{amount}% of the slain rise to serve"),
            Bonus::BargainPercent => format!("-{amount}% for recruits on the map"),
            Bonus::Tactics => format!("melee troops start {} forward", counted(amount, "cell")),
            Bonus::SpellLevel => format!("learns spells {} higher", counted(amount, "level")),
            Bonus::Spellbook => "a spellbook".into(),
            Bonus::Seamanship => "no losses in a whirlpool".into(),
            _ => format!("{amount:+} {}", self.title()),
        }
    }
}

impl Bonuses {
    pub(crate) fn text(&self) -> String {
        self.entries().map(|(bonus, amount)| bonus.text(amount)).collect::<Vec<_>>().join(", ")
    }
}

impl AmountRange {
    fn text(self) -> String {
        if self.least == self.most { self.least.to_string() } else { format!("{} to {}", self.least, self.most) }
    }
}

impl Until {
    pub(crate) fn name(self) -> &'static str {
        if self == Until::Week { "week" } else { "battle" }
    }

    pub(crate) fn text(self) -> &'static str {
        if self == Until::Week { "until the week ends" } else { "until the next battle" }
    }
}

impl ScriptCondition {
    fn text(&self, rules: &PublicRules) -> String {
        let mut parts = Vec::new();
        if self.level > 0 {
            parts.push(format!("level {}", self.level));
        }
        if let Some((skill, grade)) = self.skill {
            parts.push(format!("{} {grade}", rules.skills.name(skill)));
        }
        for (noun, numbers) in [("weekday", &self.weekdays), ("week", &self.weeks)] {
            if !numbers.is_empty() {
                parts.push(format!("{noun} {}", listed(numbers.iter().map(u32::to_string), "or")));
            }
        }
        if !self.alignments.is_empty() {
            parts.push(format!("a lord who is {}", listed(&self.alignments, "or")));
        }
        if self.has_key {
            parts.push("the key of its colour".into());
        }
        if let Some(artifact) = self.artifact {
            parts.push(format!("the {}", rules.artifacts.name(artifact)));
        }
        parts.extend(self.troops.iter().map(|&(unit, count)| format!("{count} {}", rules.battle[unit].name)));
        listed(parts, "and")
    }
}

impl Script {
    /// What its conditions ask for.
    pub(crate) fn needs_text(&self, rules: &PublicRules) -> String {
        self.when.iter().map(|condition| condition.text(rules)).collect::<Vec<_>>().join(", or ")
    }

    pub(crate) fn text(&self, rules: &PublicRules) -> String {
        let mut parts: Vec<String> = self.effects.iter().map(|effect| effect.text(rules)).collect();
        if !self.outcomes.is_empty() {
            parts.push(format!("by chance ({})", self.outcomes_text(rules)));
        }
        parts.extend(self.steps.iter().map(|step| step.text(rules)));
        if !self.offers.is_empty() {
            let offers: Vec<String> = self.offers.iter().map(|offer| offer.text(rules)).collect();
            parts.push(format!("a choice of ({})", offers.join("; ")));
        }
        let mut text = if parts.is_empty() { "nothing".into() } else { parts.join(", ") };
        if self.has_cost() {
            text += &format!(" for {}", self.cost.text());
        }
        if !self.when.is_empty() {
            text += &format!(" with {}", self.needs_text(rules));
        }
        if let Some(otherwise) = self.otherwise.as_ref().filter(|script| !script.is_blank()) {
            text += &format!(", or else {}", otherwise.text(rules));
        }
        text
    }

    fn outcomes_text(&self, rules: &PublicRules) -> String {
        let with_chance = |outcome: &Script| format!("{}% {}", self.chance_percent(outcome), outcome.text(rules));
        self.outcomes.iter().map(with_chance).collect::<Vec<_>>().join("; ")
    }
}

/// A chart of more terrains than this does not name them.
const MOST_NAMED_TERRAINS: usize = 3;

/// Names the only thing in a pool, or else describes the pool.
fn pool_text<T: Copy>(pool: &[T], one: impl Fn(T) -> String, many: impl FnOnce() -> String) -> String {
    if let [only] = pool { one(*only) } else { many() }
}

impl ScriptEffect {
    pub(crate) fn text(&self, rules: &PublicRules) -> String {
        let unit = |unit: UnitId| &rules.battle[unit].name;
        match self {
            ScriptEffect::Keepers(stacks) => {
                let stacks = stacks.iter().map(|&(kind, count)| format!("{} {}", count.text(), unit(kind)));
                format!("kept by {}", listed(stacks, "and"))
            }
            ScriptEffect::Yields(resources) => format!("{} a day", resources.text()),
            ScriptEffect::Gives(pool, amount) => {
                format!("{} {}", amount.text(), listed(pool.iter().map(|resource| resource.key()), "or"))
            }
            ScriptEffect::Teaches(lesson) => lesson.text(),
            ScriptEffect::Experience(amount) => format!("{amount} experience"),
            ScriptEffect::Level => "a level's experience".into(),
            ScriptEffect::Artifact { pool, .. } => pool_text(
                pool,
                |artifact| format!("the {}", rules.artifacts.name(artifact)),
                || format!("a {} artifact", rules.artifacts[pool[0]].class.name()),
            ),
            ScriptEffect::Machine(machine) => format!("the {}", rules.machines.name(*machine)),
            ScriptEffect::Building(project) => format!("the {} for your castle", rules.projects.name(*project)),
            ScriptEffect::Joins(kind, count) => format!("{count} {}", unit(*kind)),
            ScriptEffect::Upgrades(kind) => format!("a free upgrade of every {}", unit(*kind)),
            ScriptEffect::Lures(percent) => format!("{percent}% of each stack die, for their health in experience"),
            ScriptEffect::Spell(pool) => pool_text(
                pool,
                |spell| format!("the spell {} (level {})", rules.spell_name(spell), rules.rank(spell).level),
                || match rules.rank(pool[0]).level {
                    level if pool.iter().all(|&spell| rules.rank(spell).level == level) => {
                        format!("a spell of level {level}")
                    }
                    _ => "a spell".into(),
                },
            ),
            ScriptEffect::Skill { pool, .. } => {
                pool_text(pool, |skill| format!("the skill {}", rules.skills.name(skill)), || "a skill".into())
            }
            ScriptEffect::Mana(percent) => format!("mana to {percent}% of its full"),
            ScriptEffect::Blesses(gift, until) => format!("{} {}", gift.text(), until.text()),
            ScriptEffect::Movement(points) => format!("+{points} movement today"),
            ScriptEffect::Halts => "an end to the day's march".into(),
            ScriptEffect::Reveals { radius, around: None } => format!("a view of {radius} cells around"),
            ScriptEffect::Reveals { radius, around: Some(kind) } => {
                format!("a view of {radius} cells around each {}", rules.objects.name(*kind))
            }
            ScriptEffect::Charts(terrains) if terrains.len() > MOST_NAMED_TERRAINS => "a chart of the land".into(),
            ScriptEffect::Charts(terrains) => {
                format!("a chart of all {}", listed(terrains.iter().map(|&id| rules.terrains.name(id)), "and"))
            }
            ScriptEffect::Shrouds(radius) => format!("darkness for the enemy, {radius} cells around"),
            ScriptEffect::Spies { is_full } => format!("{}news of the enemy", if *is_full { "full " } else { "" }),
            ScriptEffect::Rumour => "the week's rumour".into(),
            ScriptEffect::Clue => "a clue to where to Dig".into(),
            ScriptEffect::Key => "the key of its colour".into(),
            ScriptEffect::Says(pool) => {
                pool_text(pool, |said| format!("\"{}\"", rules.messages[said as usize]), || "a message".into())
            }
            ScriptEffect::Frees(pool) => {
                pool_text(pool, |class| format!("a freed {}", rules.battle[class].name), || "a freed hero".into())
            }
            ScriptEffect::Boat => "a boat".into(),
            ScriptEffect::Recalls => "a way home".into(),
            ScriptEffect::Teleports { to, toll } => {
                let toll = (*toll > 0).then(|| format!(", which drowns {toll}% of the weakest stack"));
                format!("a way to a {} of its colour{}", rules.objects.name(*to), toll.unwrap_or_default())
            }
            ScriptEffect::Trades(trade) => trade.text(rules),
        }
    }
}

impl Trade {
    fn text(&self, rules: &PublicRules) -> String {
        let priced = |resources: &Resources| {
            listed(resources.entries().map(|(resource, price)| format!("{} {price}", resource.key())), "and")
        };
        match self {
            Trade::Recruits(pools) => {
                let kind =
                    |pool: &Vec<UnitId>| pool_text(pool, |unit| rules.battle[unit].name.clone(), || "some kind".into());
                format!("recruits of {} each week", listed(pools.iter().map(kind), "and"))
            }
            Trade::Drills(rates) => {
                format!("upgrades at {}% of their price, by tier", rates.map(|rate| rate.to_string()).join("/"))
            }
            Trade::Hires => "heroes for hire".into(),
            Trade::Resources(prices) => format!("resources for gold ({})", priced(prices)),
            Trade::BuysTroops(percent, rates) => {
                format!("{percent}% of their price for troops, in gold or in kind ({})", priced(rates))
            }
            Trade::TakesArtifacts(experience) => {
                let classes = ArtifactClass::ALL.into_iter().zip(experience).filter(|&(_, &amount)| amount > 0);
                let classes = classes.map(|(class, amount)| format!("{} {amount}", class.name()));
                format!("experience for artifacts ({})", listed(classes, "and"))
            }
            Trade::TakesTroops => "experience for troops".into(),
        }
    }
}
