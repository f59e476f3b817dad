//! What `Help` says in the realm.

use crate::core::prose::paragraph;
use crate::games::battle::ui::screens::help::{battle_commands, legend};
use crate::games::realm::engine::{Phase, View};

const SETUP_COMMANDS: &str = "\
  Race NAME            pick a race; the name alone will do
  Hero CLASS           pick your first hero; the name alone will do
  Assign 14 Strength   set an attribute; lower one before you raise another
  Done                 keep these attributes, and begin the first day";

const MAP_COMMANDS: &str = "\
  Go 9 4, Go SITE, Go Home   travel, and visit or attack; Go alone travels on
  Move 3 4 To 9 4, Next      the same for any hero; turn to your next hero
  Buy 10 CREATURE            recruit; also Upgrade CREATURE and Hire CLASS
  Build NAME, Study NAME     one of each a day; also Forge GEAR For CREATURE
  Take 10 CREATURE           from the garrison; Leave and Dismiss work alike
  Give 10 CREATURE From 3 4 To 3 5    between heroes who stand side by side
  Train Strength 8, Hunt     spend spare hours; add At 3 4 for another hero
  Use, Drop ARTIFACT         use up one that teaches; throw one away
  Choose 2, Improve Agility  take an offer (2 alone will do); spend a point
  Cast SPELL, Dig            an adventure spell; a day's digging where clues say
  Sacrifice, Sell 5 CREATURE at an object that takes them; Look lists its trades
  Buy 2 Wood, Sell 5 Ore     trade; Export Castle or Steward says who sells
  Tax 15, Source 40, Pay     set the tax, and the mana at home; pay arrears
  Post, Raise, Cancel, Lodge bounties and wayside taverns; Post alone tells how
  Bounties, Bounty 2         your flags, who goes and why; Adventurers lists all
  Map, Map 9 4, Map All      the map; add Below or Above for the other level
  Sites, Look 9 4, Look NAME where to go; a place and its odds; what a thing is
  Ledger, Notes, Hero(es)    accounts; keys, clues and spies' news; hero sheets
  Castle                     or a part of it: Buy, Build, Study, Forge, Market
  Pass, Last, Resign         end the day; all that has just happened; give up";

const BATTLE_GOAL: &str =
    "Destroy every enemy stack. The attacker is player 1. A hero who resigns keeps the survivors and steps back.";
const AUTO_COMMAND: &str = "Auto                have the rest of this battle fought for you";

const FOOTER: &str = "\
Hint tells what a bot would do, and Quit leaves with the game saved.
Tab completes, the arrows recall, and Enter alone shows the game again.
";

pub(crate) fn help_screen(view: View<'_>) -> String {
    let help = match view.phase() {
        Phase::Race | Phase::Hero | Phase::Attributes => format!("{}  {SETUP_COMMANDS}\n", realm_goal(view)),
        Phase::Battle => {
            let commands = battle_commands(&view.rules().battle);
            format!(
                "{}{}  {AUTO_COMMAND}\n  {commands}\n",
                paragraph(BATTLE_GOAL),
                paragraph(&legend(&view.rules().battle))
            )
        }
        // The goal is left out, since it would push the first commands off a screen of 24 lines.
        _ => format!("  {MAP_COMMANDS}\n"),
    };
    help + FOOTER
}

fn realm_goal(view: View<'_>) -> String {
    paragraph(&format!(
        "Take the enemy castle, or be worth more after day {}. Mines and taxes bring gold; each week your troops \
         must be fed, paid and mended.",
        view.rules().general.max_days
    ))
}
