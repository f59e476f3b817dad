//! The results of the battle's experiments as CSV files.

use super::compare::Comparison;
use super::duel::{ArmyDuel, BreakEven};
use super::examples::IllustratedReport;
use super::factor::Feature;
use super::matches::MatchResult;
use super::report::BalanceReport;
use super::strong_buyer::StrongBuyer;
use super::tune::TunedRules;
use super::written_army::army_text;
use crate::core::error::Result;
use crate::core::game::Side;
use crate::games::battle::engine::{PieceKind, Rules};
use crate::harness::lab::csv_table::{PLACES, table};

pub(super) fn units(report: &BalanceReport) -> Result<Vec<u8>> {
    let rules = report.rules();
    let columns = "unit,race,price,fair_price,fair_low,fair_high,verdict,cause,fielded,anchor,pick_rate";
    table(columns, &report.summary.prices, |row, price| {
        let unit = &rules[price.unit];
        row.text(&unit.name).text(rules.race_name(unit.race)).number(price.listed).estimate(price.fair());
        row.text(price.verdict.name()).text(&price.doubt).number(price.fielded).flag(price.is_anchor);
        match &report.buyer {
            Some(buyer) => row.decimal(buyer.pick_rate(price.unit), PLACES),
            None => row.text(""),
        };
    })
}

pub(super) fn scores(report: &BalanceReport) -> Result<Vec<u8>> {
    table("topic,name,score,score_low,score_high,verdict", &report.summary.scores, |row, score| {
        row.text(score.contender.topic()).text(score.contender.name(report.rules()));
        row.estimate(score.score).text(score.verdict().name());
    })
}

pub(super) fn health(report: &BalanceReport) -> Result<Vec<u8>> {
    table("measure,share,share_low,share_high,bound,ok,detail", &report.summary.health.readings, |row, reading| {
        row.text(reading.measure.key()).estimate(reading.share).decimal(reading.measure.bound(), 2);
        row.flag(reading.is_within_bound).text(&reading.detail);
    })
}

pub(super) fn matchups(report: &BalanceReport) -> Result<Vec<u8>> {
    let rules = report.rules();
    let matchups = &report.matchups;
    let mut pairs = Vec::new();
    for (row, &unit) in matchups.kinds.iter().enumerate() {
        for (column, &opponent) in matchups.kinds.iter().enumerate() {
            if let Some(score) = matchups.score(row, column) {
                pairs.push((unit, opponent, score));
            }
        }
    }
    table("unit,opponent,games,score,score_low,score_high", pairs, |row, (unit, opponent, score)| {
        row.text(&rules[unit].name).text(&rules[opponent].name).number(matchups.games).estimate(score);
    })
}

pub(super) fn findings(report: &IllustratedReport) -> Result<Vec<u8>> {
    table("topic,subject,finding,replay", &report.findings, |row, shown| {
        let finding = &shown.finding;
        let replay = shown.example.map_or("", |example| &report.examples[example].path);
        row.text(finding.topic).text(&finding.subject).text(&finding.text).text(replay);
    })
}

pub(super) fn games(games: &[MatchResult], rules: &Rules) -> Result<Vec<u8>> {
    let columns =
        "game,seed,winner,reason,rounds,army1,army2,gold1,gold2,damage,hero_damage,waiting_rounds,running_rounds";
    table(columns, games.iter().enumerate(), |row, (number, game)| {
        let MatchResult { spec, outcome, rounds, metrics, .. } = game;
        let [first, second] = &spec.armies;
        row.number(number).number(spec.seed).text(outcome.winner_name()).text(outcome.reason.name()).number(*rounds);
        row.text(&army_text(first, rules)).text(&army_text(second, rules));
        row.number(first.cost(rules)).number(second.cost(rules));
        row.number(metrics.damage).number(metrics.hero_damage);
        row.number(metrics.waiting_rounds).number(metrics.running_rounds);
    })
}

pub(super) fn armies(buyer: &StrongBuyer, rules: &Rules) -> Result<Vec<u8>> {
    let mix = buyer.mix.iter().map(|army| (&army.plan, Some(army.share)));
    let armies = mix.chain([(&buyer.exploit, None)]);
    table("role,army,share,score,score_low,score_high", armies, |row, (plan, share)| {
        let army = army_text(plan, rules);
        match share {
            Some(share) => row.text("mix").text(&army).decimal(share, PLACES).text("").text("").text(""),
            None => row.text("exploit").text(&army).text("").estimate(buyer.exploit_score),
        };
    })
}

pub(super) fn worth(report: &BalanceReport) -> Result<Vec<u8>> {
    let rules = report.rules();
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

/// Each comparison comes with the name of its new side.
pub(super) fn changes<'a>(comparisons: impl IntoIterator<Item = (&'a str, &'a Comparison)>) -> Result<Vec<u8>> {
    let columns = "variant,topic,name,old,old_low,old_high,new,new_low,new_high,old_verdict,new_verdict,beyond_noise";
    let rows = comparisons.into_iter().flat_map(|(name, all)| all.changes.iter().map(move |change| (name, change)));
    table(columns, rows, |row, (variant, change)| {
        row.text(variant).text(change.new.topic).text(&change.new.name);
        row.estimate(change.old.estimate).estimate(change.new.estimate);
        row.text(change.old.verdict).text(change.new.verdict).flag(change.is_beyond_noise);
    })
}

pub(super) fn edits(tuned: &TunedRules) -> Result<Vec<u8>> {
    table("name,number,old,new", &tuned.edits, |row, edit| {
        row.text(edit.piece.name(&tuned.rules)).text(edit.number.name()).number(edit.old).number(edit.new);
    })
}

pub(super) fn duel(duel: &ArmyDuel) -> Result<Vec<u8>> {
    let scores = [duel.score, duel.score.map(|score| 1.0 - score)];
    let mut figures = Vec::new();
    for army in Side::BOTH {
        let side = &duel.sides[army];
        let stack_name = |index: usize| &*duel.rules[side.army.stacks[index].unit].name;
        figures.push((army, "score", "", scores[army]));
        for (index, &lost) in side.losses.iter().enumerate() {
            figures.push((army, "lost", stack_name(index), lost));
        }
        figures.push((army, "gold_lost", "", side.gold_lost));
        figures.push((army, "hero_falls", "", side.hero_falls));
        if let BreakEven::At { main_stack, count, .. } = side.break_even {
            figures.push((army, "break_even", stack_name(main_stack), count));
        }
    }
    table("army,figure,unit,value,low,high", figures, |row, (army, figure, unit, estimate)| {
        row.number(army.number()).text(figure).text(unit).estimate(estimate);
    })
}
