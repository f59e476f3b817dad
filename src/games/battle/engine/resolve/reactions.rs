//! Running the reactions of abilities, statuses and defined spells: when they happen, and on whom.
//!
//! Nothing here can go on for ever. A piece does not react while it is reacting, it is mourned once in an order, and
//! an order has a limit to what its reactions do.

use super::operations::Deed;
use super::{Chance, Resolver};
use crate::games::battle::engine::clash::{Clash, Manner, WoundSize};
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::language::evaluate::Scope;
use crate::games::battle::engine::language::expression::Expression;
use crate::games::battle::engine::language::tag::TagKey;
use crate::games::battle::engine::language::vocabulary::{Figure, Operation, Pick, Trigger, Whom};
use crate::games::battle::engine::language::{Reaction, Targets};
use crate::games::battle::engine::lineup::{KnownSpell, PieceId, PieceSet};
use crate::games::battle::engine::rules::{MOST_DAMAGE, MOST_GOLD, MOST_STAT};
use crate::games::battle::engine::{Cause, Cell, DefinedEffect, Event, Source};

/// In one order, or at one start or end of a turn, reactions act on at most so many targets.
const MOST_DEEDS: u32 = 1000;

/// What lasts from an order to the end of its reactions.
#[derive(Default)]
pub(super) struct ReactionState {
    reacting: PieceSet,
    deeds: u32,
    /// The percentage that `adjust` adds to the strike at hand.
    pub(super) adjustment: i64,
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
    /// Who is behind what it does to its own holder.
    giver: Option<PieceId>,
    pub(super) destination: Option<Cell>,
    is_announced: bool,
    /// A partial resistance is rolled once for each target.
    rolled: PieceSet,
    resisting: PieceSet,
}

