//! The fixed words of the language. `docs/abilities.md` says what each means.

use std::ops::RangeInclusive;

use crate::games::battle::engine::rules::{MOST_DAMAGE, MOST_PERCENT, MOST_STAT};

/// A set of words, of which a ruleset names one.
pub(crate) trait Keyword: Copy + 'static {
    const ALL: &'static [Self];
    /// In the order of [`Keyword::ALL`].
    const NAMES: &'static [&'static str];

    fn name(self) -> &'static str;

    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|word| word.name() == name)
    }
}

macro_rules! keywords {
    ($(#[$doc:meta])* $set:ident { $($word:ident = $name:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $set {
            $($word,)+
        }

        impl Keyword for $set {
            const ALL: &'static [Self] = &[$(Self::$word,)+];
            const NAMES: &'static [&'static str] = &[$($name,)+];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}

keywords!(
    /// What a modifier can change.
    Figure {
        Attack = "attack",
        Defence = "defence",
        Armor = "armor",
        MinDamage = "min_damage",
        MaxDamage = "max_damage",
        Strikes = "strikes",
        Retaliations = "retaliations",
        FirstStrike = "first_strike",
        FarShot = "far_shot",
        CloseShot = "close_shot",
        DamageDealt = "damage_dealt",
        DamageTaken = "damage_taken",
        Resistance = "resistance",
        Stamina = "stamina",
        Range = "range",
        Morale = "morale",
        Luck = "luck",
        Flying = "flying",
        CanAct = "can_act",
        CanMove = "can_move",
        CanAttack = "can_attack",
        CanCast = "can_cast",
        CanShootEngaged = "can_shoot_engaged",
        CanBeTargeted = "can_be_targeted",
    }
);

impl Figure {
    /// Whether it is asked for during a [`Clash`](crate::games::battle::engine::clash::Clash), and so may depend on the opponent.
    pub(crate) fn bears_on_clashes(self) -> bool {
        !(self.is_permission() || matches!(self, Self::Stamina | Self::Range | Self::Morale | Self::Luck))
    }

    /// Whether it is only ever 0 or 1.
    pub(crate) fn is_switch(self) -> bool {
        self == Self::FirstStrike || self.is_permission()
    }

    /// Whether it says which orders are legal.
    fn is_permission(self) -> bool {
        use Figure::*;
        matches!(self, Flying | CanAct | CanMove | CanAttack | CanCast | CanShootEngaged | CanBeTargeted)
    }

    /// What modifiers cannot take it beyond.
    pub(crate) fn limits(self) -> RangeInclusive<i64> {
        const MOST_STRIKES: i64 = 8;
        match self {
            _ if self.is_switch() => 0..=1,
            Self::Strikes => 1..=MOST_STRIKES,
            Self::Stamina | Self::Range => 1..=MOST_STAT,
            Self::Morale | Self::Luck => -MOST_STAT..=MOST_STAT,
            Self::FarShot | Self::CloseShot => 0..=MOST_PERCENT,
            Self::Resistance => 0..=100,
            Self::DamageDealt | Self::DamageTaken => 0..=MOST_DAMAGE,
            _ => 0..=MOST_STAT,
        }
    }
}

keywords!(
    /// How a modifier changes its figure, in the order in which they apply.
    Change {
        By = "by",
        Percent = "percent",
        Set = "set",
        AtLeast = "at_least",
        AtMost = "at_most",
    }
);

keywords!(
    /// When a reaction happens.
    Trigger {
        BattleStart = "battle_start",
        RoundStart = "round_start",
        TurnStart = "turn_start",
        TurnEnd = "turn_end",
        Move = "move",
        Wait = "wait",
        Defend = "defend",
        BeforeStrike = "before_strike",
        BeforeStruck = "before_struck",
        AfterStrike = "after_strike",
        AfterStruck = "after_struck",
        AfterAttack = "after_attack",
        Wounded = "wounded",
        FriendWounded = "friend_wounded",
        Cast = "cast",
        EnemyCast = "enemy_cast",
        Death = "death",
        FriendDeath = "friend_death",
        EnemyDeath = "enemy_death",
    }
);

impl Trigger {
    pub(crate) fn has_other(self) -> bool {
        self.has_clash() || self.has_wound()
    }

    pub(crate) fn has_clash(self) -> bool {
        use Trigger::*;
        matches!(
            self,
            BeforeStrike | BeforeStruck | AfterStrike | AfterStruck | AfterAttack | Wounded | Cast | EnemyCast
        )
    }

    /// Whether it follows a wound, whose size it knows.
    pub(crate) fn has_wound(self) -> bool {
        use Trigger::*;
        matches!(self, AfterStrike | AfterStruck | Wounded | FriendWounded | Death | FriendDeath | EnemyDeath)
    }
}

keywords!(
    /// What a reaction does to each of its targets.
    Operation {
        Damage = "damage",
        Strike = "strike",
        Kill = "kill",
        Adjust = "adjust",
        Heal = "heal",
        Mend = "mend",
        Grow = "grow",
        Revive = "revive",
        Summon = "summon",
        Apply = "apply",
        Remove = "remove",
        Stun = "stun",
        Freeze = "freeze",
        Shield = "shield",
        Poison = "poison",
        Push = "push",
        Return = "return",
        Teleport = "teleport",
        Mana = "mana",
        Reload = "reload",
        ExtraTurn = "extra_turn",
    }
);

keywords!(
    /// The pieces that a clause picks its targets from.
    TargetGroup {
        Itself = "self",
        Other = "other",
        Giver = "giver",
        Friends = "friends",
        Army = "army",
        Enemies = "enemies",
        All = "all",
        Behind = "behind",
    }
);

keywords!(
    /// The order in which a reaction takes its targets.
    Pick {
        Nearest = "nearest",
        Chain = "chain",
        Weakest = "weakest",
        Strongest = "strongest",
        MostHurt = "most_hurt",
        Random = "random",
    }
);

keywords!(
    /// What a spell may be cast on.
    SpellTarget {
        Enemy = "enemy",
        Friend = "friend",
        Any = "any",
    }
);

keywords!(
    /// A piece that an expression speaks of.
    PieceRole {
        Itself = "self",
        Other = "other",
        Target = "target",
        Giver = "giver",
    }
);

keywords!(
    /// A number that a piece has.
    Property {
        Count = "count",
        FullCount = "full_count",
        Dead = "dead",
        Health = "health",
        Pool = "pool",
        FullPool = "full_pool",
        Missing = "missing",
        Attack = "attack",
        Defence = "defence",
        Armor = "armor",
        MinDamage = "min_damage",
        MaxDamage = "max_damage",
        Stamina = "stamina",
        Range = "range",
        Shots = "shots",
        Mana = "mana",
        Steps = "steps",
        Friends = "friends",
        Enemies = "enemies",
        AdjacentFriends = "adjacent_friends",
        AdjacentEnemies = "adjacent_enemies",
    }
);

keywords!(
    /// What a piece can be, besides its tags.
    Quality {
        Itself = "self",
        Other = "other",
        Friend = "friend",
        Enemy = "enemy",
        Hero = "hero",
        Stack = "stack",
        Alive = "alive",
        Adjacent = "adjacent",
        Flanked = "flanked",
        Shooter = "shooter",
        Summoned = "summoned",
        Stunned = "stunned",
        Frozen = "frozen",
        Poisoned = "poisoned",
        Shielded = "shielded",
        Defending = "defending",
        Waiting = "waiting",
    }
);

keywords!(
    /// What an expression can know of the moment.
    Fact {
        Round = "round",
        Distance = "distance",
        Dealt = "dealt",
        Lost = "lost",
        Killed = "killed",
        Cost = "cost",
        Strength = "strength",
        Power = "power",
        Turns = "turns",
        Melee = "melee",
        Shot = "shot",
        Spell = "spell",
        Retaliation = "retaliation",
        Attacking = "attacking",
    }
);

impl Fact {
    /// Whether it is true or false, and no number.
    pub(crate) fn is_test(self) -> bool {
        matches!(self, Self::Melee | Self::Shot | Self::Spell | Self::Retaliation | Self::Attacking)
    }
}

/// Some figures and triggers: those that a piece's clauses speak of, so that the others cost it no time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hooks {
    figures: u32,
    /// Those that it changes in its opponent.
    opponents_figures: u32,
    triggers: u32,
}

impl Hooks {
    pub(crate) fn of_figure(figure: Figure) -> Self {
        Self { figures: 1 << figure as u8, ..Self::default() }
    }

    /// The figure must [bear on clashes](Figure::bears_on_clashes).
    pub(crate) fn of_opponents_figure(figure: Figure) -> Self {
        Self { opponents_figures: 1 << figure as u8, ..Self::default() }
    }

    pub(crate) fn of_trigger(trigger: Trigger) -> Self {
        Self { triggers: 1 << trigger as u8, ..Self::default() }
    }

    #[inline]
    pub(crate) fn changes(self, figure: Figure) -> bool {
        self.figures >> figure as u8 & 1 != 0
    }

    #[inline]
    pub(crate) fn changes_opponents(self, figure: Figure) -> bool {
        self.opponents_figures >> figure as u8 & 1 != 0
    }

    #[inline]
    pub(crate) fn reacts_to(self, trigger: Trigger) -> bool {
        self.triggers >> trigger as u8 & 1 != 0
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self {
            figures: self.figures | other.figures,
            opponents_figures: self.opponents_figures | other.opponents_figures,
            triggers: self.triggers | other.triggers,
        }
    }
}
