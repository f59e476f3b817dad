//! The profiles that battles pay: who takes a seat, and what they earn.

use std::path::Path;

use crate::core::error::{Error, Result};
use crate::core::game::{Game, Side};
use crate::games::battle::engine::{Battle, Career, Event};
use crate::games::battle::profile::{Earnings, Profiles};
use crate::games::battle::ui::screens::wording::career_text;
use crate::harness::Contest;
use crate::harness::logs::header::{Participant, Role};
use crate::harness::play::Session;
use crate::harness::play::options::PlayOptions;
use crate::harness::play::player_names::{file_stem, player_name};
use crate::harness::play::seated_player::{SeatedPlayer, guest};

/// A person with the profile of that name, new or not, or with no name, a guest.
pub(super) fn person(request: &PlayOptions<Battle>, side: Side, name: Option<&str>) -> Result<SeatedPlayer<Battle>> {
    let fresh = Career::new(&request.rules);
    let Some(name) = name.map(player_name).transpose()? else { return guest(side, None, fresh) };
    let (name, career) = Profiles::in_folder(&request.saves).find(&name)?.map_or((name.clone(), fresh), |profile| {
        // A profile that was copied to another file name belongs to that name.
        (if file_stem(&profile.name) == file_stem(&name) { profile.name } else { name }, profile.career)
    });
    if let Some(fault) = Battle::career_fault(&request.rules, &career) {
        return Err(Error::Input(format!("{name} cannot play by these rules: {fault}")));
    }
    Ok(SeatedPlayer { player: Participant::new(name, career, Role::Profile), entrant: None })
}

pub(super) fn introduction(saves: &Path, side: Side, occupant: &SeatedPlayer<Battle>) -> String {
    let (step, player) = (2 * side.number(), &occupant.player);
    let (name, career) = (&player.name, career_text(&player.career));
    match (&player.role, &occupant.entrant) {
        (_, Some(bot)) => {
            format!("Steps {} and {step} of 10. Player {side} is the bot {name}. {}", step - 1, bot.about)
        }
        (Role::Profile, _) if matches!(Profiles::in_folder(saves).find(name), Ok(Some(_))) => {
            format!("Step {step} of 10. Welcome back, {name}: {career}.")
        }
        (Role::Profile, _) => format!("Step {step} of 10. {name} gets a new profile: {career}."),
        _ => format!("Step {step} of 10. {name} plays without a profile, and may Undo."),
    }
}

pub(super) fn pay(session: &Session<Battle>, id: &str) -> Result<Vec<String>> {
    let paid = Side::BOTH.into_iter().filter(|&side| session.header.players[side].role == Role::Profile).map(|side| {
        let (player, earnings) = (&session.header.players[side], earnings(session, side));
        let progress = session.game().rules().progress();
        let profile = Profiles::in_folder(&session.saves)
            .update(&player.name, player.career, |profile| profile.add_earnings(id, &earnings, progress))?;
        Ok(format!("{} now has {}.", profile.name, career_text(&profile.career)))
    });
    // One player's damaged profile must not keep the other from being paid.
    paid.collect::<Vec<_>>().into_iter().collect()
}

fn earnings(session: &Session<Battle>, player: Side) -> Earnings {
    let mut earnings = Earnings { gold: 0, experience: 0, improvements: Vec::new() };
    for &event in session.steps.iter().flat_map(|step| &step.events) {
        match event {
            Event::Rewarded { side, gold, experience, .. } if side == player => {
                (earnings.gold, earnings.experience) = (gold, experience)
            }
            Event::Improved { side, improvement } if side == player => earnings.improvements.push(improvement),
            _ => {}
        }
    }
    earnings
}
