//! From Rust source to a model of its waits.
//!
//! Data flows one way: `lower`, `resolve`, `eval`, [`model`]. `docs/architecture.md` has the map.

mod eval;
pub mod library;
mod limits;
mod lower;
pub mod model;
mod name;
mod options;
mod resolve;
mod source;
mod timings;
pub mod workspace;

use std::time::Duration;

use rayon::prelude::*;

use self::library::Catalogue;
use self::lower::ir::MacroDefinition;
use self::lower::{MacroTable, expand_item_macros};
pub use self::model::Model;
use self::name::{Name, name};
pub use self::options::{BudgetTarget, DeclaredBudget, Knowledge, Options, Unmatched};
use self::resolve::{Loaded, Loader, Program, Resolver};
pub use self::source::{FileId, SourceFile, Sources, Span, Unreadable};
use self::timings::Timings;
use self::workspace::{FileSystem, Workspace};

pub struct Analysis {
    pub sources: Sources,
    pub unreadable: Vec<Unreadable>,
    /// The declarations in the configuration that match nothing.
    pub unmatched: Vec<Unmatched>,
    pub model: Model,
    pub timings: Vec<(&'static str, Duration)>,
}

/// Analyses a workspace, on threads of its own that have the stack for deeply nested code.
///
/// # Panics
/// If the system cannot start a thread.
pub fn analyse(workspace: &Workspace, files: &dyn FileSystem, options: &Options) -> Analysis {
    let threads = rayon::current_num_threads().min(limits::THREADS);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(limits::STACK_BYTES).build();
    pool.expect("the system starts threads").install(|| analyse_in_pool(workspace, files, options))
}

fn analyse_in_pool(workspace: &Workspace, files: &dyn FileSystem, options: &Options) -> Analysis {
    let mut timings = Timings::start();
    let (mut loader, catalogue) = rayon::join(
        || Loader::load(workspace, files, options.all_targets),
        || Catalogue::new(workspace, &options.knowledge.descriptions(workspace)),
    );
    timings.lap("index");

    let (definitions, crate_names) = expand_macros(&mut loader, options.all_targets);
    let Loaded { sources, items, crates, mounts, mut unreadable } = loader.loaded;
    let macros = MacroTable::new(&sources, options.all_targets, definitions, crate_names);
    let program = Program::new(workspace, &crates, &mounts, &items, &macros);
    let resolver = Resolver::new(&program, &catalogue);
    timings.lap("resolve");

    let (model, unmatched) = eval::evaluate(&resolver, &options.knowledge, &mut timings);
    for file in &items {
        let bodies = file.functions.iter().filter_map(|function| function.body.get());
        unreadable.extend(file.unreadable.iter().chain(bodies.flat_map(|body| &body.unreadable)).cloned());
    }
    unreadable.sort();
    unreadable.dedup();
    // The process is about to report and end, and freeing the IR would take a tenth of its time.
    std::mem::forget(resolver);
    std::mem::forget(program);
    std::mem::forget(items);
    drop(macros);
    Analysis { sources, unreadable, unmatched, model, timings: timings.laps }
}

/// Expands item macros, and loads the modules that they declare, until they declare no more.
/// Gives every macro's definition, and the name of each file's crate.
fn expand_macros(loader: &mut Loader, keeps_tests: bool) -> (Vec<MacroDefinition>, Vec<Name>) {
    let (mut definitions, mut expanded) = (Vec::new(), 0);
    loop {
        let Loaded { sources, items, crates, mounts, .. } = &mut loader.loaded;
        let mut crate_names = vec![name!("_"); items.len()];
        mounts.iter().rev().for_each(|mount| crate_names[mount.file.0 as usize] = crates[mount.krate].name);
        if expanded == items.len() {
            return (definitions, crate_names);
        }
        let fresh = &mut items[expanded..];
        definitions.extend(fresh.iter_mut().flat_map(|file| std::mem::take(&mut file.macro_definitions)));
        let macros = MacroTable::new(sources, keeps_tests, definitions, crate_names);
        let grown: Vec<_> = fresh
            .par_iter_mut()
            .enumerate()
            .map(|(position, items)| (FileId((expanded + position) as u32), items))
            .filter_map(|(file, items)| expand_item_macros(file, items, &macros).then_some(file))
            .collect();
        (definitions, expanded) = (macros.into_definitions(), items.len());
        if !grown.is_empty() {
            loader.load_declared_in(&grown);
        }
    }
}
