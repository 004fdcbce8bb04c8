//! `cargo deadline completions SHELL`

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::arguments::Arguments;
use crate::{Outcome, terminal};

#[derive(Args)]
pub struct CompletionsArguments {
    shell: Shell,
}

pub fn run(arguments: &CompletionsArguments) -> Result<Outcome> {
    // clap_complete panics if a write fails, as it does on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Arguments::command(), env!("CARGO_BIN_NAME"), &mut script);
    terminal::print(|stdout| stdout.write_all(&script))?;
    Ok(Outcome::Passed)
}
