//! Makes one finding of those that have one fix.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::{Finding, Level};

/// Merges the findings that have a key in common, at any remove. The surest of them leads, and
/// then the first. Notes merge only with notes, since they are hidden by default.
pub fn by_keys<Key: Eq + Hash>(
    keyed: impl IntoIterator<Item = (impl IntoIterator<Item = Key>, Finding)>,
) -> Vec<Finding> {
    let mut keyed: Vec<_> = keyed.into_iter().collect();
    keyed.sort_by_cached_key(|(_, finding)| (Reverse(finding.level()), finding.location.span));
    let (mut findings, mut leaders, mut first_with) = (Vec::new(), Vec::new(), FxHashMap::default());
    for (index, (keys, finding)) in keyed.into_iter().enumerate() {
        leaders.push(index);
        let is_note = finding.level() == Level::Note;
        for key in keys {
            match first_with.entry((key, is_note)) {
                Entry::Vacant(slot) => _ = slot.insert(index),
                Entry::Occupied(first) => {
                    let (theirs, own) = (leader(&mut leaders, *first.get()), leader(&mut leaders, index));
                    leaders[theirs.max(own)] = theirs.min(own);
                }
            }
        }
        findings.push(finding);
    }
    let mut merged: Vec<Option<Finding>> = Vec::new();
    for (index, finding) in findings.into_iter().enumerate() {
        let own = match merged.get_mut(leader(&mut leaders, index)) {
            Some(Some(first)) => {
                first.absorb(finding);
                None
            }
            _ => Some(finding),
        };
        merged.push(own);
    }
    merged.into_iter().flatten().collect()
}

fn leader(leaders: &mut [usize], mut index: usize) -> usize {
    while leaders[index] != index {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    index
}
