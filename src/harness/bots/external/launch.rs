//! A bot's `command`: finding its program, and the files that it names.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::confinement::{Confinement, Sandbox};
use super::options::ProcessOptions;
use crate::core::input::fields::Fields;
use crate::core::input::file::stays_within;
use crate::core::input::text::quoted;

const MOST_ARGUMENTS: usize = 1000;
const SCRIPT_ENDINGS: [&str; 10] = [".py", ".js", ".mjs", ".ts", ".rb", ".pl", ".lua", ".sh", ".jl", ".jar"];
/// After one of these options, an interpreter takes code or a module, and no file.
const CODE_OPTIONS: [&str; 3] = ["-c", "-e", "-m"];
/// As much of a `#!` line as Linux reads.
const MOST_SHEBANG_BYTES: u64 = 256;

/// A file that an argument names. A run records it, to notice if the bot is changed.
#[derive(PartialEq, Serialize)]
pub(super) struct HashedFile {
    /// The argument.
    name: String,
    hash: String,
}

/// A `command` whose program has been found.
#[derive(Default, PartialEq)]
pub(super) struct BotCommand {
    /// As written, the program first.
    pub(super) arguments: Vec<String>,
    pub(super) files: Vec<HashedFile>,
    /// The program and the rest of the arguments, as they must be given under the bot's confinement.
    pub(super) program: PathBuf,
    program_arguments: Vec<OsString>,
    /// Where it runs: the folder of the bot's file.
    folder: PathBuf,
}

impl BotCommand {
    /// `None` means that a fault was recorded.
    pub(super) fn read(fields: &mut Fields<'_>, options: &ProcessOptions) -> Option<Self> {
        if fields.required("command")?.text().is_some() {
            fields.fault("command", "command is a list of arguments, not shell text: [\"python3\", \"bot.py\"]");
            return None;
        }
        let items = fields.list("command", MOST_ARGUMENTS).iter();
        let arguments = items.map(|item| fields.as_text("each part", item).map(String::from)).collect::<Option<_>>()?;
        let folder = fields.place("command").source.folder.clone().unwrap_or_default();
        match Self::find(arguments, &folder, options) {
            Ok(command) => Some(command),
            Err(message) => {
                fields.fault("command", message);
                None
            }
        }
    }

    fn find(arguments: Vec<String>, folder: &Path, options: &ProcessOptions) -> Result<Self, String> {
        let confinement = options.confinement.as_deref();
        let Some((name, rest)) = arguments.split_first().filter(|(name, _)| !name.is_empty()) else {
            return Err("command must name a program, as in [\"python3\", \"bot.py\"]".into());
        };
        if arguments.iter().any(|argument| argument.contains('\0')) {
            return Err("command cannot hold a NUL character".into());
        }
        let folder = absolute(&Path::new(".").join(folder))?;
        let FoundProgram { path: mut program, is_on_path } = match confinement {
            None => FoundProgram::on(std::env::var_os("PATH"), name, &folder)?,
            Some(Confinement::Sandbox(sandbox)) => FoundProgram::in_sandbox(sandbox, name, &folder)?,
            Some(Confinement::Wrapper(_)) => FoundProgram::behind_wrapper(name, &folder)?,
        };
        // An interpreter without its script would pass for a bot that crashes.
        if let Some(script) = missing_script(rest, &folder) {
            return Err(format!("there is no script {} in {}", quoted(script), folder.display()));
        }
        let mut program_arguments: Vec<OsString> = rest.iter().map(OsString::from).collect();
        if let Some(Confinement::Sandbox(sandbox)) = confinement {
            program = path_in_sandbox(sandbox, &program, &folder)?;
            for argument in program_arguments.iter_mut().filter(|argument| folder.join(argument).is_file()) {
                let inside = path_in_sandbox(sandbox, Path::new(argument), &folder)?;
                if !stays_within(Path::new(argument)) {
                    *argument = inside.into();
                }
            }
        }
        // A program on the PATH, such as an interpreter, is no part of the bot.
        let own_arguments = if is_on_path { rest } else { &arguments };
        let files = if options.skips_file_hashes { Vec::new() } else { hash_named_files(own_arguments, &folder)? };
        Ok(Self { arguments, files, program, program_arguments, folder })
    }

    /// `confinement` is the one that it was read for.
    pub(super) fn to_spawn(&self, confinement: Option<&Confinement>) -> Command {
        let mut command = match confinement {
            Some(confinement) => confinement.command(&self.program, &self.folder),
            None => Command::new(&self.program),
        };
        command.args(&self.program_arguments).current_dir(&self.folder);
        command
    }
}

