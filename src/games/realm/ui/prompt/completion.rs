//! The lines that Tab offers in the realm, outside its battles.

use super::journey::HOME;
use super::questions::VERBS;
use crate::core::game::{Game, Side};
use crate::games::realm::engine::heroes::Hero;
use crate::games::realm::engine::objects::Deal;
use crate::games::realm::engine::rules::Bonus;
use crate::games::realm::engine::rules::simulation::BountyKind;
use crate::games::realm::engine::{Command, Phase, Realm, View};
use crate::games::realm::ui::screens::map::site_list;
use crate::games::realm::ui::screens::reference::entries;
use crate::harness::Contest;
use crate::harness::play::completion::{ANY_COUNT, Completions};

pub(super) fn completions(realm: &Realm, side: Side) -> Completions {
    let (view, mut lines) = (realm.view(side), Completions::of_words(["Help", "Hint", "Quit"].map(String::from)));
    let rules = view.rules();
    for command in view.legal_commands() {
        let spelled = realm.spell(command);
        let (verb, rest) = spelled.split_once(' ').unwrap_or((&spelled, ""));
        match command {
            Command::Move(from, to) => lines.add(&[verb, &from.to_string(), "To", &to.to_string()]),
            Command::Recruit(_, unit) | Command::Take(_, unit, _) | Command::Leave(_, unit, _) => {
                lines.add(&[verb, ANY_COUNT, &rules.battle[unit].name])
            }
            Command::Buy(_, ware) | Command::Sell(_, ware) => lines.add(&[verb, ANY_COUNT, &ware.title()]),
            Command::Give(_, unit, from, to) => lines.add(&[
                verb,
                ANY_COUNT,
                &rules.battle[unit].name,
                "From",
                &from.to_string(),
                "To",
                &to.to_string(),
            ]),
            Command::Train(attribute, ..) => lines.add(&[verb, &attribute.title(), ANY_COUNT]),
            Command::Tax(_) | Command::Source(_) => lines.add(&[verb, ANY_COUNT]),
            Command::Race(_) | Command::Hero(_) | Command::Improve(_) => {
                lines.add(&[verb, rest]);
                lines.add(&[rest]);
            }
            // These are added in parts, whether or not the lord can pay.
            Command::Post(_) => {}
            Command::Raise(number, gold) => lines.add(&[verb, &number.to_string(), "By", &gold.to_string()]),
            // These are added for the current hero alone.
            Command::Choose(_, Some(_)) | Command::Deal(..) | Command::CastOnMap(..) | Command::Assign(..) => {}
            Command::Hunt(_) | Command::Dig(_) | Command::Done | Command::Pass | Command::Pay => lines.add(&[verb]),
            _ => lines.add(&[verb, rest]),
        }
    }
    if view.phase() == Phase::Attributes {
        Bonus::BASIC.iter().for_each(|attribute| lines.add(&["Assign", ANY_COUNT, &attribute.title()]));
    }
    if !realm.in_setup() {
        add_for_the_map(view, &mut lines);
    }
    lines
}

fn add_for_the_map(view: View<'_>, lines: &mut Completions) {
    let elsewhere = ["Go", "Look", "Show", "Preview", "Undo", "Buy", "Build", "Study", "Forge", "Post", "Bounty"];
    VERBS.iter().filter(|verb| !elsewhere.contains(&verb.word)).for_each(|verb| lines.add(&[verb.word]));
    ["All", "Below", "Above"].into_iter().for_each(|part| lines.add(&["Map", part]));
    lines.add(&["Resign"]);
    entries::names(view.rules()).for_each(|name| lines.add(&["Look", name]));
    if view.rules().simulation.is_on {
        add_for_bounties(view, lines);
    }
    let Some(hero) = view.lord().heroes.current() else { return };
    add_dealings(view, hero, lines);
    lines.add(&["Go", HOME]);
    for place in site_list::nearest(view, hero) {
        let spot = view.grid().spot(place.cell).to_string();
        [["Go", &place.name], ["Go", &spot], ["Look", &spot]].iter().for_each(|line| lines.add(line));
    }
    hero.army.troops.iter().for_each(|troop| lines.add(&["Dismiss", ANY_COUNT, &view.rules().battle[troop.unit].name]));
}

fn add_for_bounties(view: View<'_>, lines: &mut Completions) {
    let mut post = |kind: BountyKind, pointer: &[&str]| {
        for terms in [&["Reward", ANY_COUNT, "Days", ANY_COUNT][..], &["Days", ANY_COUNT, "Reward", ANY_COUNT]] {
            lines.add(&[&["Post", kind.name()], pointer, terms].concat());
        }
    };
    BountyKind::ALL.into_iter().for_each(|kind| post(kind, &["At", ANY_COUNT, ANY_COUNT]));
    for (cell, _) in view.buildings(view.side()) {
        post(BountyKind::Defend, &["At", &view.grid().spot(cell).to_string()]);
    }
    for walker in view.walkers().filter(|walker| walker.lord.is_none() || walker.is_carrier()) {
        let kind = if walker.lord == Some(view.side()) { BountyKind::Rescue } else { BountyKind::Kill };
        post(kind, &["On", &walker.id.to_string()]);
    }
    lines.add(&["Lodge", "At", ANY_COUNT]);
    view.bounties().for_each(|bounty| lines.add(&["Bounty", &bounty.number.to_string()]));
    view.walkers().for_each(|walker| lines.add(&["Look", &walker.label().name(view.rules())]));
}

fn add_dealings(view: View<'_>, hero: &Hero, lines: &mut Completions) {
    let (rules, offers) = (view.rules(), view.site(hero.cell).map_or(0, |site| view.offers(hero, site).len()));
    (1..=offers).for_each(|number| lines.add(&["Choose", &number.to_string()]));
    for (map_spell, _) in view.map_spells(hero) {
        let name = rules.map_spells.name(map_spell);
        match rules.map_spells[map_spell].support {
            Some(_) => view.adventurers().for_each(|one| lines.add(&["Cast", name, "On", &one.id.to_string()])),
            None => lines.add(&["Cast", name]),
        }
    }
    for deal in view.deals(hero) {
        match deal {
            Deal::Recruit(_, unit) => lines.add(&["Buy", ANY_COUNT, &rules.battle[unit].name]),
            Deal::Upgrade(unit) => lines.add(&["Upgrade", &rules.battle[unit].name]),
            Deal::Hire(class) => lines.add(&["Hire", &rules.battle[class].name]),
            Deal::Buy(_, ware) => lines.add(&["Buy", ANY_COUNT, &ware.title()]),
            Deal::Sell(_, unit, _) => lines.add(&["Sell", ANY_COUNT, &rules.battle[unit].name]),
            Deal::Sacrifice(_, unit) => lines.add(&["Sacrifice", ANY_COUNT, &rules.battle[unit].name]),
            Deal::SacrificeArtifact(artifact) => lines.add(&["Sacrifice", rules.artifacts.name(artifact)]),
        }
    }
}
