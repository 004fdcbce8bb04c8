//! The tree of what a flow waits for. Each flow is opened once, so it does not grow with the paths.

use std::cmp::Reverse;

use deadline_core::Span;
use deadline_core::model::{Event, FlowId, LimitKind, Node, NodeId, Origin, System, Time, TimeId, Wait};
use rustc_hash::FxHashSet;

use super::budget::Ledger;
use crate::graph::{Certainty, Cost, Enclosure, Place, Role};
use crate::words;

/// Past either of these, a call is listed and not opened.
const MOST_HOPS: usize = 400;
const DEEPEST: usize = 24;

#[derive(Debug)]
pub struct Hop {
    /// 0 directly below the account.
    pub depth: usize,
    pub text: String,
    pub span: Span,
    /// The seconds that may have passed when it first starts.
    pub start: f64,
    /// Over all its rounds. The hops below it show one round.
    pub cost: Cost,
    pub rounds: f64,
    /// False on a branch that the worst case does not take.
    pub is_counted: bool,
    /// The shortest limit that the workspace puts on it, in seconds.
    pub limit: Option<f64>,
    pub notes: Vec<String>,
    /// How it breaks a limit above it.
    pub fault: Option<String>,
}

/// What the hops above pass down.
#[derive(Clone, Copy, Default)]
struct Above {
    depth: usize,
    start: f64,
    /// The limit that runs out somewhere in this flow.
    allowance: Option<Allowance>,
    /// An RPC is being answered, and no timeout on the way derives from its deadline.
    is_answering: bool,
    is_under_fixed_timeout: bool,
}

#[derive(Clone, Copy)]
struct Allowance {
    limit: f64,
    left: f64,
    /// The account's own budget is held against its whole worst case. A timeout further down is held
    /// only against written limits, since ending an open wait is what it is for.
    is_budget: bool,
}

pub(super) struct Tree<'a> {
    ledger: &'a Ledger<'a>,
    hops: Vec<Hop>,
    opened: FxHashSet<FlowId>,
    /// The timeouts around the hop that is being added, each by its place and length.
    timeouts: Vec<(Span, TimeId)>,
}

impl<'a> Tree<'a> {
    pub fn grow(ledger: &'a Ledger<'a>, flow: FlowId, around: &[&Enclosure], is_rpc: bool) -> Vec<Hop> {
        let timeouts = around.iter().map(|it| (it.span, it.time)).collect();
        let mut tree = Self { ledger, hops: Vec::new(), opened: FxHashSet::from_iter([flow]), timeouts };
        let limit = around.first().and_then(|it| ledger.context.model[it.time].most);
        let allowance = limit.map(|limit| Allowance { limit, left: limit, is_budget: true });
        tree.flow(flow, Above { allowance, is_answering: is_rpc, ..Above::default() });
        tree.hops
    }

    fn flow(&mut self, flow: FlowId, mut above: Above) {
        let ledger = self.ledger;
        let expiry = above.allowance.and_then(|allowance| self.expiry(flow, allowance));
        let steps = ledger.costs.steps(flow);
        let mut nodes: Vec<_> = ledger.context.graph.nodes(flow).collect();
        nodes.sort_by_key(|(place, _)| self.position(*place));
        let mut is_on_path = false;
        for (place, node) in nodes {
            let step =
                steps.binary_search_by_key(&place.node, |step| step.node).ok().map(|index| steps[index]);
            if step.is_none() && !ledger.waits(node) {
                continue;
            }
            let cost = step.map_or_else(|| ledger.costs.of_node(node), |step| step.cost);
            // What adds nothing, as a body under its request's limit, goes with the hop before it.
            is_on_path = step.is_some() || (is_on_path && cost.is_nothing());
            let hop = Hop {
                depth: above.depth,
                text: String::new(),
                span: node.span,
                start: above.start,
                cost,
                rounds: step.map_or(1.0, |step| step.times),
                is_counted: is_on_path,
                limit: None,
                notes: Vec::new(),
                fault: None,
            };
            let allowance = expiry.filter(|it| it.0 == place.node).map(|it| it.1);
            self.node(place, node, hop, Above { allowance, ..above });
            above.start += step.map_or(0.0, |step| step.cost.seconds);
        }
    }

    /// A loop's head stands for its further rounds, which follow its body.
    fn position(&self, place: Place) -> (NodeId, Reverse<NodeId>) {
        match &self.ledger.context.graph.node(place).event {
            Event::Loop(it) => (it.end - 1, Reverse(place.node)),
            _ => (place.node, Reverse(place.node)),
        }
    }

