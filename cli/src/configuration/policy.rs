//! What the configuration says of a rule in a file: its level, or that it is accepted there.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use toml::Spanned;

use super::keys::Written;
use super::values::{RuleLevel, RuleName};
use crate::disk;
use crate::file_error::{FileError, TomlFile};
use crate::selection::UNREADABLE_CODE;

#[derive(Default)]
pub struct Policies {
    /// It also covers members that lie outside its folder.
    pub(super) workspace: Policy,
    /// An outer folder's comes before an inner one's.
    pub(super) members: Vec<Policy>,
}

impl Policies {
    /// The innermost setting wins.
    pub fn level(&self, rule: &str, file: &Path) -> Option<RuleLevel> {
        self.around(file).rev().find_map(|policy| policy.level(rule))
    }

    /// Every level that a rule has somewhere.
    pub fn levels(&self, rule: &str) -> impl Iterator<Item = Option<RuleLevel>> {
        self.members
            .iter()
            .filter_map(|policy| policy.level(rule))
            .map(Some)
            .chain([self.workspace.level(rule)])
    }

    pub fn accepts(&self, rule: &'static str, file: &Path) -> bool {
        self.around(file).any(|policy| policy.accepts(rule, file))
    }

    fn around(&self, file: &Path) -> impl DoubleEndedIterator<Item = &Policy> {
        let members = self.members.iter().filter(move |policy| file.starts_with(&policy.folder));
        std::iter::once(&self.workspace).chain(members)
    }
}

#[derive(Default)]
pub(super) struct Policy {
    folder: PathBuf,
    levels: BTreeMap<&'static str, RuleLevel>,
    excluded: Vec<PathPattern>,
    ignored: Vec<(PathPattern, Vec<RuleName>)>,
}

impl Policy {
    pub fn new(Written { file, keys, .. }: &Written) -> Result<Self, FileError> {
        if let Some(level) = keys.rules.get(&RuleName(UNREADABLE_CODE)) {
            let message =
                format!("`{UNREADABLE_CODE}` is always an error; list the file under `exclude` instead");
            return Err(file.error(level.span(), message));
        }
        let ignored = keys
            .per_path_ignores
            .iter()
            .map(|(text, rules)| Ok((PathPattern::new(text, file)?, rules.clone())));
        Ok(Self {
            folder: disk::folder_of(&file.path).to_owned(),
            levels: keys.rules.iter().map(|(rule, level)| (rule.0, *level.get_ref())).collect(),
            excluded: keys
                .exclude
                .iter()
                .map(|text| PathPattern::new(text, file))
                .collect::<Result<_, _>>()?,
            ignored: ignored.collect::<Result<_, _>>()?,
        })
    }

    fn level(&self, rule: &str) -> Option<RuleLevel> {
        self.levels.get(rule).copied()
    }

    fn accepts(&self, rule: &'static str, file: &Path) -> bool {
        let path = LazyCell::new(|| disk::relative(file, &self.folder));
        let ignored = self.ignored.iter().filter(|(_, rules)| rules.contains(&RuleName(rule)));
        self.excluded.iter().chain(ignored.map(|(pattern, _)| pattern)).any(|pattern| pattern.matches(&path))
    }
}

/// As in `.gitignore`: a pattern with no slash inside matches at any depth, and a folder stands for
/// all that is in it.
struct PathPattern(Pattern);

impl PathPattern {
    fn new(text: &Spanned<String>, file: &TomlFile) -> Result<Self, FileError> {
        let slashed = text.get_ref().replace('\\', "/");
        let pattern = match slashed.trim_end_matches('/') {
            "." => "*".to_owned(),
            path if path.contains('/') => path.trim_start_matches("./").trim_start_matches('/').to_owned(),
            name => format!("**/{name}"),
        };
        let problem = match Pattern::new(&pattern) {
            Ok(_) if slashed.trim_matches('/').is_empty() => "it names no path",
            Ok(pattern) => return Ok(Self(pattern)),
            Err(error) => error.msg,
        };
        Err(file.error(text.span(), format!("bad pattern `{text}`: {problem}")))
    }

    fn matches(&self, path: &str) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let folders = path.match_indices('/').map(|(at, _)| &path[..at]);
        folders.chain([path]).any(|candidate| self.0.matches_with(candidate, options))
    }
}
