//! From a model of waits to findings.
//!
//! `graph` answers the questions that several rules share. Each file in `rules` holds one rule:
//! its id, its level, its page and its check.

mod context;
mod finding;
mod graph;
mod intent;
mod merge;
pub mod report;
mod rules;
mod words;

pub use context::{Context, Settings};
pub use finding::{Edit, Finding, Fix, Label, Level, Site};
pub use report::statistics::Statistics;
pub use rules::{RULES, Rule, rule};
