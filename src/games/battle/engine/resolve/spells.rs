//! What spells do, whether a hero or a stack casts them.

use super::attacks::StrikeOptions;
use super::{Chance, Resolver};
use crate::games::battle::engine::clash::{Clash, Manner};
use crate::games::battle::engine::language::evaluate::Scope;
use crate::games::battle::engine::language::vocabulary::Trigger;
use crate::games::battle::engine::lineup::{KnownSpell, PieceId};
use crate::games::battle::engine::{Cause, Cell, Condition, Effect, Event, SpellId, Sway};

impl<C: Chance + ?Sized, E: FnMut(Event) + ?Sized, const EXTRAS: bool> Resolver<'_, C, E, EXTRAS> {
    /// `from` is the cell of a stack that casts, and `to` is where the spell sends its target.
    pub(super) fn cast(&mut self, spell: SpellId, from: Option<Cell>, at: Cell, to: Option<Cell>) {
        let lineup = self.lineup;
        let side = self.position.turn.side;
        let hero = || lineup.casters[side].as_ref().map(|caster| caster.piece);
        let Some(caster) = from.map(|from| self.position.occupant(from)).or_else(hero) else { return };
        let Some(known) = lineup.spell_of(caster, spell) else { return };
        let target = self.position.occupant(at);
        self.pay_for(caster, known);
        self.emit(Event::Cast { piece: self.piece(caster), spell, target: self.piece(target), mana: known.mana });
        let tags = if EXTRAS { lineup.rules[spell].all_tags.as_slice() } else { &[] };
        let clash = Clash { source_tags: tags, ..Clash::new(caster, target, Manner::Spell) };
        self.take_effect(known, &clash, to);
        if EXTRAS {
            let scope = Scope { spell: Some(known), ..Scope::in_clash(caster, &clash) };
            if self.is_alive(caster) {
                self.trigger(Trigger::Cast, &scope);
            }
            for enemy in self.field().living(side.other()) {
                if self.is_alive(enemy) {
                    self.trigger(Trigger::EnemyCast, &Scope { owner: enemy, other: caster, target: enemy, ..scope });
                }
            }
        }
    }

    /// Under turns by speed a hero's cast takes no turn, and it has one in a round.
    fn pay_for(&mut self, caster: PieceId, known: &KnownSpell) {
        let is_hero = !self.lineup.stacks.contains(caster);
        if is_hero {
            self.position.mana[self.position.turn.side] -= known.mana;
        } else {
            self.position.pieces[caster].mana -= known.mana as u16;
        }
        let is_once_a_round = is_hero && self.goes_by_speed();
        self.position.turn.acted.insert_if(caster, !is_once_a_round);
        let cooldown = if is_once_a_round { known.cooldown.max(1) } else { known.cooldown };
        if cooldown > 0 {
            self.position.casts_from[caster] = (self.position.turn.round as u16).saturating_add(cooldown);
        }
    }

    fn take_effect(&mut self, known: &KnownSpell, clash: &Clash<'_>, to: Option<Cell>) {
        let Clash { attacker: caster, defender: target, .. } = *clash;
        // A stack's spell has its power for each creature.
        let casters = self.field().count(caster);
        match known.effect {
            Effect::Defined(effect) if EXTRAS => self.cast_defined(known, effect, clash, to),
            Effect::Defined(_) => unreachable!("a ruleset with definitions has extras"),
            Effect::Shield(turns) => self.afflict(target, Condition::Shielded, turns),
            Effect::Heal(power) => self.heal(target, power * casters, caster),
            Effect::Burst(power) => {
                for cell in self.field().burst_victims(target).cells() {
                    let clash = Clash { defender: self.position.occupant(cell), ..*clash };
                    if !self.resists(&clash) {
                        self.damage_in(&clash, power * casters, Cause::Spell);
                    }
                }
            }
            _ if self.resists(clash) => {}
            Effect::Damage(power) => self.damage_in(clash, power * casters, Cause::Spell),
            Effect::Freeze(turns) => self.afflict(target, Condition::Frozen, turns),
            Effect::Stun(turns) => {
                self.strike(clash, StrikeOptions::PLAIN);
                self.stun(target, turns);
            }
            Effect::Poison(power, turns) => self.poison(target, power * casters, turns, caster),
        }
    }

    pub(super) fn stun(&mut self, id: PieceId, turns: u32) {
        let resistance = self.lineup.fighters[id].sway_chances.stun_resistance;
        if self.is_alive(id) && !self.is_swayed(id, Sway::ShruggedOff, resistance) {
            self.afflict(id, Condition::Stunned, turns);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::core::game::{Dice, Game, Side};
    use crate::games::battle::engine::autopilot::Autopilot;
    use crate::games::battle::engine::rules::MOST_STAT;
    use crate::games::battle::engine::{Battle, Cell, Command, Placed, Rules};

    /// What follows when the autopilot leads wounded casters, whose enemy is out of a strike's reach.
    fn conjured(effect: Effect, count: u32) -> Event {
        let rules = Arc::new(Rules::from_toml(include_str!("../../../../../benches/reference.toml")).unwrap());
        let imp = rules.find_unit("Imp").unwrap();
        let id = SpellId(0);
        let mut pieces = Side::BOTH.map(|side| Placed::stack(&rules, side, Cell::at(5 * side.number(), 0), imp, count));
        pieces[0].stats.health = 100;
        pieces[0].wounds = 90;
        pieces[0].own_spells.push(KnownSpell { id, effect, mana: 0, range: 9, cooldown: 0 });
        let mut battle = Battle::from_pieces(rules, 1, &pieces).unwrap();
        let mut events = Vec::new();
        let order = Autopilot::default().order(battle.field(), &mut Dice::new(1));
        assert!(matches!(order, Command::Conjure(..)), "{order:?}");
        battle.apply(order, &mut |event| events.push(event)).unwrap();
        events[1]
    }

    #[test]
    fn a_stack_shields_any_own_stack_and_no_hero() {
        let rules = Arc::new(Rules::load("classic").unwrap());
        let imp = rules.find_unit("Imp").unwrap();
        let mage = rules.find_hero("Mage").unwrap();
        let id = SpellId(0);
        let [caster, friend, hero, enemy] = [0, 1, 2, 3].map(|x| Cell::at(x, 0));
        let mut pieces = [
            Placed::stack(&rules, Side::One, caster, imp, 5),
            Placed::stack(&rules, Side::One, friend, imp, 5),
            Placed::hero(&rules, Side::One, hero, mage),
            Placed::stack(&rules, Side::Two, enemy, imp, 5),
        ];
        pieces[0].own_spells.push(KnownSpell { id, effect: Effect::Shield(1), mana: 0, range: 9, cooldown: 0 });
        let battle = Battle::from_pieces(rules, 1, &pieces).unwrap();
        let shield = |target| Command::Conjure(id, caster, target);
        let offered = battle.legal_commands().into_iter().filter(|order| matches!(order, Command::Conjure(..)));
        assert!(offered.eq([caster, friend].map(shield)));
        assert_eq!([caster, friend].map(|target| battle.check(shield(target))), [Ok(()), Ok(())]);
        let refusal = battle.check(shield(hero)).unwrap_err();
        assert_eq!(refusal.to_string(), "Mage at 2 0 is a hero, and only stacks can be shielded");
    }

    #[test]
    fn a_stack_casts_with_the_power_of_each_creature() {
        for (power, count) in [(7, 3), (1000 * MOST_STAT, MOST_STAT as u32)] {
            let whole = power * i64::from(count);
            assert!(matches!(conjured(Effect::Burst(power), count), Event::Wounded { amount, .. } if amount == whole));
            let healed = conjured(Effect::Heal(power), count);
            assert!(matches!(healed, Event::Healed { restored, .. } if restored == whole.min(90)));
            let poisoned = conjured(Effect::Poison(power, count), count);
            assert!(matches!(poisoned, Event::Afflicted { condition, .. } if condition == Condition::Poisoned(whole)));
        }
    }
}
