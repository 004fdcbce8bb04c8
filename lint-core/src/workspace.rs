//! The input of an analysis: packages as Cargo describes them, and a way to read their files.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use semver::Version;

/// Every package to analyse. They may come from several Cargo workspaces.
#[derive(Debug, Default)]
pub struct Workspace {
    pub packages: Vec<Package>,
}

#[derive(Debug)]
pub struct Package {
    pub name: String,
    /// The folder that holds the manifest, as an absolute path.
    pub folder: PathBuf,
    /// In the 2015 edition, imports start at the crate root.
    pub is_edition_2015: bool,
    /// False for `publish = false`, and for a package with no description.
    pub is_published: bool,
    /// The tests of another package depend on it.
    pub is_dev_dependency: bool,
    /// Only the targets to analyse.
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
    /// The newest version of each package in `Cargo.lock`, for a library that is used through
    /// another's re-export.
    pub locked: Arc<BTreeMap<String, Version>>,
}

#[derive(Debug)]
pub struct Target {
    /// The crate's name, with underscores.
    pub name: String,
    pub kind: TargetKind,
    /// The crate's root file, as an absolute path.
    pub root: PathBuf,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TargetKind {
    Library,
    /// A binary, an example or a build script: it starts at `main`.
    Binary,
    /// A test or a bench: it starts at each test function.
    Test,
}

#[derive(Debug)]
pub struct Dependency {
    /// The name that source code uses, with underscores.
    pub import_name: String,
    /// The name in the registry, as written there.
    pub package_name: String,
    /// From `Cargo.lock`, or else the lowest that the manifest allows.
    pub version: Option<Version>,
    /// The index in [`Workspace::packages`], for a path dependency.
    pub local: Option<usize>,
}

/// The only way in which the analysis reaches a disk.
pub trait FileSystem: Sync {
    /// The text of a file. `NotFound` tells a missing module from an unreadable one.
    fn read(&self, path: &Path) -> io::Result<String>;
}
