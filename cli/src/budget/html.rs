//! Budgets as one self-contained page.

use std::io::{self, Write};

use deadline_rules::report::budget::Certainty;
use html_escape::encode_text;

use super::{Row, Sheet};
use crate::terminal::printable;

const PAGE: &str = include_str!("page.html");
/// With more entry points than this, only those over their budget start open.
const MOST_OPEN: usize = 5;

pub fn write(sheets: &[Sheet], output: &mut dyn Write) -> io::Result<()> {
    let (start, end) = PAGE.split_once("<!-- entries -->").expect("the page has a place for the entries");
    output.write_all(start.as_bytes())?;
    for sheet in sheets {
        let account = &sheet.account;
        writeln!(
            output,
            "<details class=\"entry{}\"{}><summary><span><b>{}</b> {}</span>\
             <span>budget {}</span><span>worst case {}</span><span class=\"slack\">slack {}</span></summary>",
            if account.is_over() { " over" } else { "" },
            if account.is_over() || sheets.len() <= MOST_OPEN { " open" } else { "" },
            text(sheet.title()),
            text(&account.function),
            sheet.budget(),
            account.worst_case,
            sheet.slack(),
        )?;
        let rows = sheet.rows();
        for (index, row) in rows.iter().enumerate() {
            let next_depth = rows.get(index + 1).map_or(0, |next| next.depth);
            if next_depth > row.depth {
                writeln!(output, "<details open>{}", line("summary", row))?;
            } else {
                writeln!(output, "{}{}", line("div", row), "</details>".repeat(row.depth - next_depth))?;
            }
        }
        writeln!(output, "</details>")?;
    }
    output.write_all(end.as_bytes())
}

fn line(tag: &str, row: &Row) -> String {
    let certainty = match row.certainty {
        Certainty::Exact => "exact",
        Certainty::AtLeast => "unknown",
        Certainty::Unbounded => "unbounded",
    };
    let fault = row.fault.as_deref().map(|fault| format!(" <strong>{}</strong>", text(fault)));
    format!(
        "<{tag} class=\"hop{}\" style=\"--depth:{}\"><span class=\"name\">{}{} <small>{}</small></span>\
         <span class=\"time\">{}</span>\
         <span class=\"track\"><i class=\"{certainty}\" style=\"left:{:.2}%;width:{:.2}%\"></i></span>\
         <code>{}</code></{tag}>",
        if fault.is_some() { " fault" } else { "" },
        row.depth,
        text(&row.text),
        fault.unwrap_or_default(),
        text(&row.notes.join("; ")),
        row.time,
        row.bar.start * 100.0,
        (row.bar.end - row.bar.start) * 100.0,
        text(&row.place),
    )
}

fn text(text: &str) -> String {
    encode_text(&printable(text)).into_owned()
}
