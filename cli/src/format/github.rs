//! Workflow commands that GitHub Actions turns into annotations.

use std::io::{self, Write};

use deadline_rules::Level;

use crate::report::{Entry, Report};

pub fn write(report: &Report, output: &mut dyn Write) -> io::Result<()> {
    for Entry { finding, files, .. } in report.entries() {
        let command = match finding.level() {
            Level::Error => "error",
            Level::Warning => "warning",
            Level::Note => "notice",
        };
        let span = finding.location.span;
        let file = files.name_in_repository(span.file);
        let sites = super::other_sites(finding, |span| files.name_in_repository(span.file));
        // The log shows only the text, so the text names the place too.
        let mut lines = vec![format!("{file}:{}:{}: {}", span.line, span.column, finding.message)];
        lines.extend(sites);
        lines.extend(finding.notes.iter().map(|note| format!("note: {note}")));
        lines.push(format!("help: {}", finding.remedy));
        lines.extend(finding.suggestion.clone());
        writeln!(
            output,
            "::{command} file={},line={line},endLine={line},col={},endColumn={},title={}::{}",
            escape_property(file),
            span.column,
            span.end_column(),
            finding.rule,
            escape_text(&lines.join("\n")),
            line = span.line,
        )?;
    }
    Ok(())
}

fn escape_text(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_text(text).replace(':', "%3A").replace(',', "%2C")
}
