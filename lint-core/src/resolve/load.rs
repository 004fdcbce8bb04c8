//! Follows each target's `mod` tree, reading and indexing files in parallel.

use std::io;
use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lower::index_file;
use crate::lower::ir::{FileItems, ModuleDeclaration, ScopeId};
use crate::name::Name;
use crate::source::{FileId, SourceFile, Sources, Span, Unreadable};
use crate::workspace::{FileSystem, TargetKind, Workspace};

#[derive(Default)]
pub struct Loaded {
    pub sources: Sources,
    /// By file.
    pub items: Vec<FileItems>,
    pub crates: Vec<Crate>,
    /// A parent comes before its children.
    pub mounts: Vec<Mount>,
    pub unreadable: Vec<Unreadable>,
}

#[derive(Clone)]
pub struct Crate {
    pub name: Name,
    pub package: usize,
    pub kind: TargetKind,
}

/// A file's place in one crate. A file can have several.
pub struct Mount {
    pub file: FileId,
    pub krate: usize,
    pub place: Place,
}

#[derive(Clone)]
pub enum Place {
    Root,
    Module { mount: usize, scope: ScopeId, name: Name, is_public: bool, is_conditional: bool },
    Included { mount: usize, scope: ScopeId },
}

impl Place {
    fn module(&self) -> Option<(usize, ScopeId, Name)> {
        if let Self::Module { mount, scope, name, .. } = *self { Some((mount, scope, name)) } else { None }
    }
}

/// A file that some item asks for.
struct Request {
    /// The paths to try in order, each with the folder that holds its own modules.
    candidates: Vec<(PathBuf, PathBuf)>,
    krate: usize,
    place: Place,
    /// The item that asks, unless it is a target.
    asked_at: Option<Span>,
    may_be_absent: bool,
}

enum Outcome {
    Known(FileId),
    Read(SourceFile),
    Failed(PathBuf, io::Error),
}

/// A file can be a module this many times in one crate, which ends cycles and doublings of `#[path]`.
const MOUNTS_PER_CRATE: usize = 8;

fn normalise(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}

/// A file whose modules sit beside it, as those of `mod.rs` do.
fn beside(path: PathBuf) -> (PathBuf, PathBuf) {
    let path = normalise(&path);
    let folder = path.parent().unwrap_or(&path).to_owned();
    (path, folder)
}

pub struct Loader<'f> {
    pub loaded: Loaded,
    files: &'f dyn FileSystem,
    keeps_tests: bool,
    known: FxHashMap<PathBuf, FileId>,
    mount_counts: FxHashMap<(usize, FileId), usize>,
    /// By mount, the folder that holds its modules.
    folders: Vec<PathBuf>,
}

impl<'f> Loader<'f> {
    pub fn load(workspace: &Workspace, files: &'f dyn FileSystem, keeps_tests: bool) -> Self {
        let (loaded, known, mount_counts, folders) = Default::default();
        let mut loader = Self { loaded, files, keeps_tests, known, mount_counts, folders };
        let mut requests = Vec::new();
        for (package, targets) in workspace.packages.iter().map(|package| &package.targets).enumerate() {
            for target in targets {
                let (candidates, krate) = (vec![beside(target.root.clone())], loader.loaded.crates.len());
                requests.push(Request {
                    candidates,
                    krate,
                    place: Place::Root,
                    asked_at: None,
                    may_be_absent: false,
                });
                loader.loaded.crates.push(Crate {
                    name: Name::new(&target.name),
                    package,
                    kind: target.kind,
                });
            }
        }
        loader.follow(requests);
        loader
    }

    /// Loads the modules that macros have declared in these files since they were mounted.
    pub fn load_declared_in(&mut self, files: &[FileId]) {
        let mounts = &self.loaded.mounts;
        let mounted: FxHashSet<_> = mounts.iter().filter_map(|it| it.place.module()).collect();
        let requests = (0..mounts.len())
            .filter(|&mount| files.contains(&mounts[mount].file))
            .flat_map(|mount| self.requests(mount))
            .filter(|request| request.place.module().is_some_and(|it| !mounted.contains(&it)))
            .collect();
        self.follow(requests);
    }

    fn follow(&mut self, mut requests: Vec<Request>) {
        while !requests.is_empty() {
            let outcomes: Vec<_> = requests.par_iter().map(|request| self.read(request)).collect();
            let (first_file, first_mount) = (self.loaded.items.len(), self.loaded.mounts.len());
            for (request, outcome) in requests.into_iter().zip(outcomes) {
                let folder = self.mount(request, outcome);
                self.folders.extend(folder);
            }
            let fresh: Vec<_> = self.loaded.sources.iter().skip(first_file).collect();
            let keeps_tests = self.keeps_tests;
            let index = |(id, file): (FileId, &SourceFile)| index_file(id, &file.text, keeps_tests);
            self.loaded.items.par_extend(fresh.into_par_iter().with_max_len(4).map(index));
            requests =
                (first_mount..self.loaded.mounts.len()).flat_map(|mount| self.requests(mount)).collect();
        }
    }

