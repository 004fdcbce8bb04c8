//! Runs the binary as a user would. One test binary keeps linking short.

mod baseline;
mod budget;
mod budget_page;
mod command_line;
mod configuration;
mod declarations;
mod explain;
mod fixes;
mod fixtures;
mod formats;
mod loading;
mod manual;
mod properties;
mod robustness;
mod sandbox;
mod snapshots;
mod statistics;
mod suppressions;
