//! Running the program from a shell, for pipes, redirections and a full disk.

use std::path::Path;
use std::process::{Command, Stdio};

use super::{Output, Sandbox};

impl Sandbox {
    /// Runs a bash script that has `muster` on its path.
    pub fn shell(&self, script: &str) -> Output {
        let folder = Path::new(env!("CARGO_BIN_EXE_muster")).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap_or_default());
        let mut bash = Command::new("bash");
        bash.args(["-c", script]).env("PATH", path).current_dir(self.path("")).stdin(Stdio::null());
        let output = bash.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Runs the program on a disk where no file can grow past so many blocks of 1,024 bytes.
    pub fn run_cramped(&self, blocks: u64, arguments: &str) -> Output {
        self.shell(&format!("trap '' XFSZ; ulimit -f {blocks}; muster {arguments}"))
    }
}
