//! A bot's `command`: finding its program, and the files that it names.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Map, Value};
use xxhash_rust::xxh3::Xxh3;

use crate::core::input::fields::Fields;
use crate::core::input::text::quoted;

const MOST_ARGUMENTS: usize = 1000;
const SCRIPT_ENDINGS: [&str; 10] = [".py", ".js", ".mjs", ".ts", ".rb", ".pl", ".lua", ".sh", ".jl", ".jar"];

#[derive(Default, PartialEq)]
pub(super) struct Launch {
    /// As written, the program first.
    pub(super) arguments: Vec<String>,
    /// A hash of each file that an argument names, by that argument.
    pub(super) hashes: Map<String, Value>,
    pub(super) program: PathBuf,
    folder: PathBuf,
}

impl Launch {
    /// `None` means that a fault was recorded.
    pub(super) fn read(fields: &mut Fields<'_>) -> Option<Self> {
        if fields.required("command")?.text().is_some() {
            fields.fault("command", "command is a list of arguments, not shell text: [\"python3\", \"bot.py\"]");
            return None;
        }
        let items = fields.list("command", MOST_ARGUMENTS).iter();
        let arguments = items.map(|item| fields.as_text("each part", item).map(String::from)).collect::<Option<_>>()?;
        let folder = fields.place("command").source.folder.clone().unwrap_or_default();
        Self::find(arguments, &folder).map_err(|message| fields.fault("command", message)).ok()
    }

    fn find(arguments: Vec<String>, folder: &Path) -> Result<Self, String> {
        let Some((name, rest)) = arguments.split_first().filter(|(name, _)| !name.is_empty()) else {
            return Err("command must name a program, as in [\"python3\", \"bot.py\"]".into());
        };
        if arguments.iter().any(|argument| argument.contains('\0')) {
            return Err("command cannot hold a NUL character".into());
        }
        let absolute = |path: &Path| std::path::absolute(path).map_err(|error| error.to_string());
        let folder = absolute(&Path::new(".").join(folder))?;
        let on_path = if name.contains(std::path::is_separator) { None } else { which::which(name).ok() };
        let program = match &on_path {
            Some(program) => absolute(program)?,
            None => which::which(folder.join(name)).map_err(|_| not_runnable(name, &folder))?,
        };
        // An interpreter without its script, or the reverse, would pass for a bot that crashes.
        // After these options comes code or a module, and no file.
        let mut arguments_before_code =
            rest.iter().take_while(|argument| !["-c", "-e", "-m"].contains(&argument.as_str()));
        if let Some(script) = arguments_before_code
            .find(|argument| !argument.starts_with('-'))
            .filter(|script| is_script(script) && !folder.join(script).exists())
        {
            return Err(format!("there is no script {} in {}", quoted(script), folder.display()));
        }
        if let Some(interpreter) = missing_interpreter(&program, &folder) {
            let remedy = if interpreter.ends_with('\r') { "save it with Unix line ends" } else { "install that" };
            return Err(format!("the first line of {} asks for {}; {remedy}", quoted(name), quoted(&interpreter)));
        }
        let mut hashes = Map::new();
        for argument in if on_path.is_some() { rest } else { &arguments } {
            let option_value = argument.split_once('=').map(|(_, value)| value);
            let mut paths = std::iter::once(argument.as_str()).chain(option_value).map(|path| folder.join(path));
            if let Some(file) = paths.find(|path| path.is_file()) {
                let hash = hash_file(&file).map_err(|error| format!("cannot read {}: {error}", file.display()))?;
                hashes.insert(argument.clone(), format!("{hash:016x}").into());
            }
        }
        Ok(Self { arguments, hashes, program, folder })
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments[1..]).current_dir(&self.folder);
        command
    }
}

fn not_runnable(name: &str, folder: &Path) -> String {
    if folder.join(name).is_file() {
        return format!("{} is not executable; use chmod +x, or put its interpreter first", quoted(name));
    }
    let places = if name.contains(std::path::is_separator) { "from" } else { "on PATH or in" };
    let remedy = if name.contains(' ') { "give each argument its own quotes" } else { "install or build it" };
    format!("cannot find the program {} {places} {}; {remedy}", quoted(name), folder.display())
}

pub(crate) fn is_script(argument: &str) -> bool {
    SCRIPT_ENDINGS.iter().any(|ending| argument.ends_with(ending))
}

/// What a script's `#!` line asks for, if that is not there.
fn missing_interpreter(program: &Path, folder: &Path) -> Option<String> {
    let mut line = String::new();
    BufReader::new(File::open(program).ok()?.take(256)).read_line(&mut line).ok()?;
    let mut words = line.strip_prefix("#!")?.split([' ', '\t', '\n']).filter(|word| !word.is_empty());
    let interpreter = words.next()?;
    if !folder.join(interpreter).exists() {
        return Some(interpreter.into());
    }
    let sought = words.next().filter(|word| interpreter.ends_with("/env") && !word.starts_with('-'))?;
    which::which_in(sought, std::env::var_os("PATH"), folder).is_err().then(|| sought.into())
}

fn hash_file(path: &Path) -> io::Result<u64> {
    let mut hasher = Xxh3::new();
    io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok(hasher.digest())
}
