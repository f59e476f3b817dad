//! Running the reactions of abilities, statuses and defined spells: when they happen, and on whom.
//!
//! Nothing here can go on for ever. A piece does not react while it is reacting, it is mourned once in an order, and
//! an order has a limit to what its reactions do.

use super::operations::TargetedOperation;
use super::resistance::ResistanceRolls;
use super::{Chance, Resolver};
use crate::games::battle::engine::clash::{Clash, Manner, WoundSize};
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::language::Reaction;
use crate::games::battle::engine::language::evaluate::Scope;
use crate::games::battle::engine::language::expression::Expression;
use crate::games::battle::engine::language::tag::TagKey;
use crate::games::battle::engine::language::vocabulary::{Operation, Pick, TargetGroup, Trigger};
use crate::games::battle::engine::lineup::{KnownSpell, PieceId, PieceSet};
use crate::games::battle::engine::rules::{MOST_DAMAGE, MOST_GOLD, MOST_STAT};
use crate::games::battle::engine::{Cause, Cell, DefinedEffect, Event, Source};

/// In one order, or at one start or end of a turn, reactions act on at most so many targets.
const MOST_TARGETS_IN_AN_ORDER: u32 = 1000;

/// What lasts from an order to the end of its reactions.
#[derive(Default)]
pub(super) struct ReactionState {
    reacting: PieceSet,
    targets_so_far: u32,
    /// The share of its damage that the strike at hand deals, once an `adjust` has changed that.
    pub(super) strike_percent: Option<i64>,
    pub(super) fallen: PieceSet,
    /// Those of the fallen that some piece may react to, oldest first.
    deaths: Vec<Death>,
    /// Whether the battle, a round or a turn is only starting.
    pub(super) is_before_turn: bool,
}

#[derive(Clone, Copy)]
struct Death {
    piece: PieceId,
    killer: PieceId,
    wound: WoundSize,
}

/// One ability, status or spell coming into play.
pub(super) struct Activation<'a> {
    /// A spell has none, since its cast is announced.
    source: Option<Source>,
    tags: &'a [TagKey],
    pub(super) destination: Option<Cell>,
    is_announced: bool,
    resistance: ResistanceRolls,
}

impl<'a> Activation<'a> {
    fn new(source: Option<Source>, tags: &'a [TagKey]) -> Self {
        Self { source, tags, destination: None, is_announced: false, resistance: ResistanceRolls::default() }
    }

    pub(super) fn cause(&self) -> Cause {
        self.source.map_or(Cause::Spell, Source::cause)
    }
}

impl<'a, C: Chance + ?Sized, E: FnMut(Event) + ?Sized, const EXTRAS: bool> Resolver<'a, C, E, EXTRAS> {
    /// Runs the reactions that the scope's owner has to a trigger.
    #[inline(always)]
    pub(super) fn trigger(&mut self, trigger: Trigger, scope: &Scope<'_>) {
        if EXTRAS
            && self.position.hooks(scope.owner).reacts_to(trigger)
            && !self.reactions.reacting.contains(scope.owner)
        {
            self.reactions.reacting.insert(scope.owner);
            self.react_with_abilities(trigger, scope);
            self.react_with_statuses(trigger, scope);
            self.reactions.reacting.remove(scope.owner);
        }
    }

    /// For a trigger that comes with time, to each of these that is alive.
    #[inline(always)]
    pub(super) fn trigger_each(&mut self, trigger: Trigger, pieces: PieceSet) {
        if EXTRAS && self.lineup.hooks.reacts_to(trigger) && !self.is_over() {
            self.reactions.targets_so_far = 0;
            for id in pieces & self.position.alive {
                if self.is_alive(id) {
                    self.trigger(trigger, &Scope::of(id));
                }
            }
            self.settle_deaths();
        }
    }

    /// Returns the percentage of its damage that the strike then deals.
    pub(super) fn react_before_strike(&mut self, clash: &Clash<'_>) -> i64 {
        // This may be a strike within another one's reactions.
        let outer = self.reactions.strike_percent.take();
        self.trigger(Trigger::BeforeStrike, &Scope::in_clash(clash.attacker, clash));
        if self.is_alive(clash.defender) {
            self.trigger(Trigger::BeforeStruck, &Scope::in_clash(clash.defender, clash));
        }
        std::mem::replace(&mut self.reactions.strike_percent, outer).unwrap_or(100)
    }

