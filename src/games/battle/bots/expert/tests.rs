//! The experts on positions from random play of invented rules.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::actions::Action;
use super::guide::{AppraisalId, Guide};
use super::vectors::InstructionSet;
use super::weights::LearnedWeights;
use super::{ExpertSettings, ExpertTactician};
use crate::core::game::{Dice, Game, Side, ignore_event};
use crate::games::battle::bots::Tactician;
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::engine::cell_set::CellSet;
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::{Battle, Cell, Command, Placed, Rules};
use crate::games::battle::training::invented::invented_rules;

/// Some undecided positions of each of so many battles.
fn positions(battles: u64) -> Vec<Battle> {
    let mut positions = Vec::new();
    for seed in 0..battles {
        let mut dice = Dice::new(seed);
        let rules = Arc::new(invented_rules(seed));
        let plans = [(); 2].map(|()| ArmyPlan::random(&rules, rules.battle().gold, &mut dice));
        let mut battle = ArmyPlan::deploy(plans.each_ref(), &rules, seed);
        for orders in 0..60 {
            if battle.outcome().is_some() {
                break;
            }
            if orders % 12 == 0 {
                positions.push(battle.clone());
            }
            battle.apply(*dice.pick(&battle.legal_commands()).unwrap(), &mut ignore_event).unwrap();
        }
    }
    positions
}

fn expert(nodes: u32) -> ExpertSettings {
    ExpertSettings::new(LearnedWeights::shipped(), nodes)
}

/// Twelve stacks a side, which is more than one vector has lanes for.
fn crowded_battle() -> Battle {
    let rules = Arc::new(Rules::load_with("tactical", &["battle.height=12", "battle.width=9"]).unwrap());
    let stacks = |side: Side| {
        let column = if side == Side::One { 0 } else { 8 };
        let rules = &rules;
        rules.units().map(move |unit| Placed::stack(rules, side, Cell::at(column, unit.0 as u8), unit, 5))
    };
    let pieces: Vec<Placed> = Side::BOTH.into_iter().flat_map(stacks).collect();
    Battle::from_pieces(rules, 1, &pieces).unwrap()
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    for battle in positions(30).into_iter().chain([crowded_battle()]) {
        let field = battle.field();
        let bits = |instructions| {
            let mut tactician = ExpertTactician::new(ExpertSettings { instructions, ..expert(30) });
            let result = tactician.search(field, &mut Dice::new(1));
            let cells = result.cells(|piece| field.cell(piece)).map(|cell| cell.stats);
            let all = result.actions().map(|(_, stats)| stats).chain(cells);
            all.flat_map(|stats| [stats.logit, stats.value, stats.visits].map(f32::to_bits)).collect::<Vec<_>>()
        };
        let portable = bits(InstructionSet::Portable);
        for instructions in InstructionSet::available() {
            assert_eq!(bits(instructions), portable, "{}", instructions.name());
        }
    }
}

/// What an order does, for which a volley's aim matters only by the pieces that it hits. The search tries one
/// destination of a spell, and takes `Defend` for a better `Pass`.
fn effect_of(field: Field<'_>, order: Command) -> (Command, Vec<Cell>) {
    match order {
        Command::Attack(from, aim) if field.volleys(field.position.occupant(from)) => {
            let hits = (field.position.all_occupied() - CellSet::only(from)) & field.near(aim, 1);
            (Command::Attack(from, from), hits.cells().collect())
        }
        Command::CastTo(spell, from, at, _) => (Command::cast(spell, from, at), Vec::new()),
        Command::Defend => (Command::Pass, Vec::new()),
        _ => (order, Vec::new()),
    }
}

#[test]
fn the_search_can_try_every_legal_order_and_no_other() {
    for battle in positions(60) {
        let field = battle.field();
        let mut guide = Guide::new(&LearnedWeights::shipped(), field.lineup, InstructionSet::chosen());
        let mut id = AppraisalId::default();
        guide.value(field, &mut id);
        let actions: Vec<Action> =
            guide.actions(field, &mut id, &mut Vec::new()).iter().map(|listed| listed.action).collect();
        let mut orders = Vec::new();
        for action in actions {
            match action {
                Action::Order(order) => orders.push(order),
                Action::MovePiece(piece) => {
                    let mut cells = Vec::new();
                    let count = guide.score_cells(field, &mut id, piece.into());
                    guide.pick_cells(count, &mut cells);
                    orders.extend(cells.iter().map(|to| Command::Move(field.cell(piece.into()), to.cell)));
                }
            }
        }
        assert!(orders.iter().all(|&order| battle.check(order).is_ok()));
        let effects = |orders: &[Command]| orders.iter().map(|&order| effect_of(field, order)).collect::<BTreeSet<_>>();
        assert_eq!(effects(&orders).len(), orders.len());
        assert_eq!(effects(&orders), effects(&battle.legal_commands()));
    }
}

#[test]
fn a_decision_does_not_depend_on_earlier_ones() {
    let mut battle = crowded_battle();
    let mut veteran = ExpertTactician::new(expert(150));
    for seed in 0..20 {
        let order = veteran.order(battle.field(), &mut Dice::new(seed));
        assert_eq!(ExpertTactician::new(expert(150)).order(battle.field(), &mut Dice::new(seed)), order);
        battle.apply(order, &mut ignore_event).unwrap();
    }
}

#[test]
fn it_takes_a_victory_that_needs_a_move_and_a_strike() {
    let rules = Arc::new(Rules::load_with("tactical", &["battle.first_turn_orders=false"]).unwrap());
    let imp = rules.find_unit("Imp").unwrap();
    let pieces = [
        Placed::stack(&rules, Side::One, Cell::at(0, 0), imp, 50),
        Placed::stack(&rules, Side::Two, Cell::at(6, 6), imp, 50),
    ];
    let mut battle = Battle::from_pieces(rules, 1, &pieces).unwrap();
    let mut tactician = ExpertTactician::new(expert(100));
    for _ in 0..2 {
        battle.apply(tactician.order(battle.field(), &mut Dice::new(1)), &mut ignore_event).unwrap();
    }
    assert_eq!(battle.outcome().and_then(|outcome| outcome.winner), Some(Side::One));
}

#[test]
fn the_shipped_weights_know_the_armies_of_the_shipped_rulesets() {
    for name in ["classic", "tactical", "frontier"] {
        let mix = LearnedWeights::shipped().mix_for(&Rules::load(name).unwrap());
        assert!(
            mix.is_some_and(|mix| mix.len() > 1),
            "{name} has changed; docs/experts.md says how to find its armies"
        );
    }
}
