//! Every item of every crate, in flat tables.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::load::{self, Mount, Place};
use super::names::Def;
use crate::lower::ir::{self, FileItems};
use crate::lower::{MacroTable, lower_body, lower_signature};
use crate::name::Name;
use crate::workspace::{TargetKind, Workspace};

macro_rules! tables {
    ($($id:ident -> $field:ident: $item:ty,)*) => {
        $(
            #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $id(pub u32);

            impl<'a> std::ops::Index<$id> for Program<'a> {
                type Output = $item;

                fn index(&self, id: $id) -> &$item {
                    &self.$field[id.0 as usize]
                }
            }
        )*

        pub struct Program<'a> {
            pub workspace: &'a Workspace,
            pub macros: &'a MacroTable<'a>,
            $(pub $field: Vec<$item>,)*
        }
    };
}

tables! {
    CrateId -> crates: Crate,
    ModuleId -> modules: Module<'a>,
    FunctionId -> functions: Function<'a>,
    DataId -> data_types: Item<'a, ir::DataType>,
    ImplId -> impls: Item<'a, ir::Impl>,
    TraitId -> traits: Item<'a, ir::Trait>,
    AliasId -> aliases: Item<'a, ir::Alias>,
    ConstantId -> constants: Item<'a, ir::Constant>,
}

pub struct Crate {
    pub name: Name,
    pub package: usize,
    pub kind: TargetKind,
    /// `None` if its root file could not be read.
    pub root: Option<ModuleId>,
    /// The other crates that it can name.
    pub prelude: FxHashMap<Name, Dependency>,
}

#[derive(Clone, Copy)]
pub enum Dependency {
    Local(CrateId),
    /// By its package's name, with underscores.
    External(Name),
}

pub struct Module<'a> {
    pub krate: CrateId,
    pub parent: Option<ModuleId>,
    /// `None` for a function body that declares items.
    pub name: Option<Name>,
    pub is_public: bool,
    /// It is declared under a `cfg`.
    pub is_conditional: bool,
    pub definitions: FxHashMap<Name, SmallVec<[Def; 1]>>,
    pub imports: Vec<&'a ir::Import>,
}

pub struct Item<'a, T> {
    pub ir: &'a T,
    pub module: ModuleId,
    pub owner: Owner,
}

pub struct Function<'a> {
    pub ir: &'a ir::Function,
    /// Where the names in its body are looked up.
    pub module: ModuleId,
    pub owner: Owner,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Free,
    Impl(ImplId),
    Trait(TraitId),
}

impl<'a> Program<'a> {
    pub fn new(
        workspace: &'a Workspace,
        crates: &[load::Crate],
        mounts: &[Mount],
        files: &'a [FileItems],
        macros: &'a MacroTable<'a>,
    ) -> Self {
        let (modules, functions, data_types, impls, traits, aliases, constants) = Default::default();
        let crates = link(workspace, crates);
        let mut program = Self {
            workspace,
            macros,
            crates,
            modules,
            functions,
            data_types,
            impls,
            traits,
            aliases,
            constants,
        };
        let mut scopes: Vec<Vec<ModuleId>> = Vec::with_capacity(mounts.len());
        for mount in mounts {
            let krate = CrateId(mount.krate as u32);
            let module = match mount.place {
                Place::Root => {
                    let root = program.add_module(krate, None, Some(program[krate].name), true);
                    *program.crates[mount.krate].root.insert(root)
                }
                Place::Module { mount, scope, name, is_public, is_conditional } => {
                    let module = program.add_module(krate, Some(scopes[mount][scope]), Some(name), is_public);
                    program.modules[module.0 as usize].is_conditional = is_conditional;
                    module
                }
                Place::Included { mount, scope } => scopes[mount][scope],
            };
            scopes.push(program.add_file(&files[mount.file.0 as usize], module));
        }
        program
    }

    fn add_module(
        &mut self,
        krate: CrateId,
        parent: Option<ModuleId>,
        name: Option<Name>,
        is_public: bool,
    ) -> ModuleId {
        let id = ModuleId(self.modules.len() as u32);
        self.modules.push(Module {
            krate,
            parent,
            name,
            is_public,
            is_conditional: false,
            definitions: FxHashMap::default(),
            imports: Vec::new(),
        });
        if let Some((parent, name)) = parent.zip(name) {
            self.define(parent, name, Def::Module(id));
        }
        id
    }

    fn define(&mut self, module: ModuleId, name: Name, def: Def) {
        self.modules[module.0 as usize].definitions.entry(name).or_default().push(def);
    }

