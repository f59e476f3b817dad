//! The results of the battle's experiments as CSV files.

use super::break_even::BreakEven;
use super::compare::Comparison;
use super::counter::Counters;
use super::duel::ArmyDuel;
use super::examples::IllustratedReport;
use super::factor::Feature;
use super::findings::{BalanceFinding, in_usual_terms};
use super::matches::MatchResult;
use super::question::Subject;
use super::repeats::distinct_games;
use super::report::BalanceReport;
use super::strong_buyer::StrongBuyer;
use super::tune::TunedRules;
use super::written_army::army_text;
use crate::core::error::Result;
use crate::core::game::Side;
use crate::games::battle::engine::{PieceKind, Rules};
use crate::harness::lab::csv_table::{PLACES, table};
use crate::stats::estimate::Estimate;

/// Empty for a subject without a finding.
fn confirmation(report: &BalanceReport, subject: Subject) -> &'static str {
    report.finding_on(subject).map_or("", |finding| finding.answer.confirmation().name())
}

pub(super) fn units(report: &BalanceReport) -> Result<Vec<u8>> {
    let rules = report.rules();
    let columns = "unit,race,price,fair_price,fair_low,fair_high,verdict,cause,fielded,anchor,pick_rate,confirmation";
    table(columns, &report.summary.prices, |row, price| {
        let unit = &rules[price.unit];
        row.text(&unit.name).text(rules.race_name(unit.race)).number(price.listed).estimate(price.fair());
        row.text(price.verdict.name()).text(&price.doubt).number(price.fielded).flag(price.is_anchor);
        match &report.buyer {
            Some(buyer) => row.decimal(buyer.pick_rate(price.unit), PLACES),
            None => row.text(""),
        };
        row.text(confirmation(report, Subject::Price(price.unit)));
    })
}

pub(super) fn scores(report: &BalanceReport) -> Result<Vec<u8>> {
    table("topic,name,score,score_low,score_high,verdict,confirmation", &report.summary.scores, |row, score| {
        row.text(score.contender.topic()).text(score.contender.name(report.rules()));
        row.estimate(score.score).text(score.verdict.name());
        row.text(confirmation(report, Subject::Score(score.contender)));
    })
}

pub(super) fn health(report: &BalanceReport) -> Result<Vec<u8>> {
    table(
        "measure,share,share_low,share_high,bound,ok,detail,verdict,confirmation",
        &report.summary.health.readings,
        |row, reading| {
            row.text(reading.measure.key()).estimate(reading.share).decimal(reading.measure.bound(), 2);
            row.flag(reading.is_within_bound()).text(&reading.detail).text(reading.verdict.name());
            row.text(confirmation(report, Subject::Health(reading.measure)));
        },
    )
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

pub(super) fn performance(report: &BalanceReport) -> Result<Vec<u8>> {
    let rules = report.rules();
    let figures = ["dealt", "taken", "rounds_lived", "survived", "idle"].map(with_interval).join(",");
    let [best, worst] =
        ["best", "worst"].map(|end| format!("{end}_against,{}", with_interval(&format!("{end}_score"))));
    table(&format!("unit,stacks,{figures},{best},{worst}"), &report.performances, |row, kind| {
        row.text(&rules[kind.unit].name).number(kind.stacks);
        for figure in [kind.dealt, kind.taken, kind.rounds_lived, kind.survived, kind.idle] {
            row.estimate(figure);
        }
        let extremes = report.matchups.extremes_of(kind.unit);
        for matchup in [extremes.map(|it| it.best), extremes.map(|it| it.worst)] {
            row.text(matchup.map_or("", |matchup| &rules[matchup.opponent].name));
            row.optional_estimate(matchup.map(|matchup| matchup.score));
        }
    })
}

/// The names of a figure's three columns.
fn with_interval(name: &str) -> String {
    format!("{name},{name}_low,{name}_high")
}

pub(super) fn abilities(report: &BalanceReport) -> Result<Vec<u8>> {
    let firings = report.performances.iter().flat_map(|kind| kind.firings.iter().map(move |firing| (kind, firing)));
    table("unit,ability,stacks,firings,firings_low,firings_high", firings, |row, (kind, &(ability, firings))| {
        row.text(&report.rules()[kind.unit].name)
            .text(ability.name(report.rules()))
            .number(kind.stacks)
            .estimate(firings);
    })
}

pub(super) fn best_army(report: &BalanceReport) -> Result<Vec<u8>> {
    table("army,score,score_low,score_high,lead,lead_low,lead_high", &report.best_army, |row, best| {
        row.text(&army_text(&best.plan, report.rules())).estimate(best.score).estimate(best.lead);
    })
}

pub(super) fn report_findings(illustrated: &IllustratedReport) -> Result<Vec<u8>> {
    let replays = illustrated.finding_examples.iter().map(|&example| illustrated.path_of(example));
    findings(illustrated.report.findings.iter().zip(replays), illustrated.report.rules())
}

/// Each finding comes with the path of its log, if it has one.
pub(super) fn findings<'a>(
    findings: impl Iterator<Item = (&'a BalanceFinding, Option<&'a str>)>,
    rules: &Rules,
) -> Result<Vec<u8>> {
    let figures = ["figure", "second_figure"].map(with_interval).join(",");
    table(&format!("topic,subject,finding,replay,confirmation,{figures}"), findings, |row, (finding, replay)| {
        let subject = finding.subject();
        let answer = &finding.answer;
        row.text(subject.topic()).text(subject.name(rules)).text(&finding.text).text(replay.unwrap_or_default());
        row.text(answer.confirmation().name()).estimate(in_usual_terms(subject, answer.question.figure, rules));
        row.optional_estimate(answer.second_figure.map(|figure| in_usual_terms(subject, figure, rules)));
    })
}

