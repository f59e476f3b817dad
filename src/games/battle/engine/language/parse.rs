//! Reading an expression from its text, by recursive descent. Its length is limited, and so its depth.

use super::expression::{Expression, Operator};
use super::read::NamedThings;
use super::vocabulary::{Fact, Keyword, PieceRole, Property, Quality};
use super::{Argument, Parameter, WordSource};
use crate::core::input::names::unknown;
use crate::core::input::text::{is_control, quoted};

const MOST_CHARS: usize = 300;
const CAUSE: &str = "cause";
const FUNCTIONS: [(&str, Operator); 4] =
    [("min", Operator::Min), ("max", Operator::Max), ("mod", Operator::Remainder), ("roll", Operator::Roll)];
/// Longer signs come before those that they start with.
const COMPARISONS: [(&str, Operator); 7] = [
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<", Operator::Less),
    (">", Operator::Greater),
    ("=", Operator::Equal),
];
const GRAMMAR_WORDS: [&str; 7] = ["and", "or", "not", "is", "has", "of", CAUSE];

type Parsed = Result<Expression, String>;

/// Whether the language has a meaning of its own for a name.
pub(super) fn is_reserved(name: &str) -> bool {
    let is_function = FUNCTIONS.iter().any(|(function, _)| *function == name);
    is_function
        || [&GRAMMAR_WORDS, PieceRole::NAMES, Fact::NAMES, Quality::NAMES].iter().any(|words| words.contains(&name))
}

/// What the names in a definition's clauses can mean.
#[derive(Clone, Copy)]
pub(super) struct Namespace<'a> {
    pub(super) parameters: &'a [Parameter],
    pub(super) things: &'a NamedThings,
    /// A spell's `power` and `turns` depend on its caster, so there they are facts.
    pub(super) is_of_spell: bool,
}

impl Namespace<'_> {
    pub(super) fn parse(self, text: &str) -> Parsed {
        if text.chars().count() > MOST_CHARS {
            return Err(format!("it is over {MOST_CHARS} characters long"));
        }
        if text.chars().any(|c| is_control(c) && !c.is_ascii_whitespace()) {
            return Err("it holds a control character".into());
        }
        let mut parser = Parser { rest: text.trim(), names: self };
        let expression = parser.alternatives()?;
        if parser.rest.is_empty() { Ok(expression) } else { Err(parser.expected("an operator, or the end")) }
    }

    /// A parameter that is a word, or else the word itself.
    pub(super) fn word(self, text: &str) -> WordSource {
        match self.parameter(&text.to_lowercase()) {
            Some((index, Argument::Word(_))) => WordSource::Parameter(index),
            _ => WordSource::Written(self.things.word(text)),
        }
    }

    fn parameter(&self, name: &str) -> Option<(usize, &Argument)> {
        let index = self.parameters.iter().position(|parameter| parameter.name == name)?;
        Some((index, &self.parameters[index].default))
    }
}

struct Parser<'a> {
    rest: &'a str,
    names: Namespace<'a>,
}

impl<'a> Parser<'a> {
    fn expected(&self, wanted: &str) -> String {
        if self.rest.is_empty() {
            format!("it ends where it needs {wanted}")
        } else {
            format!("it needs {wanted} at {}", quoted(self.rest))
        }
    }

