//! A name for a finding that outlives moved lines and reformatting.

use deadline_rules::Finding;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::Files;

/// Unique within a repository: findings in the same code are numbered in source order.
pub fn fingerprints(findings: &[Finding], files: &Files) -> Vec<String> {
    let identities = findings.par_iter().map(|finding| {
        let span = finding.location.span;
        let (tokens, index) = files.token_at(span);
        let file = files.name_in_repository(span.file);
        [finding.rule, file, tokens.function_before(index), &tokens.excerpt(index)].join("\0")
    });
    let identities: Vec<String> = identities.collect();
    let mut seen = FxHashMap::<&str, usize>::default();
    let numbered = identities.iter().map(|identity| {
        let occurrence = seen.entry(identity).and_modify(|count| *count += 1).or_default();
        format!("{:032x}", xxh3_128(format!("{identity}\0{occurrence}").as_bytes()))
    });
    numbered.collect()
}
