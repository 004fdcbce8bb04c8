//! What one analysis covers: packages, with the configuration and the baseline that govern them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueHint};
use deadline_core::workspace::Workspace;
use deadline_core::{Analysis, Options};

use crate::baseline::BASELINE_NAME;
use crate::cargo::{self, Found, MANIFEST_NAME, has_manifest};
use crate::configuration::{CONFIGURATION_NAME, Configuration};
use crate::disk::{self, Disk};
use crate::file_error::FileError;
use crate::terminal;

#[derive(Args)]
#[command(next_help_heading = "What to read")]
pub struct ProjectArguments {
    /// Start from this Cargo.toml instead of the current folder
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub manifest_path: Option<PathBuf>,
    /// Read tests, examples, benches and build scripts too
    #[arg(long)]
    pub all_targets: bool,
}

impl ProjectArguments {
    /// The folder that the user is in, or asks to be in.
    pub fn start(&self) -> Result<PathBuf> {
        let Some(given) = &self.manifest_path else { return Ok(disk::current_folder().to_owned()) };
        let path = existing(given)?;
        if !path.is_file() || !path.ends_with(MANIFEST_NAME) {
            bail!("--manifest-path must name a {MANIFEST_NAME}, and `{}` is not one", given.display());
        }
        Ok(disk::folder_of(&path).to_owned())
    }
}

/// The absolute form of a path that the user gave. A file that is a link keeps its own name,
/// because that is how its package refers to it.
pub fn existing(path: &Path) -> Result<PathBuf> {
    let real = dunce::canonicalize(path).with_context(|| format!("cannot open `{}`", path.display()))?;
    Ok(match path.file_name() {
        Some(name) if real.is_file() => {
            disk::resolve_links(disk::folder_of(&disk::current_folder().join(path))).join(name)
        }
        _ => real,
    })
}

pub struct Project {
    /// The folder of the configuration and the baseline.
    pub home: PathBuf,
    pub configuration: Configuration,
    pub workspace: Workspace,
    /// How many of the first packages are members. The rest are read but not reported on.
    pub member_count: usize,
    /// The root folder of each Cargo workspace.
    pub roots: Vec<PathBuf>,
    pub options: Options,
    manifest_errors: Vec<FileError>,
}

impl Project {
    /// The projects that hold these absolute paths, or the starting folder if there are none.
    /// There are several only if workspaces bring their own configurations or baselines.
    pub fn load(arguments: &ProjectArguments, paths: &[PathBuf]) -> Result<Vec<Self>> {
        let start = arguments.start()?;
        let mut folders: Vec<&Path> = match arguments.manifest_path {
            None if !paths.is_empty() => paths.iter().map(|it| nearest_package(it)).collect(),
            _ => vec![&start],
        };
        folders.sort();
        folders.dedup();

        let mut by_home: BTreeMap<Option<PathBuf>, Vec<Found>> = BTreeMap::new();
        for folder in &folders {
            if by_home.values().flatten().flat_map(|it| &it.workspaces).any(|it| it.holds(folder)) {
                continue;
            }
            for found in cargo::discover(folder)? {
                let group = by_home.entry(home_of(&found, &start)).or_default();
                if group.iter().all(|earlier| earlier.folder != found.folder) {
                    group.push(found);
                }
            }
        }

        let mut projects = Vec::new();
        for (home, mut group) in by_home {
            let home = match (home, &group[..]) {
                // Workspaces that share a configuration are analysed together from wherever the run starts.
                (Some(home), [first, ..]) if home != first.folder && !folders.contains(&home.as_path()) => {
                    let mut others = cargo::find_below(&home)?;
                    others.retain(|it| home_of(it, &start).as_ref() == Some(&home));
                    group.retain(|it| others.iter().all(|other| other.folder != it.folder));
                    group.extend(others);
                    home
                }
                (Some(home), _) => home,
                (None, [only]) => only.folder.clone(),
                (None, _) => common_folder(&group, folders[0]),
            };
            projects.push(Self::new(home, group, arguments)?);
        }

        let mut packages = projects.iter().flat_map(|project| &project.workspace.packages);
        if packages.all(|package| package.targets.is_empty()) {
            return Err(match projects.iter().flat_map(|project| &project.manifest_errors).next() {
                Some(cause) => cause.clone().into(),
                None => anyhow::anyhow!("no Rust code found: no package has a library or a binary"),
            });
        }
        Ok(projects)
    }

