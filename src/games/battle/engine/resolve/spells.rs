//! What spells do, whether a hero or a stack casts them.

use super::damage::StrikeNumber;
use super::{Chance, Resolver};
use crate::games::battle::engine::lineup::{KnownSpell, PieceId};
use crate::games::battle::engine::{Cause, Condition, Effect, Event, SpellId, Sway};

impl<C: Chance, E: FnMut(Event)> Resolver<'_, C, E> {
    pub(super) fn cast(&mut self, spell: SpellId, target: PieceId) {
        let side = self.position.turn.side;
        let Some(caster) = &self.lineup.casters[side] else { return };
        let Some(known) = caster.spell(spell) else { return };
        self.position.mana[side] -= known.mana;
        self.apply_spell(caster.piece, known, target);
    }

    #[cold]
    pub(super) fn conjure(&mut self, id: PieceId, target: PieceId) {
        let Some(known) = self.lineup.spell_of(id) else { return };
        self.position.pieces[id].mana -= known.mana as u16;
        self.apply_spell(id, known, target);
    }

    fn apply_spell(&mut self, caster: PieceId, known: &KnownSpell, target: PieceId) {
        self.position.turn.acted.insert(caster);
        if known.cooldown > 0 {
            self.position.casts_from[caster] = (self.position.turn.round as u16).saturating_add(known.cooldown);
        }
        self.emit(Event::Cast {
            piece: self.piece(caster),
            spell: known.id,
            target: self.piece(target),
            mana: known.mana,
        });
        // A stack's spell has its power for each creature.
        let casters = i64::from(self.position.pieces[caster].count);
        match known.effect {
            Effect::Damage(power) => self.wound(target, power * casters, Cause::Spell, caster),
            Effect::Freeze(turns) => self.afflict(target, Condition::Frozen, turns),
            Effect::Shield(turns) => self.afflict(target, Condition::Shielded, turns),
            Effect::Stun(turns) => {
                self.strike(caster, target, self.field().force(caster), StrikeNumber::First);
                let resistance = self.lineup.fighters[target].sway_chances.stun_resistance;
                if self.position.alive.contains(target) && !self.is_swayed(target, Sway::ShruggedOff, resistance) {
                    self.afflict(target, Condition::Stunned, turns);
                }
            }
            Effect::Burst(power) => {
                self.wound_all(self.field().burst_victims(target), power * casters, Cause::Spell, caster)
            }
            Effect::Heal(power) => self.heal(target, power * casters, caster),
            Effect::Poison(power, turns) => self.poison(target, power * casters, turns, caster),
        }
    }

    fn heal(&mut self, id: PieceId, amount: i64, by: PieceId) {
        let restored = amount.min(self.field().missing_health(id));
        let state = &mut self.position.pieces[id];
        let count_before = state.count;
        state.health += restored;
        state.count = self.lineup.fighters[id].count_at(state.health);
        let raised = state.count - count_before;
        self.emit(Event::Healed { piece: self.piece(id), by: self.piece(by), restored, raised });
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
