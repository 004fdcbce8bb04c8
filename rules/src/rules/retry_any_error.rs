use crate::graph::Does;
use crate::{Context, Finding, Level, Rule};

pub static RULE: Rule = Rule {
    id: "retry-any-error",
    summary: "A retry that treats permanent failures like transient ones",
    explanation: r#"## What it reports

A retry in which no test of the error leads out, although the attempt can fail for good: with a 4xx status, or a violated
constraint.

```rust
for _ in 0..4 {
    match read(url).await {
        Ok(text) => return Ok(text),
        Err(error) => warn!(%error),        // a 404 is tried four times
    }
}
```

## Why it matters

A request that can never succeed uses up the whole budget, and the real error arrives late.

## What to do

Sort the errors. Repeat timeouts, 5xx replies and deadlocks, and return the rest at once.
"#,
    max_level: Level::Warning,
    is_opt_in: true,
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let graph = &context.graph;
    let blind = context.retries().iter().filter(|it| {
        !it.sorts_errors && it.has_result && graph.does(graph.node(it.attempt)).contains(Does::REQUEST)
    });
    blind
        .map(|retry| {
            let site = context.site(
                retry.place.flow,
                graph.node(retry.place).span,
                Level::Warning,
                "repeats whatever the error is",
            );
            Finding::at(
                &RULE,
                site,
                "this retry repeats permanent failures too",
                "Repeat only timeouts, 5xx replies and deadlocks, and return other errors at once.",
            )
        })
        .collect()
}
