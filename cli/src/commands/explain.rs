//! `cargo deadline explain RULE`. Its output is also the rule's page in the manual.

use anyhow::Result;
use clap::Args;
use deadline_rules::{Level, Rule};

use crate::selection::find_rule;
use crate::{Outcome, terminal};

#[derive(Args)]
pub struct ExplainArguments {
    /// A name from `cargo deadline rules`
    #[arg(value_name = "RULE")]
    subject: String,
}

pub fn run(arguments: &ExplainArguments) -> Result<Outcome> {
    let rule = find_rule(&arguments.subject).map_err(anyhow::Error::msg)?;
    terminal::print(|stdout| stdout.write_all(page(rule).as_bytes()))?;
    Ok(Outcome::Passed)
}

fn page(rule: &Rule) -> String {
    let level = match rule.max_level {
        Level::Error => "an error",
        Level::Warning => "a warning",
        Level::Note => "a note",
    };
    let when = match rule.is_opt_in {
        true => "Opt-in: it runs with `--strict` or `--select`, or when the configuration gives it a level.",
        false => "On by default.",
    };
    let (summary, explanation) = (rule.summary.trim_end_matches('.'), rule.explanation.trim());
    format!("# {}\n\n{summary}.\n\n{when} At most {level}.\n\n{explanation}\n", rule.id)
}
