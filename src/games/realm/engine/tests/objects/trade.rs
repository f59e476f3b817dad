//! Markets, the guild and the altar.

use super::{SHIPPED, beside};
use crate::games::realm::engine::event::VisitResult;
use crate::games::realm::engine::heroes::HeroIndex;
use crate::games::realm::engine::rules::ArtifactClass;

/// The Black Market's list, in the order of the ruleset's artifacts.
#[rustfmt::skip]
const PRICES: &[i64] = &[
    5000, 7500, 10000, 12500, 15000, 5000, 7500, 10000, 12500, 15000, 2500, 7500, 10000, 12500, 15000, 2500, 7500,
    10000, 12500, 15000, 10000, 5000, 10000, 15000, 5000, 10000, 15000, 5000, 2500, 2500, 2500, 2500, 2500, 2500, 2500,
    2500, 5000, 10000, 15000, 5000, 10000, 5000, 10000, 15000, 2500, 5000, 7500, 12500, 12500, 12500, 12500, 7500,
    25000, 1250, 2500, 3750, 1250, 2500, 3750, 15000, 15000, 15000, 15000, 20000, 5000, 5000, 20000, 18750, 12500,
    12500, 25000, 12500, 15000, 25000, 2500, 12500, 2500, 6250, 6250, 2500, 12500, 7500, 17500, 12500, 12500, 12500,
    12500, 12500, 12500, 18750, 12500, 12500, 12500, 12500, 12500, 12500, 12500,
];

#[rustfmt::skip]
const ALTAR: &[(&str, i64)] = &[
    ("Pikeman", 10), ("Halberdier", 10), ("Archer", 15), ("Crossbowman", 20), ("Griffin", 40), ("Royal Griffin", 55),
    ("Swordsman", 55), ("Crusader", 70), ("Monk", 60), ("Zealot", 90), ("Cavalier", 240), ("Champion", 260),
    ("Angel", 625), ("Archangel", 1095), ("Centaur", 10), ("Centaur Captain", 15), ("Dwarf", 15), ("Battle Dwarf", 25),
    ("Wood Elf", 25), ("Grand Elf", 40), ("Pegasus", 60), ("Silver Pegasus", 65), ("Dendroid Guard", 60),
    ("Dendroid Soldier", 100), ("Unicorn", 225), ("War Unicorn", 250), ("Green Dragon", 605), ("Gold Dragon", 1075),
    ("Gremlin", 5), ("Master Gremlin", 5), ("Stone Gargoyle", 20), ("Obsidian Gargoyle", 25), ("Stone Golem", 30),
    ("Iron Golem", 50), ("Mage", 70), ("Arch Mage", 85), ("Genie", 110), ("Master Genie", 115), ("Naga", 250),
    ("Naga Queen", 355), ("Giant", 460), ("Titan", 935), ("Imp", 5), ("Vermin", 5), ("Gog", 15), ("Magog", 30),
    ("Hell Hound", 40), ("Cerberus", 45), ("Demon", 55), ("Horned Demon", 60), ("Pit Fiend", 95), ("Pit Lord", 150),
    ("Efreet", 205), ("Efreet Sultan", 230), ("Devil", 635), ("Arch Demon", 885), ("Skeleton", 5),
    ("Skeleton Warrior", 10), ("Walking Dead", 10), ("Zombie", 15), ("Wight", 30), ("Wraith", 35), ("Vampire", 65),
    ("Vampire Lord", 95), ("Lich", 105), ("Power Lich", 130), ("Black Knight", 260), ("Dread Knight", 295),
    ("Bone Dragon", 420), ("Ghost Dragon", 585), ("Troglodyte", 5), ("Infernal Troglodyte", 10), ("Harpy", 15),
    ("Harpy Hag", 25), ("Beholder", 40), ("Evil Eye", 45), ("Medusa", 60), ("Medusa Queen", 70), ("Minotaur", 100),
    ("Minotaur King", 130), ("Manticore", 190), ("Scorpicore", 195), ("Red Dragon", 585), ("Black Dragon", 1090),
    ("Goblin", 5), ("Hobgoblin", 5), ("Wolf Rider", 15), ("Wolf Raider", 25), ("Orc", 20), ("Orc Chieftain", 30),
    ("Ogre", 50), ("Ogre Mage", 80), ("Roc", 125), ("Thunderbird", 135), ("Cyclops", 155), ("Cyclops King", 180),
    ("Behemoth", 395), ("Ancient Behemoth", 770), ("Gnoll", 5), ("Gnoll Marauder", 10), ("Lizardman", 15),
    ("Lizard Warrior", 15), ("Serpent Fly", 30), ("Dragon Fly", 35), ("Basilisk", 65), ("Greater Basilisk", 85),
    ("Gorgon", 110), ("Mighty Gorgon", 125), ("Wyvern", 165), ("Wyvern Monarch", 185), ("Hydra", 515),
    ("Chaos Hydra", 740), ("Pixie", 5), ("Sprite", 10), ("Air Elemental", 40), ("Storm Elemental", 60),
    ("Water Elemental", 35), ("Ice Elemental", 45), ("Fire Elemental", 40), ("Energy Elemental", 55),
    ("Earth Elemental", 40), ("Magma Elemental", 60), ("Psychic Elemental", 205), ("Magic Elemental", 250),
    ("Firebird", 565), ("Phoenix", 840), ("Peasant", 0), ("Halfling", 5), ("Rogue", 15), ("Boar", 15), ("Mummy", 30),
    ("Nomad", 40), ("Sharpshooter", 70), ("Gold Golem", 75), ("Diamond Golem", 95), ("Troll", 125), ("Enchanter", 150),
    ("Faerie Dragon", 2445), ("Rust Dragon", 3300), ("Crystal Dragon", 4915), ("Azure Dragon", 9855),
];

