//! A balance report: its verdict and its tables.

use super::{amount_cells, gap_text, share_cells, thorough};
use crate::core::input::text::{counted, printable};
use crate::core::prose::{indented, paragraph};
use crate::core::rows::decimal;
use crate::games::battle::balance::compare::Summary;
use crate::games::battle::balance::findings::Finding;
use crate::games::battle::balance::health::Vital;
use crate::games::battle::balance::lab::{Lab, Replay};
use crate::games::battle::balance::prices::{Price, Verdict};
use crate::games::battle::balance::report::Report;
use crate::ui::result_table::ResultTable;
use crate::ui::table::BOLD;

/// The terminal leaves the rest to the files.
const MOST_FINDINGS: usize = 12;
const MOST_PRICES: usize = 32;

/// A report with its findings, and the replays that they and its tables point to.
pub(crate) struct Presented {
    pub(crate) report: Report,
    pub(crate) findings: Vec<(Finding, Option<usize>)>,
    /// Each with its path in the folder.
    pub(crate) replays: Vec<(String, Replay)>,
    pub(crate) reading_replays: Vec<Option<usize>>,
    pub(crate) exploit_replay: Option<usize>,
}

/// "classic: 3600 games by search-fast, seed 1"
pub(crate) fn heading(summary: &Summary, lab: &Lab) -> String {
    let games = counted(summary.survey.games.len(), "game");
    format!("{}: {games} by {}, seed {}", summary.survey.rules.name(), lab.pilot, lab.seed)
}

impl Presented {
    pub(crate) fn verdict(&self) -> String {
        match self.findings.len() {
            0 => "Nothing is out of bounds or unsure.".into(),
            1 => "One finding:".into(),
            count => format!("{count} findings, the worst first:"),
        }
    }

    /// `folder` is where the replays are.
    pub(crate) fn text(&self, lab: &Lab, folder: &std::path::Path) -> String {
        let mut text = format!("{BOLD}{}{BOLD:#}\n\n", printable(&heading(&self.report.summary, lab)));
        text += &paragraph(&self.verdict());
        for (number, (finding, replay)) in (1..).zip(&self.findings).take(MOST_FINDINGS) {
            text += &indented(&finding.text, &format!("{number:>2}. "), "    ");
            if let Some(replay) = replay {
                text += &printable(&format!("    {}\n", folder.join(&self.replays[*replay].0).display()));
            }
        }
        if self.findings.len() > MOST_FINDINGS {
            text += &format!("    and {} more, in findings.csv\n", self.findings.len() - MOST_FINDINGS);
        }
        let mut sheets = self.sheets();
        if sheets[0].lines.len() > MOST_PRICES {
            let rest = sheets[0].lines.split_off(MOST_PRICES).len();
            sheets[0].conclusions.push(format!("units.csv has {rest} more, whose gaps are smaller."));
        }
        text + "\n" + &sheets.iter().map(ResultTable::text).collect::<String>()
    }

    /// Prices, scores and health, and then whatever else was asked for.
    pub(crate) fn sheets(&self) -> Vec<ResultTable> {
        let summary = &self.report.summary;
        let mut sheets = vec![prices(summary), scores(summary), self.health()];
        sheets.extend(thorough::sheets(&self.report, self.exploit_replay));
        sheets
    }

    fn health(&self) -> ResultTable {
        let health = &self.report.summary.health;
        let headings = ["Health", ">Share", ">95% interval", "Bound"];
        let mut sheet = ResultTable::new("health", "The game's health", Vital::definitions(), &headings);
        for (reading, &replay) in health.readings.iter().zip(&self.reading_replays) {
            let (vital, [share, interval]) = (reading.vital, share_cells(reading.share));
            let bound = format!(
                "{} {}%",
                if vital.is_floor() { "at least" } else { "at most" },
                decimal(100.0 * vital.bound(), 0)
            );
            sheet.line([vital.title().into(), share, interval, bound]).flag(!reading.is_sound).replay = replay;
        }
        let (half, most) = (health.rounds_of(0.5), health.rounds_of(0.9));
        let drawn = health.overview.draws();
        let drawn = decimal(100.0 * drawn as f64 / self.report.summary.survey.games.len() as f64, 1);
        sheet
            .conclusions
            .push(format!("Half the games are over by round {half}, 90% by round {most}; {drawn}% are drawn."));
        sheet
    }
}

fn prices(summary: &Summary) -> ResultTable {
    let rules = &*summary.survey.rules;
    let scale = match summary.survey.only {
        Some(race) => format!("the races other than {} are priced right on average", rules.race_name(race)),
        None => "the mean ratio of fair to listed price is 1".into(),
    };
    let remark = format!(
        "Scaled so that {scale}. The chart has the gap in percent: to the right of 0, a creature is worth more than it costs."
    );
    let headings = ["Creature", "Race", ">Price", ">Fair", ">95% interval", ">Gap", "Verdict"];
    let mut sheet = ResultTable::new("prices", "Fair prices", remark, &headings);
    let mut prices: Vec<&Price> = summary.prices.iter().filter(|price| !price.is_anchor).collect();
    prices.sort_by(|a, b| a.ratio.value.total_cmp(&b.ratio.value));
    let middle = prices[prices.len() / 2].ratio.value;
    if summary.survey.only.is_none() && prices.len() > 4 && (middle - 1.0).abs() > 0.03 {
        sheet.conclusions.push(format!(
            "Gaps average 0, so the worst prices push the typical one to {}. Mend those first, and report again.",
            gap_text(middle)
        ));
    }
    prices.sort_by(|a, b| b.miss().total_cmp(&a.miss()));
    for price in prices {
        let (unit, [fair, interval]) = (&rules[price.unit], amount_cells(price.fair()));
        let (listed, gap) = (price.listed.to_string(), gap_text(price.ratio.value));
        sheet
            .line([&*unit.name, rules.race_name(unit.race), &listed, &fair, &interval, &gap, price.verdict.name()])
            .draw(price.ratio.map(|ratio| 100.0 * (ratio - 1.0)))
            .flag(price.verdict != Verdict::Fair);
        if price.listed > rules.battle().gold {
            sheet.conclusions.push(format!(
                "A new player's {} gold cannot buy one {}.",
                rules.battle().gold,
                unit.name
            ));
        }
    }
    sheet
}

fn scores(summary: &Summary) -> ResultTable {
    let remark = "With random armies of equal gold: a race against the others, a hero against the others. The chart has the points above or below 50%.";
    let headings = ["At equal gold", ">Score", ">95% interval", "Verdict"];
    let mut sheet = ResultTable::new("scores", "Races, heroes and the first seat", remark, &headings);
    for score in &summary.scores {
        let [value, interval] = share_cells(score.score);
        sheet
            .line([score.contender.name(&summary.survey.rules), &value, &interval, score.verdict()])
            .draw(score.score.map(|score| 100.0 * (score - 0.5)))
            .flag(score.verdict() != "even");
    }
    sheet
}
