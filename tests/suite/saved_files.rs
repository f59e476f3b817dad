//! The files that people edit read the same however an editor saved them.

use crate::support::{Sandbox, repo};

fn as_editors_save(text: &str) -> [Vec<u8>; 4] {
    [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \t\n").trim_end().into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ]
}

#[test]
fn parts_maps_bots_tournaments_and_profiles() {
    let sandbox = Sandbox::new();
    sandbox.run("init").ok();
    sandbox.write("saves/alice.toml", std::fs::read(repo("tests/stored/format-1/profile.toml")).unwrap());
    for (name, command) in [
        ("configs/realm/objects.toml", "rules show configs/realm.toml"),
        ("configs/maps/ford.toml", "rules show --map configs/maps/ford.toml"),
        ("bots/greedy.toml", "match bots/greedy.toml random"),
        ("configs/gauntlet.toml", "tournament configs/gauntlet.toml --bots greedy,random --games 2"),
        ("saves/alice.toml", "profiles"),
    ] {
        let expected = sandbox.run(command).ok().out;
        for variant in as_editors_save(&sandbox.read(name)) {
            sandbox.write(name, variant);
            assert!(sandbox.run(command).ok().out == expected, "{name}");
        }
    }
}

#[test]
fn a_no_break_space_is_named_since_it_cannot_be_seen() {
    let sandbox = Sandbox::new();
    sandbox.write("copied.toml", "extends =\u{a0}\"classic\"");
    sandbox.run("rules check copied.toml").fails(2, &["copied.toml:1", "no-break space"]);
}