struct FoundProgram {
    path: PathBuf,
    is_on_path: bool,
}

impl FoundProgram {
    /// Looks for a bare name in the folders of `search_path`, and then in the bot's.
    fn on(search_path: Option<OsString>, name: &str, folder: &Path) -> Result<Self, String> {
        let is_bare = !name.contains(std::path::is_separator);
        let on_path = is_bare.then(|| which::which_in(name, search_path.as_ref(), ".").ok()).flatten();
        let path = match &on_path {
            Some(program) => absolute(program)?,
            None => which::which(folder.join(name)).map_err(|_| why_not_runnable(name, folder))?,
        };
        if let Some(interpreter) = missing_interpreter(&path, search_path, folder) {
            let remedy = if interpreter.ends_with('\r') { "save it with Unix line ends" } else { "install that" };
            return Err(format!("the first line of {} asks for {}; {remedy}", quoted(name), quoted(&interpreter)));
        }
        Ok(Self { path, is_on_path: on_path.is_some() })
    }

    fn in_sandbox(sandbox: &Sandbox, name: &str, folder: &Path) -> Result<Self, String> {
        let found = Self::on(Some(sandbox.search_path()), name, folder);
        if found.is_err() && !folder.join(name).exists() && which::which(name).is_ok() {
            return Err(format!(
                "a confined bot has only the programs under /usr, and {} is none of them; name one that is, such as \
                 python3, or show it more with --share DIR",
                quoted(name)
            ));
        }
        found
    }

    /// What programs there are behind a wrapper cannot be known from outside.
    fn behind_wrapper(name: &str, folder: &Path) -> Result<Self, String> {
        if name.starts_with('-') {
            return Err(format!("the wrapper would take {} for an option of its own", quoted(name)));
        }
        let is_own = folder.join(name).is_file();
        Ok(Self { path: if is_own { Path::new(".").join(name) } else { name.into() }, is_on_path: !is_own })
    }
}

fn absolute(path: &Path) -> Result<PathBuf, String> {
    std::path::absolute(path).map_err(|error| error.to_string())
}

fn path_in_sandbox(sandbox: &Sandbox, file: &Path, folder: &Path) -> Result<PathBuf, String> {
    sandbox.path_inside(&folder.join(file), folder).ok_or_else(|| out_of_sight(file))
}

fn out_of_sight(file: &Path) -> String {
    format!(
        "a confined bot cannot see {}; use what is in its folder or under /usr, or show it more with --share DIR",
        file.display()
    )
}

/// The script that an interpreter is given, if that is not there.
fn missing_script<'a>(arguments: &'a [String], folder: &Path) -> Option<&'a str> {
    let mut before_code = arguments.iter().map(String::as_str).take_while(|argument| !CODE_OPTIONS.contains(argument));
    let script = before_code.find(|argument| !argument.starts_with('-'))?;
    (is_script(script) && !folder.join(script).exists()).then_some(script)
}

/// Hashes each file that an argument names, by itself or as in `--weights=FILE`.
fn hash_named_files(arguments: &[String], folder: &Path) -> Result<Vec<HashedFile>, String> {
    let mut files: Vec<HashedFile> = Vec::new();
    for argument in arguments {
        let option_value = argument.split_once('=').map(|(_, value)| value);
        let mut paths = std::iter::once(argument.as_str()).chain(option_value).map(|path| folder.join(path));
        let is_repeated = files.iter().any(|file| file.name == *argument);
        if !is_repeated && let Some(path) = paths.find(|path| path.is_file()) {
            let hash = hash_file(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
            files.push(HashedFile { name: argument.clone(), hash: format!("{hash:016x}") });
        }
    }
    Ok(files)
}

fn why_not_runnable(name: &str, folder: &Path) -> String {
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
fn missing_interpreter(program: &Path, search_path: Option<OsString>, folder: &Path) -> Option<String> {
    let mut line = String::new();
    BufReader::new(File::open(program).ok()?.take(MOST_SHEBANG_BYTES)).read_line(&mut line).ok()?;
    let mut words = line.strip_prefix("#!")?.split([' ', '\t', '\n']).filter(|word| !word.is_empty());
    let interpreter = words.next()?;
    if !folder.join(interpreter).exists() {
        return Some(interpreter.into());
    }
    // In `#!/usr/bin/env python3`, it is the second word that may be missing.
    let sought = words.next().filter(|word| interpreter.ends_with("/env") && !word.starts_with('-'))?;
    which::which_in(sought, search_path, folder).is_err().then(|| sought.into())
}

fn hash_file(path: &Path) -> io::Result<u64> {
    let mut hasher = Xxh3::new();
    io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok(hasher.digest())
}
