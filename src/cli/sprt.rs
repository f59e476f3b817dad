//! `muster sprt`: testing one bot against another.

use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::external_options::ExternalOptions;
use super::options::{RulesOption, ThreadsOption, refuse_own_armies};
use crate::core::error::{Error, Result};
use crate::core::output::{print, warn};
use crate::core::process::interrupt;
use crate::games::{Listing, Mode, with_listing};
use crate::harness::Contest;
use crate::harness::bots::Entrant;
use crate::harness::logs::header::Ruleset;
use crate::harness::seed::read_seed;
use crate::harness::tournament::sprt_match::{MOST_PAIRS, NEW_BOT, SprtMatch, SprtStatus, SprtStop};
use crate::harness::tournament::terms::{self, Terms};
use crate::stats::sprt::{Hypothesis, MOST_ELO, PairCounts, Sprt};
use crate::ui::sprt::SprtReport;

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// Test whether one bot is stronger than another, and stop as soon as that is clear
#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 if H1 is accepted, 1 if H0 is or there is no verdict; always 0 with --counts.\n\n\
    Examples:\n  muster sprt search-fast greedy --elo1 20\n  muster sprt --counts 34,54,63,64,75 --json"
)]
pub(super) struct Args {
    /// The bot on trial: a shipped bot or a TOML file
    #[arg(required_unless_present = "counts")]
    new: Option<String>,
    /// The bot to measure it against
    #[arg(required_unless_present = "counts")]
    old: Option<String>,
    /// Play nothing, and judge these numbers of pairs, in which NEW scored 0, 1/2, 1, 3/2 and 2
    #[arg(long, value_name = "LL,LD,DD,WD,WW", value_parser = parse_counts, allow_hyphen_values = true,
        conflicts_with_all = ["new", "old", "max_pairs", "seed", "rules", "mode", "map", "threads", "same_armies",
            "timeout_ms", "fresh_process", "confine", "no_confine", "memory_mb", "processes", "share", "wrapper"])]
    counts: Option<PairCounts>,
    /// H0: NEW's lead over OLD, in normalised Elo, at which it should fail
    #[arg(long, value_name = "E", default_value = "0", value_parser = parse_elo_bound, allow_hyphen_values = true)]
    elo0: f64,
    /// H1: the lead at which it should pass
    #[arg(long, value_name = "E", default_value = "5", value_parser = parse_elo_bound, allow_hyphen_values = true)]
    elo1: f64,
    /// The chance of passing when H0 holds
    #[arg(long, value_name = "P", default_value = "0.05", value_parser = parse_error_rate, allow_negative_numbers = true)]
    alpha: f64,
    /// The chance of failing when H1 holds
    #[arg(long, value_name = "P", default_value = "0.05", value_parser = parse_error_rate, allow_negative_numbers = true)]
    beta: f64,
    /// Give up after so many pairs of games
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u64).range(1..=MOST_PAIRS))]
    max_pairs: u64,
    /// The seed that every pair's seed comes from
    #[arg(long, value_name = "S", default_value_t = 1, value_parser = read_seed)]
    seed: u64,
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    threads: ThreadsOption,
    /// Give both bots the same drawn army, so that only tactics are tested; not in the realm
    #[arg(long)]
    same_armies: bool,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    external: ExternalOptions,
}

fn parse_counts(text: &str) -> Result<PairCounts, &'static str> {
    let cells = text.trim().trim_matches(['[', ']']).split(',');
    let counts: Option<Vec<u64>> = cells.map(|cell| cell.trim().parse().ok()).collect();
    counts
        .and_then(|counts| counts.try_into().ok())
        .map(PairCounts)
        .ok_or("give five whole numbers, such as 5,5,36,22,22")
}

fn parse_elo_bound(text: &str) -> Result<f64, String> {
    let elo = text.parse().ok().filter(|elo: &f64| elo.abs() <= MOST_ELO);
    elo.ok_or_else(|| format!("give a number from -{MOST_ELO} to {MOST_ELO}"))
}

fn parse_error_rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&rate| 0.0 < rate && rate < 0.5).ok_or("give a number above 0 and below 0.5")
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let test = Sprt { elo0: self.elo0, elo1: self.elo1, alpha: self.alpha, beta: self.beta };
        if test.elo0 >= test.elo1 {
            return Err(Error::Input(format!("--elo1 ({}) must be above --elo0 ({})", test.elo1, test.elo0)));
        }
        if let Some(counts) = self.counts {
            super::overrides::refuse(overrides, "sprt --counts")?;
            return self.show(&SprtReport {
                names: ["NEW", "OLD"],
                test,
                status: &SprtStatus::of_counts(test, counts),
            });
        }
        let ruleset = self.rules.node()?;
        with_listing!(Mode::of(&ruleset), listing => {
            let rules = listing.check_rules_with(ruleset, overrides)?;
            self.judge(&self.load_match(listing, rules)?, test)
        })
    }

    fn judge<G: Contest>(&self, games: &SprtMatch<G>, test: Sprt) -> Result<()> {
        let status = self.play_with_progress(games, test)?;
        // A closed pipe must not turn a failure into a pass.
        let shown = self.show(&SprtReport { names: games.names(), test, status: &status });
        match status.stop {
            Some(SprtStop::Accepted(Hypothesis::H1)) => shown,
            Some(SprtStop::Interrupted) => Err(Error::Interrupted),
            _ => Err(Error::Check(format!("{} did not pass the test", games.names()[NEW_BOT]))),
        }
    }

    fn load_match<G: Contest>(&self, listing: &Listing<G>, rules: Arc<G::Rules>) -> Result<SprtMatch<G>> {
        let processes = self.external.processes()?;
        let load = |bot: &Option<String>| {
            listing.bot_reader().load(bot.as_deref().unwrap_or_default().trim(), &rules, &processes)
        };
        let bots = [load(&self.new)?, load(&self.old)?];
        self.external.warn_if_unused(&bots);
        if self.same_armies {
            refuse_own_armies(listing, &bots)?;
        }
        for notice in terms::notices::<G>(&rules, &bots.each_ref().map(|bot| Terms::of(&bot.name, bot))) {
            warn(&notice);
        }
        if run_the_same_program(&bots) {
            warn(
                "both bots run the same command in the same folder, so this tests a bot against itself; \
                 copy the program too, and name the copy in the old bot's command",
            );
        }
        SprtMatch::new(Ruleset::new(Arc::clone(&rules)), &bots, self.same_armies, self.max_pairs, self.seed)
    }

    fn play_with_progress<G: Contest>(&self, games: &SprtMatch<G>, test: Sprt) -> Result<SprtStatus> {
        let style = ProgressStyle::with_template("{elapsed} {wide_msg}");
        let progress =
            ProgressBar::new_spinner().with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
        let mut next_redraw = Instant::now();
        interrupt::stop_gracefully();
        let status = games.play(test, self.threads.count(), |status| {
            if Instant::now() >= next_redraw {
                next_redraw = Instant::now() + REDRAW_INTERVAL;
                progress.set_message(SprtReport { names: games.names(), test, status }.progress());
            }
        });
        progress.finish_and_clear();
        status
    }

    fn show(&self, report: &SprtReport<'_>) -> Result<()> {
        let text = if self.json { report.json_line() } else { report.text() };
        print(&text)
    }
}

/// Whether both are external bots that differ in nothing but their names.
fn run_the_same_program<G: Contest>([new, old]: &[Entrant<G>; 2]) -> bool {
    let (Some(new_program), Some(old_program)) = (&new.program, &old.program) else { return false };
    new_program.is_same_as(old_program) && new.handicap == old.handicap
}