    fn new(home: PathBuf, group: Vec<Found>, arguments: &ProjectArguments) -> Result<Self> {
        let (mut workspaces, mut manifest_errors) = (Vec::new(), Vec::new());
        for found in group {
            workspaces.extend(found.workspaces);
            manifest_errors.extend(found.errors);
        }
        let (configuration, knowledge) = Configuration::load(&home, &workspaces)?;
        let all_targets = arguments.all_targets || configuration.all_targets;
        let packages = cargo::describe(&workspaces, all_targets);
        manifest_errors.extend(packages.errors);
        Ok(Self {
            home,
            configuration,
            workspace: packages.workspace,
            member_count: packages.member_count,
            roots: workspaces.iter().map(|workspace| workspace.root.folder().to_owned()).collect(),
            options: Options { all_targets, knowledge },
            manifest_errors,
        })
    }

    pub fn analyse(&self) -> Result<Analysis> {
        let analyse = || deadline_core::analyse(&self.workspace, &Disk, &self.options);
        let mut analysis = terminal::with_progress("Analysing", analyse);
        for error in &self.manifest_errors {
            analysis.unreadable.push(error.to_unreadable(&mut analysis.sources));
        }
        if let Some(unmatched) = analysis.unmatched.first() {
            // The declared item may be in the unreadable code, which is then the fault to show.
            let error = self.configuration.file.error(unmatched.at.clone(), &unmatched.message);
            let Some(unreadable) = analysis.unreadable.first() else { return Err(error.into()) };
            let (file, line) =
                (disk::display(&analysis.sources[unreadable.span.file].path), unreadable.span.line);
            bail!("{error} (it may be in code that cannot be read: {file}:{line}: {})", unreadable.reason);
        }
        Ok(analysis)
    }

    /// The index of the innermost package around a file.
    pub fn package_of(&self, file: &Path) -> Option<usize> {
        let packages = self.workspace.packages.iter().enumerate();
        let around = packages.filter(|(_, package)| file.starts_with(&package.folder));
        around.max_by_key(|(_, package)| package.folder.as_os_str().len()).map(|(index, _)| index)
    }
}

/// The folder of the manifest nearest to a path, or else the path's own folder.
pub fn nearest_package(path: &Path) -> &Path {
    let package = path.ancestors().find(|ancestor| has_manifest(ancestor));
    package.unwrap_or(if path.is_dir() { path } else { disk::folder_of(path) })
}

/// The nearest folder with a configuration or a baseline for a workspace. The search stays in the
/// repository (or else below the start), and does not enter another workspace.
fn home_of(found: &Found, start: &Path) -> Option<PathBuf> {
    let root = found.workspaces.first().map(|workspace| &workspace.root);
    if root.is_some_and(|root| root.folder() == found.folder && root.configured_sections().next().is_some()) {
        return Some(found.folder.clone());
    }
    let ceiling = disk::repository_of(&found.folder).unwrap_or(start);
    let above = found.folder.ancestors().skip(1);
    let above = above.take_while(|it| it.starts_with(ceiling) && !has_manifest(it));
    let mut candidates = std::iter::once(found.folder.as_path()).chain(above);
    candidates
        .find(|it| it.join(CONFIGURATION_NAME).exists() || it.join(BASELINE_NAME).exists())
        .map(Path::to_owned)
}

fn common_folder(group: &[Found], start: &Path) -> PathBuf {
    let holds_all = |folder: &&Path| group.iter().all(|found| found.folder.starts_with(folder));
    start.ancestors().find(holds_all).unwrap_or(start).to_owned()
}
