//! An external bot that answers at once: with its arguments in turn, which are its set-up, and then with `Pass`.

use std::io::{self, BufRead, BufReader, Write};

fn main() -> io::Result<()> {
    let setup: Vec<String> = std::env::args().skip(1).map(|command| command + "\n").collect();
    let (mut input, mut output) = (BufReader::with_capacity(1 << 16, io::stdin()), io::stdout().lock());
    let (mut commands, mut line) = (setup.iter(), Vec::new());
    while input.read_until(b'\n', &mut line)? > 0 {
        if line.starts_with(br#"{"type":"start""#) {
            commands = setup.iter();
        } else if line.starts_with(br#"{"type":"turn""#) {
            output.write_all(commands.next().map_or("Pass\n", String::as_str).as_bytes())?;
        }
        line.clear();
    }
    Ok(())
}
