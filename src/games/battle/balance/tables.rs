//! The results of experiments as CSV.

use super::armies::army_text;
use super::bout::MatchResult;
use super::buyer::Market;
use super::compare::Comparison;
use super::duel::{BreakEven, Duel};
use super::factor::Feature;
use super::findings::Finding;
use super::report::Report;
use super::sweep::Sweep;
use super::tune::Tuned;
use crate::core::error::Result;
use crate::core::rows::{Row, heading, to_csv};
use crate::games::battle::engine::{PieceKind, Rules};
use crate::stats::estimate::Estimate;

const PLACES: usize = 4;

/// A table whose rows are filled from `items`.
pub(crate) fn table<T>(
    columns: &str,
    items: impl IntoIterator<Item = T>,
    fill: impl Fn(&mut Row, T),
) -> Result<Vec<u8>> {
    let rows = items.into_iter().map(|item| {
        let mut row = Row::new();
        fill(&mut row, item);
        row
    });
    to_csv([heading(&columns.split(',').collect::<Vec<_>>())].into_iter().chain(rows))
}

impl Row {
    pub(crate) fn estimate(&mut self, estimate: Estimate) -> &mut Self {
        self.decimal(estimate.value, PLACES).decimal(estimate.low, PLACES).decimal(estimate.high, PLACES)
    }
}

pub(crate) fn units(report: &Report) -> Result<Vec<u8>> {
    let rules = &*report.summary.survey.rules;
    let columns = "unit,race,price,fair_price,fair_low,fair_high,verdict,cause,fielded,anchor,pick_rate";
    table(columns, &report.summary.prices, |row, price| {
        let unit = &rules[price.unit];
        row.text(&unit.name).text(rules.race_name(unit.race)).number(price.listed).estimate(price.fair());
        row.text(price.verdict.name()).text(&price.cause).number(price.fielded).flag(price.is_anchor);
        match &report.market {
            Some(market) => row.decimal(market.pick_rate(price.unit), PLACES),
            None => row.text(""),
        };
    })
}

pub(crate) fn scores(report: &Report) -> Result<Vec<u8>> {
    table("topic,name,score,score_low,score_high,verdict", &report.summary.scores, |row, score| {
        row.text(score.contender.topic()).text(score.contender.name(&report.summary.survey.rules));
        row.estimate(score.score).text(score.verdict());
    })
}

pub(crate) fn health(report: &Report) -> Result<Vec<u8>> {
    table("measure,share,share_low,share_high,bound,ok,detail", &report.summary.health.readings, |row, reading| {
        row.text(reading.vital.key()).estimate(reading.share).decimal(reading.vital.bound(), 2);
        row.flag(reading.is_sound).text(&reading.detail);
    })
}

pub(crate) fn matchups(report: &Report) -> Result<Vec<u8>> {
    let (rules, matchups) = (&*report.summary.survey.rules, &report.matchups);
    let kinds = 0..matchups.kinds.len();
    let cells = kinds.clone().flat_map(|a| kinds.clone().filter_map(move |b| Some((a, b, matchups.score(a, b)?))));
    table("unit,opponent,games,score,score_low,score_high", cells, |row, (a, b, score)| {
        row.text(&rules[matchups.kinds[a]].name)
            .text(&rules[matchups.kinds[b]].name)
            .number(matchups.games)
            .estimate(score);
    })
}

/// Each finding comes with the path of its replay.
pub(crate) fn findings<'a>(findings: impl Iterator<Item = (&'a Finding, &'a str)>) -> Result<Vec<u8>> {
    table("topic,subject,finding,replay", findings, |row, (finding, replay)| {
        row.text(finding.topic).text(&finding.subject).text(&finding.text).text(replay);
    })
}

pub(crate) fn games(games: &[MatchResult], rules: &Rules) -> Result<Vec<u8>> {
    let columns =
        "game,seed,winner,reason,rounds,army1,army2,gold1,gold2,damage,hero_damage,waiting_rounds,running_rounds";
    table(columns, games.iter().enumerate(), |row, (number, MatchResult { bout, outcome, rounds, conduct, .. })| {
        row.number(number).number(bout.seed).text(outcome.winner_name()).text(outcome.reason.name()).number(*rounds);
        let [first, second] = &bout.armies;
        row.text(&army_text(first, rules))
            .text(&army_text(second, rules))
            .number(first.cost(rules))
            .number(second.cost(rules));
        row.number(conduct.damage)
            .number(conduct.hero_damage)
            .number(conduct.waiting_rounds)
            .number(conduct.running_rounds);
    })
}

