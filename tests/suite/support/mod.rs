//! Running the program in a folder of its own.

pub mod arena;
#[cfg(target_os = "linux")]
pub mod cluster_disk;
pub mod invented;
pub mod invented_language;
pub mod mirror;
#[cfg(unix)]
pub mod pty;
#[cfg(unix)]
mod shell;
#[cfg(unix)]
pub mod shell_bot;
pub mod short_realm;
#[cfg(unix)]
mod usual_signals;
pub mod warped;

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use muster::battle::Rules;
use muster::game::Dice;
use serde_json::Value;

pub fn repo(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path).display().to_string()
}

/// Every file in a folder and below it.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Output {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Output {
    /// Waits for the program to end.
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.status, Some(0), "{}\n{}", self.out, self.err);
        self
    }

    /// Asserts the exit status, and that the error output holds each of `parts`, whose paths have `/` on any system.
    #[track_caller]
    pub fn fails(self, status: i32, parts: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{}\n{}", self.out, self.err);
        assert_holds(&self.err.replace(MAIN_SEPARATOR, "/"), parts);
        self
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[track_caller]
pub fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

impl Sandbox {
    /// It holds `reference.toml`, whose numbers no balancing changes.
    pub fn new() -> Self {
        #[cfg(unix)]
        usual_signals::give_to_children();
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write("reference.toml", fs::read(repo("benches/reference.toml")).unwrap());
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file of a folder, by name.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        let files = entries.filter(|entry| entry.path().is_file());
        files.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect()
    }

    pub fn csv(&self, name: &str) -> Vec<BTreeMap<String, String>> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// `arguments` are split at blanks; a `~` stands for a blank within one.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_muster"));
        command.args(arguments.split_whitespace().map(|word| word.replace('~', " "))).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Starts `play --json`, to be driven one command at a time.
    pub fn drive(&self, arguments: &str) -> Driven {
        let mut child = self.command(&format!("play --json {arguments}")).spawn().unwrap();
        let mut driven = Driven { replies: BufReader::new(child.stdout.take().unwrap()), child };
        driven.reply();
        driven
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.feed(arguments, "")
    }

    /// The first bot's score in a tournament, which is left in the folder `run`.
    #[track_caller]
    pub fn score(&self, bots: &str, options: &str) -> f64 {
        self.run(&format!("tournament --bots {bots} {options} --logs none --out run --force")).ok();
        let first = &self.csv("run/games.csv")[0]["player1"];
        self.csv("run/standings.csv").iter().find(|row| row["bot"] == *first).unwrap()["score"].parse().unwrap()
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Output {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The program may stop reading, as when its game is over.
        std::thread::spawn(move || drop(stdin.write_all(&input)));
        Output::of(child)
    }
}

/// "a; b" as the lines "a" and "b".
pub fn lines(commands: &str) -> String {
    commands.split(';').map(|command| format!("{}\n", command.trim())).collect()
}

pub struct Driven {
    pub child: Child,
    replies: BufReader<ChildStdout>,
}

impl Driven {
    fn reply(&mut self) -> Value {
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    /// Gives commands, and waits until each is accepted.
    pub fn give(&mut self, commands: &str) {
        for line in lines(commands).split_inclusive('\n') {
            self.child.stdin.as_ref().unwrap().write_all(line.as_bytes()).unwrap();
            assert_eq!(self.reply()["ok"], true, "{line}");
        }
    }
}

impl Drop for Driven {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
