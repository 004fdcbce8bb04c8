//! Pairs today's sites with the entries of a baseline.

use std::collections::VecDeque;
use std::mem::take;
use std::path::Path;

use deadline_rules::{Finding, Level, Site};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Accepted, Baseline};
use crate::report::Part;
use crate::scope::Scope;
use crate::selection::{INVALID_SUPPRESSION, UNREADABLE_CODE};
use crate::{disk, wording};

/// What must be equal for a site to be an entry, strictest first. Each entry accepts one site, so
/// an unchanged call keeps its entry and a new call beside it is the one reported.
const LIKENESSES: [Likeness; 4] = [
    |it| [&it.rule, &it.file, &it.function, &it.code],
    // The function was renamed, or moved to another file.
    |it| [&it.rule, &it.file, "", &it.code],
    |it| [&it.rule, "", &it.function, &it.code],
    // The call's receiver or arguments were edited.
    |it| [&it.rule, &it.file, &it.function, &it.at],
];

type Likeness = fn(&Accepted) -> [&str; 4];

pub struct Comparison {
    sites: Vec<ComparedSite>,
    /// Entries whose site is gone.
    fixed: Vec<Accepted>,
    /// Entries that match nothing, but that this run cannot judge.
    unjudged: Vec<Accepted>,
}

struct ComparedSite {
    /// The index of the finding, and of the site in it.
    position: (usize, usize),
    entry: Accepted,
    is_known: bool,
    is_in_scope: bool,
}

impl Comparison {
    pub fn new(baseline: &Baseline, part: &Part, scope: &Scope) -> Self {
        let mut sites = acceptable_sites(part, scope);
        let mut unmatched: Vec<&Accepted> = baseline.entries.iter().collect();
        let mut is_known = vec![false; sites.len()];
        for likeness in LIKENESSES {
            let mut alike = FxHashMap::<_, VecDeque<usize>>::default();
            for (index, site) in sites.iter().enumerate().filter(|(index, _)| !is_known[*index]) {
                alike.entry(likeness(&site.entry)).or_default().push_back(index);
            }
            unmatched.retain(|entry| {
                let site = alike.get_mut(&likeness(entry)).and_then(VecDeque::pop_front);
                site.inspect(|index| is_known[*index] = true).is_none()
            });
        }
        sites.iter_mut().zip(is_known).for_each(|(site, is_known)| site.is_known = is_known);

        // Code that cannot be read hides findings in other files too.
        let is_complete = part.unreadable().next().is_none();
        let analysed: FxHashSet<&Path> =
            part.files.sources.iter().map(|(_, file)| file.path.as_path()).collect();
        let (fixed, unjudged) = unmatched.into_iter().cloned().partition(|entry| {
            let path = disk::join(&part.project.home, &entry.file);
            is_complete
                && (part.has_run(&entry.rule) || deadline_rules::rule(&entry.rule).is_none())
                && scope.contains(part.project, &path)
                && (analysed.contains(path.as_path()) || !path.exists())
        });
        Self { sites, fixed, unjudged }
    }

    pub fn known_count(&self) -> usize {
        self.sites.iter().filter(|site| site.is_known && site.is_in_scope).count()
    }

    pub fn new_count(&self) -> usize {
        self.sites.iter().filter(|site| !site.is_known && site.is_in_scope).count()
    }

    pub fn fixed_count(&self) -> usize {
        self.fixed.len()
    }

    /// The baseline without its fixed entries.
    pub fn pruned(self) -> Baseline {
        self.keeping(|site| site.is_known)
    }

    /// The baseline without its fixed entries, and with the new sites.
    pub fn updated(self) -> Baseline {
        self.keeping(|site| site.is_known || site.is_in_scope)
    }

    fn keeping(self, keep: fn(&ComparedSite) -> bool) -> Baseline {
        Baseline {
            entries: self
                .sites
                .into_iter()
                .filter(keep)
                .map(|site| site.entry)
                .chain(self.unjudged)
                .collect(),
        }
    }

    /// Takes the compared findings. A new site of an old finding becomes a finding at that site,
    /// which is the line that a review shows.
    pub fn new_findings(self, findings: Vec<Finding>) -> Vec<Finding> {
        let known: FxHashSet<_> =
            self.sites.iter().filter(|site| site.is_known).map(|site| site.position).collect();
        let mut new = Vec::new();
        for (index, mut finding) in findings.into_iter().enumerate() {
            let old_count = (0..finding.sites.len()).filter(|site| known.contains(&(index, *site))).count();
            if old_count == 0 {
                new.push(finding);
                continue;
            }
            let sites = take(&mut finding.sites).into_iter().enumerate();
            let sites = sites.filter(|(site, _)| !known.contains(&(index, *site)));
            new.extend(sites.map(|(_, site)| at_site(&finding, site, old_count)));
        }
        new
    }
}

fn at_site(whole: &Finding, site: Site, old_count: usize) -> Finding {
    let mut finding = whole.clone();
    if whole.location.span != site.label.span {
        finding.evidence.insert(0, whole.location.clone());
        finding.location = site.label.clone();
    }
    finding.sites = vec![site];
    finding
        .notes
        .push(format!("this site is new; the baseline accepts {}", wording::count(old_count, "other")));
    finding
}

/// Notes need no accepting, and what is wrong with the input itself is never accepted.
fn acceptable_sites(part: &Part, scope: &Scope) -> Vec<ComparedSite> {
    let is_inside = |file| scope.contains(part.project, part.files.path(file));
    let findings = part.findings.par_iter().enumerate();
    let findings =
        findings.filter(|(_, finding)| ![UNREADABLE_CODE, INVALID_SUPPRESSION].contains(&finding.rule));
    let sites = findings.flat_map_iter(|(finding_index, finding)| {
        let is_location_inside = is_inside(finding.location.span.file);
        let sites = finding.sites.iter().enumerate().filter(|(_, site)| site.level > Level::Note);
        sites.map(move |(site_index, site)| {
            let span = site.label.span;
            let (tokens, index) = part.files.token_at(span);
            let entry = Accepted {
                file: disk::relative(part.files.path(span.file), &part.project.home),
                function: site.function.clone(),
                rule: finding.rule.to_owned(),
                at: tokens.word(index).to_owned(),
                code: tokens.excerpt(index),
            };
            let is_in_scope = is_location_inside || is_inside(span.file);
            ComparedSite { position: (finding_index, site_index), entry, is_known: false, is_in_scope }
        })
    });
    sites.collect()
}
