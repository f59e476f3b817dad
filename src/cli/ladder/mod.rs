//! `muster ladder`: a contest that lasts, in a folder.

mod opening;

use std::path::PathBuf;

use self::opening::{Access, LadderFlags, OpenLadder};
use super::options::ThreadsOption;
use super::overrides::refuse;
use crate::core::error::{Error, Result};
use crate::core::input::text::printable;
use crate::core::output::{note, print, shell_word};
use crate::core::process::interrupt;
use crate::core::prose::{counted, listed};
use crate::games::{Listing, Mode, with_listing};
use crate::harness::Contest;
use crate::harness::ladder::admission::Admission;
use crate::harness::ladder::entries::{LadderEntry, check_distinct};
use crate::harness::ladder::registry::retire;
use crate::harness::ladder::run::{Goal, MOST_GAMES};
use crate::harness::ladder::{Claim, Ladder, existing_folder};
use crate::harness::tournament::schedule::GAMES_PER_PAIR;
use crate::harness::tournament::shard::{MOST_SHARDS, Shard};
use crate::ui::ladder::site::{SITE, Website};
use crate::ui::ladder::text::{admissions_text, table_text};
use crate::ui::standings_json::json_line;

/// The shipped bot that a new program is tried against. Every game has it.
const TRIAL_OPPONENT: &str = "random";
const DEFAULT_GAMES: u64 = 1000;
/// A plan is read whole by every shard.
const MOST_PLANNED_GAMES: u64 = 2_000_000;

/// Keep a contest going: bots come, change and go, and a site shows their ratings
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  muster ladder add class entries greedy random\n  muster ladder run class --games 200\n  muster ladder retire class ann"
)]
pub(super) struct Args {
    #[command(subcommand)]
    action: LadderCommand,
}

#[derive(clap::Subcommand)]
enum LadderCommand {
    #[command(
        after_help = "Examples:\n  muster ladder add class entries greedy random\n  muster ladder add class ann/bot.toml --name Ann\n  muster ladder add lords greedy raider --mode realm"
    )]
    Add(AddArgs),
    #[command(
        after_help = "Examples:\n  muster ladder run class --games 200\n  muster ladder run class --entries entries --games 200"
    )]
    Run(RunArgs),
    /// Take bots out of play; their games still count
    #[command(after_help = "Example:\n  muster ladder retire class ann")]
    Retire {
        /// The ladder's folder
        dir: PathBuf,
        /// The bots, by their names on the ladder
        #[arg(value_name = "NAME", required = true)]
        names: Vec<String>,
    },
    /// Print the table and write the site, without playing
    #[command(after_help = "Example:\n  muster ladder publish class")]
    Publish(PublishArgs),
    #[command(
        after_help = "Examples:\n  muster ladder plan class --games 200 --shards 2\n  muster ladder run class --shard 0/2\n  muster ladder run class --shard 1/2\n  muster ladder merge class"
    )]
    Plan(PlanArgs),
    /// Add the games of a plan's shards to the ladder, and write the site
    #[command(
        after_help = "Examples:\n  muster ladder plan class --games 200 --shards 1\n  muster ladder run class --shard 0/1\n  muster ladder merge class"
    )]
    Merge(PublishArgs),
}

/// Add or update bots; the first time, make the ladder
#[derive(clap::Args)]
struct AddArgs {
    /// The ladder's folder
    dir: PathBuf,
    /// Shipped bots, TOML files, bots' folders, or folders with a folder for each entry
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,
    /// What to call the one bot that is added [default: its folder's name, or else its own]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    threads: ThreadsOption,
    #[command(flatten)]
    flags: LadderFlags,
}

/// Play the games that tell the most, and write the site
#[derive(clap::Args)]
struct RunArgs {
    #[command(flatten)]
    output: PublishArgs,
    /// Further games to play; even
    #[arg(long, value_name = "N", default_value_t = DEFAULT_GAMES, value_parser = |text: &str| parse_games(text, MOST_GAMES))]
    games: u64,
    /// First add or update the entries in this folder
    #[arg(long, value_name = "FOLDER")]
    entries: Option<PathBuf>,
    /// Play the games that the latest run had left
    #[arg(long, conflicts_with = "games")]
    resume: bool,
    /// Play only part I of N of the games of muster ladder plan, counted from 0
    #[arg(long, value_name = "I/N", conflicts_with_all = ["games", "entries", "json"])]
    shard: Option<Shard>,
    #[command(flatten)]
    flags: LadderFlags,
}

