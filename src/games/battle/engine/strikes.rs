//! What a strike comes to under the optional rules: who may shoot or hit back, and the two formulas.

use super::Cell;
use super::clash::{Clash, Manner};
use super::field::Field;
use super::language::vocabulary::Figure;
use super::lineup::PieceId;
use super::rules::{Formula, MOST_DAMAGE};

/// What `Defend` makes of a piece's defence or armour.
pub(crate) const DEFENDING_PERCENT: i64 = 120;

/// `amount × parts ÷ whole`, and at most [`MOST_DAMAGE`].
#[inline]
pub(super) fn scaled(amount: i64, parts: i64, whole: i64) -> i64 {
    (amount.saturating_mul(parts) / whole).min(MOST_DAMAGE)
}

/// A strike before its roll.
#[derive(Clone, Copy)]
pub(crate) struct StrikeTerms {
    /// The least and the most force of each creature.
    pub(super) each: [i64; 2],
    /// The target's, in all. The skill formula has none.
    pub(super) armor: i64,
    /// What attack and defence make of the force.
    skill_permille: i64,
    /// What a shot from afar, or a shooter in melee, keeps.
    kept_percent: i64,
}

impl Field<'_> {
    /// The clash of a strike from where the two stand.
    #[inline]
    pub(crate) fn strike_clash(self, attacker: PieceId, target: PieceId) -> Clash<'static> {
        Clash::new(attacker, target, if self.distance(attacker, target) > 1 { Manner::Shot } else { Manner::Melee })
    }

    #[inline]
    pub(crate) fn has_shots_left(self, id: PieceId) -> bool {
        self.position.shots(id) != Some(0)
    }

    /// Whether an enemy beside it keeps it from shooting.
    #[inline]
    pub(crate) fn is_engaged(self, id: PieceId) -> bool {
        self.lineup.settings.close_shot_percent.is_some()
            && !(self.position.occupied[self.side(id).other()] & self.near(self.cell(id), 1)).is_empty()
            && self.figure(id, Figure::CanShootEngaged, 0) == 0
    }

    /// Under turns by speed, a piece that has moved can only strike in melee.
    #[inline]
    pub(crate) fn has_moved_instead_of_shooting(self, id: PieceId) -> bool {
        self.position.active() == Some(id) && self.position.turn.moved.contains(id)
    }

    /// How far it can attack now.
    #[inline(always)]
    pub(crate) fn reach(self, id: PieceId) -> u32 {
        if self.position.has_extras() {
            self.reach_under_optional_rules(id)
        } else {
            self.lineup.fighters[id].stats.range
        }
    }

    #[inline(never)]
    fn reach_under_optional_rules(self, id: PieceId) -> u32 {
        let range = self.range(id);
        let is_held_back = || !self.has_shots_left(id) || self.has_moved_instead_of_shooting(id) || self.is_engaged(id);
        if range > 1 && is_held_back() { 1 } else { range }
    }

    /// As [`Fighter::striking_range`](super::lineup::Fighter::striking_range), as things stand.
    #[inline]
    pub(crate) fn striking_range(self, id: PieceId) -> u32 {
        if !self.position.has_extras() {
            return self.lineup.fighters[id].striking_range();
        }
        self.reach(id).min(2 * Cell::LONGEST_EDGE) + u32::from(self.volleys(id))
    }

    /// Whether its attack would be a volley. A shooter that cannot shoot strikes one enemy in melee.
    #[inline(always)]
    pub(crate) fn volleys(self, id: PieceId) -> bool {
        self.lineup.fighters[id].abilities.volley && (!self.position.has_extras() || self.reach(id) == self.range(id))
    }

    /// How often the attacker strikes, besides a double strike.
    #[inline]
    pub(crate) fn strikes_in(self, clash: &Clash<'_>) -> i64 {
        self.figure_in(clash, clash.attacker, Figure::Strikes, 1)
    }

    /// Whether the defender would hit back, if it stood next to the attacker.
    pub(crate) fn would_retaliate(self, clash: &Clash<'_>) -> bool {
        let id = clash.defender;
        let allowed = self.figure_in(clash, id, Figure::Retaliations, self.lineup.settings.retaliations.into());
        clash.manner == Manner::Melee
            && allowed > self.position.extras.get(id.index()).map_or(0, |extras| extras.retaliations.into())
            && self.can_act(id)
            && self.allows(id, Figure::CanAttack)
            && self.position.pieces[clash.attacker].shield == 0
    }

    /// Whether the defender hits back before it is struck. An attacker with first strike cancels that.
    pub(crate) fn retaliates_first(self, clash: &Clash<'_>) -> bool {
        let strikes_first = |id| self.figure_in(clash, id, Figure::FirstStrike, 0) != 0;
        strikes_first(clash.defender) && !strikes_first(clash.attacker)
    }

    pub(super) fn strike_terms(self, clash: &Clash<'_>) -> StrikeTerms {
        let Clash { attacker, defender, .. } = *clash;
        let settings = &self.lineup.settings;
        let own = &self.lineup.fighters[attacker].stats;
        let theirs = &self.lineup.fighters[defender].stats;
        let guard_percent =
            if self.position.round_state.defending.contains(defender) { DEFENDING_PERCENT } else { 100 };
        let attack = self.figure_in(clash, attacker, Figure::Attack, own.attack);
        let kept_percent = self.kept_percent(clash);
        match settings.formula {
            Formula::Armor => {
                let armor = self.count(defender) * self.figure_in(clash, defender, Figure::Armor, theirs.armor);
                StrikeTerms {
                    each: [attack; 2],
                    armor: armor * guard_percent / 100,
                    skill_permille: 1000,
                    kept_percent,
                }
            }
            Formula::Skill => {
                let least = self.figure_in(clash, attacker, Figure::MinDamage, own.damage[0].into());
                let most = self.figure_in(clash, attacker, Figure::MaxDamage, own.damage[1].into());
                let defence = self.figure_in(clash, defender, Figure::Defence, theirs.defence.into());
                let skill_permille = settings.skill.permille(attack - defence * guard_percent / 100);
                StrikeTerms { each: [least, most.max(least)], armor: 0, skill_permille, kept_percent }
            }
        }
    }

    fn kept_percent(self, clash: &Clash<'_>) -> i64 {
        let settings = &self.lineup.settings;
        let Clash { attacker, defender, manner, .. } = *clash;
        match (manner, settings.far_shot, settings.close_shot_percent) {
            (Manner::Shot, Some(far), _) if self.distance(attacker, defender) > far.beyond => {
                self.figure_in(clash, attacker, Figure::FarShot, far.percent.into())
            }
            (Manner::Melee, _, Some(percent)) if self.range(attacker) > 1 => {
                self.figure_in(clash, attacker, Figure::CloseShot, percent.into())
            }
            _ => 100,
        }
    }

    /// What a strike with this force deals. Below 0, it is a backlash.
    pub(super) fn damage(self, clash: &Clash<'_>, terms: &StrikeTerms, force: i64) -> i64 {
        let damage = match self.lineup.settings.formula {
            Formula::Armor if force <= terms.armor => return force - terms.armor,
            Formula::Armor => scaled(force - terms.armor, terms.kept_percent, 100),
            Formula::Skill => scaled(scaled(force, terms.skill_permille, 1000), terms.kept_percent, 100).max(1),
        };
        let dealt = self.figure_in(clash, clash.attacker, Figure::DamageDealt, damage);
        self.figure_in(clash, clash.defender, Figure::DamageTaken, dealt)
    }

    /// What one strike deals with a middling roll and no reactions, if the attacker had `count` creatures.
    pub(crate) fn typical_damage(self, clash: &Clash<'_>, count: i64) -> i64 {
        let terms = self.strike_terms(clash);
        self.damage(clash, &terms, count * (terms.each[0] + terms.each[1]) / 2)
    }
}
