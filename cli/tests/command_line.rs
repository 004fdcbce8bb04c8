use std::process::Stdio;

use crate::sandbox::{FAULT, Run, Sandbox};

const SITE: &str = "missing-deadline src/main.rs:4";

#[test]
fn the_exit_status_tells_clean_from_faulty() {
    let clean =
        Sandbox::program("fn main() {}").run(&[]).exits(0).says("No findings in 1 file. Waits: 0 bounded");
    assert_eq!(clean.stdout, "");
    Sandbox::program(FAULT).run(&[]).exits(1).prints("error[missing-deadline]").says("1 error in 1 file");
}

#[test]
fn the_word_that_cargo_passes_is_optional() {
    let sandbox = Sandbox::program(FAULT);
    assert_eq!(sandbox.run(&["deadline"]).exits(1).stdout, sandbox.run(&[]).stdout);
    sandbox.run(&["deadline", "--help"]).exits(0).prints("Examples:");
    sandbox.run(&["deadline", "--version"]).exits(0).prints(env!("CARGO_PKG_VERSION"));
}

#[test]
fn a_mistake_gets_one_line() {
    let sandbox = Sandbox::program(FAULT);
    sandbox.write("notes/plan.rs", "");
    for (arguments, cause) in [
        (&["--stritc"][..], "'--strict'"),
        (&["--format", "xml"], "possible values: human"),
        (&["--select", "missing-dedline"], "did you mean `missing-deadline`?"),
        (&["--ignore", "unreadable-code"], "cannot be ignored"),
        (&["explain", "leaky"], "did you mean `leaky-timeout`?"),
        (&["-p", "cases"], "did you mean `case`?"),
        (&["nowhere"], "cannot open `nowhere`"),
        (&["notes"], "`notes` holds no analysed file"),
        (&["--manifest-path", "src"], "must name a Cargo.toml"),
        (&["--fix", "--timeout", "10"], "`10` is not a duration"),
        (&["--timeout", "10s"], "--fix"),
        (&["--strict", "baseline"], "cannot come before"),
        (&["--output", "nowhere/report"], "cannot write `nowhere/report`"),
    ] {
        sandbox.run(arguments).refuses(cause);
    }
    Sandbox::empty().run(&[]).refuses("no Rust code found");
}

#[test]
fn select_and_ignore_choose_the_rules() {
    let sandbox = Sandbox::program(FAULT);
    assert_eq!(sandbox.sites(&["--select", "leaky-timeout,missing-deadline"]), [SITE]);
    assert!(sandbox.sites(&["--select", "leaky-timeout"]).is_empty());
    assert!(sandbox.sites(&["--ignore", "missing-deadline"]).is_empty());
}

#[test]
fn fail_on_sets_the_failing_level() {
    let sandbox = Sandbox::program(FAULT);
    sandbox.run(&["--fail-on", "error"]).exits(1);
    sandbox.run(&["--fail-on", "never"]).exits(0).prints("error[");
    sandbox.write("deadline.toml", "rules.missing-deadline = 'warning'");
    sandbox.run(&[]).exits(1);
    sandbox.run(&["--fail-on", "error"]).exits(0).prints("warning[");
    sandbox.write("deadline.toml", "rules.missing-deadline = 'note'");
    assert_eq!(sandbox.run(&[]).exits(0).says("1 note with --strict").stdout, "");
    sandbox.run(&["--strict"]).exits(0).prints("note[");
    sandbox.run(&["--fail-on", "note"]).exits(1).prints("note[");
}

#[test]
fn unreadable_code_is_reported_whatever_is_selected() {
    let sandbox = Sandbox::program(&format!("{FAULT}mod broken;\n"));
    sandbox.write("src/broken.rs", "fn unclosed() {\n");
    assert_eq!(sandbox.sites(&["--select", "missing-deadline"]), [SITE, "unreadable-code src/broken.rs:1"]);
}

#[test]
fn the_flag_decides_on_colour_before_the_environment() {
    let sandbox = Sandbox::program(FAULT);
    let is_coloured = |variables: &[(&str, &str)], arguments: &[&str]| {
        let output = sandbox.command(".").envs(variables.iter().copied()).args(arguments).output().unwrap();
        output.stdout.contains(&0x1b)
    };
    assert!(!is_coloured(&[], &[]));
    assert!(is_coloured(&[("CARGO_TERM_COLOR", "always")], &[]));
    assert!(!is_coloured(&[("CARGO_TERM_COLOR", "always")], &["--color", "never"]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")], &[]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")], &[]));
    assert!(is_coloured(&[("NO_COLOR", "1")], &["--color", "always"]));
    assert!(!is_coloured(&[], &["--color", "always", "--format", "json"]));
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_status() {
    let sandbox = Sandbox::program(FAULT);
    for (arguments, status) in [(&[][..], 1), (&["--format", "sarif"], 1), (&["completions", "bash"], 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(".").args(arguments).stdout(writer).stderr(Stdio::piped()).output();
        let run = Run::from(output.unwrap()).exits(status);
        assert!(!run.stderr.contains("pipe"), "{}", run.stderr);
    }
}

#[test]
fn rules_are_listed_and_completed() {
    let sandbox = Sandbox::empty();
    let listed = sandbox.run(&["rules"]).exits(0).stdout;
    let names: Vec<_> = listed.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, deadline_rules::RULES.iter().map(|rule| rule.id).collect::<Vec<_>>());
    for shell in ["bash", "zsh", "fish"] {
        sandbox.run(&["completions", shell]).exits(0).prints("leaky-timeout");
    }
}
