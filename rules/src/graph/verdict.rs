//! Whether one wait, on one client and one path, has a limit.

use deadline_core::model::{Client, Limit, Origin, Phase, Wait};

use super::Cover;

/// From the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    ByDesign,
    Bounded,
    Unknown,
    /// Bounded only if the end user sets a timeout.
    Optional,
    Unbounded,
}

pub fn verdict(wait: &Wait, client: &Client, cover: Cover) -> Verdict {
    let is_steady = cover.contains(Cover::STEADY) || !cover.contains(Cover::EXCHANGING);
    let has =
        |test: fn(&Limit) -> bool| client.phases.iter().all(|phase: &Phase| phase.limits.iter().any(test));
    // No timer can interrupt a call that holds its thread.
    let is_async = !wait.is_blocking;
    match () {
        () if has(|limit| !limit.is_optional) || (is_async && cover.contains(Cover::TIMED)) => {
            Verdict::Bounded
        }
        () if wait.spec.is_read && is_steady => Verdict::ByDesign,
        () if !matches!(client.origin, Origin::Built(_)) || cover.contains(Cover::UNKNOWN) => {
            Verdict::Unknown
        }
        () if has(|_| true) || cover.contains(Cover::OPTIONAL) => Verdict::Optional,
        () => Verdict::Unbounded,
    }
}
