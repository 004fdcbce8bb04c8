//! Decides from identifiers alone which bodies can reach a wait. Only those are lowered up front.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::declared::Declared;
use crate::library::effect::Operation;
use crate::library::{Catalogue, Role};
use crate::lower::ir::TypeRef;
use crate::name::{Name, Word, name};
use crate::resolve::{Exports, FunctionId, Program, Resolver, TraitId, TraitRef};

/// A method name with more definitions than this is taken for a call only beside its type's name.
const COMMON: usize = 4;

pub struct Relevance {
    active: Vec<bool>,
    active_names: FxHashSet<Name>,
    waiting_traits: FxHashSet<TraitId>,
    /// Each function by each word in it that names a function, field or static, sorted.
    mentions: Vec<(Word, FunctionId)>,
    definitions: FxHashMap<Name, usize>,
}

/// The words that make a synchronous function worth reading.
#[derive(Default)]
struct Vocabulary {
    /// Types of clients, tokens and routers, and names that stand for them.
    types: FxHashSet<Word>,
    /// Functions that start work, and free ones that wait.
    starters: FxHashSet<Word>,
    /// Functions that hold their thread.
    blockers: FxHashSet<Word>,
    /// Fields that hold a client, and functions that give one.
    fields: FxHashSet<Word>,
}

impl Vocabulary {
    fn new(program: &Program, catalogue: &Catalogue) -> Self {
        let mut words = Self::default();
        let is_hot = |role: Role| matches!(role, Role::Client | Role::Token | Role::Router);
        words.types.extend(
            catalogue
                .type_names()
                .filter(|(_, ty)| ty.spec.role.is_some_and(is_hot))
                .map(|(name, _)| name.word()),
        );
        for (name, is_free, function) in catalogue.functions() {
            let (mut starts, mut blocks, mut makes) = (false, false, false);
            catalogue.effect(function).visit(&mut |it| {
                starts |= matches!(it.operation, Operation::Spawn | Operation::Retry | Operation::Handler);
                blocks |= it.operation == Operation::Blocking;
                makes |= it.operation == Operation::New;
            });
            if blocks {
                words.blockers.insert(name.word());
            }
            if starts && name.as_str().len() > 4
                || (is_free && blocks)
                || name == "block_on"
                || name == "recv_timeout"
            {
                words.starters.insert(name.word());
            } else if is_free && makes {
                // `ureq::get` is told from any other `get` by the name of its crate.
                words.types.extend(
                    catalogue
                        .description(function.library)
                        .crates
                        .iter()
                        .filter(|it| !catalogue.description(function.library).is_local && it.len() > 1)
                        .map(|it| Name::new(&it.replace('-', "_")).word()),
                );
            }
        }
        // Renames, aliases and statics stand for what they name. Real chains of them are short.
        for _ in 0..3 {
            let is_hot = |ty: &TypeRef| ty.mentions(&|name| words.types.contains(&name.word()));
            let aliases = program.aliases.iter().filter(|it| is_hot(&it.ir.ty)).map(|it| it.ir.name.word());
            let statics = program.constants.iter().filter(|it| is_hot(&it.ir.ty)).map(|it| it.ir.name.word());
            let named: Vec<_> = aliases.chain(statics).collect();
            words.types.extend(named);
            for import in program.modules.iter().flat_map(|module| &module.imports) {
                let Some((last, name)) =
                    import.path.last().zip(import.name).filter(|(last, name)| last != name && *name != "_")
                else {
                    continue;
                };
                for set in [&mut words.types, &mut words.starters, &mut words.blockers] {
                    if set.contains(&last.word()) {
                        set.insert(name.word());
                    }
                }
            }
        }
        let fields =
            program.data_types.iter().flat_map(|it| &it.ir.variants).flat_map(|variant| &variant.fields);
        words.fields = fields
            .filter(|it| it.ty.mentions(&|name| words.types.contains(&name.word())))
            .map(|it| it.name.word())
            .collect();
        let gives_client = |&function: &FunctionId| {
            let (ir, is_hot) = (program[function].ir, |word: Word| words.types.contains(&word));
            let output = || program.signature(function).output.iter();
            !ir.is_async
                && ir.words.iter().any(is_hot)
                && output().any(|it| it.mentions(&|name| is_hot(name.word())))
        };
        let functions = (0..program.functions.len() as u32).into_par_iter().map(FunctionId);
        let getters: Vec<_> = functions.filter(gives_client).map(|it| program[it].ir.name.word()).collect();
        words.fields.extend(getters);
        words
    }
}

