//! Comments that accept a finding, and findings about such comments.

use std::ops::Range;
use std::path::PathBuf;

use deadline_core::{FileId, Span, Unreadable};
use deadline_rules::{Finding, Label, Level, Site};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Files, retain_sites};
use crate::project::Project;
use crate::selection::{INVALID_SUPPRESSION, find_rule};
use crate::syntax::{self, Tokens};

const MARKER: &str = "deadline:";
const FORM: &str = "write it as `// deadline: allow(RULE) REASON`";

pub struct Suppressions {
    /// One for each rule in each comment.
    valid: Vec<Suppression>,
    malformed: Vec<(Place, String)>,
}

/// Some bytes of a comment.
#[derive(Clone)]
struct Place {
    file: FileId,
    bytes: Range<usize>,
}

struct Suppression {
    rule: &'static str,
    /// The rule's name in the comment.
    place: Place,
    /// The bytes of the same file that it covers.
    covers: Range<usize>,
    /// The files and folders of the modules declared there.
    modules: Vec<PathBuf>,
    is_used: bool,
}

impl Suppressions {
    pub fn find(files: &Files, project: &Project) -> Self {
        let sources: Vec<_> = files.sources.iter().collect();
        let candidates = sources.par_iter().filter(|(_, source)| may_hold_one(&source.text));
        let candidates: Vec<_> = candidates.map(|(file, _)| (*file, files.tokens(*file))).collect();

        let mut found = Self { valid: Vec::new(), malformed: Vec::new() };
        for (file, tokens) in candidates {
            let path = files.path(file);
            let mut targets = project.workspace.packages.iter().flat_map(|package| &package.targets);
            let is_crate_root = targets.any(|target| target.root == path);
            let unread: Vec<_> =
                if project.options.all_targets { Vec::new() } else { tokens.test_items().collect() };

            for comment in &tokens.comments {
                let Some(parsed) = parse(&tokens.text, comment.clone()) else { continue };
                let covers = covered_bytes(tokens, comment);
                if unread.iter().any(|test| test.contains(&covers.end.saturating_sub(1))) {
                    continue;
                }
                let covered_tokens = tokens.index_at(covers.start)..tokens.index_at(covers.end);
                let modules = tokens.module_paths(covered_tokens, path, is_crate_root);
                for (bytes, rule) in parsed {
                    let place = Place { file, bytes };
                    match rule {
                        Ok(rule) => {
                            let (covers, modules) = (covers.clone(), modules.clone());
                            found.valid.push(Suppression { rule, place, covers, modules, is_used: false });
                        }
                        Err(message) => found.malformed.push((place, message)),
                    }
                }
            }
        }
        found
    }

    pub fn mention(&self, rule: &str) -> bool {
        self.valid.iter().any(|suppression| suppression.rule == rule)
    }

    /// Removes what is suppressed, and returns the number of sites. A comment at the location takes
    /// the whole finding, unless the location is itself one of several sites.
    pub fn apply(&mut self, findings: &mut Vec<Finding>, files: &Files) -> usize {
        let mut by_file = FxHashMap::<FileId, Vec<usize>>::default();
        for (index, suppression) in self.valid.iter().enumerate() {
            by_file.entry(suppression.place.file).or_default().push(index);
            for module in &suppression.modules {
                for (file, _) in files.sources.iter().filter(|(_, source)| source.path.starts_with(module)) {
                    by_file.entry(file).or_default().push(index);
                }
            }
        }
        let mut is_covered = |rule: &str, span: Span| {
            let mut is_covered = false;
            for index in by_file.get(&span.file).into_iter().flatten() {
                let suppression = &mut self.valid[*index];
                if suppression.rule == rule
                    && (suppression.place.file != span.file
                        || suppression.covers.contains(&files.start_of(span)))
                {
                    suppression.is_used = true;
                    is_covered = true;
                }
            }
            is_covered
        };

        let mut suppressed = 0;
        findings.retain_mut(|finding| {
            let (rule, location) = (finding.rule, finding.location.span);
            let is_site = finding.sites.iter().any(|site| site.label.span == location);
            let takes_all = !is_site && is_covered(rule, location);
            suppressed += retain_sites(finding, |site| !(is_covered(rule, site.label.span) | takes_all));
            !finding.sites.is_empty()
        });
        suppressed
    }

