use crate::sandbox::{FAULT, Sandbox, list};

const BASELINE: &str = "deadline-baseline.json";
const OLD_CALL: &str = r#"let _ = client.get("http://localhost/a").send().await;"#;
const NEW_CALL: &str = r#"let _ = client.get("http://localhost/b").send().await;"#;

fn adopted() -> Sandbox {
    let sandbox = Sandbox::program(FAULT);
    sandbox.run(&["baseline"]).exits(0).says("1 entry: 1 added, 0 removed");
    sandbox
}

#[test]
fn later_runs_pick_it_up() {
    let sandbox = adopted();
    expect_test::expect![[r#"
        {
          "version": 1,
          "entries": [
            {"file":"src/main.rs","function":"main","rule":"missing-deadline","at":"send","code":"client.get(\"http://localhost/a\").send()"}
          ]
        }
    "#]]
    .assert_eq(&sandbox.read(BASELINE));
    sandbox.run_in("src", &[]).exits(0).says("1 in the baseline");
    sandbox.run(&["--no-baseline"]).exits(1);
    sandbox
        .write(BASELINE, format!("\u{feff}{}", sandbox.read(BASELINE).replace('\n', "\r\n")))
        .run(&[])
        .exits(0);
}

#[test]
fn it_survives_moving_reformatting_renaming_and_editing() {
    let moved = "run(client).await }\nasync fn run(client: reqwest::Client) { let _ =";
    for (from, to) in [
        ("#[tokio", "\n\nconst UNRELATED: u8 = 1;\n#[tokio"),
        (r#".get("http://localhost/a").send()"#, "\n.get(\n\"http://localhost/a\", // why\n)\n.send()\n"),
        ("let _ =", moved),
        ("localhost/a", "localhost/v2/a"),
    ] {
        adopted().edit("src/main.rs", from, to).run(&[]).exits(0).says("(1 in the baseline)");
    }
}

#[test]
fn a_new_call_on_an_old_client_is_reported_at_that_call() {
    for (calls, line) in [([NEW_CALL, OLD_CALL], 4), ([OLD_CALL, NEW_CALL], 5), ([OLD_CALL, OLD_CALL], 5)] {
        let sandbox = adopted();
        sandbox.edit("src/main.rs", OLD_CALL, &calls.join("\n"));
        assert_eq!(sandbox.sites(&[]), [format!("missing-deadline src/main.rs:{line}")]);
        assert_eq!(
            sandbox.run(&["--format", "json"]).exits(1).json()["findings"][0]["location"]["line"],
            line
        );
    }
}

#[test]
fn pruning_removes_the_fixed_and_accepts_nothing() {
    let sandbox = adopted();
    let other = format!("run(client).await }}\nasync fn run(client: reqwest::Client) {{ {NEW_CALL}");
    sandbox.edit("src/main.rs", OLD_CALL, &other).run(&[]).exits(1).says("1 fixed");
    sandbox.run(&["baseline", "--prune"]).exits(0).says("0 entries: 0 added, 1 removed");
    sandbox.run(&[]).exits(1);
}

#[test]
fn a_partial_run_keeps_the_entries_that_it_cannot_judge() {
    let sandbox = Sandbox::empty();
    sandbox
        .write("Cargo.toml", "[workspace]\nmembers = ['a', 'b']")
        .package("a", "a", FAULT)
        .package("b", "b", FAULT);
    sandbox.write("a/examples/demo.rs", FAULT).run(&["baseline", "--all-targets"]).says("3 added");
    sandbox.write("b/src/main.rs", "fn main() {}");
    for arguments in [&["baseline", "-p", "a"][..], &["baseline", "--select", "leaky-timeout"]] {
        sandbox.run(arguments).says("3 entries: 0 added, 0 removed");
    }
    sandbox.run(&["baseline"]).says("2 entries: 0 added, 1 removed");
}

#[test]
fn unreadable_code_is_never_accepted_and_costs_no_entry() {
    let sandbox = adopted();
    sandbox.write("src/main.rs", "fn main() {").run(&["baseline"]).exits(1).prints("unreadable-code");
    let baseline: serde_json::Value = serde_json::from_str(&sandbox.read(BASELINE)).unwrap();
    assert_eq!(list(&baseline["entries"]).len(), 1);
    sandbox.run(&[]).exits(1);
}

#[test]
fn a_damaged_or_newer_file_is_an_error_and_is_left_alone() {
    for (content, cause) in [
        ("", "is damaged"),
        ("{\"version\": 1, \"entries\": [\n<<<<<<< HEAD", "line 2"),
        ("{\"version\": 1}", "missing field `entries`"),
        ("{\"version\": 2, \"sites\": {}}", "upgrade cargo-deadline"),
    ] {
        let sandbox = Sandbox::program(FAULT);
        sandbox.write(BASELINE, content).run(&[]).refuses(cause);
        sandbox.run(&["baseline"]).refuses(cause);
        assert_eq!(sandbox.read(BASELINE), content);
    }
}
