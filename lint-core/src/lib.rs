//! From Rust source to a model of its waits.

mod source;
pub mod workspace;

pub use source::{FileId, SourceFile, Sources, Span, Unreadable};
