//! A piece's figures as they are now, with the modifiers of its abilities and statuses, and of those around it.

use super::Stats;
use super::clash::Clash;
use super::field::Field;
use super::language::Modifier;
use super::language::evaluate::Scope;
use super::language::vocabulary::{Change, Figure, TargetGroup};
use super::lineup::{Aura, PieceId, SwayChances};

/// The modifiers of one figure, gathered so that their order makes no difference.
#[derive(Default)]
struct Changes {
    by: i64,
    percent: i64,
    /// Of several, the lowest.
    set: Option<i64>,
    at_least: Option<i64>,
    at_most: Option<i64>,
}

impl Changes {
    fn add(&mut self, change: Change, amount: i64) {
        let lowest = |known: Option<i64>| Some(known.map_or(amount, |known| known.min(amount)));
        match change {
            Change::By => self.by = self.by.saturating_add(amount),
            Change::Percent => self.percent = self.percent.saturating_add(amount),
            Change::Set => self.set = lowest(self.set),
            Change::AtLeast => self.at_least = self.at_least.max(Some(amount)),
            Change::AtMost => self.at_most = lowest(self.at_most),
        }
    }

    #[inline]
    fn applied_to(&self, base: i64) -> i64 {
        let scaled = base.saturating_add(self.by).saturating_mul(self.percent.saturating_add(100).max(0)) / 100;
        self.set.unwrap_or(scaled).max(self.at_least.unwrap_or(i64::MIN)).min(self.at_most.unwrap_or(i64::MAX))
    }
}

impl Field<'_> {
    /// A figure outside a clash. `base` is what it would be without modifiers.
    #[inline(always)]
    pub(crate) fn figure(self, id: PieceId, figure: Figure, base: i64) -> i64 {
        if self.position.hooks(id).changes(figure) {
            std::hint::cold_path();
            return self.modified(id, figure, base, None);
        }
        base
    }

    /// A figure of one of the two pieces in a clash.
    #[inline(always)]
    pub(crate) fn figure_in(self, clash: &Clash<'_>, id: PieceId, figure: Figure, base: i64) -> i64 {
        let position = self.position;
        let is_changed =
            position.hooks(id).changes(figure) | position.hooks(clash.opponent_of(id)).changes_opponents(figure);
        if is_changed { self.modified(id, figure, base, Some(clash)) } else { base }
    }

    /// Whether a switch that is usually on is on.
    #[inline(always)]
    pub(crate) fn allows(self, id: PieceId, switch: Figure) -> bool {
        self.figure(id, switch, 1) != 0
    }

    #[inline]
    pub(crate) fn stamina(self, id: PieceId) -> u32 {
        self.figure(id, Figure::Stamina, self.lineup.fighters[id].stats.stamina.into()) as u32
    }

    /// How far it shoots, when it can.
    #[inline]
    pub(crate) fn range(self, id: PieceId) -> u32 {
        self.figure(id, Figure::Range, self.lineup.fighters[id].stats.range.into()) as u32
    }

    #[inline]
    pub(crate) fn flies(self, id: PieceId) -> bool {
        self.figure(id, Figure::Flying, self.lineup.fighters[id].abilities.flying.into()) != 0
    }

    /// Its figures with the modifiers that do not depend on an opponent.
    pub(crate) fn present_stats(self, id: PieceId) -> Stats {
        let base = self.lineup.fighters[id].stats;
        let small = |figure, base: u32| self.figure(id, figure, base.into()) as u32;
        let least = small(Figure::MinDamage, base.damage[0]);
        Stats {
            attack: self.figure(id, Figure::Attack, base.attack),
            armor: self.figure(id, Figure::Armor, base.armor),
            defence: small(Figure::Defence, base.defence),
            damage: [least, small(Figure::MaxDamage, base.damage[1]).max(least)],
            range: self.range(id),
            stamina: self.stamina(id),
            ..base
        }
    }

    #[inline]
    pub(crate) fn sway_chances(self, id: PieceId) -> SwayChances {
        let base = self.lineup.fighters[id].sway_chances;
        let hooks = self.position.hooks(id);
        if !hooks.changes(Figure::Morale) && !hooks.changes(Figure::Luck) {
            return base;
        }
        let luck = self.figure(id, Figure::Luck, base.double_force.into());
        base.with_morale_and_luck(self.figure(id, Figure::Morale, base.morale()), luck)
    }

    #[inline(never)]
    fn modified(self, id: PieceId, figure: Figure, base: i64, clash: Option<&Clash<'_>>) -> i64 {
        let mut changes = Changes::default();
        let mut add = |modifier: &Modifier, scope: &Scope<'_>| {
            if (clash.is_some() || !modifier.needs_clash) && self.holds(modifier.targets.test.as_ref(), scope) {
                changes.add(modifier.change, self.value(&modifier.amount, scope));
            }
        };
        let own_scope = clash.map_or(Scope::of(id), |clash| Scope::in_clash(id, clash));
        self.for_each_modifier(figure, TargetGroup::Itself, own_scope, &mut add);
        for aura in self.lineup.auras.iter().filter(|aura| aura.figure == figure && aura.group.contains(id)) {
            if let Some((modifier, scope)) = self.aura_on(aura, &own_scope) {
                add(modifier, &scope);
            }
        }
        if let Some(clash) = clash
            && own_scope.other != id
            && self.position.hooks(own_scope.other).changes_opponents(figure)
        {
            let scope = Scope { target: id, ..Scope::in_clash(own_scope.other, clash) };
            self.for_each_modifier(figure, TargetGroup::Other, scope, &mut add);
        }
        let limits = figure.limits();
        changes.applied_to(base).clamp(*limits.start(), *limits.end())
    }

    /// Gives the modifiers that the scope's owner has for one figure of `whom`.
    #[inline(always)]
    fn for_each_modifier(
        self,
        figure: Figure,
        whom: TargetGroup,
        scope: Scope<'_>,
        visit: &mut impl FnMut(&Modifier, &Scope<'_>),
    ) {
        let definitions = self.lineup.rules.definitions();
        let is_wanted = |modifier: &&Modifier| modifier.figure == figure && modifier.targets.whom == whom;
        for ability in &self.lineup.kit(scope.owner).abilities {
            for modifier in definitions.ability(ability.id).modifiers.iter().filter(is_wanted) {
                visit(modifier, &Scope { arguments: &ability.arguments, ..scope });
            }
        }
        for held in self.position.statuses(scope.owner) {
            for modifier in definitions.status(held.status()).definition.modifiers.iter().filter(is_wanted) {
                visit(modifier, &scope.of_status(*held));
            }
        }
    }
}

impl<'a> Field<'a> {
    /// An aura's modifier and scope, if it reaches the owner of `reached`.
    #[inline(always)]
    fn aura_on(self, aura: &Aura, reached: &Scope<'a>) -> Option<(&'a Modifier, Scope<'a>)> {
        let ability = &self.lineup.kit(aura.owner).abilities[aura.ability];
        let modifier = &self.lineup.rules.definitions().ability(ability.id).modifiers[aura.modifier];
        if !self.position.alive.contains(aura.owner) {
            return None;
        }
        let scope = Scope { owner: aura.owner, arguments: &ability.arguments, ..*reached };
        let is_near = |radius| i64::from(self.distance(aura.owner, reached.owner)) <= self.value(radius, &scope);
        modifier.targets.within.as_ref().is_none_or(is_near).then_some((modifier, scope))
    }
}
