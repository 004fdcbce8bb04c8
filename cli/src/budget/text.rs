//! Budgets for a terminal.

use std::io::{self, Write};

use anstyle::Style;
use deadline_rules::Level;
use deadline_rules::report::budget::Certainty;

use super::{Row, Sheet};
use crate::terminal::{Palette, printable};

const BAR_WIDTH: usize = 20;

pub fn write_table(sheets: &[Sheet], palette: Palette, output: &mut dyn Write) -> io::Result<()> {
    let heading = ["Entry point", "Function", "Budget", "Worst case", "Slack", "Where"].map(String::from);
    let mut lines = Vec::from_iter((!sheets.is_empty()).then(|| (palette.bold(), heading)));
    lines.extend(sheets.iter().map(|sheet| {
        let account = &sheet.account;
        let (title, function, time) = (sheet.title().into(), account.function.clone(), account.worst_case);
        let cells =
            [title, function, sheet.budget(), time.to_string(), sheet.slack(), sheet.place(account.span)];
        (style(account.is_over(), palette), cells)
    }));
    write_columns(&lines, output)
}

pub fn write_trees(sheets: &[Sheet], palette: Palette, output: &mut dyn Write) -> io::Result<()> {
    for (index, sheet) in sheets.iter().enumerate() {
        let (gap, bold, title) =
            (if index > 0 { "\n" } else { "" }, palette.bold(), printable(sheet.title()));
        let (budget, time, slack) = (sheet.budget(), sheet.account.worst_case, sheet.slack());
        writeln!(output, "{gap}{bold}{title}: budget {budget}, worst case {time}, slack {slack}{bold:#}\n")?;
        let rows = sheet.rows();
        let line = |(row, branches): (&Row, String)| {
            let remarks = row.fault.iter().map(|fault| format!("◀ {fault}")).chain(row.notes.iter().cloned());
            let remarks = remarks.collect::<Vec<_>>().join("; ");
            let cells = [branches + &row.text, row.time.clone(), bar(row), row.place.clone(), remarks];
            (style(row.fault.is_some(), palette), cells)
        };
        write_columns(&rows.iter().zip(branches(&rows)).map(line).collect::<Vec<_>>(), output)?;
    }
    Ok(())
}

fn style(is_fault: bool, palette: Palette) -> Style {
    if is_fault { palette.level(Level::Error) } else { Style::new() }
}

/// The lines of the tree that stand before each row.
fn branches(rows: &[Row]) -> Vec<String> {
    let mut all = Vec::new();
    // Going up from the last row: for each depth, whether a sibling is further down.
    let mut continues = Vec::new();
    for row in rows.iter().rev() {
        continues.resize(row.depth + 1, false);
        let part = |depth: usize| match (depth == row.depth, continues[depth]) {
            (true, true) => "├ ",
            (true, false) => "└ ",
            (false, true) => "│ ",
            (false, false) => "  ",
        };
        all.push((1..=row.depth).map(part).collect());
        continues[row.depth] = true;
    }
    all.reverse();
    all
}

fn bar(row: &Row) -> String {
    let cell = |fraction: f64| (fraction * BAR_WIDTH as f64).round() as usize;
    let start = cell(row.bar.start).min(BAR_WIDTH - 1);
    let filled = start..cell(row.bar.end).max(start + usize::from(!row.bar.is_empty()));
    let ink = match row.certainty {
        Certainty::Exact => '█',
        Certainty::AtLeast => '░',
        Certainty::Unbounded => '▶',
    };
    (0..BAR_WIDTH).map(|cell| if filled.contains(&cell) { ink } else { '·' }).collect()
}

fn write_columns<const N: usize>(lines: &[(Style, [String; N])], output: &mut dyn Write) -> io::Result<()> {
    let widths: [usize; N] =
        std::array::from_fn(|column| lines.iter().map(|it| it.1[column].chars().count()).max().unwrap_or(0));
    for (style, cells) in lines {
        let padded = cells.iter().zip(widths).map(|(cell, width)| format!("{:width$}  ", printable(cell)));
        writeln!(output, "{style}{}{style:#}", padded.collect::<String>().trim_end())?;
    }
    Ok(())
}