impl<'a> Activation<'a> {
    fn new(source: Option<Source>, tags: &'a [TagKey]) -> Self {
        let none = PieceSet::EMPTY;
        Self { source, tags, giver: None, destination: None, is_announced: false, rolled: none, resisting: none }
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
            self.reactions.deeds = 0;
            self.reactions.is_before_turn = trigger != Trigger::TurnEnd;
            for id in pieces & self.position.alive {
                if self.is_alive(id) {
                    self.trigger(trigger, &Scope::of(id));
                }
            }
            self.settle_deaths();
        }
    }

    /// Returns the percentage that they add to its damage.
    pub(super) fn react_before_strike(&mut self, clash: &Clash<'_>) -> i64 {
        // This may be a strike within another one's reactions.
        let outer = std::mem::take(&mut self.reactions.adjustment);
        self.trigger(Trigger::BeforeStrike, &Scope::in_clash(clash.attacker, clash));
        if self.is_alive(clash.defender) {
            self.trigger(Trigger::BeforeStruck, &Scope::in_clash(clash.defender, clash));
        }
        std::mem::replace(&mut self.reactions.adjustment, outer)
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
        let mut counters = 0..;
        for ability in &lineup.kit(scope.owner).abilities {
            let definition = lineup.rules.definitions().ability(ability.id);
            let mut activation = Activation::new(Some(Source::Ability(ability.id)), &definition.tags);
            for reaction in &definition.reactions {
                let limit = reaction.uses.as_ref().zip(reaction.uses.as_ref().and_then(|_| counters.next()));
                if reaction.trigger == Some(trigger) {
                    self.run_within(
                        limit,
                        reaction,
                        &Scope { arguments: &ability.arguments, ..*scope },
                        &mut activation,
                    );
                }
            }
        }
    }

    /// `limit` is the reaction's `uses`, with the place of their counter.
    fn run_within(
        &mut self,
        limit: Option<(&Expression, usize)>,
        reaction: &'a Reaction,
        scope: &Scope<'_>,
        activation: &mut Activation<'a>,
    ) {
        let Some((uses, counter)) = limit else {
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
            let mut activation = Activation { giver: Some(held.giver()), ..Activation::new(source, &definition.tags) };
            for reaction in definition.reactions.iter().filter(|reaction| reaction.trigger == Some(trigger)) {
                self.run(reaction, &Scope { strength: held.strength(), ..*scope }, &mut activation);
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

    /// Ties go by reading order.
    fn pick(&mut self, pick: Option<Pick>, mut choices: PieceSet, centre: PieceId) -> Option<PieceId> {
        let others = (choices.count() as u32).checked_sub(1)?;
        if others == 0 {
            return choices.next();
        }
        if pick == Some(Pick::Random) {
            return choices.nth(self.chance.roll_times(others, 1) as usize);
        }
        let field = self.field();
        let rank = |id: PieceId| match pick {
            Some(Pick::Nearest | Pick::Chain) => field.distance(centre, id).into(),
            Some(Pick::Weakest) => field.position.pieces[id].health,
            Some(Pick::Strongest) => -field.position.pieces[id].health,
            Some(Pick::MostHurt) => -field.missing_health(id),
            Some(Pick::Random) | None => 0,
        };
        choices.min_by_key(|&id| (rank(id), field.cell(id)))
    }

    /// Says whether the reaction was spent on its target, even if that resisted.
    fn act_on(
        &mut self,
        reaction: &'a Reaction,
        scope: &Scope<'_>,
        earlier_targets: i64,
        activation: &mut Activation<'a>,
    ) -> bool {
        let deed = self.deed(reaction, scope, earlier_targets, activation);
        if self.reactions.deeds >= MOST_DEEDS || !self.would_change_anything(&deed) {
            return false;
        }
        if let Some(chance) = &reaction.chance {
            let percent = self.number(chance, scope);
            if !self.comes_about(percent) {
                return false;
            }
        }
        self.reactions.deeds += 1;
        if let Some(source) = activation.source.filter(|_| !activation.is_announced) {
            self.emit(Event::Triggered { piece: self.piece(scope.owner), source });
            activation.is_announced = true;
        }
        if !(self.is_hostile(&deed) && self.resists_once(&deed.clash, activation)) {
            self.perform(&deed, activation);
        }
        true
    }

    fn deed(
        &mut self,
        reaction: &'a Reaction,
        scope: &Scope<'_>,
        earlier_targets: i64,
        activation: &Activation<'a>,
    ) -> Deed<'a> {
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
        let by = activation.giver.filter(|_| scope.target == scope.owner).unwrap_or(scope.owner);
        let manner = if activation.source.is_none() { Manner::Spell } else { Manner::Indirect };
        Deed {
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

    /// What is sure either way leaves the dice alone.
    fn comes_about(&mut self, percent: i64) -> bool {
        percent >= 100 || (percent > 0 && self.chance.succeeds(percent as u16))
    }

    /// Whether the defender's resistance keeps off a built-in spell or poison.
    #[inline]
    pub(super) fn resists(&mut self, clash: &Clash<'_>) -> bool {
        EXTRAS && self.resists_once(clash, &mut Activation::new(None, &[]))
    }

    fn resists_once(&mut self, clash: &Clash<'_>, activation: &mut Activation<'_>) -> bool {
        let id = clash.defender;
        let percent = self.field().figure_in(clash, id, Figure::Resistance, 0);
        let has_resisted = activation.resisting.contains(id);
        let is_partial = (1..100).contains(&percent);
        let resists =
            if is_partial && activation.rolled.contains(id) { has_resisted } else { self.comes_about(percent) };
        activation.rolled.insert_if(id, is_partial);
        if resists && !has_resisted {
            activation.resisting.insert(id);
            self.emit(Event::Resisted { piece: self.piece(id), by: self.piece(clash.attacker) });
        }
        resists
    }
}

impl Field<'_> {
    /// The pieces that a reaction could act on, however far away.
    fn candidates(self, reaction: &Reaction, scope: &Scope<'_>) -> PieceSet {
        let Targets { whom, condition, .. } = &reaction.targets;
        let mut pieces = match whom {
            Whom::Other => PieceSet::only(scope.other),
            Whom::Behind => {
                let line = self.lineup.settings.grid.behind(self.cell(scope.other), self.cell(scope.owner));
                (line & self.position.all_occupied()).cells().map(|cell| self.position.occupant(cell)).collect()
            }
            _ => self.lineup.group(*whom, scope.owner),
        };
        if matches!(whom, Whom::All | Whom::Behind)
            && reaction.operation.wounds()
            && !self.lineup.settings.friendly_fire
        {
            pieces = pieces - self.lineup.sides[self.side(scope.owner)];
        }
        let may_be_fallen = reaction.operation.suits_the_fallen() && matches!(whom, Whom::Itself | Whom::Other);
        if !may_be_fallen {
            pieces = pieces & self.position.alive;
        }
        pieces.filter(|&target| self.holds(condition.as_ref(), &Scope { target, ..*scope })).collect()
    }
}
