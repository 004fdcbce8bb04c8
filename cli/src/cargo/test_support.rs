//! The members and binaries that exist only to test, measure or build the others.

use std::path::Path;

use deadline_core::workspace::{Package, TargetKind};

const TEST_WORDS: &[&str] = &[
    "test",
    "tests",
    "testing",
    "tester",
    "testkit",
    "testsuite",
    "testutil",
    "testutils",
    "e2e",
    "integ",
    "itest",
    "itests",
];
/// A product may have parts that are named so.
const TOOL_WORDS: &[&str] = &[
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
    "harness",
    "loadtest",
    "loadgen",
];

fn has_word(name: &str, words: &[&str]) -> bool {
    name.split(['/', '\\', '-', '_']).any(|word| words.contains(&word))
}

fn says_so(name: &str) -> bool {
    has_word(name, TEST_WORDS) || has_word(name, TOOL_WORDS)
}

/// Leaves them out, unless there is nothing else. A tool stays if another member needs it.
pub fn drop_test_support(packages: &mut [Package], root: &Path) {
    let folder = |package: &Package| {
        package.folder.strip_prefix(root).map(|it| it.to_string_lossy().into_owned()).unwrap_or_default()
    };
    let is_test = |package: &Package| {
        package.folder != root
            && (has_word(&folder(package), TEST_WORDS) || has_word(&package.name, &["tests"]))
    };
    let is_support = |package: &Package| {
        let is_library = package.targets.iter().all(|target| target.kind == TargetKind::Library);
        let is_private_rig =
            package.folder.ends_with("integration") || (is_library && package.is_dev_dependency);
        is_test(package)
            || has_word(&folder(package), TOOL_WORDS)
            || (is_private_rig && !package.is_published)
    };
    let mut pending: Vec<_> = (0..packages.len()).filter(|&index| !is_support(&packages[index])).collect();
    let mut is_needed = vec![pending.is_empty(); packages.len()];
    while let Some(index) = pending.pop() {
        if !is_test(&packages[index]) && !std::mem::replace(&mut is_needed[index], true) {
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
