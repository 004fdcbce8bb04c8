//! The Rust code on disk that an analysis did not read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use deadline_core::Sources;
use deadline_core::workspace::Package;
use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::discovery::is_skipped;
use super::has_manifest;
use crate::disk;

/// What only `--all-targets` reads.
const OTHER_TARGETS: [&str; 4] = ["tests", "examples", "benches", "build.rs"];

#[derive(Default)]
pub struct Unreached {
    /// The folders of the manifests that are in no analysed workspace.
    pub packages: Vec<PathBuf>,
    /// The `.rs` files that are no module of any target.
    pub files: Vec<PathBuf>,
}

impl Unreached {
    pub fn below(roots: &[PathBuf], packages: &[Package], read: &Sources, all_targets: bool) -> Result<Self> {
        let read: FxHashSet<&Path> = read.iter().map(|(_, file)| file.path.as_path()).collect();
        let packages: FxHashSet<&Path> = packages.iter().map(|package| package.folder.as_path()).collect();
        let is_other_target = |path: &Path| {
            packages.contains(disk::folder_of(path)) && OTHER_TARGETS.iter().any(|name| path.ends_with(name))
        };
        let mut unreached = Self::default();
        for root in roots {
            let mut entries = WalkDir::new(root).min_depth(1).into_iter().filter_entry(|entry| {
                if is_other_target(entry.path()) { all_targets } else { !is_skipped(entry) }
            });
            while let Some(entry) = entries.next() {
                let entry = entry.with_context(|| format!("cannot search {}", disk::display(root)))?;
                let path = entry.path();
                if entry.file_type().is_dir() && has_manifest(path) && !packages.contains(path) {
                    entries.skip_current_dir();
                    unreached.packages.extend(roots.iter().all(|it| it != path).then(|| path.to_owned()));
                } else if path.extension().is_some_and(|it| it == "rs") && !read.contains(path) {
                    unreached.files.push(path.to_owned());
                }
            }
        }
        Ok(unreached)
    }
}
