//! Two lords who post, raise and cancel at random.

use super::*;
use crate::core::game::Dice;
use crate::games::realm::engine::Command;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::{BountyRequest, TargetRef};

const MOST_ORDERS_A_DAY: u32 = 4;

fn any_order(land: &Land, side: Side, dice: &mut Dice) -> Option<Command> {
    let (view, grid) = (land.0.view(side), land.map.grid);
    let anywhere = Spot { x: dice.roll(grid.width.into()) as u16, y: dice.roll(grid.height.into()) as u16, level: 0 };
    let open: Vec<&Bounty> = view.bounties().collect();
    let on = |fits: &dyn Fn(&Walker) -> bool, dice: &mut Dice| {
        dice.pick(&view.walkers().filter(|walker| fits(walker)).collect::<Vec<_>>())
            .map(|walker| TargetRef::On(walker.id))
    };
    let (kind, pointer) = match dice.roll(24) {
        0..4 => (BountyKind::Explore, TargetRef::At(anywhere)),
        4..7 => (BountyKind::Kill, on(&Walker::is_stronghold, dice)?),
        7..11 => (BountyKind::Kill, on(&|other| other.lord != Some(side) && !other.is_stronghold(), dice)?),
        11..14 => {
            (BountyKind::Defend, TargetRef::At(grid.spot(dice.pick(&land.buildings(side).collect::<Vec<_>>())?.0)))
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
        target: pointer,
        reward,
        days: *dice.pick(&[None, None, None, Some(1), Some(3), Some(5)])?,
    }))
}

/// Plays whole days. `watch` gets the game and the events after each order, each tick and each dawn, and whether it
/// was a tick.
pub(super) fn play(land: &mut Land, days: u32, seed: u64, mut watch: impl FnMut(&Land, &[Event], bool)) {
    let (rules, dice) = (land.shared_rules(), &mut Dice::new(seed));
    // In every other game they know the whole map, and so every stronghold.
    for side in Side::BOTH.into_iter().filter(|_| seed.is_multiple_of(2)) {
        land.reveal_all(side);
    }
    // Where orders are rare, bounties stand for long, and adventurers stay poor and have time on their hands.
    let rarity = [1, 3, 10][(seed % 3) as usize];
    for _ in 0..days {
        for side in Side::BOTH {
            land.turn = side;
            for _ in 0..dice.roll(MOST_ORDERS_A_DAY + 1) * u32::from(dice.roll(rarity) == 0) {
                let mut events = Vec::new();
                if any_order(land, side, dice)
                    .is_some_and(|order| land.0.apply(order, &mut |event| events.push(event)).is_ok())
                {
                    watch(land, &events, false);
                }
            }
        }
        for _ in 0..rules.simulation.bounties.day_ticks {
            let events = land.tick();
            watch(land, &events, true);
        }
        let (mut events, Realm { world, dice, .. }) = (Vec::new(), &mut land.0);
        world.begin_day(dice, &mut |event| events.push(event));
        watch(land, &events, false);
    }
}
