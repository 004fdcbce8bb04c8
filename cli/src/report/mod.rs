//! From what the rules find to what the user is shown.

mod files;
mod fingerprint;
mod statistics;
mod suppression;

use std::collections::BTreeMap;
use std::path::Path;

use deadline_core::{Analysis, Span};
use deadline_rules::{Context, Finding, Level, RULES, Rule, Site};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::baseline::{Baseline, Comparison};
use crate::project::Project;
use crate::scope::Scope;
use crate::selection::{INVALID_SUPPRESSION, Selection, UNREADABLE_CODE};
pub use files::Files;
pub use statistics::Statistics;
use suppression::Suppressions;

/// The findings of every project in a run.
#[derive(Default)]
pub struct Report<'a> {
    pub parts: Vec<Part<'a>>,
    /// Only if they are asked for.
    pub statistics: Option<Statistics>,
}

/// One project's findings, in the order of their locations.
pub struct Part<'a> {
    pub project: &'a Project,
    pub files: Files<'a>,
    pub findings: Vec<Finding>,
    pub summary: Summary,
    waits: deadline_rules::Statistics,
    /// The rules that ran.
    rules: Vec<&'static Rule>,
    /// One for each finding, once asked for.
    fingerprints: Vec<String>,
}

#[derive(Default)]
pub struct Summary {
    pub files: usize,
    pub bounded: usize,
    pub unbounded: usize,
    pub unknown: usize,
    pub unknown_by_crate: BTreeMap<String, usize>,
    /// Sites that a comment accepts.
    pub suppressed: usize,
    /// Sites that the baseline accepts.
    pub in_baseline: usize,
    /// Entries of the baseline that match nothing any more.
    pub fixed: usize,
    pub hidden_notes: usize,
}

/// A finding with what a format needs to write it.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub finding: &'a Finding,
    pub files: &'a Files<'a>,
    /// Empty unless [`Part::add_fingerprints`] was called.
    pub fingerprint: &'a str,
}

impl Report<'_> {
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.parts.iter().flat_map(|part| {
            part.findings.iter().enumerate().map(|(index, finding)| Entry {
                finding,
                files: &part.files,
                fingerprint: part.fingerprints.get(index).map_or("", String::as_str),
            })
        })
    }

    pub fn count(&self, level: Level) -> usize {
        self.entries().filter(|entry| entry.finding.level() == level).count()
    }

    /// The rules that ran on any project, in their usual order.
    pub fn rules(&self) -> Vec<&'static Rule> {
        let ran = |id| self.parts.iter().any(|part| part.has_run(id));
        RULES.iter().copied().filter(|rule| ran(rule.id)).collect()
    }

    pub fn summary(&self) -> Summary {
        let mut total = Summary::default();
        for Part { summary, .. } in &self.parts {
            total.files += summary.files;
            total.bounded += summary.bounded;
            total.unbounded += summary.unbounded;
            total.unknown += summary.unknown;
            total.suppressed += summary.suppressed;
            total.in_baseline += summary.in_baseline;
            total.fixed += summary.fixed;
            total.hidden_notes += summary.hidden_notes;
            for (name, count) in &summary.unknown_by_crate {
                *total.unknown_by_crate.entry(name.clone()).or_default() += count;
            }
        }
        total
    }
}

