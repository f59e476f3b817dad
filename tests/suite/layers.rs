//! The layers of `docs/architecture.md` are those of the code.

use std::fs;
use std::path::Path;

use crate::support::{files_below, repo};

/// Each may use only those before it.
const LAYERS: [&str; 8] = ["core", "stats", "harness", "ui", "games", "library", "cli", "python"];

/// Fails if a line of code in this folder of `src/` holds one of `words`. Comments and unit tests may.
#[track_caller]
fn assert_never_says(folder: &str, words: &[String]) {
    let mut files = files_below(Path::new(&repo(&format!("src/{folder}"))));
    files.retain(|path| path.extension().is_some_and(|ending| ending == "rs"));
    for path in files.iter().filter(|path| !path.components().any(|part| part.as_os_str() == "tests")) {
        let text = fs::read_to_string(path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for (index, line) in code.lines().enumerate().filter(|(_, line)| !line.trim_start().starts_with("//")) {
            let found = words.iter().find(|word| line.contains(*word));
            assert_eq!(found, None, "{}:{}", path.display(), index + 1);
        }
    }
}

#[test]
fn each_layer_uses_only_those_before_it() {
    let folders = fs::read_dir(repo("src")).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), LAYERS.len());
    for (place, layer) in LAYERS.iter().enumerate() {
        let later: Vec<String> = LAYERS[place + 1..].iter().map(|later| format!("crate::{later}")).collect();
        assert_never_says(layer, &later);
    }
}

#[test]
fn the_shared_layers_name_no_game() {
    for layer in LAYERS.iter().take_while(|&&layer| layer != "games") {
        assert_never_says(layer, &["battle", "Battle", "realm", "Realm", "bount", "greedy"].map(String::from));
    }
}

#[test]
fn the_battle_knows_nothing_of_the_realm() {
    assert_never_says("games/battle", &["games::realm".into()]);
}

#[test]
fn an_engine_uses_only_the_core_and_other_engines() {
    let parts =
        ["battle", "realm"].map(|game| ["bots", "balance", "ui", "statistics"].map(|part| format!("{game}::{part}")));
    let layers = ["crate::stats", "crate::harness", "crate::ui"].map(String::from);
    for engine in ["games/battle/engine", "games/realm/engine"] {
        assert_never_says(engine, &[parts.as_flattened(), &layers].concat());
    }
}

#[test]
fn every_path_that_the_architecture_page_names_exists() {
    let page = fs::read_to_string(repo("docs/architecture.md")).unwrap();
    let paths: Vec<&str> = page
        .split('`')
        .skip(1)
        .step_by(2)
        .filter(|code| code.starts_with("src/") || code.starts_with("tests/"))
        .collect();
    assert!(paths.len() > 20);
    for path in paths {
        assert!(Path::new(&repo(path)).exists(), "{path}");
    }
}
