//! The whole report as one JSON document.

use std::collections::BTreeMap;
use std::io::{self, Write};

use deadline_rules::{Label, Level};
use serde::Serialize;

use crate::report::{Entry, Files, Report, Statistics};

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    findings: Vec<Finding<'a>>,
    summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    statistics: Option<&'a Statistics>,
}

#[derive(Serialize)]
struct Finding<'a> {
    rule: &'a str,
    level: &'a str,
    message: &'a str,
    fingerprint: &'a str,
    location: Place<'a>,
    sites: Vec<Site<'a>>,
    evidence: Vec<Place<'a>>,
    notes: &'a [String],
    remedy: &'a str,
    suggestion: Option<&'a str>,
    fixable: bool,
}

#[derive(Serialize)]
struct Place<'a> {
    file: &'a str,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
    label: &'a str,
}

#[derive(Serialize)]
struct Site<'a> {
    #[serde(flatten)]
    place: Place<'a>,
    level: &'a str,
    function: &'a str,
    path: Vec<Place<'a>>,
}

#[derive(Serialize)]
struct Summary {
    files: usize,
    errors: usize,
    warnings: usize,
    notes: usize,
    suppressed: usize,
    baseline: Baseline,
    waits: Waits,
    unknown_crates: BTreeMap<String, usize>,
}

#[derive(Serialize)]
struct Baseline {
    accepted: usize,
    fixed: usize,
}

#[derive(Serialize)]
struct Waits {
    bounded: usize,
    unbounded: usize,
    unknown: usize,
}

pub fn write(report: &Report, output: &mut dyn Write) -> io::Result<()> {
    let totals = report.summary();
    let summary = Summary {
        files: totals.files,
        errors: report.count(Level::Error),
        warnings: report.count(Level::Warning),
        notes: report.count(Level::Note),
        suppressed: totals.suppressed,
        baseline: Baseline { accepted: totals.in_baseline, fixed: totals.fixed },
        waits: Waits { bounded: totals.bounded, unbounded: totals.unbounded, unknown: totals.unknown },
        unknown_crates: totals.unknown_by_crate,
    };
    super::write_json(
        &Document {
            version: 1,
            findings: report.entries().map(finding).collect(),
            summary,
            statistics: report.statistics.as_ref(),
        },
        output,
    )
}

fn finding(Entry { finding, files, fingerprint }: Entry<'_>) -> Finding<'_> {
    let sites = finding.sites.iter().map(|site| Site {
        place: place(&site.label, files),
        level: site.level.as_str(),
        function: &site.function,
        path: site.path.iter().map(|step| place(step, files)).collect(),
    });
    Finding {
        rule: finding.rule,
        level: finding.level().as_str(),
        message: &finding.message,
        fingerprint,
        location: place(&finding.location, files),
        sites: sites.collect(),
        evidence: finding.evidence.iter().map(|label| place(label, files)).collect(),
        notes: &finding.notes,
        remedy: &finding.remedy,
        suggestion: finding.suggestion.as_deref(),
        fixable: !finding.fixes.is_empty(),
    }
}

fn place<'a>(Label { span, text }: &'a Label, files: &'a Files) -> Place<'a> {
    let (line, column) = (span.line, span.column);
    Place {
        file: files.name(span.file),
        line,
        column,
        end_line: line,
        end_column: span.end_column(),
        label: text,
    }
}
