//! Events in sentences, with their arithmetic.

use super::clause_wording::spoken;
use super::summary::outcome_text;
use crate::core::prose::counted;
use crate::games::battle::engine::rules::Formula;
use crate::games::battle::engine::{Battle, Cause, Condition, Event, Improvement, PieceKind, PieceRef, Rules, Sway};
use crate::harness::logs::transcript::Entry;

/// "1 Imp", "5 Imps", "3 Crossbowmen".
pub(crate) fn creatures(count: u32, name: &str) -> String {
    if count == 1 { format!("1 {name}") } else { format!("{count} {}", plural(name)) }
}

/// Names outside plain English, and those that end in s, are left as they are.
fn plural(name: &str) -> String {
    if !name.is_ascii() || !name.ends_with(|c: char| c.is_ascii_lowercase() && c != 's') {
        name.to_owned()
    } else if let Some(stem) = name.strip_suffix("man")
        && !["Human", "Shaman"].iter().any(|word| name.ends_with(word))
    {
        format!("{stem}men")
    } else if let Some(stem) = name.strip_suffix("lf") {
        format!("{stem}lves")
    } else if let Some(stem) = name.strip_suffix('y')
        && !stem.ends_with(['a', 'e', 'o', 'u'])
    {
        format!("{stem}ies")
    } else if name.ends_with('x') || name.ends_with("sh") || (name.ends_with("ch") && !name.ends_with("arch")) {
        format!("{name}es")
    } else {
        format!("{name}s")
    }
}

/// The sentences for the events of one command. `names` are the players'.
pub(crate) fn narrate(rules: &Rules, names: [&str; 2], events: &[Event]) -> Vec<String> {
    let mut narrator = Narrator { rules, names, sentences: Vec::new() };
    for &event in events {
        narrator.tell(event);
    }
    narrator.sentences.into_iter().map(|sentence| sentence + ".").collect()
}

/// As [`narrate`], with the cause of a forfeit.
pub(crate) fn narrate_entry(rules: &Rules, names: [&str; 2], entry: &Entry<Battle>, events: &[Event]) -> Vec<String> {
    let mut sentences = narrate(rules, names, events);
    if let Entry::Forfeit(cause) = entry {
        sentences.insert(0, format!("Forfeit: {cause}."));
    }
    sentences
}

/// The arithmetic of a strike.
fn strike_sum(rules: &Rules, force: i64, armor: i64, damage: i64) -> String {
    let sum = match rules.battle().formula {
        Formula::Armor if damage == force - armor => format!("force {force} - armor {armor} = {damage}"),
        Formula::Armor => format!("force {force} - armor {armor} = {}, which comes to {damage}", force - armor),
        Formula::Skill => format!("a roll of {force} comes to {damage} damage"),
    };
    if damage == 0 { sum + ": no harm" } else { sum }
}

fn gains_or_loses(amount: i64) -> &'static str {
    if amount < 0 { "loses" } else { "gains" }
}

struct Narrator<'a> {
    rules: &'a Rules,
    names: [&'a str; 2],
    sentences: Vec<String>,
}

