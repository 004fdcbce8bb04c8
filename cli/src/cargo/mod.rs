//! Cargo workspaces, read without Cargo.

mod discovery;
mod lock_file;
mod manifest;
mod packages;
mod targets;
mod test_support;
mod unreached;
mod workspace;

pub use discovery::{Found, discover, find_below};
pub use manifest::{MANIFEST_NAME, Manifest, has_manifest};
pub use packages::describe;
pub use test_support::{Asked, drop_test_support};
pub use unreached::Unreached;
pub use workspace::CargoWorkspace;
