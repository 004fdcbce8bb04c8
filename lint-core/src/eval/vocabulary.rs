//! Tells from a function's identifiers whether it can make a client, start work or block.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::library::effect::Operation;
use crate::library::{Catalogue, FunctionRef, Role, TypeId};
use crate::lower::ir::{Path, TypeRef};
use crate::name::{Name, Word, name};
use crate::resolve::{Def, FunctionId, ModuleId, Namespace, Resolver};

/// How many calls up from blocking I/O, and from a blocking pause, the callers are read too.
pub const IO_REACH: u8 = 6;
const PAUSE_REACH: u8 = 1;

/// What a word may stand for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Meaning {
    Type(TypeId),
    Function(FunctionRef),
}

#[derive(Default)]
pub struct Vocabulary {
    /// The names of clients, tokens and routers, and of free functions that make one, wait or spawn.
    library: FxHashMap<Word, (Name, Vec<Meaning>)>,
    /// The aliases and statics that stand for such types.
    own: FxHashMap<Word, Vec<TypeId>>,
    /// The fields that hold a client which can block, and the functions that give one.
    holders: FxHashMap<Word, Vec<TypeId>>,
    /// Words that matter on any receiver, such as `await` and `spawn`.
    starters: FxHashSet<Word>,
    /// For each type, the blocking methods that it leads to.
    blockers: FxHashMap<TypeId, FxHashSet<Word>>,
}

pub fn has_operation(catalogue: &Catalogue, function: FunctionRef, wanted: &[Operation]) -> bool {
    let mut has = false;
    catalogue.effect(function).visit(&mut |it| has |= wanted.contains(&it.operation));
    has
}

/// The names of the functions and methods that have one of these effects.
pub fn functions_with(catalogue: &Catalogue, wanted: &[Operation]) -> impl Iterator<Item = Name> {
    let methods = catalogue.type_names().flat_map(|(_, id)| catalogue.ty(id).functions());
    methods
        .chain(catalogue.free_functions())
        .filter(|(_, function)| has_operation(catalogue, *function, wanted))
        .map(|(name, _)| name)
}

/// The types that a function's effect makes.
fn made_by(catalogue: &Catalogue, function: FunctionRef) -> Vec<TypeId> {
    let mut made = Vec::new();
    catalogue.effect(function).visit(&mut |it| {
        if let (Operation::New | Operation::As | Operation::Foreign, Some(name)) = (it.operation, it.name) {
            made.extend(catalogue.own_type(function.library, name.as_str()));
        }
    });
    made
}

impl Vocabulary {
    /// For each function, whether to read it, and how far up its callers block with it.
    pub fn classify_all(&self, resolver: &Resolver) -> Vec<(bool, u8)> {
        let program = resolver.program;
        let all: FxHashSet<_> = self
            .library
            .keys()
            .chain(self.own.keys())
            .chain(self.holders.keys())
            .chain(&self.starters)
            .collect();
        let classify = |function: FunctionId| {
            let item = &program[function];
            let owner =
                program.owner_name(item.owner).map(Name::word).filter(|it| self.holders.contains_key(it));
            let words = (!item.ir.is_async).then(|| item.ir.words.iter().chain(owner)).into_iter().flatten();
            self.classify(resolver, function, words.filter(|word| all.contains(word)))
        };
        program.function_ids().map(classify).collect()
    }

    /// The words of libraries that make a client, start work or wait.
    pub fn of_libraries(&self, catalogue: &Catalogue) -> FxHashSet<Word> {
        use Operation::{Cancel, Cancelled, Sleep, Stop, Timeout, Timer, Wait};
        functions_with(catalogue, &[Wait, Sleep, Timer, Timeout, Cancel, Cancelled, Stop])
            .map(Name::word)
            .chain(self.library.keys().chain(self.own.keys()).chain(&self.starters).copied())
            .collect()
    }

