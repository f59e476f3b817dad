//! A clause that does something, in words.

use super::ClauseWriter;
use crate::games::battle::engine::language::Reaction;
use crate::games::battle::engine::language::expression::Expression;
use crate::games::battle::engine::language::vocabulary::{Fact, Operation, Pick, TargetGroup, Trigger};

impl ClauseWriter<'_> {
    pub(super) fn reaction(self, reaction: &Reaction) -> String {
        let mut text = reaction.trigger.map(|trigger| format!("{}, ", trigger_words(trigger))).unwrap_or_default();
        if let Some(chance) = reaction.chance.as_ref().filter(|chance| self.constant(chance) < Some(100)) {
            text += &format!("with a chance of {}%, ", self.operand(chance));
        }
        text += &self.operation(reaction);
        if let Some(fade) = &reaction.fade {
            text += &format!(", each getting {}% of the one before", self.operand(fade));
        }
        text += &self.condition(reaction.targets.test.as_ref());
        match &reaction.uses {
            Some(uses) if self.constant(uses) == Some(1) => text + ", once in a battle",
            Some(uses) => format!("{text}, {} in a battle", self.quantity(uses, "time")),
            None => text,
        }
    }

    fn operation(self, reaction: &Reaction) -> String {
        let whom = self.picked_targets(reaction);
        let usual = Expression::Number(reaction.operation.usual_amount());
        let amount = reaction.amount.as_ref().unwrap_or(&usual);
        let subject = reaction.subject.as_ref().map(|subject| self.word(subject)).unwrap_or_default();
        let time =
            reaction.turns.as_ref().map_or("the rest of the battle".into(), |turns| self.quantity(turns, "turn"));
        let number = self.number(amount);
        match reaction.operation {
            Operation::Damage => format!("wounds {whom} by {number}"),
            Operation::Strike => format!("strikes {whom} with {}% of its damage", self.operand(amount)),
            Operation::Kill => format!("kills {} of {whom}", self.quantity(amount, "creature")),
            Operation::Adjust => format!("the strike's damage changes by {}%", self.signed(amount)),
            Operation::Heal => format!("heals {whom} by {number}, raising the dead"),
            Operation::Mend => format!("heals {whom} by {number}, raising no dead"),
            Operation::Grow => format!("adds {} to {whom}", self.quantity(amount, "creature")),
            Operation::Revive => format!("revives {whom} with {}", self.quantity(amount, "creature")),
            Operation::Summon => format!("summons {} {subject} beside {whom}", self.operand(amount)),
            Operation::Apply => format!("gives {whom} {subject}{} for {time}", self.status_meaning(reaction, amount)),
            Operation::Remove => format!("rids {whom} of {}", removal_words(&subject)),
            Operation::Stun => format!("stuns {whom} for {time}"),
            Operation::Freeze => format!("freezes {whom} for {time}"),
            Operation::Shield => format!("shields {whom} for {time}"),
            Operation::Poison => format!("poisons {whom} for {time}, by {number} a turn"),
            Operation::Push => match self.constant(amount) {
                Some(cells @ ..0) => format!("pulls {whom} closer by {}", cells.unsigned_abs()),
                _ => format!("pushes {whom} back by {number}"),
            },
            Operation::Return if reaction.targets.whom == TargetGroup::Itself => {
                "goes back to where it came from".into()
            }
            Operation::Return => format!("sends {whom} back to where it came from"),
            Operation::Teleport => format!("moves {whom} to any free cell"),
            Operation::Mana => format!("gives {whom} {} mana", self.signed(amount)),
            Operation::Reload => format!("gives {whom} {} shots", self.signed(amount)),
            Operation::ExtraTurn => format!("gives {whom} another turn"),
        }
    }

    fn picked_targets(self, reaction: &Reaction) -> String {
        let targets = self.targets(&reaction.targets);
        let limit = reaction.most_targets.as_ref().map(|most| format!("up to {}", self.number(most)));
        let order = reaction.pick.map(|pick| match pick {
            Pick::Nearest => "the nearest first",
            Pick::Chain => "leaping to the nearest",
            Pick::Weakest => "the weakest first",
            Pick::Strongest => "the strongest first",
            Pick::MostHurt => "the most hurt first",
            Pick::Random => "at random",
        });
        let remarks: Vec<&str> = limit.as_deref().into_iter().chain(order).collect();
        if remarks.is_empty() { targets } else { format!("{targets} ({})", remarks.join(", ")) }
    }

    /// What the status that a reaction applies does, in brackets.
    fn status_meaning(self, reaction: &Reaction, amount: &Expression) -> String {
        let status = reaction.subject.as_ref().and_then(|subject| subject.word(self.arguments).status);
        let Some(status) = status.filter(|_| self.explains_statuses) else { return String::new() };
        let strength = self.constant(amount).map(|strength| (Fact::Strength, strength));
        let writer =
            ClauseWriter { explains_statuses: false, ..ClauseWriter::new(self.rules, &[], strength.as_slice()) };
        let status = self.rules.definitions().status(status);
        let mut parts = vec![writer.clauses(&status.definition)];
        parts.retain(|clauses| !clauses.is_empty());
        if strength.is_none() {
            parts.push(format!("with a strength of {}", self.number(amount)));
        }
        if status.accumulates {
            parts.push("which adds up".into());
        }
        if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) }
    }
}

fn removal_words(tag: &str) -> String {
    match tag {
        "all" => "every status".into(),
        "harmful" | "helpful" => format!("every {tag} status"),
        _ => tag.into(),
    }
}

fn trigger_words(trigger: Trigger) -> &'static str {
    match trigger {
        Trigger::BattleStart => "at the start of the battle",
        Trigger::RoundStart => "at the start of each round",
        Trigger::TurnStart => "at the start of its turn",
        Trigger::TurnEnd => "at the end of its turn",
        Trigger::Move => "after it moves",
        Trigger::Wait => "when it waits",
        Trigger::Defend => "when it defends",
        Trigger::BeforeStrike => "before it strikes",
        Trigger::BeforeStruck => "before it is struck",
        Trigger::AfterStrike => "after it strikes",
        Trigger::AfterStruck => "after it is struck",
        Trigger::AfterAttack => "after its attack",
        Trigger::Wounded => "when it is wounded",
        Trigger::FriendWounded => "when a friend is wounded",
        Trigger::Cast => "after it casts",
        Trigger::EnemyCast => "after an enemy casts",
        Trigger::Death => "when it falls",
        Trigger::FriendDeath => "when a friend falls",
        Trigger::EnemyDeath => "when an enemy falls",
    }
}
