//! The analysed files, with their names and tokens worked out on first use.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use deadline_core::{FileId, Sources, Span, Unreadable};

use crate::syntax::Tokens;
use crate::{disk, terminal};

pub struct Files<'a> {
    pub sources: &'a Sources,
    /// The root of the repository, or else the current folder.
    repository: PathBuf,
    derived: Vec<Derived>,
}

#[derive(Default)]
struct Derived {
    name: OnceLock<String>,
    name_in_repository: OnceLock<String>,
    tokens: OnceLock<Tokens>,
}

impl<'a> Files<'a> {
    pub fn new(sources: &'a Sources, home: &Path) -> Self {
        let repository = disk::repository_of(home).unwrap_or(disk::current_folder()).to_owned();
        Self { sources, repository, derived: sources.iter().map(|_| Derived::default()).collect() }
    }

    pub fn path(&self, file: FileId) -> &'a Path {
        &self.sources[file].path
    }

    /// Relative to the current folder.
    pub fn name(&self, file: FileId) -> &str {
        self.derived[file.0 as usize].name.get_or_init(|| disk::display(self.path(file)))
    }

    /// As a code host knows the file.
    pub fn name_in_repository(&self, file: FileId) -> &str {
        let name = || disk::relative(&disk::resolve_links(self.path(file)), &self.repository);
        self.derived[file.0 as usize].name_in_repository.get_or_init(name)
    }

    /// `file:line:column`.
    pub fn place(&self, span: Span) -> String {
        format!("{}:{}:{}", self.name(span.file), span.line, span.column)
    }

    /// For the commands that report no findings, whose answers may rest on what is missing.
    pub fn warn_of(&self, unreadable: &[Unreadable]) {
        for Unreadable { span, reason } in unreadable {
            terminal::say(&format!("warning: {}: this code is left out: {reason}", self.place(*span)));
        }
    }

    pub fn tokens(&self, file: FileId) -> &Tokens {
        self.derived[file.0 as usize].tokens.get_or_init(|| Tokens::new(&self.sources[file].text))
    }

    /// The tokens of a span's file, and the index of the span's first.
    pub fn token_at(&self, span: Span) -> (&Tokens, usize) {
        let tokens = self.tokens(span.file);
        (tokens, tokens.index_at(self.start_of(span)))
    }

    /// In bytes.
    pub fn start_of(&self, span: Span) -> usize {
        self.sources[span.file].byte_range(span).start
    }
}
