//! The profiles that battles pay: who takes a seat, and what they earn.

use std::path::Path;

use crate::battle::{Battle, Career, Event};
use crate::error::{Error, Result};
use crate::game::{Game, Recorded, Side};
use crate::play::Sitting;
use crate::play::occupant::{Occupant, guest};
use crate::play::request::Request;
use crate::record::header::{Participant, Role};
use crate::record::profile::{Earnings, Profile, Profiles, file_stem, player_name};
use crate::view::prose::career_text;

/// A person with the profile of that name, new or not, or with no name, a guest.
pub(super) fn person(request: &Request<Battle>, side: Side, name: Option<&str>) -> Result<Occupant<Battle>> {
    let fresh = Career::new(&request.rules);
    let Some(name) = name.map(player_name).transpose()? else { return guest(side, None, fresh) };
    let (name, career) = Profiles(&request.saves).find(&name)?.map_or((name.clone(), fresh), |profile| {
        // A profile that was copied to another file name belongs to that name.
        (if file_stem(&profile.name) == file_stem(&name) { profile.name } else { name }, profile.career)
    });
    if let Some(fault) = Battle::career_fault(&request.rules, &career) {
        return Err(Error::Input(format!("{name} cannot play by these rules: {fault}")));
    }
    Ok(Occupant { player: Participant::new(name, career, Role::Profile), entrant: None })
}

pub(super) fn introduction(saves: &Path, side: Side, occupant: &Occupant<Battle>) -> String {
    let (step, player) = (2 * side.number(), &occupant.player);
    let (name, career) = (&player.name, career_text(&player.career));
    match (&player.role, &occupant.entrant) {
        (_, Some(bot)) => {
            format!("Steps {} and {step} of 10. Player {side} is the bot {name}. {}", step - 1, bot.about)
        }
        (Role::Profile, _) if matches!(Profiles(saves).find(name), Ok(Some(_))) => {
            format!("Step {step} of 10. Welcome back, {name}: {career}.")
        }
        (Role::Profile, _) => format!("Step {step} of 10. {name} gets a new profile: {career}."),
        _ => format!("Step {step} of 10. {name} plays without a profile, and may Undo."),
    }
}

pub(super) fn pay(sitting: &Sitting<Battle>, id: &str) -> Result<Vec<Profile>> {
    let paid = Side::BOTH.into_iter().filter(|&side| sitting.header.players[side].role == Role::Profile).map(|side| {
        let (player, earnings) = (&sitting.header.players[side], earnings(sitting, side));
        let progress = sitting.game().rules().progress();
        Profiles(&sitting.saves).update(&player.name, player.career, |profile| profile.settle(id, &earnings, progress))
    });
    // One player's damaged profile must not keep the other from being paid.
    paid.collect::<Vec<_>>().into_iter().collect()
}

fn earnings(sitting: &Sitting<Battle>, player: Side) -> Earnings {
    let mut earnings = Earnings { gold: 0, experience: 0, improvements: Vec::new() };
    for &event in sitting.steps.iter().flat_map(|step| &step.events) {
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
