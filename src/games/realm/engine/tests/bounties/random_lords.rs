//! Two lords who post, raise and cancel at random.

use super::*;
use crate::core::game::Dice;
use crate::games::realm::engine::Command;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{BountyRequest, TargetRef};

const MOST_ORDERS_A_DAY: u32 = 4;

fn any_order(game: &LivingGame, side: Side, dice: &mut Dice) -> Option<Command> {
    let view = game.0.view(side);
    let grid = game.map.grid;
    let anywhere = Spot { x: dice.roll(grid.width.into()) as u16, y: dice.roll(grid.height.into()) as u16, level: 0 };
    let open: Vec<&Bounty> = view.bounties().collect();
    let on = |fits: &dyn Fn(&Walker) -> bool, dice: &mut Dice| {
        dice.pick(&view.walkers().filter(|walker| fits(walker)).collect::<Vec<_>>())
            .map(|walker| TargetRef::On(walker.id))
    };
    let (kind, target) = match dice.roll(24) {
        0..4 => (BountyKind::Explore, TargetRef::At(anywhere)),
        4..7 => (BountyKind::Kill, on(&Walker::is_stronghold, dice)?),
        7..11 => (BountyKind::Kill, on(&|other| other.lord != Some(side) && !other.is_stronghold(), dice)?),
        11..14 => {
            let &(cell, _) = dice.pick(&game.buildings(side).collect::<Vec<_>>())?;
            (BountyKind::Defend, TargetRef::At(grid.spot(cell)))
        }
        14..16 => (BountyKind::Rescue, on(&|own| own.lord == Some(side) && own.is_carrier(), dice)?),
        16 if dice.roll(2) == 0 => (BountyKind::Warning, TargetRef::At(anywhere)),
        16 | 17 => return Some(Command::Lodge(anywhere)),
        18..21 => return Some(Command::Raise(dice.pick(&open)?.number, *dice.pick(&[100, 500])?)),
        _ => return Some(Command::Cancel(dice.pick(&open)?.number)),
    };
    let reward = Some(1 + dice.roll(1500)).filter(|_| kind != BountyKind::Warning);
    Some(Command::Post(BountyRequest {
        kind,
        target,
        reward,
        days: *dice.pick(&[None, None, None, Some(1), Some(3), Some(5)])?,
    }))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameStep {
    Order,
    Tick,
    Morning,
}

/// Plays whole days. After each step, `watch` gets the game and the events of that step.
pub(super) fn play(
    game: &mut LivingGame,
    days: u32,
    seed: u64,
    mut watch: impl FnMut(&LivingGame, &[Event], GameStep),
) {
    let rules = game.shared_rules();
    let dice = &mut Dice::new(seed);
    // In every other game they know the whole map, and so every stronghold.
    if seed.is_multiple_of(2) {
        for side in Side::BOTH {
            game.reveal_all(side);
        }
    }
    // Where orders are rare, bounties stand for long, and adventurers stay poor and have time on their hands.
    let rarity = [1, 3, 10][(seed % 3) as usize];
    for _ in 0..days {
        for side in Side::BOTH {
            game.turn = side;
            let orders = dice.roll(MOST_ORDERS_A_DAY + 1);
            if dice.roll(rarity) != 0 {
                continue;
            }
            for _ in 0..orders {
                let mut events = Vec::new();
                if any_order(game, side, dice)
                    .is_some_and(|order| game.0.apply(order, &mut |event| events.push(event)).is_ok())
                {
                    watch(game, &events, GameStep::Order);
                }
            }
        }
        for _ in 0..rules.simulation.bounties.day_ticks {
            let events = game.tick();
            watch(game, &events, GameStep::Tick);
        }
        let mut events = Vec::new();
        let Realm { world, dice, .. } = &mut game.0;
        world.begin_day(dice, &mut |event| events.push(event));
        watch(game, &events, GameStep::Morning);
    }
}
