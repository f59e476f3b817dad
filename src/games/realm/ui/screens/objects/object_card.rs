//! All that a kind of object does, as labelled rows.

use crate::core::prose::counted;
use crate::games::realm::engine::rules::script::{Script, ScriptEffect, Trade};
use crate::games::realm::engine::rules::{
    ALIGNMENTS, Bonuses, Ground, Object, ObjectId, PublicRules, Redraw, Resources, Revisit,
};
use crate::games::realm::ui::screens::layout::{LabelledRow, row};

/// The label of the row that says how an object's keepers fight.
pub(crate) const FIGHT_LABEL: &str = "Fight";

/// A row for each text, with the label on the first alone.
fn rows_under(label: &str, texts: impl IntoIterator<Item = String>) -> Vec<LabelledRow> {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels.zip(texts).map(|(label, text)| row(label, text)).collect()
}

/// One row of all the parts, or none if there are no parts.
fn joined_row(label: &str, parts: &[String], separator: &str) -> Option<LabelledRow> {
    (!parts.is_empty()).then(|| row(label, parts.join(separator)))
}

/// What a script does. It is either a kind's script, or what is known of one site's.
pub(crate) fn script_rows(rules: &PublicRules, script: &Script) -> Vec<LabelledRow> {
    let effects_row = |label: &str, belongs: fn(&ScriptEffect) -> bool| {
        let effects = script.effects.iter().filter(|effect| belongs(effect));
        let texts: Vec<String> = effects.map(|effect| effect.text(rules)).collect();
        joined_row(label, &texts, ", ")
    };
    let mut rows = Vec::new();
    if !script.when.is_empty() {
        rows.push(row("Needs", script.needs_text(rules)));
    }
    rows.extend(effects_row("Inside", |effect| matches!(effect, ScriptEffect::Keepers(_))));
    if script.has_cost() {
        rows.push(row("Costs", script.cost.text()));
    }
    rows.extend(effects_row("Gives", |effect| !matches!(effect, ScriptEffect::Keepers(_) | ScriptEffect::Trades(_))));
    rows.extend(effects_row("Trades", |effect| matches!(effect, ScriptEffect::Trades(_))));
    rows.extend(rows_under("By chance", script.outcomes.iter().map(|outcome| chance_text(rules, script, outcome))));
    rows.extend(rows_under("Each of", script.steps.iter().map(|step| step.text(rules))));
    let offers = (1..).zip(&script.offers).map(|(number, offer)| format!("{number}. {}", offer.text(rules)));
    rows.extend(rows_under("Offers", offers));
    if let Some(otherwise) = &script.otherwise
        && !otherwise.is_blank()
    {
        rows.push(row("Or else", otherwise.text(rules)));
    }
    rows
}

/// One of a script's random outcomes, with its chance.
fn chance_text(rules: &PublicRules, script: &Script, outcome: &Script) -> String {
    // An outcome may only set the price of the script's own effects. It must not then read as "nothing".
    let only_sets_price = Script { weight: 0, cost: Resources::default(), ..outcome.clone() }.is_blank();
    let text = if only_sets_price && outcome.has_cost() {
        format!("it costs {}", outcome.cost.text())
    } else if only_sets_price && !script.effects.is_empty() {
        "just that".into()
    } else {
        outcome.text(rules)
    };
    format!("{:>2}% {text}", script.chance_percent(outcome))
}

/// All that a kind of object does besides its script.
pub(crate) fn property_rows(rules: &PublicRules, object: &Object) -> Vec<LabelledRow> {
    let mut rows = Vec::new();
    rows.extend(joined_row(FIGHT_LABEL, &fight_notes(object), "; "));
    if let Some(text) = revisit_text(object) {
        rows.push(row("Visits", text));
    }
    if let Some(spent) = &object.spent {
        rows.push(row("When spent", format!("a visit gives {}", spent.text(rules))));
    }
    rows.extend(joined_row("Holding", &ownership_notes(object), "; "));
    if let Some(ground) = &object.ground {
        let text = match ground.radius {
            0 => format!("on its cell, {}", ground_text(ground)),
            radius => format!("within {}, {}", counted(radius, "cell"), ground_text(ground)),
        };
        rows.push(row("Ground", text));
    }
    rows.extend(joined_row("Note", &other_notes(object), "; "));
    rows
}

