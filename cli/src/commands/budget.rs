//! `cargo deadline budget [FUNCTION]`

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context as _, Result, bail};
use clap::{Args, ValueEnum, ValueHint};
use deadline_rules::Context;
use deadline_rules::report::budget::Ledger;

use crate::budget::{Sheet, html, json, text};
use crate::project::{Project, ProjectArguments};
use crate::report::Files;
use crate::scope::{Scope, ScopeArguments};
use crate::terminal::{self, Palette};
use crate::{Outcome, wording};

#[derive(Args)]
pub struct BudgetArguments {
    /// A function that waits, as `name` or `Type::name` [default: every entry point]
    function: Option<String>,
    /// How to write the budgets
    #[arg(long, default_value = "human")]
    format: Format,
    /// Write to a file instead of standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    #[command(flatten)]
    project: ProjectArguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A table of the entry points, or one function's tree
    #[value(alias = "text")]
    Human,
    /// One JSON document
    Json,
    /// One self-contained page of waterfalls
    Html,
}

pub fn run(arguments: &BudgetArguments) -> Result<Outcome> {
    let (scope, projects) = Scope::load(&ScopeArguments::default(), &arguments.project)?;
    let analyses = projects.iter().map(Project::analyse).collect::<Result<Vec<_>>>()?;
    let inputs = || projects.iter().zip(&analyses);
    let files: Vec<_> = inputs().map(|(project, it)| Files::new(&it.sources, &project.home)).collect();

    let (mut sheets, mut names) = (Vec::new(), BTreeSet::new());
    for ((project, analysis), files) in inputs().zip(&files) {
        files.warn_of(&analysis.unreadable);
        let context = Context::new(analysis, &project.configuration.settings);
        let ledger = Ledger::new(&context);
        let mut accounts =
            arguments.function.as_ref().map_or_else(|| ledger.entry_points(), |it| ledger.named(it));
        accounts
            .retain(|it| arguments.function.is_some() || scope.contains(project, files.path(it.span.file)));
        if accounts.is_empty() {
            names.extend(ledger.names().map(str::to_owned));
        }
        sheets.extend(accounts.into_iter().map(|account| Sheet { account, files }));
    }
    match &arguments.function {
        Some(name) if sheets.is_empty() => bail!(
            "{} (only a function that waits, and that an entry point reaches, has a budget)",
            wording::unknown("function", name, names.iter().map(String::as_str))
        ),
        None if sheets.is_empty() => terminal::say("No entry point waits."),
        _ => {}
    }

    let write = |output: &mut dyn Write, palette| match arguments.format {
        Format::Human if arguments.function.is_some() => text::write_trees(&sheets, palette, output),
        Format::Human => text::write_table(&sheets, palette, output),
        Format::Json => json::write(&sheets, output),
        Format::Html => html::write(&sheets, output),
    };
    match &arguments.output {
        None => terminal::print(|stdout| write(stdout, Palette::of_stdout()))?,
        Some(path) => {
            let mut content = Vec::new();
            write(&mut content, Palette::PLAIN)?;
            fs::write(path, content).with_context(|| format!("cannot write `{}`", path.display()))?;
        }
    }
    Ok(Outcome::Passed)
}
