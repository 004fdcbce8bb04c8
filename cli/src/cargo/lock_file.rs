//! Which version of a library each package uses.

use std::collections::BTreeMap;
use std::path::Path;

use semver::{Op, Version, VersionReq};
use serde::Deserialize;

use crate::file_error::{FileError, TomlFile};

/// Empty when the workspace has no `Cargo.lock`.
#[derive(Default, Deserialize)]
pub struct LockFile {
    /// Sorted by name, then version.
    #[serde(default, rename = "package")]
    packages: Vec<LockedPackage>,
}

#[derive(Deserialize)]
struct LockedPackage {
    name: String,
    version: Version,
    /// Absent for a package that is given by path.
    source: Option<serde::de::IgnoredAny>,
    /// Each is `name`, `name version` or `name version (source)`, as short as is unambiguous.
    #[serde(default)]
    dependencies: Vec<String>,
}

impl LockFile {
    pub fn read(folder: &Path) -> Result<Self, FileError> {
        let path = folder.join("Cargo.lock");
        if !path.exists() {
            return Ok(Self::default());
        }
        let mut file: Self = TomlFile::read(&path)?.parse()?;
        file.packages.sort_by(|a, b| (&a.name, &a.version).cmp(&(&b.name, &b.version)));
        Ok(file)
    }

    pub fn newest_versions(&self) -> BTreeMap<String, Version> {
        self.packages.iter().map(|package| (package.name.clone(), package.version.clone())).collect()
    }

    /// The locked version of `user`'s dependency. If the lock file is absent or behind the
    /// manifest, the lowest version that the manifest allows.
    pub fn version(&self, user: &str, dependency: &str, requirement: Option<&VersionReq>) -> Option<Version> {
        let edges = self.named(user).iter().filter(|it| it.source.is_none()).flat_map(|it| &it.dependencies);
        let pinned: Vec<Version> = edges
            .filter_map(|edge| {
                edge.strip_prefix(dependency)?.strip_prefix(' ')?.split(' ').next()?.parse().ok()
            })
            .collect();
        let versions = self.named(dependency).iter().map(|package| &package.version);
        let allowed = versions.filter(|version| requirement.is_none_or(|it| it.matches(version)));
        allowed.max_by_key(|version| pinned.contains(version)).cloned().or_else(|| lowest(requirement?))
    }

    fn named(&self, name: &str) -> &[LockedPackage] {
        let rest = &self.packages[self.packages.partition_point(|package| package.name.as_str() < name)..];
        &rest[..rest.partition_point(|package| package.name == name)]
    }
}

/// `None` if there is no lower bound, as in `*`.
fn lowest(requirement: &VersionReq) -> Option<Version> {
    let bounds = requirement.comparators.iter().filter(|it| !matches!(it.op, Op::Less | Op::LessEq));
    let versions = bounds.map(|bound| match (bound.op, bound.minor, bound.patch) {
        (Op::Greater, None, _) => Version::new(bound.major.saturating_add(1), 0, 0),
        (Op::Greater, Some(minor), None) => Version::new(bound.major, minor.saturating_add(1), 0),
        (Op::Greater, Some(minor), Some(patch)) => Version::new(bound.major, minor, patch.saturating_add(1)),
        (_, minor, patch) => Version {
            pre: bound.pre.clone(),
            ..Version::new(bound.major, minor.unwrap_or(0), patch.unwrap_or(0))
        },
    });
    versions.max()
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOCKED: &str = r#"package = [
        { name = "new-user", version = "0.1.0", dependencies = ["redis 1.2.0"] },
        { name = "old-user", version = "0.1.0", dependencies = ["redis 0.32.7 (registry+index)"] },
        { name = "redis", version = "0.32.7", source = "registry+index" },
        { name = "redis", version = "1.2.0", source = "registry+index" },
    ]"#;

    fn version(lock_file: &str, user: &str, requirement: &str) -> Option<String> {
        let lock_file: LockFile = toml::from_str(lock_file).unwrap();
        lock_file.version(user, "redis", Some(&requirement.parse().unwrap())).map(|it| it.to_string())
    }

    #[test]
    fn each_package_has_its_own_locked_version() {
        assert_eq!(version(LOCKED, "old-user", ">=0.30").unwrap(), "0.32.7");
        assert_eq!(version(LOCKED, "new-user", ">=0.30").unwrap(), "1.2.0");
    }

    #[test]
    fn the_manifest_decides_when_the_lock_file_is_behind_or_absent() {
        assert_eq!(version(LOCKED, "old-user", "2.1").unwrap(), "2.1.0");
        assert_eq!(version("", "old-user", ">0.31, <2").unwrap(), "0.32.0");
        assert_eq!(version("", "old-user", "*"), None);
    }
}
