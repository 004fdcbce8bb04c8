//! The edits that have one right answer.

mod edit;
mod git;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use deadline_core::workspace::FileSystem;
use deadline_rules::Fix;
use humantime::format_duration;
use similar::TextDiff;

use crate::disk::{self, BYTE_ORDER_MARK, Disk};
use crate::project::Project;
use crate::report::Report;
use edit::Replacement;

const TIMEOUT_PLACEHOLDER: &str = "{timeout}";

/// What fixing a report would change.
pub struct Plan {
    changes: Vec<Change>,
    pub fix_count: usize,
    /// A line for each fix that is not made, with the reason.
    pub declined: Vec<String>,
}

struct Change {
    path: PathBuf,
    old: String,
    new: String,
}

impl Plan {
    pub fn new(report: &Report, timeout: Option<Duration>) -> Result<Self> {
        let mut plan = Self { changes: Vec::new(), fix_count: 0, declined: Vec::new() };
        let mut by_file = BTreeMap::<&Path, (&str, Vec<Replacement>)>::new();
        for part in &report.parts {
            // Findings may share a call to edit. The one with the tightest limit decides for all.
            let mut fixes: Vec<&Fix> = part.findings.iter().flat_map(|finding| &finding.fixes).collect();
            let limit = |fix: &Fix| fix.enclosing_limit.unwrap_or(f64::INFINITY);
            fixes.sort_by(|a, b| {
                (a.call, &a.code).cmp(&(b.call, &b.code)).then(limit(a).total_cmp(&limit(b)))
            });
            fixes.dedup_by_key(|fix| (fix.call, &fix.code));

            for fix in fixes {
                let (tokens, name) = part.files.token_at(fix.call);
                let path = part.files.path(fix.call.file);
                let (_, planned) = by_file.entry(path).or_insert((&tokens.text, Vec::new()));
                let replacements = code_of(fix, timeout, part.project).and_then(|code| {
                    edit::replacements(tokens, name, fix.edit, &code).map_err(str::to_owned)
                });
                match replacements {
                    Ok(new) if new.iter().any(|it| planned.iter().any(|earlier| earlier.overlaps(it))) => {
                        let place = part.files.place(fix.call);
                        plan.declined.push(format!("{place}: not fixed: another fix edits the same code"));
                    }
                    Ok(new) => {
                        planned.extend(new);
                        plan.fix_count += 1;
                    }
                    Err(reason) => {
                        plan.declined.push(format!("{}: not fixed: {reason}", part.files.place(fix.call)))
                    }
                }
            }
        }

        for (path, (analysed, replacements)) in by_file.into_iter().filter(|(_, (_, it))| !it.is_empty()) {
            let name = disk::display(path);
            let old = Disk.read(path).with_context(|| format!("cannot read {name}"))?;
            let mark = if old.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
            ensure!(old[mark.len()..] == *analysed, "{name} changed during the run, so nothing was fixed");
            let new = mark.to_owned() + &edit::apply(analysed, replacements);
            plan.changes.push(Change { path: path.to_owned(), old, new });
        }
        Ok(plan)
    }

    pub fn file_count(&self) -> usize {
        self.changes.len()
    }

    pub fn write_diff(&self, output: &mut dyn Write) -> io::Result<()> {
        for Change { path, old, new } in &self.changes {
            let name = disk::display(path);
            let [from, to] = ["a", "b"].map(|side| git::header_name(&format!("{side}/{name}")));
            TextDiff::from_lines(old, new).unified_diff().header(&from, &to).to_writer(&mut *output)?;
        }
        Ok(())
    }

    /// Fails unless git could undo every change.
    pub fn require_committed_files(&self) -> Result<()> {
        self.changes.iter().try_for_each(|change| git::require_committed(&change.path))
    }

    pub fn apply(&self) -> Result<()> {
        self.changes.iter().try_for_each(|change| disk::write_atomically(&change.path, &change.new))
    }
}

pub fn needs_timeout(fix: &Fix) -> bool {
    fix.code.contains(TIMEOUT_PLACEHOLDER)
}

/// The code to write, or why there is none.
fn code_of(fix: &Fix, timeout: Option<Duration>, project: &Project) -> Result<String, String> {
    if !needs_timeout(fix) {
        return Ok(fix.code.clone());
    }
    let timeout = timeout.or(project.configuration.fix_timeout);
    let timeout =
        timeout.ok_or("name a duration with --timeout, or with `fix-timeout` in the configuration")?;
    let named = format_duration(timeout);
    if let Some(limit) = fix.enclosing_limit.filter(|limit| timeout.as_secs_f64() >= *limit) {
        return Err(format!("{named} is not shorter than the timeout of {limit}s around one of its calls"));
    }
    if timeout > project.configuration.settings.max_timeout {
        return Err(format!("{named} is longer than `max-timeout`"));
    }
    let (unit, number) = match timeout.subsec_nanos() {
        0 => ("secs", timeout.as_secs().into()),
        nanos if nanos.is_multiple_of(1_000_000) => ("millis", timeout.as_millis()),
        _ => ("nanos", timeout.as_nanos()),
    };
    Ok(fix.code.replace(TIMEOUT_PLACEHOLDER, &format!("std::time::Duration::from_{unit}({number})")))
}
