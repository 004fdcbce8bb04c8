//! Labelled source lines from any number of files, drawn by miette.
//!
//! miette takes one source for a diagnostic and scans it from the start for each label. So it is
//! given only the lines to show, as one source whose parts know their own file and line.

use std::fmt;
use std::ops::Range;

use deadline_core::Span;
use deadline_rules::Label;
use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents, ThemeCharacters, ThemeStyles,
};

use crate::report::Files;
use crate::terminal::{Palette, printable};

/// Labels this many lines apart, or fewer, share a frame.
const LARGEST_GAP: u32 = 3;
/// In characters. Generated code can have lines of any length.
const WIDEST_LINE: usize = 200;

pub struct Renderer(GraphicalReportHandler);

impl Renderer {
    pub fn new(palette: Palette) -> Self {
        let styles = if palette.is_coloured { ThemeStyles::ansi() } else { ThemeStyles::none() };
        let theme = GraphicalTheme { characters: ThemeCharacters::unicode(), styles };
        Self(GraphicalReportHandler::new_themed(theme).with_wrap_lines(false))
    }

    /// Frames come in the order of their first label. Of two labels at one place, the first is shown.
    pub fn render<'a>(
        &self,
        labels: impl Iterator<Item = &'a Label>,
        files: &Files,
        text: &mut String,
    ) -> fmt::Result {
        let mut labels: Vec<(usize, &Label)> = labels.enumerate().collect();
        labels.sort_by_key(|(_, label)| (label.span.file, label.span.line, label.span.column));
        labels.dedup_by_key(|(_, label)| (label.span.file, label.span.line, label.span.column));
        let is_near = |a: Span, b: Span| {
            let is_far_along = a.line == b.line && b.column as usize > WIDEST_LINE;
            a.file == b.file && b.line - a.line <= LARGEST_GAP && !is_far_along
        };
        let mut groups: Vec<_> = labels.chunk_by(|(_, a), (_, b)| is_near(a.span, b.span)).collect();
        groups.sort_by_key(|group| group.iter().map(|(rank, _)| *rank).min());

        let mut snippets = Snippets::default();
        for group in groups {
            snippets.add_frame(group, files);
        }
        let mut drawn = String::new();
        self.0.render_report(&mut drawn, &snippets)?;
        // miette starts with the message's line, which is empty here.
        text.push_str(drawn.trim_start_matches('\n'));
        Ok(())
    }
}

#[derive(Debug, Default)]
struct Snippets {
    /// The lines of every frame.
    text: String,
    frames: Vec<Frame>,
    labels: Vec<LabeledSpan>,
}

#[derive(Debug)]
struct Frame {
    bytes: Range<usize>,
    name: String,
    first_line: u32,
    /// The place that its heading names.
    heading: Span,
}

impl Snippets {
    /// The labels are ranked, and in source order.
    fn add_frame(&mut self, labels: &[(usize, &Label)], files: &Files) {
        let (first, last) = (labels[0].1.span, labels[labels.len() - 1].1.span);
        let start = self.text.len();
        for number in first.line..=last.line {
            let on_line = || labels.iter().map(|(_, label)| *label).filter(|label| label.span.line == number);
            let column = on_line().next().map_or(0, |label| label.span.column as usize);
            let skipped = if column > WIDEST_LINE { column - WIDEST_LINE / 2 } else { 0 };
            let mut characters = files.sources[first.file].line(number).chars().skip(skipped);
            let mut line: String = characters.by_ref().take(WIDEST_LINE).collect();
            line.extend(characters.next().map(|_| '…'));
            let line = printable(&line);

            self.text.extend((skipped > 0).then_some('…'));
            let offset_of = |column: u32| {
                let character = line.char_indices().nth((column as usize).saturating_sub(1 + skipped));
                self.text.len() + character.map_or(line.len(), |(at, _)| at)
            };
            self.labels.extend(on_line().map(|label| {
                let text = Some(printable(&label.text).into_owned()).filter(|text| !text.is_empty());
                LabeledSpan::new_with_span(
                    text,
                    offset_of(label.span.column)..offset_of(label.span.end_column()),
                )
            }));
            self.text.push_str(&line);
            self.text.push('\n');
        }
        let heading = labels.iter().min_by_key(|(rank, _)| rank).map_or(first, |(_, label)| label.span);
        let name = printable(files.name(first.file)).into_owned();
        self.frames.push(Frame { bytes: start..self.text.len(), name, first_line: first.line, heading });
        // Keeps a label at the end of one frame out of the next.
        self.text.push('\n');
    }
}

impl SourceCode for Snippets {
    /// Refusing a span across frames is what keeps miette from merging them.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds = |frame: &&Frame| {
            frame.bytes.contains(&span.offset()) && span.offset() + span.len() <= frame.bytes.end
        };
        let frame = self.frames.iter().find(holds).ok_or(MietteError::OutOfBounds)?;
        let text = &self.text[frame.bytes.clone()];
        // miette asks with no context when it wants the heading's position.
        let (line, column) = match lines_before {
            0 => (frame.heading.line, frame.heading.column),
            _ => (frame.first_line, 1),
        };
        Ok(Box::new(MietteSpanContents::new_named(
            frame.name.clone(),
            text.as_bytes(),
            frame.bytes.clone().into(),
            line.saturating_sub(1) as usize,
            column.saturating_sub(1) as usize,
            text.lines().count(),
        )))
    }
}

impl Diagnostic for Snippets {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}

impl fmt::Display for Snippets {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Snippets {}
