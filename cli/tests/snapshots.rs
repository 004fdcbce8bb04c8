//! Files that must equal the binary's output. `UPDATE_EXPECT=1 cargo test snapshots` rewrites them.

use std::fs;

use deadline_rules::RULES;
use expect_test::expect_file;

use crate::fixtures::Fixture;
use crate::sandbox::{REPOSITORY, Sandbox};

/// For each rule, the case whose rendering is kept.
const RENDERED_CASES: [(&str, &str); 16] = [
    ("missing-deadline", "helper_with_one_uncapped_caller"),
    ("fresh-root-context", "story_new_root_in_the_middle_layer"),
    ("timeout-inversion", "story_cascade_10_15_via_trait_object"),
    ("leaky-timeout", "own_wrapper_spawns_its_argument"),
    ("unbounded-retry", "cap_checked_in_one_error_arm"),
    ("budget-overrun", "attempts_times_client_timeout"),
    ("ignored-cancellation", "backoff_sleep_does_not_listen"),
    ("retry-without-backoff", "sleep_is_only_on_the_success_path"),
    ("non-idempotent-retry", "story_payment_repeated_after_timeout"),
    ("io-in-transaction", "story_network_call_while_rows_are_locked"),
    ("swallowed-timeout", "elapsed_write_reported_as_success"),
    ("excessive-timeout", "milliseconds_passed_as_seconds"),
    ("retry-without-jitter", "backon_default_has_no_jitter"),
    ("retry-any-error", "error_is_inspected_only_for_the_log"),
    ("unreadable-code", "module_file_is_missing"),
    ("invalid-suppression", "reason_is_missing_or_nothing_is_left"),
];

#[test]
fn each_rule_renders_as_before() {
    for rule in RULES.iter().map(|rule| rule.id) {
        let (_, case) =
            RENDERED_CASES.iter().find(|(id, _)| *id == rule).expect("each rule has a rendered case");
        let source =
            fs::read_to_string(format!("{REPOSITORY}/test-fixtures/cases/{rule}/{case}.rs")).unwrap();
        let run = Fixture::lay_out(&source).sandbox.run(&["--select", rule]).prints(&format!("[{rule}]"));
        expect_file![format!("snapshots/{rule}.txt")].assert_eq(&(run.stdout + &run.stderr));
    }
}

#[test]
fn the_rule_pages_are_current() {
    let folder = format!("{REPOSITORY}/docs/rules");
    let mut index = "# Rules\n\nThese pages are the output of `cargo deadline explain RULE`.\n\n".to_owned();
    index += "| Rule | Highest level | Reports |\n|---|---|---|\n";
    for rule in RULES {
        let page = Sandbox::empty().run(&["explain", rule.id]).exits(0).stdout;
        expect_file![format!("{folder}/{}.md", rule.id)].assert_eq(&page);
        let opt_in = if rule.is_opt_in { ", opt-in" } else { "" };
        index += &format!(
            "| [`{0}`]({0}.md) | {1}{opt_in} | {2} |\n",
            rule.id,
            rule.max_level.as_str(),
            rule.summary
        );
    }
    expect_file![format!("{folder}/README.md")].assert_eq(&index);
    assert_eq!(fs::read_dir(folder).unwrap().count(), RULES.len() + 1, "docs/rules has a page for no rule");
}
