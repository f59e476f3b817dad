//! Checking one clause: its keys, and that it asks only for what can be known when it applies.

use super::expression::{Expression, Operator};
use super::operation::Takes;
use super::parse::Namespace;
use super::read::Category;
use super::vocabulary::{Change, Fact, Figure, Keyword, Operation, PieceRole, Quality, TargetGroup, Trigger};
use super::{Modifier, Reaction, Targets, WordSource};
use crate::core::input::fields::Fields;
use crate::core::input::node::Value;
use crate::core::input::text::quoted;
use crate::core::prose::listed;
use crate::games::battle::engine::rules::MOST_GOLD;

/// In the order in which a ruleset is written out.
pub(super) const CLAUSE_KEYS: [&str; 22] = [
    "when", "change", "do", "status", "kind", "whom", "within", "around", "pick", "most", "amount", "fade", "turns",
    "by", "percent", "set", "at_least", "at_most", "chance", "uses", "if", "formula",
];

#[expect(clippy::large_enum_variant, reason = "it only passes from the reader to its definition")]
pub(super) enum Clause {
    Modifier(Modifier),
    Reaction(Reaction),
}

/// What a clause can know when it applies.
#[derive(Clone, Copy, Default)]
pub(super) struct AvailableNames {
    pub(super) other: bool,
    clash: bool,
    wound: bool,
    cost: bool,
    status: bool,
    dice: bool,
}

impl AvailableNames {
    /// For the test of what a spell may be cast on.
    pub(super) fn of_aiming() -> Self {
        Self { other: true, ..Self::default() }
    }

    /// The first part of an expression that it lacks, with where that can be had.
    fn lack_in(self, expression: &Expression) -> Option<String> {
        let mut lack = None;
        expression.for_each_part(&mut |part| lack = lack.take().or_else(|| self.lack_of(part)));
        lack
    }

    fn lack_of(self, part: &Expression) -> Option<String> {
        const OTHER: &str = "in a strike, a wound, a cast or a death";
        const CLASH: &str = "in a strike, a wound or a cast";
        let (name, is_known, where_known) = match *part {
            Expression::Property(PieceRole::Other, _)
            | Expression::Is(PieceRole::Other, _)
            | Expression::Is(_, Quality::Other)
            | Expression::HasTag(PieceRole::Other, _) => ("other", self.other, OTHER),
            Expression::Property(PieceRole::Giver, _)
            | Expression::Is(PieceRole::Giver, _)
            | Expression::HasTag(PieceRole::Giver, _) => ("giver", self.status, "in a status"),
            Expression::CauseHasTag(_) => ("cause", self.clash, CLASH),
            Expression::Binary(Operator::Roll, _) => ("roll", self.dice, "in the numbers of a clause with \"do\""),
            Expression::Fact(fact) => match fact {
                Fact::Round | Fact::Power | Fact::Turns => return None,
                Fact::Distance => (fact.name(), self.other, OTHER),
                Fact::Dealt | Fact::Lost | Fact::Killed => (fact.name(), self.wound, "after a wound or a death"),
                Fact::Cost => (fact.name(), self.cost, "in a cast"),
                Fact::Strength => (fact.name(), self.status, "in a status"),
                Fact::Melee | Fact::Shot | Fact::Spell | Fact::Retaliation | Fact::Attacking => {
                    (fact.name(), self.clash, CLASH)
                }
            },
            _ => return None,
        };
        (!is_known).then(|| format!("{name} means nothing here; it is known only {where_known}"))
    }
}

pub(super) struct ClauseReader<'f, 'a, 'n> {
    pub(super) fields: &'f mut Fields<'a>,
    pub(super) names: Namespace<'n>,
    pub(super) category: Category,
    pub(super) available: AvailableNames,
}

