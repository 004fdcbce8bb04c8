//! What the user tells the analysis.

use std::ops::Range;
use std::time::Duration;

use toml::Spanned;

use crate::library::Description;
use crate::workspace::Workspace;

#[derive(Debug, Default)]
pub struct Options {
    /// Read test code too.
    pub all_targets: bool,
    pub knowledge: Knowledge,
}

/// What the source cannot show. Each path is a function or type, by as many of its last segments
/// as tell it apart.
#[derive(Debug, Default, Clone)]
pub struct Knowledge {
    pub libraries: Vec<Spanned<Description>>,
    /// Functions that wait on another system, with no limit of their own.
    pub io: Vec<Spanned<String>>,
    /// Functions that put their duration argument, as a timeout, around their future argument.
    pub timeouts: Vec<Spanned<String>>,
    /// Types that carry a request's cancellation or deadline.
    pub contexts: Vec<Spanned<String>>,
    /// Functions that make a pool whose queries the server limits.
    pub server_limited: Vec<Spanned<String>>,
    pub budgets: Vec<DeclaredBudget>,
}

/// A limit that a gateway or another process puts on part of the workspace.
#[derive(Debug, Clone)]
pub struct DeclaredBudget {
    pub target: BudgetTarget,
    pub limit: Duration,
    pub name: Option<String>,
    /// Its bytes in the configuration file.
    pub at: Range<usize>,
}

#[derive(Debug, Clone)]
pub enum BudgetTarget {
    Route(String),
    Function(String),
}

/// A declaration that matches nothing.
#[derive(Debug)]
pub struct Unmatched {
    /// Its bytes in the configuration file.
    pub at: Range<usize>,
    pub message: String,
}

/// The made-up crate that holds the effects of declarations about the workspace's own functions.
pub(crate) const DECLARED: &str = "declared";

/// The functions that make a context with no parent.
pub(crate) const ROOT_MAKERS: [&str; 4] = ["new", "default", "background", "root"];

const PREAMBLE: &str = r#"
[waits.io]
what = "call"
on = "function"
system = "other"
phases = { call = [] }
remedy = "Put the call under a timeout."
"#;
const IO: &str = "async(wait(io, new(Peer)))";
const TIMEOUT: &str = "async(timeout(limit_argument, await(work_argument)))";
/// How a context of the workspace's own is heard cannot be seen, so a new one counts as heard at once.
const ROOT: &str = "cancelled(new(Context))";

impl Knowledge {
    /// The package of the dependency that a path starts with.
    pub(crate) fn dependency_of<'w>(&self, workspace: &'w Workspace, path: &str) -> Option<&'w str> {
        let (first, _) = path.split_once("::")?;
        let mut dependencies = workspace.packages.iter().flat_map(|package| &package.dependencies);
        dependencies
            .find(|it| it.local.is_none() && it.import_name == first)
            .map(|it| it.package_name.as_str())
    }

    /// The declared libraries, and the one-line declarations written out as libraries.
    pub(crate) fn descriptions(&self, workspace: &Workspace) -> Vec<Description> {
        let libraries = self.libraries.iter().map(|library| library.get_ref().clone());
        if self.io.is_empty() && self.timeouts.is_empty() && self.contexts.is_empty() {
            return libraries.collect();
        }
        let own = [("io", Some(IO)), ("timeout", Some(TIMEOUT)), ("root", Some(ROOT)), ("Context", None)];
        let own = own.map(|(item, effect)| (DECLARED, item, effect));
        let lists = [(&self.io, Some(IO)), (&self.timeouts, Some(TIMEOUT)), (&self.contexts, None)];
        let outside = lists.into_iter().flat_map(|(paths, effect)| {
            paths.iter().filter_map(move |path| {
                Some((
                    self.dependency_of(workspace, path.get_ref())?,
                    path.get_ref().split_once("::")?.1,
                    effect,
                ))
            })
        });
        let mut by_crate = std::collections::BTreeMap::<_, (toml::Table, toml::Table)>::new();
        for (krate, item, effect) in own.into_iter().chain(outside) {
            let (types, functions) = by_crate.entry(krate).or_default();
            let table = |pairs: &[(&str, &str)]| {
                pairs.iter().map(|&(key, value)| (key.to_owned(), value.into())).collect::<toml::Table>()
            };
            types.entry("Peer").or_insert(table(&[]).into());
            match (effect, item.rsplit_once("::")) {
                (Some(effect), owner) => {
                    if let Some((owner, _)) = owner.filter(|(owner, _)| owner.contains(char::is_uppercase)) {
                        types.entry(owner).or_insert(table(&[("role", "client")]).into());
                        functions
                            .entry(format!("{owner}::{{new, default}}"))
                            .or_insert(format!("new({owner})").into());
                    }
                    functions.insert(item.into(), effect.into());
                }
                (None, _) => {
                    types.insert(item.into(), table(&[("role", "token")]).into());
                    functions.insert(
                        format!("{item}::{{{}}}", ROOT_MAKERS.join(", ")),
                        format!("new({item})").into(),
                    );
                    functions.insert(format!("{item}::*"), "$0".into());
                }
            }
        }
        let describe = |(krate, (types, functions)): (&str, (toml::Table, toml::Table))| {
            let mut table: toml::Table = PREAMBLE.parse().ok()?;
            table.extend([
                ("crates".into(), vec![krate].into()),
                ("types".into(), types.into()),
                ("functions".into(), functions.into()),
            ]);
            table.try_into().ok()
        };
        libraries.chain(by_crate.into_iter().filter_map(describe)).collect()
    }
}
