//! What the configuration says of the workspace's own items.

use rustc_hash::{FxHashMap, FxHashSet};
use toml::Spanned;

use crate::library::FunctionRef;
use crate::model::{Budget, Entry, EntryKind, Model, Time, TimeId};
use crate::name::Name;
use crate::options::{BudgetTarget, DECLARED, DeclaredBudget, Knowledge, ROOT_MAKERS, Unmatched};
use crate::resolve::{DataId, Def, FunctionId, Program, Resolver};
use crate::source::Span;

#[derive(Default)]
pub struct Declared {
    pub functions: FxHashMap<FunctionId, FunctionRef>,
    /// The functions that make one of `contexts` with no parent. Their bodies are still read.
    pub root_makers: FxHashMap<FunctionId, FunctionRef>,
    pub contexts: FxHashSet<DataId>,
    /// The first and last line of each function that makes a pool which the server limits.
    server_limited: Vec<(Span, u32)>,
}

/// Whether a path ends with the segments of a pattern, in which `*` stands for any text.
fn names(pattern: &str, path: &str) -> bool {
    let pattern = pattern.strip_prefix("crate::").unwrap_or(pattern);
    matches(pattern, path) || matches(&format!("*::{pattern}"), path)
}

fn matches(pattern: &str, text: &str) -> bool {
    wildmatch::WildMatchPattern::<'*', '\0'>::new(pattern).matches(text)
}

fn function_path(program: &Program, function: FunctionId) -> String {
    let item = &program[function];
    let segments = program
        .module_path(item.module)
        .into_iter()
        .chain(program.owner_name(item.owner))
        .chain([item.ir.name]);
    segments.map(Name::as_str).collect::<Vec<_>>().join("::")
}

impl Declared {
    pub fn new(resolver: &Resolver, knowledge: &Knowledge) -> (Self, Vec<Unmatched>) {
        let program = resolver.program;
        let (mut declared, mut unmatched) = (Self::default(), Vec::new());
        let mut check = |path: &Spanned<String>, is_found: bool, what: &str| {
            let message = format!("`{}` names no {what}", path.get_ref());
            unmatched.extend((!is_found).then(|| Unmatched { at: path.span(), message }));
        };
        // A path into a dependency is described as a library is, and cannot be checked.
        let is_outside =
            |path: &Spanned<String>| knowledge.dependency_of(program.workspace, path.get_ref()).is_some();
        let effect = |name| resolver.catalogue.function_at(0, &[Name::new(DECLARED), Name::new(name)]);
        let functions = |path: &Spanned<String>| -> Vec<_> {
            program.function_ids().filter(|&it| names(path.get_ref(), &function_path(program, it))).collect()
        };
        for (paths, name) in [(&knowledge.io, "io"), (&knowledge.timeouts, "timeout")] {
            for path in paths {
                let found = functions(path);
                check(
                    path,
                    !found.is_empty() || is_outside(path),
                    "function in the workspace, and starts with no dependency",
                );
                declared
                    .functions
                    .extend(found.into_iter().filter_map(|function| Some((function, effect(name)?))));
            }
        }
        for path in &knowledge.server_limited {
            let found = functions(path);
            check(path, !found.is_empty(), "function in the workspace");
            for ir in found.into_iter().map(|function| program[function].ir) {
                let text = ir
                    .text
                    .as_ref()
                    .map_or("", |it| &program.macros.sources[it.file].text[it.excerpt.bytes.clone()]);
                declared.server_limited.push((ir.span, ir.span.line + text.lines().count() as u32));
            }
        }
        for path in &knowledge.contexts {
            let is_named = |item: &&crate::resolve::Item<_>| {
                let ir: &crate::lower::ir::DataType = item.ir;
                let modules: String =
                    program.module_path(item.module).iter().map(|it| format!("{it}::")).collect();
                names(path.get_ref(), &format!("{modules}{}", ir.name))
            };
            let found: Vec<_> = (0..)
                .map(DataId)
                .zip(&program.data_types)
                .filter(|(_, item)| is_named(item))
                .map(|(id, _)| id)
                .collect();
            check(
                path,
                !found.is_empty() || is_outside(path),
                "type in the workspace, and starts with no dependency",
            );
            for (&data, name) in found.iter().flat_map(|data| ROOT_MAKERS.map(|name| (data, name))) {
                let makers = resolver.data_members(data, Name::new(name));
                let makers =
                    makers.iter().filter_map(|it| if let Def::Function(it) = *it { Some(it) } else { None });
                let roots = makers.filter(|&it| program.signature(it).parameters.is_empty());
                declared.root_makers.extend(roots.filter_map(|function| Some((function, effect("root")?))));
            }
            declared.contexts.extend(found);
        }
        unmatched.extend(unused_libraries(program, knowledge));
        (declared, unmatched)
    }

