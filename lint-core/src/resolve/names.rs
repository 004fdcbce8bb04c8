//! Resolves paths on demand, through imports, globs and re-exports.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::impls::ImplIndex;
use super::program::{AliasId, ConstantId, DataId, Dependency, FunctionId, ModuleId, Program, TraitId};
use crate::library::Catalogue;
use crate::lower::ir::{Import, Path, Visibility};
use crate::name::{Name, name};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Def {
    Module(ModuleId),
    Data(DataId),
    Variant(DataId, u32),
    Trait(TraitId),
    Alias(AliasId),
    Function(FunctionId),
    Constant(ConstantId),
    /// Something whose source we do not have.
    External(ExternalId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ExternalId(u32);

type Memo = RefCell<FxHashMap<(ModuleId, Name, Namespace), Defs>>;

/// What each glob import of a module leads into.
type Globs = Rc<[(Def, Visibility)]>;

/// There are several where `cfg` chooses.
pub type Defs = SmallVec<[Def; 2]>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    Types,
    Values,
}

pub struct Resolver<'a> {
    pub program: &'a Program<'a>,
    pub catalogue: &'a Catalogue,
    pub(super) impls: ImplIndex,
    /// The imports being followed, which ends cycles.
    visiting: RefCell<FxHashSet<(ModuleId, Name, Namespace)>>,
    lookups: Memo,
    meanings: Memo,
    globs: RefCell<FxHashMap<ModuleId, Globs>>,
    declarers: OnceCell<FxHashMap<Name, Option<ModuleId>>>,
    externals: RefCell<Externals>,
    /// How many glob lists are being worked out. Meanwhile a miss is not final.
    open_globs: Cell<usize>,
    /// How many imports have been followed since the outermost one.
    import_steps: Cell<u32>,
    /// How many written types have been read since the outermost one.
    pub(super) type_steps: Cell<u32>,
}

/// Past these, a name is unknown. The alternatives of `cfg` can double the work at each import.
const IMPORT_DEPTH: usize = 512;
const IMPORT_STEPS: u32 = 20_000;
/// After a search of this many glob imports, a name that its crate declares just once means that item.
const WIDE_WEB: usize = 64;

#[derive(Default)]
struct Externals {
    paths: Vec<Rc<[Name]>>,
    ids: FxHashMap<Rc<[Name]>, ExternalId>,
}

impl Def {
    fn is_in(self, namespace: Namespace) -> bool {
        match self {
            Self::Module(_) | Self::Trait(_) | Self::Alias(_) => namespace == Namespace::Types,
            Self::Function(_) | Self::Constant(_) => namespace == Namespace::Values,
            Self::Data(_) | Self::Variant(..) | Self::External(_) => true,
        }
    }
}

impl<'a> Resolver<'a> {
    pub fn new(program: &'a Program<'a>, catalogue: &'a Catalogue) -> Self {
        let (impls, visiting, lookups, meanings, globs, externals, open_globs, import_steps, type_steps) =
            Default::default();
        let mut resolver = Self {
            program,
            catalogue,
            impls,
            visiting,
            lookups,
            meanings,
            globs,
            declarers: OnceCell::new(),
            externals,
            open_globs,
            import_steps,
            type_steps,
        };
        resolver.impls = ImplIndex::new(&resolver);
        resolver
    }

    fn external(&self, path: &[Name]) -> Def {
        let mut externals = self.externals.borrow_mut();
        if let Some(&id) = externals.ids.get(path) {
            return Def::External(id);
        }
        let (id, path) = (ExternalId(externals.paths.len() as u32), Rc::<[Name]>::from(path));
        externals.paths.push(path.clone());
        externals.ids.insert(path, id);
        Def::External(id)
    }

    /// It starts with the crate's name, or with `crate` for generated code.
    pub fn external_path(&self, id: ExternalId) -> Rc<[Name]> {
        self.externals.borrow().paths[id.0 as usize].clone()
    }

    pub fn package(&self, module: ModuleId) -> usize {
        self.program.crate_of(module).package
    }

    /// Resolves the leading segments of a path, which is not one that starts with `Self` or a
    /// type parameter.
    pub fn resolve(&self, module: ModuleId, path: &Path, length: usize, namespace: Namespace) -> Defs {
        self.resolve_from(module, &path.segments[..length], path.is_global, namespace)
    }

    pub(super) fn resolve_import(&self, module: ModuleId, import: &Import, namespace: Namespace) -> Defs {
        let starts_at_root = self.program.workspace.packages[self.package(module)].is_edition_2015;
        self.resolve_from(module, &import.path.segments, import.path.is_global || starts_at_root, namespace)
    }

