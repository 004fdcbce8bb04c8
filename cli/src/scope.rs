//! Which files the report is about. The analysis always covers the whole workspace.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::{Args, ValueHint};
use deadline_core::Analysis;
use deadline_core::workspace::Package;

use crate::cargo::{self, has_manifest};
use crate::project::{self, Project, ProjectArguments};
use crate::{disk, wording};

#[derive(Args, Default)]
#[command(next_help_heading = "What to report on")]
pub struct ScopeArguments {
    /// Report only on these files and folders
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Report only on this package; may be repeated
    #[arg(short, long = "package", value_name = "NAME", value_delimiter = ',')]
    packages: Vec<String>,
    /// Report on every member, even from inside one
    #[arg(long, conflicts_with = "packages")]
    workspace: bool,
}

/// A file is in scope if it passes both tests.
pub struct Scope {
    /// Empty for any path.
    paths: Vec<PathBuf>,
    packages: Packages,
}

enum Packages {
    Any,
    /// The members of the workspaces around or below this folder.
    Members(PathBuf),
    Named(Vec<String>),
    /// The member that the run starts in.
    At(PathBuf),
}

impl Scope {
    /// Loads the projects that the arguments point to.
    pub fn load(arguments: &ScopeArguments, project: &ProjectArguments) -> Result<(Self, Vec<Project>)> {
        let paths = arguments.paths.iter().map(|path| project::existing(path)).collect::<Result<Vec<_>>>()?;
        let mut projects = Project::load(project, &paths)?;

        let names = || projects.iter().flat_map(|it| &it.workspace.packages).map(|it| it.name.as_str());
        if let Some(name) = arguments.packages.iter().find(|name| names().all(|known| known != *name)) {
            bail!(wording::unknown("package", name, names()));
        }
        let start = project.start()?;
        let here = project::nearest_package(&start).to_owned();
        let root = projects.iter().flat_map(|it| &it.roots).filter(|root| here.starts_with(root)).max();
        let packages = match root {
            _ if !arguments.packages.is_empty() => Packages::Named(arguments.packages.clone()),
            _ if !paths.is_empty() => Packages::Any,
            Some(root) if arguments.workspace || *root == here => Packages::Members(root.clone()),
            _ if arguments.workspace || !has_manifest(&here) => Packages::Members(here),
            _ => Packages::At(here),
        };
        let is_package = |package: &Package| match &packages {
            Packages::Named(names) => names.contains(&package.name),
            Packages::At(folder) => package.folder == *folder,
            Packages::Any | Packages::Members(_) => false,
        };
        let asked = cargo::Asked { paths: &paths, is_package: &is_package };
        for project in projects.iter_mut().filter(|it| !it.options.all_targets) {
            let root =
                if let Packages::Members(root) = &packages { Some(root) } else { project.roots.iter().min() };
            root.inspect(|root| cargo::drop_test_support(&mut project.workspace.packages, root, &asked));
        }
        Ok((Self { paths, packages }, projects))
    }

    pub fn contains(&self, project: &Project, file: &Path) -> bool {
        let owner = || project.package_of(file).map(|index| (index, &project.workspace.packages[index]));
        (self.paths.is_empty() || self.paths.iter().any(|path| file.starts_with(path)))
            && match &self.packages {
                Packages::Any => true,
                Packages::Named(names) => owner().is_some_and(|(_, package)| names.contains(&package.name)),
                Packages::At(folder) => match owner() {
                    // A file that is not the member's may still be one that it needs: the lock file, or
                    // a module that `#[path]` reaches.
                    None => true,
                    Some((_, package)) => package.folder == *folder || disk::folder_of(file) == folder,
                },
                Packages::Members(folder) => {
                    let is_elsewhere =
                        |root: &PathBuf| !root.starts_with(folder) && !folder.starts_with(root);
                    owner().is_none_or(|(index, _)| index < project.member_count)
                        && !project.roots.iter().any(|root| is_elsewhere(root) && file.starts_with(root))
                }
            }
    }

    /// Analyses each project. A path with no analysed file in it must not pass for a clean one.
    pub fn analyse(&self, projects: &[Project]) -> Result<Vec<Analysis>> {
        let analyses = projects.iter().map(Project::analyse).collect::<Result<Vec<_>>>()?;
        let files = || analyses.iter().flat_map(|analysis| analysis.sources.iter());
        if let Some(path) =
            self.paths.iter().find(|path| !files().any(|(_, file)| file.path.starts_with(path)))
        {
            return Err(not_analysed(path));
        }
        Ok(analyses)
    }
}

pub fn not_analysed(path: &Path) -> anyhow::Error {
    anyhow!(
        "`{}` holds no analysed file: only the modules of a package's targets are read, and tests, \
         examples, benches and build scripts only with --all-targets",
        disk::display(path)
    )
}
