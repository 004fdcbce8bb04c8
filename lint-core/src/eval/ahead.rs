//! Lowers what evaluation will ask for, on the threads that it leaves idle.
//!
//! Calls are followed by name, depth first, so as to keep just ahead of the evaluator.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::relevance::Relevance;
use crate::lower::ir::Expr;
use crate::resolve::{FunctionId, Program};

/// A name that more functions than this could answer to is not followed.
const MOST_CANDIDATES: usize = 2;

/// `active` are the functions that are sure to be evaluated, in their likely order.
pub fn while_lowering<T>(
    program: &Program,
    relevance: &Relevance,
    active: &[FunctionId],
    run: impl FnOnce() -> T,
) -> T {
    let is_claimed: Vec<_> = program.function_ids().map(|_| AtomicBool::new(false)).collect();
    let (next, is_over) = (AtomicUsize::new(0), AtomicBool::new(false));
    let lower_ahead = || {
        let mut pending = Vec::new();
        while let Some(function) = pending.pop().or_else(|| active.get(next.fetch_add(1, Relaxed)).copied()) {
            if is_over.load(Relaxed) {
                break;
            } else if is_claimed[function.0 as usize].swap(true, Relaxed) {
                continue;
            } else if relevance.is_active(function) {
                let calls = program.body(function).exprs.iter().rev();
                pending.extend(calls.flat_map(|(expr, _)| callees(program, relevance, function, expr)));
            } else {
                program.signature(function);
            }
        }
    };
    rayon::in_place_scope(|scope| {
        for _ in 1..rayon::current_num_threads() {
            scope.spawn(|_| lower_ahead());
        }
        let result = run();
        is_over.store(true, Relaxed);
        // The same bodies are read, and their syntax errors reported, at any thread count.
        active.iter().for_each(|&function| _ = program.body(function));
        result
    })
}

fn callees<'r>(
    program: &Program,
    relevance: &'r Relevance,
    caller: FunctionId,
    expr: &Expr,
) -> &'r [FunctionId] {
    let (name, owner) = match expr {
        Expr::Method { name, .. } => (*name, None),
        Expr::Path(path) => match path.segments[..] {
            [.., owner, name] if owner == "Self" => (name, program.owner_name(program[caller].owner)),
            [.., owner, name] if owner.is_capitalised() => (name, Some(owner)),
            [.., name] => (name, None),
            [] => return &[],
        },
        _ => return &[],
    };
    Some(relevance.defined_as(name, owner)).filter(|it| it.len() <= MOST_CANDIDATES).unwrap_or_default()
}