pub(super) fn counters(counters: &Counters) -> Result<Vec<u8>> {
    let columns = "army,gold,games,distinct_games,score,score_low,score_high,losses,losses_low,losses_high";
    table(columns, &counters.replies, |row, reply| {
        row.text(&army_text(&reply.plan, &counters.rules)).number(reply.plan.cost(&counters.rules));
        row.number(reply.games.len()).number(distinct_games(&reply.games));
        row.estimate(reply.score).estimate(reply.losses);
    })
}

pub(super) fn games(games: &[MatchResult], rules: &Rules) -> Result<Vec<u8>> {
    let columns = "game,seed,winner,reason,rounds,army1,army2,gold1,gold2,damage,hero_damage,waiting_rounds,running_rounds,\
         turns,idle_turns,idle_stacks";
    table(columns, games.iter().enumerate(), |row, (number, game)| {
        let MatchResult { spec, record } = game;
        let outcome = record.outcome;
        let [first, second] = &spec.armies;
        row.number(number)
            .number(spec.seed)
            .text(outcome.winner_name())
            .text(outcome.reason.name())
            .number(record.rounds);
        row.text(&army_text(first, rules)).text(&army_text(second, rules));
        row.number(first.cost(rules)).number(second.cost(rules));
        row.number(record.damage()).number(record.hero_damage);
        row.number(record.pace.waiting_rounds).number(record.pace.running_rounds);
        row.number(record.pace.turns).number(record.pace.idle_turns).number(record.idle_stacks());
    })
}

pub(super) fn armies(buyer: &StrongBuyer, rules: &Rules) -> Result<Vec<u8>> {
    let mix = buyer.mix.iter().map(|army| (&army.plan, Some(army.share)));
    let armies = mix.chain([(&buyer.exploit, None)]);
    table("role,army,share,score,score_low,score_high", armies, |row, (plan, share)| {
        let army = army_text(plan, rules);
        match share {
            Some(share) => row.text("mix").text(&army).decimal(share, PLACES).optional_estimate(None),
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
    let exactly = |count: usize| Estimate::normal(count as f64, 0.0);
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
        if let BreakEven::At { main_stack, count, army: enough, score } = &side.break_even {
            let name = stack_name(*main_stack);
            let in_enough = enough.stacks.iter().find(|stack| stack.unit == side.army.stacks[*main_stack].unit);
            figures.push((army, "break_even", name, *count));
            figures.push((army, "enough", name, exactly(in_enough.map_or(0, |stack| stack.count as usize))));
            figures.push((army, "enough_score", name, *score));
        }
        figures.push((army, "distinct_games", "", exactly(distinct_games(&duel.games))));
    }
    table("army,figure,unit,value,low,high", figures, |row, (army, figure, unit, estimate)| {
        row.number(army.number()).text(figure).text(unit).estimate(estimate);
    })
}
