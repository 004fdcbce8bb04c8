//! Lowers the bodies that are sure to be evaluated, on the threads that evaluation leaves idle.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::resolve::{FunctionId, Program};

pub fn while_lowering<T>(program: &Program, functions: &[FunctionId], run: impl FnOnce() -> T) -> T {
    let next = AtomicUsize::new(0);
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
