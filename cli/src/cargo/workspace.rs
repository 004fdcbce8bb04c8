//! One Cargo workspace: its root and its members.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use semver::VersionReq;
use toml::Spanned;

use super::lock_file::LockFile;
use super::manifest::{DependencyEntry, MANIFEST_NAME, Manifest, Manifests, WorkspaceTable, has_manifest};
use crate::disk;
use crate::file_error::FileError;

/// A workspace, or a package that is in none.
pub struct CargoWorkspace {
    pub root: Arc<Manifest>,
    pub members: Vec<Arc<Manifest>>,
    /// What could not be read. The other members are still there.
    pub errors: Vec<FileError>,
    pub(super) lock_file: LockFile,
    /// Where `workspace = true` leads. It is not `root` for a package that its workspace omits.
    pub(super) inherits_from: Arc<Manifest>,
}

impl CargoWorkspace {
    /// The workspace of the manifest in a folder.
    pub(super) fn around(folder: &Path, manifests: &Manifests) -> Result<Self, FileError> {
        let Some(root) = root_above(folder, manifests)? else {
            let manifest = manifests.get(folder)?;
            return Ok(Self::load(manifest.clone(), manifest, manifests));
        };
        let workspace = Self::load(root.clone(), root.clone(), manifests);
        if workspace.holds(folder) {
            Ok(workspace)
        } else {
            Ok(Self::load(manifests.get(folder)?, root, manifests))
        }
    }

    /// The folders of the root and of each member, readable or not.
    pub(super) fn folders(&self) -> impl Iterator<Item = &Path> {
        let broken = self.errors.iter().map(|error| disk::folder_of(&error.file.path));
        self.members.iter().chain([&self.root]).map(|manifest| manifest.folder()).chain(broken)
    }

    pub fn holds(&self, folder: &Path) -> bool {
        self.folders().any(|own| own == folder)
    }

    fn load(root: Arc<Manifest>, inherits_from: Arc<Manifest>, manifests: &Manifests) -> Self {
        let (lock_file, (members, mut errors)) =
            rayon::join(|| LockFile::read(root.folder()), || members(&root, manifests));
        let lock_file = lock_file.unwrap_or_else(|error| {
            errors.push(error);
            LockFile::default()
        });
        Self { root, members, errors, lock_file, inherits_from }
    }
}

/// The manifest with the `[workspace]` table that Cargo would use for a folder's package.
pub(super) fn root_above(folder: &Path, manifests: &Manifests) -> Result<Option<Arc<Manifest>>, FileError> {
    // A member's own fault is reported with its workspace.
    if let Ok(own) = manifests.get(folder) {
        if own.workspace.is_some() {
            return Ok(Some(own));
        }
        if let Some(way) = own.package.as_ref().and_then(|package| package.workspace.as_ref()) {
            return manifests.get(&disk::join(folder, way)).map(Some);
        }
    }
    for ancestor in folder.ancestors().skip(1).filter(|ancestor| has_manifest(ancestor)) {
        match manifests.get(ancestor) {
            Ok(manifest) => {
                if manifest.workspace.as_ref().is_some_and(|table| !excludes(table, ancestor, folder)) {
                    return Ok(Some(manifest));
                }
            }
            // It is either a member of a workspace further up, or the root itself.
            Err(error) => return root_above(ancestor, manifests)?.ok_or(error).map(Some),
        }
    }
    Ok(None)
}

fn excludes(table: &WorkspaceTable, root: &Path, folder: &Path) -> bool {
    table.exclude.iter().any(|excluded| folder.starts_with(disk::join(root, excluded)))
        && !table
            .members
            .iter()
            .any(|member| folder.starts_with(disk::join(root, member.get_ref())) && member.get_ref() != ".")
}

fn members(root: &Arc<Manifest>, manifests: &Manifests) -> (Vec<Arc<Manifest>>, Vec<FileError>) {
    let no_table = WorkspaceTable::default();
    let table = root.workspace.as_ref().unwrap_or(&no_table);
    let mut errors = Vec::new();
    let mut pending = vec![root.folder().to_owned()];
    for pattern in &table.members {
        match expand(pattern.get_ref(), root.folder()) {
            Ok(folders) => pending.extend(folders),
            Err(message) => errors.push(root.file.error(pattern.span(), message)),
        }
    }

    let mut members = Vec::new();
    let mut seen = BTreeSet::new();
    while !pending.is_empty() {
        pending.retain(|folder| {
            (folder == root.folder() || !excludes(table, root.folder(), folder))
                && seen.insert(folder.clone())
        });
        let read: Vec<_> = pending.par_drain(..).map(|folder| manifests.get(&folder)).collect();
        for manifest in read {
            match manifest {
                Ok(manifest) if manifest.package.is_some() => {
                    // A path dependency under the root is a member without being listed.
                    let entries = manifest.dependencies(true);
                    let folders = entries
                        .filter_map(|(key, entry)| Declared::new(key, entry, &manifest, root).ok()?.folder);
                    pending.extend(folders.filter(|it| {
                        it.starts_with(root.folder()) && !seen.contains(it) && has_manifest(it)
                    }));
                    members.push(manifest);
                }
                Ok(_) => {}
                Err(error) => errors.push(error),
            }
        }
    }
    members.sort_by(|a, b| a.folder().cmp(b.folder()));
    (members, errors)
}

/// The package folders that an entry of `members` names.
fn expand(pattern: &str, root: &Path) -> Result<Vec<PathBuf>, String> {
    let literal = disk::join(root, pattern);
    if has_manifest(&literal) {
        return Ok(vec![literal]);
    }
    if glob::Pattern::escape(pattern) == pattern {
        return Err(format!("the member `{pattern}` has no {MANIFEST_NAME}"));
    }
    let absolute = disk::join(Path::new(&glob::Pattern::escape(&root.to_string_lossy())), pattern);
    let matches =
        glob::glob(&absolute.to_string_lossy()).map_err(|error| format!("bad pattern: {}", error.msg))?;
    let folders: Vec<_> = matches.collect::<Result<_, _>>().map_err(|error| error.to_string())?;
    Ok(folders.into_iter().filter(|folder| has_manifest(folder)).collect())
}

/// A dependency as a manifest states it, after inheritance.
pub(super) struct Declared<'a> {
    pub package_name: &'a str,
    pub is_renamed: bool,
    pub is_from_git: bool,
    pub requirement: Option<VersionReq>,
    pub folder: Option<PathBuf>,
}

impl<'a> Declared<'a> {
    pub fn new(
        key: &'a Spanned<String>,
        DependencyEntry(own): &'a DependencyEntry,
        manifest: &'a Manifest,
        root: &'a Manifest,
    ) -> Result<Self, FileError> {
        let name = key.get_ref().as_str();
        let (keys, base) = if own.workspace {
            let shared = root.workspace.as_ref().and_then(|table| table.dependencies.get(name));
            let missing =
                || manifest.file.error(key.span(), format!("no `[workspace.dependencies]` has `{name}`"));
            (&shared.ok_or_else(missing)?.0, root.folder())
        } else {
            (own, manifest.folder())
        };
        Ok(Self {
            package_name: keys.package.as_deref().unwrap_or(name),
            is_renamed: keys.package.is_some(),
            is_from_git: keys.git.is_some(),
            requirement: keys.version.as_deref().and_then(|text| text.parse().ok()),
            folder: keys.path.as_ref().map(|path| disk::join(base, path)),
        })
    }
}
