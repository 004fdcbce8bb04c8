//! The timeouts around a flow, any number of calls up.

use deadline_core::model::{Event, FlowId};
use rustc_hash::FxHashSet;

use crate::Context;
use crate::graph::Enclosure;

impl Context<'_> {
    /// Those on any path to the flow, the shortest first. A spawn leaves them behind.
    pub(super) fn enclosures_around(&self, flow: FlowId) -> Vec<&Enclosure> {
        let (mut pending, mut above) = (vec![flow], FxHashSet::default());
        while let Some(flow) = pending.pop() {
            if above.insert(flow) {
                let callers = self.graph.callers(flow).iter();
                let calls = callers.filter(|it| !matches!(self.graph.node(**it).event, Event::Spawn(_)));
                pending.extend(calls.map(|place| place.flow));
            }
        }
        let mut around: Vec<_> = self.enclosures().iter().filter(|it| above.contains(&it.work)).collect();
        let length = |it: &Enclosure| self.model[it.time].most.unwrap_or(f64::MAX);
        around.sort_by(|a, b| length(a).total_cmp(&length(b)).then(a.span.cmp(&b.span)));
        around
    }

    /// Who imposes a limit.
    pub(super) fn imposer<'e>(&self, enclosure: &'e Enclosure) -> &'e str {
        match (&enclosure.declared_by, enclosure.place.map(|place| &self.graph.node(place).event)) {
            (Some(name), _) => name,
            (None, None) => "the server's timeout",
            (None, Some(Event::Wait(_))) => "the caller of the RPC",
            (None, Some(_)) => "a timeout",
        }
    }
}