impl Relevance {
    pub fn new(resolver: &Resolver, exports: &Exports, declared: &Declared) -> Self {
        let program = resolver.program;
        let mut definitions: FxHashMap<Name, usize> = FxHashMap::default();
        for function in &program.functions {
            *definitions.entry(function.ir.name).or_default() += 1;
        }
        let fields = program
            .data_types
            .iter()
            .flat_map(|it| &it.ir.variants)
            .flat_map(|variant| variant.fields.iter().map(|field| field.name).chain([variant.name]));
        let statics = program.constants.iter().filter(|it| it.ir.is_static).map(|it| it.ir.name);
        let nameable: FxHashSet<Word> =
            definitions.keys().copied().chain(fields).chain(statics).map(Name::word).collect();
        let by_word = |(index, function): (usize, &crate::resolve::Function)| {
            let words = function.ir.words.iter().filter(|word| nameable.contains(word));
            words.map(move |word| (word, FunctionId(index as u32))).collect::<Vec<_>>()
        };
        let mut mentions: Vec<_> = program.functions.par_iter().enumerate().flat_map_iter(by_word).collect();
        mentions.par_sort_unstable();

        let mut relevance = Self {
            active: Vec::new(),
            active_names: FxHashSet::default(),
            waiting_traits: FxHashSet::default(),
            mentions,
            definitions,
        };
        relevance.activate(program, resolver.catalogue, exports, declared);
        for function in program.function_ids().filter(|&function| relevance.active[function.0 as usize]) {
            relevance.active_names.insert(program[function].ir.name);
            if let Some(TraitRef::Own(id)) = resolver.trait_of(function) {
                relevance.waiting_traits.insert(id);
            }
        }
        relevance
    }

    fn activate(&mut self, program: &Program, catalogue: &Catalogue, exports: &Exports, declared: &Declared) {
        let words = Vocabulary::new(program, catalogue);
        let awaiting_macros = program.macros.definitions().filter(|it| {
            it.words.has(name!("await")) || it.words.iter().any(|word| words.starters.contains(&word))
        });
        let asynchronous: FxHashSet<Word> = awaiting_macros
            .map(|it| it.name)
            .chain([name!("await"), name!("async")])
            .map(Name::word)
            .collect();
        let classify = |function: &crate::resolve::Function| {
            let ir = function.ir;
            let has = |set: &FxHashSet<Word>| ir.words.iter().any(|word| set.contains(&word));
            if !ir.has_body || ir.is_async {
                return (ir.has_body, false);
            }
            let (has_type, starts) = (has(&words.types), has(&words.starters));
            let is_async = has(&asynchronous);
            let blocks = !is_async && (has_type || starts || has(&words.fields)) && has(&words.blockers);
            (
                is_async || has_type || starts || blocks || ir.name == "main" || ir.is_test,
                blocks || (is_async && ir.words.has(name!("block_on"))),
            )
        };
        let (active, blocking): (Vec<bool>, Vec<bool>) = program.functions.par_iter().map(classify).unzip();
        self.active = active;
        // Whatever calls a function that blocks, blocks too.
        let mut pending: Vec<_> = program
            .function_ids()
            .filter(|it| blocking[it.0 as usize] || declared.functions.contains_key(it))
            .collect();
        let mut blocking = blocking;
        while let Some(function) = pending.pop() {
            for caller in self.callers(program, exports, function).collect::<Vec<_>>() {
                if !program[caller].ir.is_async && !std::mem::replace(&mut blocking[caller.0 as usize], true)
                {
                    self.active[caller.0 as usize] = program[caller].ir.has_body;
                    pending.push(caller);
                }
            }
        }
    }

