//! The profiles that battles pay: who takes a seat, and what they earn.

use crate::core::error::{Error, Result};
use crate::core::game::{Game, Side};
use crate::games::battle::engine::{Battle, Career, Event};
use crate::games::battle::profile::{Earnings, Profiles};
use crate::games::battle::ui::screens::setup_steps::{SetupTask, setup_steps};
use crate::games::battle::ui::screens::wording::career_text;
use crate::harness::Contest;
use crate::harness::logs::header::{Participant, Role};
use crate::harness::play::Session;
use crate::harness::play::options::PlayOptions;
use crate::harness::play::player_names::{file_stem, player_name};
use crate::harness::play::seated_player::{SeatedPlayer, guest};

/// A person with the profile of that name, which may be new. Without a name, a guest.
pub(super) fn seat_person(
    options: &PlayOptions<Battle>,
    side: Side,
    name: Option<&str>,
) -> Result<SeatedPlayer<Battle>> {
    let mut career = Career::new(&options.rules);
    let Some(name) = name else { return guest(side, None, career) };
    let mut name = player_name(name)?;
    if let Some(profile) = Profiles::in_folder(&options.saves).find(&name)? {
        career = profile.career;
        // The profile's own spelling is kept, unless it was copied to another player's file.
        if file_stem(&profile.name) == file_stem(&name) {
            name = profile.name;
        }
    }
    if let Some(fault) = Battle::career_fault(&options.rules, &career) {
        return Err(Error::Input(format!("{name} cannot play by these rules: {fault}")));
    }
    Ok(SeatedPlayer { player: Participant::new(name, career, Role::Profile), entrant: None })
}

pub(super) fn introduction(options: &PlayOptions<Battle>, side: Side, seated: &SeatedPlayer<Battle>) -> String {
    let step = SetupTask::LoadProfile.heading(&options.rules, side);
    let player = &seated.player;
    let name = &player.name;
    let career = career_text(&player.career);
    match (&player.role, &seated.entrant) {
        (_, Some(bot)) => {
            let first = SetupTask::GiveName.step(side);
            let second = SetupTask::LoadProfile.step(side);
            let steps = setup_steps(&options.rules);
            format!("Steps {first} and {second} of {steps}. Player {side} is the bot {name}. {}", bot.about)
        }
        (Role::Profile, _) if matches!(Profiles::in_folder(&options.saves).find(name), Ok(Some(_))) => {
            format!("{step} Welcome back, {name}: {career}.")
        }
        (Role::Profile, _) => format!("{step} {name} gets a new profile: {career}."),
        _ => format!("{step} {name} plays without a profile, and may Undo."),
    }
}

/// Adds a finished battle's earnings to its players' profiles, and returns a sentence for each.
pub(super) fn pay(session: &Session<Battle>, id: &str) -> Result<Vec<String>> {
    let with_profiles = Side::BOTH.into_iter().filter(|&side| session.header.players[side].role == Role::Profile);
    // Both are tried before either can fail: one player's damaged profile must not keep the other from being paid.
    let payments: Vec<Result<String>> = with_profiles.map(|side| pay_player(session, id, side)).collect();
    payments.into_iter().collect()
}

fn pay_player(session: &Session<Battle>, id: &str, side: Side) -> Result<String> {
    let player = &session.header.players[side];
    let earnings = earnings(session, side);
    let progress = session.game().rules().progress();
    let profiles = Profiles::in_folder(&session.saves);
    let profile =
        profiles.update(&player.name, player.career, |profile| profile.add_earnings(id, &earnings, progress))?;
    Ok(format!("{} now has {}.", profile.name, career_text(&profile.career)))
}

fn earnings(session: &Session<Battle>, player: Side) -> Earnings {
    let mut earnings = Earnings { gold: 0, experience: 0, improvements: Vec::new() };
    for &event in session.steps.iter().flat_map(|step| &step.events) {
        match event {
            Event::Rewarded { side, gold, experience, .. } if side == player => {
                earnings.gold = gold;
                earnings.experience = experience;
            }
            Event::Improved { side, improvement } if side == player => earnings.improvements.push(improvement),
            _ => {}
        }
    }
    earnings
}
