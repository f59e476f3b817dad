//! What a kind of object does, as labelled rows. The script is the kind's, or what is known of one site's.

use crate::core::input::text::counted;
use crate::games::realm::engine::rules::script::{Effect, Script, Trade};
use crate::games::realm::engine::rules::{ALIGNMENTS, Ground, Object, ObjectId, PublicRules, Redraw, Revisit};
use crate::games::realm::ui::screens::wording::Row;

/// Rows under one label, which only the first bears.
fn group(label: &str, texts: impl IntoIterator<Item = String>) -> Vec<Row> {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels.zip(texts).map(|(label, text)| (label.into(), text)).collect()
}

pub(crate) fn script_rows(rules: &PublicRules, script: &Script) -> Vec<Row> {
    let effects = |label: &str, test: fn(&Effect) -> bool| {
        let texts: Vec<String> = script.effects.iter().filter(|it| test(it)).map(|it| it.text(rules)).collect();
        group(label, (!texts.is_empty()).then(|| texts.join(", ")))
    };
    let weights: u64 = script.outcomes.iter().map(|outcome| u64::from(outcome.weight)).sum();
    let chance = |outcome: &Script| {
        let percent = (200 * u64::from(outcome.weight) / weights).div_ceil(2);
        // What only sets the price of the whole is not a gift of nothing.
        let is_price = Script { weight: 0, cost: Default::default(), ..outcome.clone() }.is_blank();
        let text = match outcome.has_cost() {
            true if is_price => format!("it costs {}", outcome.cost.text()),
            false if is_price && !script.effects.is_empty() => "just that".into(),
            _ => outcome.text(rules),
        };
        format!("{percent:>2}% {text}")
    };
    let instead = script.otherwise.iter().filter(|instead| !instead.is_blank());
    [
        group("Needs", (!script.when.is_empty()).then(|| script.needs_text(rules))),
        effects("Inside", |effect| matches!(effect, Effect::Keepers(_))),
        group("Costs", script.has_cost().then(|| script.cost.text())),
        effects("Gives", |effect| !matches!(effect, Effect::Keepers(_) | Effect::Trades(_))),
        effects("Trades", |effect| matches!(effect, Effect::Trades(_))),
        group("By chance", script.outcomes.iter().map(chance)),
        group("Each of", script.steps.iter().map(|step| step.text(rules))),
        group(
            "Offers",
            script.offers.iter().zip(1..).map(|(offer, number)| format!("{number}. {}", offer.text(rules))),
        ),
        group("Or else", instead.map(|instead| instead.text(rules))),
    ]
    .concat()
}

fn revisit_text(object: &Object) -> Option<String> {
    let rule = match object.revisit {
        Revisit::Always if object.is_mine || object.script.is_blank() => return None,
        Revisit::Always => "any number",
        Revisit::Vanishes => "one, and then it is gone",
        Revisit::Once => "one, for whoever comes first",
        Revisit::EachOffer => "each offer can be taken once",
        Revisit::EachHero => "one for each hero",
        Revisit::EachPlayer => "one for each lord",
        Revisit::Daily => "one a day for each hero",
        Revisit::Weekly => "one a week, for whoever comes first",
        Revisit::Battle => "again when its blessing has ended",
    };
    let redraw = match object.redraw {
        Redraw::Never => "",
        Redraw::Weekly => "; its chances are drawn anew each week",
        Redraw::EachUse => "; its chances are drawn anew after each",
    };
    Some(format!("{rule}{redraw}"))
}

/// All that a kind does beside its script.
pub(crate) fn kind_rows(rules: &PublicRules, object: &Object) -> Vec<Row> {
    let said = |is_so: bool, text: &str| is_so.then(|| text.to_owned());
    let (keeping, has) = (object.keeping, |test: fn(&Effect) -> bool| object.script.has(&test));
    let fight = [
        (keeping.weeks > 0).then(|| format!("{} of its recruits keep it", counted(keeping.weeks, "week"))),
        said(keeping.is_bank, "the keepers surround the hero, who has no machines or tactics"),
        (keeping.upgraded_percent > 0).then(|| format!("{}% that one stack is upgraded", keeping.upgraded_percent)),
        said(keeping.is_blind, "only the fight shows them"),
    ];
    let held = [
        said(object.is_claimed, "a visit makes it yours"),
        (object.grants != Default::default()).then(|| format!("{} for all your heroes", object.grants.text())),
        said(
            object.is_claimed && has(|effect| matches!(effect, Effect::Trades(Trade::Recruits(_)))),
            "it adds to your castle's recruits of its kind",
        ),
        said(object.has_garrison, "you can Leave troops in it"),
        said(object.is_remote, "Choose 1 At its place then works from anywhere"),
    ];
    let place = [
        said(object.is_barrier, "it bars the way to a hero who does not meet its terms"),
        said(object.shelters, "a hero here cannot be attacked"),
        said(object.is_passage, "it leads to the same place of the other level"),
        said(object.is_afloat, "it lies at sea, and takes a boat"),
        said(object.is_free, "its recruits are free"),
        said(!object.can_be_visited() && object.ground.is_none(), "a visit does nothing; other objects lead to it"),
    ];
    let joined = |label: &str, parts: &[Option<String>]| {
        let parts: Vec<&str> = parts.iter().flatten().map(String::as_str).collect();
        group(label, (!parts.is_empty()).then(|| parts.join("; ")))
    };
    let reach = |ground: &Ground| match ground.radius {
        0 => format!("on its cell, {}", ground_text(ground)),
        radius => format!("within {}, {}", counted(radius, "cell"), ground_text(ground)),
    };
    [
        joined("Fight", &fight),
        group("Visits", revisit_text(object)),
        group("When spent", object.spent.iter().map(|spent| format!("a visit gives {}", spent.text(rules)))),
        joined("Holding", &held),
        group("Ground", object.ground.iter().map(reach)),
        joined("Note", &place),
    ]
    .concat()
}

pub(crate) fn ground_text(ground: &Ground) -> String {
    let by_alignment = |noun: &'static str, amounts: [i64; 3]| {
        let amounts = ALIGNMENTS.into_iter().zip(amounts).filter(|amount| amount.1 != 0);
        amounts.map(move |(alignment, amount)| format!("{amount:+} {noun} for the {alignment}"))
    };
    let parts = [
        ground.masters_all.then(|| "all spells are cast as by an expert".to_owned()),
        ground.school.as_ref().map(|school| format!("{school} spells are cast as by an expert")),
        ground.bars_level.map(|level| match level {
            ..=1 => "no spell can be cast".into(),
            level => format!("no spell above level {} can be cast", level - 1),
        }),
        ground.is_cursed.then(|| "morale, luck and native land count for nothing".into()),
    ];
    let spirits = by_alignment("morale", ground.morale).chain(by_alignment("luck", ground.luck));
    parts.into_iter().flatten().chain(spirits).collect::<Vec<_>>().join("; ")
}

/// Whether the colour of a site of this kind means anything.
pub(crate) fn is_coloured(rules: &PublicRules, kind: ObjectId) -> bool {
    let script = &rules.objects[kind].script;
    let leads_here = |effect: &Effect| matches!(effect, Effect::Teleports { to, .. } if *to == kind);
    script.when.iter().any(|condition| condition.has_key)
        || script.has(&|effect| matches!(effect, Effect::Key | Effect::Teleports { .. }))
        || rules.objects.ids().any(|other| rules.objects[other].script.has(&leads_here))
}
