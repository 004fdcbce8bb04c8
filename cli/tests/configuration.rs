use crate::sandbox::{FAULT, Sandbox, manifest};

#[test]
fn each_place_takes_the_same_keys() {
    for table in ["package", "workspace"] {
        let sandbox = Sandbox::program(FAULT);
        let configuration = format!("[{table}.metadata.deadline.rules]\nmissing-deadline = 'off'\n");
        sandbox.write("Cargo.toml", manifest("case") + &configuration).run(&[]).exits(0);
        sandbox.run(&["--select", "missing-deadline"]).exits(1);
        sandbox.write("deadline.toml", "").run(&[]).refuses("keep only one");
    }
}

#[test]
fn paths_are_matched_as_in_gitignore() {
    let sandbox = Sandbox::program(FAULT);
    for (pattern, status) in [
        ("src", 0),
        ("./src/", 0),
        ("src/*.rs", 0),
        ("main.rs", 0),
        ("**/m*.rs", 0),
        (r"src\main.rs", 0),
        ("/main.rs", 1),
        ("sr", 1),
    ] {
        sandbox.write("deadline.toml", format!("exclude = ['{pattern}']")).run(&[]).exits(status);
    }
    sandbox.write("deadline.toml", "[per-path-ignores]\nsrc = ['leaky-timeout']").run(&[]).exits(1);
    sandbox.write("deadline.toml", "[per-path-ignores]\nsrc = ['missing-deadline']").run(&[]).exits(0);
}

#[test]
fn an_exclusion_accepts_unreadable_code() {
    let sandbox = Sandbox::program("mod generated;\nfn main() {}\n");
    sandbox.write("src/generated.rs", "fn unclosed() {").run(&[]).exits(1);
    sandbox.write("deadline.toml", "exclude = ['generated.rs']").run(&[]).exits(0);
}

#[test]
fn a_member_may_set_its_own_levels_and_nothing_wider() {
    let sandbox = Sandbox::empty();
    sandbox
        .write("Cargo.toml", "[workspace]\nmembers = ['a', 'b']")
        .package("a", "a", FAULT)
        .package("b", "b", FAULT);
    sandbox
        .write("deadline.toml", "rules.missing-deadline = 'off'")
        .write("b/deadline.toml", "rules.missing-deadline = 'on'");
    assert_eq!(sandbox.sites(&[]), ["missing-deadline b/src/main.rs:4"]);
    sandbox
        .write("b/deadline.toml", "max-timeout = '1m'")
        .run(&[])
        .refuses("b/deadline.toml:1:1: `max-timeout` applies");
}

#[test]
fn a_repository_may_keep_its_configuration_above_the_workspace() {
    let sandbox = Sandbox::empty();
    sandbox.package("service", "service", FAULT).write("deadline.toml", "exclude = ['service/src']").commit();
    sandbox.run(&[]).exits(0);
    sandbox.run_in("service", &[]).exits(0);
}

#[test]
fn a_file_from_a_windows_editor_is_read() {
    let sandbox = Sandbox::program(FAULT);
    sandbox
        .write("deadline.toml", "\u{feff}max-timeout = \"1m 30s\"\r\nfail-on = \"never\"\r\n")
        .run(&[])
        .exits(0);
    sandbox.write("deadline.toml", b"\xff\xfe#\0").run(&[]).refuses("not saved as UTF-8");
}

#[test]
fn a_mistake_is_named_at_its_line() {
    let sandbox = Sandbox::program(FAULT);
    for (configuration, cause) in [
        ("\nexlude = []", "deadline.toml:2:1: unknown key `exlude`; did you mean `exclude`?"),
        ("max_timeout = '1s'", "did you mean `max-timeout`?"),
        ("[rules]\nleaky-timout = 'off'", "2:1: unknown rule `leaky-timout`; did you mean `leaky-timeout`?"),
        ("[rules]\nleaky-timeout = 'eror'", "2:17: unknown value `eror`; did you mean `error`?"),
        ("[rules]\nunreadable-code = 'off'", "2:19: `unreadable-code` is always an error"),
        ("[per-path-ignores]\nsrc = [\n'leaky']", "3:1: unknown rule `leaky`"),
        ("max-timeout = 30", "1:15: invalid type: integer `30`, expected a duration with its unit"),
        ("fix-timeout = '0s'", "1:15: a duration must be longer than zero"),
        ("exclude = ['src/[']", "1:12: bad pattern `src/[`"),
        ("[[budget]]\nlimit = '5s'", "1:1: a budget needs either `route` or `function`"),
        ("[[budget]]\nrout = '/'", "2:1: unknown key `rout`; did you mean `route`?"),
        ("\nio = ['case::nothing']", "deadline.toml:2:7: "),
        ("exclude = [", "deadline.toml:1:"),
    ] {
        sandbox.write("deadline.toml", configuration).run(&[]).refuses(cause);
    }
}
