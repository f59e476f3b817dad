//! Attacks and their strikes, with the built-in abilities that act on them.

use super::wounds::share;
use super::{Chance, Resolver};
use crate::games::battle::engine::clash::{Clash, Manner};
use crate::games::battle::engine::language::evaluate::Scope;
use crate::games::battle::engine::language::tag::TagKey;
use crate::games::battle::engine::language::vocabulary::Trigger;
use crate::games::battle::engine::lineup::PieceId;
use crate::games::battle::engine::strikes::scaled;
use crate::games::battle::engine::{Cause, Cell, Event, Sway};

/// How one strike differs from a plain one.
#[derive(Clone, Copy)]
pub(super) struct StrikeOptions {
    /// 2 with luck.
    force_factor: i64,
    /// The share of its damage that it deals.
    percent: i64,
    /// Whether it is a further strike of its attack.
    again: bool,
}

impl StrikeOptions {
    pub(super) const PLAIN: Self = Self::at_percent(100);

    pub(super) const fn at_percent(percent: i64) -> Self {
        Self { force_factor: 1, percent, again: false }
    }
}

impl<C: Chance + ?Sized, E: FnMut(Event) + ?Sized, const EXTRAS: bool> Resolver<'_, C, E, EXTRAS> {
    #[inline]
    pub(super) fn attack(&mut self, id: PieceId, aim: Cell) {
        let whole_attack = EXTRAS.then(|| self.clash_of_attack(id, aim));
        self.position.turn.acted.insert(id);
        for is_morale_attack in [false, true] {
            if is_morale_attack && !self.attacks_again(id, aim) {
                break;
            }
            let is_lucky = self.is_swayed(id, Sway::DoubleForce, self.sway_chances(id).double_force);
            let options = StrikeOptions { force_factor: if is_lucky { 2 } else { 1 }, ..StrikeOptions::PLAIN };
            if self.field().volleys(id) {
                self.volley(id, aim, options);
            } else {
                self.exchange_blows(id, self.position.occupant(aim), options);
            }
        }
        if let Some(clash) = whole_attack.filter(|_| self.is_alive(id)) {
            self.trigger(Trigger::AfterAttack, &Scope::in_clash(id, &clash));
        }
    }

    /// A volley at an empty cell counts as an attack on the first enemy beside it.
    fn clash_of_attack(&self, id: PieceId, aim: Cell) -> Clash<'static> {
        let field = self.field();
        let beside = || (field.exposed(field.side(id).other()) & field.near(aim, 1)).cells().next();
        let cell = if self.position.piece_at(aim).is_some() { aim } else { beside().unwrap_or(aim) };
        let target = self.position.occupant(cell);
        if field.volleys(id) {
            Clash::new(id, target, self.manner_of_volley(id))
        } else {
            field.strike_clash(id, target)
        }
    }

    /// Morale is rolled only where the same attack could be made again.
    #[inline]
    fn attacks_again(&mut self, id: PieceId, aim: Cell) -> bool {
        let field = self.field();
        let chances = self.sway_chances(id).second_attack;
        chances > 0
            && self.is_alive(id)
            && field.can_act(id)
            && field.aims(id, field.exposed(field.side(id).other())).contains(aim)
            && self.is_swayed(id, Sway::SecondAttack, chances)
    }

    fn manner_of_volley(&self, id: PieceId) -> Manner {
        if self.field().range(id) > 1 { Manner::Shot } else { Manner::Melee }
    }

    fn volley(&mut self, id: PieceId, aim: Cell, options: StrikeOptions) {
        self.emit(Event::Volley { piece: self.piece(id), at: aim });
        let manner = self.manner_of_volley(id);
        self.spend_shot(id, manner);
        // A backlash does not weaken the rest of the volley.
        let count = self.field().count(id);
        for cell in (self.field().bystanders(id) & self.field().near(aim, 1)).cells() {
            let target = self.position.occupant(cell);
            if !self.is_alive(id) {
                break;
            }
            if self.is_alive(target) && self.position.pieces[target].shield == 0 && target != id {
                self.strike_with(&Clash::new(id, target, manner), count, options);
            }
        }
    }

    /// All the strikes of one attack, and those in return.
    #[inline]
    fn exchange_blows(&mut self, id: PieceId, target: PieceId, options: StrikeOptions) {
        let clash = if EXTRAS { self.field().strike_clash(id, target) } else { Clash::new(id, target, Manner::Melee) };
        let sure_strikes = if EXTRAS { self.field().strikes_in(&clash) } else { 1 };
        // The one after the sure strikes is that of `double_strike`.
        for number in 0..sure_strikes + 1 {
            let again = number > 0;
            if again && !self.can_strike_on(&clash) {
                break;
            }
            let double_strike = self.lineup.fighters[id].abilities.double_strike;
            let is_by_chance = number == sure_strikes;
            if is_by_chance && !double_strike.is_some_and(|percent| self.chance.succeeds(percent)) {
                break;
            }
            let is_forestalled = EXTRAS && !again && self.field().retaliates_first(&clash) && self.retaliate(&clash);
            if is_forestalled && !self.can_strike_on(&clash) {
                break;
            }
            self.spend_shot(id, clash.manner);
            self.strike(&clash, StrikeOptions { again, ..options });
            if EXTRAS && !is_forestalled {
                self.retaliate(&clash);
            }
        }
    }

    /// Whether an attack can go on, after all that has happened in it.
    #[inline]
    fn can_strike_on(&self, clash: &Clash<'_>) -> bool {
        let Clash { attacker, defender, .. } = *clash;
        let field = self.field();
        let is_open = || {
            field.can_act(attacker)
                && field.aims(attacker, field.exposed(field.side(defender))).contains(field.cell(defender))
                && field.strike_clash(attacker, defender).manner == clash.manner
        };
        self.is_alive(attacker) && self.is_alive(defender) && (!EXTRAS || is_open())
    }

    /// Lets the defender hit back if it can, and says whether it did.
    fn retaliate(&mut self, clash: &Clash<'_>) -> bool {
        let Clash { attacker, defender, .. } = *clash;
        let field = self.field();
        let is_face_to_face =
            self.is_alive(attacker) && self.is_alive(defender) && field.distance(attacker, defender) == 1;
        let retaliates = is_face_to_face && field.would_retaliate(clash);
        if retaliates {
            self.position.extras[defender].retaliations += 1;
            self.strike(&clash.retaliation(), StrikeOptions::PLAIN);
        }
        retaliates
    }

    #[inline]
    fn spend_shot(&mut self, id: PieceId, manner: Manner) {
        if EXTRAS
            && manner == Manner::Shot
            && let Some(shots) = &mut self.position.extras[id].shots
        {
            *shots = shots.saturating_sub(1);
        }
    }

    #[inline(always)]
    pub(super) fn strike(&mut self, clash: &Clash<'_>, options: StrikeOptions) {
        self.strike_with(clash, self.field().count(clash.attacker), options);
    }

    /// A strike by `count` of the attacker's creatures.
    #[inline(always)]
    fn strike_with(&mut self, clash: &Clash<'_>, count: i64, options: StrikeOptions) {
        if EXTRAS {
            self.strike_by_optional_rules(clash, count, options);
        } else {
            let force = options.force_factor * count * self.lineup.fighters[clash.attacker].stats.attack;
            self.strike_by_basic_rules(clash.attacker, clash.defender, force, options.again);
        }
    }

    fn strike_by_basic_rules(&mut self, attacker: PieceId, defender: PieceId, force: i64, again: bool) {
        let armor = self.field().armor(defender);
        let [piece, target] = [self.piece(attacker), self.piece(defender)];
        self.emit(Event::Struck { piece, target, force, armor, again, retaliation: false, damage: None });
        if force <= armor {
            return self.wound(attacker, armor - force, Cause::Backlash, defender);
        }
        self.wound(defender, force - armor, Cause::Strike, attacker);
        self.spread(attacker, defender, force - armor);
    }

    fn strike_by_optional_rules(&mut self, clash: &Clash<'_>, count: i64, options: StrikeOptions) {
        let Clash { attacker, defender, .. } = *clash;
        let Some(dealt) = self.deliver(clash, count, options) else { return };
        if dealt <= 0 {
            return self.wound(attacker, -dealt, Cause::Backlash, defender);
        }
        let wound = self.wound_in(clash, dealt, if clash.is_retaliation { Cause::Retaliation } else { Cause::Strike });
        self.spread(attacker, defender, dealt);
        if self.is_alive(attacker) {
            self.trigger(Trigger::AfterStrike, &Scope { wound, ..Scope::in_clash(attacker, clash) });
        }
        self.trigger(Trigger::AfterStruck, &Scope { wound, ..Scope::in_clash(defender, clash) });
    }

    /// Works out and announces a strike's damage, unless a reaction before it has put an end to it.
    fn deliver(&mut self, clash: &Clash<'_>, count: i64, options: StrikeOptions) -> Option<i64> {
        let Clash { attacker, defender, is_retaliation: retaliation, .. } = *clash;
        let count_before = self.field().count(attacker);
        let adjusted_percent = self.meet_reactions(clash)?;
        let count = (count + self.field().count(attacker) - count_before).max(1);
        let terms = self.field().strike_terms(clash);
        let [least, most] = terms.each;
        let rolled = if most > least { self.chance.roll_times((most - least) as u32, count) } else { 0 };
        let force = options.force_factor * (count * least + rolled);
        let mut damage = self.field().damage(clash, &terms, force);
        // A miss has no backlash either.
        if damage > 0 || adjusted_percent == 0 {
            damage = scaled(scaled(damage, options.percent, 100), adjusted_percent, 100);
        }
        let [piece, target] = [self.piece(attacker), self.piece(defender)];
        let again = options.again;
        self.emit(Event::Struck { piece, target, force, armor: terms.armor, again, retaliation, damage: Some(damage) });
        Some(damage)
    }

    /// Runs the reactions before a strike. Unless they fell one of the two, stun the attacker or part two pieces in
    /// melee, it returns the percentage of its damage that the strike deals.
    fn meet_reactions(&mut self, clash: &Clash<'_>) -> Option<i64> {
        let Clash { attacker, defender, .. } = *clash;
        let could_act = self.field().can_act(attacker);
        let distance = self.field().distance(attacker, defender);
        let percent = self.react_before_strike(clash);
        let is_stopped = could_act && !self.field().can_act(attacker);
        let is_parted = clash.manner == Manner::Melee && self.field().distance(attacker, defender) > distance;
        (self.is_alive(attacker) && self.is_alive(defender) && !is_stopped && !is_parted).then_some(percent)
    }

    /// The splash, pierce and poison of a strike that has dealt damage.
    #[inline(always)]
    fn spread(&mut self, id: PieceId, target: PieceId, dealt: i64) {
        let abilities = &self.lineup.fighters[id].abilities;
        let centre = self.position.pieces[target].cell;
        if let Some(percent) = abilities.splash {
            let around = self.field().neighbours(centre);
            self.wound_all(around & self.field().bystanders(id), share(dealt, percent), Cause::Splash, id);
        }
        if let Some(percent) = abilities.pierce {
            let behind = self.lineup.settings.grid.behind(centre, self.position.pieces[id].cell);
            self.wound_all(behind & self.field().bystanders(id), share(dealt, percent), Cause::Pierce, id);
        }
        if let Some(poison) = abilities.poison
            && self.is_alive(target)
            && !self.resists(&Clash { result_tags: &[TagKey::POISON], ..Clash::new(id, target, Manner::Indirect) })
        {
            self.poison(target, share(dealt, poison.percent), poison.turns, id);
        }
    }
}