    fn resolve_from(
        &self,
        module: ModuleId,
        segments: &[Name],
        is_global: bool,
        namespace: Namespace,
    ) -> Defs {
        let namespace_at =
            |index: usize| if index + 1 == segments.len() { namespace } else { Namespace::Types };
        let Some(&first) = segments.first() else { return Defs::new() };
        let root = self.program.crate_of(module).root;
        let mut defs = match first.as_str() {
            "crate" => root.map(Def::Module).into_iter().collect(),
            "self" | "super" => self.member(Def::Module(self.enclosing_module(module)), first, namespace),
            _ if is_global => match (self.dependency(module, first), root) {
                (Some(dependency), _) => smallvec![dependency],
                (None, Some(root)) => self.in_scope(root, first, namespace_at(0)),
                (None, None) => Defs::new(),
            },
            _ => self.in_scope(module, first, namespace_at(0)),
        };
        for (index, &segment) in segments.iter().enumerate().skip(1) {
            defs = defs.into_iter().flat_map(|def| self.member(def, segment, namespace_at(index))).collect();
        }
        defs
    }

    fn enclosing_module(&self, module: ModuleId) -> ModuleId {
        self.program.ancestors(module).find(|&it| self.program[it].name.is_some()).unwrap_or(module)
    }

    fn dependency(&self, module: ModuleId, name: Name) -> Option<Def> {
        match *self.program.crate_of(module).prelude.get(&name)? {
            Dependency::Local(krate) => self.program[krate].root.map(Def::Module),
            Dependency::External(package) => {
                // A fork or a stand-in that is renamed to a described library is taken for it.
                let is_described = |krate| self.catalogue.library(self.package(module), krate).is_some();
                Some(self.external(&[if !is_described(package) && is_described(name) {
                    name
                } else {
                    package
                }]))
            }
        }
    }

    /// What a bare name means in a module or function body.
    fn in_scope(&self, module: ModuleId, name: Name, namespace: Namespace) -> Defs {
        self.remembered(&self.meanings, (module, name, namespace), || {
            self.find_in_scope(module, name, namespace)
        })
    }

    fn find_in_scope(&self, module: ModuleId, name: Name, namespace: Namespace) -> Defs {
        let dependency = self.dependency(module, name).filter(|_| namespace == Namespace::Types);
        for scope in self.program.ancestors(module) {
            // A glob cannot hide a crate, and looking through globs first would find cycles.
            let defs = match dependency {
                Some(_) => self.declared(scope, scope, name, namespace),
                None => self.find_in_module(scope, name, namespace),
            };
            if !defs.is_empty() {
                return defs;
            }
            if self.program[scope].name.is_some() {
                break;
            }
        }
        if let Some(dependency) = dependency {
            return smallvec![dependency];
        }
        let prelude = [name!("std"), name!("prelude"), name];
        if self.is_described(module, &prelude) {
            return smallvec![self.external(&prelude)];
        }
        // `extern crate a as b` at the root names the crate everywhere.
        let root = self.program.crate_of(module).root;
        let renamed = root
            .iter()
            .flat_map(|&root| &self.program[root].imports)
            .find(|it| it.name == Some(name) && it.path.is_global);
        match renamed.and_then(|import| self.dependency(module, import.path.last()?)) {
            Some(dependency) => smallvec![dependency],
            None => smallvec![self.external(&[name!("crate"), name])],
        }
    }

    fn is_described(&self, module: ModuleId, path: &[Name]) -> bool {
        let package = self.package(module);
        self.catalogue.type_at(package, path).is_some() || self.catalogue.function_at(package, path).is_some()
    }

    fn member(&self, parent: Def, name: Name, namespace: Namespace) -> Defs {
        match parent {
            Def::Module(module) if name == "self" => smallvec![Def::Module(module)],
            Def::Module(module) if name == "super" => self.program[module]
                .parent
                .map(|parent| Def::Module(self.enclosing_module(parent)))
                .into_iter()
                .collect(),
            Def::Module(module) => {
                let defs = self.lookup(module, name, namespace);
                // What a module seems not to hold may be generated into it.
                if defs.is_empty()
                    && namespace == Namespace::Types
                    && self.lookup(module, name, Namespace::Values).is_empty()
                {
                    return smallvec![self.external(&[
                        name!("crate"),
                        self.program[module].name.unwrap_or(name),
                        name
                    ])];
                }
                defs
            }
            Def::Data(data) => self.variant(data, name).into_iter().collect(),
            Def::External(id) => smallvec![self.external(&[&self.external_path(id)[..], &[name]].concat())],
            _ => Defs::new(),
        }
    }

    pub fn variant(&self, data: DataId, name: Name) -> Option<Def> {
        let ir = self.program[data].ir;
        let index = ir.variants.iter().position(|variant| variant.name == name).filter(|_| ir.is_enum)?;
        Some(Def::Variant(data, index as u32))
    }

    /// What a module defines or imports by name, as seen from `viewer`.
    fn declared(&self, module: ModuleId, viewer: ModuleId, name: Name, namespace: Namespace) -> Defs {
        let contents = &self.program[module];
        let mut defs: Defs = contents
            .definitions
            .get(&name)
            .into_iter()
            .flatten()
            .copied()
            .filter(|def| def.is_in(namespace))
            .collect();
        let is_defined = !defs.is_empty();
        for import in contents.imports.iter().filter(|import| import.name == Some(name)) {
            // `use anyhow::anyhow` imports a macro, and leaves the crate its name.
            let repeats_crate = import.path.segments.first() == Some(&name) && !import.path.is_global;
            if (repeats_crate && namespace == Namespace::Types)
                || !self.can_see(viewer, module, import.visibility)
            {
                continue;
            }
            let key = (module, name, namespace);
            if self.may_follow_import() && self.visiting.borrow_mut().insert(key) {
                let found = self.resolve_import(module, import, namespace);
                defs.extend(found.into_iter().filter(|def| !(is_defined && matches!(def, Def::External(_)))));
                self.visiting.borrow_mut().remove(&key);
            }
        }
        defs.dedup();
        defs
    }