#[derive(clap::Args)]
struct PublishArgs {
    /// The ladder's folder
    dir: PathBuf,
    /// Print the standings as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsOption,
}

/// Choose games for many machines to play, with run --shard and then merge
#[derive(clap::Args)]
struct PlanArgs {
    /// The ladder's folder
    dir: PathBuf,
    /// Further games to play; even
    #[arg(long, value_name = "N", default_value_t = DEFAULT_GAMES, value_parser = |text: &str| parse_games(text, MOST_PLANNED_GAMES))]
    games: u64,
    /// The parts to divide them into
    #[arg(long, value_name = "N", required_unless_present = "cancel", value_parser = clap::value_parser!(u64).range(1..=MOST_SHARDS))]
    shards: Option<u64>,
    /// Give up the plan, with any games that its shards have played
    #[arg(long, conflicts_with_all = ["games", "shards"])]
    cancel: bool,
    #[command(flatten)]
    flags: LadderFlags,
}

fn parse_games(text: &str, most: u64) -> Result<u64, String> {
    let is_sound = |games: &u64| games.is_multiple_of(GAMES_PER_PAIR) && (GAMES_PER_PAIR..=most).contains(games);
    let advice = || format!("give an even number from 2 to {most}, since each seed is played from both seats");
    text.parse().ok().filter(is_sound).ok_or_else(advice)
}

impl Args {
    pub(super) fn run(self, overrides: &[String]) -> Result<()> {
        let mode_of = |dir| Mode::of_run(&existing_folder(dir)?);
        match &self.action {
            LadderCommand::Add(args) => {
                with_listing!(args.flags.mode(&args.dir)?, listing => args.add(listing, overrides))
            }
            LadderCommand::Run(args) => {
                with_listing!(args.flags.mode(&args.output.dir)?, listing => args.play(listing, overrides))
            }
            LadderCommand::Plan(args) => with_listing!(mode_of(&args.dir)?, listing => args.plan(listing, overrides)),
            LadderCommand::Retire { dir, names } => {
                refuse(overrides, "ladder retire")?;
                retire(&existing_folder(dir)?, names)?;
                print(&format!("Retired {}.\n", printable(&listed(names, "and"))))?;
                note(&format!("The site shows it after the next run, or muster ladder publish {}", shell_word(dir)));
                Ok(())
            }
            LadderCommand::Publish(args) | LadderCommand::Merge(args) => {
                let merges = matches!(self.action, LadderCommand::Merge(_));
                refuse(overrides, if merges { "ladder merge" } else { "ladder publish" })?;
                with_listing!(mode_of(&args.dir)?, listing => {
                    let ladder = Ladder::open(&args.dir, listing.bot_reader())?;
                    let claim = ladder.claim()?;
                    if merges {
                        ladder.merge_shards(&claim)?;
                    }
                    args.publish(listing, &ladder, &claim)
                })
            }
        }
    }
}

impl AddArgs {
    fn add<G: Contest>(&self, listing: &Listing<G>, overrides: &[String]) -> Result<()> {
        let mut open = self.flags.open(listing, &self.dir, overrides, Access::Create)?;
        let mut entries = Vec::new();
        match (&self.name, &self.bots[..]) {
            (Some(name), [bot]) => {
                let mut entry = open.ladder.one_entry(bot)?;
                entry.name = name.trim().into();
                entries.push(entry);
            }
            (Some(_), _) => return Err(Error::Input("--name is for one bot at a time".into())),
            (None, bots) => {
                for bot in bots {
                    entries.extend(open.ladder.entries_of_argument(bot)?);
                }
            }
        }
        let admissions = admit(&mut open, &entries, self.threads.count())?;
        let printed = print(&admissions_text(&entries, &admissions));
        let is_refused = |(entry, admission): (&LadderEntry, _)| {
            entry.is_given_by_itself() && matches!(admission, &Admission::Unreadable(_))
        };
        if entries.iter().zip(&admissions).all(is_refused) {
            let causes = admissions.iter().filter_map(Admission::set_aside).map(|entry| &*entry.cause);
            return Err(Error::Input(format!("nothing was added: {}", causes.collect::<Vec<_>>().join("; "))));
        }
        printed
    }
}

