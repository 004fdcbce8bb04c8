//! What the model says besides findings.

pub mod statistics;
