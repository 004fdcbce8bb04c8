use crate::{Context, Finding, Level, Rule};

pub static RULE: Rule = Rule {
    id: "retry-without-jitter",
    summary: "A backoff with no randomness, so that every client retries in step",
    explanation: r#"## What it reports

A retry whose pauses are the same for every client.

```rust
fetch.retry(ExponentialBuilder::default()).await      // backon adds no jitter unless asked
```

## Why it matters

Clients that failed together come back together, in waves that knock the peer over again.

## What to do

Add a random part to each pause, or switch on the library's jitter.

## When it keeps quiet

The length of the pause comes from code that is not understood.
"#,
    max_level: Level::Warning,
    is_opt_in: true,
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let in_step = context.retries().iter().filter(|it| it.has_jitter == Some(false) && it.has_result);
    in_step
        .map(|retry| {
            let site = context.site(
                retry.place.flow,
                context.graph.node(retry.place).span,
                Level::Warning,
                "its pauses have no random part",
            );
            Finding::at(
                &RULE,
                site,
                "every client backs off in step here",
                "Add a random part to each pause, or switch on the library's jitter.",
            )
        })
        .collect()
}
