//! Spells, cooldowns and the return of mana.

use super::test_game::{TestGame, battle_events};
use crate::core::game::Side;
use crate::games::battle::engine as battle;
use crate::games::battle::engine::Effect;
use crate::games::realm::engine::economy::ManaSource;
use crate::games::realm::engine::heroes::HeroIndex;
use crate::games::realm::engine::heroes::rest::ManaSupply;
use crate::games::realm::engine::rules::{Bonus, CasterStats};

fn damage(events: Vec<crate::games::realm::engine::Event>) -> Option<i64> {
    battle_events(events).find_map(|event| match event {
        battle::Event::Wounded { amount, .. } => Some(amount),
        _ => None,
    })
}

const FAR_ARROW: &str = "spells.Magic Arrow.range=20";

#[test]
fn a_magic_arrow_deals_fifty_and_cools_for_five_seconds() {
    let mut game = TestGame::facing(&["1 Peasant"], &["9 Imp"], &[FAR_ARROW]);
    assert_eq!(game.rules().cooldown_seconds(5, 10), 5);
    game.say("Move 10 1 To 11 1");
    let cast = format!("Cast Magic Arrow At {}", game.piece_at(2));
    assert_eq!(damage(game.say(&cast)), Some(50));
    game.say(&format!("Pass; Pass; {cast}; Resign"));
    assert_eq!(game.hero().mana_spent, 10, "no mana returns in a battle");
}

#[test]
fn a_dear_spell_cools_for_rounds_of_ten_seconds() {
    let mut game = TestGame::facing(&["1 Peasant"], &["9 Imp"], &[FAR_ARROW, "spells.Magic Arrow.mana=25"]);
    game.say("Move 10 1 To 11 1");
    let cast = format!("Cast Magic Arrow At {}", game.piece_at(2));
    game.say(&format!("{cast}; Pass; Pass; Pass; Pass"));
    game.refuses(&cast, "again in round 4");
    assert_eq!(damage(game.say(&format!("Pass; Pass; {cast}"))), Some(50));
}

#[test]
fn spell_power_lengthens_reach_and_duration() {
    let game = TestGame::new(&["spells.Stun.turns=1", "magic.power_per_turn=20"]);
    let stun = game.rules().battle.spell_named("Stun").unwrap();
    let [weak, strong] = [10, 40].map(|spell_power| {
        game.rules().scaled_spell(
            stun,
            CasterStats { spell_power, mental_endurance: 10, cooldown_resistance: 10 },
            Default::default(),
        )
    });
    assert_eq!([weak.effect, strong.effect], [Effect::Stun(1), Effect::Stun(3)]);
    assert!(strong.range > weak.range);
}

#[test]
fn knowledge_opens_a_school() {
    let mut game = TestGame::new(&[]);
    let fireball = game.rules().battle.spell_named("Fireball").unwrap();
    let knows = |game: &TestGame| game.view().spells(game.hero()).iter().any(|spell| spell.id == fireball);
    assert!(!knows(&game));
    game.build(&["Library", "Fire Magic"]);
    assert!(knows(&game));
}

#[test]
fn alone_a_hundred_mana_return_in_a_hundred_hours() {
    let mut game = TestGame::new(&[]);
    let rate = game.rules().mana_per_hour(&game.stats().bonuses);
    let full = game.stats().full_mana(game.rules());
    let short_after = |hours: i64| {
        let mut spent = full;
        let source = &mut ManaSource { store: 500, percent: 80 };
        ManaSupply { per_hour: rate, source, flow_percent: 0 }.restore(&mut spent, hours, 10);
        spent
    };
    assert_eq!([99, 100].map(short_after), [1, 0]);
    game.hero_mut().mana_spent = full;
    game.say("Move 0 1 To 1 1; Pass; Pass");
    assert_eq!(game.hero().mana_spent, 76);
}

#[test]
fn a_source_adds_ten_to_eighty_an_hour_from_its_store() {
    for percent in [10, 80] {
        let mut spent = 100;
        let mut source = ManaSource { store: 500, percent };
        ManaSupply { per_hour: 1, source: &mut source, flow_percent: 100 }.restore(&mut spent, 1, 10);
        assert_eq!((spent, source.store), (99 - percent, 500 - percent));
    }
    let mut game = TestGame::new(&["magic.source_store=30", "magic.source_per_hour=0"]);
    game.refuses("Source 9", "from 10 to 80");
    game.refuses("Source 81", "from 10 to 80");
    game.hero_mut().mana_spent = 100;
    game.say("Source 80; Pass; Pass");
    assert_eq!((game.hero().mana_spent, game.economies[0].source.store), (100 - 24 - 30, 0));
}

#[test]
fn a_share_of_the_sources_flow_reaches_a_hero_outside_the_castle() {
    for (afield_percent, drawn) in [(0, 0), (3, 24 * 10 * 4 * 3 / 100)] {
        let mut game = TestGame::new(&[&format!("magic.source_afield_percent={afield_percent}")]);
        game.hero_mut().mana_spent = 100;
        game.say("Source 40; Move 0 1 To 1 1; Pass; Pass");
        assert_eq!(game.hero().mana_spent, 100 - 24 - drawn);
    }
}

#[test]
fn the_wider_the_source_is_open_the_less_it_gains() {
    for (leak_percent, setting, gained) in [(100, 10, 120), (100, 60, 60), (200, 80, 0), (0, 80, 120)] {
        let mut game =
            TestGame::new(&["magic.source_per_hour=5", &format!("magic.source_leak_percent={leak_percent}")]);
        game.economies[0].source.store = 0;
        game.say(&format!("Source {setting}; Pass; Pass"));
        assert_eq!(game.economies[0].source.store, gained);
    }
}

#[test]
fn the_skill_replaces_the_base_rate_and_an_artifact_adds() {
    let mut game = TestGame::new(&["artifacts.Font of Mana.gives.mana_per_hour=3"]);
    let mut rates = Vec::new();
    for grade in 1..=6 {
        game.hero_mut().skills.clear();
        game.give_skill("Mana Recovery", grade);
        rates.push(game.rules().mana_per_hour(&game.stats().bonuses));
    }
    assert_eq!(rates, [10, 17, 22, 25, 26, 27]);
    game.give_artifact("Font of Mana");
    assert_eq!(game.rules().mana_per_hour(&game.stats().bonuses), 30);
}

#[test]
fn a_stack_casts_for_each_creature_and_recovers_as_a_hero_does() {
    let casts = "units.Necromancer.casts={spell='Magic Arrow',spell_power=4,mental_endurance=5,cooldown_resistance=10}";
    let mut game = TestGame::facing(&["3 Necromancer"], &["9 Imp"], &[FAR_ARROW, "spells.Magic Arrow.mana=30", casts]);
    game.hero_mut().attributes[Bonus::SpellPower] = 50;
    game.say("Move 10 1 To 11 1");
    let cast = format!("Cast Magic Arrow From {} At {}", game.piece_at(0), game.piece_at(2));
    assert_eq!(damage(game.say(&cast)), Some(3 * 5 * 4));
    game.say("Resign; Pass; Pass");
    assert_eq!(game.heroes[Side::One][HeroIndex::FIRST].army.troops[0].mana_spent, 30 - 24);
}
