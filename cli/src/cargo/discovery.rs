//! Finds the workspaces that a folder stands for.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use walkdir::{DirEntry, WalkDir};

use super::manifest::{MANIFEST_NAME, Manifests, has_manifest};
use super::workspace::CargoWorkspace;
use crate::disk;
use crate::file_error::FileError;

/// A workspace, and those that a search found inside its folder.
pub struct Found {
    pub folder: PathBuf,
    pub workspaces: Vec<CargoWorkspace>,
    /// Root manifests that could not be read.
    pub errors: Vec<FileError>,
}

/// The workspace around a folder, or else every workspace below it.
pub fn discover(start: &Path) -> Result<Vec<Found>> {
    if let Some(folder) = start.ancestors().find(|ancestor| has_manifest(ancestor)) {
        let workspace = CargoWorkspace::around(folder, &Manifests::default())?;
        let folder = workspace.root.folder().to_owned();
        return Ok(vec![Found { folder, workspaces: vec![workspace], errors: Vec::new() }]);
    }
    let found = find_below(start)?;
    if found.is_empty() {
        bail!("no Rust code found: there is no {MANIFEST_NAME} in, above or below {}", start.display());
    }
    Ok(found)
}

pub fn find_below(start: &Path) -> Result<Vec<Found>> {
    let mut folders = Vec::new();
    for entry in WalkDir::new(start).min_depth(1).into_iter().filter_entry(|entry| !is_skipped(entry)) {
        let entry = entry.with_context(|| format!("cannot search {}", disk::display(start)))?;
        if entry.file_name() == MANIFEST_NAME {
            folders.push(disk::folder_of(entry.path()).to_owned());
        }
    }
    // A folder sorts directly before its contents.
    folders.sort();
    let manifests = Manifests::default();
    folders.par_iter().for_each(|folder| drop(manifests.get(folder)));

    let mut found: Vec<Found> = Vec::new();
    let mut claimed = FxHashSet::default();
    for folder in folders {
        if claimed.contains(&folder) {
            continue;
        }
        let workspace = CargoWorkspace::around(&folder, &manifests);
        let root = workspace.as_ref().map_or(folder.as_path(), |it| it.root.folder()).to_owned();
        if found.last().is_none_or(|outer| !root.starts_with(&outer.folder)) {
            found.push(Found { folder: root, workspaces: Vec::new(), errors: Vec::new() });
        }
        let outer = found.last_mut().expect("one was just added");
        match workspace {
            Ok(workspace) => {
                claimed.extend(workspace.folders().map(Path::to_owned));
                outer.workspaces.push(workspace);
            }
            Err(error) if outer.errors.iter().all(|it| it.file.path != error.file.path) => {
                outer.errors.push(error)
            }
            Err(_) => {}
        }
    }
    Ok(found)
}

/// Folders whose manifests are not the user's own code. A workspace may still list one as a member.
pub(super) fn is_skipped(entry: &DirEntry) -> bool {
    let has = |name| entry.path().join(name).exists();
    entry.file_type().is_dir()
        && (entry.is_hidden()
            || entry.file_name() == "node_modules"
            // Cargo's build folders, and what `cargo vendor` copies.
            || has("CACHEDIR.TAG")
            || has(".cargo-checksum.json")
            // A package's test data, which is often broken on purpose.
            || (entry.file_name() == "tests" && has_manifest(disk::folder_of(entry.path()))))
}