    pub fn lower_active(&self, program: &Program) {
        let active: Vec<_> = program.function_ids().filter(|&function| self.is_active(function)).collect();
        lower_all(program, &active);
    }

    pub fn is_active(&self, function: FunctionId) -> bool {
        self.active[function.0 as usize]
    }

    pub fn is_any_active(&self, name: Name) -> bool {
        self.active_names.contains(&name)
    }

    /// Whether some impl of a trait has a method that can reach a wait.
    pub fn may_wait(&self, id: TraitId) -> bool {
        self.waiting_traits.contains(&id)
    }

    pub fn mentioning(&self, name: Name) -> impl Iterator<Item = FunctionId> {
        let word = name.word();
        let from = self.mentions.partition_point(|(it, _)| *it < word);
        self.mentions[from..].iter().take_while(move |(it, _)| *it == word).map(|(_, function)| *function)
    }

    /// The functions that mention a member of a type, and the type too.
    pub fn users(&self, program: &Program, ty: Name, member: Name) -> impl Iterator<Item = FunctionId> {
        // A tuple field has no name to look for.
        let key = if member.as_str().starts_with(char::is_numeric) { ty } else { member };
        self.mentioning(key).filter(move |&it| {
            program[it].ir.words.has(ty) || program.owner_name(program[it].owner) == Some(ty)
        })
    }

    /// Whether a method that takes `self` mutably mentions a field.
    pub fn has_setter(&self, program: &Program, ty: Name, field: Name) -> bool {
        self.mentioning(field).any(|function| {
            let item = &program[function];
            let takes_self_mutably = || {
                program
                    .signature(function)
                    .parameters
                    .first()
                    .is_some_and(|it| it.passing != crate::lower::ir::Passing::Shared)
            };
            (program.owner_name(item.owner) == Some(ty) || item.ir.name.as_str().ends_with(field.as_str()))
                && item.ir.words.has(name!("mut"))
                && item.ir.words.has(name!("self"))
                && takes_self_mutably()
        })
    }

    /// The functions that seem to call one, by its name and by the crates that they can see.
    pub fn callers(
        &self,
        program: &Program,
        exports: &Exports,
        function: FunctionId,
    ) -> impl Iterator<Item = FunctionId> {
        let callee = &program[function];
        let (krate, owner) = (program[callee.module].krate, program.owner_name(callee.owner));
        let is_method = callee.ir.words.has(name!("self"));
        let is_trait_method =
            matches!(callee.owner, crate::resolve::Owner::Impl(id) if program[id].ir.trait_path.is_some());
        let is_rare = self.definitions.get(&callee.ir.name).is_none_or(|&count| count <= COMMON);
        self.mentioning(callee.ir.name).filter(move |&caller| {
            let item = &program[caller];
            let from = program[item.module].krate;
            let is_near = item.ir.span.file == callee.ir.span.file;
            let names_owner = owner.is_some_and(|owner| {
                item.ir.words.has(owner) || program.owner_name(item.owner) == Some(owner)
            });
            let can_see = exports.uses(from, krate) || (is_trait_method && exports.uses(krate, from));
            caller != function
                && can_see
                && (names_owner
                    || ((owner.is_none() || is_method) && (is_rare || (is_near && owner.is_none()))))
        })
    }
}

pub fn lower_all(program: &Program, functions: &[FunctionId]) {
    functions.par_iter().with_max_len(16).for_each(|&function| {
        program.body(function);
    });
}
