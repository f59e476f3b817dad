//! One game of an expert against itself, and its samples.

use std::sync::Arc;

use super::sample::{Sample, SampleBattle};
use crate::core::game::{Dice, Game, ignore_event};
use crate::games::battle::bots::army::ArmyPlan;
use crate::games::battle::bots::expert::actions::Action;
use crate::games::battle::bots::expert::outcome::{DISCOUNT, outcome_value, sign_of};
use crate::games::battle::bots::expert::position_inputs::CLOSING_ROUNDS;
use crate::games::battle::bots::expert::search_result::SearchResult;
use crate::games::battle::bots::expert::weights::LearnedWeights;
use crate::games::battle::bots::expert::{ExpertSettings, ExpertTactician};
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::battle::engine::{Battle, Command, Rules};

/// Many games with a small search teach more than few with a large one.
const NODES: u32 = 32;
/// Far more than in play, so that the search also tries what the network thinks little of.
const VARIETY: f32 = 1.5;
/// Of 100 orders, so many are any that the search tried.
const STRAY_ORDERS: u32 = 6;
/// A longer game is left unfinished, with the value that the search gives it.
const MOST_ORDERS: usize = 160;
/// Of 100 games, so many have the same army on both sides, and so many an early round limit.
const MIRRORED_GAMES: u32 = 30;
const SHORTENED_GAMES: u32 = 12;
/// In the other games, one purse is up to this many percent larger.
const MOST_HANDICAP: u32 = 15;

/// A decision, and whether the game went on by the best order that was found.
struct Decision {
    sample: Sample,
    was_followed: bool,
}

pub(super) fn play(rules: &Arc<Rules>, weights: &Arc<LearnedWeights>, seed: u64) -> Vec<Sample> {
    let mut dice = Dice::new(seed);
    let mut battle = deal(rules, &mut dice);
    let mut settings = ExpertSettings::new(Arc::clone(weights), NODES);
    settings.search.variety = VARIETY;
    let mut expert = ExpertTactician::new(settings);
    let lineup = battle.field().lineup;
    let shared = Arc::new(SampleBattle { lineup: lineup.clone(), traits: expert.traits(lineup) });
    let mut decisions = Vec::new();
    while battle.outcome().is_none() && decisions.len() < MOST_ORDERS {
        let field = battle.field();
        let result = expert.search(field, &mut dice);
        let best = result.best_order();
        let order = if dice.roll(100) < STRAY_ORDERS { any_order(field, result, &mut dice) } else { best };
        decisions.push(Decision { sample: Sample::new(&shared, field, result), was_followed: order == best });
        battle.apply(order, &mut ignore_event).expect("an expert's orders are legal");
    }
    let last_value = battle.outcome().map(|outcome| outcome_value(battle.field(), &shared.traits, outcome));
    with_hindsight(decisions, last_value)
}

/// A battle of random armies.
fn deal(rules: &Arc<Rules>, dice: &mut Dice) -> Battle {
    let mut rules = Arc::clone(rules);
    if dice.roll(100) < SHORTENED_GAMES {
        let limit = &mut Arc::make_mut(&mut rules).battle_mut().max_rounds;
        *limit = (*limit).min(2 + dice.roll(CLOSING_ROUNDS + CLOSING_ROUNDS / 2));
    }
    let gold = rules.battle().gold;
    let first = ArmyPlan::random(&rules, gold, dice);
    let second = if dice.roll(100) < MIRRORED_GAMES {
        first.clone()
    } else {
        let purse = gold + gold * i64::from(dice.roll(MOST_HANDICAP + 1)) / 100;
        ArmyPlan::random(&rules, purse.min(MOST_GOLD), dice)
    };
    let plans = if dice.roll(2) == 0 { [&first, &second] } else { [&second, &first] };
    ArmyPlan::deploy(plans, &rules, dice.seed())
}

/// One of the orders that the search tried, so that the network also meets the positions that follow poor ones.
fn any_order(field: Field<'_>, result: SearchResult<'_>, dice: &mut Dice) -> Command {
    let others = result.actions().filter_map(|(action, stats)| match action {
        Action::Order(order) if stats.visits > 0.0 => Some(order),
        _ => None,
    });
    let cells = result.cells(|piece| field.cell(piece)).filter(|cell| cell.stats.visits > 0.0);
    let orders: Vec<Command> =
        others.chain(cells.map(|cell| Command::Move(field.cell(cell.piece), cell.cell))).collect();
    dice.pick(&orders).copied().unwrap_or(Command::Pass)
}

/// Blends each decision's value with those after it, by the method known as TD(λ). What followed an order that was not
/// the best says nothing of the position before it.
fn with_hindsight(mut decisions: Vec<Decision>, last_value: Option<f32>) -> Vec<Sample> {
    /// How much of a value comes from the next decision's.
    const HINDSIGHT: f32 = 0.75;
    // For player 1.
    let mut later_value = last_value;
    for Decision { sample, was_followed } in decisions.iter_mut().rev() {
        let sign = sign_of(sample.position.turn.side);
        if let Some(later) = later_value.filter(|_| *was_followed) {
            sample.value += HINDSIGHT * (DISCOUNT * sign * later - sample.value);
        }
        later_value = Some(sign * sample.value);
    }
    decisions.into_iter().map(|decision| decision.sample).collect()
}
