//! Each kind of income, and what tax does to the people.

use super::test_game::{TestGame, field_with};
use crate::core::game::Side;
use crate::games::realm::engine::Event;
use crate::games::realm::engine::economy::Income;
use crate::games::realm::engine::objects::SiteId;
use crate::games::realm::engine::rules::Resource;

fn earned(game: &TestGame, week: usize, income: Income) -> i64 {
    game.economies[0].ledger[week - 1].income[income as usize]
}

#[test]
fn a_castle_and_a_gold_mine_bring_a_thousand_a_day_each() {
    let mut game = TestGame::on(&field_with("Gold Mine", "2 1", &[]), &[]);
    game.say("Move 0 1 To 2 1");
    game.pass_to(3);
    assert_eq!([Income::Castle, Income::Mines].map(|income| earned(&game, 1, income)), [2000, 2000]);
    assert_eq!([0, 1].map(|side| game.economies[side].gold()), [104_000, 102_000]);
}

#[test]
fn prospectors_bring_less_and_silver_must_be_sold() {
    let mut game = TestGame::on(&field_with("Prospectors", "2 1", &[]), &[]);
    game.say("Move 0 1 To 2 1; Pass; Pass");
    assert!((1..500).contains(&earned(&game, 1, Income::Mines)));
    let mut game = TestGame::on(&field_with("Silver Mine", "2 1", &[]), &[]);
    game.say("Move 0 1 To 2 1; Pass; Pass");
    assert_eq!((earned(&game, 1, Income::Mines), game.economies[0].stock[Resource::Silver]), (0, 51));
    game.refuses("Sell 1 Silver", "needs a Market");
    game.build(&["Market"]);
    game.say("Sell 1 Silver");
    assert!(earned(&game, 1, Income::Sales) > 0);
}

#[test]
fn tax_is_ten_a_head_unless_set_from_five_to_forty() {
    let mut game = TestGame::new(&[]);
    game.refuses("Tax 4", "from 5 to 40");
    game.refuses("Tax 41", "from 5 to 40");
    game.pass_to(8);
    game.say("Tax 40");
    game.pass_to(15);
    assert_eq!([2, 3].map(|week| earned(&game, week, Income::Tax)), [5000, 20_000]);
}

#[test]
fn heavy_tax_costs_mood_reputation_growth_people_and_at_last_everything() {
    let after = |tax: u32, day: u32| {
        let mut game = TestGame::new(&["people.growth_percent=5", "trade.coin_weeks=99"]);
        game.say(&format!("Tax {tax}"));
        let events = game.pass_to(day);
        (game.economies[0].population.clone(), events)
    };
    let [light, usual, heavy] = [5, 10, 20].map(|tax| after(tax, 15).0);
    assert!(light.reputation > usual.reputation && usual.reputation > heavy.reputation);
    assert!(usual.mood == 100 && heavy.mood < 100);
    assert!(usual.people() > heavy.people() && heavy.people() > 500);
    let (crushed, events) = after(40, 43);
    assert!(events.iter().any(|event| matches!(event, Event::Fled { side: Side::One, .. })));
    assert!(events.contains(&Event::Ruined { side: Side::One, settlements: 4 }));
    assert!(crushed.people() < 500);
    assert_eq!(crushed.tax_at(10), 0);
}

#[test]
fn without_a_market_tax_turns_to_goods() {
    let mut game = TestGame::new(&[]);
    game.pass_to(29);
    assert_eq!([4, 5].map(|week| earned(&game, week, Income::Tax)), [5000, 0]);
    assert_eq!(game.economies[0].stock[Resource::Goods], 5000);
    game.say("Sell 500 Goods");
    assert_eq!(earned(&game, 5, Income::Sales), 300);
    game.say("Build Market; Sell 500 Goods");
    assert_eq!(earned(&game, 5, Income::Sales), 800);
    game.refuses("Sell 1 Goods", "only 0 more");
    assert_eq!((game.view().weekly_income().tax, game.view().weekly_income().goods), (5000, 0));
}

#[test]
fn each_venue_brings_a_tenth_of_the_usual_tax_and_more_when_upgraded() {
    let mut game = TestGame::new(&[]);
    game.say("Tax 20");
    for (venue, total) in [("Market", 500), ("Tavern", 1000), ("Inn", 1500), ("Mill", 2000)] {
        game.build(&[venue]);
        assert_eq!(game.view().weekly_income().venues, total);
    }
    game.build(&["Great Mill"]);
    let promised = game.view().weekly_income().venues;
    game.pass_to(8);
    assert!(promised > 2000 && earned(&game, 2, Income::Venues) == promised);
}

#[test]
fn a_tavern_gains_only_from_troops_in_the_castle_that_care_for_it() {
    let mut game = TestGame::new(&["buildings.Tavern.gold_per_soldier=3"]);
    game.build(&["Tavern"]);
    game.arm(&["10 Peasant", "50 Iron Golem"]);
    game.objects[SiteId::castle(Side::One)].guard = game.army_of(&["20 Archer"]);
    assert_eq!(game.view().weekly_income().venues, 590);
    game.say("Move 0 1 To 1 1");
    assert_eq!(game.view().weekly_income().venues, 560);
}

#[test]
fn export_works_bring_more_when_the_lord_sells_the_goods() {
    let mut game = TestGame::new(&[]);
    game.build(&["Mill", "Brewery", "Market", "Distillery"]);
    game.pass_to(8);
    assert_eq!(earned(&game, 2, Income::Exports), 500 + 1000);
    game.say("Export Castle");
    game.pass_to(15);
    game.say("Sell 1000 Goods; Pass; Pass; Sell 950 Goods");
    assert_eq!([Income::Exports, Income::Sales].map(|income| earned(&game, 3, income)), [0, 1950]);
}