    /// The malformed comments, and those that [`Self::apply`] found no use for.
    pub fn faults(self, files: &Files, unreadable: &[Unreadable]) -> Vec<Finding> {
        let finding = |place: Place, message: String, label: &str, remedy: &str| {
            let span = syntax::span_of(place.file, &files.sources[place.file].text, place.bytes);
            let label = Label::new(span, label);
            let (tokens, index) = files.token_at(span);
            let function = tokens.function_before(index).to_owned();
            Finding {
                rule: INVALID_SUPPRESSION,
                message,
                sites: vec![Site { label: label.clone(), level: Level::Warning, function, path: Vec::new() }],
                location: label,
                evidence: Vec::new(),
                notes: Vec::new(),
                remedy: remedy.to_owned(),
                suggestion: None,
                fixes: Vec::new(),
            }
        };
        let malformed = self.malformed.into_iter();
        let malformed =
            malformed.map(|(place, message)| finding(place, message, "this suppresses nothing", FORM));
        // What a comment was written for may be in the part of its file that could not be read.
        let is_readable = |file| unreadable.iter().all(|code| code.span.file != file);
        let unused =
            self.valid.into_iter().filter(|it| !it.is_used && is_readable(it.place.file)).map(|it| {
                let message = format!("there is no `{}` finding here to suppress", it.rule);
                finding(it.place, message, "unused", "remove it, or move it to the line of the finding")
            });
        malformed.chain(unused).collect()
    }
}

/// Spares nearly every file the lexing.
fn may_hold_one(text: &str) -> bool {
    text.contains(MARKER)
        && text
            .match_indices(MARKER)
            .any(|(at, _)| text[..at].trim_end_matches([' ', '\t']).ends_with(['/', '*']))
}

/// Some bytes of a comment, with the rule that they name or what is wrong with them.
type Parsed = (Range<usize>, Result<&'static str, String>);

/// `None` for a comment that is not meant as a suppression. Doc comments never are.
fn parse(text: &str, comment: Range<usize>) -> Option<Vec<Parsed>> {
    let content = text[comment.start + 2..comment.end].trim_end_matches("*/").trim();
    let directive = content.strip_prefix(MARKER)?.trim_start();
    let bytes_of = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    let fault = |message: &str| Some(vec![(bytes_of(content), Err(message.to_owned()))]);

    let arguments = directive.strip_prefix("allow").and_then(|rest| rest.trim_start().strip_prefix('('));
    let Some((names, reason)) = arguments.and_then(|rest| rest.split_once(')')) else {
        // Prose and commented-out fields start with `deadline:` too.
        let names_a_rule = deadline_rules::RULES.iter().any(|rule| directive.contains(rule.id));
        return if arguments.is_some() || names_a_rule {
            fault("this suppression is malformed")
        } else {
            None
        };
    };
    if names.trim().is_empty() {
        return fault("this suppression names no rule");
    }
    if !reason.contains(char::is_alphanumeric) {
        return fault("this suppression gives no reason");
    }
    let rules = names.split(',').map(str::trim).filter(|name| !name.is_empty()).map(|name| {
        let rule = find_rule(name).and_then(|rule| match rule.id {
            INVALID_SUPPRESSION => Err(format!("`{INVALID_SUPPRESSION}` cannot be suppressed")),
            id => Ok(id),
        });
        (bytes_of(name), rule)
    });
    Some(rules.collect())
}

/// A comment after code covers its line. Any other covers the statement or item that follows.
fn covered_bytes(tokens: &Tokens, comment: &Range<usize>) -> Range<usize> {
    let line = tokens.line_around(comment.start);
    let next = tokens.index_at(comment.end);
    if next > 0 && tokens.bytes(next - 1).end > line.start {
        return line;
    }
    let extent = tokens.extent(next);
    comment.end..if extent.is_empty() { comment.end } else { tokens.bytes(extent.end - 1).end }
}
