//! The parts of `Cargo.toml` that matter here. All other keys are ignored.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::disk;
use crate::file_error::{FileError, TomlFile};

pub const MANIFEST_NAME: &str = "Cargo.toml";

/// Reads each manifest once, however many ways lead to it.
#[derive(Default)]
pub struct Manifests {
    by_folder: Mutex<FxHashMap<PathBuf, Result<Arc<Manifest>, FileError>>>,
}

impl Manifests {
    pub fn get(&self, folder: &Path) -> Result<Arc<Manifest>, FileError> {
        let cache = || self.by_folder.lock().expect("nothing panics under the lock");
        let cached = cache().get(folder).cloned();
        cached.unwrap_or_else(|| {
            let manifest = Manifest::read(folder).map(Arc::new);
            cache().insert(folder.to_owned(), manifest.clone());
            manifest
        })
    }
}

pub fn has_manifest(folder: &Path) -> bool {
    folder.join(MANIFEST_NAME).is_file()
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Manifest {
    #[serde(skip)]
    pub file: TomlFile,
    #[serde(alias = "project")]
    pub package: Option<PackageTable>,
    pub workspace: Option<WorkspaceTable>,
    pub lib: Option<TargetTable>,
    #[serde(default)]
    pub bin: Vec<TargetTable>,
    #[serde(default)]
    pub example: Vec<TargetTable>,
    #[serde(default)]
    pub test: Vec<TargetTable>,
    #[serde(default)]
    pub bench: Vec<TargetTable>,
    #[serde(default)]
    dependencies: DependencyTable,
    #[serde(default, alias = "dev_dependencies")]
    dev_dependencies: DependencyTable,
    #[serde(default, alias = "build_dependencies")]
    build_dependencies: DependencyTable,
    #[serde(default)]
    target: BTreeMap<String, PlatformTable>,
    /// By the registry or repository that is patched.
    #[serde(default)]
    pub patch: BTreeMap<String, DependencyTable>,
}

impl Manifest {
    fn read(folder: &Path) -> Result<Self, FileError> {
        let file = TomlFile::read(&folder.join(MANIFEST_NAME))?;
        let manifest: Self = file.parse()?;
        if manifest.package.is_none() && manifest.workspace.is_none() {
            return Err(file.error(0..0, "the manifest has neither `[package]` nor `[workspace]`"));
        }
        Ok(Self { file, ..manifest })
    }

    pub fn folder(&self) -> &Path {
        disk::folder_of(&self.file.path)
    }

    /// The dependencies for every platform. Those of tests and build scripts come last.
    pub fn dependencies(
        &self,
        all_targets: bool,
    ) -> impl Iterator<Item = (&Spanned<String>, &DependencyEntry)> {
        let platforms = || self.target.values();
        let normal = std::iter::once(&self.dependencies).chain(platforms().map(|it| &it.dependencies));
        let others = [&self.dev_dependencies, &self.build_dependencies]
            .into_iter()
            .chain(platforms().flat_map(|it| [&it.dev_dependencies, &it.build_dependencies]));
        normal.chain(others.filter(move |_| all_targets)).flatten()
    }

    pub fn dev_dependency_names(&self) -> impl Iterator<Item = &str> {
        self.dev_dependencies.keys().map(|key| key.get_ref().as_str())
    }

    /// Which of `workspace` and `package` have a `metadata.deadline` table.
    pub fn configured_sections(&self) -> impl Iterator<Item = &'static str> {
        let workspace = self.workspace.as_ref().and_then(|it| it.metadata.as_ref());
        let package = self.package.as_ref().and_then(|it| it.metadata.as_ref());
        [("workspace", workspace), ("package", package)]
            .into_iter()
            .filter_map(|(section, metadata)| metadata?.get("deadline").map(|_| section))
    }
}

#[derive(Deserialize)]
pub struct PackageTable {
    pub name: String,
    /// The way to the workspace's root, when that is not a folder above.
    pub workspace: Option<PathBuf>,
    pub build: Option<Value>,
    pub autolib: Option<bool>,
    pub autobins: Option<bool>,
    pub autoexamples: Option<bool>,
    pub autotests: Option<bool>,
    pub autobenches: Option<bool>,
    version: Option<Value>,
    edition: Option<Value>,
    publish: Option<Value>,
    description: Option<Value>,
    metadata: Option<Value>,
}

impl PackageTable {
    pub fn version(&self, root: &Manifest) -> Option<semver::Version> {
        inherited(&self.version, "version", root)?.as_str()?.parse().ok()
    }

    pub fn is_edition_2015(&self, root: &Manifest) -> bool {
        self.edition.is_none()
            || inherited(&self.edition, "edition", root).and_then(Value::as_str) == Some("2015")
    }

    pub fn is_published(&self, root: &Manifest) -> bool {
        match inherited(&self.publish, "publish", root) {
            Some(Value::Boolean(is_published)) => *is_published,
            Some(Value::Array(registries)) => !registries.is_empty(),
            // crates.io takes no package without one.
            _ => self.description.is_some(),
        }
    }
}

/// A package's value, or the workspace's for `key.workspace = true`.
fn inherited<'a>(own: &'a Option<Value>, key: &str, root: &'a Manifest) -> Option<&'a Value> {
    match own.as_ref()? {
        Value::Table(_) => root.workspace.as_ref()?.package.get(key),
        value => Some(value),
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WorkspaceTable {
    pub members: Vec<Spanned<String>>,
    pub exclude: Vec<PathBuf>,
    pub dependencies: DependencyTable,
    package: toml::Table,
    metadata: Option<Value>,
}

#[derive(Deserialize)]
pub struct TargetTable {
    pub name: Option<String>,
    pub path: Option<PathBuf>,
    pub harness: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct PlatformTable {
    dependencies: DependencyTable,
    #[serde(alias = "dev_dependencies")]
    dev_dependencies: DependencyTable,
    #[serde(alias = "build_dependencies")]
    build_dependencies: DependencyTable,
}

pub type DependencyTable = BTreeMap<Spanned<String>, DependencyEntry>;

#[derive(Default, Deserialize)]
#[serde(from = "WrittenDependency")]
pub struct DependencyEntry(pub DependencyKeys);

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct DependencyKeys {
    pub version: Option<String>,
    pub path: Option<PathBuf>,
    pub git: Option<String>,
    pub package: Option<String>,
    pub workspace: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a version such as \"1.2\" or a table such as { version = \"1.2\" }")]
enum WrittenDependency {
    Version(String),
    Table(DependencyKeys),
}

impl From<WrittenDependency> for DependencyEntry {
    fn from(written: WrittenDependency) -> Self {
        Self(match written {
            WrittenDependency::Version(version) => {
                DependencyKeys { version: Some(version), ..Default::default() }
            }
            WrittenDependency::Table(keys) => keys,
        })
    }
}
