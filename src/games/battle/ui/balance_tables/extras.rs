//! The tables that `--thorough` adds to a report.

use crate::core::prose::listed;
use crate::core::rows::decimal;
use crate::games::battle::balance::compare::BalanceFigure;
use crate::games::battle::balance::examples::IllustratedReport;
use crate::games::battle::balance::factor::Stat;
use crate::games::battle::balance::report::ScenarioResult;
use crate::games::battle::balance::strong_buyer::StrongBuyer;
use crate::games::battle::balance::worth::FactorWorth;
use crate::games::battle::balance::written_army::army_text;
use crate::games::battle::engine::Rules;
use crate::stats::estimate::Estimate;
use crate::ui::lab::numbers::{amount_cells, amount_text, gap_text, rounded_percent, share_text};
use crate::ui::percent::percent;
use crate::ui::result_table::ResultTable;

pub(crate) fn extra_tables(illustrated: &IllustratedReport) -> Vec<ResultTable> {
    let report = &illustrated.report;
    let rules = report.rules();
    let mut tables = Vec::new();
    if let Some(buyer) = &report.buyer {
        tables.push(armies(buyer, rules, illustrated.exploit_example));
        tables.push(pick_rates(buyer, rules));
    }
    if !report.stats.is_empty() {
        tables.push(stats(&report.stats, rules));
    }
    if !report.powers.is_empty() {
        tables.push(powers(&report.powers, rules));
    }
    if !report.sensitivity.is_empty() {
        tables.push(sensitivity(&report.sensitivity));
    }
    tables
}

fn armies(buyer: &StrongBuyer, rules: &Rules, exploit_example: Option<usize>) -> ResultTable {
    let remark = "The mix that none of the best armies found can beat, with the listed purse and prices.";
    let headings = [">Share", "Army of a strong buyer"];
    let mut table = ResultTable::new("armies", "What a strong buyer fields", remark, &headings);
    for army in &buyer.mix {
        table.line([percent(army.share), army_text(&army.plan, rules)]);
    }
    table.line(["exploit".into(), army_text(&buyer.exploit, rules)]).replay = exploit_example;
    let meaning = if buyer.exploit_score.low > 0.5 {
        "so the mix is not final, and more --games would improve it"
    } else {
        "so it is not shown to beat the mix"
    };
    let score = share_text(buyer.exploit_score);
    table
        .conclusions
        .push(format!("The exploit is the best reply found. On fresh seeds it scores {score}, {meaning}."));
    table
}

fn pick_rates(buyer: &StrongBuyer, rules: &Rules) -> ResultTable {
    let remark = "The chance that a strong buyer's army has the kind.";
    let mut table = ResultTable::new("picks", "Pick rates", remark, &["Creature", ">Pick rate"]);
    let mut rates: Vec<(&str, f64)> = rules.units().map(|unit| (&*rules[unit].name, buyer.pick_rate(unit))).collect();
    rates.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let mut unsold = Vec::new();
    for (name, rate) in rates {
        if rate > 0.0 {
            table.line([name.into(), percent(rate.min(1.0))]);
        } else {
            unsold.push(name);
        }
    }
    table.conclusions.push(if unsold.is_empty() {
        "Every kind is bought.".into()
    } else {
        format!("Nobody buys {}.", listed(unsold, "or"))
    });
    table
}

fn stats(worths: &[FactorWorth], rules: &Rules) -> ResultTable {
    let remark = "What one more point adds to one creature's fair price or, for a hero, is worth in gold of the purse, \
                  with the 95% margin.";
    let mut table = ResultTable::new("stats", "A point of each stat, in gold", remark, &["Gold for a point"]);
    table.headings.extend(Stat::all(rules).iter().map(|stat| format!(">{}", stat.name())));
    for of_piece in worths.chunks(Stat::all(rules).len()) {
        let name = of_piece[0].factor.piece.name(rules).to_owned();
        table.line([name].into_iter().chain(of_piece.iter().map(|worth| with_margin(worth.gold))));
    }
    table
}

/// "4.2±1.3", to the places that the margin calls for.
fn with_margin(gold: Estimate) -> String {
    let margin = gold.margin();
    let places = match margin {
        ..1.0 => 2,
        ..10.0 => 1,
        _ => 0,
    };
    format!("{}±{}", decimal(gold.value, places), decimal(margin, places))
}

fn powers(worths: &[FactorWorth], rules: &Rules) -> ResultTable {
    let remark = "What is lost when it is withheld: of one creature's fair price, or of the purse for a hero's. The \
                  chart has that share in percent.";
    let headings = ["Ability or spell", "Of", ">Gold", ">95% interval", ">Share"];
    let mut table = ResultTable::new("abilities", "Abilities and spells, in gold", remark, &headings);
    for FactorWorth { factor, gold, share } in worths {
        let [value, interval] = amount_cells(*gold);
        let share_cell = gap_text(1.0 + share).replace('+', "");
        let in_percent = gold.map(|amount| if gold.value == 0.0 { 0.0 } else { 100.0 * share * amount / gold.value });
        table.line([factor.name(rules), factor.piece.name(rules), &value, &interval, &share_cell]).draw(in_percent);
    }
    table
}

fn sensitivity(scenarios: &[ScenarioResult]) -> ResultTable {
    let remark =
        "Only a verdict whose figure moved by more than noise is listed. A creature's figure is its fair price.";
    let headings = ["With", "Verdict on", "Was", "Becomes"];
    let mut table =
        ResultTable::new("sensitivity", "Verdicts that depend on the pilot or the purse", remark, &headings);
    let judged = |figure: &BalanceFigure| match figure.fair_price() {
        Some(price) => format!("{}, {}", figure.verdict, amount_text(price)),
        None => format!("{}, {}", figure.verdict, rounded_percent(figure.estimate.value)),
    };
    let mut steady = Vec::new();
    for ScenarioResult { title, comparison } in scenarios {
        let lines_before = table.lines.len();
        for change in &comparison.changes {
            if change.is_beyond_noise && change.old.verdict != change.new.verdict {
                table.line([title.clone(), change.new.name.clone(), judged(&change.old), judged(&change.new)]);
            }
        }
        if table.lines.len() == lines_before {
            steady.push(title);
        }
    }
    if !steady.is_empty() {
        table.conclusions.push(format!("No verdict changes beyond noise with {}.", listed(steady, "or")));
    }
    table
}
