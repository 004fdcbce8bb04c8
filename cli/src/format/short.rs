//! `file:line:column: level[rule]: message`, as editors and `grep` like it.

use std::io::{self, Write};

use crate::report::{Entry, Report};
use crate::terminal::{Palette, printable};

pub fn write(report: &Report, palette: Palette, output: &mut dyn Write) -> io::Result<()> {
    for Entry { finding, files, .. } in report.entries() {
        let level = finding.level();
        let style = palette.level(level);
        let sites = super::other_sites(finding, |span| files.name(span.file));
        writeln!(
            output,
            "{}: {style}{}[{}]{style:#}: {}{}",
            printable(&files.place(finding.location.span)),
            level.as_str(),
            finding.rule,
            printable(&finding.message),
            printable(&sites.map(|sites| format!(" ({sites})")).unwrap_or_default()),
        )?;
    }
    Ok(())
}
