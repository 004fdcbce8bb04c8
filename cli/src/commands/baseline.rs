//! `cargo deadline baseline`

use anyhow::{Result, bail};
use clap::Args;

use crate::baseline::{BASELINE_NAME, Baseline, Comparison};
use crate::format::Format;
use crate::project::ProjectArguments;
use crate::report::{Part, Report};
use crate::scope::{Scope, ScopeArguments};
use crate::selection::{Selection, UNREADABLE_CODE};
use crate::terminal::{self, Palette};
use crate::wording::count;
use crate::{Outcome, disk};

#[derive(Args)]
pub struct BaselineArguments {
    /// Only remove the entries that are fixed; accept nothing new
    #[arg(long)]
    prune: bool,
    #[command(flatten)]
    scope: ScopeArguments,
    #[command(flatten)]
    project: ProjectArguments,
    #[command(flatten)]
    selection: Selection,
}

pub fn run(arguments: &BaselineArguments) -> Result<Outcome> {
    arguments.selection.validate()?;
    let (scope, projects) = Scope::load(&arguments.scope, &arguments.project)?;
    let baselines =
        projects.iter().map(|project| Baseline::read(&project.home)).collect::<Result<Vec<_>>>()?;
    if arguments.prune && baselines.iter().all(Option::is_none) {
        bail!("there is no {BASELINE_NAME} to prune; `cargo deadline baseline` writes one");
    }
    let analyses = scope.analyse(&projects)?;

    let mut unaccepted = Report::default();
    for ((project, analysis), old) in projects.iter().zip(&analyses).zip(baselines) {
        if arguments.prune && old.is_none() {
            continue;
        }
        let mut part = Part::check(project, analysis, &arguments.selection);
        let comparison = Comparison::new(&old.unwrap_or_default(), &part, &scope);
        let removed = comparison.fixed_count();
        let (added, baseline) = if arguments.prune {
            (0, comparison.pruned())
        } else {
            (comparison.new_count(), comparison.updated())
        };
        let entries = count(baseline.entries.len(), "entry");
        baseline.write(&project.home)?;
        let name = disk::display(&project.home.join(BASELINE_NAME));
        terminal::say(&format!("Wrote {name} with {entries}: {added} added, {removed} removed."));

        part.findings.retain(|finding| finding.rule == UNREADABLE_CODE);
        unaccepted.parts.push(part);
    }

    if unaccepted.entries().next().is_none() {
        return Ok(Outcome::Passed);
    }
    terminal::print(|stdout| Format::Human.write(&unaccepted, Palette::of_stdout(), stdout))?;
    terminal::say("A baseline never accepts code that cannot be read: mend, exclude or suppress it.");
    Ok(Outcome::Failed)
}