#[test]
fn a_black_market_sells_seven_artifacts_at_the_listed_prices_and_never_restocks() {
    let all = &SHIPPED.public.artifacts;
    let is_sold = |&id: &_| {
        !all[id].is_unsold
            && [ArtifactClass::Treasure, ArtifactClass::Minor, ArtifactClass::Major].contains(&all[id].class)
    };
    let sold: Vec<_> = all.ids().filter(is_sold).collect();
    assert_eq!(sold.iter().map(|&id| all[id].price).collect::<Vec<_>>(), PRICES);
    let market = beside("Black Market");
    for mut game in (0..20).map(|seed| market.redrawn(seed)) {
        game.visit();
        let mut laden = game.clone();
        laden.fill_pack();
        laden.refuses("Choose 1", "pack is full");
        for (number, class) in (1..).zip(["treasure", "treasure", "treasure", "minor", "minor", "minor", "major"]) {
            let gains = game.gains(&format!("Choose {number}"));
            let listed = sold.iter().position(|id| Some(id) == game.hero().pack.last()).unwrap();
            assert_eq!(gains, format!("-{} gold, {class}", PRICES[listed]));
        }
        game.pass_to(8);
        assert_eq!(game.visit_result(), VisitResult::Offers);
        game.refuses("Choose 7", "taken already");
    }
}

#[test]
fn a_trading_post_sells_at_833_and_1667() {
    let mut game = beside("Trading Post");
    game.visit();
    for (resource, price) in
        [("wood", 833), ("ore", 833), ("mercury", 1667), ("gems", 1667), ("crystal", 1667), ("sulfur", 1667)]
    {
        assert_eq!(game.gains(&format!("Buy 2 {resource} At 2 1")), format!("-{} gold, 2 {resource}", 2 * price));
    }
    game.refuses("Buy 4294967295 Gems At 2 1", "that costs");
    game.refuses("Buy 0 Gems At 2 1", "1 or more");
}

#[test]
fn the_guild_pays_seven_tenths_in_gold_or_in_kind() {
    let mut game = beside("Freelancer's Guild");
    game.arm(&["1000 Halfling"]);
    game.visit();
    for (resource, amount) in
        [("gold", 2800), ("wood", 11), ("ore", 11), ("mercury", 5), ("gems", 5), ("crystal", 5), ("sulfur", 5)]
    {
        assert_eq!(
            game.gains(&format!("Sell 100 Halfling For {resource}")),
            format!("{amount} {resource}, -100 Halfling")
        );
    }
    game.refuses("Sell 1 Halfling For Gems", "less than 1");
    game.refuses("Sell 301 Halfling", "there are 300");
}

#[test]
fn an_altar_takes_artifacts_from_the_good_and_troops_from_the_evil() {
    let mut game = beside("Altar of Sacrifice");
    game.arm(&["1 Angel"]);
    game.visit();
    for (artifact, experience) in
        [("Spyglass", 1000), ("Rib Cage", 1500), ("Golden Bow", 3000), ("Angel Wings", 6000), ("Scroll of Iceball", 0)]
    {
        game.give_artifact(artifact);
        let before = game.hero().experience;
        game.say(&format!("Sacrifice {artifact}"));
        assert_eq!((game.hero().experience - before, game.hero().pack.len()), (experience, 0));
    }
    game.give_artifact("Grail");
    game.refuses("Sacrifice Grail", "does not trade");
    game.refuses("Sacrifice 1 Angel", "does not trade");
    game.hand_over(&[]);
    game.visit();
    game.heroes[1][HeroIndex::FIRST].pack.push(SHIPPED.public.artifacts.named("Spyglass").unwrap());
    game.refuses("Sacrifice Spyglass", "does not trade");
    for &(name, experience) in ALTAR {
        game.heroes[1][HeroIndex::FIRST].army = game.army_of(&[&format!("2 {name}")]);
        let before = game.heroes[1][HeroIndex::FIRST].experience;
        game.say(&format!("Sacrifice 2 {name}"));
        assert_eq!(game.heroes[1][HeroIndex::FIRST].experience - before, 2 * experience, "{name}");
    }
}

#[test]
fn an_altar_takes_both_from_a_neutral_lord() {
    let mut game = super::beside_own("Altar of Sacrifice", "", &["races.Heaven.alignment=neutral"]);
    game.arm(&["1 Angel"]);
    game.give_artifact("Spyglass");
    game.visit();
    assert_eq!(game.gains("Sacrifice 1 Angel; Sacrifice Spyglass"), "-1 Angel, 1625 experience");
}
