//! The conformance cases in `tests/cases/`: one rule each, step by step, through `play --json`.

use std::fs;

use serde_json::Value;

use crate::support::{Sandbox, repo};

/// Whether `found` has every field that `expected` lists.
fn agrees(expected: &Value, found: &Value) -> bool {
    match (expected, found) {
        (Value::Object(fields), _) => {
            fields.iter().all(|(key, value)| found.get(key).is_some_and(|found| agrees(value, found)))
        }
        (Value::Array(expected), Value::Array(found)) => {
            expected.len() == found.len() && expected.iter().zip(found).all(|(a, b)| agrees(a, b))
        }
        _ => expected == found,
    }
}

#[test]
fn every_conformance_case_passes() {
    let sandbox = Sandbox::new();
    let paths = fs::read_dir(repo("tests/cases")).unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<_> = paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect();
    assert_eq!(cases.len(), 29);
    for path in cases {
        let case: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        sandbox.write("rules.toml", fs::read(path.with_file_name(case["rules"].as_str().unwrap())).unwrap());
        let steps = case["steps"].as_array().unwrap();
        let input: String = steps.iter().map(|step| format!("{}\n", step["command"].as_str().unwrap())).collect();
        let replies =
            sandbox.feed(&format!("play --json --rules rules.toml --seed {}", case["seed"]), input).ok().json_lines();
        assert_eq!(replies.len(), steps.len() + 1, "{path:?}");
        for (step, reply) in steps.iter().zip(&replies[1..]) {
            let state_agrees = step.get("state").is_none_or(|state| agrees(state, &reply["state"]));
            assert!(step["ok"] == reply["ok"] && state_agrees, "{path:?}\nexpected {step}\nfound {reply}");
        }
    }
}