impl Narrator<'_> {
    fn tell(&mut self, event: Event) {
        let Self { rules, names, .. } = *self;
        let who = |piece: PieceRef| format!("{} at {}", piece.kind.name(rules), piece.cell);
        let sentence = match event {
            Event::RaceChosen { side, race } => format!("{} leads {}", names[side], rules.race_name(race)),
            Event::Bought { side, unit, count, gold } => {
                format!("{} buys {} for {gold} gold", names[side], creatures(count, &rules[unit].name))
            }
            Event::Sold { side, unit, count, gold } => {
                format!("{} sells {} for {gold} gold", names[side], creatures(count, &rules[unit].name))
            }
            Event::Upgraded { side, from, unit, count, gold } => {
                let price = if gold < 0 { format!("and gets {} gold back", -gold) } else { format!("for {gold} gold") };
                let stack = creatures(count, &rules[from].name);
                format!("{} upgrades {stack} to {} {price}", names[side], rules[unit].name)
            }
            Event::HeroChosen { side, hero } => format!("{} picks the {}", names[side], rules[hero].name),
            Event::TurnBegan { .. } => return,
            Event::Moved { piece, to } => format!("{} moves to {to}", who(piece)),
            Event::Swapped { piece, other } => format!("{} swaps with {}", who(piece), who(other)),
            Event::Volley { piece, at } => format!("{} fires a volley at {at}", who(piece)),
            Event::Cast { piece, spell, target, mana } => {
                format!("{} casts {} on {} for {mana} mana", who(piece), rules[spell].name, who(target))
            }
            Event::Struck { piece, target, force, armor, again, retaliation, damage } => {
                let action = match (again, retaliation) {
                    (true, _) if rules.has_optional_rules() => format!("{} strikes again", who(piece)),
                    (true, _) => "Second strike".into(),
                    (_, true) => format!("{} hits back", who(piece)),
                    _ => format!("{} hits {}", who(piece), who(target)),
                };
                format!("{action}: {}", strike_sum(rules, force, armor, damage.unwrap_or(force - armor)))
            }
            Event::Wounded { piece, cause, amount, killed, .. } => {
                return self.tell_wound(piece, cause, amount, killed);
            }
            Event::Resurrected { count: 0, .. } => return self.continue_sentence(", and none returns"),
            Event::Resurrected { count: 1, .. } => return self.continue_sentence(", but 1 returns"),
            Event::Resurrected { count, .. } => return self.continue_sentence(&format!(", but {count} return")),
            Event::Healed { piece, restored, raised, .. } => {
                let risen = creatures(raised, piece.kind.name(rules));
                let gain = match raised {
                    0 => String::new(),
                    1 => format!(": {risen} returns"),
                    _ => format!(": {risen} return"),
                };
                format!("{} regains {restored} health{gain}", who(piece))
            }
            Event::Fell { piece: PieceRef { kind: PieceKind::Hero(_), .. } } => return,
            Event::Fell { .. } => return self.continue_sentence("; the stack is gone"),
            Event::Blast { piece, amount } => format!("{} explodes for {amount}", who(piece)),
            Event::Afflicted { piece, condition: Condition::Poisoned(amount), turns } => {
                format!("{} is poisoned: {amount} a turn for {}", who(piece), counted(turns, "turn"))
            }
            Event::Afflicted { piece, condition, turns } => {
                let turn = if condition == Condition::Shielded { "enemy turn" } else { "turn" };
                format!("{} is {} for {}", who(piece), condition.name(), counted(turns, turn))
            }
            Event::Swayed { piece, sway } => {
                let what_it_does = match sway {
                    Sway::SecondAttack => "takes heart, and attacks again",
                    Sway::LostTurn => "loses heart, and its turn",
                    Sway::DoubleForce => "is lucky, and attacks with double force",
                    Sway::ShruggedOff => "shrugs off the stun",
                };
                format!("{} {what_it_does}", who(piece))
            }
            Event::Waited { piece } => format!("{} waits", who(piece)),
            Event::Defended { piece } => format!("{} defends", who(piece)),
            Event::Triggered { piece, source } => format!("{}: {}", who(piece), spoken(source.name(rules))),
            Event::Resisted { piece, .. } => format!("{} resists", who(piece)),
            Event::StatusGained { piece, status, turns, .. } => {
                let time = turns.map_or("the rest of the battle".into(), |turns| counted(turns, "turn"));
                format!("{} gets {} for {time}", who(piece), spoken(rules.status_name(status)))
            }
            Event::StatusLost { piece, status } => {
                format!("{} loses {}", who(piece), spoken(rules.status_name(status)))
            }
            Event::ConditionLifted { piece, condition } => format!("{} is no longer {}", who(piece), condition.name()),
            Event::Displaced { piece, to } => format!("{} ends up at {to}", who(piece)),
            Event::Summoned { piece, count, .. } => {
                let verb = if count == 1 { "appears" } else { "appear" };
                format!("{} {verb} at {}", creatures(count, piece.kind.name(rules)), piece.cell)
            }
            Event::Revived { piece, count } => format!("{} rises again, {count} strong", who(piece)),
            Event::ManaChanged { piece, amount } => {
                format!("{} {} {} mana", who(piece), gains_or_loses(amount), amount.abs())
            }
            Event::ShotsChanged { piece, amount } => {
                format!("{} {} {}", who(piece), gains_or_loses(amount), counted(amount.unsigned_abs() as u32, "shot"))
            }
            Event::ExtraTurn { piece } => format!("{} gets another turn", who(piece)),
            Event::Passed { side } => format!("{} passes", names[side]),
            Event::Ended { outcome } => outcome_text(outcome, names),
            Event::Rewarded { side, gold, experience, levels } => {
                let levels =
                    if levels == 0 { String::new() } else { format!(", and rises {}", counted(levels, "level")) };
                format!("{} gains {gold} gold and {experience} experience{levels}", names[side])
            }
            Event::Improved { side, improvement: Improvement::Crit } => {
                format!("{} improves crit by {}%", names[side], rules.progress().crit_per_point)
            }
            Event::Improved { side, improvement: Improvement::Mana } => {
                format!("{} improves mana by {}", names[side], rules.progress().mana_per_point)
            }
        };
        self.sentences.push(sentence);
    }

    fn tell_wound(&mut self, piece: PieceRef, cause: Cause, amount: i64, killed: u32) {
        let name = piece.kind.name(self.rules);
        match cause {
            Cause::Strike | Cause::Retaliation => {}
            Cause::Backlash => self.continue_sentence(", a backlash"),
            Cause::Ability | Cause::Status => {
                self.sentences.push(format!("{name} at {} takes {amount} damage", piece.cell))
            }
            _ => self.sentences.push(format!("{name} at {} takes {amount} {} damage", piece.cell, cause.name())),
        }
        let losses = match (piece.kind, killed) {
            (PieceKind::Hero(_), 0) => format!("the {name} is wounded"),
            (PieceKind::Hero(_), _) => format!("the {name} falls"),
            (_, 0) => format!("no {name} dies"),
            (_, 1) => format!("1 {name} dies"),
            _ => format!("{} die", creatures(killed, name)),
        };
        self.continue_sentence(&format!(": {losses}"));
    }

    /// Adds to the sentence under way.
    fn continue_sentence(&mut self, words: &str) {
        if let Some(sentence) = self.sentences.last_mut() {
            sentence.push_str(words);
        }
    }
}
