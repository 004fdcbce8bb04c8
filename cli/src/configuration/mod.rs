//! `deadline.toml`, or the same keys under `metadata.deadline` in a manifest.

mod keys;
mod policy;
mod values;

use std::path::Path;
use std::time::Duration;

use deadline_core::Knowledge;
use deadline_rules::Settings;

use crate::cargo::{CargoWorkspace, Manifest};
use crate::disk;
use crate::file_error::{FileError, TomlFile};
use keys::Written;
use policy::{Policies, Policy};
pub use values::{FailOn, RuleLevel, parse_duration};

pub const CONFIGURATION_NAME: &str = "deadline.toml";

#[derive(Default)]
pub struct Configuration {
    /// The file that the declarations' positions refer to.
    pub file: TomlFile,
    pub policies: Policies,
    pub settings: Settings,
    pub all_targets: bool,
    pub fail_on: Option<FailOn>,
    pub fix_timeout: Option<Duration>,
}

impl Configuration {
    pub fn load(home: &Path, workspaces: &[CargoWorkspace]) -> Result<(Self, Knowledge), FileError> {
        let manifests =
            workspaces.iter().flat_map(|workspace| workspace.members.iter().chain([&workspace.root]));
        let mut others: Vec<&Manifest> = manifests.map(|manifest| &**manifest).collect();
        others.sort_by_key(|manifest| manifest.folder());
        others.dedup_by_key(|manifest| manifest.folder());
        let at_home = others.iter().position(|it| it.folder() == home).map(|index| others.remove(index));

        let mut configuration = Self::default();
        let mut knowledge = Knowledge::default();
        if let Some(mut written) = written_in(home, at_home)? {
            configuration.policies.workspace = Policy::new(&written)?;
            knowledge = written.take_knowledge()?;
            let keys = written.keys;
            if let Some(limit) = keys.max_timeout {
                configuration.settings.max_timeout = limit.0;
            }
            configuration.all_targets = keys.all_targets;
            configuration.fail_on = keys.fail_on;
            configuration.fix_timeout = keys.fix_timeout.map(|timeout| timeout.0);
            configuration.file = written.file;
        }
        for member in others {
            if let Some(written) = written_in(member.folder(), Some(member))? {
                written.require_only_policy(home)?;
                configuration.policies.members.push(Policy::new(&written)?);
            }
        }
        Ok((configuration, knowledge))
    }
}

/// A folder's configuration. Two of them are an error, since one would go unread.
fn written_in(folder: &Path, manifest: Option<&Manifest>) -> Result<Option<Written>, FileError> {
    let mut found = Vec::new();
    let path = folder.join(CONFIGURATION_NAME);
    if path.symlink_metadata().is_ok() {
        found.push(Written::parse(TomlFile::read(&path)?, &[])?);
    }
    if let Some(manifest) = manifest {
        for section in manifest.configured_sections() {
            found.push(Written::parse(manifest.file.clone(), &[section, "metadata", "deadline"])?);
        }
    }
    if let [first, second, ..] = &found[..] {
        let message =
            format!("there is a configuration in {} already; keep only one", disk::display(&first.file.path));
        return Err(second.file.error(second.at.clone(), message));
    }
    Ok(found.pop())
}
