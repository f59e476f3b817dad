//! The text of `Show`: one piece's card.

use super::board::BoardMarks;
use super::conditions::conditions;
use super::narration::creatures;
use super::wording::{abilities_text, figures_text, known_spell_text};
use crate::core::game::Game;
use crate::core::prose::{counted, listed, paragraph, sentence};
use crate::games::battle::engine::field::Field;
use crate::games::battle::engine::language::vocabulary::Figure;
use crate::games::battle::engine::lineup::{PieceId, SwayChances};
use crate::games::battle::engine::resolve::MORALE_DIE;
use crate::games::battle::engine::rules::Formula;
use crate::games::battle::engine::{Battle, Piece, PieceKind, Rules, Stats};

/// "Mage", or "5 Imps".
pub(super) fn piece_title(rules: &Rules, piece: &Piece) -> String {
    let name = piece.kind.name(rules);
    if let PieceKind::Hero(_) = piece.kind { name.into() } else { creatures(piece.count, name) }
}

/// `marks` are the piece's, as the board above the card shows them.
pub(super) fn card(battle: &Battle, names: [&str; 2], id: PieceId, marks: &BoardMarks) -> String {
    let rules = battle.rules();
    let field = battle.field();
    let piece = field.piece(id);
    let stats = field.present_stats(id);
    let count = field.count(id);
    let strength = match rules.battle().formula {
        Formula::Armor => format!("force {}, armor {}", count * stats.attack, count * stats.armor),
        Formula::Skill => {
            format!("force {} to {}", count * i64::from(stats.damage[0]), count * i64::from(stats.damage[1]))
        }
    };
    let title = piece_title(rules, &piece);
    let mut lines =
        vec![format!("{title} of {} at {}: {} health, {strength}.", names[piece.side], piece.cell, piece.health)];
    lines.push(figures_sentence(field, id, stats));
    if stats != piece.stats {
        lines.push(format!("Without abilities and statuses: {}.", figures_text(rules, piece.stats)));
    }
    lines.extend(abilities_text(rules, piece.kind, piece.abilities).iter().map(|text| sentence(text)));
    let spells = field.lineup.spells_of(id);
    lines.extend(spells.map(|known| sentence(&known_spell_text(rules, piece.kind, &rules[known.id], known.effect))));
    lines.push(supplies_sentence(field, id));
    lines.push(chances_sentence(field.sway_chances(id)));
    lines.push(conditions_sentence(rules, &piece));
    let targets = listed(marks.targets.cells().map(|cell| cell.to_string()), "and");
    lines.push(format!("+ marks where it can go, and ! whom it can hit: {targets}."));
    lines.iter().filter(|line| !line.is_empty()).map(|line| paragraph(line)).collect()
}

fn figures_sentence(field: Field<'_>, id: PieceId, stats: Stats) -> String {
    let rules = &field.lineup.rules;
    let Some(caster) = field.caster(field.side(id)).filter(|caster| caster.piece == id) else {
        return format!("Each has health {}, {}.", stats.health, figures_text(rules, stats));
    };
    let skill = match rules.battle().formula {
        Formula::Armor => String::new(),
        Formula::Skill => format!("attack {}, defence {}, ", stats.attack, stats.defence),
    };
    sentence(&format!(
        "{skill}range {}, stamina {}, crit {}%, mana {} of {} (+{} a turn)",
        stats.range,
        stats.stamina,
        caster.crit_percent,
        field.mana(id),
        caster.full_mana,
        caster.mana_regen,
    ))
}

/// What it has left of shots, a stack's mana and retaliations. It is empty for a piece that counts none of them.
fn supplies_sentence(field: Field<'_>, id: PieceId) -> String {
    let piece = field.piece(id);
    let allowed = field.figure(id, Figure::Retaliations, field.lineup.settings.retaliations.into());
    let can_hit_back = allowed > piece.retaliations.into();
    let supplies = [
        piece.shots.map(|shots| format!("has {} left", counted(shots, "shot"))),
        field.lineup.is_conjurer(id).then(|| format!("has {} mana", piece.mana)),
        (allowed > 0).then(|| format!("{} hit back in this round", if can_hit_back { "can" } else { "can no longer" })),
    ];
    let phrases: Vec<String> = supplies.into_iter().flatten().collect();
    if phrases.is_empty() { String::new() } else { format!("It {}.", listed(phrases, "and")) }
}

/// What a piece's luck, morale and endurance may do. It is empty for a piece without any.
fn chances_sentence(chances: SwayChances) -> String {
    let all = [
        (chances.double_force, MORALE_DIE, "double force"),
        (chances.second_attack, MORALE_DIE, "a second attack"),
        (chances.lost_turn, MORALE_DIE, "losing its turn"),
        (chances.stun_resistance, 100, "shrugging off a stun"),
    ];
    let possible = all.into_iter().filter(|&(chances, ..)| chances > 0);
    let phrases: Vec<_> = possible.map(|(chances, out_of, what)| format!("{chances} in {out_of} of {what}")).collect();
    if phrases.is_empty() { String::new() } else { format!("Its chances are {}.", listed(phrases, "and")) }
}

/// It is empty for a piece without any.
fn conditions_sentence(rules: &Rules, piece: &Piece) -> String {
    let phrases = conditions(rules, piece).into_iter().map(|condition| condition.word + &condition.detail);
    sentence(&phrases.collect::<Vec<_>>().join("; "))
}
