//! What was drawn for an object stays hidden until a visit.

use super::{HOST, SHIPPED, TestGame, entry, yard};
use crate::core::game::{Game, Side};
use crate::games::realm::engine::json;
use crate::games::realm::engine::tests::spelling::LINES;
use crate::games::realm::engine::tests::test_game::nth_object;

/// All that player 1 is told: its state, the commands on offer, what its view says of the object, and refusals.
fn told(trial: &TestGame) -> String {
    let view = trial.view();
    let site = &trial.objects[nth_object(0)];
    let at = trial.map.grid.spot(trial.objects[nth_object(0)].cell);
    let lines = LINES.iter().map(|line| line.replace("At 3 4", &format!("At {at}")));
    let lines = lines.chain((1..=8).map(|number| format!("Choose {number} At {at}"))).chain([trial.way_in()]);
    let answers: Vec<_> =
        lines.filter_map(|line| trial.0.parse(&line).ok()).map(|command| view.check(command)).collect();
    let offers: Vec<_> =
        view.offers(trial.hero(), site).into_iter().map(|offer| (offer.0.text(trial.rules()), offer.1)).collect();
    let known = (view.script(site), view.keepers(site), view.stock(site), view.trades(trial.hero()), offers);
    format!(
        "{} {:?} {known:?} {answers:?}",
        serde_json::json!(json::state(trial, Some(Side::One))),
        view.legal_commands()
    )
}

#[test]
fn nothing_that_a_player_is_told_depends_on_a_hidden_lot() {
    let objects = &SHIPPED.public.objects;
    let mut hiding = 0;
    for kind in objects.ids().filter(|&kind| !objects[kind].is_shown && !objects[kind].is_passage) {
        let name = objects.name(kind);
        let row = if objects[kind].is_afloat { 3 } else { 1 };
        let script = &objects[kind].script;
        let draw = |seed| script.roll(&SHIPPED.public, &mut crate::core::game::Dice::new(seed));
        if (1..20).all(|seed| draw(seed) == draw(0)) {
            continue;
        }
        hiding += 1;
        let mut start = yard(&[entry(name, &format!("2 {row}"), "")], &[]);
        // Beside it, and then on it as one whose march ended there on the way elsewhere.
        for column in [1, 2] {
            start.station(Side::One, &format!("{column} {row}"), HOST);
            let usual = told(&start);
            assert!((0..6).all(|seed| told(&start.redrawn(seed)) == usual), "{name}");
        }
    }
    assert!(hiding > 35, "{hiding}");
}

#[test]
fn one_lord_s_visit_tells_the_other_nothing() {
    for kind in ["Witch Hut", "Black Market", "Refugee Camp", "Imp Cache"] {
        let start = super::beside(kind);
        let after_rival = |seed| {
            let mut trial = start.redrawn(seed);
            trial.hand_over(HOST);
            trial.say("Move 1 1 To 2 1");
            let learnt = trial.0.view(Side::Two).script(&trial.objects[nth_object(0)]).clone();
            trial.station(Side::Two, "47 1", &[]);
            trial.say("Pass");
            (told(&trial), learnt)
        };
        let games: Vec<_> = (0..6).map(after_rival).collect();
        assert!(games.iter().all(|game| game.0 == games[0].0), "{kind}");
        assert_eq!(games.iter().any(|game| game.1 != games[0].1), kind != "Imp Cache", "{kind}");
    }
}
