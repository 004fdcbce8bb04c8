//! Runs the binary as a user would. One test binary keeps linking short.

mod baseline;
mod command_line;
mod configuration;
mod fixes;
mod fixtures;
mod formats;
mod loading;
mod properties;
mod robustness;
mod sandbox;
mod snapshots;
mod suppressions;
