//! What a report has found wrong or unsure, worst first, each with a game that shows it.

use libm::log;

use super::armies::army_text;
use super::bout::{MatchResult, MatchSpec};
use super::health::{Reading, Vital};
use super::prices::{Price, Verdict};
use super::report::Report;
use super::scores::{EVEN, Score};
use super::survey::Survey;
use crate::core::game::{Reason, Side};
use crate::core::input::text::listed;
use crate::core::rows::decimal;
use crate::games::battle::engine::Rules;
use crate::stats::estimate::Estimate;

pub(crate) struct Finding {
    /// `price`, `race`, `hero`, `seat`, `armies`, or a [`Vital`]'s key.
    pub(crate) topic: &'static str,
    pub(crate) subject: String,
    pub(crate) text: String,
    /// About 1 at the bound, and 0 for what is unsure.
    severity: f64,
    pub(crate) example: Option<MatchSpec>,
}

pub(crate) const TOPICS: [&str; 10] =
    ["price", "race", "hero", "seat", "annihilation", "hero-damage", "stand-offs", "running", "big-stack", "armies"];

/// Gold, to the places that its size calls for.
pub(crate) fn gold_text(gold: f64) -> String {
    decimal(gold, [100.0, 10.0, 0.1].iter().filter(|&&step| gold != 0.0 && gold.abs() < step).count())
}

/// "57% (54 to 60)"
pub(crate) fn share_text(share: Estimate) -> String {
    let [value, low, high] = [share.value, share.low, share.high].map(|share| decimal(100.0 * share, 0));
    format!("{value}% ({low} to {high})")
}

impl Report {
    pub(crate) fn findings(&self) -> Vec<Finding> {
        let (summary, survey) = (&self.summary, &self.summary.survey);
        let prices = summary.prices.iter().filter(|price| price.verdict != Verdict::Fair && !price.is_anchor);
        let scores = summary.scores.iter().filter(|score| score.verdict() != "even");
        let mut findings: Vec<Finding> = (prices.map(|price| of_price(survey, price)))
            .chain(scores.map(|&score| of_score(survey, score)))
            .chain(summary.health.readings.iter().filter(|reading| !reading.is_sound).map(of_reading))
            .chain(self.of_market(&survey.rules))
            .collect();
        findings.sort_by(|a, b| b.severity.total_cmp(&a.severity));
        findings
    }

    fn of_market(&self, rules: &Rules) -> Option<Finding> {
        let market = self.market.as_ref()?;
        let studied =
            rules.units().filter(|&unit| self.summary.survey.only.is_none_or(|race| rules[unit].race == race));
        let unsold: Vec<&str> =
            studied.clone().filter(|&unit| market.pick_rate(unit) == 0.0).map(|unit| &*rules[unit].name).collect();
        let share = unsold.len() as f64 / studied.count() as f64;
        let [(favourite, _), ..] = &market.mix[..] else { return None };
        (share > 0.25).then(|| Finding {
            topic: "armies",
            subject: "unsold".into(),
            text: format!(
                "A strong buyer never takes {}. Its favourite army is {}.",
                listed(unsold, "or"),
                army_text(favourite, rules)
            ),
            severity: share / 0.25,
            example: Some(MatchSpec::new([favourite.clone(), market.exploit.clone()], Side::One, 1)),
        })
    }
}

/// The game in which the side with the most `claim` won (or lost) against the most gold (or the least).
fn clearest(survey: &Survey, won: bool, claim: impl Fn(&MatchSpec, Side) -> f64) -> Option<MatchSpec> {
    let merit = |game: &MatchResult, side: Side| {
        let [own, other] = [side, side.other()].map(|side| game.bout.armies[side].cost(&survey.rules) as f64);
        let odds = log(if won { other / own } else { own / other }).clamp(-0.3, 0.3);
        claim(&game.bout, side) + odds + 0.2 * f64::from(game.outcome.reason == Reason::Annihilation)
    };
    let sides = survey.games.iter().flat_map(|game| Side::BOTH.map(|side| (game, side)));
    let fitting = sides.filter(|&(game, side)| game.score(side) == f64::from(won) && claim(&game.bout, side) > 0.0);
    let best = fitting.map(|(game, side)| (merit(game, side), game)).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, game)| game.bout.clone())
}

fn of_price(survey: &Survey, price: &Price) -> Finding {
    let (rules, fair) = (&*survey.rules, price.fair());
    let name = &rules[price.unit].name;
    let [value, low, high] = [fair.value, fair.low, fair.high].map(gold_text);
    let (listed, verdict) = (price.listed, price.verdict.name());
    let text = match price.verdict {
        Verdict::Unsure => format!("{name} is unsure at {listed}, worth {low} to {high}: {}.", price.cause),
        _ if fair.value.round().max(1.0) == listed as f64 => format!(
            "{name} is {verdict} at {listed}: it is worth {value} ({low} to {high}). No whole price is nearer, so \
             change its stats."
        ),
        _ => format!("{name} is {verdict} at {listed}: it is worth {value} ({low} to {high})."),
    };
    let share = |bout: &MatchSpec, side: Side| {
        let plan = &bout.armies[side];
        let stack = plan.army.iter().find(|stack| stack.unit == price.unit);
        stack.map_or(0.0, |stack| f64::from(stack.count) * listed as f64 / plan.cost(rules) as f64)
    };
    Finding {
        topic: "price",
        subject: name.clone(),
        text,
        severity: if price.verdict == Verdict::Unsure { 0.0 } else { price.miss() / 0.05 },
        example: clearest(survey, price.ratio.value > 1.0, |bout, side| share(bout, side) - share(bout, side.other())),
    }
}

fn of_score(survey: &Survey, score: Score) -> Finding {
    let (contender, verdict) = (score.contender, score.verdict());
    let name = contender.name(&survey.rules);
    let remedy = if verdict == "unsure" { "; more --games would tell" } else { "" };
    let is_on = |bout: &MatchSpec, side: Side| f64::from(contender.is_on(bout, side));
    Finding {
        topic: contender.topic(),
        subject: name.into(),
        text: format!("{name} is {verdict}: it scores {} at equal gold{remedy}.", share_text(score.score)),
        severity: if verdict == "unsure" { 0.0 } else { (score.score.value - 0.5).abs() / EVEN },
        example: clearest(survey, score.score.value > 0.5, |bout, side| is_on(bout, side) - is_on(bout, side.other())),
    }
}

fn of_reading(reading: &Reading) -> Finding {
    let (vital, share) = (reading.vital, share_text(reading.share));
    let bound = decimal(100.0 * vital.bound(), 0);
    let text = match vital {
        Vital::Annihilation => format!("Only {share} of games end by annihilation; {bound}% should."),
        Vital::HeroDamage => format!("Heroes deal {share} of all damage; the bound is {bound}%."),
        Vital::StandOffs => format!("In {share} of games both sides stand and wait; the bound is {bound}%."),
        Vital::Running => format!("In {share} of games one side keeps running away; the bound is {bound}%."),
        Vital::BigStack => format!(
            "One big stack beat every mix tried, the best by {share}: {}. A stock limit would end that.",
            reading.detail
        ),
    };
    Finding {
        topic: vital.key(),
        subject: vital.title().into(),
        text,
        severity: 1.0 + (reading.share.value - vital.bound()).abs() / 0.2,
        example: reading.example.clone(),
    }
}
