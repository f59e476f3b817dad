//! The layers of `docs/architecture.md` are those of the code.

use std::fs;
use std::path::PathBuf;

use crate::support::repo;

#[test]
fn each_folder_uses_only_those_above_it() {
    let page = fs::read_to_string(repo("docs/architecture.md")).unwrap();
    let layers: Vec<&str> =
        page.lines().filter_map(|row| Some(row.strip_prefix("| `")?.split_once("/` |")?.0)).collect();
    let folders = fs::read_dir(repo("src")).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    assert_eq!(folders.count(), layers.len());
    for (place, layer) in layers.iter().enumerate() {
        let mut paths = vec![PathBuf::from(repo(&format!("src/{layer}")))];
        while let Some(path) = paths.pop() {
            if path.is_dir() {
                paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|ending| ending == "rs") {
                let code = fs::read_to_string(&path).unwrap();
                let below = layers[place + 1..].iter().find(|below| code.contains(&format!("crate::{below}::")));
                assert_eq!(below, None, "{}", path.display());
            }
        }
    }
}