pub(crate) fn armies(market: &Market, rules: &Rules) -> Result<Vec<u8>> {
    let mix = market.mix.iter().map(|(plan, share)| (plan, Some(*share)));
    table("role,army,share,score,score_low,score_high", mix.chain([(&market.exploit, None)]), |row, (plan, share)| {
        row.text(if share.is_some() { "mix" } else { "exploit" }).text(&army_text(plan, rules));
        match share {
            Some(share) => row.decimal(share, PLACES).text("").text("").text(""),
            None => row.text("").estimate(market.exploit_score),
        };
    })
}

pub(crate) fn worth(report: &Report) -> Result<Vec<u8>> {
    let rules = &*report.summary.survey.rules;
    table("name,kind,feature,gold,gold_low,gold_high,share", report.stats.iter().chain(&report.powers), |row, worth| {
        let kind = match (worth.factor.feature, worth.factor.piece) {
            (Feature::Stat { .. }, PieceKind::Stack(_)) => "stat",
            (Feature::Stat { .. }, PieceKind::Hero(_)) => "hero-stat",
            (Feature::Ability(_), _) => "ability",
            (Feature::Spell(_), _) => "spell",
        };
        row.text(worth.factor.piece.name(rules)).text(kind).text(worth.factor.name(rules));
        row.estimate(worth.gold).decimal(worth.share, 6);
    })
}

/// Comparisons, each under the name of its second side.
pub(crate) fn changes<'a>(comparisons: impl IntoIterator<Item = (&'a str, &'a Comparison)>) -> Result<Vec<u8>> {
    let columns = "variant,topic,name,old,old_low,old_high,new,new_low,new_high,old_verdict,new_verdict,beyond_noise";
    let rows = comparisons.into_iter().flat_map(|(name, all)| all.changes.iter().map(move |change| (name, change)));
    table(columns, rows, |row, (variant, change)| {
        row.text(variant).text(change.new.topic).text(&change.new.name);
        row.estimate(change.old.estimate).estimate(change.new.estimate);
        row.text(change.old.verdict).text(change.new.verdict).flag(change.is_real);
    })
}

pub(crate) fn edits(tuned: &Tuned) -> Result<Vec<u8>> {
    table("name,number,old,new", &tuned.edits, |row, edit| {
        row.text(edit.piece.name(&tuned.rules)).text(edit.knob.name()).number(edit.old).number(edit.new);
    })
}

pub(crate) fn sweep(sweep: &Sweep) -> Result<Vec<u8>> {
    let mut titles = Row::new();
    sweep.axes.iter().for_each(|axis| _ = titles.text(&axis.path));
    titles.0.extend(
        ["games", "score", "score_low", "score_high"].into_iter().chain(sweep.columns.iter().map(|column| column.key)),
    );
    let rows = sweep.points.iter().map(|point| {
        let mut row = Row::new();
        point.values.iter().for_each(|&value| _ = row.number(value));
        row.number(sweep.games).estimate(point.score);
        point.figures.iter().for_each(|&figure| _ = row.decimal(figure, PLACES));
        row
    });
    to_csv([titles].into_iter().chain(rows))
}

pub(crate) fn duel(duel: &Duel) -> Result<Vec<u8>> {
    let mut figures = Vec::new();
    for (number, side) in (1..).zip(&duel.sides) {
        let name = |index: usize| &*duel.rules[side.army.stacks[index].unit].name;
        figures.push((number, "score", "", duel.score.map(|score| if number == 1 { score } else { 1.0 - score })));
        figures.extend(side.losses.iter().enumerate().map(|(index, &lost)| (number, "lost", name(index), lost)));
        figures.extend([(number, "gold_lost", "", side.gold_lost), (number, "hero_falls", "", side.hero_falls)]);
        if let BreakEven::At { main, count, .. } = side.break_even {
            figures.push((number, "break_even", name(main), count));
        }
    }
    table("army,figure,unit,value,low,high", figures, |row, (army, figure, unit, estimate)| {
        row.number(army).text(figure).text(unit).estimate(estimate);
    })
}