    fn next_word(&self) -> &'a str {
        &self.rest[..self.rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(self.rest.len())]
    }

    fn skip(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }

    fn take_word(&mut self) -> &'a str {
        let word = self.next_word();
        self.skip(word.len());
        word
    }

    /// Reads a sign or a whole word, if it comes next.
    fn takes(&mut self, token: &str) -> bool {
        let is_word = token.starts_with(char::is_alphabetic);
        let is_next = if is_word { self.next_word().eq_ignore_ascii_case(token) } else { self.rest.starts_with(token) };
        if is_next {
            self.skip(token.len());
        }
        is_next
    }

    fn require(&mut self, token: &str) -> Result<(), String> {
        if self.takes(token) { Ok(()) } else { Err(self.expected(&quoted(token))) }
    }

    /// Operands with any of these operators between them, from left to right.
    fn chain(&mut self, operators: &[(&str, Operator)], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = operand(self)?;
        while let Some(&(token, operator)) = operators.iter().find(|(token, _)| self.takes(token)) {
            left = combine(token, operator, left, operand(self)?)?;
        }
        Ok(left)
    }

    fn alternatives(&mut self) -> Parsed {
        self.chain(&[("or", Operator::Or)], |parser| parser.chain(&[("and", Operator::And)], Self::negation))
    }

    fn negation(&mut self) -> Parsed {
        if !self.takes("not") {
            return self.chain(&COMPARISONS, Self::sum);
        }
        match self.negation()? {
            test if test.is_test() => Ok(Expression::Not(Box::new(test))),
            _ => Err("\"not\" takes a test, such as killed > 0, and no number".into()),
        }
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], |parser| {
            parser.chain(&[("*", Operator::Multiply), ("/", Operator::Divide)], Self::percentage)
        })
    }

    fn percentage(&mut self) -> Parsed {
        if self.takes("-") {
            return combine("-", Operator::Subtract, Expression::Number(0), self.percentage()?);
        }
        let percent = self.atom()?;
        if !self.takes("%") {
            return Ok(percent);
        }
        self.require("of").map_err(|fault| format!("{fault}, as in 50% of dealt; a plain percentage has no % sign"))?;
        combine("% of", Operator::PercentOf, percent, self.percentage()?)
    }

    fn atom(&mut self) -> Parsed {
        if self.takes("(") {
            let inner = self.alternatives()?;
            self.require(")")?;
            return Ok(inner);
        }
        if self.next_word().is_empty() {
            return Err(self.expected("a number or a name"));
        }
        let name = self.take_word().to_lowercase();
        if name.starts_with(|c: char| c.is_ascii_digit()) {
            let number = name.replace('_', "").parse().ok().filter(|_| !self.rest.starts_with('.'));
            return number.map(Expression::Number).ok_or("its numbers must be whole, of up to 18 digits".into());
        }
        if let Some(&(_, operator)) = FUNCTIONS.iter().find(|(function, _)| *function == name) {
            return self.call(&name, operator);
        }
        match PieceRole::named(&name) {
            Some(who) if self.takes(".") => self.property(who),
            Some(who) => self.tag_test(Some(who)),
            None if name == CAUSE => self.tag_test(None),
            None => self.variable(&name),
        }
    }

    fn call(&mut self, function: &str, operator: Operator) -> Parsed {
        self.require("(")?;
        let first = self.sum()?;
        self.require(",")?;
        let second = self.sum()?;
        self.require(")")?;
        combine(function, operator, first, second)
    }

    fn property(&mut self, who: PieceRole) -> Parsed {
        let name = self.take_word().to_lowercase();
        let property = Property::named(&name);
        let property = property.ok_or_else(|| unknown("property", &name, Property::NAMES.iter().copied()))?;
        Ok(Expression::Property(who, property))
    }

    /// Reads what follows a piece's name in `other is undead`, or without a piece what follows `cause`.
    fn tag_test(&mut self, who: Option<PieceRole>) -> Parsed {
        if !self.takes("is") && !self.takes("has") {
            return Err(self.expected("\"is\" or \"has\" and a tag, or a dot and a property"));
        }
        let is_negated = self.takes("not");
        let (text, is_quoted) = self.tag()?;
        let word = if is_quoted { WordSource::Written(self.names.things.word(text)) } else { self.names.word(text) };
        let test = match (who, Quality::named(&text.to_lowercase())) {
            (Some(who), Some(quality)) if !is_quoted => Expression::Is(who, quality),
            (Some(who), _) => Expression::HasTag(who, word),
            (None, _) => Expression::CauseHasTag(word),
        };
        Ok(if is_negated { Expression::Not(Box::new(test)) } else { test })
    }

    /// A word or a text in quotes, and whether it was in quotes.
    fn tag(&mut self) -> Result<(&'a str, bool), String> {
        let Some(quote) = self.rest.chars().next().filter(|c| matches!(c, '\'' | '"')) else {
            return if self.next_word().is_empty() {
                Err(self.expected("a tag"))
            } else {
                Ok((self.take_word(), false))
            };
        };
        let (text, _) = self.rest[1..].split_once(quote).ok_or("a quotation mark in it is not closed")?;
        self.skip(text.len() + 2);
        Ok((text, true))
    }

    fn variable(&self, name: &str) -> Parsed {
        match (self.names.parameter(name), Fact::named(name)) {
            (Some(_), Some(fact)) if self.names.is_of_spell => Ok(Expression::Fact(fact)),
            (Some((index, Argument::Number(_))), _) => Ok(Expression::Parameter(index)),
            (Some(_), _) => Err(format!("{name} is a word, so it goes after \"is\" or \"has\"")),
            (None, Some(Fact::Power | Fact::Turns)) => Err(format!("{name} is not among the parameters")),
            (None, Some(fact)) => Ok(Expression::Fact(fact)),
            (None, None) if Property::named(name).is_some() => Err(format!("say whose {name}, as in self.{name}")),
            (None, None) => {
                let parameters = self.names.parameters.iter().map(|parameter| parameter.name.as_str());
                Err(unknown("name", name, parameters.chain(PieceRole::NAMES.iter().chain(Fact::NAMES).copied())))
            }
        }
    }
}

/// Checks the operands' types, and works out at once what needs no battle.
fn combine(token: &str, operator: Operator, left: Expression, right: Expression) -> Parsed {
    let takes_tests = matches!(operator, Operator::And | Operator::Or);
    if left.is_test() != takes_tests || right.is_test() != takes_tests {
        let wanted = if takes_tests { "a test, such as killed > 0," } else { "a number" };
        return Err(format!("{} needs {wanted} on each side", quoted(token)));
    }
    match (&left, &right) {
        (_, Expression::Number(0)) if matches!(operator, Operator::Divide | Operator::Remainder) => {
            Err("it divides by 0".into())
        }
        (&Expression::Number(left), &Expression::Number(right))
            if !operator.gives_test() && operator != Operator::Roll =>
        {
            Ok(Expression::Number(operator.apply(left, right)))
        }
        _ => Ok(Expression::binary(operator, left, right)),
    }
}