    /// For a piece that has survived a wound.
    pub(super) fn react_to_wound(&mut self, clash: &Clash<'_>, wound: WoundSize) {
        let id = clash.defender;
        self.trigger(Trigger::Wounded, &Scope { wound, ..Scope::in_clash(id, clash) });
        if self.lineup.hooks.reacts_to(Trigger::FriendWounded) {
            for friend in self.lineup.group(TargetGroup::Friends, id) {
                if self.is_alive(friend) {
                    self.trigger(Trigger::FriendWounded, &Scope { other: id, wound, ..Scope::of(friend) });
                }
            }
        }
    }

    pub(super) fn note_death(&mut self, piece: PieceId, killer: PieceId, wound: WoundSize) {
        let triggers = [Trigger::Death, Trigger::FriendDeath, Trigger::EnemyDeath];
        if !self.reactions.fallen.contains(piece)
            && triggers.into_iter().any(|trigger| self.lineup.hooks.reacts_to(trigger))
        {
            self.reactions.deaths.push(Death { piece, killer, wound });
        }
        self.reactions.fallen.insert(piece);
    }

    pub(super) fn react_to_deaths(&mut self) {
        let mut next = 0;
        while let Some(&Death { piece, killer, wound }) = self.reactions.deaths.get(next) {
            next += 1;
            self.trigger(Trigger::Death, &Scope { other: killer, wound, ..Scope::of(piece) });
            for id in self.position.alive {
                let is_friend = self.field().side(id) == self.field().side(piece);
                let trigger = if is_friend { Trigger::FriendDeath } else { Trigger::EnemyDeath };
                if self.is_alive(id) && !self.is_alive(piece) {
                    self.trigger(trigger, &Scope { other: piece, wound, ..Scope::of(id) });
                }
            }
            self.set_off_blasts();
        }
        self.reactions.deaths.clear();
        self.reactions.fallen = PieceSet::EMPTY;
    }

    pub(super) fn cast_defined(
        &mut self,
        known: &KnownSpell,
        effect: DefinedEffect,
        clash: &Clash<'_>,
        to: Option<Cell>,
    ) {
        let rules = &*self.lineup.rules;
        let spell = &rules[known.id];
        let scope = Scope { arguments: &spell.arguments, spell: Some(known), ..Scope::in_clash(clash.attacker, clash) };
        let mut activation = Activation { destination: to, ..Activation::new(None, &spell.all_tags) };
        for reaction in &rules.definitions().effect(effect).definition.reactions {
            self.run(reaction, &scope, &mut activation);
        }
    }

    #[inline(never)]
    fn react_with_abilities(&mut self, trigger: Trigger, scope: &Scope<'_>) {
        let lineup = self.lineup;
        let mut counters_before = 0;
        for ability in &lineup.kit(scope.owner).abilities {
            let definition = lineup.rules.definitions().ability(ability.id);
            let scope = Scope { arguments: &ability.arguments, ..*scope };
            let mut activation = Activation::new(Some(Source::Ability(ability.id)), &definition.tags);
            for reaction in &definition.reactions {
                if reaction.trigger == Some(trigger) {
                    self.run_if_uses_left(reaction, counters_before, &scope, &mut activation);
                }
                if reaction.uses.is_some() {
                    counters_before += 1;
                }
            }
        }
    }

    /// `counter` says which of its owner's counters a reaction with `uses` has.
    fn run_if_uses_left(
        &mut self,
        reaction: &'a Reaction,
        counter: usize,
        scope: &Scope<'_>,
        activation: &mut Activation<'a>,
    ) {
        let Some(uses) = &reaction.uses else {
            self.run(reaction, scope, activation);
            return;
        };
        let used = self.position.extras[scope.owner].uses[counter];
        if i64::from(used) < self.number(uses, scope) && self.run(reaction, scope, activation) {
            self.position.extras[scope.owner].uses[counter] = used.saturating_add(1);
        }
    }

    #[inline(never)]
    fn react_with_statuses(&mut self, trigger: Trigger, scope: &Scope<'_>) {
        let definitions = self.lineup.rules.definitions();
        let statuses = self.position.extras[scope.owner].statuses;
        for held in statuses.as_slice() {
            let definition = &definitions.status(held.status()).definition;
            let source = Some(Source::Status(held.status()));
            let mut activation = Activation::new(source, &definition.tags);
            for reaction in definition.reactions.iter().filter(|reaction| reaction.trigger == Some(trigger)) {
                self.run(reaction, &scope.of_status(*held), &mut activation);
            }
        }
    }

