//! Source files and places in them.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::OnceLock;

/// An index into [`Sources`]. The same input gives the same numbering.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

/// A stretch of one line, such as a method's name or a keyword.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    /// Counts from 1.
    pub line: u32,
    /// Counts characters from 1. A byte-order mark is not counted.
    pub column: u32,
    /// In characters.
    pub length: u32,
}

impl Span {
    /// The first column past the span.
    pub fn end_column(self) -> u32 {
        self.column + self.length
    }
}

#[derive(Debug)]
pub struct SourceFile {
    /// Absolute, with no `.` or `..` in it.
    pub path: PathBuf,
    /// The text without its byte-order mark. Empty if the file could not be read.
    pub text: String,
    is_ascii: bool,
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub fn new(path: PathBuf, mut text: String) -> Self {
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Self { path, is_ascii: text.is_ascii(), text, line_starts: OnceLock::new() }
    }

    /// The bytes of a line, without its line end. Empty for a line past the last.
    pub fn line_range(&self, line: u32) -> Range<usize> {
        let starts = self.line_starts.get_or_init(|| {
            let after_newlines = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1);
            std::iter::once(0).chain(after_newlines).collect()
        });
        let start_of = |index: usize| starts.get(index).copied().unwrap_or(self.text.len());
        let start = start_of(line.saturating_sub(1) as usize);
        let content = self.text[start..start_of(line as usize)].trim_end_matches(['\r', '\n']);
        start..start + content.len()
    }

    pub fn line(&self, line: u32) -> &str {
        &self.text[self.line_range(line)]
    }

    /// The bytes that a span covers, clamped to its line.
    pub fn byte_range(&self, span: Span) -> Range<usize> {
        let line = self.line_range(span.line);
        let offset_of = |column: u32| {
            if self.is_ascii {
                return line.end.min(line.start + column.saturating_sub(1) as usize);
            }
            let mut characters = self.text[line.clone()].char_indices();
            characters.nth(column.saturating_sub(1) as usize).map_or(line.end, |(at, _)| line.start + at)
        };
        offset_of(span.column)..offset_of(span.end_column())
    }
}

/// Every file that the analysis read.
#[derive(Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
}

impl Sources {
    pub fn add(&mut self, file: SourceFile) -> FileId {
        self.files.push(file);
        FileId(self.files.len() as u32 - 1)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (FileId, &SourceFile)> {
        self.files.iter().enumerate().map(|(index, file)| (FileId(index as u32), file))
    }

    /// The text under a span.
    pub fn text(&self, span: Span) -> &str {
        let file = &self[span.file];
        &file.text[file.byte_range(span)]
    }
}

impl std::ops::Index<FileId> for Sources {
    type Output = SourceFile;

    fn index(&self, file: FileId) -> &SourceFile {
        &self.files[file.0 as usize]
    }
}

/// Code that could not be read, and why.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unreadable {
    pub span: Span,
    pub reason: String,
}
