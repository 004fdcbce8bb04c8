//! Decides from identifiers alone which bodies can reach a wait. Only those are lowered up front.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::declared::Declared;
use super::vocabulary::{self, Vocabulary};
use crate::library::effect::Operation;
use crate::lower::ir::{Body, Expr, ExprId, Passing};
use crate::name::{Name, Word, name};
use crate::resolve::{Exports, Function, FunctionId, Owner, Program, Resolver, TraitId, TraitRef};

/// A method name with more definitions than this is taken for a call only beside its type's name.
const COMMON: usize = 4;

pub struct Relevance {
    active: Vec<bool>,
    active_names: FxHashSet<Name>,
    /// The names of clients, and of the library functions that wait or spawn.
    library_words: FxHashSet<Word>,
    /// The library functions that draw a random value, but for short names such as `new` and `u64` that are everywhere.
    drawing_words: Vec<Name>,
    waiting_traits: FxHashSet<TraitId>,
    looping_types: FxHashSet<Name>,
    /// Each function by each word in it that names a function, field or static, sorted.
    mentions: Vec<(Word, FunctionId)>,
    /// The functions of each name, and of each name and owner.
    definitions: FxHashMap<(Name, Option<Name>), SmallVec<[FunctionId; 2]>>,
}

impl Relevance {
    pub fn new(resolver: &Resolver, exports: &Exports, declared: &Declared) -> Self {
        let program = resolver.program;
        let mut definitions: FxHashMap<_, SmallVec<_>> = FxHashMap::default();
        definitions.reserve(program.functions.len() * 3 / 2);
        for function in program.function_ids() {
            let owner = program.owner_name(program[function].owner);
            for owner in std::iter::once(None).chain(owner.map(Some)) {
                definitions.entry((program[function].ir.name, owner)).or_default().push(function);
            }
        }
        let fields = program
            .data_types
            .iter()
            .flat_map(|it| &it.ir.variants)
            .flat_map(|variant| variant.fields.iter().map(|field| field.name).chain([variant.name]));
        let statics = program.constants.iter().filter(|it| it.ir.is_static).map(|it| it.ir.name);
        let nameable: FxHashSet<Word> = program
            .functions
            .iter()
            .map(|it| it.ir.name)
            .chain(fields)
            .chain(statics)
            .map(Name::word)
            .collect();
        let by_word = |(index, function): (usize, &Function)| {
            let words = function.ir.words.iter().filter(|word| nameable.contains(word));
            words.map(move |word| (word, FunctionId(index as u32))).collect::<Vec<_>>()
        };
        let mut mentions: Vec<_> = program.functions.par_iter().enumerate().flat_map_iter(by_word).collect();
        mentions.par_sort_unstable();

        let mut relevance = Self {
            active: Vec::new(),
            active_names: FxHashSet::default(),
            library_words: FxHashSet::default(),
            drawing_words: vocabulary::functions_with(resolver.catalogue, &[Operation::Random])
                .filter(|it| it.as_str().len() > "usize".len())
                .collect(),
            waiting_traits: FxHashSet::default(),
            looping_types: FxHashSet::default(),
            mentions,
            definitions,
        };
        relevance.activate(resolver, exports, declared);
        for function in program.function_ids().filter(|&function| relevance.active[function.0 as usize]) {
            relevance.active_names.insert(program[function].ir.name);
            if program[function].ir.words.has(name!("loop")) {
                relevance.looping_types.extend(program.owner_name(program[function].owner));
            }
            if let Some(TraitRef::Own(id)) = resolver.trait_of(function) {
                relevance.waiting_traits.insert(id);
            }
        }
        relevance
    }

    fn activate(&mut self, resolver: &Resolver, exports: &Exports, declared: &Declared) {
        let program = resolver.program;
        let words = Vocabulary::new(resolver);
        let (active, mut reach): (Vec<bool>, Vec<u8>) = words.classify_all(resolver).into_iter().unzip();
        (self.active, self.library_words) = (active, words.of_libraries(resolver.catalogue));
        declared.functions.keys().for_each(|function| reach[function.0 as usize] = vocabulary::IO_REACH);
        // Whatever is given a client by a function that makes one may wire it into anything.
        let makers = program
            .function_ids()
            .filter(|&it| self.active[it.0 as usize] && words.gives_client(resolver, it));
        let wirers: Vec<_> = makers.flat_map(|it| self.callers(program, exports, it)).collect();
        wirers.into_iter().for_each(|it| self.active[it.0 as usize] = program[it].ir.has_body);
        // Whatever calls a function that blocks, blocks too.
        for level in (1..=vocabulary::IO_REACH).rev() {
            let blocking: Vec<_> =
                program.function_ids().filter(|it| reach[it.0 as usize] == level).collect();
            let callers: Vec<_> =
                blocking.into_iter().flat_map(|it| self.callers(program, exports, it)).collect();
            for caller in callers.into_iter().filter(|&it| !program[it].ir.is_async) {
                self.active[caller.0 as usize] = program[caller].ir.has_body;
                reach[caller.0 as usize] = reach[caller.0 as usize].max(level - 1);
            }
        }
    }

    pub fn is_active(&self, function: FunctionId) -> bool {
        self.active[function.0 as usize]
    }

    /// The functions of a name, on one type or on any.
    pub fn defined_as(&self, name: Name, owner: Option<Name>) -> &[FunctionId] {
        self.definitions.get(&(name, owner)).map_or(&[], SmallVec::as_slice)
    }

    pub fn is_any_active(&self, name: Name) -> bool {
        self.active_names.contains(&name)
    }

    /// Whether a closure awaits, or calls something by a name that can lead to a wait.
    pub fn may_matter(&self, body: &Body, closure: ExprId) -> bool {
        let Expr::Closure(closure) = body.expr(closure) else { return true };
        let is_of_note = |name: &Name| self.library_words.contains(&name.word());
        closure.has_async
            || body.exprs[closure.first.0 as usize..=closure.body.0 as usize].iter().any(|(expr, _)| {
                match expr {
                    Expr::Method { name, .. } => is_of_note(name) || self.is_any_active(*name),
                    Expr::Path(path) => {
                        path.segments.iter().any(is_of_note)
                            || path.last().is_some_and(|it| self.is_any_active(it))
                    }
                    _ => false,
                }
            })
    }

    pub fn may_draw(&self, function: &Function) -> bool {
        self.drawing_words.iter().any(|&it| function.ir.words.has(it))
    }

    /// Whether some impl of a trait has a method that can reach a wait.
    pub fn may_wait(&self, id: TraitId) -> bool {
        self.waiting_traits.contains(&id)
    }

    /// Whether a type of this name has a method with a `loop` that can reach a wait.
    pub fn runs_loop(&self, ty: Name) -> bool {
        self.looping_types.contains(&ty)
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
                program.signature(function).parameters.first().is_some_and(|it| it.passing != Passing::Shared)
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
        let is_trait_method = matches!(callee.owner, Owner::Impl(id) if program[id].ir.trait_path.is_some());
        let is_rare = self.defined_as(callee.ir.name, None).len() <= COMMON;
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
