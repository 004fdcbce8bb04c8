//! What the authors' comments say is on purpose.

use deadline_core::model::FlowId;
use deadline_core::{SourceFile, Span};

use crate::Context;

/// A sentence with one of these warns against the thing, or means to change it.
const DOUBTS: &[&str] = &[
    "not",
    "never",
    "no",
    "t",
    "avoid",
    "avoids",
    "prevent",
    "prevents",
    "instead",
    "otherwise",
    "would",
    "todo",
    "fixme",
];
/// How many lines above a statement its comment may end.
const GAP: usize = 4;

impl Context<'_> {
    /// Whether the comment above a statement, or above its function, states one of these phrases.
    pub(crate) fn is_declared(&self, flow: FlowId, statement: Span, phrases: &[&str]) -> bool {
        [statement, self.model.function_of(flow).span].into_iter().any(|span| {
            let comment = comment_above(&self.analysis.sources[span.file], span.line);
            comment.split(['.', ';']).any(|sentence| {
                let mut words = sentence.split(|it: char| !it.is_alphabetic());
                phrases.iter().any(|phrase| sentence.contains(phrase))
                    && !words.any(|word| DOUBTS.contains(&word))
            })
        })
    }
}

/// In lower case, on one line.
fn comment_above(file: &SourceFile, line: u32) -> String {
    let above = || (1..line).rev().map(|line| file.line(line).trim());
    let gap = above().take(GAP + 1).take_while(|it| !it.starts_with("//") && !it.starts_with('}')).count();
    let mut lines: Vec<_> = above()
        .skip(gap.min(GAP))
        .map_while(|it| it.strip_prefix("//"))
        .map(|it| it.trim_start_matches(['/', ' ']))
        .collect();
    lines.reverse();
    lines.join(" ").to_lowercase()
}
