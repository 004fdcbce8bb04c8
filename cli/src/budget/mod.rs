//! The formats of `cargo deadline budget`, one a file, and the wording and scale that they share.

pub mod html;
pub mod json;
pub mod text;

use std::ops::Range;

use deadline_core::Span;
use deadline_rules::report::budget::{Account, Certainty, Cost, Hop, seconds};

use crate::report::Files;

/// An account, with the files that its places are in.
pub struct Sheet<'a> {
    pub account: Account,
    pub files: &'a Files<'a>,
}

/// One line of a waterfall.
struct Row {
    /// 0 for the budget and for the account's own function.
    depth: usize,
    text: String,
    time: String,
    /// As fractions of the width.
    bar: Range<f64>,
    certainty: Certainty,
    place: String,
    notes: Vec<String>,
    fault: Option<String>,
}

impl Sheet<'_> {
    fn title(&self) -> &str {
        self.account.address.as_deref().unwrap_or(self.account.kind.as_str())
    }

    fn budget(&self) -> String {
        let budget = self.account.budget.as_ref();
        budget.map_or("none".into(), |it| it.seconds.map_or("unknown".into(), seconds))
    }

    fn slack(&self) -> String {
        match self.account.slack() {
            Some(slack) if slack < 0.0 => format!("{} over", seconds(-slack)),
            _ if self.account.is_over() => "none".into(),
            slack => slack.map_or("-".into(), seconds),
        }
    }

    fn place(&self, span: Span) -> String {
        format!("{}:{}", self.files.name(span.file), span.line)
    }

    fn rows(&self) -> Vec<Row> {
        let Account { function, span, budget, worst_case, hops, .. } = &self.account;
        let limit = budget.as_ref().and_then(|it| it.seconds);
        let ends = hops.iter().map(|hop| hop.start + hop.cost.seconds);
        let scale = ends.chain(limit).fold(worst_case.seconds.max(f64::MIN_POSITIVE), f64::max);
        let row = |depth, text, start: f64, cost: Cost, span| Row {
            depth,
            text,
            time: cost.to_string(),
            // What has no number runs off the edge, and a sliver of it always shows.
            bar: if cost.certainty == Certainty::Exact {
                start / scale..(start + cost.seconds) / scale
            } else {
                (start / scale).min(0.95)..1.0
            },
            certainty: cost.certainty,
            place: self.place(span),
            notes: Vec::new(),
            fault: None,
        };
        let budget = budget.as_ref().map(|it| {
            let certainty = if limit.is_some() { Certainty::Exact } else { Certainty::AtLeast };
            let cost = Cost { seconds: limit.unwrap_or_default(), certainty };
            row(0, format!("budget from {}", it.imposed_by), 0.0, cost, it.span)
        });
        let hops = hops.iter().map(|hop| Row {
            notes: notes(hop),
            fault: hop.fault.clone(),
            ..row(hop.depth + 1, hop.text.clone(), hop.start, hop.cost, hop.span)
        });
        budget.into_iter().chain([row(0, function.clone(), 0.0, *worst_case, *span)]).chain(hops).collect()
    }
}

fn notes(hop: &Hop) -> Vec<String> {
    let rounds = (hop.rounds > 1.0).then(|| format!("{} times", hop.rounds));
    let branch = (!hop.is_counted).then(|| "not on the longest path".to_owned());
    rounds.into_iter().chain(branch).chain(hop.notes.iter().cloned()).collect()
}