    pub fn is_server_limited(&self, built_at: Span) -> bool {
        self.server_limited
            .iter()
            .any(|(start, end)| start.file == built_at.file && (start.line..*end).contains(&built_at.line))
    }
}

fn unused_libraries(program: &Program, knowledge: &Knowledge) -> impl Iterator<Item = Unmatched> {
    let is_used = |name: &String| {
        let is_named = |used: &String| used.replace('-', "_") == name.replace('-', "_");
        program.workspace.packages.iter().any(|package| {
            package.dependencies.iter().map(|it| &it.package_name).chain(package.locked.keys()).any(is_named)
        })
    };
    knowledge.libraries.iter().filter(move |it| !it.get_ref().crates.iter().any(is_used)).map(|it| {
        Unmatched {
            at: it.span(),
            message: format!("`{}` is no dependency of the workspace", it.get_ref().crates[0]),
        }
    })
}

/// Puts each declared budget around the routes or functions that it names.
pub fn apply_budgets(model: &mut Model, budgets: &[DeclaredBudget]) -> Vec<Unmatched> {
    let mut unmatched = Vec::new();
    for declared in budgets {
        let time = TimeId(model.times.len() as u32);
        let seconds = Some(declared.limit.as_secs_f64());
        model.times.push(Time { least: seconds, most: seconds, ..Time::default() });
        let declared_by = Some(declared.name.clone().unwrap_or_else(|| "the configuration".into()));
        let (BudgetTarget::Route(pattern) | BudgetTarget::Function(pattern)) = &declared.target;
        let is_meant = |entry: &Entry| match (&declared.target, &entry.kind) {
            (BudgetTarget::Route(_), EntryKind::Route { method, path: Some(path) }) => {
                matches(pattern, path)
                    || method.as_ref().is_some_and(|method| matches(pattern, &format!("{method} {path}")))
            }
            (BudgetTarget::Route(_), _) => false,
            (BudgetTarget::Function(_), _) => names(pattern, &model.function_of(entry.flow).path),
        };
        let mut meant: Vec<_> =
            (0..model.entries.len()).filter(|&index| is_meant(&model.entries[index])).collect();
        if meant.is_empty() && matches!(declared.target, BudgetTarget::Function(_)) {
            // A function that is no entry point gets one, so that its own waits are held to the budget.
            let is_whole = |flow: &crate::model::Flow| {
                flow.nodes.first().is_some_and(|start| start.span == model[flow.function].span)
            };
            let flows: Vec<_> = model
                .live_flows()
                .filter(|(_, it)| is_whole(it) && names(pattern, &model[it.function].path))
                .map(|it| it.0)
                .collect();
            meant.extend(model.entries.len()..model.entries.len() + flows.len());
            model.entries.extend(flows.into_iter().map(|flow| Entry {
                flow,
                kind: EntryKind::Callback,
                budgets: Vec::new(),
            }));
        }
        if meant.is_empty() {
            let what = if matches!(declared.target, BudgetTarget::Route(_)) {
                "route"
            } else {
                "function that waits"
            };
            unmatched.push(Unmatched {
                at: declared.at.clone(),
                message: format!("`{pattern}` matches no {what}"),
            });
        }
        for index in meant {
            let span = model.function_of(model.entries[index].flow).span;
            let entry = &mut model.entries[index];
            entry.budgets.push(Budget { time, span, declared_by: declared_by.clone() });
            if entry.kind == EntryKind::Unknown {
                entry.kind = EntryKind::Callback;
            }
        }
    }
    unmatched
}
