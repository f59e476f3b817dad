//! What holds of the encoding under any optional rules and abilities. Each failure names its ruleset's seed.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering};

use super::Encoding;
use crate::core::game::{Game, Side};
use crate::games::battle::engine::{Battle, Command};
use crate::games::battle::property_tests::for_each_order;

/// The arrays begin full, as those that Python hands over may.
fn observed(encoding: &Encoding, battle: &Battle, side: Side) -> (Vec<f32>, Vec<i8>) {
    let mut observation = vec![f32::NAN; encoding.observation.length()];
    let mut mask = vec![7; encoding.actions.count()];
    encoding.observe(battle.view(side), &mut observation, &mut mask);
    (observation, mask)
}

#[test]
fn a_mask_holds_exactly_the_legal_orders() {
    let [conjurings, sendings, waits] = [const { AtomicU32::new(0) }; 3];
    for_each_order(600..720, |seed, battle, _, dice| {
        if dice.roll(12) > 0 {
            return;
        }
        let encoding = Encoding::new(battle.rules()).unwrap();
        let mover = battle.to_move().unwrap();
        let (_, mask) = observed(&encoding, battle, mover);
        let mut masked = Vec::new();
        for (action, flag) in mask.into_iter().enumerate() {
            let order = encoding.actions.order_of(battle.field(), action).filter(|&order| battle.check(order).is_ok());
            assert_eq!(flag, i8::from(order.is_some()), "seed {seed}: action {action}");
            assert!(
                order.is_none_or(|order| encoding.actions.action_of(battle.field(), order) == action),
                "seed {seed}"
            );
            masked.extend(order);
        }
        let legal = battle.legal_commands();
        assert_eq!(masked.len(), legal.len(), "seed {seed}");
        assert_eq!(BTreeSet::from_iter(&masked), BTreeSet::from_iter(&legal), "seed {seed}");
        assert!(observed(&encoding, battle, mover.other()).1.iter().all(|&flag| flag == 0), "seed {seed}");
        for order in legal {
            match order {
                Command::Conjure(..) => &conjurings,
                Command::CastTo(..) => &sendings,
                Command::Wait => &waits,
                _ => continue,
            }
            .fetch_add(1, Ordering::Relaxed);
        }
    });
    assert!([conjurings, sendings, waits].map(AtomicU32::into_inner).iter().all(|&met| met > 100));
}

#[test]
fn an_observation_has_each_piece_where_its_names_say() {
    for_each_order(800..860, |seed, battle, _, dice| {
        if dice.roll(12) > 0 {
            return;
        }
        let encoding = Encoding::new(battle.rules()).unwrap();
        let [of_battle, of_pieces, ..] = encoding.observation.sections();
        let viewer = Side::BOTH[dice.roll(2) as usize];
        let (observation, _) = observed(&encoding, battle, viewer);
        let cells = encoding.observation.sections().map(|section| section.shape.iter().product::<usize>());
        assert_eq!(cells.iter().sum::<usize>(), observation.len(), "seed {seed}");
        assert!(observation.iter().all(|figure| figure.is_finite()), "seed {seed}");

        let rows: Vec<&[f32]> =
            observation[of_battle.figures.len()..][..cells[1]].chunks(of_pieces.figures.len()).collect();
        let figure = |row: &[f32], name: &str| row[of_pieces.figures.iter().position(|known| known == name).unwrap()];
        assert_eq!(rows.iter().filter(|row| row.iter().any(|&figure| figure != 0.0)).count(), battle.pieces().count());
        for piece in battle.pieces() {
            let rules = battle.rules();
            let x = if viewer == Side::One { piece.cell.x() } else { rules.battle().width - 1 - piece.cell.x() };
            let is_its_row = |row: &&&[f32]| {
                ["present", "x", "y"].map(|name| figure(row, name)) == [1, x, piece.cell.y()].map(f32::from)
            };
            let sides_rows = rows.chunks(rows.len() / 2).nth(usize::from(piece.side != viewer)).unwrap();
            let row = sides_rows.iter().find(is_its_row).unwrap_or_else(|| panic!("seed {seed}"));
            assert_eq!(figure(row, "health"), piece.health as f32, "seed {seed}");
            for ability in rules.defined_abilities(piece.kind) {
                assert_eq!(figure(row, &format!("ability:{}", rules.ability_name(ability))), 1.0, "seed {seed}");
            }
            for held in piece.statuses() {
                let name = format!("status:{}:strength", rules.status_name(held.status()));
                assert_eq!(figure(row, &name), held.strength() as f32, "seed {seed}");
            }
            for (place, &spell) in rules.spells_of(piece.kind).iter().enumerate().filter(|_| figure(row, "hero") == 0.0)
            {
                assert_eq!(figure(row, &format!("spell:{place}:mana")), rules[spell].mana as f32, "seed {seed}");
            }
        }
    });
}
