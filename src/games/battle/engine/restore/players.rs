//! The players of a restored battle.

use std::sync::Arc;

use serde::Deserialize;

use super::document::{PlayerDocument, StateDocument};
use super::{OrFault, within};
use crate::core::game::Side;
use crate::games::battle::engine::rules::MOST_GOLD;
use crate::games::battle::engine::state::BattleState;
use crate::games::battle::engine::{Career, Phase, Player};

impl BattleState {
    /// Returns what the state says of each, unless it hides them.
    pub(super) fn restore_players(
        &mut self,
        document: &StateDocument,
        stand_in: &Player,
    ) -> OrFault<[Option<PlayerDocument>; 2]> {
        let mut known = [None, None];
        for side in Side::BOTH {
            let fields = &document.players[side];
            if fields.is_empty() && self.phase < Phase::Battle {
                self.players[side] = self.as_far_as_chosen(stand_in, side);
                continue;
            }
            let in_player = |fault: String| format!("player {side}: {fault}");
            let stated = PlayerDocument::deserialize(fields).map_err(|error| in_player(error.to_string()))?;
            self.players[side] = self.read_player(&stated).map_err(in_player)?;
            if !document.is_forfeited_in_setup() {
                self.check_choices(side).map_err(in_player)?;
            }
            known[side] = Some(stated);
        }
        Ok(known)
    }

    /// Call it once the heroes are on the board.
    pub(super) fn restore_heroes(&mut self, players: &[Option<PlayerDocument>; 2]) -> OrFault<()> {
        let lineup = Arc::make_mut(&mut self.lineup);
        for side in Side::BOTH {
            let (Some(hero), Some(stated)) = (&mut lineup.casters[side], &players[side]) else { continue };
            if self.phase > Phase::Battle {
                // It fought without the points that have been spent since.
                hero.crit_percent = hero.crit_percent.min(stated.crit);
                hero.full_mana = hero.full_mana.min(stated.full_mana);
            }
            self.position.mana[side] = within(&format!("player {side}'s mana"), stated.mana, 0..=hero.full_mana)?;
        }
        Ok(())
    }

    /// Whether a player is done with a phase of the set-up.
    fn is_past(&self, phase: Phase, side: Side) -> bool {
        (self.phase, self.chooser) > (phase, side)
    }

    fn as_far_as_chosen(&self, whole: &Player, side: Side) -> Player {
        let mut player = if self.is_past(Phase::Buy, side) { whole.clone() } else { Player::new(whole.career) };
        player.race = whole.race.filter(|_| self.is_past(Phase::Race, side));
        player.hero = whole.hero.filter(|_| self.is_past(Phase::Hero, side));
        player
    }

    fn read_player(&self, stated: &PlayerDocument) -> OrFault<Player> {
        let rules = &*self.rules;
        let career = Career {
            gold: MOST_GOLD,
            level: stated.level,
            experience: stated.experience,
            next_level: stated.next_level,
            crit_points: stated.crit_points,
            mana_points: stated.mana_points,
            unspent_points: stated.points,
        };
        if career != career.clamped() {
            return Err("the level, the experience or the points are outside their limits".into());
        }
        // Buying the army again, from the largest purse, checks it.
        let mut player = Player::new(career);
        player.race = stated.race.as_ref().map(|name| rules.race_named(name)).transpose().map_err(|error| error.0)?;
        player.hero = stated.hero.as_ref().map(|name| rules.hero_named(name)).transpose().map_err(|error| error.0)?;
        for stack in &stated.army {
            let unit = rules.unit_named(&stack.name).map_err(|error| error.0)?;
            player.check_buy(rules, stack.count, unit).map_err(|refusal| refusal.to_string())?;
            player.buy(rules, stack.count, unit);
        }
        // The stated gold is what is left to spend, until the battle is decided.
        let spent = if self.phase > Phase::Battle { 0 } else { MOST_GOLD - player.purse };
        player.purse = within("gold", stated.gold, 0..=MOST_GOLD - spent)?;
        player.career.gold = player.purse + spent;
        Ok(player)
    }

    fn check_choices(&self, side: Side) -> OrFault<()> {
        let player = &self.players[side];
        let is_buying = (self.phase, self.chooser) == (Phase::Buy, side);
        let choices = [
            ("race", player.race.is_some() == self.is_past(Phase::Race, side)),
            ("army", is_buying || player.army.is_empty() != self.is_past(Phase::Buy, side)),
            ("hero", player.hero.is_some() == (self.is_past(Phase::Hero, side) && self.rules.has_heroes())),
        ];
        match choices.into_iter().find(|&(_, fits)| !fits) {
            Some((choice, _)) => Err(format!("the {choice} does not fit phase {}", self.phase.name())),
            None => Ok(()),
        }
    }
}