    /// Says whether it acted on any target.
    fn run(&mut self, reaction: &'a Reaction, scope: &Scope<'_>, activation: &mut Activation<'a>) -> bool {
        let mut left = self.field().candidates(reaction, scope);
        if left.is_empty() {
            return false;
        }
        let radius = reaction.targets.within.as_ref().map_or(i64::MAX, |within| self.number(within, scope));
        let most = reaction.most_targets.as_ref().map_or(i64::MAX, |most| self.number(most, scope));
        let mut centre = scope.piece(reaction.targets.around);
        let is_chain = reaction.pick == Some(Pick::Chain);
        let within = |field: Field<'_>, pieces: PieceSet, centre| -> PieceSet {
            pieces.filter(|&id| i64::from(field.distance(centre, id)) <= radius).collect()
        };
        if !is_chain {
            left = within(self.field(), left, centre);
        }
        let mut has_acted = false;
        for earlier_targets in 0..most {
            let choices = if is_chain { within(self.field(), left, centre) } else { left };
            let Some(target) = self.pick(reaction.pick, choices, centre) else { break };
            left.remove(target);
            if is_chain {
                centre = target;
            }
            has_acted |= self.act_on(reaction, &Scope { target, ..*scope }, earlier_targets, activation);
        }
        has_acted
    }

    /// Says whether the reaction was spent on its target, even if that resisted.
    fn act_on(
        &mut self,
        reaction: &'a Reaction,
        scope: &Scope<'_>,
        earlier_targets: i64,
        activation: &mut Activation<'a>,
    ) -> bool {
        let targeted = self.targeted_operation(reaction, scope, earlier_targets, activation);
        if self.reactions.targets_so_far >= MOST_TARGETS_IN_AN_ORDER || !self.would_change_anything(&targeted) {
            return false;
        }
        if let Some(chance) = &reaction.chance {
            let percent = self.number(chance, scope);
            if !self.comes_about(percent) {
                return false;
            }
        }
        self.reactions.targets_so_far += 1;
        if let Some(source) = activation.source.filter(|_| !activation.is_announced) {
            self.emit(Event::Triggered { piece: self.piece(scope.owner), source });
            activation.is_announced = true;
        }
        if !(self.is_hostile(&targeted) && self.resists_once(&targeted.clash, &mut activation.resistance)) {
            self.perform(&targeted, activation);
        }
        true
    }

    fn targeted_operation(
        &mut self,
        reaction: &'a Reaction,
        scope: &Scope<'_>,
        earlier_targets: i64,
        activation: &Activation<'a>,
    ) -> TargetedOperation<'a> {
        let mut amount =
            reaction.amount.as_ref().map(|amount| self.number(amount, scope).clamp(-MOST_DAMAGE, MOST_DAMAGE));
        if let Some(fade) = &reaction.fade {
            let percent = self.number(fade, scope).max(0);
            let fade = |amount: i64, _| (amount.saturating_mul(percent) / 100).clamp(-MOST_DAMAGE, MOST_DAMAGE);
            amount = Some((0..earlier_targets).fold(amount.unwrap_or(reaction.operation.usual_amount()), fade));
        }
        let turns = reaction.turns.as_ref().map(|turns| self.number(turns, scope).clamp(0, MOST_STAT) as u32);
        let subject = reaction.subject.as_ref().map(|subject| subject.word(scope.arguments));
        let status = subject.and_then(|word| word.status).filter(|_| reaction.operation == Operation::Apply);
        let result_tags = match status {
            Some(status) => self.lineup.rules.definitions().status(status).definition.tags.as_slice(),
            None => reaction.operation.condition_tags(),
        };
        // What a status does to its own holder is put down to its giver.
        let by = if scope.target == scope.owner { scope.giver } else { scope.owner };
        let manner = if activation.source.is_none() { Manner::Spell } else { Manner::Indirect };
        TargetedOperation {
            operation: reaction.operation,
            owner: scope.owner,
            clash: Clash { source_tags: activation.tags, result_tags, ..Clash::new(by, scope.target, manner) },
            amount: amount.unwrap_or(reaction.operation.usual_amount()),
            turns,
            tag: subject.map(|word| word.tag.key).unwrap_or_default(),
            status,
            unit: subject.and_then(|word| word.unit),
        }
    }

    fn number(&mut self, expression: &Expression, scope: &Scope<'_>) -> i64 {
        let field = Field { lineup: self.lineup, position: self.position };
        field.rolled_value(expression, scope, &mut |least, most| {
            let span = most.saturating_sub(least).min(MOST_GOLD);
            least + if span > 0 { self.chance.roll_times(span as u32, 1) } else { 0 }
        })
    }
}
