//! From manifests to the packages that the analysis takes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use deadline_core::workspace::{Dependency, Package, Workspace};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use semver::Version;

use super::manifest::{Manifest, Manifests, has_manifest};
use super::targets;
use super::workspace::{CargoWorkspace, Declared, root_above};
use crate::file_error::FileError;

pub struct Packages {
    /// The members first, then the path dependencies that lie outside their workspaces.
    pub workspace: Workspace,
    pub member_count: usize,
    pub errors: Vec<FileError>,
}

pub fn describe(workspaces: &[CargoWorkspace], all_targets: bool) -> Packages {
    let locked: Vec<_> = workspaces.iter().map(|it| Arc::new(it.lock_file.newest_versions())).collect();
    let mut graph = Graph::default();
    for (workspace, locked) in workspaces.iter().zip(&locked) {
        graph.errors.extend(workspace.errors.iter().cloned());
        for member in &workspace.members {
            graph.add(Node {
                manifest: member.clone(),
                root: workspace.inherits_from.clone(),
                workspace,
                locked,
            });
        }
    }
    let member_count = graph.nodes.len();

    // Following a path dependency may add a node.
    let mut dependencies = Vec::new();
    while let Some(node) = graph.nodes.get(dependencies.len()).cloned() {
        dependencies.push(graph.dependencies(&node, all_targets && dependencies.len() < member_count));
    }

    let for_tests: FxHashSet<&str> = graph
        .nodes
        .iter()
        .flat_map(|node| node.manifest.dev_dependency_names().filter(|it| *it != node.package().name))
        .collect();
    let nodes = graph.nodes.par_iter().zip(dependencies).enumerate();
    let packages = nodes.map(|(index, (node, dependencies))| {
        let (manifest, package) = (&node.manifest, node.package());
        let is_edition_2015 = package.is_edition_2015(&node.root);
        let mut targets = Vec::from_iter(targets::library(manifest, package));
        if index < member_count {
            targets.extend(targets::programs(manifest, package, is_edition_2015, all_targets));
        }
        Package {
            name: package.name.clone(),
            folder: manifest.folder().to_owned(),
            is_edition_2015,
            is_published: package.is_published(&node.root),
            is_dev_dependency: for_tests.contains(package.name.as_str()),
            targets,
            dependencies,
            locked: node.locked.clone(),
        }
    });
    let workspace = Workspace { packages: packages.collect() };
    Packages { workspace, member_count, errors: graph.errors }
}

#[derive(Clone)]
struct Node<'a> {
    manifest: Arc<Manifest>,
    /// Where `workspace = true` leads.
    root: Arc<Manifest>,
    /// The workspace whose lock file and patches apply.
    workspace: &'a CargoWorkspace,
    locked: &'a Arc<BTreeMap<String, Version>>,
}

impl Node<'_> {
    fn package(&self) -> &super::manifest::PackageTable {
        self.manifest.package.as_ref().expect("only manifests with a package become nodes")
    }
}

#[derive(Default)]
struct Graph<'a> {
    nodes: Vec<Node<'a>>,
    /// `None` for a folder that was tried and holds no readable package.
    by_folder: FxHashMap<PathBuf, Option<usize>>,
    manifests: Manifests,
    errors: Vec<FileError>,
}

impl<'a> Graph<'a> {
    fn add(&mut self, node: Node<'a>) {
        self.by_folder.entry(node.manifest.folder().to_owned()).or_insert_with(|| {
            self.nodes.push(node);
            Some(self.nodes.len() - 1)
        });
    }

    fn dependencies(&mut self, node: &Node<'a>, all_targets: bool) -> Vec<Dependency> {
        let mut dependencies: Vec<Dependency> = Vec::new();
        for (key, entry) in node.manifest.dependencies(all_targets) {
            let declared = match Declared::new(key, entry, &node.manifest, &node.root) {
                Ok(declared) => declared,
                Err(error) => {
                    self.errors.push(error);
                    continue;
                }
            };
            let local = match &declared.folder {
                Some(folder) => self.follow(folder, node),
                None => self.patched(&declared, node),
            };
            let import_name = match local.map(|index| &self.nodes[index]) {
                Some(it) if !declared.is_renamed => targets::library_name(&it.manifest, it.package()),
                _ => targets::crate_name(key.get_ref()),
            };
            if dependencies.iter().all(|earlier| earlier.import_name != import_name) {
                let (name, requirement) = (declared.package_name, declared.requirement.as_ref());
                let version = node.workspace.lock_file.version(&node.package().name, name, requirement);
                dependencies.push(Dependency { import_name, package_name: name.to_owned(), version, local });
            }
        }
        dependencies
    }

    /// The local package that `[patch]` puts in a dependency's place.
    fn patched(&mut self, dependency: &Declared, user: &Node<'a>) -> Option<usize> {
        let root = &user.workspace.root;
        let tables =
            root.patch.iter().filter(|(source, _)| !dependency.is_from_git || source.contains("://"));
        let patches = tables
            .flat_map(|(_, table)| table)
            .flat_map(|(key, entry)| Declared::new(key, entry, root, root));
        patches.filter(|patch| patch.package_name == dependency.package_name).find_map(|patch| {
            let index = self.follow(&patch.folder?, user)?;
            let node = &self.nodes[index];
            let offered = dependency.requirement.as_ref().zip(node.package().version(&node.root));
            offered.is_none_or(|(requirement, version)| requirement.matches(&version)).then_some(index)
        })
    }

    /// A folder with no manifest is taken for an outside crate, so calls into it are unknown waits.
    fn follow(&mut self, folder: &Path, user: &Node<'a>) -> Option<usize> {
        if !self.by_folder.contains_key(folder) && has_manifest(folder) {
            match self.manifests.get(folder) {
                Ok(manifest) if manifest.package.is_some() => {
                    let root = root_above(folder, &self.manifests).ok().flatten().unwrap_or(manifest.clone());
                    self.add(Node { manifest, root, ..user.clone() });
                }
                Err(error) if !user.workspace.holds(folder) => self.errors.push(error),
                _ => {}
            }
        }
        *self.by_folder.entry(folder.to_owned()).or_default()
    }
}
