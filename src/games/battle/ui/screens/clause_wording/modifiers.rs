//! A clause that changes a figure, in words.

use super::{ClauseWriter, possessive};
use crate::games::battle::engine::language::Modifier;
use crate::games::battle::engine::language::vocabulary::{Change, Figure, Keyword, TargetGroup};

/// No round holds so many strikes.
const AS_GOOD_AS_UNLIMITED: i64 = 1000;

impl ClauseWriter<'_> {
    pub(super) fn modifier(self, modifier: &Modifier) -> String {
        let change = match self.permission(modifier) {
            Some(words) if modifier.targets.whom == TargetGroup::Itself => format!("{} {words}", self.owner),
            Some(words) => format!("{} {words}", self.targets(&modifier.targets)),
            None => match modifier.targets.whom {
                TargetGroup::Itself => self.change(modifier),
                TargetGroup::Other => format!("{} {}", possessive(self.other), self.change(modifier)),
                _ => format!("{} for {}", self.change(modifier), self.targets(&modifier.targets)),
            },
        };
        change + &self.condition(modifier.targets.test.as_ref())
    }

    /// "can fly" or "cannot hit back", for a change that comes to that.
    fn permission(self, modifier: &Modifier) -> Option<String> {
        let is_switch = modifier.figure.is_switch();
        let is_retaliations = modifier.figure == Figure::Retaliations;
        let verb = if is_switch { figure_words(modifier.figure) } else { "hit back" };
        match (modifier.change, self.constant(&modifier.amount)?) {
            (Change::Set | Change::AtMost, ..=0) if is_switch || is_retaliations => Some(format!("cannot {verb}")),
            (Change::Set | Change::AtLeast | Change::By, 1..) if is_switch => Some(format!("can {verb}")),
            (Change::By, ..=-1) if is_switch => Some(format!("cannot {verb}")),
            (Change::By, 1) if modifier.figure == Figure::Strikes => Some("can strike once more in each attack".into()),
            (Change::Set | Change::AtLeast | Change::By, AS_GOOD_AS_UNLIMITED..) if is_retaliations => {
                Some("can hit back any number of times".into())
            }
            _ => None,
        }
    }

    fn change(self, Modifier { figure, change, amount, .. }: &Modifier) -> String {
        let name = if figure.is_switch() { figure.name() } else { figure_words(*figure) };
        let unit = if matches!(figure, Figure::FarShot | Figure::CloseShot | Figure::Resistance) { "%" } else { "" };
        let value = if unit.is_empty() { self.number(amount) } else { self.operand(amount) };
        match change {
            Change::By => format!("{name} {}{unit}", self.signed(amount)),
            Change::Percent => format!("{name} {}%", self.signed(amount)),
            Change::Set => format!("{name} becomes {value}{unit}"),
            Change::AtLeast => format!("{name} at least {value}{unit}"),
            Change::AtMost => format!("{name} at most {value}{unit}"),
        }
    }
}

/// A noun, or for a switch what it lets a piece do.
fn figure_words(figure: Figure) -> &'static str {
    match figure {
        Figure::MinDamage => "least damage",
        Figure::MaxDamage => "most damage",
        Figure::Strikes => "strikes in an attack",
        Figure::Retaliations => "retaliations in a round",
        Figure::FarShot => "damage of a far shot",
        Figure::CloseShot => "damage in melee",
        Figure::DamageDealt => "damage dealt",
        Figure::DamageTaken => "damage taken",
        Figure::Resistance => "chance to resist",
        Figure::FirstStrike => "hit back before being struck",
        Figure::Flying => "fly",
        Figure::CanAct => "act",
        Figure::CanMove => "move",
        Figure::CanAttack => "attack",
        Figure::CanCast => "cast",
        Figure::CanShootEngaged => "shoot with an enemy adjacent",
        Figure::CanBeTargeted => "be aimed at",
        _ => figure.name(),
    }
}
