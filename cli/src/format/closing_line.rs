//! The line that ends every check. It says what was not understood, so silence is not taken for proof.

use std::cmp::Reverse;

use deadline_rules::Level;

use crate::report::Report;
use crate::wording::count;

const CRATES_NAMED: usize = 3;

pub fn of(report: &Report) -> String {
    let summary = report.summary();
    let levels =
        [Level::Error, Level::Warning, Level::Note].map(|level| (report.count(level), level.as_str()));
    let found: Vec<_> =
        levels.iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(*number, noun)).collect();
    let mut line = if found.is_empty() { "No findings".to_owned() } else { found.join(", ") };
    line += &format!(" in {}", count(summary.files, "file"));

    let set_aside = [
        (summary.suppressed, format!("{} suppressed", summary.suppressed)),
        (summary.in_baseline, format!("{} in the baseline", summary.in_baseline)),
        (summary.fixed, format!("{} fixed: run `cargo deadline baseline --prune`", summary.fixed)),
        (summary.hidden_notes, format!("{} with --strict", count(summary.hidden_notes, "note"))),
    ];
    line +=
        &in_parentheses(set_aside.into_iter().filter(|(number, _)| *number > 0).map(|(_, text)| text), "; ");

    line += &format!(
        ". Waits: {} bounded, {} unbounded, {} unknown",
        summary.bounded, summary.unbounded, summary.unknown
    );
    let mut crates: Vec<_> = summary.unknown_by_crate.iter().collect();
    crates.sort_by_key(|(_, waits)| Reverse(**waits));
    line += &in_parentheses(
        crates.iter().take(CRATES_NAMED).map(|(name, waits)| format!("{waits} in {name}")),
        ", ",
    );
    line + "."
}

fn in_parentheses(parts: impl Iterator<Item = String>, separator: &str) -> String {
    let text = parts.collect::<Vec<_>>().join(separator);
    if text.is_empty() { text } else { format!(" ({text})") }
}
