//! Lowers the bodies that are sure to be evaluated, on the threads that evaluation leaves idle.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::name::name;
use crate::resolve::{FunctionId, Resolver};

pub fn while_lowering<T>(resolver: &Resolver, run: impl FnOnce() -> T) -> T {
    let program = resolver.program;
    let is_sure = |&it: &FunctionId| {
        (program[it].ir.is_async || program[it].ir.words.has(name!("await"))) && !resolver.is_generated(it)
    };
    let (functions, next): (Vec<_>, _) =
        (program.function_ids().filter(is_sure).collect(), AtomicUsize::new(0));
    let lower_the_rest = || {
        while let Some(&function) = functions.get(next.fetch_add(1, Ordering::Relaxed)) {
            program.body(function);
        }
    };
    rayon::in_place_scope(|scope| {
        for _ in 1..rayon::current_num_threads() {
            scope.spawn(|_| lower_the_rest());
        }
        let result = run();
        // The same bodies are read, and their syntax errors reported, at any thread count.
        lower_the_rest();
        result
    })
}