/// Saves the ladder only now, so that a command that is refused earlier leaves no new ladder behind.
fn admit<G: Contest>(open: &mut OpenLadder<G>, entries: &[LadderEntry], threads: usize) -> Result<Vec<Admission>> {
    check_distinct(entries)?;
    open.ladder.save()?;
    open.ladder.admit(entries, TRIAL_OPPONENT, &open.options, threads)
}

impl RunArgs {
    fn play<G: Contest>(&self, listing: &Listing<G>, overrides: &[String]) -> Result<()> {
        let PublishArgs { dir, threads, .. } = &self.output;
        let access = match (self.shard, &self.entries) {
            (Some(_), _) => Access::Read,
            (None, Some(_)) => Access::Create,
            (None, None) => Access::Change,
        };
        let mut open = self.flags.open(listing, dir, overrides, access)?;
        if let Some(shard) = self.shard {
            stop_gracefully(&format!("{} --shard {shard}", shell_word(dir)));
            open.ladder.play_shard(shard, &open.options, threads.count())?;
            note(&format!("Shard {shard} is done. When all are, give muster ladder merge {}", shell_word(dir)));
            return Ok(());
        }
        if let Some(folder) = &self.entries {
            let entries = open.ladder.entries_in(folder)?;
            note(admissions_text(&entries, &admit(&mut open, &entries, threads.count())?).trim_end());
        }
        let OpenLadder { mut ladder, options } = open;
        let claim = ladder.claim()?;
        ladder.save()?;
        stop_gracefully(&format!("{} --resume", shell_word(dir)));
        let goal = if self.resume { Goal::Resume } else { Goal::Games(self.games) };
        ladder.run(&claim, goal, &options, threads.count())?;
        self.output.publish(listing, &ladder, &claim)
    }
}

fn stop_gracefully(arguments: &str) {
    interrupt::set_exit_message(format!(
        "Stopped, with every finished game kept. Go on with: muster ladder run {arguments}"
    ));
    interrupt::stop_gracefully();
}

impl PublishArgs {
    fn publish<G: Contest>(&self, listing: &Listing<G>, ladder: &Ladder<G>, claim: &Claim) -> Result<()> {
        let results = ladder.results(claim)?;
        Website { ladder, results: &results, replay_page: listing.replay_page }.write(self.threads.count())?;
        let columns = |place| results.columns(place);
        print(&if self.json { json_line(&results.standings, &self.dir, columns) } else { table_text(&results) })?;
        note(&format!("The site to publish is in {}", self.dir.join(SITE).display()));
        Ok(())
    }
}

impl PlanArgs {
    fn plan<G: Contest>(&self, listing: &Listing<G>, overrides: &[String]) -> Result<()> {
        let Some(shards) = self.shards else {
            let ladder = Ladder::open(&self.dir, listing.bot_reader())?;
            ladder.cancel_plan(&ladder.claim()?)?;
            note("The plan is given up, with any games that its shards had played.");
            return Ok(());
        };
        let OpenLadder { mut ladder, options } = self.flags.open(listing, &self.dir, overrides, Access::Change)?;
        let claim = ladder.claim()?;
        ladder.save()?;
        ladder.plan(&claim, self.games, shards, &options)?;
        let folder = shell_word(&self.dir);
        note(&format!(
            "{} are planned. Give muster ladder run {folder} --shard I/{shards} for each I from 0 to {}, and then \
             muster ladder merge {folder}",
            counted(self.games, "game"),
            shards - 1
        ));
        Ok(())
    }
}
