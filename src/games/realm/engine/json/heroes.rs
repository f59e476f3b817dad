//! A hero as JSON: what anyone who sees it knows, and what only its lord knows.

use serde::Serialize;

use super::values::{NamedNumbers, SpotJson, TroopJson, army_json};
use crate::games::realm::engine::heroes::{Hero, HeroNumber, HeroStats};
use crate::games::realm::engine::objects::Deal;
use crate::games::realm::engine::rules::{Bonus, PublicRules, Resource};
use crate::games::realm::engine::{Command, View};

#[derive(Serialize)]
pub(super) struct VisibleHeroJson<'a> {
    #[serde(flatten)]
    at: SpotJson,
    number: HeroNumber,
    class: &'a str,
    level: u32,
    army: Vec<TroopJson<'a>>,
    attributes: NamedNumbers<'a>,
    skills: NamedNumbers<'a>,
    pack: Vec<&'a str>,
    machines: Vec<&'a str>,
    afloat: bool,
    health: i64,
    mana: i64,
}

#[derive(Serialize)]
pub(super) struct OwnHeroJson<'a> {
    #[serde(flatten)]
    visible: VisibleHeroJson<'a>,
    movement: i64,
    experience: i64,
    next_level: i64,
    points: u32,
    /// The skills to choose from, after a new level.
    offer: Option<Vec<&'a str>>,
    choices: Vec<ChoiceJson>,
    trades: Vec<TradeJson>,
    blessings: Vec<BlessingJson>,
    spells: Vec<&'a str>,
    morale: i64,
    luck: i64,
}

/// An offer of the object under the hero.
#[derive(Serialize)]
struct ChoiceJson {
    text: String,
    refusal: Option<String>,
}

/// A deal that the hero could make with the object under it.
#[derive(Serialize)]
struct TradeJson {
    command: String,
    gold: i64,
    experience: i64,
}

#[derive(Serialize)]
struct BlessingJson {
    name: &'static str,
    amount: i64,
    until: &'static str,
}

pub(super) fn visible_hero_json<'a>(view: View<'a>, hero: &Hero, stats: &HeroStats) -> VisibleHeroJson<'a> {
    let rules = view.rules();
    VisibleHeroJson {
        at: view.grid().spot(hero.cell).into(),
        number: hero.number,
        class: &rules.battle[hero.class].name,
        level: hero.level,
        army: army_json(rules, &hero.army),
        attributes: Bonus::TAUGHT.iter().map(|&attribute| (attribute.key(), stats.bonuses[attribute])).collect(),
        skills: hero.skills.iter().map(|learnt| (rules.skills.name(learnt.id), learnt.grade.into())).collect(),
        pack: hero.pack.iter().map(|&artifact| rules.artifacts.name(artifact)).collect(),
        machines: hero.machines.iter().map(|&machine| rules.machines.name(machine)).collect(),
        afloat: hero.is_afloat,
        health: (stats.health(rules) - hero.wounds).max(1),
        mana: (stats.full_mana(rules) - hero.mana_spent).max(0),
    }
}

pub(super) fn own_hero_json<'a>(view: View<'a>, hero: &'a Hero) -> OwnHeroJson<'a> {
    let rules = view.rules();
    let lord = view.lord();
    let stats = lord.heroes.stats(rules, hero);
    let known_spells = rules.all_spells().filter(|&spell| hero.knows(rules, lord.economy, spell));
    OwnHeroJson {
        visible: visible_hero_json(view, hero, &stats),
        movement: hero.movement,
        experience: hero.experience,
        next_level: hero.next_level,
        points: hero.points,
        offer: (hero.skill_choices > 0).then(|| offered_skills(rules, hero)),
        choices: choices(view, hero),
        trades: view.deals(hero).into_iter().filter_map(|deal| trade_json(view, hero, deal)).collect(),
        blessings: blessings(hero),
        spells: known_spells.map(|spell| rules.spell_name(spell)).collect(),
        morale: stats.bonuses[Bonus::Morale],
        luck: stats.bonuses[Bonus::Luck],
    }
}

fn offered_skills<'a>(rules: &'a PublicRules, hero: &Hero) -> Vec<&'a str> {
    hero.skills_on_offer(rules).into_iter().map(|skill| rules.skills.name(skill)).collect()
}

fn choices(view: View<'_>, hero: &Hero) -> Vec<ChoiceJson> {
    let Some(site) = view.site(hero.cell) else { return Vec::new() };
    let mut choices = Vec::new();
    for (offer, refusal) in view.offers(hero, site) {
        let refusal = refusal.map(|refusal| refusal.to_string());
        choices.push(ChoiceJson { text: offer.text(view.rules()), refusal });
    }
    choices
}

/// `None` if the deal would be refused.
fn trade_json(view: View<'_>, hero: &Hero, deal: Deal) -> Option<TradeJson> {
    let terms = view.terms(hero, deal).ok()?;
    let command = Command::Deal(deal, Some(view.grid().spot(hero.cell)));
    Some(TradeJson {
        command: command.text(view.rules()),
        gold: terms.price - terms.resources[Resource::Gold],
        experience: terms.experience,
    })
}

/// One entry for each bonus of each blessing.
fn blessings(hero: &Hero) -> Vec<BlessingJson> {
    let mut entries = Vec::new();
    for blessing in &hero.blessings {
        for &(bonus, amount) in &blessing.gives {
            entries.push(BlessingJson { name: bonus.key(), amount, until: blessing.until.name() });
        }
    }
    entries
}
