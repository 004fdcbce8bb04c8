use deadline_core::model::{Event, Node, System};
use rustc_hash::FxHashSet;

use crate::graph::{Does, Place, Role, Walk};
use crate::{Context, Finding, Label, Level, Rule, merge};

pub static RULE: Rule = Rule {
    id: "io-in-transaction",
    summary: "A call to another system, or a sleep, while a transaction or pooled connection is held",
    explanation: r#"## What it reports

An HTTP request, an RPC, a cache call, a publish or a sleep between the start of a database transaction and its end, or while a
connection that was taken from a pool sits idle before its next query. All such waits in one transaction make one
finding.

```rust
let mut tx = db.begin().await?;
update.execute(&mut *tx).await?;
http.post(courier).send().await?;       // the rows stay locked until the courier answers
tx.commit().await?;
```

## Why it matters

The other system's worst day becomes the database's: locks pile up, and the pool runs dry.

## What to do

Make the call before the transaction or after the commit. If both must happen together, write an outbox row.
"#,
    max_level: Level::Warning,
    is_opt_in: false,
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let (graph, model) = (&context.graph, context.model);
    let mut findings = Vec::new();
    for (begin, opener) in context.reaches.nodes(graph) {
        let Event::Begin { is_transaction, began } = opener.event else { continue };
        let last_wait = model[begin.flow].nodes[..begin.node].iter().rev().find_map(|it| {
            if let Event::Wait(wait) = it.event { Some(model[wait].spec.system) } else { None }
        });
        if last_wait.is_some_and(|system| system != System::Database) && !is_transaction {
            continue;
        }
        let session = if is_transaction { "transaction" } else { "pooled connection" };
        let is_finish = |it: &Node| matches!(it.event, Event::Finish(Some(it)) if it == began);
        // What follows a commit is outside, although a test of an optional transaction seems to skip it.
        let mut after_commit = FxHashSet::default();
        for (finish, _) in graph.nodes(begin.flow).filter(|(_, it)| is_finish(it) && it.span != began) {
            graph.walk(finish, &[], |id, _| {
                if id > finish.node && after_commit.insert(id) { Walk::On } else { Walk::Block }
            });
        }
        let mut report = |place: Place, node: &Node| {
            let is_timer = || {
                matches!(graph.summary(place.flow).role, Role::Timer { .. })
                    && graph.callers(place.flow).iter().all(|it| !graph.arms(*it).is_empty())
            };
            let what = match node.event {
                Event::Wait(wait)
                    if !model[wait].spec.is_body
                        && model[wait].operation.session != Some(began)
                        && matches!(
                            model[wait].spec.system,
                            System::Http | System::Cache | System::Rpc | System::Queue | System::Other
                        ) =>
                {
                    &model[wait].spec.what
                }
                Event::Sleep { .. } if !is_timer() => "sleep",
                _ => return graph.does(node).intersects(Does::REQUEST | Does::SLEEP),
            };
            let label = Label::new(node.span, format!("the database waits for this {what}"));
            let path = context.site(begin.flow, opener.span, Level::Warning, "").path;
            let site = context.site_by(path, place.flow, label, Level::Warning);
            let message = format!("this {session} is held while something else is waited for");
            let finding = Finding::at(
                &RULE,
                site,
                message,
                "Move the wait before the start, or after the commit or release.",
            );
            let location = Label::new(opener.span, format!("the {session} is held from here"));
            findings.push(([began], Finding { location, ..finding }));
            false
        };
        graph.walk(begin, &[], |id, node| {
            let is_end = matches!(node.event, Event::Finish(it) if it.is_none_or(|it| it == began)) || (node.event.inner_flows().next().is_some() && graph.does(node).contains(Does::FINISH) && is_transaction);
            let has_failed = matches!(model[begin.flow].nodes.get(begin.node + 1).and_then(|it| it.mark), Some(mark) if node.assumed().contains(&deadline_core::model::Fact::Failed(mark)));
            // A new round of a loop around the start has dropped what the last one held.
            if is_end || has_failed || id <= begin.node || after_commit.contains(&id) {
                return Walk::Block;
            }
            // A connection that is merely still in scope at the end of a function is not held for anything.
            let here = Place { node: id, ..begin };
            let uses_it = |next, it: &Node| match it.event {
                _ if next <= begin.node => Walk::Block,
                Event::Wait(wait) if model[wait].operation.session == Some(began) => Walk::Found,
                _ => Walk::On,
            };
            if graph.does(node).intersects(Does::REQUEST | Does::SLEEP) && (is_transaction || graph.walk(here, &[], uses_it).is_some()) {
                graph.for_each_inside(here, 3, &mut report);
            }
            Walk::On
        });
    }
    merge::by_keys(findings)
}
