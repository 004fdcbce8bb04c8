//! The commands, one a file.

pub mod baseline;
pub mod budget;
pub mod check;
pub mod completions;
pub mod explain;
pub mod rules;
