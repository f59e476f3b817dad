//! The tables that `--thorough` adds to a report.

use super::{amount_cells, gap_text};
use crate::core::input::text::listed;
use crate::core::rows::decimal;
use crate::games::battle::balance::armies::army_text;
use crate::games::battle::balance::buyer::Market;
use crate::games::battle::balance::compare::{Comparison, Figure};
use crate::games::battle::balance::factor::Stat;
use crate::games::battle::balance::findings::{gold_text, share_text};
use crate::games::battle::balance::report::Report;
use crate::games::battle::balance::worth::Worth;
use crate::games::battle::engine::Rules;
use crate::ui::result_table::ResultTable;
use crate::ui::standings::percent;

pub(super) fn sheets(report: &Report, exploit_replay: Option<usize>) -> Vec<ResultTable> {
    let rules = &*report.summary.survey.rules;
    let mut sheets = Vec::new();
    sheets
        .extend(report.market.iter().flat_map(|market| [armies(market, rules, exploit_replay), picks(market, rules)]));
    sheets.extend((!report.stats.is_empty()).then(|| stats(&report.stats, rules)));
    sheets.extend((!report.powers.is_empty()).then(|| powers(&report.powers, rules)));
    sheets.extend((!report.variants.is_empty()).then(|| sensitivity(&report.variants)));
    sheets
}

fn armies(market: &Market, rules: &Rules, exploit_replay: Option<usize>) -> ResultTable {
    let remark = "The mix that none of the best armies found can beat, with the listed purse and prices.";
    let mut sheet =
        ResultTable::new("armies", "What a strong buyer fields", remark, &[">Share", "Army of a strong buyer"]);
    for (plan, share) in &market.mix {
        sheet.line([percent(*share), army_text(plan, rules)]);
    }
    sheet.line(["exploit".into(), army_text(&market.exploit, rules)]).replay = exploit_replay;
    let meaning = if market.exploit_score.low > 0.5 {
        "so the mix is not final, and more --games would improve it"
    } else {
        "so it is not shown to beat the mix"
    };
    let score = share_text(market.exploit_score);
    sheet
        .conclusions
        .push(format!("The exploit is the best reply found. On fresh seeds it scores {score}, {meaning}."));
    sheet
}

fn picks(market: &Market, rules: &Rules) -> ResultTable {
    let remark = "The chance that a strong buyer's army has the kind.";
    let mut sheet = ResultTable::new("picks", "Pick rates", remark, &["Creature", ">Pick rate"]);
    let mut rates: Vec<(&str, f64)> = rules.units().map(|unit| (&*rules[unit].name, market.pick_rate(unit))).collect();
    rates.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (bought, unsold) = rates.split_at(rates.partition_point(|rate| rate.1 > 0.0));
    for &(name, rate) in bought {
        sheet.line([name.into(), percent(rate.min(1.0))]);
    }
    sheet.conclusions.push(match unsold {
        [] => "Every kind is bought.".into(),
        _ => format!("Nobody buys {}.", listed(unsold.iter().map(|rate| rate.0), "or")),
    });
    sheet
}

fn stats(worths: &[Worth], rules: &Rules) -> ResultTable {
    let remark = "What one more point adds to one creature's fair price or, for a hero, is worth in gold of the purse, with the 95% margin.";
    let mut sheet = ResultTable::new("stats", "A point of each stat, in gold", remark, &["Gold for a point"]);
    sheet.headings.extend(Stat::ALL.map(|stat| format!(">{}", stat.name())));
    for piece in worths.chunks(Stat::ALL.len()) {
        let cell = |worth: &Worth| {
            let margin = (worth.gold.high - worth.gold.low) / 2.0;
            let places = [10.0, 1.0].iter().filter(|&&size| margin < size).count();
            format!("{}±{}", decimal(worth.gold.value, places), decimal(margin, places))
        };
        sheet.line([piece[0].factor.piece.name(rules).to_owned()].into_iter().chain(piece.iter().map(cell)));
    }
    sheet
}

fn powers(worths: &[Worth], rules: &Rules) -> ResultTable {
    let remark = "What is lost when it is withheld: of one creature's fair price, or of the purse for a spell. The chart has that share in percent.";
    let headings = ["Ability or spell", "Of", ">Gold", ">95% interval", ">Share"];
    let mut sheet = ResultTable::new("abilities", "Abilities and spells, in gold", remark, &headings);
    for Worth { factor, gold, share } in worths {
        let [value, interval] = amount_cells(*gold);
        sheet
            .line([
                factor.name(rules),
                factor.piece.name(rules),
                &value,
                &interval,
                &gap_text(1.0 + share).replace('+', ""),
            ])
            .draw(gold.map(|part| if gold.value == 0.0 { 0.0 } else { 100.0 * share * part / gold.value }));
    }
    sheet
}

fn sensitivity(variants: &[(String, Comparison)]) -> ResultTable {
    let remark =
        "Only a verdict whose figure moved by more than noise is listed. A creature's figure is its fair price.";
    let headings = ["With", "Verdict on", "Was", "Becomes"];
    let mut sheet =
        ResultTable::new("sensitivity", "Verdicts that depend on the pilot or the purse", remark, &headings);
    let judged = |figure: &Figure| match figure.price {
        Some(price) => format!("{}, {}", figure.verdict, gold_text(figure.estimate.value * price as f64)),
        None => format!("{}, {}%", figure.verdict, decimal(100.0 * figure.estimate.value, 0)),
    };
    let mut steady = Vec::new();
    for (title, comparison) in variants {
        let before = sheet.lines.len();
        for change in
            comparison.changes.iter().filter(|change| change.is_real && change.old.verdict != change.new.verdict)
        {
            sheet.line([title.clone(), change.new.name.clone(), judged(&change.old), judged(&change.new)]);
        }
        steady.extend((sheet.lines.len() == before).then_some(title));
    }
    sheet.conclusions.extend(
        (!steady.is_empty()).then(|| format!("No verdict changes beyond noise with {}.", listed(steady, "or"))),
    );
    sheet
}
