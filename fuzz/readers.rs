//! One program for every reader, so that it links once. `READER` names the one to fuzz.

#![no_main]

use std::sync::LazyLock;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER is set"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| muster::fuzzing::feed(&READER, bytes));
