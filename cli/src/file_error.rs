//! A fault at a place in a manifest, lock file or configuration file.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use deadline_core::{FileId, SourceFile, Sources, Span, Unreadable};
use serde::de::DeserializeOwned;

use crate::disk;

/// A TOML file, kept so that errors can point into it.
#[derive(Debug, Clone, Default)]
pub struct TomlFile {
    pub path: PathBuf,
    pub text: String,
}

impl TomlFile {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let file = |text| Self { path: path.to_owned(), text };
        disk::read_text(path)
            .map(file)
            .map_err(|error| file(String::new()).error(0..0, format!("cannot read the file: {error}")))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        toml::from_str(&self.text).map_err(|error| self.syntax_error(&error))
    }

    pub fn syntax_error(&self, error: &toml::de::Error) -> FileError {
        self.error(error.span().unwrap_or_default(), error.message().trim().replace('\n', "; "))
    }

    pub fn error(&self, at: Range<usize>, message: impl Into<String>) -> FileError {
        FileError { file: self.clone(), at, message: message.into() }
    }
}

#[derive(Debug, Clone)]
pub struct FileError {
    pub file: TomlFile,
    /// In bytes.
    at: Range<usize>,
    pub message: String,
}

impl FileError {
    /// Makes a finding of it, for a fault that the rest of the run can do without.
    pub fn to_unreadable(&self, sources: &mut Sources) -> Unreadable {
        let known = sources.iter().find(|(_, source)| source.path == self.file.path).map(|(id, _)| id);
        let file = known
            .unwrap_or_else(|| sources.add(SourceFile::new(self.file.path.clone(), self.file.text.clone())));
        Unreadable { span: self.span(file), reason: self.message.clone() }
    }

    fn span(&self, file: FileId) -> Span {
        crate::syntax::span_of(file, &self.file.text, self.at.clone())
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Span { line, column, .. } = self.span(FileId::default());
        write!(formatter, "{}:{line}:{column}: {}", disk::display(&self.file.path), self.message)
    }
}

impl std::error::Error for FileError {}
