//! What may be posted, on what, and at what cost.

use super::*;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::simulation::BountyTarget;

#[test]
fn each_kind_has_its_usual_reward_danger_and_fame() {
    let mut game = LivingGame::new(&[]);
    let thief = game.raider("Camp", 3);
    let before = game.gold();
    game.say(&format!("Post Explore At 30 4; Post Kill On {thief}; Post Defend At 0 4; Post Warning At 60 4"));
    let escrows = [1, 2, 3, 4].map(|number| game.bounty(number).escrow).map(|escrow| (escrow.held, escrow.fee));
    assert_eq!((escrows, before - game.gold()), ([(200, 0), (200, 0), (200, 0), (0, 50)], 650));
    let figures = [BountyKind::Explore, BountyKind::Kill, BountyKind::Defend]
        .map(|kind| game.rules().simulation.bounty_kind(kind));
    assert_eq!(figures.map(|kind| (kind.danger, kind.fame)), [(20, 30), (80, 90), (50, 60)]);
}

#[test]
fn an_explore_needs_a_place_that_can_be_walked_to_but_the_fog_tells_nothing() {
    let mut game =
        LivingGame::on(&field("", |x, y| [4, 40].map(|isle| x.abs_diff(isle).max(y.abs_diff(ROW))).contains(&1)), &[]);
    game.refuses("Post Explore At 3 4", "no adventurer can walk to 3 4");
    game.refuses("Post Explore At 4 4", "no adventurer can walk to 4 4");
    game.refuses("Post Explore At 80 4", "off the map");
    game.refuses("Post Explore On 1", "takes a place");
    game.say("Post Explore At 40 4; Post Warning At 3 4");
    assert_eq!((game.run_until_ended(), game.settlement()), ((1, Ending::Vanished), [0, 200, 0]));
    assert_eq!(game.bounty(2).ended, None);
}

#[test]
fn a_kill_needs_an_enemy_or_a_stronghold_in_sight() {
    let mut game = LivingGame::with(VILLAGE, &[]);
    let friend = game.fighter(2);
    let collector = game.first_walker(WalkerKind::Collector);
    let thief = game.raider("Camp", 40);
    let camp = game.stronghold("Camp", 60);
    for id in [friend, collector, thief, camp, WalkerId(99)] {
        game.refuses(&format!("Post Kill On {id}"), "is not a monster, a stronghold or an enemy carrier in sight");
    }
    game.refuses("Post Kill At 40 4", "in sight");
    game.scout(60);
    game.scout(40);
    game.say("Post Kill At 40 4; Post Kill At 60 4");
    assert_eq!(
        [1, 2].map(|number| game.bounty(number).target),
        [thief, camp].map(|id| BountyTarget::Walker(game.walker(id).label()))
    );
    game.scout(20);
    game.refuses("Post Kill At 40 4", "in sight");
}

#[test]
fn a_defend_needs_a_building_of_ones_own() {
    let mines = "objects = [{ kind = 'Gold Mine', at = '4 1', owner = 1 }, { kind = 'Gold Mine', at = '4 7' }]";
    let mut game = LivingGame::with(&format!("{VILLAGE}\nposts = [{{ player = 1, at = '20 4' }}]\n{mines}"), &[]);
    game.say("Lodge At 2 2");
    for building in ["0 4", "15 4", "20 4", "4 1", "2 2"] {
        game.say(&format!("Post Defend At {building}"));
    }
    for other in ["1 4", "4 7", "79 4"] {
        game.refuses(&format!("Post Defend At {other}"), "you have no building at");
    }
}

#[test]
fn a_rescue_needs_a_carrier_of_ones_own() {
    let mut game = LivingGame::with(VILLAGE, &[]);
    let friend = game.fighter(2);
    let foreign = game.add_walker(Some(Side::Two), WalkerKind::Caravan, 3);
    for id in [friend, foreign] {
        game.refuses(&format!("Post Rescue On {id}"), "not a tax collector or caravan of yours");
    }
    game.say("Post Rescue At 0 4");
    assert_eq!(
        game.bounty(1).target,
        BountyTarget::Walker(game.walker(game.first_walker(WalkerKind::Collector)).label())
    );
}

#[test]
fn a_place_that_may_mean_several_lists_them_and_the_chosen_one_gets_it() {
    let mut game = LivingGame::with(&format!("{VILLAGE}\nposts = [{{ player = 1, at = '20 4' }}]"), &[]);
    game.refuses("Post Rescue At 0 4", "may mean Tax Collector 1 or Caravan 2; say which, as in On 1");
    let [near, far] = [2, 4].map(|x| game.raider("Camp", x));
    game.scout(3);
    game.refuses("Post Kill At 3 4", "may mean Thief 3 or Thief 4");
    game.refuses("Post Kill At 6 4", "is not at or beside");
    game.say(&format!("Post Kill On {far}; Post Kill At 1 4"));
    assert_eq!([1, 2].map(|number| game.bounty(number).at), [far, near].map(|id| game.walker(id).at));
}

#[test]
fn the_cost_and_the_target_are_told_before_posting() {
    let mut game = LivingGame::new(&[]);
    let thief = game.raider("Camp", 3);
    let command = game.0.parse("Post Kill At 2 4 Reward 350").unwrap();
    let crate::games::realm::engine::Command::Post(request) = command else { panic!("{command:?}") };
    let draft = game.view().draft(request).unwrap();
    let quote = game.view().quote_post(request).unwrap();
    assert_eq!((draft.target, quote.cost), (BountyTarget::Walker(game.walker(thief).label()), 350));
    game.say("Post Kill At 2 4 Reward 350");
    assert_eq!(*game.bounty(1), draft);
}

#[test]
fn a_lord_posts_only_what_it_can_pay_and_only_so_many() {
    let mut game = LivingGame::new(&["start.gold=300", "bounties.most_open=2"]);
    game.refuses("Post Explore At 9 4 Reward 301", "gold");
    game.refuses("Post Explore At 9 4 Reward 0", "a reward is from 1");
    game.refuses("Post Warning At 9 4 Reward 60", "only its fee of 50");
    game.say("Post Explore At 9 4 Reward 299; Post Explore At 9 4 Reward 1");
    game.refuses("Raise 1 By 100", "gold");
    game.refuses("Post Explore At 9 4 Reward 1", "at most 2 bounties");
}

#[test]
fn a_ruleset_may_have_no_bounties_no_deadlines_or_no_raises() {
    LivingGame::new(&["living=false"]).refuses("Post Explore At 9 4", "has no adventurers");
    let mut game = LivingGame::new(&["deadlines=[]", "raises=[]"]);
    game.refuses("Post Explore At 9 4 Days 1", "has no deadlines");
    game.say("Post Explore At 9 4");
    game.refuses("Raise 1 By 100", "has no raises");
}
