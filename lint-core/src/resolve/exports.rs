//! What code outside the workspace can call, and which crates end up in one program.

use rustc_hash::FxHashSet;

use super::impls::{Implementor, TraitRef};
use super::names::{Def, Namespace, Resolver};
use super::program::{CrateId, Dependency, FunctionId, Owner};
use super::types::Ty;
use crate::lower::ir::Visibility;
use crate::workspace::TargetKind;

pub struct Exports {
    reachable: FxHashSet<Def>,
    /// For each crate, whether it depends on each other, at any remove, or is it.
    uses: Vec<Vec<bool>>,
    /// For each crate, whether it can be in one program with each other.
    linked: Vec<Vec<bool>>,
    in_application: Vec<bool>,
    user_counts: Vec<usize>,
}

impl Exports {
    pub fn new(resolver: &Resolver) -> Self {
        let crates = &resolver.program.crates;
        let closure = |start: usize| {
            let (mut seen, mut pending) = (vec![false; crates.len()], vec![start]);
            while let Some(next) = pending.pop() {
                if !std::mem::replace(&mut seen[next], true) {
                    pending.extend(crates[next].prelude.values().filter_map(|dependency| match dependency {
                        Dependency::Local(krate) => Some(krate.0 as usize),
                        Dependency::External(_) => None,
                    }));
                }
            }
            seen
        };
        let uses: Vec<_> = (0..crates.len()).map(closure).collect();
        let mut linked = uses.clone();
        let mut in_application = vec![false; crates.len()];
        let user_counts: Vec<_> =
            (0..crates.len()).map(|krate| uses.iter().filter(|it| it[krate]).count() - 1).collect();
        for top in (0..crates.len()).filter(|&krate| user_counts[krate] == 0) {
            for member in (0..crates.len()).filter(|&krate| uses[top][krate]) {
                linked[member].iter_mut().zip(&uses[top]).for_each(|(linked, used)| *linked |= used);
                in_application[member] |= crates[top].kind == TargetKind::Binary;
            }
        }
        Self { reachable: reachable(resolver), uses, linked, in_application, user_counts }
    }

    pub fn uses(&self, user: CrateId, used: CrateId) -> bool {
        self.uses[user.0 as usize][used.0 as usize]
    }

    /// How many crates depend on one. Its callers' crates have fewer.
    pub fn user_count(&self, krate: CrateId) -> usize {
        self.user_counts[krate.0 as usize]
    }

    pub fn are_linked(&self, first: CrateId, second: CrateId) -> bool {
        self.linked[first.0 as usize][second.0 as usize]
    }

    /// Whether one of the workspace's binaries holds the crate, so that we see its real callers.
    pub fn is_in_application(&self, krate: CrateId) -> bool {
        self.in_application[krate.0 as usize]
    }

    pub fn has(&self, def: Def) -> bool {
        self.reachable.contains(&def)
    }

    pub fn has_function(&self, resolver: &Resolver, function: FunctionId) -> bool {
        let item = &resolver.program[function];
        let is_in_library = resolver.program.crate_of(item.module).kind == TargetKind::Library;
        match item.owner {
            Owner::Free => self.has(Def::Function(function)),
            Owner::Trait(id) => self.has(Def::Trait(id)),
            Owner::Impl(id) => {
                // A public type can be used without being named.
                let is_type_public = match resolver.implementor(id) {
                    Implementor::Type(Ty::Data(data, _)) => resolver.program[*data].ir.is_public,
                    _ => true,
                };
                let is_callable = match resolver.implemented(id) {
                    None => item.ir.is_public,
                    Some(TraitRef::Own(own)) => self.has(Def::Trait(own)),
                    Some(TraitRef::Outside(_)) => false,
                };
                is_in_library && is_type_public && is_callable
            }
        }
    }
}

fn reachable(resolver: &Resolver) -> FxHashSet<Def> {
    let program = resolver.program;
    let libraries = program.crates.iter().filter(|krate| krate.kind == TargetKind::Library);
    let mut pending: Vec<_> = libraries.filter_map(|krate| krate.root).map(Def::Module).collect();
    let mut reachable = FxHashSet::default();
    while let Some(def) = pending.pop() {
        let (true, Def::Module(module)) = (reachable.insert(def), def) else { continue };
        pending.extend(program[module].definitions.values().flatten().filter(|def| match **def {
            Def::Module(id) => program[id].is_public,
            Def::Data(id) => program[id].ir.is_public,
            Def::Trait(id) => program[id].ir.is_public,
            Def::Function(id) => program[id].ir.is_public,
            _ => false,
        }));
        for import in program[module].imports.iter().filter(|import| import.visibility == Visibility::Public)
        {
            pending.extend(resolver.resolve_import(module, import, Namespace::Types));
            if import.name.is_some_and(|name| !name.is_capitalised()) {
                pending.extend(resolver.resolve_import(module, import, Namespace::Values));
            }
        }
    }
    reachable
}
