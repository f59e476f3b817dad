//! The manual's figures are those of the shipped ruleset. A failure lists every phrase that a page should have.

mod castle;
mod economy;
mod heroes;
mod page;
mod wording;
mod world;

use self::page::Page;

#[test]
fn the_players_manual_has_the_shipped_figures() {
    let mut page = Page::open("docs/realm.md");
    world::start_and_end(&mut page);
    world::travel(&mut page);
    world::fights(&mut page);
    economy::upkeep(&mut page);
    economy::income(&mut page);
    economy::market(&mut page);
    castle::projects(&mut page);
    castle::gear(&mut page);
    heroes::attributes(&mut page);
    heroes::levels(&mut page);
    heroes::skills(&mut page);
    heroes::magic(&mut page);
    page.assert_agrees();
}

#[test]
fn the_page_on_objects_has_the_shipped_figures() {
    let mut page = Page::open("docs/objects.md");
    // A ground without a radius is a single building's, such as a garrison's.
    for object in page.names("objects") {
        if page.number_or_zero(&format!("objects.{object}.ground.radius")) > 0 {
            page.says(&format!("Each is an object with a radius of <objects.{object}.ground.radius>."));
        }
    }
    for (common, rare) in ["wood", "ore"].into_iter().cycle().zip(economy::RARE_RESOURCES) {
        let prices = "objects.Trading Post.market";
        page.says(&format!(
            "It sells wood and ore at <{prices}.{common}>, and the rarer resources at <{prices}.{rare}>."
        ));
    }
    for (high, low) in [("Angel", "Archer"), ("Devil", "Horned Demon")] {
        page.says(&format!(
            "Angels and Devils are of tier <units.{high}.tier>, Archers and Horned Demons of tier <units.{low}.tier>."
        ));
    }
    page.assert_agrees();
}

#[test]
fn the_page_on_bounties_has_the_shipped_figures() {
    let mut page = Page::open("docs/bounties.md");
    page.says("After both lords have passed, <bounties.day_ticks> ticks run");
    page.says("Takers within its `radius` of <kill.radius> |");
    world::bounty_examples(&mut page);
    page.assert_agrees();
}

#[test]
fn every_outdated_phrase_and_row_is_reported() {
    let mut page =
        Page::with_text("a page", "It lasts 156 days, or\n5,000.\n\n| Ware | Gold |\n| --- | --- |\n| Tin | 1 |\n");
    for phrase in ["it lasts 156 days, or 5,000.", "56 days", "or 5", "<realm.no_such_key>"] {
        page.says(phrase);
    }
    page.has_table("| Ware | Gold |", &["| Lead | 2 |".into()]);
    let faults = page.faults().join("\n");
    for part in ["say: 56 days", "say: or 5", "realm.no_such_key", "| Lead | 2 |", "| Tin | 1 |"] {
        assert!(faults.contains(part), "{part}: {faults}");
    }
    assert!(!faults.contains("it lasts"), "{faults}");
}