    /// The node in which a limit runs out, and what is left as that node starts.
    fn expiry(&self, flow: FlowId, mut allowance: Allowance) -> Option<(NodeId, Allowance)> {
        let costs = if allowance.is_budget { &self.ledger.costs } else { &self.ledger.written_costs };
        let mut steps = costs.steps(flow).to_vec();
        steps.sort_by_key(|step| self.position(Place { flow, node: step.node }));
        for step in steps {
            let known = Cost { certainty: Certainty::AtLeast, ..step.cost };
            let held = if allowance.is_budget { step.cost } else { known };
            if held.reaches(allowance.left) {
                return Some((step.node, allowance));
            }
            allowance.left -= step.cost.seconds;
        }
        None
    }

    fn node(&mut self, place: Place, node: &'a Node, mut hop: Hop, above: Above) {
        let model = self.ledger.context.model;
        // A closure or a future in the same function is no hop of its own.
        if let Event::Call { flow, .. } = node.event
            && model[flow].function == model[place.flow].function
            && (hop.rounds == 1.0 && hop.is_counted)
            && self.opened.insert(flow)
        {
            return self.flow(flow, above);
        }
        let (limit, inner) = self.describe(place, node, &mut hop);
        let length = limit.map(|(_, time)| &model[time]);
        hop.limit = length.and_then(|time| time.most);
        hop.fault = self.inversion(place);

        let mut below = Above { depth: above.depth + 1, ..above };
        let passes_allowance = hop.rounds == 1.0
            && matches!(node.event, Event::Call { .. } | Event::Join(_) | Event::Await { .. });
        if !passes_allowance {
            below.allowance = hop.limit.map(|limit| Allowance { limit, left: limit, is_budget: false });
        }
        let is_fixed = length.map(is_fixed);
        below.is_answering &= is_fixed != Some(false);
        below.is_under_fixed_timeout |= is_fixed == Some(true);
        if matches!(node.event, Event::Wait(wait) if model[wait].spec.system == System::Rpc) {
            if below.is_answering && below.is_under_fixed_timeout {
                hop.notes.push("a fixed timeout, not what is left of the inbound deadline".into());
            }
            (below.is_answering, below.is_under_fixed_timeout) = (true, false);
        }

        let index = self.hops.len();
        self.hops.push(hop);
        self.timeouts.extend(limit);
        let inner: Vec<_> = inner.into_iter().filter(|&it| !self.ledger.costs.of(it).is_nothing()).collect();
        for &flow in &inner {
            let is_alone = inner.len() == 1 && !matches!(node.event, Event::Wait(_));
            if is_alone { self.open(index, flow, below) } else { self.branch(node, flow, below) }
        }
        self.timeouts.truncate(self.timeouts.len() - usize::from(limit.is_some()));

        let is_shown_below = passes_allowance && self.hops[index..].iter().any(|it| it.fault.is_some());
        if let Some(Allowance { limit, .. }) = above.allowance.filter(|_| !is_shown_below) {
            let fault = &mut self.hops[index].fault;
            fault.get_or_insert_with(|| format!("the {} above runs out here", words::seconds(limit)));
        }
    }

    /// Adds the hops of a flow below a parent, or says on the parent why not.
    fn open(&mut self, parent: usize, flow: FlowId, below: Above) {
        if self.opened.contains(&flow) {
            self.hops[parent].notes.push("shown above".into());
        } else if self.hops.len() >= MOST_HOPS || below.depth >= DEEPEST {
            self.hops[parent].notes.push("not opened: the tree is too large".into());
        } else {
            self.opened.insert(flow);
            self.flow(flow, below);
        }
    }

    /// One of several flows that run side by side, or the far end of an RPC.
    fn branch(&mut self, parent: &Node, flow: FlowId, below: Above) {
        let (ledger, model) = (self.ledger, self.ledger.context.model);
        let is_handler = matches!(parent.event, Event::Wait(_));
        if !is_handler && self.is_one_hop(flow) {
            return self.flow(flow, below);
        }
        let name = &model.function_of(flow).name;
        self.hops.push(Hop {
            depth: below.depth,
            text: if is_handler { format!("handled by {name}") } else { "in sequence".into() },
            span: ledger.start_of(flow),
            start: below.start,
            cost: ledger.costs.of(flow),
            rounds: 1.0,
            is_counted: true,
            limit: None,
            notes: Vec::new(),
            fault: None,
        });
        self.open(self.hops.len() - 1, flow, Above { depth: below.depth + 1, ..below });
    }

