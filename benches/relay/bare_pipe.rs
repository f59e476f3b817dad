//! `bare_pipe TRIPS BOT` makes round trips to a bot with the shortest of turns, and does nothing else.

use std::error::Error;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, trips, bot] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bare_pipe TRIPS BOT".into());
    };
    let mut bot = Command::new(bot).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, mut output) = bot.stdin.take().zip(bot.stdout.take()).ok_or("no pipes")?;
    for _ in 0..trips.parse::<u64>()? {
        input.write_all(b"{\"type\":\"turn\"}\n")?;
        output.read_exact(&mut [0; "Pass\n".len()])?;
    }
    drop(input);
    bot.wait()?;
    Ok(())
}
