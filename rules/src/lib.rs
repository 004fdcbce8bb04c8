//! From a model of waits to findings.

mod finding;

pub use finding::{Edit, Finding, Fix, Label, Level, Site};
