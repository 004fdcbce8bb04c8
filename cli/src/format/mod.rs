//! The output formats, one a file.

pub mod closing_line;
mod github;
mod gitlab;
mod human;
mod json;
mod sarif;
mod short;
mod snippets;
pub mod statistics;

use std::io::{self, Write};

use clap::ValueEnum;
use deadline_core::Span;
use deadline_rules::{Finding, Site};

use crate::report::Report;
use crate::terminal::Palette;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Source excerpts with the evidence
    Human,
    /// One line for each finding
    Short,
    /// One JSON document
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// GitHub Actions annotations
    Github,
    /// A GitLab Code Quality report
    Gitlab,
}

impl Format {
    pub fn has_fingerprints(self) -> bool {
        matches!(self, Self::Json | Self::Sarif | Self::Gitlab)
    }

    pub fn write(self, report: &Report, palette: Palette, output: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Human => human::write(report, palette, output),
            Self::Short => short::write(report, palette, output),
            Self::Json => json::write(report, output),
            Self::Sarif => sarif::write(report, output),
            Self::Github => github::write(report, output),
            Self::Gitlab => gitlab::write(report, output),
        }
    }
}

/// How many sites a message shows before it counts the rest.
const SITES_SHOWN: usize = 3;

/// The sites that best show a finding: the worst first, and else in the rule's order.
fn worst_first(finding: &Finding) -> Vec<&Site> {
    let mut sites: Vec<&Site> = finding.sites.iter().collect();
    sites.sort_by_key(|site| std::cmp::Reverse(site.level));
    sites
}

/// "at a.rs:1, b.rs:2, c.rs:3 and 37 more", for the sites that are not the location.
fn other_sites<'a>(finding: &Finding, name: impl Fn(Span) -> &'a str) -> Option<String> {
    let spans = worst_first(finding).into_iter().map(|site| site.label.span);
    let spans: Vec<Span> = spans.filter(|span| *span != finding.location.span).collect();
    let (shown, rest) = spans.split_at(spans.len().min(SITES_SHOWN));
    let places: Vec<_> = shown.iter().map(|span| format!("{}:{}", name(*span), span.line)).collect();
    let also = if spans.len() < finding.sites.len() { "also " } else { "" };
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    (!shown.is_empty()).then(|| format!("{also}at {}{more}", places.join(", ")))
}

pub fn write_json(document: &impl serde::Serialize, output: &mut dyn Write) -> io::Result<()> {
    // Serialising makes many tiny writes, which are slow through `dyn Write`.
    output.write_all(&serde_json::to_vec_pretty(document)?)?;
    writeln!(output)
}