    pub fn new(resolver: &Resolver) -> Self {
        let (program, catalogue) = (resolver.program, resolver.catalogue);
        let mut words = Self::default();
        let mut add = |name: Name, meaning| {
            words.library.entry(name.word()).or_insert((name, Vec::new())).1.push(meaning)
        };
        let is_hot = |id: TypeId| {
            matches!(catalogue.ty(id).spec.role, Some(Role::Client | Role::Token | Role::Router))
        };
        catalogue
            .type_names()
            .filter(|(_, id)| is_hot(*id))
            .for_each(|(name, id)| add(name, Meaning::Type(id)));
        for (name, function) in catalogue.free_functions() {
            let starts = [Operation::Spawn, Operation::Retry, Operation::Handler, Operation::Blocking];
            if has_operation(catalogue, function, &starts)
                || made_by(catalogue, function).into_iter().any(is_hot)
            {
                add(name, Meaning::Function(function));
            }
        }
        for import in program.modules.iter().flat_map(|module| &module.imports) {
            if let Some((last, name)) =
                import.path.last().zip(import.name).filter(|(last, name)| last != name && *name != "_")
                && let Some((_, meanings)) = words.library.get(&last.word()).cloned()
            {
                words.library.entry(name.word()).or_insert((name, Vec::new())).1.extend(meanings);
            }
        }
        words.blockers = catalogue
            .type_names()
            .filter(|(_, id)| is_hot(*id))
            .map(|(_, id)| (id, blockers(catalogue, id)))
            .collect();

        // A connection is also the argument of other types' calls, as in `command.query(connection)`.
        let mut by_library: FxHashMap<_, FxHashSet<Word>> = FxHashMap::default();
        for (_, id) in catalogue
            .type_names()
            .filter(|(_, id)| !catalogue.description(catalogue.ty(*id).library).is_local)
        {
            by_library.entry(catalogue.ty(id).library).or_default().extend(blockers(catalogue, id));
        }
        for (id, own) in words.blockers.iter_mut().filter(|(_, own)| !own.is_empty()) {
            own.extend(by_library.get(&catalogue.ty(*id).library).into_iter().flatten());
        }

        let starters = [
            name!("await"),
            name!("async"),
            name!("Future"),
            name!("BoxFuture"),
            name!("spawn"),
            name!("spawn_blocking"),
            name!("block_on"),
            name!("recv_timeout"),
            name!("retry"),
            name!("layer"),
        ];
        words.starters.extend(starters.map(Name::word));
        let macros = program
            .macros
            .definitions()
            .filter(|it| it.words.iter().any(|word| words.starters.contains(&word)));
        let macros: Vec<_> = macros.map(|it| it.name.word()).collect();
        words.starters.extend(macros);
        words.add_own_names(resolver);
        words
    }

    fn add_own_names(&mut self, resolver: &Resolver) {
        let program = resolver.program;
        let aliases = program.aliases.iter().map(|it| (it.ir.name, it.module, &it.ir.ty));
        let statics = program.constants.iter().map(|it| (it.ir.name, it.module, &it.ir.ty));
        // The second pass finds statics whose type is an alias.
        for (name, module, ty) in aliases.clone().chain(aliases).chain(statics) {
            let types = self.types_in(resolver, module, ty);
            if !types.is_empty() {
                self.own.insert(name.word(), types);
            }
        }
        if self.blockers.values().all(FxHashSet::is_empty) {
            return;
        }
        // A tuple field has no word of its own, so its struct's name stands for it.
        let fields = program.data_types.iter().flat_map(|it| {
            it.ir.variants.iter().flat_map(|variant| &variant.fields).map(|field| {
                (
                    if field.name.as_str().starts_with(char::is_numeric) { it.ir.name } else { field.name },
                    it.module,
                    &field.ty,
                )
            })
        });
        let can_block = |word: Word| {
            let library = self
                .library
                .get(&word)
                .into_iter()
                .flat_map(|it| &it.1)
                .filter_map(|it| if let Meaning::Type(id) = it { Some(id) } else { None });
            library
                .chain(self.own.get(&word).into_iter().flatten())
                .any(|id| self.blockers.get(id).is_some_and(|it| !it.is_empty()))
        };
        let output = |function: FunctionId| {
            let item = &program[function];
            let may_give = !item.ir.is_async && item.ir.words.iter().any(can_block);
            may_give
                .then(|| Some((item.ir.name, item.module, program.signature(function).output.as_ref()?)))
                .flatten()
        };
        let getters: Vec<_> = (0..program.functions.len() as u32)
            .into_par_iter()
            .filter_map(|it| output(FunctionId(it)))
            .collect();
        for (name, module, ty) in fields.chain(getters) {
            for id in self
                .types_in(resolver, module, ty)
                .into_iter()
                .filter(|id| self.blockers.get(id).is_some_and(|it| !it.is_empty()))
            {
                self.holders.entry(name.word()).or_default().push(id);
            }
        }
    }

    pub fn gives_client(&self, resolver: &Resolver, function: FunctionId) -> bool {
        let item = &resolver.program[function];
        let is_client = |id: &TypeId| resolver.catalogue.ty(*id).spec.role == Some(Role::Client);
        !item.ir.is_async
            && !item.ir.words.has(name!("self"))
            && resolver
                .program
                .signature(function)
                .output
                .as_ref()
                .is_some_and(|ty| self.types_in(resolver, item.module, ty).iter().any(is_client))
    }

