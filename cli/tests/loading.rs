use crate::sandbox::{FAULT, Sandbox, manifest};

fn sites_in(folders: &[&str]) -> Vec<String> {
    folders.iter().map(|folder| format!("missing-deadline {folder}src/main.rs:4")).collect()
}

fn workspace() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("Cargo.toml", "[workspace]\nmembers = ['crates/*']\nexclude = ['crates/old']\n");
    for name in ["api", "old", "worker"] {
        sandbox.package(&format!("crates/{name}"), name, FAULT);
    }
    sandbox.write("crates/README.md", "").write("crates/empty/notes.txt", "");
    sandbox
}

#[test]
fn the_report_covers_the_root_a_member_a_package_or_a_path() {
    let sandbox = workspace();
    assert_eq!(sandbox.sites(&[]), sites_in(&["crates/api/", "crates/worker/"]));
    assert_eq!(sandbox.sites_in("crates/api", &[]), sites_in(&[""]));
    assert_eq!(sandbox.sites_in("crates/api", &["--workspace"]), sites_in(&["../worker/", ""]));
    assert_eq!(sandbox.sites_in("crates/old", &["--workspace"]), sites_in(&[""]));
    for narrowing in
        [&["-p", "api"][..], &["crates/api/src/main.rs"], &["--manifest-path", "crates/api/Cargo.toml"]]
    {
        assert_eq!(sandbox.sites(narrowing), sites_in(&["crates/api/"]));
    }
}

#[test]
fn a_folder_in_no_workspace_means_each_one_below_it() {
    let sandbox = Sandbox::empty();
    sandbox
        .package("one", "same", FAULT)
        .package("deep/two", "same", FAULT)
        .package(".hidden", "hidden", FAULT);
    sandbox.package("one/target/package/copy", "copy", FAULT).write("one/target/CACHEDIR.TAG", "");
    assert_eq!(sandbox.sites(&[]), sites_in(&["deep/two/", "one/"]));
    assert_eq!(sandbox.sites(&["deep"]), sites_in(&["deep/two/"]));
    sandbox.write("one/deadline.toml", "rules.missing-deadline = 'off'");
    assert_eq!(sandbox.sites(&[]), sites_in(&["deep/two/"]));
}

#[test]
fn a_broken_member_is_a_finding_and_the_rest_goes_on() {
    let sandbox = workspace();
    sandbox.write("crates/api/Cargo.toml", "[package]\nname = api\n");
    sandbox.edit("Cargo.toml", "'crates/*'", "'crates/*', 'gone'");
    let broken = "unreadable-code crates/api/Cargo.toml:2";
    assert_eq!(
        sandbox.sites(&[]),
        ["missing-deadline crates/worker/src/main.rs:4", "unreadable-code Cargo.toml:2", broken]
    );
    assert!(sandbox.sites_in("crates/api", &[]).contains(&"unreadable-code Cargo.toml:2".to_owned()));
    sandbox.write("Cargo.toml", "[workspace\n").run(&[]).refuses("Cargo.toml:1:");
}

#[test]
fn a_broken_lock_file_is_a_finding() {
    let sandbox = Sandbox::program(FAULT);
    sandbox.write("Cargo.lock", "version = 4\n<<<<<<< HEAD\n");
    assert_eq!(sandbox.sites(&[]), ["missing-deadline src/main.rs:4", "unreadable-code Cargo.lock:2"]);
}

#[test]
fn a_path_dependency_is_a_member_only_under_the_root() {
    let sandbox = Sandbox::empty();
    let paths = "inner = { path = 'inner' }\nouter = { path = '../outer' }\n[workspace]\n";
    sandbox.write("root/Cargo.toml", manifest("root") + paths).write("root/src/lib.rs", "");
    sandbox
        .package("root/inner", "inner", FAULT)
        .package("root/unused", "unused", FAULT)
        .package("outer", "outer", FAULT);
    assert_eq!(sandbox.sites_in("root", &[]), sites_in(&["inner/"]));
}