fn fight_notes(object: &Object) -> Vec<String> {
    let keeper_rules = object.keeper_rules;
    let mut notes = Vec::new();
    if keeper_rules.weeks > 0 {
        notes.push(format!("{} of its recruits keep it", counted(keeper_rules.weeks, "week")));
    }
    if keeper_rules.is_bank {
        notes.push("the keepers surround the hero, who has no machines or tactics".into());
    }
    if keeper_rules.upgraded_percent > 0 {
        notes.push(format!("{}% that one stack is upgraded", keeper_rules.upgraded_percent));
    }
    if keeper_rules.is_blind {
        notes.push("only the fight shows them".into());
    }
    notes
}

fn revisit_text(object: &Object) -> Option<String> {
    let visits = match object.revisit {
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
    Some(format!("{visits}{redraw}"))
}

fn ownership_notes(object: &Object) -> Vec<String> {
    let mut notes = Vec::new();
    if object.is_claimed {
        notes.push("a visit makes it yours".into());
    }
    if object.grants != Bonuses::default() {
        notes.push(format!("{} for all your heroes", object.grants.text()));
    }
    if object.is_claimed
        && object.script.has_effect(&|effect| matches!(effect, ScriptEffect::Trades(Trade::Recruits(_))))
    {
        notes.push("it adds to your castle's recruits of its kind".into());
    }
    if object.has_garrison {
        notes.push("you can Leave troops in it".into());
    }
    if object.is_remote {
        notes.push("Choose 1 At its place then works from anywhere".into());
    }
    notes
}

fn other_notes(object: &Object) -> Vec<String> {
    let notes = [
        (object.is_barrier, "it bars the way to a hero who does not meet its terms"),
        (object.shelters, "a hero here cannot be attacked"),
        (object.is_passage, "it leads to the same place of the other level"),
        (object.is_afloat, "it lies at sea, and takes a boat"),
        (object.is_free, "its recruits are free"),
        (!object.can_be_visited() && object.ground.is_none(), "a visit does nothing; other objects lead to it"),
    ];
    notes.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| note.into()).collect()
}

/// How special ground changes the fights on it.
pub(crate) fn ground_text(ground: &Ground) -> String {
    let mut parts = Vec::new();
    if ground.masters_all {
        parts.push("all spells are cast as by an expert".into());
    }
    if let Some(school) = &ground.school {
        parts.push(format!("{school} spells are cast as by an expert"));
    }
    match ground.bars_level {
        Some(..=1) => parts.push("no spell can be cast".into()),
        Some(level) => parts.push(format!("no spell above level {} can be cast", level - 1)),
        None => {}
    }
    if ground.is_cursed {
        parts.push("morale, luck and native land count for nothing".into());
    }
    for (bonus, amounts) in [("morale", ground.morale), ("luck", ground.luck)] {
        for (alignment, amount) in ALIGNMENTS.into_iter().zip(amounts) {
            if amount != 0 {
                parts.push(format!("{amount:+} {bonus} for the {alignment}"));
            }
        }
    }
    parts.join("; ")
}

/// Every site has a colour, but it matters only for keys, locks and the two ends of a teleport.
pub(crate) fn colour_matters(rules: &PublicRules, kind: ObjectId) -> bool {
    let script = &rules.objects[kind].script;
    let leads_here = |effect: &ScriptEffect| matches!(effect, ScriptEffect::Teleports { to, .. } if *to == kind);
    script.when.iter().any(|condition| condition.has_key)
        || script.has_effect(&|effect| matches!(effect, ScriptEffect::Key | ScriptEffect::Teleports { .. }))
        || rules.objects.ids().any(|other| rules.objects[other].script.has_effect(&leads_here))
}

pub(crate) fn without_keepers(script: &Script) -> Script {
    let mut script = script.clone();
    script.effects.retain(|effect| !matches!(effect, ScriptEffect::Keepers(_)));
    script
}