    /// The clients, tokens and routers that a written type names.
    fn types_in(&self, resolver: &Resolver, module: ModuleId, ty: &TypeRef) -> Vec<TypeId> {
        let TypeRef::Path(path) = ty else { return Vec::new() };
        let mut types: Vec<_> =
            path.arguments.iter().flat_map(|it| self.types_in(resolver, module, it)).collect();
        let Some(word) = path.last().map(Name::word) else { return types };
        types.extend(self.own.get(&word).into_iter().flatten());
        if self.library.contains_key(&word) {
            types.extend(
                resolver
                    .library_type(module, path, path.segments.len())
                    .filter(|id| self.blockers.contains_key(id)),
            );
        }
        types
    }

    /// Whether a library's name, among a function's words, can mean that library's item there.
    fn means(&self, resolver: &Resolver, function: FunctionId, name: Name, meaning: Meaning) -> bool {
        let (item, catalogue) = (&resolver.program[function], resolver.catalogue);
        let package = resolver.package(item.module);
        let (library, namespace) = match meaning {
            Meaning::Type(id) => (catalogue.ty(id).library, Namespace::Types),
            Meaning::Function(function) => (function.library, Namespace::Values),
        };
        let leads_there = |path: &[Name]| match meaning {
            Meaning::Type(id) => catalogue.type_at(package, path) == Some(id),
            Meaning::Function(function) => catalogue.function_at(package, path) == Some(function),
        };
        let external = |name: Name, namespace| match resolver
            .resolve(item.module, &Path::of(&[name]), 1, namespace)
            .first()
        {
            Some(&Def::External(id)) => Some(resolver.external_path(id)),
            _ => None,
        };
        let modules = catalogue.modules_of(library, name);
        // It is written out from its crate, or from a module that is imported.
        let is_qualified = || {
            let has_module = modules.clone().any(|it| item.ir.words.has(it));
            let mut crates = catalogue.crate_names(library).iter().filter(|it| item.ir.words.has(**it));
            crates.any(|&krate| has_module || leads_there(&[krate, name]))
                || modules.clone().any(|module| {
                    item.ir.words.has(module)
                        && external(module, Namespace::Types)
                            .is_some_and(|path| leads_there(&[&path[..], &[name]].concat()))
                })
        };
        is_qualified() || external(name, namespace).is_some_and(|path| leads_there(&path))
    }

    fn classify(
        &self,
        resolver: &Resolver,
        function: FunctionId,
        noted: impl Iterator<Item = Word>,
    ) -> (bool, u8) {
        let (ir, catalogue) = (resolver.program[function].ir, resolver.catalogue);
        let (mut is_active, mut reach) = (ir.is_async || ir.is_test || ir.name == name!("main"), 0);
        let blocks_with = |id: &TypeId| {
            self.blockers.get(id).is_some_and(|it| {
                it.contains(&name!("*").word()) || ir.words.iter().any(|word| it.contains(&word))
            })
        };
        for word in noted.filter(|_| ir.has_body) {
            let word = &word;
            let own = self.own.get(word);
            is_active |= self.starters.contains(word) || own.is_some();
            if own.into_iter().chain(self.holders.get(word)).flatten().any(blocks_with) {
                reach = IO_REACH;
            }
            let Some((name, meanings)) = self.library.get(word) else { continue };
            for &meaning in meanings.iter().filter(|&&it| self.means(resolver, function, *name, it)) {
                is_active = true;
                reach = reach.max(match meaning {
                    Meaning::Type(id) if blocks_with(&id) => IO_REACH,
                    Meaning::Function(it) if made_by(catalogue, it).iter().any(blocks_with) => IO_REACH,
                    Meaning::Function(it) if has_operation(catalogue, it, &[Operation::Blocking]) => {
                        if has_operation(catalogue, it, &[Operation::Wait]) {
                            IO_REACH
                        } else {
                            PAUSE_REACH
                        }
                    }
                    _ => 0,
                });
            }
        }
        (
            ir.has_body && (is_active || reach > 0) && !resolver.is_generated(function),
            match (ir.has_runtime, ir.words.has(name!("await"))) {
                (true, _) => IO_REACH,
                (false, true) => 0,
                (false, false) => reach,
            },
        )
    }
}

/// The blocking I/O methods of a type, and of the types that its methods lead to.
fn blockers(catalogue: &Catalogue, start: TypeId) -> FxHashSet<Word> {
    let (mut words, mut types) = (FxHashSet::default(), vec![start]);
    let library = catalogue.ty(start).library;
    for next in 0.. {
        let Some(ty) = types.get(next).map(|&id| catalogue.ty(id)) else { break };
        let mut related: Vec<_> =
            ty.spec.extends.iter().filter_map(|base| catalogue.own_type(library, base)).collect();
        for (name, function) in ty.functions() {
            if has_operation(catalogue, function, &[Operation::Blocking])
                && has_operation(catalogue, function, &[Operation::Wait])
            {
                words.insert(name.word());
            }
            related.extend(made_by(catalogue, function));
        }
        for id in related {
            if !types.contains(&id) {
                types.push(id);
            }
        }
    }
    words
}
