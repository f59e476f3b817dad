//! `muster balance objects`

use super::out::{OutOptions, point_to};
use super::{LabOptions, games_parser};
use crate::cli::options::RulesOption;
use crate::core::error::{Error, Result};
use crate::core::input::text::{counted, listed};
use crate::core::output::print;
use crate::core::prose::paragraph;
use crate::games::Mode;
use crate::games::battle::engine::RaceId;
use crate::games::realm;
use crate::games::realm::balance::REALM_PILOT;
use crate::games::realm::balance::objects::{ObjectReport, attackers, table};
use crate::games::realm::engine::rules::{ObjectId, PublicRules};
use crate::games::realm::statistics::visits::FILE as OBJECTS;
use crate::games::realm::ui::balance_pages::objects::objects_page;
use crate::games::realm::ui::balance_tables::objects::{findings, sheets};
use crate::ui::result_table::ResultTable;

const PAGE: &str = "objects.html";

/// Weigh each map object's reward against the army that its guard takes, and find the bargains and traps
#[derive(clap::Args)]
#[command(after_help = "Example:\n  muster balance objects --only Inferno --objects \"Crypt,Gold Mine\"")]
#[command(mut_arg("rules", |arg| arg.help("A ruleset of the realm: the shipped one or a TOML file [default: realm]")))]
#[command(mut_arg("pilot", |arg| arg.hide(true)), mut_arg("map", |arg| arg.hide(true)))]
pub(super) struct Args {
    #[command(flatten)]
    rules: RulesOption,
    /// Attack with this race alone [default: each playable one]
    #[arg(long, value_name = "RACE")]
    only: Option<String>,
    /// Measure these kinds alone
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    objects: Vec<String>,
    /// Fights for each army that is tried
    #[arg(long, value_name = "N", value_parser = games_parser(), default_value_t = 400)]
    games: usize,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    out: OutOptions,
}

impl Args {
    pub(super) fn run(mut self, overrides: &[String]) -> Result<()> {
        if *self.rules.mode.get_or_insert(Mode::Realm) != Mode::Realm {
            return Err(Error::Input("only the realm has map objects; drop --mode battle".into()));
        } else if self.lab.pilot.is_some() {
            return Err(Error::Input("objects are fought for by Auto, as in a game; drop --pilot".into()));
        } else if self.rules.map.is_some() {
            return Err(Error::Input("this measures a ruleset's kinds of object, on no map; drop --map".into()));
        }
        let rules = &realm::LISTING.read_rules(self.rules.node()?, overrides)?.public;
        let (kinds, races, lab) = (self.kinds(rules)?, self.races(rules)?, self.lab.unchecked(REALM_PILOT));
        let folder = self.out.prepare(&[OBJECTS, PAGE])?;
        let report = ObjectReport::run(&lab, rules, &kinds, races, self.games);
        lab.finish();
        let (report, size) = (report?, counted(kinds.len(), "object"));
        let title = format!("{}: {size}, {} fights for each army, seed {}", rules.battle.name(), self.games, lab.seed);
        folder.write(OBJECTS, &table::contents(&report)?)?;
        folder.write(PAGE, objects_page(&report, &title).as_bytes())?;
        // What matters most comes last, where a terminal still shows it.
        let tables: String = sheets(&report).iter().rev().map(ResultTable::text).collect();
        print(&format!("{}\n{tables}{}", paragraph(&title), findings(&report).text()))?;
        point_to(&folder, PAGE);
        Ok(())
    }

    fn kinds(&self, rules: &PublicRules) -> Result<Vec<ObjectId>> {
        let named = self.objects.iter().map(|name| rules.objects.named(name.trim()));
        let named: Vec<ObjectId> =
            named.collect::<Result<_, _>>().map_err(|fault| Error::Input(format!("--objects: {fault}")))?;
        Ok(rules.objects.ids().filter(|kind| named.is_empty() || named.contains(kind)).collect())
    }

    fn races(&self, rules: &PublicRules) -> Result<Vec<RaceId>> {
        let (all, battle_rules) = (attackers(rules), &*rules.battle);
        if all.is_empty() {
            return Err(Error::Input("no playable race has recruits to attack with; give a creature a growth".into()));
        }
        let Some(name) = &self.only else { return Ok(all) };
        let race = battle_rules.race_named(name).map_err(|error| Error::Input(format!("--only: {}", error.0)))?;
        if !all.contains(&race) {
            let choices = listed(all.iter().map(|&race| battle_rules.race_name(race)), "or");
            return Err(Error::Input(format!(
                "--only: no lord raises an army of {}; choose {choices}",
                battle_rules.race_name(race)
            )));
        }
        Ok(vec![race])
    }
}
