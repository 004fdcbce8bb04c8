//! `cargo deadline [PATH]...`

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::{ArgGroup, Args, ValueHint};
use deadline_core::Analysis;

use crate::Outcome;
use crate::baseline::Baseline;
use crate::configuration::{FailOn, parse_duration};
use crate::fix::Plan;
use crate::format::{Format, closing_line, statistics};
use crate::project::{Project, ProjectArguments};
use crate::report::{Part, Report, Statistics};
use crate::scope::{Scope, ScopeArguments};
use crate::selection::Selection;
use crate::terminal::{self, Palette};
use crate::wording::count;

#[derive(Args)]
#[command(group = ArgGroup::new("fixing").args(["fix", "diff"]))]
pub struct CheckArguments {
    #[command(flatten)]
    scope: ScopeArguments,
    #[command(flatten)]
    project: ProjectArguments,
    #[command(flatten)]
    selection: Selection,
    /// The lowest level that fails the run [default: warning]
    #[arg(long, value_name = "LEVEL")]
    fail_on: Option<FailOn>,
    /// Report what the baseline accepts, too
    #[arg(long)]
    no_baseline: bool,

    /// How to write the findings
    #[arg(long, default_value = "human", help_heading = "Output")]
    format: Format,
    /// Write that format to a file, and print the readable one
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    output: Option<PathBuf>,
    /// Add what the analysis could not see, and why
    #[arg(long, conflicts_with = "diff", help_heading = "Output")]
    statistics: bool,
    /// Print how long each stage took
    #[arg(long, hide = true)]
    timings: bool,

    /// Make the edits that have one right answer, then report what is left
    #[arg(long, help_heading = "Fixes")]
    fix: bool,
    /// Print those edits as a patch, and change nothing
    #[arg(long, conflicts_with_all = ["format", "output"], help_heading = "Fixes")]
    diff: bool,
    /// The timeout to give a client that has none, such as 10s
    #[arg(long, value_name = "DURATION", value_parser = parse_duration, requires = "fixing", help_heading = "Fixes")]
    timeout: Option<Duration>,
    /// Edit files even if git could not undo it
    #[arg(long, aliases = ["allow-staged", "allow-no-vcs"], requires = "fixing", help_heading = "Fixes")]
    allow_dirty: bool,
}

pub fn run(arguments: &CheckArguments) -> Result<Outcome> {
    let mut stopwatch = Stopwatch { is_shown: arguments.timings, lap_start: Instant::now() };
    arguments.selection.validate()?;
    let (scope, projects) = Scope::load(&arguments.scope, &arguments.project)?;
    let baseline_of =
        |project: &Project| if arguments.no_baseline { Ok(None) } else { Baseline::read(&project.home) };
    let baselines = projects.iter().map(baseline_of).collect::<Result<_>>()?;
    let check = Check { arguments, scope, projects, baselines };
    stopwatch.lap("load");

    let mut analyses = check.scope.analyse(&check.projects)?;
    if arguments.fix && fix(&check.report(&analyses), arguments)? > 0 {
        analyses = check.scope.analyse(&check.projects)?;
    }
    analyses
        .iter()
        .flat_map(|analysis| &analysis.timings)
        .for_each(|(stage, time)| stopwatch.show(stage, *time));
    stopwatch.lap("analysis in all");
    let mut report = check.report(&analyses);
    report.statistics = arguments.statistics.then(|| Statistics::of(&report.parts)).transpose()?;
    stopwatch.lap("rules");

    if arguments.diff {
        let plan = plan(&report, arguments)?;
        terminal::print(|stdout| plan.write_diff(stdout))?;
        terminal::say(&format!("Would make {}.", changes(&plan)));
    } else {
        write(&report, arguments)?;
    }
    terminal::say(&closing_line::of(&report));
    stopwatch.lap("output");

    let fails = |part: &Part| part.findings.iter().any(|it| check.fail_on(part.project).fails(it.level()));
    let outcome = if report.parts.iter().any(fails) { Outcome::Failed } else { Outcome::Passed };
    // The process is about to end, and freeing a large model piece by piece is slow.
    std::mem::forget(report);
    std::mem::forget(analyses);
    Ok(outcome)
}

struct Check<'a> {
    arguments: &'a CheckArguments,
    scope: Scope,
    projects: Vec<Project>,
    /// One for each project.
    baselines: Vec<Option<Baseline>>,
}

impl Check<'_> {
    fn report<'a>(&'a self, analyses: &'a [Analysis]) -> Report<'a> {
        let CheckArguments { selection, format, .. } = self.arguments;
        let inputs = self.projects.iter().zip(analyses).zip(&self.baselines);
        let parts = inputs.map(|((project, analysis), baseline)| {
            let mut part = Part::check(project, analysis, selection);
            if let Some(baseline) = baseline {
                part.subtract(baseline, &self.scope);
            }
            if format.has_fingerprints() {
                part.add_fingerprints();
            }
            part.narrow(&self.scope, selection.strict || self.fail_on(project) == FailOn::Note);
            part
        });
        Report { parts: parts.collect(), statistics: None }
    }

    fn fail_on(&self, project: &Project) -> FailOn {
        self.arguments.fail_on.or(project.configuration.fail_on).unwrap_or_default()
    }
}

fn write(report: &Report, arguments: &CheckArguments) -> Result<()> {
    let mut printed = arguments.format;
    if let Some(path) = &arguments.output {
        let mut content = Vec::new();
        arguments.format.write(report, Palette::PLAIN, &mut content)?;
        fs::write(path, content).with_context(|| format!("cannot write `{}`", path.display()))?;
        printed = Format::Human;
    }
    terminal::print(|stdout| printed.write(report, Palette::of_stdout(), stdout))?;
    let lines = report.statistics.as_ref().map(statistics::lines).unwrap_or_default();
    match printed {
        Format::Json => {}
        Format::Human | Format::Short => terminal::print(|stdout| {
            lines.iter().try_for_each(|line| writeln!(stdout, "{}", terminal::printable(line)))
        })?,
        Format::Sarif | Format::Github | Format::Gitlab => lines.iter().for_each(|line| terminal::say(line)),
    }
    Ok(())
}

/// Returns the number of fixes made.
fn fix(report: &Report, arguments: &CheckArguments) -> Result<usize> {
    let plan = plan(report, arguments)?;
    if !arguments.allow_dirty {
        plan.require_committed_files()?;
    }
    plan.apply()?;
    terminal::say(&format!("Made {}.", changes(&plan)));
    Ok(plan.fix_count)
}

fn plan(report: &Report, arguments: &CheckArguments) -> Result<Plan> {
    let plan = Plan::new(report, arguments.timeout)?;
    plan.declined.iter().for_each(|line| terminal::say(line));
    Ok(plan)
}

fn changes(plan: &Plan) -> String {
    match plan.fix_count {
        0 => "no fixes".to_owned(),
        fixes => format!("{} in {}", count(fixes, "fix"), count(plan.file_count(), "file")),
    }
}

struct Stopwatch {
    is_shown: bool,
    lap_start: Instant,
}

impl Stopwatch {
    fn lap(&mut self, stage: &str) {
        self.show(stage, self.lap_start.elapsed());
        self.lap_start = Instant::now();
    }

    fn show(&self, stage: &str, time: Duration) {
        if self.is_shown {
            terminal::say(&format!("{:>9.1} ms  {stage}", time.as_secs_f64() * 1000.0));
        }
    }
}
