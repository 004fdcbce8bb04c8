//! The commands, one a file.

pub mod baseline;
pub mod check;
pub mod completions;
pub mod explain;
pub mod rules;
