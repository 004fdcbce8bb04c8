//! SARIF 2.1.0, within what GitHub code scanning requires and shows.

use std::io::{self, Write};

use deadline_rules::{Label, Level, Rule, Site};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::{Value, json};

use super::{SITES_SHOWN, worst_first};
use crate::report::{Entry, Files, Report};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/// All but RFC 3986's unreserved characters and the separator.
const ENCODED_IN_URI: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');
/// GitHub keeps 100 locations of a result.
const MOST_RELATED: usize = 100;
const MOST_FLOWS: usize = 10;
/// GitHub shows only the related locations that the message links to.
const MOST_LINKS: usize = 2 * SITES_SHOWN;

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'a str,
    version: &'a str,
    runs: [Run<'a>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<'a> {
    tool: Value,
    column_kind: &'a str,
    results: Vec<SarifResult<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifResult<'a> {
    rule_id: &'a str,
    rule_index: Option<usize>,
    level: &'a str,
    message: Message,
    locations: [Location; 1],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related_locations: Vec<Location>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    code_flows: Vec<CodeFlow>,
    partial_fingerprints: Fingerprints<'a>,
}

/// `primaryLocationLineHash` is left to GitHub's upload action, which warns if one differs from its own.
#[derive(Serialize)]
struct Fingerprints<'a> {
    #[serde(rename = "cargoDeadline/v1")]
    own: &'a str,
}

#[derive(Serialize)]
struct Message {
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Location {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<usize>,
    physical_location: PhysicalLocation,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Message>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: ArtifactLocation,
    region: Region,
}

#[derive(Serialize)]
struct ArtifactLocation {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: u32,
    start_column: u32,
    end_line: u32,
    end_column: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CodeFlow {
    thread_flows: [ThreadFlow; 1],
}

#[derive(Serialize)]
struct ThreadFlow {
    locations: Vec<Step>,
}

#[derive(Serialize)]
struct Step {
    location: Location,
}

pub fn write(report: &Report, output: &mut dyn Write) -> io::Result<()> {
    let rules = report.rules();
    let driver = json!({
        "name": env!("CARGO_PKG_NAME"),
        "version": env!("CARGO_PKG_VERSION"),
        "semanticVersion": env!("CARGO_PKG_VERSION"),
        "rules": rules.iter().map(|rule| descriptor(rule)).collect::<Vec<_>>(),
    });
    let results = report.entries().map(|entry| result(entry, &rules)).collect();
    let run = Run { tool: json!({ "driver": driver }), column_kind: "unicodeCodePoints", results };
    super::write_json(&Log { schema: SCHEMA, version: "2.1.0", runs: [run] }, output)
}

fn descriptor(rule: &Rule) -> Value {
    let help = double_braces(rule.explanation.trim());
    json!({
        "id": rule.id,
        "shortDescription": { "text": double_braces(rule.summary) },
        "fullDescription": { "text": double_braces(rule.summary) },
        "help": { "text": help, "markdown": help },
        "defaultConfiguration": { "level": rule.max_level.as_str() },
        "properties": {
            "tags": ["reliability"],
            "precision": if rule.max_level == Level::Error { "high" } else { "medium" },
        },
    })
}

fn result<'a>(Entry { finding, files, fingerprint }: Entry<'a>, rules: &[&Rule]) -> SarifResult<'a> {
    let sites = worst_first(finding);
    let (first_sites, later_sites) = sites.split_at(sites.len().min(SITES_SHOWN));
    let label_of = |site: &&'a Site| &site.label;
    let mut seen = FxHashSet::from_iter([finding.location.span]);
    let related =
        first_sites.iter().map(label_of).chain(&finding.evidence).chain(later_sites.iter().map(label_of));
    let related: Vec<&Label> = related.filter(|label| seen.insert(label.span)).collect();

    let mut lines = vec![escape(&finding.message)];
    lines.extend(related.iter().zip(1..=MOST_LINKS).map(|(label, id)| {
        let place = format!("{}:{}", files.name_in_repository(label.span.file), label.span.line);
        format!("[{}]({id}): {}", escape(&place), escape(&label.text))
    }));
    if related.len() > MOST_LINKS {
        lines.push(format!("And {}.", crate::wording::count(related.len() - MOST_LINKS, "more place")));
    }
    lines.extend(finding.notes.iter().map(|note| format!("Note: {}", escape(note))));
    lines.push(format!("Help: {}", escape(&finding.remedy)));
    lines.extend(finding.suggestion.as_deref().map(escape));

    let related = related.iter().zip(1..=MOST_RELATED);
    let flows = sites.iter().filter(|site| !site.path.is_empty()).take(MOST_FLOWS).map(|site| {
        let steps =
            site.path.iter().chain([&site.label]).map(|step| Step { location: location(step, files) });
        CodeFlow { thread_flows: [ThreadFlow { locations: steps.collect() }] }
    });
    SarifResult {
        rule_id: finding.rule,
        rule_index: rules.iter().position(|rule| rule.id == finding.rule),
        level: finding.level().as_str(),
        message: Message { text: lines.join("\n") },
        locations: [location(&finding.location, files)],
        related_locations: related
            .map(|(label, id)| Location { id: Some(id), ..location(label, files) })
            .collect(),
        code_flows: flows.collect(),
        partial_fingerprints: Fingerprints { own: fingerprint },
    }
}

fn location(Label { span, text }: &Label, files: &Files) -> Location {
    let uri = utf8_percent_encode(files.name_in_repository(span.file), ENCODED_IN_URI).to_string();
    let region = Region {
        start_line: span.line,
        start_column: span.column,
        end_line: span.line,
        end_column: span.end_column(),
    };
    Location {
        id: None,
        physical_location: PhysicalLocation { artifact_location: ArtifactLocation { uri }, region },
        message: (!text.is_empty()).then(|| Message { text: escape(text) }),
    }
}

/// In a message, square brackets would make a link.
fn escape(text: &str) -> String {
    double_braces(text).replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]")
}

/// Single braces would make a placeholder.
fn double_braces(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}
