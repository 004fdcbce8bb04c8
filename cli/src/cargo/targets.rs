//! A package's crates: those that its manifest lists, and those that Cargo finds by convention.

use std::path::{Path, PathBuf};

use deadline_core::workspace::{Target, TargetKind};
use toml::Value;
use walkdir::WalkDir;

use super::manifest::{Manifest, PackageTable, TargetTable};
use crate::disk;

pub fn crate_name(name: &str) -> String {
    name.replace('-', "_")
}

pub fn library_name(manifest: &Manifest, package: &PackageTable) -> String {
    crate_name(manifest.lib.as_ref().and_then(|lib| lib.name.as_ref()).unwrap_or(&package.name))
}

pub fn library(manifest: &Manifest, package: &PackageTable) -> Option<Target> {
    let name = library_name(manifest, package);
    let conventional = disk::join(manifest.folder(), "src/lib.rs");
    let root = match &manifest.lib {
        Some(TargetTable { path: Some(path), .. }) => disk::join(manifest.folder(), path),
        // The 2015 edition also looks for a file named after the library.
        Some(_) => Some(disk::join(manifest.folder(), format!("src/{name}.rs")))
            .filter(|legacy| !conventional.is_file() && legacy.is_file())
            .unwrap_or(conventional),
        None if package.autolib != Some(false) && conventional.is_file() => conventional,
        None => return None,
    };
    Some(Target { name, kind: TargetKind::Library, root })
}

/// Everything but the library.
pub fn programs(
    manifest: &Manifest,
    package: &PackageTable,
    is_edition_2015: bool,
    all_targets: bool,
) -> Vec<Target> {
    let groups = [
        ("src/bin", TargetKind::Binary, &manifest.bin, package.autobins),
        ("examples", TargetKind::Binary, &manifest.example, package.autoexamples),
        ("tests", TargetKind::Test, &manifest.test, package.autotests),
        ("benches", TargetKind::Test, &manifest.bench, package.autobenches),
    ];
    let mut targets: Vec<Target> = Vec::new();
    for (folder_name, kind, listed, is_automatic) in &groups[..if all_targets { groups.len() } else { 1 }] {
        let folder = disk::join(manifest.folder(), folder_name);
        let mut conventional = conventional_roots(&folder);
        let main = Some(disk::join(manifest.folder(), "src/main.rs"))
            .filter(|main| *folder_name == "src/bin" && main.is_file());
        conventional.extend(main.clone().map(|main| (package.name.clone(), main)));

        for table in listed.iter() {
            let name = table.name.as_ref().unwrap_or(&package.name);
            let by_name = conventional.iter().find(|(found, _)| found == name).map(|(_, root)| root.clone());
            let root = table.path.as_ref().map(|path| disk::join(manifest.folder(), path));
            let root = root.or(by_name).or(main.clone()).unwrap_or_else(|| folder.join(format!("{name}.rs")));
            let kind = if table.harness == Some(false) { TargetKind::Binary } else { *kind };
            targets.push(Target { name: crate_name(name), kind, root });
        }
        if is_automatic.unwrap_or(listed.is_empty() || !is_edition_2015) {
            conventional.retain(|(name, _)| listed.iter().all(|table| table.name.as_ref() != Some(name)));
            let found = conventional.into_iter();
            targets.extend(found.map(|(name, root)| Target { name: crate_name(&name), kind: *kind, root }));
        }
    }
    if all_targets {
        targets.extend(build_script(manifest, package));
    }
    // The sort is stable, so a listed target wins over the same file found by convention.
    targets.sort_by(|a, b| a.root.cmp(&b.root));
    targets.dedup_by(|a, b| a.root == b.root);
    targets
}

fn build_script(manifest: &Manifest, package: &PackageTable) -> Option<Target> {
    let root = match &package.build {
        Some(Value::String(path)) => disk::join(manifest.folder(), path),
        Some(Value::Boolean(false)) => return None,
        _ => Some(manifest.folder().join("build.rs")).filter(|root| root.is_file())?,
    };
    Some(Target { name: "build_script_build".to_owned(), kind: TargetKind::Binary, root })
}

/// Each `NAME.rs` and `NAME/main.rs` in a folder, which need not exist.
fn conventional_roots(folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(1).into_iter().flatten();
    let roots = entries.filter(|entry| !entry.is_hidden()).filter_map(|entry| {
        let name = entry.file_name().to_str()?;
        let (name, root) = match name.strip_suffix(".rs") {
            Some(stem) => (stem, entry.path().to_owned()),
            None => (name, entry.path().join("main.rs")),
        };
        root.is_file().then(|| (name.to_owned(), root))
    });
    roots.collect()
}