    fn may_follow_import(&self) -> bool {
        let depth = self.visiting.borrow().len();
        self.import_steps.update(|steps| if depth == 0 { 0 } else { steps.saturating_add(1) });
        depth < IMPORT_DEPTH && self.import_steps.get() < IMPORT_STEPS
    }

    fn can_see(&self, viewer: ModuleId, module: ModuleId, visibility: Visibility) -> bool {
        match visibility {
            Visibility::Public => true,
            Visibility::Restricted => self.program[viewer].krate == self.program[module].krate,
            Visibility::Private => self.program.ancestors(viewer).any(|ancestor| ancestor == module),
        }
    }

    pub(super) fn lookup(&self, module: ModuleId, name: Name, namespace: Namespace) -> Defs {
        self.remembered(&self.lookups, (module, name, namespace), || {
            self.find_in_module(module, name, namespace)
        })
    }

    fn find_in_module(&self, module: ModuleId, name: Name, namespace: Namespace) -> Defs {
        let defs = self.declared(module, module, name, namespace);
        if defs.is_empty() { self.through_globs(module, name, namespace) } else { defs }
    }

    fn remembered(&self, memo: &Memo, key: (ModuleId, Name, Namespace), find: impl FnOnce() -> Defs) -> Defs {
        if let Some(defs) = memo.borrow().get(&key) {
            return defs.clone();
        }
        let defs = find();
        let is_final = self.open_globs.get() == 0 && self.visiting.borrow().is_empty();
        if is_final || defs.iter().any(|def| !matches!(def, Def::External(_))) {
            memo.borrow_mut().insert(key, defs.clone());
        }
        defs
    }

    fn through_globs(&self, start: ModuleId, name: Name, namespace: Namespace) -> Defs {
        let mut seen = FxHashSet::default();
        let mut queue: SmallVec<[(ModuleId, ModuleId); 8]> = smallvec![(start, start)];
        let mut next = 0;
        while let Some(&(module, viewer)) = queue.get(next) {
            next += 1;
            if next == WIDE_WEB
                && let Some(only) = self.sole_declarer(name)
                && self.program[only].krate == self.program[start].krate
                && !self.is_described(start, &[name!("std"), name!("prelude"), name])
                && let defs @ [_, ..] = &self.declared(only, only, name, namespace)[..]
            {
                return defs.into();
            }
            for &(target, _) in
                self.glob_targets(module).iter().filter(|glob| self.can_see(viewer, module, glob.1))
            {
                let defs = match target {
                    Def::Module(target) if target != start && seen.insert(target) => {
                        queue.push((target, module));
                        self.declared(target, module, name, namespace)
                    }
                    Def::Data(data) => self.variant(data, name).into_iter().collect(),
                    Def::External(id) => {
                        let path = [&self.external_path(id)[..], &[name]].concat();
                        self.is_described(start, &path).then(|| self.external(&path)).into_iter().collect()
                    }
                    _ => continue,
                };
                if !defs.is_empty() {
                    return defs;
                }
            }
        }
        Defs::new()
    }

    /// The module that defines or imports a name, if there is just one.
    fn sole_declarer(&self, name: Name) -> Option<ModuleId> {
        let declarers = self.declarers.get_or_init(|| {
            let mut declarers = FxHashMap::default();
            for (id, module) in (0..).map(ModuleId).zip(&self.program.modules) {
                let imported = module.imports.iter().filter_map(|import| import.name);
                for name in module.definitions.keys().copied().chain(imported) {
                    declarers.entry(name).and_modify(|it| *it = None).or_insert(Some(id));
                }
            }
            declarers
        });
        *declarers.get(&name)?
    }

    pub(super) fn glob_targets(&self, module: ModuleId) -> Globs {
        if let Some(targets) = self.globs.borrow().get(&module) {
            return targets.clone();
        }
        if self.open_globs.get() == IMPORT_DEPTH {
            return [].into();
        }
        self.open_globs.set(self.open_globs.get() + 1);
        let mut targets = Vec::new();
        self.globs.borrow_mut().insert(module, [].into());
        for import in self.program[module].imports.iter().filter(|import| import.name.is_none()) {
            targets.extend(
                self.resolve_import(module, import, Namespace::Types)
                    .into_iter()
                    .map(|def| (def, import.visibility)),
            );
            // A later glob may start with a name that an earlier one brings.
            self.globs.borrow_mut().insert(module, targets.as_slice().into());
        }
        self.open_globs.set(self.open_globs.get() - 1);
        targets.into()
    }
}
