//! The rules, one a file.

use crate::{Context, Finding, Level};

pub struct Rule {
    pub id: &'static str,
    /// One line.
    pub summary: &'static str,
    /// Its page, in Markdown, without a title.
    pub explanation: &'static str,
    pub max_level: Level,
    pub is_opt_in: bool,
    pub(crate) check: fn(&Context) -> Vec<Finding>,
}

mod budget_overrun;
mod excessive_timeout;
mod fresh_root_context;
mod ignored_cancellation;
mod invalid_suppression;
mod io_in_transaction;
mod leaky_timeout;
mod missing_deadline;
mod non_idempotent_retry;
mod retry_any_error;
mod retry_without_backoff;
mod retry_without_jitter;
mod swallowed_timeout;
mod timeout_inversion;
mod unbounded_retry;
mod unreadable_code;

pub static RULES: &[&Rule] = &[
    &missing_deadline::RULE,
    &fresh_root_context::RULE,
    &timeout_inversion::RULE,
    &leaky_timeout::RULE,
    &unbounded_retry::RULE,
    &budget_overrun::RULE,
    &ignored_cancellation::RULE,
    &retry_without_backoff::RULE,
    &non_idempotent_retry::RULE,
    &io_in_transaction::RULE,
    &swallowed_timeout::RULE,
    &excessive_timeout::RULE,
    &retry_without_jitter::RULE,
    &retry_any_error::RULE,
    &unreadable_code::RULE,
    &invalid_suppression::RULE,
];

pub fn rule(id: &str) -> Option<&'static Rule> {
    RULES.iter().copied().find(|rule| rule.id == id)
}
