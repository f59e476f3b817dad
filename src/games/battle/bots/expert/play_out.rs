//! Battles between experts, played without a referee or a log, for choosing armies and for judging training.

use super::{ExpertSettings, ExpertTactician, sign_of};
use crate::core::game::{Dice, Game, Side, ignore_event};
use crate::games::battle::engine::Battle;

/// A longer battle is judged by the search of the side to move, so that a stand-off cannot take for ever.
const MOST_ORDERS: u32 = 240;

/// Player 1's score, from 0 to 1, when these experts lead the two sides of a battle that has begun.
pub(crate) fn play_out(mut battle: Battle, experts: [&ExpertSettings; 2], dice: &mut Dice) -> f32 {
    let mut tacticians = experts.map(|settings| ExpertTactician::new(settings.clone()));
    loop {
        if let Some(outcome) = battle.outcome() {
            return score_of(outcome.winner.map_or(0.0, sign_of));
        }
        let side = battle.field().position.turn.side;
        let findings = tacticians[side].search(battle.field(), dice);
        if battle.orders_given() == MOST_ORDERS {
            return score_of(sign_of(side) * findings.value());
        }
        battle.apply(findings.best_order(), &mut ignore_event).expect("an expert's orders are legal");
    }
}

/// Player 1's score as an expert expects it at first sight of a battle that has begun.
pub(crate) fn expected_score(battle: &Battle, expert: &ExpertSettings) -> f32 {
    debug_assert_eq!(battle.field().position.turn.side, Side::One);
    let mut tactician = ExpertTactician::new(expert.clone());
    score_of(tactician.memory(battle.field().lineup).guide.value(battle.field(), &mut Default::default()))
}

fn score_of(value: f32) -> f32 {
    (1.0 + value) / 2.0
}