impl<'a> Part<'a> {
    /// Runs the selected rules, then applies the suppressions and the configuration.
    pub fn check(project: &'a Project, analysis: &'a Analysis, selection: &Selection) -> Self {
        let policies = &project.configuration.policies;
        let is_selected = |rule: &Rule| policies.levels(rule.id).any(|level| selection.includes(rule, level));
        let rules: Vec<_> = RULES.iter().copied().filter(|rule| is_selected(rule)).collect();
        let files = Files::new(&analysis.sources, &project.home);
        let mut suppressions = Suppressions::find(&files, project);

        // Only its rule can tell whether a suppression is still needed.
        let judges_suppressions = rules.iter().any(|rule| rule.id == INVALID_SUPPRESSION);
        let context = Context::new(analysis, &project.configuration.settings);
        let mut findings: Vec<Finding> = RULES
            .par_iter()
            .filter(|rule| is_selected(rule) || (judges_suppressions && suppressions.mention(rule.id)))
            .filter(|rule| rule.id != INVALID_SUPPRESSION)
            .flat_map_iter(|rule| context.check(rule))
            .collect();
        let suppressed = suppressions.apply(&mut findings, &files);
        if judges_suppressions {
            findings.extend(suppressions.faults(&files, &analysis.unreadable));
        }

        findings.retain_mut(|finding| {
            let rule = deadline_rules::rule(finding.rule).expect("a finding names its own rule");
            let level_at = |span: Span| policies.level(rule.id, files.path(span.file));
            let is_reported = |span: Span| {
                selection.includes(rule, level_at(span)) && !policies.accepts(rule.id, files.path(span.file))
            };
            retain_sites(finding, |site| is_reported(site.label.span));
            for site in &mut finding.sites {
                site.level = level_at(site.label.span).map_or(site.level, |level| level.apply(site.level));
            }
            !finding.sites.is_empty() && is_reported(finding.location.span)
        });

        let statistics = context.statistics();
        let summary = Summary {
            files: analysis.sources.iter().filter(|(_, file)| !is_cargo_file(&file.path)).count(),
            bounded: statistics.bounded,
            unbounded: statistics.unbounded,
            unknown: statistics.unknown,
            unknown_by_crate: statistics.unknown_crates.iter().cloned().collect(),
            suppressed,
            ..Summary::default()
        };
        let mut part =
            Self { project, files, findings, summary, waits: statistics, rules, fingerprints: Vec::new() };
        part.sort();
        part
    }

    pub fn has_run(&self, rule: &str) -> bool {
        self.rules.iter().any(|ran| ran.id == rule)
    }

    pub fn unreadable(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.rule == UNREADABLE_CODE)
    }

    /// Leaves only the sites that the baseline does not hold.
    pub fn subtract(&mut self, baseline: &Baseline, scope: &Scope) {
        let comparison = Comparison::new(baseline, self, scope);
        self.summary.in_baseline = comparison.known_count();
        self.summary.fixed = comparison.fixed_count();
        self.findings = comparison.new_findings(std::mem::take(&mut self.findings));
        self.sort();
    }

    /// Call this before narrowing, so that a finding's fingerprint does not depend on the scope.
    pub fn add_fingerprints(&mut self) {
        self.fingerprints = fingerprint::fingerprints(&self.findings, &self.files);
    }

    /// Keeps the findings that have their location or a site in scope.
    pub fn narrow(&mut self, scope: &Scope, shows_notes: bool) {
        let mut is_inside = FxHashMap::default();
        let mut fingerprints = std::mem::take(&mut self.fingerprints).into_iter();
        self.findings.retain_mut(|finding| {
            let fingerprint = fingerprints.next();
            let is_note = finding.level() == Level::Note;
            if !shows_notes && !is_note {
                finding.sites.retain(|site| site.level > Level::Note);
            }
            let mut places = finding.sites.iter().map(|site| &site.label).chain([&finding.location]);
            let is_in_scope = places.any(|place| {
                let file = place.span.file;
                *is_inside.entry(file).or_insert_with(|| scope.contains(self.project, self.files.path(file)))
            });
            let is_hidden = is_note && !shows_notes;
            self.summary.hidden_notes += usize::from(is_in_scope && is_hidden);
            let is_kept = is_in_scope && !is_hidden;
            self.fingerprints.extend(fingerprint.filter(|_| is_kept));
            is_kept
        });
    }

    fn sort(&mut self) {
        let place = |span: Span| (self.files.path(span.file).as_os_str(), span.line, span.column);
        let key = |finding: &Finding| {
            (place(finding.location.span), finding.rule, place(finding.sites[0].label.span))
        };
        self.findings.sort_by(|a, b| key(a).cmp(&key(b)).then_with(|| a.message.cmp(&b.message)));
    }
}

/// Returns how many sites went. Someone chose to leave those as they are, so a fix for all sites
/// is no longer the one right answer.
fn retain_sites(finding: &mut Finding, keep: impl FnMut(&Site) -> bool) -> usize {
    let before = finding.sites.len();
    finding.sites.retain(keep);
    let removed = before - finding.sites.len();
    if removed > 0 {
        finding.fixes.clear();
    }
    removed
}

fn is_cargo_file(path: &Path) -> bool {
    path.ends_with("Cargo.toml") || path.ends_with("Cargo.lock")
}
