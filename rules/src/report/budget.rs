//! How long each entry point may take, against how long it is given.

use std::collections::BTreeMap;
use std::fmt;

use deadline_core::Span;
use deadline_core::model::{Entry, EntryKind, Event, FlowId, Function, FunctionId, Node, TaskKind, Time};
use rustc_hash::FxHashSet;

pub use super::hops::Hop;
use super::hops::Tree;
pub use crate::graph::{Certainty, Cost};
use crate::graph::{Costs, Counting, Enclosure};
pub use crate::words::seconds;
use crate::{Context, words};

#[derive(Debug)]
pub struct Account {
    /// `function` or `Type::method`.
    pub function: String,
    pub kind: Kind,
    /// A route's method and path, or an RPC's service and method.
    pub address: Option<String>,
    pub span: Span,
    /// The shortest limit around it.
    pub budget: Option<Budget>,
    /// What it may take if its budget does not cut it off.
    pub worst_case: Cost,
    /// The tree below it, each hop before its children.
    pub hops: Vec<Hop>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Route,
    Rpc,
    Main,
    Task,
    Thread,
    Exported,
    /// Code that we cannot see runs it.
    Callback,
    /// No entry point, and shown because it was asked for.
    Function,
}

#[derive(Debug)]
pub struct Budget {
    /// `None` if it is known only at run time.
    pub seconds: Option<f64>,
    pub imposed_by: String,
    pub span: Span,
}

impl Kind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Route => "route",
            Self::Rpc => "rpc",
            Self::Main => "main",
            Self::Task => "task",
            Self::Thread => "thread",
            Self::Exported => "exported",
            Self::Callback => "callback",
            Self::Function => "function",
        }
    }
}

impl Account {
    /// The budget less the worst case, where both are numbers.
    pub fn slack(&self) -> Option<f64> {
        Some(self.budget.as_ref()?.seconds? - self.worst_case.number()?)
    }

    /// Whether the worst case is known not to fit strictly inside the budget.
    pub fn is_over(&self) -> bool {
        self.budget.as_ref().and_then(|it| it.seconds).is_some_and(|limit| self.worst_case.reaches(limit))
    }
}

impl Cost {
    /// The seconds, if all of them are known.
    pub fn number(self) -> Option<f64> {
        (self.certainty == Certainty::Exact && self.seconds < Time::ENDLESS).then_some(self.seconds)
    }

    pub(super) fn reaches(self, limit: f64) -> bool {
        self.certainty == Certainty::Unbounded || self.seconds >= limit - 1e-9
    }

    pub(super) fn rank(self) -> (bool, u64, Certainty) {
        (self.certainty == Certainty::Unbounded, self.seconds.to_bits(), self.certainty)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self.certainty {
            Certainty::Unbounded => "unbounded".into(),
            _ if self.seconds >= Time::ENDLESS => "over 30 years".into(),
            Certainty::Exact => words::seconds(self.seconds),
            Certainty::AtLeast if self.seconds > 0.0 => format!("at least {}", words::seconds(self.seconds)),
            Certainty::AtLeast => "unknown".into(),
        })
    }
}

/// What an account is of.
struct Subject<'a> {
    flow: FlowId,
    kind: Kind,
    span: Span,
    entry: Option<&'a Entry>,
}

/// The worst case of every flow, from which accounts are drawn up.
pub struct Ledger<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) costs: Costs<'a>,
    pub(super) written_costs: Costs<'a>,
}

