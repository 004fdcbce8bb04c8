use crate::{Level, Rule};

pub static RULE: Rule = Rule {
    id: "invalid-suppression",
    summary: "A suppression comment with no reason, an unknown rule or nothing to suppress",
    explanation: "\
## What it reports

A `// deadline: allow(rule) reason` comment that gives no reason, names a rule that does not exist, or suppresses nothing.

## What to do

Say why the finding is acceptable, correct the rule's name, or remove the comment.
",
    max_level: Level::Warning,
    is_opt_in: false,
    // Comments are no part of the model. Whoever applies suppressions reports these.
    check: |_| Vec::new(),
};