#[test]
fn dependencies_may_be_inherited_renamed_or_for_one_platform() {
    let sandbox = Sandbox::program(&FAULT.replace("reqwest", "web_client"));
    let package =
        "[package]\nname = 'case'\nedition.workspace = true\n[workspace.package]\nedition = '2021'\n";
    let dependencies = "[workspace.dependencies]\nweb-client = { package = 'reqwest', version = '0.12' }\n\
                        [dependencies]\ntokio = '1'\n[target.'cfg(unix)'.dependencies]\nweb-client.workspace = true\n";
    sandbox.write("Cargo.toml", format!("\u{feff}{package}{dependencies}").replace('\n', "\r\n"));
    assert_eq!(sandbox.sites(&[]), sites_in(&[""]));
}

#[test]
fn a_patch_leads_to_the_local_package() {
    let sandbox =
        Sandbox::program("#[tokio::main]\nasync fn main() { fetcher::fetch(reqwest::Client::new()).await }");
    sandbox.write(
        "Cargo.toml",
        manifest("case") + "fetcher = '0.1'\n[patch.crates-io]\nfetcher = { path = 'fork' }\n",
    );
    sandbox.write("fork/Cargo.toml", manifest("fetcher"));
    sandbox.write(
        "fork/src/lib.rs",
        "pub async fn fetch(client: reqwest::Client) { client.get(\"a\").send().await; }",
    );
    assert_eq!(sandbox.sites(&[]), ["missing-deadline fork/src/lib.rs:1"]);
    sandbox.edit("Cargo.toml", "fetcher = '0.1'", "fetcher = '0.2'");
    assert_eq!(sandbox.run(&["--format", "json"]).json()["findings"].to_string().matches("fork/").count(), 0);
}

#[test]
fn targets_are_found_as_cargo_finds_them() {
    let sandbox = Sandbox::program("fn main() {}");
    sandbox.write("Cargo.toml", manifest("case") + "[[bin]]\nname = 'listed'\npath = 'tools/listed.rs'\n");
    let programs = ["src/bin/a.rs", "src/bin/b/main.rs", "tools/listed.rs"];
    let others = ["build.rs", "examples/demo.rs"];
    for file in programs.iter().chain(&others) {
        sandbox.write(file, FAULT);
    }
    let sites =
        |files: &[&str]| files.iter().map(|file| format!("missing-deadline {file}:4")).collect::<Vec<_>>();
    assert_eq!(sandbox.sites(&[]), sites(&programs));
    assert_eq!(sandbox.sites(&["--all-targets"]), sites(&[&others[..], &programs].concat()));
    sandbox.edit("Cargo.toml", "edition", "autobins = false\nedition");
    assert_eq!(sandbox.sites(&[]), sites(&["tools/listed.rs"]));
}

#[test]
fn members_and_binaries_that_support_tests_are_left_out_at_the_root() {
    let sandbox = workspace();
    let rig = "[package]\nname = 'rig'\nversion = '0.1.0'\nedition = '2024'\npublish = false\n[dependencies]\nreqwest = '0.13'\n";
    sandbox
        .package("crates/api-bench", "api-bench", FAULT)
        .write("crates/api/src/bin/stress_api.rs", FAULT)
        .write("crates/rig/Cargo.toml", rig)
        .write("crates/rig/src/lib.rs", "pub async fn poke() { reqwest::get(\"a\").await; }");
    let in_rig = "missing-deadline crates/rig/src/lib.rs:1".to_owned();
    assert!(sandbox.sites(&[]).contains(&in_rig));
    sandbox.write(
        "crates/worker/Cargo.toml",
        manifest("worker") + "\n[dev-dependencies]\nrig.path = '../rig'\n",
    );
    assert_eq!(sandbox.sites(&[]), sites_in(&["crates/api/", "crates/worker/"]));
    assert_eq!(sandbox.sites(&["crates"]), sandbox.sites(&[]));
    assert_eq!(sandbox.sites(&["crates/api-bench"]).len(), 1);
    assert_eq!(sandbox.sites(&["crates/api/src/bin/stress_api.rs"]).len(), 1);
    assert_eq!(sandbox.sites(&["-p", "rig"]), [in_rig]);
    assert_eq!(sandbox.sites(&["--all-targets"]).len(), 5);
}
