//! Battles between experts, played without a referee or a log, for choosing armies and for judging training.

use super::outcome::sign_of;
use super::{ExpertSettings, ExpertTactician};
use crate::core::game::{Dice, Game, Side, ignore_event};
use crate::games::battle::bots::Tactician;
use crate::games::battle::engine::Battle;

/// Player 1's score, from 0 to 1, when these experts lead the two sides of a battle that has begun.
///
/// A stand-off must not take for ever, so after `most_orders` the score is the mean of what the two expect.
pub(crate) fn play_out(mut battle: Battle, experts: [&ExpertSettings; 2], most_orders: u32, dice: &mut Dice) -> f32 {
    let mut tacticians = experts.map(|settings| ExpertTactician::new(settings.clone()));
    while battle.outcome().is_none() && battle.orders_given() < most_orders {
        let order = tacticians[battle.field().position.turn.side].order(battle.field(), dice);
        battle.apply(order, &mut ignore_event).expect("an expert's orders are legal");
    }
    if let Some(outcome) = battle.outcome() {
        return score_of(outcome.winner.map_or(0.0, sign_of));
    }
    let mut opinion = |side: Side| tacticians[side].search(battle.field(), dice).value();
    let first = opinion(Side::One);
    let second = if std::ptr::eq(experts[0], experts[1]) { first } else { opinion(Side::Two) };
    score_of(sign_of(battle.field().position.turn.side) * (first + second) / 2.0)
}

/// Player 1's score as an expert expects it at first sight of a battle that has begun.
pub(crate) fn expected_score(battle: &Battle, expert: &ExpertSettings) -> f32 {
    if let Some(outcome) = battle.outcome() {
        return score_of(outcome.winner.map_or(0.0, sign_of));
    }
    let mut tactician = ExpertTactician::new(expert.clone());
    let value = tactician.memory(battle.field().lineup).guide.value(battle.field(), &mut Default::default());
    score_of(sign_of(battle.field().position.turn.side) * value)
}

fn score_of(value: f32) -> f32 {
    (1.0 + value) / 2.0
}
