//! The command line. Each command declares its own flags.

use std::env;

use anyhow::{Result, anyhow};
use clap::parser::ValueSource;
use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::commands;

const EXAMPLES: &str = "\
Examples:
  cargo deadline                                         Check the workspace
  cargo deadline src/api --strict                        Report on one folder, notes included
  cargo deadline baseline                                Fail only on new findings from now on
  cargo deadline --format sarif --output deadline.sarif  Write SARIF and print the findings
  cargo deadline --diff --timeout 10s                    Preview the automatic fixes
  cargo deadline explain leaky-timeout                   Read about a rule
  cargo deadline explain src/api.rs:40                   See what bounds the wait on a line
  cargo deadline budget checkout                         Add up the timeouts under a function

Exit status: 0 nothing at the failing level, 1 findings, 2 the check could not be done.";

/// Finds unbounded waits, inverted timeouts and endless retries, without compiling anything
#[derive(Parser)]
#[command(
    name = "cargo-deadline",
    bin_name = "cargo deadline",
    version,
    after_help = EXAMPLES,
    override_usage = "cargo deadline [OPTIONS] [PATH]...\n       cargo deadline <COMMAND>"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// When to use colour [default: $CARGO_TERM_COLOR, or auto]
    #[arg(long, global = true, value_name = "WHEN")]
    pub color: Option<ColorChoice>,
    #[command(flatten)]
    pub check: commands::check::CheckArguments,
}

#[derive(Subcommand)]
pub enum Command {
    /// Accept today's findings, so that only new ones fail
    Baseline(commands::baseline::BaselineArguments),
    /// Show the worst-case time of each entry point, or of one function as a tree
    Budget(commands::budget::BudgetArguments),
    /// Print a rule's page, or what bounds the wait on a line
    Explain(commands::explain::ExplainArguments),
    /// List the rules
    Rules,
    /// Print a completion script for a shell
    Completions(commands::completions::CompletionsArguments),
}

impl Arguments {
    /// Exits after `--help` and `--version`.
    pub fn from_command_line() -> Result<Self> {
        let mut words: Vec<_> = env::args_os().collect();
        // Cargo passes the subcommand's name on.
        if words.get(1).is_some_and(|word| word == "deadline") {
            words.remove(1);
        }
        let mut definition = Self::command();
        let matches = definition.try_get_matches_from_mut(words).map_err(in_one_line)?;
        if let Some(command) = matches.subcommand_name() {
            // The check's flags would be parsed and then go unused.
            let mut given = matches.ids().filter(|id| {
                *id != "color" && matches.value_source(id.as_str()) == Some(ValueSource::CommandLine)
            });
            if let Some(stray) = given.find_map(|id| definition.get_arguments().find(|it| it.get_id() == id))
            {
                return Err(anyhow!("`{stray}` cannot come before the command `{command}`"));
            }
        }
        Self::from_arg_matches(&matches).map_err(in_one_line)
    }
}

fn in_one_line(error: clap::Error) -> anyhow::Error {
    if !error.use_stderr() {
        error.exit();
    }
    let text = error.to_string();
    let paragraphs = text.trim_start_matches("error: ").split("\n\n");
    let cause = paragraphs.take_while(|it| !it.starts_with("Usage:") && !it.starts_with("For more"));
    let cause = cause.filter(|it| !it.trim_start().starts_with("tip: to pass"));
    let lines = cause.map(|it| it.lines().map(str::trim).collect::<Vec<_>>().join(" "));
    anyhow!(lines.collect::<Vec<_>>().join("; "))
}
