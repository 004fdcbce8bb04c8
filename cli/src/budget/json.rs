//! Budgets as one JSON document.

use std::io::{self, Write};

use deadline_core::Span;
use deadline_rules::report::budget::{self, Certainty, Cost};
use serde::Serialize;

use super::Sheet;
use crate::format::write_json;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    entries: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    function: &'a str,
    kind: &'a str,
    address: Option<&'a str>,
    #[serde(flatten)]
    place: Place<'a>,
    budget_ms: Option<i64>,
    budget_from: Option<&'a str>,
    #[serde(flatten)]
    worst_case: WorstCase,
    slack_ms: Option<i64>,
    over_budget: bool,
    hops: Vec<Hop<'a>>,
}

#[derive(Serialize)]
struct Hop<'a> {
    depth: usize,
    text: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
    start_ms: i64,
    limit_ms: Option<i64>,
    #[serde(flatten)]
    worst_case: WorstCase,
    rounds: u64,
    counted: bool,
    notes: &'a [String],
    fault: Option<&'a str>,
}

#[derive(Serialize)]
struct Place<'a> {
    file: &'a str,
    line: u32,
}

#[derive(Serialize)]
struct WorstCase {
    worst_case_ms: Option<i64>,
    at_least_ms: i64,
    certainty: &'static str,
}

pub fn write(sheets: &[Sheet], output: &mut dyn Write) -> io::Result<()> {
    write_json(&Document { version: 1, entries: sheets.iter().map(entry).collect() }, output)
}

fn entry<'a>(Sheet { account, files }: &'a Sheet) -> Entry<'a> {
    let place = |span: Span| Place { file: files.name(span.file), line: span.line };
    let hop = |hop: &'a budget::Hop| Hop {
        depth: hop.depth,
        text: &hop.text,
        place: place(hop.span),
        start_ms: milliseconds(hop.start),
        limit_ms: hop.limit.map(milliseconds),
        worst_case: worst_case(hop.cost),
        rounds: hop.rounds as u64,
        counted: hop.is_counted,
        notes: &hop.notes,
        fault: hop.fault.as_deref(),
    };
    Entry {
        function: &account.function,
        kind: account.kind.as_str(),
        address: account.address.as_deref(),
        place: place(account.span),
        budget_ms: account.budget.as_ref().and_then(|it| it.seconds).map(milliseconds),
        budget_from: account.budget.as_ref().map(|it| it.imposed_by.as_str()),
        worst_case: worst_case(account.worst_case),
        slack_ms: account.slack().map(milliseconds),
        over_budget: account.is_over(),
        hops: account.hops.iter().map(hop).collect(),
    }
}

fn worst_case(cost: Cost) -> WorstCase {
    let certainty = match cost.number() {
        Some(_) => "exact",
        None if cost.certainty == Certainty::Unbounded => "unbounded",
        None if cost.seconds > 0.0 => "at-least",
        None => "unknown",
    };
    WorstCase {
        worst_case_ms: cost.number().map(milliseconds),
        at_least_ms: milliseconds(cost.seconds),
        certainty,
    }
}

fn milliseconds(seconds: f64) -> i64 {
    (seconds * 1000.0).round() as i64
}