impl ClauseReader<'_, '_, '_> {
    /// `None` if it is too faulty to tell what it is.
    pub(super) fn clause(mut self) -> Option<Clause> {
        let clause = match (self.fields.has("change"), self.fields.has("do")) {
            (true, false) if self.category == Category::Effect => {
                self.fields.fault("change", "a spell changes a figure through a status; use do = \"apply\"");
                None
            }
            (true, false) => self.modifier().map(Clause::Modifier),
            (false, true) => self.reaction().map(Clause::Reaction),
            _ => {
                self.fields.fault("do", "a clause has either \"change\" and a figure, or \"do\" and what happens");
                None
            }
        };
        if clause.is_none() {
            self.fields.ignore_keys(&CLAUSE_KEYS);
        }
        clause
    }

    pub(super) fn keyword<K: Keyword>(&mut self, key: &'static str) -> Option<K> {
        K::named(self.fields.optional_choice(key, K::NAMES)?)
    }

    fn expression(&mut self, key: &'static str, is_test: bool, available: AvailableNames) -> Option<Expression> {
        let node = self.fields.optional(key)?;
        let Value::Text(text) = &node.value else {
            if is_test {
                self.fields.as_text(key, node);
                return None;
            }
            return self.fields.as_number(key, node, -MOST_GOLD..=MOST_GOLD).map(Expression::Number);
        };
        let checked = self.names.parse(text).and_then(|expression| match available.lack_in(&expression) {
            Some(lack) => Err(lack),
            None if expression.is_test() == is_test => Ok(expression),
            None if is_test => Err("it is a number, and must be a test, such as killed > 0".into()),
            None => Err("it is a test, and must be a number".into()),
        });
        checked.inspect_err(|fault| self.fields.refuse(key, format!("{key} = {}: {fault}", quoted(text)))).ok()
    }

    fn number(&mut self, key: &'static str) -> Option<Expression> {
        self.expression(key, false, self.available)
    }

    pub(super) fn test(&mut self) -> Option<Expression> {
        self.expression("if", true, AvailableNames { dice: false, ..self.available })
    }

    fn number_if(&mut self, takes: Takes, key: &'static str) -> Option<Expression> {
        if takes == Takes::Required {
            self.fields.require_value(key);
        }
        if takes == Takes::No { None } else { self.number(key) }
    }

    fn targets(&mut self, usual: TargetGroup) -> Targets {
        let whom = self.keyword("whom").unwrap_or(usual);
        let around = self.fields.optional_choice("around", &["self", "other"]).and_then(PieceRole::named);
        let usual_centre = if whom == TargetGroup::Behind || self.category == Category::Effect {
            PieceRole::Other
        } else {
            PieceRole::Itself
        };
        let within = self.number("within");
        if within.is_some() && matches!(whom, TargetGroup::Itself | TargetGroup::Other | TargetGroup::Giver) {
            self.fields
                .fault("within", "within needs a group in whom, such as \"friends\"; or test distance in \"if\"");
        }
        let needs_other = matches!(whom, TargetGroup::Other | TargetGroup::Behind) || around == Some(PieceRole::Other);
        if needs_other && !self.available.other {
            self.fields.fault("whom", "there is no other piece here; there is in a strike, a wound, a cast or a death");
        }
        if whom == TargetGroup::Giver && !self.available.status {
            self.fields.fault("whom", "only a status has a giver");
        }
        Targets { whom, within, around: around.unwrap_or(usual_centre), test: self.test() }
    }

    fn modifier(&mut self) -> Option<Modifier> {
        let figure: Figure = self.keyword("change")?;
        let status = self.category == Category::Status;
        let in_clash = figure.bears_on_clashes();
        self.available = AvailableNames { other: in_clash, clash: in_clash, status, ..AvailableNames::default() };
        let targets = self.targets(TargetGroup::Itself);
        if targets.whom == TargetGroup::Behind || targets.around == PieceRole::Other {
            self.fields.fault("whom", "a change reaches pieces around self only");
        }
        let changes: Vec<Change> =
            Change::ALL.iter().copied().filter(|change| self.fields.has(change.name())).collect();
        let [change] = changes[..] else {
            self.fields.fault("change", format!("a change has just one of {}", listed(Change::NAMES, "or")));
            return None;
        };
        let amount = self.number(change.name())?;
        let outside_clash = AvailableNames { status, ..AvailableNames::default() };
        let expressions = [Some(&amount), targets.test.as_ref(), targets.within.as_ref()];
        let needs_clash = expressions.into_iter().flatten().any(|part| outside_clash.lack_in(part).is_some());
        let modifier = Modifier { figure, change, amount, targets, needs_clash };
        if status && modifier.is_aura() {
            self.fields.fault("whom", "a status changes only its holder, or its opponent; an aura is an ability");
        }
        Some(modifier)
    }

    fn reaction(&mut self) -> Option<Reaction> {
        let is_of_spell = self.category == Category::Effect;
        let operation: Option<Operation> = self.keyword("do");
        let trigger =
            if is_of_spell { None } else { Some(Trigger::named(self.fields.choice("when", Trigger::NAMES)?)?) };
        let operation = operation?;
        self.available = AvailableNames {
            other: trigger.is_none_or(Trigger::has_other),
            clash: trigger.is_none_or(Trigger::has_clash),
            wound: trigger.is_some_and(Trigger::has_wound),
            cost: matches!(trigger, None | Some(Trigger::Cast | Trigger::EnemyCast)),
            status: self.category == Category::Status,
            dice: true,
        };
        // Nobody could guess whether "stun" after a strike means the striker or its victim.
        let is_whom_plain = is_of_spell || !self.available.other || operation.is_for_self();
        if !is_whom_plain {
            self.fields.require_value("whom");
        }
        let reaction = Reaction {
            trigger,
            operation,
            targets: self.targets(if is_of_spell { TargetGroup::Other } else { TargetGroup::Itself }),
            pick: self.keyword("pick"),
            most_targets: self.number("most"),
            chance: self.number("chance"),
            uses: if self.category == Category::Ability { self.number("uses") } else { None },
            amount: self.number_if(operation.takes_amount(), "amount"),
            fade: if operation.takes_amount() == Takes::No { None } else { self.number("fade") },
            turns: self.number_if(operation.takes_turns(), "turns"),
            subject: operation.subject_key().and_then(|key| self.subject(operation, key)),
        };
        if let Some(fault) = misplacement(&reaction) {
            self.fields.fault("do", fault);
        }
        Some(reaction)
    }

    fn subject(&mut self, operation: Operation, key: &'static str) -> Option<WordSource> {
        let source = self.names.word(self.fields.name(key)?);
        if let WordSource::Written(word) = &source
            && let Some(fault) = self.names.things.misuse(word, operation)
        {
            self.fields.fault(key, fault);
        }
        Some(source)
    }
}

/// Why a reaction could never do what it says, if it could not.
fn misplacement(reaction: &Reaction) -> Option<&'static str> {
    let is_on_self = reaction.targets.whom == TargetGroup::Itself;
    match (reaction.operation, reaction.trigger) {
        (Operation::Adjust, Some(Trigger::BeforeStrike | Trigger::BeforeStruck)) if is_on_self => None,
        (Operation::Adjust, _) => Some("adjust takes no whom, and needs when = \"before_strike\" or \"before_struck\""),
        (Operation::Revive, Some(Trigger::Death)) if is_on_self => None,
        (Operation::Revive, Some(Trigger::FriendDeath)) if reaction.targets.whom == TargetGroup::Other => None,
        (Operation::Revive, _) => {
            Some("revive needs when = \"death\", or when = \"friend_death\" and whom = \"other\"")
        }
        (Operation::Teleport, None) if reaction.targets.whom == TargetGroup::Other => None,
        (Operation::Teleport, _) => Some("teleport is only for the piece that a spell is cast on"),
        (Operation::Strike | Operation::Push, _) if is_on_self => Some("a piece cannot do this to itself; give whom"),
        _ => None,
    }
}
