//! A clause's numbers and tests in words.

use super::{ClauseWriter, possessive, spoken};
use crate::core::prose::counted;
use crate::games::battle::engine::language::WordSource;
use crate::games::battle::engine::language::expression::{Expression, Operator};
use crate::games::battle::engine::language::vocabulary::{Fact, Keyword, PieceRole, Property, Quality};

impl ClauseWriter<'_> {
    pub(super) fn constant(self, expression: &Expression) -> Option<i64> {
        expression.constant(self.arguments, self.known)
    }

    /// Such as "3 turns".
    pub(super) fn quantity(self, expression: &Expression, noun: &str) -> String {
        match self.constant(expression) {
            Some(count) => counted(count, noun),
            None => format!("{} {noun}s", self.operand(expression)),
        }
    }

    /// Such as "+3" or "-50".
    pub(super) fn signed(self, expression: &Expression) -> String {
        match (self.constant(expression), expression) {
            (Some(number), _) => format!("{number:+}"),
            (None, Expression::Binary(Operator::Subtract, operands)) if operands[0] == Expression::Number(0) => {
                format!("-{}", self.operand(&operands[1]))
            }
            (None, _) => format!("+{}", self.operand(expression)),
        }
    }

    /// A number that other words can stand beside.
    pub(super) fn operand(self, expression: &Expression) -> String {
        let text = self.number(expression);
        if self.constant(expression).is_some() { text } else { format!("({text})") }
    }

    pub(super) fn number(self, expression: &Expression) -> String {
        if let Some(number) = self.constant(expression) {
            return number.to_string();
        }
        match expression {
            Expression::Fact(fact) => fact_words(*fact).into(),
            Expression::Property(who, property) => {
                format!("{} {}", possessive(self.piece(*who)), property_words(*property))
            }
            Expression::Binary(operator, operands) => self.arithmetic(*operator, operands),
            _ => unreachable!("what is left is a test or a constant"),
        }
    }

    fn arithmetic(self, operator: Operator, operands: &[Expression; 2]) -> String {
        let needs_brackets = |inner| {
            use Operator::*;
            !matches!((inner, operator), (Add, Add) | (Multiply, Multiply | Add | Subtract) | (_, Roll))
        };
        let [left, right] = operands.each_ref().map(|operand| match operand {
            Expression::Binary(inner, _) if needs_brackets(*inner) => self.operand(operand),
            _ => self.number(operand),
        });
        match operator {
            Operator::Add => format!("{left} + {right}"),
            Operator::Subtract if left == "0" => format!("-{right}"),
            Operator::Subtract => format!("{left} - {right}"),
            Operator::Multiply => format!("{left} x {right}"),
            Operator::Divide => format!("{left} / {right}"),
            Operator::PercentOf if left == "100" => right,
            Operator::PercentOf => format!("{left}% of {right}"),
            Operator::Min => format!("the lesser of {left} and {right}"),
            Operator::Max => format!("the greater of {left} and {right}"),
            Operator::Remainder => format!("the remainder of {left} / {right}"),
            Operator::Roll => format!("a roll from {left} to {right}"),
            _ => unreachable!("the other operators give tests"),
        }
    }

    /// ", if …", or nothing.
    pub(super) fn condition(self, test: Option<&Expression>) -> String {
        test.map(|test| format!(", if {}", self.test(test, true))).unwrap_or_default()
    }

    /// The words for a test that `holds`, or for its opposite.
    fn test(self, test: &Expression, holds: bool) -> String {
        let not = if holds { "" } else { "not " };
        match test {
            Expression::Not(inner) => self.test(inner, !holds),
            Expression::Fact(fact) => format!("{not}{}", fact_words(*fact)),
            Expression::Is(who, quality) => format!("{} is {not}{}", self.piece(*who), self.quality(*quality)),
            Expression::HasTag(who, tag) => self.tag_test(self.piece(*who), tag, holds),
            Expression::CauseHasTag(tag) => format!("the cause is {not}{}", self.word(tag)),
            Expression::Binary(operator @ (Operator::And | Operator::Or), operands) => {
                let [left, right] = operands.each_ref().map(|operand| match operand {
                    Expression::Binary(inner @ (Operator::And | Operator::Or), _) if inner != operator => {
                        format!("({})", self.test(operand, holds))
                    }
                    _ => self.test(operand, holds),
                });
                format!("{left} {} {right}", if (*operator == Operator::And) == holds { "and" } else { "or" })
            }
            Expression::Binary(operator, operands) => {
                let [left, right] = operands.each_ref().map(|operand| self.number(operand));
                format!("{left} is {}{right}", comparison_words(*operator)[usize::from(!holds)])
            }
            _ => unreachable!("what is left is a number"),
        }
    }

    /// A piece "has" an ability or a status, and "is" any other tag.
    fn tag_test(self, piece: &str, tag: &WordSource, holds: bool) -> String {
        let word = self.word(tag);
        if tag.word(self.arguments).status.is_some() {
            return format!("{piece} {} the status {word}", if holds { "has" } else { "lacks" });
        }
        let verb = match (self.rules.is_ability_name(tag.word(self.arguments).tag.key), holds) {
            (true, true) => "has",
            (true, false) => "lacks",
            (false, true) => "is",
            (false, false) => "is not",
        };
        format!("{piece} {verb} {word}")
    }

    pub(super) fn word(self, source: &WordSource) -> String {
        spoken(&source.word(self.arguments).tag.text)
    }

    fn quality(self, quality: Quality) -> &'static str {
        match quality {
            Quality::Itself => self.owner_as_object(),
            Quality::Other => self.piece(PieceRole::Other),
            Quality::Friend => "a friend",
            Quality::Enemy => "an enemy",
            Quality::Hero => "a hero",
            Quality::Stack => "a stack",
            Quality::Shooter => "a shooter",
            _ => quality.name(),
        }
    }
}

/// For a comparison, and for its opposite.
fn comparison_words(operator: Operator) -> [&'static str; 2] {
    match operator {
        Operator::Less => ["under ", "at least "],
        Operator::AtMost => ["at most ", "over "],
        Operator::AtLeast => ["at least ", "under "],
        Operator::Greater => ["over ", "at most "],
        Operator::Unequal => ["not ", ""],
        _ => ["", "not "],
    }
}

fn fact_words(fact: Fact) -> &'static str {
    match fact {
        Fact::Round => "the round",
        Fact::Distance => "the distance",
        Fact::Dealt => "the damage",
        Fact::Lost => "the health lost",
        Fact::Killed => "the number killed",
        Fact::Cost => "the mana spent",
        Fact::Strength => "the status's strength",
        Fact::Power => "the spell's power",
        Fact::Turns => "the spell's turns",
        Fact::Melee => "in melee",
        Fact::Shot => "by a shot",
        Fact::Spell => "by a spell",
        Fact::Retaliation => "in a retaliation",
        Fact::Attacking => "on the attack",
    }
}

fn property_words(property: Property) -> &'static str {
    match property {
        Property::FullCount => "full count",
        Property::Health => "health per creature",
        Property::Pool => "health left",
        Property::FullPool => "full health",
        Property::Missing => "missing health",
        Property::MinDamage => "least damage",
        Property::MaxDamage => "most damage",
        Property::Shots => "shots left",
        Property::Steps => "steps this turn",
        Property::Dead => "number of dead",
        Property::Friends => "number of friends",
        Property::Enemies => "number of enemies",
        Property::AdjacentFriends => "number of adjacent friends",
        Property::AdjacentEnemies => "number of adjacent enemies",
        _ => property.name(),
    }
}