    fn is_one_hop(&self, flow: FlowId) -> bool {
        let model = self.ledger.context.model;
        self.ledger.only_wait(flow).is_some_and(|node| match node.event {
            Event::Call { flow: inner, .. } if model[inner].function == model[flow].function => {
                self.is_one_hop(inner)
            }
            _ => true,
        })
    }

    /// Puts a node in words. Gives the shortest limit that it applies, and the flows inside it.
    fn describe(&self, place: Place, node: &Node, hop: &mut Hop) -> (Option<(Span, TimeId)>, Vec<FlowId>) {
        let context = self.ledger.context;
        let (graph, model) = (&context.graph, context.model);
        let written = context.analysis.sources.text(node.span);
        let (mut limit, mut inner) = (None, node.event.inner_flows().collect::<Vec<_>>());
        hop.text = match &node.event {
            Event::Call { flow, .. } if model[*flow].function == model[place.flow].function => "block".into(),
            Event::Call { flow, .. } => model.function_of(*flow).name.clone(),
            &Event::Wait(wait) => {
                let length = |it: &(Span, TimeId)| model[it.1].most.unwrap_or(f64::MAX);
                let limits = graph.limits_at(place).into_iter();
                limit = limits.min_by(|a, b| length(a).total_cmp(&length(b)));
                inner = graph.handlers(wait).to_vec();
                hop.notes = self.limits(&model[wait], hop.cost);
                format!("{} `{written}`", model[wait].spec.what)
            }
            Event::Race(arms) => {
                let timeout = (0..arms.len()).find_map(|arm| graph.timeout_of(place, arm));
                limit = timeout.map(|it| (node.span, it.time));
                let is_shown = |flow: &FlowId| match graph.summary(*flow).role {
                    Role::Timer { .. } => timeout.is_none(),
                    role => !matches!(role, Role::Signal(_)),
                };
                inner.retain(is_shown);
                timeout
                    .map_or("the first of".into(), |it| format!("timeout {}", words::time(&model[it.time])))
            }
            Event::Join(_) => "side by side".into(),
            Event::Retry { .. } => "retry, pauses included".into(),
            &Event::Await { task, .. } => {
                inner.extend(model[task].flow);
                "the rest of a task".into()
            }
            Event::Loop(_) => "the further rounds of a loop".into(),
            Event::Sleep { .. } => "pause".into(),
            Event::Recurse { .. } => format!("recursive call `{written}`"),
            Event::Unknown { krate: Some(krate) } => {
                format!("`{written}` in {krate}, which is not described")
            }
            Event::Unknown { krate: None } | Event::Resume(_) => {
                format!("`{written}`, which is not followed")
            }
            _ => format!("`{written}`, which waits by design"),
        };
        (limit, inner)
    }

    fn limits(&self, wait: &Wait, cost: Cost) -> Vec<String> {
        if cost.is_nothing() && wait.spec.is_body {
            return vec!["counted with its request".into()];
        }
        let mut notes = Vec::new();
        for client in &wait.clients {
            for phase in &client.phases {
                notes.extend(phase.limits.iter().map(|limit| {
                    let idle = if limit.kind == LimitKind::Idle { " of silence" } else { "" };
                    let default = if limit.set_at.is_none() { " by default" } else { "" };
                    let optional = if limit.is_optional { " if set" } else { "" };
                    let length = words::time(&self.ledger.context.model[limit.time]);
                    format!("{} {length}{idle}{default}{optional}", limit.name)
                }));
                notes.extend(phase.limits.is_empty().then(|| match client.origin {
                    Origin::Built(_) => format!("no limit on the {}", phase.name),
                    _ => format!("the {} is unknown", wait.spec.on),
                }));
            }
            notes.extend(
                (client.attempts > 1).then(|| format!("the library tries {} times", client.attempts)),
            );
        }
        let mut seen = FxHashSet::default();
        notes.retain(|note| seen.insert(note.clone()));
        notes
    }

    fn inversion(&self, place: Place) -> Option<String> {
        let context = self.ledger.context;
        let inversions = context.inversions().iter().filter(|it| it.place == place);
        let mut outers = inversions.map(|it| &context.enclosures()[it.outer]);
        let outer = outers.find(|it| self.timeouts.contains(&(it.span, it.time)))?;
        Some(format!("no shorter than the limit above, {}", words::time(&context.model[outer.time])))
    }
}

/// A number that owes nothing to a deadline.
fn is_fixed(time: &Time) -> bool {
    time.least.is_some() && !time.is_clamped && (!time.is_deadline || time.clock.is_some())
}
