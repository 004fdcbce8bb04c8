//! `cargo deadline rules`

use anyhow::Result;
use deadline_rules::RULES;

use crate::Outcome;
use crate::terminal::{self, Palette};

pub fn run() -> Result<Outcome> {
    let width = RULES.iter().map(|rule| rule.id.len()).max().unwrap_or(0);
    let bold = Palette::of_stdout().bold();
    terminal::print(|stdout| {
        RULES.iter().try_for_each(|rule| {
            let level = if rule.is_opt_in { "opt-in" } else { rule.max_level.as_str() };
            writeln!(stdout, "{bold}{:width$}{bold:#}  {level:7}  {}", rule.id, rule.summary)
        })
    })?;
    Ok(Outcome::Passed)
}
