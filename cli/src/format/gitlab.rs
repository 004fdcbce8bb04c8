//! A GitLab Code Quality report.

use std::io::{self, Write};

use deadline_rules::Level;
use serde::Serialize;

use crate::report::{Entry, Report};

#[derive(Serialize)]
struct Issue<'a> {
    description: String,
    check_name: &'a str,
    fingerprint: &'a str,
    severity: &'a str,
    location: Location<'a>,
}

#[derive(Serialize)]
struct Location<'a> {
    path: &'a str,
    lines: Lines,
}

#[derive(Serialize)]
struct Lines {
    begin: u32,
}

pub fn write(report: &Report, output: &mut dyn Write) -> io::Result<()> {
    let issues = report.entries().map(|Entry { finding, files, fingerprint }| {
        let span = finding.location.span;
        let sites = super::other_sites(finding, |span| files.name_in_repository(span.file));
        Issue {
            description: finding.message.clone()
                + &sites.map(|sites| format!(" ({sites})")).unwrap_or_default(),
            check_name: finding.rule,
            fingerprint,
            severity: match finding.level() {
                Level::Error => "major",
                Level::Warning => "minor",
                Level::Note => "info",
            },
            location: Location {
                path: files.name_in_repository(span.file),
                lines: Lines { begin: span.line },
            },
        }
    });
    super::write_json(&issues.collect::<Vec<_>>(), output)
}
