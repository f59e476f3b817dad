//! `muster completions`: scripts for shells.

use clap_complete::Shell;

use crate::core::error::Result;
use crate::core::output::print;

/// Print a script that lets a shell complete muster's commands and flags
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  source <(muster completions bash)\n  muster completions fish > muster.fish")]
pub(super) struct Args {
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub(super) fn run(self, mut command: clap::Command) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "muster", &mut script);
        print(&String::from_utf8_lossy(&script))
    }
}