    /// The outcome for the first candidate that exists, and which that is.
    fn read(&self, request: &Request) -> (usize, Outcome) {
        for (choice, (path, _)) in request.candidates.iter().enumerate() {
            if let Some(&file) = self.known.get(path) {
                return (choice, Outcome::Known(file));
            }
            match self.files.read(path) {
                Ok(text) => return (choice, Outcome::Read(SourceFile::new(path.clone(), text))),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return (choice, Outcome::Failed(path.clone(), error)),
            }
        }
        (0, Outcome::Failed(request.candidates[0].0.clone(), io::ErrorKind::NotFound.into()))
    }

    fn add(&mut self, file: SourceFile) -> FileId {
        *self.known.entry(file.path.clone()).or_insert_with(|| self.loaded.sources.add(file))
    }

    /// Gives the folder of the new mount's modules.
    fn mount(&mut self, mut request: Request, (choice, outcome): (usize, Outcome)) -> Option<PathBuf> {
        let file = match outcome {
            Outcome::Known(file) => file,
            Outcome::Read(file) => self.add(file),
            Outcome::Failed(path, error) => {
                let name = path.file_name().unwrap_or_default().display().to_string();
                let unreadable = match (error.kind(), request.asked_at) {
                    (io::ErrorKind::NotFound, _) if request.may_be_absent => return None,
                    (io::ErrorKind::NotFound, Some(span)) => {
                        Unreadable { span, reason: format!("its file `{name}` is missing") }
                    }
                    _ => Unreadable {
                        span: Span {
                            file: self.add(SourceFile::new(path, String::new())),
                            line: 1,
                            column: 1,
                            length: 1,
                        },
                        reason: format!("`{name}` cannot be read: {error}"),
                    },
                };
                self.loaded.unreadable.push(unreadable);
                return None;
            }
        };
        let count = self.mount_counts.entry((request.krate, file)).or_default();
        *count += 1;
        if *count > MOUNTS_PER_CRATE {
            return None;
        }
        self.loaded.mounts.push(Mount { file, krate: request.krate, place: request.place });
        Some(request.candidates.swap_remove(choice).1)
    }

    fn requests(&self, mount: usize) -> Vec<Request> {
        let folder = self.folders[mount].as_path();
        let Mount { file, krate, .. } = self.loaded.mounts[mount];
        let file_folder = self.loaded.sources[file].path.parent().unwrap_or(folder);
        let mut requests = Vec::new();
        // For each scope, where its modules are, and what a `#[path]` in it is relative to.
        let mut folders: Vec<(PathBuf, PathBuf)> = Vec::new();
        for (scope, contents) in self.loaded.items[file.0 as usize].scopes.iter().enumerate() {
            let (modules, base) = match (contents.parent, &contents.module) {
                (None, _) => (folder.to_owned(), file_folder.to_owned()),
                (Some(parent), None) => folders[parent].clone(),
                (Some(parent), Some(module)) => {
                    let (modules, base) = &folders[parent];
                    let own = module
                        .paths
                        .first()
                        .map_or_else(|| modules.join(module.name.as_str()), |it| base.join(it));
                    (own.clone(), own)
                }
            };
            for ModuleDeclaration { name, span, is_public, paths, is_conditional } in
                &contents.external_modules
            {
                let own = normalise(&modules.join(name.as_str()));
                let by_name = vec![(own.with_extension("rs"), own.clone()), (own.join("mod.rs"), own)];
                let by_path = paths.iter().map(|path| vec![beside(base.join(path))]);
                requests.extend(by_path.chain(paths.is_empty().then_some(by_name)).map(|candidates| {
                    Request {
                        candidates,
                        krate,
                        place: Place::Module {
                            mount,
                            scope,
                            name: *name,
                            is_public: *is_public,
                            is_conditional: *is_conditional || paths.len() > 1,
                        },
                        asked_at: Some(*span),
                        may_be_absent: *is_conditional,
                    }
                }));
            }
            // A build script may write what is included, so its absence proves nothing.
            requests.extend(contents.includes.iter().map(|(path, span)| Request {
                candidates: vec![beside(file_folder.join(path))],
                krate,
                place: Place::Included { mount, scope },
                asked_at: Some(*span),
                may_be_absent: true,
            }));
            folders.push((modules, base));
        }
        requests
    }
}
