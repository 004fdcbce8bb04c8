//! A finding with its evidence: source excerpts, the path from the entry point, and the remedy.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use deadline_rules::{Label, Site};
use rayon::prelude::*;

use super::{SITES_SHOWN, snippets, worst_first};
use crate::report::{Entry, Report};
use crate::terminal::{Palette, printable};
use crate::wording::count;

const EVIDENCE_SHOWN: usize = 6;
/// A longer path loses its middle.
const STEPS_SHOWN: usize = 8;
/// Lines up with the text after "  help: ".
const INDENT: &str = "        ";

pub fn write(report: &Report, palette: Palette, output: &mut dyn Write) -> io::Result<()> {
    let renderer = snippets::Renderer::new(palette);
    let entries: Vec<Entry> = report.entries().collect();
    let texts = entries.par_iter().map(|entry| {
        let mut text = String::new();
        render(*entry, &renderer, palette, &mut text).map(|()| text).map_err(io::Error::other)
    });
    texts.collect::<io::Result<Vec<_>>>()?.iter().try_for_each(|text| writeln!(output, "{text}"))
}

fn render(entry: Entry, renderer: &snippets::Renderer, palette: Palette, text: &mut String) -> fmt::Result {
    let Entry { finding, files, .. } = entry;
    let (level, bold) = (finding.level(), palette.bold());
    let style = palette.level(level);
    writeln!(
        text,
        "{style}{}[{}]{style:#}{bold}: {}{bold:#}",
        level.as_str(),
        finding.rule,
        printable(&finding.message)
    )?;

    let sites = worst_first(finding);
    let (shown, rest) = sites.split_at(sites.len().min(SITES_SHOWN));
    let labels = std::iter::once(&finding.location)
        .chain(shown.iter().map(|site| &site.label))
        .chain(finding.evidence.iter().take(EVIDENCE_SHOWN));
    renderer.render(labels, files, text)?;

    let mut section = |title: &str, lines: &mut dyn Iterator<Item = &str>| {
        lines.enumerate().try_for_each(|(index, line)| match index {
            0 => writeln!(text, "  {bold}{title}:{bold:#} {}", printable(line)),
            _ => writeln!(text, "{INDENT}{}", printable(line)),
        })
    };
    if !rest.is_empty() {
        section("more", &mut [&*remaining_sites(rest)].into_iter())?;
    }
    section("path", &mut path_lines(&shown[0].path, entry).iter().map(String::as_str))?;
    for note in &finding.notes {
        section("note", &mut note.lines())?;
    }
    let code = finding.suggestion.iter().flat_map(|code| code.lines()).map(|line| format!("    {line}"));
    let help: Vec<String> = finding.remedy.lines().map(str::to_owned).chain(code).collect();
    section("help", &mut help.iter().map(String::as_str))?;
    if let Some(fix) = finding.fixes.first() {
        let flags = if crate::fix::needs_timeout(fix) { "--fix --timeout DURATION" } else { "--fix" };
        section(" fix", &mut [&*format!("cargo deadline {flags}")].into_iter())?;
    }
    Ok(())
}

fn remaining_sites(sites: &[&Site]) -> String {
    let mut files: Vec<_> = sites.iter().map(|site| site.label.span.file).collect();
    files.sort();
    files.dedup();
    format!(
        "{} in {}; --format json lists them all",
        count(sites.len(), "other site"),
        count(files.len(), "file")
    )
}

fn path_lines(path: &[Label], entry: Entry) -> Vec<String> {
    let places: Vec<String> = path.iter().map(|step| entry.files.place(step.span)).collect();
    let width = places.iter().map(|place| place.chars().count()).max().unwrap_or(0);
    let mut lines: Vec<_> =
        path.iter().zip(places).map(|(step, place)| format!("{place:width$}  {}", step.text)).collect();
    if lines.len() > STEPS_SHOWN + 1 {
        let middle = STEPS_SHOWN / 2..lines.len() - STEPS_SHOWN / 2;
        lines.splice(middle.clone(), [format!("... {}", count(middle.len(), "more call"))]);
    }
    lines
}
