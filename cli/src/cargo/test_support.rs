//! The members and binaries that exist only to test, measure or build the others.

use std::path::Path;

use deadline_core::workspace::{Package, TargetKind};

const WORDS: &[&str] = &[
    "test",
    "tests",
    "testing",
    "tester",
    "testkit",
    "testsuite",
    "testutil",
    "testutils",
    "e2e",
    "examples",
    "bench",
    "benches",
    "benchmark",
    "benchmarks",
    "stress",
    "fuzz",
    "fuzzer",
    "mock",
    "xtask",
];

fn says_so(name: &str) -> bool {
    name.split(['/', '\\', '-', '_']).any(|word| WORDS.contains(&word))
}

/// Leaves them out, unless another member needs them or there is nothing else.
pub fn drop_test_support(packages: &mut [Package], root: &Path) {
    let is_support = |package: &Package| {
        let is_library = package.targets.iter().all(|target| target.kind == TargetKind::Library);
        let folder = package.folder.strip_prefix(root).unwrap_or(Path::new(""));
        says_so(&folder.to_string_lossy())
            || (!package.is_published
                && (folder.ends_with("integration") || (is_library && package.is_dev_dependency)))
    };
    let mut pending: Vec<_> = (0..packages.len()).filter(|&index| !is_support(&packages[index])).collect();
    let mut is_needed = vec![pending.is_empty(); packages.len()];
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut is_needed[index], true) {
            pending.extend(packages[index].dependencies.iter().filter_map(|it| it.local));
        }
    }
    for (package, is_needed) in packages.iter_mut().zip(is_needed) {
        let is_the_product = says_so(&package.name);
        package.targets.retain(|target| {
            is_needed && (is_the_product || target.kind == TargetKind::Library || !says_so(&target.name))
        });
    }
}
