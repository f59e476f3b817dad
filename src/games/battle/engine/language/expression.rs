//! A clause's numbers and tests, as trees.

use super::vocabulary::{Fact, PieceRole, Property, Quality};
use super::{Argument, WordSource};

/// A test is 1 where it holds, and 0 where it does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expression {
    Number(i64),
    /// By its index among the definition's.
    Parameter(usize),
    Fact(Fact),
    Property(PieceRole, Property),
    Is(PieceRole, Quality),
    HasTag(PieceRole, WordSource),
    /// Whether the spell, ability or status that is at work has a tag.
    CauseHasTag(WordSource),
    Not(Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
    Add,
    Subtract,
    Multiply,
    Divide,
    PercentOf,
    Min,
    Max,
    Remainder,
    Roll,
}

impl Operator {
    pub(crate) fn gives_test(self) -> bool {
        use Operator::*;
        matches!(self, Or | And | Less | AtMost | Equal | Unequal | AtLeast | Greater)
    }

    /// Nothing overflows, and dividing by 0 gives 0. A roll gives its middle.
    #[inline]
    pub(crate) fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Or => (left != 0 || right != 0).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Greater => (left > right).into(),
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left.checked_div(right).unwrap_or(0),
            Self::PercentOf => left.saturating_mul(right) / 100,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Remainder => left.checked_rem(right).unwrap_or(0),
            Self::Roll => left.midpoint(right),
        }
    }
}

impl Expression {
    pub(super) fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    pub(crate) fn is_test(&self) -> bool {
        match self {
            Self::Number(_) | Self::Parameter(_) | Self::Property(..) => false,
            Self::Is(..) | Self::HasTag(..) | Self::CauseHasTag(_) | Self::Not(_) => true,
            Self::Fact(fact) => fact.is_test(),
            Self::Binary(operator, _) => operator.gives_test(),
        }
    }

    /// Its value, if that depends only on the arguments and on the facts that are `known`.
    pub(crate) fn constant(&self, arguments: &[Argument], known: &[(Fact, i64)]) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Parameter(index) => Some(arguments[*index].number()),
            Self::Fact(wanted) => known.iter().find(|(fact, _)| fact == wanted).map(|&(_, value)| value),
            Self::Binary(operator, operands) if *operator != Operator::Roll => {
                let [left, right] = operands.each_ref().map(|operand| operand.constant(arguments, known));
                Some(operator.apply(left?, right?))
            }
            _ => None,
        }
    }

    /// Gives itself and each of its parts.
    pub(crate) fn for_each_part<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Not(inner) => inner.for_each_part(visit),
            Self::Binary(_, operands) => operands.iter().for_each(|operand| operand.for_each_part(visit)),
            _ => {}
        }
    }
}

impl Argument {
    #[inline]
    pub(crate) fn number(&self) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Word(_) => unreachable!("an argument has its parameter's type"),
        }
    }
}
