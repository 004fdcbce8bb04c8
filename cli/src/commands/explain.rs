//! `cargo deadline explain RULE`, whose output is also the rule's page in the manual, and
//! `cargo deadline explain FILE:LINE`.

use std::path::Path;

use anyhow::{Result, bail};
use clap::Args;
use deadline_rules::{Context, Level, Rule};

use crate::project::{self, Project, ProjectArguments};
use crate::report::Files;
use crate::scope;
use crate::selection::find_rule;
use crate::terminal::{Palette, printable};
use crate::{Outcome, terminal};

#[derive(Args)]
pub struct ExplainArguments {
    /// A name from `cargo deadline rules`, or a place such as src/api.rs:40
    #[arg(value_name = "RULE|FILE:LINE")]
    subject: String,
    #[command(flatten)]
    project: ProjectArguments,
}

pub fn run(arguments: &ExplainArguments) -> Result<Outcome> {
    let subject = arguments.subject.as_str();
    match file_and_line(subject) {
        Some((file, line)) => explain_line(Path::new(file), line, &arguments.project)?,
        None if subject.contains(".rs") => bail!("`{subject}` names no line; write it like src/api.rs:40"),
        None => {
            let rule = find_rule(subject).map_err(anyhow::Error::msg)?;
            terminal::print(|stdout| stdout.write_all(page(rule).as_bytes()))?;
        }
    }
    Ok(Outcome::Passed)
}

/// A column may follow, so that a place can be pasted from a finding.
fn file_and_line(subject: &str) -> Option<(&str, u32)> {
    fn last_number(text: &str) -> Option<(&str, u32)> {
        let (rest, number) = text.rsplit_once(':')?;
        Some((rest, number.parse().ok()?))
    }
    let split = last_number(subject.trim_end_matches(':'))?;
    last_number(split.0).or(Some(split))
}

fn explain_line(given: &Path, line: u32, arguments: &ProjectArguments) -> Result<()> {
    let path = project::existing(given)?;
    for project in Project::load(arguments, std::slice::from_ref(&path))? {
        let analysis = project.analyse()?;
        let Some((file, _)) = analysis.sources.iter().find(|(_, it)| it.path == path) else { continue };
        let files = Files::new(&analysis.sources, &project.home);
        files.warn_of(&analysis.unreadable);
        let context = Context::new(&analysis, &project.configuration.settings);
        let remarks = context.explain(file, line);
        if remarks.is_empty() {
            let nearest = context.waiting_lines(file).min_by_key(|it| (it.abs_diff(line), *it));
            let hint =
                nearest.map_or("in that file".into(), |it| format!("there; the nearest is on line {it}"));
            bail!("{}:{line}: no entry point reaches a wait {hint}", files.name(file));
        }
        let bold = Palette::of_stdout().bold();
        return terminal::print(|stdout| {
            for (index, remark) in remarks.iter().enumerate() {
                let place = remark.span.map(|span| format!("  ({})", files.place(span))).unwrap_or_default();
                let (text, place) = (printable(&remark.text), printable(&place));
                match remark.depth {
                    0 => {
                        writeln!(stdout, "{}{bold}{text}{bold:#}{place}", if index > 0 { "\n" } else { "" })?
                    }
                    depth => writeln!(stdout, "{}{text}{place}", "  ".repeat(depth))?,
                }
            }
            Ok(())
        });
    }
    Err(scope::not_analysed(&path))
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
