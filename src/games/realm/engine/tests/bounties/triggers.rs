//! The bounties that a map grants.

use super::*;

fn granting(keys: &str) -> String {
    format!("triggers = [{{ action = 'post_bounty', {keys} }}]")
}

fn counts(game: &LivingGame) -> [usize; 2] {
    Side::BOTH.map(|side| game.0.view(side).all_bounties().count())
}

#[test]
fn a_granted_bounty_costs_nothing_and_pays_in_full() {
    let mut game = LivingGame::with(&granting("kind = 'Explore', at = '30 4', reward = 300"), &[]);
    let id = game.fighter(0);
    assert_eq!((game.run_until_ended().1, game.walker(id).gold, game.gold()), (Ending::Completed, 300, 100_000));
}

#[test]
fn it_returns_nothing_but_the_lords_own_raises() {
    let start = LivingGame::with(&granting("kind = 'Explore', at = '30 4', days = 1"), &[]);
    for (orders, refund) in
        [("Cancel 1", 0), ("Pass; Pass", 0), ("Raise 1 By 100; Cancel 1", 100), ("Raise 1 By 100; Pass; Pass", 100)]
    {
        let mut game = start.clone();
        game.say(orders);
        assert_eq!(game.settlement(), [0, refund, 200], "{orders}");
    }
}

#[test]
fn a_trigger_fires_once_on_its_day_for_each_lord_that_it_is_for() {
    for (player, granted) in [("", [1, 1]), (", player = 2", [0, 1])] {
        let mut game = LivingGame::with(&granting(&format!("kind = 'Explore', at = '30 4', day = 3{player}")), &[]);
        let days = [2, 3, 5].map(|day| {
            game.pass_to(day);
            counts(&game)
        });
        assert_eq!(days, [[0, 0], granted, granted]);
    }
}

#[test]
fn a_trigger_waits_for_its_place_to_be_explored_and_for_its_target() {
    let mut game = LivingGame::with(&granting("kind = 'Kill', at = '50 4', explored = '30 4'"), &[]);
    game.scout(30);
    game.pass_to(2);
    assert_eq!(counts(&game), [0, 0]);
    game.stronghold("Camp", 50);
    game.pass_to(3);
    assert_eq!(counts(&game), [1, 0]);
}

#[test]
fn a_bad_trigger_is_refused_with_its_cause() {
    for (keys, cause) in [
        ("kind = 'Explore', at = '90 4'", "off the map"),
        ("kind = 'Explore', at = '3 4'", "not land"),
        ("kind = 'Explore', at = '9 4', days = 2", "deadlines"),
        ("kind = 'Defend', at = '0 4', days = 1", "longer than the watch"),
        ("kind = 'Warning', at = '9 4', reward = 5", "no reward"),
        ("kind = 'Steal', at = '9 4'", "Steal"),
    ] {
        let error =
            round_number_rules(&field(&granting(keys), |x, y| (x, y) == (3, ROW)), &[]).unwrap_err().to_string();
        assert!(error.contains(cause), "{keys}: {error}");
    }
}
