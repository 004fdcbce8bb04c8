use crate::{Context, Finding, Label, Level, Rule, Site};

pub static RULE: Rule = Rule {
    id: "unreadable-code",
    summary: "Code that could not be read, so that its waits were not checked",
    explanation: "\
## What it reports

A syntax error, a `mod` whose file is missing, a file that is not UTF-8, a broken member manifest, or input past one of
these limits:

| Limit | Value |
|---|---|
| File size | 4 MiB |
| Bracket depth | 256 |
| Operators open in one expression | 4,096 |
| Digits in a number | 1,024 |
| Tokens that macros make in one function | 200,000 |

Silence about such code would look like proof, so this rule runs whatever `--select` says, and a baseline never accepts it.
The rest of the workspace is still checked.

## When it keeps quiet

- A syntax error in a function that cannot reach a wait may go unseen, because such bodies are never parsed.
- A `mod` under a `cfg`, or an `include!`, may have no file.

## What to do

Mend the code, or list the file under `exclude` in `deadline.toml`. If a build script writes a missing file into `src`, build
first.
",
    max_level: Level::Error,
    is_opt_in: false,
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let report = |it: &deadline_core::Unreadable| {
        let site = Site {
            label: Label::new(it.span, "not read"),
            level: Level::Error,
            function: String::new(),
            path: Vec::new(),
        };
        Finding::at(
            &RULE,
            site,
            &it.reason,
            "Mend or generate the code, or list the file under `exclude` in deadline.toml.",
        )
    };
    context.analysis.unreadable.iter().map(report).collect()
}
