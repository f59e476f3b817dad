//! The first example of `docs/objects.md`, followed as a designer would.

use crate::support::{Sandbox, assert_holds};

const GUIDE: &str = include_str!("../../docs/objects.md");

fn blocks(language: &str) -> Vec<&'static str> {
    GUIDE.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)).collect()
}

#[test]
fn the_guides_object_is_checked_fought_for_and_used() {
    let (sandbox, files) = (Sandbox::new(), blocks("toml"));
    sandbox.write("hermits.toml", files[0]);
    sandbox.write("glade.toml", files[1]);
    let commands: Vec<&str> = blocks("sh")[0].lines().filter_map(|line| line.trim().strip_prefix("muster ")).collect();
    let [check, play] = commands[..] else { panic!("{commands:?}") };
    sandbox.run(check).ok();
    let orders = blocks("text")[0].trim().lines().map(|line| format!("{}\n", line.split('#').next().unwrap().trim()));
    let orders: String = orders.collect();
    let out = sandbox.feed(&format!("{play} --log game.log"), format!("{orders}Quit\n")).ok().out;
    assert_holds(&out, &["Hermit's Cave", "Wolf", "gains 3 Spell Power"]);
    // A refused order is not logged.
    assert_holds(&sandbox.read("game.log"), &["Move 0 0 To 3 0", "Auto", "Choose 2"]);
}