impl<'a> Ledger<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let costs = |counting| Costs::new(&context.graph, counting);
        Self { context, costs: costs(Counting::Everything), written_costs: costs(Counting::WrittenLimits) }
    }

    /// The handlers and `main`, and each other entry point that waits.
    pub fn entry_points(&self) -> Vec<Account> {
        self.accounts(self.entries())
    }

    /// The functions whose paths end with `name`: the entry points, and then the others that wait.
    pub fn named(&self, name: &str) -> Vec<Account> {
        let model = self.context.model;
        let name = name.strip_prefix("crate::").unwrap_or(name);
        let is_named = |function: &Function| {
            function.path.strip_suffix(name).is_some_and(|start| start.is_empty() || start.ends_with("::"))
        };
        let mut subjects = self.entries();
        subjects.retain(|it| is_named(model.function_of(it.flow)));
        let shown: FxHashSet<FunctionId> =
            subjects.iter().filter(|it| self.is_whole(it.flow)).map(|it| model[it.flow].function).collect();
        let others = self.waiting_flows().filter(|&it| !shown.contains(&model[it].function));
        subjects.extend(others.filter(|&flow| is_named(model.function_of(flow))).map(|flow| Subject {
            flow,
            kind: Kind::Function,
            span: model.function_of(flow).span,
            entry: None,
        }));
        self.accounts(subjects)
    }

    /// The names of the functions that wait.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.waiting_flows().map(|flow| self.context.model.function_of(flow).name.as_str())
    }

    fn waiting_flows(&self) -> impl Iterator<Item = FlowId> {
        let flows = self.context.model.live_flows().map(|(flow, _)| flow);
        flows.filter(|&flow| self.is_whole(flow) && !self.costs.of(flow).is_nothing())
    }

    /// Whether a flow is a function's body, and not a closure or a future in it.
    fn is_whole(&self, flow: FlowId) -> bool {
        self.start_of(flow) == self.context.model.function_of(flow).span
    }

    /// A flow in which nothing happens has no nodes.
    pub(super) fn start_of(&self, flow: FlowId) -> Span {
        let model = self.context.model;
        model[flow].nodes.first().map_or(model.function_of(flow).span, |start| start.span)
    }

    fn entries(&self) -> Vec<Subject<'a>> {
        let Context { model, graph, reaches, .. } = self.context;
        let entries = model.entries.iter().map(|entry| {
            let kind = match entry.kind {
                EntryKind::Main => Kind::Main,
                EntryKind::Route { .. } => Kind::Route,
                EntryKind::Rpc { .. } => Kind::Rpc,
                EntryKind::Exported { .. } => Kind::Exported,
                EntryKind::Callback | EntryKind::Unknown => Kind::Callback,
            };
            let flow = self.body(entry.flow);
            Subject { flow, kind, span: self.start_of(flow), entry: Some(entry) }
        });
        let tasks = reaches.nodes(graph).filter_map(|(_, node)| {
            let Event::Spawn(task) = node.event else { return None };
            let kind = match model[task].kind {
                TaskKind::Task => Kind::Task,
                TaskKind::Blocking | TaskKind::Thread => Kind::Thread,
                TaskKind::Process | TaskKind::Shared => return None,
            };
            let flow = self.body(model[task].flow?);
            let span = if self.is_whole(flow) { self.start_of(flow) } else { model[task].span };
            Some(Subject { flow, kind, span, entry: None })
        });
        entries
            .chain(tasks)
            .filter(|it| it.kind <= Kind::Main || !self.costs.of(it.flow).is_nothing())
            .collect()
    }

    /// The function that a closure or a future does nothing but call, or else the flow itself.
    fn body(&self, flow: FlowId) -> FlowId {
        let only_callee = |&flow: &FlowId| match self.only_wait(flow)?.event {
            Event::Call { flow: callee, .. } if self.costs.of(callee) == self.costs.of(flow) => Some(callee),
            _ => None,
        };
        std::iter::successors(Some(flow), only_callee).find(|&it| self.is_whole(it)).unwrap_or(flow)
    }

    pub(super) fn only_wait(&self, flow: FlowId) -> Option<&'a Node> {
        let mut waiting = self.context.model[flow].nodes.iter().filter(|it| self.waits(it));
        waiting.next().filter(|_| waiting.next().is_none())
    }

    pub(super) fn waits(&self, node: &Node) -> bool {
        matches!(node.event, Event::Wait(_) | Event::Await { .. }) || !self.costs.of_node(node).is_nothing()
    }

    /// A function has a flow for each set of arguments, and the longest speaks for it.
    fn accounts(&self, subjects: Vec<Subject>) -> Vec<Account> {
        let mut longest = BTreeMap::new();
        for subject in &subjects {
            let file = &self.context.analysis.sources[subject.span.file].path;
            let key = (subject.kind, subject.entry.and_then(address), file, subject.span);
            let known = longest.entry(key).or_insert(subject);
            *known = std::cmp::max_by_key(subject, *known, |it| self.costs.of(it.flow).rank());
        }
        longest.into_values().map(|subject| self.account(subject)).collect()
    }

    fn account(&self, subject: &Subject) -> Account {
        let (context, model) = (self.context, self.context.model);
        let mut around = context.enclosures_around(subject.flow);
        if let Some(entry) = subject.entry {
            // Another route may share the handler, and a function may call it.
            let is_own = |it: &Enclosure| match it.place {
                None => entry.budgets.iter().any(|own| (own.span, own.time) == (it.span, it.time)),
                Some(_) => it.work == entry.flow,
            };
            around.retain(|it| is_own(it));
        } else if subject.kind != Kind::Function {
            around.clear();
        }
        around.retain(|it| !model[it.time].is_endless());
        let budget = around.first().map(|it| Budget {
            seconds: model[it.time].most,
            imposed_by: context.imposer(it).into(),
            span: it.span,
        });
        Account {
            function: model.function_of(subject.flow).name.clone(),
            kind: subject.kind,
            address: subject.entry.and_then(address),
            span: subject.span,
            budget,
            worst_case: self.costs.of(subject.flow),
            hops: Tree::grow(self, subject.flow, &around, subject.kind == Kind::Rpc),
        }
    }
}

fn address(entry: &Entry) -> Option<String> {
    match &entry.kind {
        EntryKind::Route { method, path } => {
            method.iter().chain(path).cloned().reduce(|method, path| format!("{method} {path}"))
        }
        EntryKind::Rpc { service, method } => Some(format!("{service}.{method}")),
        _ => None,
    }
}
