use expect_test::expect_file;

use crate::sandbox::{FAULT, Sandbox};

/// Building the tests compiles what the fixes write.
#[rustfmt::skip]
#[expect(dead_code)]
#[path = "../../test-fixtures/fixes/after.rs"]
mod after;

const BEFORE: &str = include_str!("../../test-fixtures/fixes/before.rs");
const AFTER: &str = include_str!("../../test-fixtures/fixes/after.rs");
const FIX: [&str; 4] = ["--fix", "--timeout", "10s", "--allow-dirty"];

#[test]
fn the_findings_go_and_a_second_run_changes_nothing() {
    let sandbox = Sandbox::program(BEFORE);
    sandbox.run(&[]).exits(1);
    sandbox.run(&FIX).exits(0).says("Made 5 fixes in 1 file");
    let fixed = sandbox.read("src/main.rs");
    expect_file!["../../test-fixtures/fixes/after.rs"].assert_eq(&fixed);
    sandbox.run(&FIX).exits(0).says("Made no fixes");
    assert_eq!(sandbox.read("src/main.rs"), fixed);
}

#[test]
fn line_ends_and_the_byte_order_mark_are_kept() {
    let as_on_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let sandbox = Sandbox::program(&as_on_windows(BEFORE));
    sandbox.run(&FIX).exits(0);
    assert_eq!(sandbox.read("src/main.rs"), as_on_windows(AFTER));
}

#[test]
fn the_diff_changes_nothing_and_git_can_apply_it() {
    let sandbox = Sandbox::empty();
    sandbox.package("é b", "case", BEFORE).commit();
    let patch = sandbox.run(&["--diff", "--timeout", "10s"]).exits(1).stdout;
    assert_eq!(sandbox.read("é b/src/main.rs"), BEFORE);
    sandbox.write("patch", patch).git(&["apply", "patch"]);
    assert_eq!(sandbox.read("é b/src/main.rs"), AFTER);
}

#[test]
fn no_duration_is_invented() {
    let sandbox = Sandbox::program(FAULT);
    sandbox.run(&["--fix", "--allow-dirty"]).exits(1).says("name a duration with --timeout");
    assert_eq!(sandbox.read("src/main.rs"), FAULT);
    sandbox.write("deadline.toml", "fix-timeout = '1.5s'").run(&["--fix", "--allow-dirty"]).exits(0);
    assert!(sandbox.read("src/main.rs").contains("Duration::from_millis(1500)"));
}

#[test]
fn no_inversion_is_made() {
    let timed =
        "let _ = tokio::time::timeout(std::time::Duration::from_secs(5), client.get(\"b\").send()).await;";
    let source = FAULT.replace("let _ =", &format!("{timed}\nlet _ ="));
    let sandbox = Sandbox::program(&source);
    sandbox.run(&FIX).exits(1).says("10s is not shorter than the timeout of 5s");
    assert_eq!(sandbox.read("src/main.rs"), source);
    sandbox.run(&["--fix", "--timeout", "4s", "--allow-dirty"]).exits(0);
}

#[test]
fn only_what_git_can_undo_is_edited() {
    let sandbox = Sandbox::program(FAULT);
    let fix = || sandbox.run(&["--fix", "--timeout", "10s"]);
    fix().refuses("not in a git repository");
    sandbox.commit().edit("src/main.rs", "/a", "/b");
    fix().refuses("src/main.rs has uncommitted changes");
    sandbox.commit().write("unrelated.txt", "");
    fix().exits(0);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::program(FAULT);
    let (link, real) = (sandbox.path("src/main.rs"), sandbox.path("real.rs"));
    fs::rename(&link, &real).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    sandbox.run(&FIX).exits(0);
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o640);
}
