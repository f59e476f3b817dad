//! What a person may be called, and the file name that stands for them.

use crate::core::error::{Error, Result};
use crate::core::input::names::{fold, name_fault};

const MOST_NAME_CHARS: usize = 40;
const MOST_STEM_BYTES: usize = 200;

/// A player's name with its blanks tidied, or why it cannot be one.
pub(crate) fn player_name(typed: &str) -> Result<String> {
    let name = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.chars().count() > MOST_NAME_CHARS || file_stem(&name).len() > MOST_STEM_BYTES {
        return Err(Error::Input(format!("a player's name has at most {MOST_NAME_CHARS} characters")));
    }
    match name_fault(&name) {
        Some(fault) => Err(Error::Input(fault)),
        None => Ok(name),
    }
}

/// A name as a file name: the same in any letter case, different for different names, and never a path or a device.
pub(crate) fn file_stem(name: &str) -> String {
    let folded = name.split_whitespace().map(fold).collect::<Vec<_>>().join(" ");
    let mut stem = String::new();
    for (index, c) in folded.chars().enumerate() {
        let is_safe = if index == 0 {
            // A first hyphen would pass for an option. Escaping a device's first letter makes it a plain file.
            c.is_ascii_alphanumeric() && !is_windows_device(&folded)
        } else {
            c.is_ascii_alphanumeric() || c == '-'
        };
        if c == ' ' {
            stem.push('_');
        } else if is_safe || !c.is_ascii() {
            stem.push(c);
        } else {
            stem += &format!("%{:02X}", c as u32);
        }
    }
    stem
}

fn is_windows_device(name: &str) -> bool {
    let without_number = name.trim_end_matches(char::is_numeric);
    let is_port = ["com", "lpt"].contains(&without_number) && without_number != name;
    is_port || ["con", "prn", "aux", "nul"].contains(&name)
}

#[cfg(test)]
mod tests {
    use super::file_stem;

    #[test]
    fn file_names_are_readable_and_harmless() {
        let names = ["Ann  Lee", "ann_lee", "ИВАН", "../x", "CON", "com1", "Conan", "-rf", "a:b\\c"];
        let stems = ["ann_lee", "ann%5Flee", "иван", "%2E%2E%2Fx", "%63on", "%63om1", "conan", "%2Drf", "a%3Ab%5Cc"];
        assert_eq!(names.map(file_stem), stems);
    }
}