    /// Gives the module of each of the file's scopes.
    fn add_file(&mut self, file: &'a FileItems, top: ModuleId) -> Vec<ModuleId> {
        let mut scopes: Vec<ModuleId> = Vec::with_capacity(file.scopes.len());
        for scope in &file.scopes {
            let module = scope.parent.map_or(top, |parent| {
                let (name, is_public) = scope.module.as_ref().map(|it| (it.name, it.is_public)).unzip();
                self.add_module(self[top].krate, Some(scopes[parent]), name, is_public == Some(true))
            });
            self.modules[module.0 as usize].imports.extend(&scope.imports);
            scopes.push(module);
        }
        let (first_impl, first_trait) = (self.impls.len(), self.traits.len());
        let owner = |owner: ir::Owner| match owner {
            ir::Owner::Free => Owner::Free,
            ir::Owner::Impl(index) => Owner::Impl(ImplId((first_impl + index) as u32)),
            ir::Owner::Trait(index) => Owner::Trait(TraitId((first_trait + index) as u32)),
        };
        self.impls.extend(file.impls.iter().map(|ir| Item {
            ir,
            module: scopes[ir.scope],
            owner: Owner::Free,
        }));
        for ir in &file.traits {
            self.define(scopes[ir.scope], ir.name, Def::Trait(TraitId(self.traits.len() as u32)));
            self.traits.push(Item { ir, module: scopes[ir.scope], owner: Owner::Free });
        }
        for ir in &file.data_types {
            self.define(scopes[ir.scope], ir.name, Def::Data(DataId(self.data_types.len() as u32)));
            self.data_types.push(Item { ir, module: scopes[ir.scope], owner: Owner::Free });
        }
        for ir in &file.aliases {
            self.define(scopes[ir.scope], ir.name, Def::Alias(AliasId(self.aliases.len() as u32)));
            self.aliases.push(Item { ir, module: scopes[ir.scope], owner: Owner::Free });
        }
        for ir in &file.constants {
            if ir.owner == ir::Owner::Free {
                self.define(
                    scopes[ir.scope],
                    ir.name,
                    Def::Constant(ConstantId(self.constants.len() as u32)),
                );
            }
            self.constants.push(Item { ir, module: scopes[ir.scope], owner: owner(ir.owner) });
        }
        for ir in &file.functions {
            if ir.owner == ir::Owner::Free {
                self.define(
                    scopes[ir.scope],
                    ir.name,
                    Def::Function(FunctionId(self.functions.len() as u32)),
                );
            }
            self.functions.push(Function { ir, module: scopes[ir.inner_scope], owner: owner(ir.owner) });
        }
        scopes
    }

    pub fn function_ids(&self) -> impl Iterator<Item = FunctionId> + use<> {
        (0..self.functions.len() as u32).map(FunctionId)
    }

    pub fn signature(&self, function: FunctionId) -> &'a ir::Signature {
        lower_signature(self[function].ir, self.macros)
    }

    pub fn body(&self, function: FunctionId) -> &'a ir::Body {
        lower_body(self[function].ir, self.macros)
    }

    pub fn crate_of(&self, module: ModuleId) -> &Crate {
        &self[self[module].krate]
    }

    /// A module and those around it, innermost first.
    pub fn ancestors(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&module| self[module].parent)
    }

    /// The name of the type or trait that an item belongs to, as written.
    pub fn owner_name(&self, owner: Owner) -> Option<Name> {
        match owner {
            Owner::Free => None,
            Owner::Trait(id) => Some(self[id].ir.name),
            Owner::Impl(id) => match &self[id].ir.self_type {
                ir::TypeRef::Path(path) => path.last(),
                ir::TypeRef::Bounds(bounds) => bounds.first()?.last(),
                _ => None,
            },
        }
    }

    /// The path of a module, from the name of its crate on.
    pub fn module_path(&self, module: ModuleId) -> Vec<Name> {
        let mut path: Vec<_> = self.ancestors(module).filter_map(|module| self[module].name).collect();
        path.reverse();
        path
    }
}

fn link(workspace: &Workspace, crates: &[load::Crate]) -> Vec<Crate> {
    let mut libraries = vec![None; workspace.packages.len()];
    for (index, krate) in crates.iter().enumerate().filter(|(_, krate)| krate.kind == TargetKind::Library) {
        libraries[krate.package] = Some(CrateId(index as u32));
    }
    let link_one = |krate: &load::Crate| {
        let mut prelude: FxHashMap<_, _> = ["std", "core", "alloc"]
            .into_iter()
            .map(|name| (Name::new(name), Dependency::External(Name::new("std"))))
            .collect();
        for dependency in &workspace.packages[krate.package].dependencies {
            let (import, package) =
                (Name::new(&dependency.import_name), Name::new(&dependency.package_name.replace('-', "_")));
            match dependency.local.and_then(|package| libraries[package]) {
                // Unless the dependency is renamed, code uses the library's own name.
                Some(local) if import == package => {
                    prelude.insert(crates[local.0 as usize].name, Dependency::Local(local))
                }
                Some(local) => prelude.insert(import, Dependency::Local(local)),
                None => prelude.insert(import, Dependency::External(package)),
            };
        }
        if let Some(own) = libraries[krate.package].filter(|_| krate.kind != TargetKind::Library) {
            prelude.insert(crates[own.0 as usize].name, Dependency::Local(own));
        }
        Crate { name: krate.name, package: krate.package, kind: krate.kind, root: None, prelude }
    };
    crates.iter().map(link_one).collect()
}
