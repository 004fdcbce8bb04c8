//! What the model says besides findings.

pub mod budget;
pub mod explanation;
mod hops;
pub mod statistics;
mod surroundings;
