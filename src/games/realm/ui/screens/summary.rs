//! One game of the realm in a few lines.

use crate::core::game::{Outcome, Reason, Side};

use crate::core::input::text::{counted, printable};
use crate::games::realm::engine::Realm;
use crate::games::realm::engine::RealmRules;

pub(crate) fn outcome_text(outcome: Outcome, names: [&str; 2]) -> String {
    let text = crate::games::battle::ui::screens::summary::outcome_text(outcome, names);
    match text.strip_suffix("round limit") {
        Some(start) if outcome.reason == Reason::RoundLimit => format!("{start}day limit"),
        _ => text,
    }
}

pub(crate) fn summary(realm: &Realm, names: [&str; 2]) -> String {
    let (world, rules) = (&realm.world, realm.world.rules());
    let line = |side: Side| {
        let (lord, name) = (world.lord(side), names[side]);
        let Some(race) = lord.economy.race else { return format!("Player {side}, {name}: no race yet\n") };
        let mines = world.objects.sites().filter(|site| site.owner == Some(side) && site.kind.is_some()).count();
        let heroes = if lord.heroes.len() == 1 { "1 hero".into() } else { format!("{} heroes", lord.heroes.len()) };
        format!(
            "Player {side}, {name}: {} with {heroes}, {} and an army of {} gold; worth {} in all\n",
            rules.battle.race_name(race),
            counted(mines, "mine"),
            world.accounts(side).army_worth(),
            world.worth(side)
        )
    };
    let ending = world.outcome.map_or("Undecided".into(), |outcome| outcome_text(outcome, names));
    format!("{}{}{ending}, on day {}.\n", line(Side::One), line(Side::Two), world.day)
}

/// What `rules check` says of a sound ruleset.
pub(crate) fn describe_rules(RealmRules { public: rules, map, .. }: &RealmRules) -> String {
    let map = map.as_ref().map_or("Each game's seed generates its map.".into(), |map| {
        let objects = counted(map.objects.len(), "object");
        let levels = counted(usize::from(map.grid.levels), "level");
        let size = format!("{} by {} cells", map.grid.width, map.grid.height);
        format!("The map {} is valid: {size}, {levels}, {objects}.", printable(&map.name))
    });
    format!(
        "{}Terrains: {}, buildings and studies: {}, skills: {}, artifacts: {}, kinds of object: {}.\n{map}\n",
        crate::games::battle::ui::screens::summary::describe_rules(&rules.battle),
        rules.terrains.ids().len(),
        rules.projects.ids().len(),
        rules.skills.ids().len(),
        rules.artifacts.ids().len(),
        rules.objects.ids().len(),
    )
}
