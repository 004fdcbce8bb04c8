//! Where in a program's life a node runs: in a one-shot command, while a service starts, or in the service.

use deadline_core::model::{Event, FlowId};

use super::summary::in_open_loop;
use super::{Cover, Does, Graph};

/// For each node, which of [`Cover::STARTING`] and [`Cover::ONE_SHOT`] still hold there.
pub fn stages(graph: &Graph, flow: FlowId) -> Vec<Cover> {
    let flow = &graph.model[flow];
    let mut lasts: Vec<_> = flow.nodes.iter().map(|it| graph.does(it).contains(Does::LAST)).collect();
    for node in &flow.nodes {
        if let Some(head) =
            node.within.filter(|_| !in_open_loop(&flow.nodes, node, graph.does(node)).is_empty())
        {
            lasts[head as usize] = true;
        }
    }
    let onward = |id: usize| flow.nodes[id].successors().filter(move |&next| next > id);
    let (mut is_after, mut is_before) = (vec![false; lasts.len()], vec![false; lasts.len()]);
    for id in 0..lasts.len() {
        let is_running = is_after[id] || lasts[id];
        onward(id).for_each(|next| is_after[next] |= is_running);
    }
    for id in (0..lasts.len()).rev() {
        is_before[id] = onward(id).any(|next| is_before[next] || lasts[next]);
    }
    let stage = |id: usize| {
        // What lasts inside a call is weighed in the callee.
        let is_beside = lasts[id] && matches!(flow.nodes[id].event, Event::Race(_) | Event::Join(_));
        match () {
            () if flow.loops_around(id).any(|head| lasts[head]) => Cover::empty(),
            () if is_after[id] || is_before[id] || is_beside => Cover::STARTING,
            () => Cover::STARTING | Cover::ONE_SHOT,
        }
    };
    (0..lasts.len()).map(stage).collect()
}
