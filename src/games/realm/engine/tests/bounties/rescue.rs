//! Escorting a tax collector or a caravan.

use super::*;
use crate::games::realm::engine::simulation::WalkerId;

/// A Rescue on a loaded caravan whose post is at `x`, and an adventurer at the castle.
fn convoy(x: u16) -> (Land, WalkerId, WalkerId) {
    let mut land = Land::with(&format!("posts = [{{ player = 1, at = '{x} 4' }}]"), &[]);
    let (caravan, escort) = (land.first(WalkerKind::Caravan), land.fighter(0));
    land.simulation.outposts[0].exports = coins(500);
    land.say(&format!("Post Rescue On {caravan}"));
    (land, caravan, escort)
}

#[test]
fn the_flag_follows_the_carrier_and_the_takers_keep_beside_it() {
    let (mut land, caravan, escort) = convoy(40);
    while land.ending().is_none() {
        land.run(1);
        assert_eq!(land.bounty(1).at, land.who(caravan).at);
        assert!(land.who(escort).distance(land.who(caravan).at) <= 1 && land.simulation.tick < 50);
    }
    assert_eq!((land.who(caravan).at, land.earnings(escort)), (spot(40), [200, 0, 0]));
}

#[test]
fn it_takes_20_ticks_of_escort_on_the_way() {
    for (x, progress, ending) in [(20, 19, None), (21, 20, Some(Ending::Completed))] {
        let (mut land, caravan, _) = convoy(x);
        land.until(|land| land.who(caravan).at == spot(x));
        land.run(3);
        assert_eq!((land.bounty(1).progress, land.ending()), (progress, ending));
    }
}

#[test]
fn a_collectors_escort_is_paid_at_the_castle_and_a_caravans_only_at_its_post() {
    let mut land = Land::with("villages = [{ player = 1, at = '30 4' }]", &[]);
    let (collector, escort) = (land.first(WalkerKind::Collector), land.fighter(0));
    land.simulation.outposts[0].villages[0].coffer = coins(500);
    land.say("Post Rescue At 0 4");
    assert_eq!((land.finish().1, land.who(collector).at, land.who(escort).gold), (Ending::Completed, spot(0), 200));

    let (mut land, caravan, _) = convoy(15);
    land.run(60);
    assert!(land.who(caravan).is_indoors && land.bounty(1).progress >= 20 && land.ending().is_none());
}

#[test]
fn waiting_beside_one_who_has_not_set_out_does_not_count_or_last_for_ever() {
    let (mut land, _, escort) = convoy(30);
    land.simulation.outposts[0].exports = coins(0);
    land.run(100);
    assert_eq!((land.stance(escort), land.bounty(1).progress), (Stance::HasIt, 0));
    assert_eq!((land.finish(), land.settled()), ((8 * 60 + 1, Ending::Vanished), [0, 200, 0]));
}

#[test]
fn nobody_is_paid_while_a_monster_is_within_8_cells() {
    for (x, ending) in [(38, None), (39, Some(Ending::Completed))] {
        let (mut land, caravan, _) = convoy(30);
        let thief = land.raider("Camp", x);
        land.run(50);
        assert_eq!(land.ending(), ending);
        if ending.is_none() {
            land.fell(thief);
            assert_eq!((land.ending(), land.who(caravan).at), (Some(Ending::Completed), spot(30)));
        }
    }
}

#[test]
fn the_reward_is_shared_by_the_takers_beside_it() {
    let (mut land, _, escort) = convoy(30);
    land.say("Raise 1 By 500");
    let [beside, behind] = [27, 26].map(|x| land.held_fighter(x));
    land.run(1);
    assert_eq!(land.bounty(1).takers.len(), 3);
    land.finish();
    assert_eq!([escort, beside, behind].map(|id| land.who(id).gold), [350, 350, 0]);
}

#[test]
fn an_escorted_carrier_goes_on_while_its_escort_fights_and_that_earns_fame() {
    let (mut land, caravan, escort) = convoy(40);
    land.edit(caravan).stats.pace = 2;
    let (thief, mut reached) = (land.raider("Camp", 15), 0);
    while land.ending().is_none() {
        land.run(1);
        assert!(land.who(caravan).at.x >= reached && land.simulation.tick < 90);
        reached = land.who(caravan).at.x;
    }
    assert!(land.is_gone(thief));
    assert_eq!(land.earnings(escort), [200, 25, 60]);
}

#[test]
fn a_fleeing_carrier_turns_about_when_its_escort_comes() {
    let (mut land, caravan, escort) = convoy(40);
    let thief = land.raider("Camp", 25);
    [(thief, 25), (escort, 10)].into_iter().for_each(|(id, x)| land.hold(id, x));
    land.until(|land| matches!(land.who(caravan).activity, Activity::Rest(_)));
    land.until(|land| matches!(land.who(caravan).activity, Activity::Outward(_)));
    assert_eq!(land.who(caravan).at, spot(13));
}

#[test]
fn a_wounded_carrier_earns_its_escort_fame_too() {
    let (mut land, caravan, escort) = convoy(30);
    land.run(10);
    land.edit(caravan).health -= 1;
    land.finish();
    assert_eq!(land.earnings(escort), [200, 25, 60]);
}

#[test]
fn if_the_carrier_dies_the_reward_comes_back() {
    let (mut land, caravan, escort) = convoy(30);
    land.run(25);
    land.fell(caravan);
    assert_eq!((land.ending(), land.settled(), land.earnings(escort)), (Some(Ending::Vanished), [0, 200, 0], [0; 3]));
}

#[test]
fn one_whom_a_warning_called_off_does_not_come_back_when_the_carrier_leaves_the_area() {
    let (mut land, caravan, escort) = convoy(40);
    land.say("Post Warning At 45 4");
    land.run(30);
    land.until(|land| land.who(caravan).is_indoors);
    assert_eq!((land.stance(escort), land.excuses()), (Stance::Warned, vec![QuitReason::Warned]));
    land.say("Cancel 2");
    assert_eq!(land.stance(escort), Stance::Willing);
}
