//! Turns a fix into replacements of text, which leave all else in the file as it is.

use std::ops::Range;

use deadline_rules::Edit;

use crate::syntax::Tokens;

#[derive(PartialEq, Eq)]
pub struct Replacement {
    bytes: Range<usize>,
    text: String,
}

impl Replacement {
    fn insert(at: usize, text: String) -> Self {
        Self { bytes: at..at, text }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self == other || (self.bytes.start < other.bytes.end && other.bytes.start < self.bytes.end)
    }
}

pub fn apply(text: &str, mut replacements: Vec<Replacement>) -> String {
    replacements.sort_by_key(|replacement| (replacement.bytes.start, replacement.bytes.end));
    let mut edited = text.to_owned();
    for replacement in replacements.into_iter().rev() {
        edited.replace_range(replacement.bytes, &replacement.text);
    }
    edited
}

/// The edit of the call whose name is this token, or why it cannot be made.
pub fn replacements(
    tokens: &Tokens,
    name: usize,
    edit: Edit,
    code: &str,
) -> Result<Vec<Replacement>, &'static str> {
    let close = tokens.call_end(name).ok_or("the function is not called directly here")?;
    let method = code.trim_start_matches('.');
    match edit {
        Edit::Mutate if tokens.word(close + 1) != "." => own_statement(tokens, name, close, method),
        Edit::Chain | Edit::Mutate => Ok(vec![chained(tokens, name, close, method)]),
        Edit::Replace => {
            let bytes = tokens.bytes(name).start..tokens.bytes(close).end;
            if tokens.comments.iter().any(|comment| bytes.contains(&comment.start)) {
                return Err("a comment inside the call would be lost");
            }
            Ok(vec![Replacement { bytes, text: code.to_owned() }])
        }
    }
}

/// In a chain with a call on each line, the new call gets a line too.
fn chained(tokens: &Tokens, name: usize, close: usize, method: &str) -> Replacement {
    let next = close + 1;
    if tokens.word(next) == "." && tokens.starts_line(next) {
        let at = end_of_line(tokens, close);
        Replacement::insert(at, format!("{}{}.{method}", line_end(tokens, name), indentation(tokens, next)))
    } else {
        Replacement::insert(tokens.bytes(close).end, format!(".{method}"))
    }
}

fn own_statement(
    tokens: &Tokens,
    name: usize,
    close: usize,
    method: &str,
) -> Result<Vec<Replacement>, &'static str> {
    const NOT_BOUND: &str = "the value is neither chained on nor bound by a plain `let`";
    let semicolon = close + 1;
    let equals = tokens.chain_start(name).wrapping_sub(1);
    if tokens.word(equals) != "=" || tokens.word(semicolon) != ";" {
        return Err(NOT_BOUND);
    }
    let mut statement = (0..equals).rev().take_while(|index| !matches!(tokens.word(*index), ";" | "{" | "}"));
    let keyword = statement.find(|index| tokens.word(*index) == "let").ok_or(NOT_BOUND)?;
    let is_mutable = tokens.word(keyword + 1) == "mut";
    let variable = keyword + 1 + usize::from(is_mutable);
    // An attribute such as `cfg` would not cover the new statement.
    let has_attribute = tokens.word(keyword.wrapping_sub(1)) == "]";
    if !matches!(tokens.word(variable + 1), "=" | ":") || tokens.word(variable) == "_" || has_attribute {
        return Err(NOT_BOUND);
    }

    let call = format!("{}.{method};", tokens.word(variable));
    let mut replacements = vec![if tokens.starts_line(semicolon + 1) {
        let at = end_of_line(tokens, semicolon);
        Replacement::insert(at, format!("{}{}{call}", line_end(tokens, name), indentation(tokens, keyword)))
    } else {
        Replacement::insert(tokens.bytes(semicolon).end, format!(" {call}"))
    }];
    if !is_mutable {
        replacements.push(Replacement::insert(tokens.bytes(variable).start, "mut ".to_owned()));
    }
    Ok(replacements)
}

/// The end of `last`'s line, after any comment there. If a block comment runs on from that line,
/// directly after `last`.
fn end_of_line(tokens: &Tokens, last: usize) -> usize {
    let after = tokens.bytes(last).end;
    let end = tokens.text[..tokens.line_around(after).end].trim_end_matches('\r').len();
    let is_in_comment = tokens.comments.iter().any(|comment| comment.start < end && end + 1 < comment.end);
    if is_in_comment { after } else { end }
}

fn indentation(tokens: &Tokens, index: usize) -> &str {
    let line = &tokens.text[tokens.line_around(tokens.bytes(index).start)];
    &line[..line.len() - line.trim_start().len()]
}

fn line_end(tokens: &Tokens, index: usize) -> &'static str {
    if tokens.text[tokens.line_around(tokens.bytes(index).start)].ends_with('\r') { "\r\n" } else { "\n" }
}
