//! `cargo deadline`: everything that knows about disks, Cargo, terminals and output formats.

mod arguments;
mod baseline;
mod budget;
mod cargo;
mod commands;
mod configuration;
mod disk;
mod file_error;
mod fix;
mod format;
mod project;
mod report;
mod scope;
mod selection;
mod syntax;
mod terminal;
mod wording;

use std::panic;
use std::process::ExitCode;

use anyhow::anyhow;
use arguments::{Arguments, Command};

// Parsing makes millions of small allocations on every thread.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How a run that could be done ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Failed,
}

fn main() -> ExitCode {
    // A panic has printed its message by now. To the caller it is one more check that could not be done.
    let result = panic::catch_unwind(run).unwrap_or_else(|_| Err(anyhow!("this is a bug in cargo-deadline")));
    match result {
        Ok(Outcome::Passed) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::from(1),
        Err(error) => {
            terminal::print_error(&error);
            ExitCode::from(2)
        }
    }
}

fn run() -> anyhow::Result<Outcome> {
    terminal::choose_colour(None);
    let arguments = Arguments::from_command_line()?;
    terminal::choose_colour(arguments.color);
    match &arguments.command {
        None => commands::check::run(&arguments.check),
        Some(Command::Baseline(arguments)) => commands::baseline::run(arguments),
        Some(Command::Budget(arguments)) => commands::budget::run(arguments),
        Some(Command::Explain(arguments)) => commands::explain::run(arguments),
        Some(Command::Rules) => commands::rules::run(),
        Some(Command::Completions(arguments)) => commands::completions::run(arguments),
    }
}
