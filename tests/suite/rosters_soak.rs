//! Random rulesets' creatures, saved in random ways: each roster reads back, and no damage to one causes a panic.

use muster::battle::Rules;
use muster::game::Dice;
use rayon::prelude::*;

use crate::support::{Sandbox, invented};

const DAMAGED_COPIES: usize = 20;
const OWN_CELLS: [&str; 6] = ["", "7", "a, b; c", "two\nlines", "say \"so\"", "Größe"];

/// The same table with its columns in another order, a column of the designer's own, a title and empty rows.
fn saved_otherwise(csv: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv);
    let mut rows: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
    let turn = dice.roll(rows[0].len() as u32) as usize;
    for (index, row) in rows.iter_mut().enumerate() {
        row.push(if index == 0 { "Notes" } else { dice.pick(&OWN_CELLS).unwrap() }.into());
        row.rotate_left(turn);
    }
    rows[0].iter_mut().for_each(|title| *title = title.to_uppercase().replace('_', " "));
    rows.insert(dice.roll(rows.len() as u32) as usize, vec![String::new(); 3]);
    rows.insert(0, vec!["Draft 3".into()]);
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .delimiter(*dice.pick(b",;\t|").unwrap())
        .terminator(*dice.pick(&[csv::Terminator::CRLF, csv::Terminator::Any(b'\n')]).unwrap())
        .from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
    match dice.roll(3) {
        0 => text.into(),
        1 => format!("\u{feff}{text}").into(),
        _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    }
}

fn damaged(sound: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    let position = dice.roll(bytes.len() as u32) as usize;
    match dice.roll(4) {
        0 => bytes.truncate(position),
        1 => drop(bytes.remove(position)),
        2 => bytes.insert(position, *dice.pick(b"\",;()=\n\r-.'\0").unwrap()),
        _ => bytes[position] = *dice.pick(sound).unwrap(),
    }
    bytes
}

/// Returns how many of the damaged copies were refused.
fn soak(seed: u64) -> usize {
    let sandbox = Sandbox::new();
    let mut dice = Dice::new(seed);
    sandbox.write("base.toml", invented::ruleset(seed));
    let load = |file: &str, bytes: &[u8]| {
        sandbox.write(file, bytes);
        sandbox.write("rules.toml", format!("name = 'soak'\nextends = 'base.toml'\nroster = '{file}'"));
        Rules::load(sandbox.path("rules.toml").to_str().unwrap())
    };
    let wanted = Rules::load_with(sandbox.path("base.toml").to_str().unwrap(), &["name=soak"]).unwrap().to_toml();
    let csv = sandbox.run("rules show base.toml --roster").ok().out;
    sandbox.run("rules show base.toml --roster units.xlsx").ok();
    let workbook = std::fs::read(sandbox.path("units.xlsx")).unwrap();
    let mut refused = 0;
    for (file, sound) in [("units.csv", saved_otherwise(csv.as_bytes(), &mut dice)), ("units.xlsx", workbook)] {
        let read = load(file, &sound).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert_eq!(read.to_toml(), wanted, "seed {seed}: {file}");
        refused += (0..DAMAGED_COPIES).filter(|_| load(file, &damaged(&sound, &mut dice)).is_err()).count();
    }
    refused
}

fn soak_all(rosters: u64) {
    let refused: usize = (0..rosters).into_par_iter().map(soak).sum();
    assert!(refused > rosters as usize * DAMAGED_COPIES, "only {refused} damaged files were refused");
}

#[test]
fn a_short_soak_of_rosters() {
    soak_all(24);
}

#[test]
#[ignore = "it is long; `cargo soak` runs it"]
fn the_long_soak_of_rosters() {
    soak_all(2000);
}
