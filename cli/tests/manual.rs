//! The parts of the manual that are output or data. `UPDATE_EXPECT=1 cargo test manual` rewrites them.

use std::fs;

use deadline_core::library::effect::OPERATIONS;
use deadline_core::library::{Description, built_in};
use expect_test::expect_file;
use semver::{Version, VersionReq};

use crate::sandbox::{REPOSITORY, run_in_repository};

pub fn read(file: &str) -> String {
    fs::read_to_string(format!("{REPOSITORY}/{file}")).unwrap()
}

#[test]
fn console_blocks_show_what_their_commands_print() {
    for page in ["docs/budgeting.md", "docs/usage.md"] {
        let (mut current, mut folder, mut is_console) = (String::new(), ".", false);
        let written = read(page);
        assert!(written.contains("```console"), "{page}");
        for line in written.lines() {
            let is_fence = line.starts_with("```");
            if is_fence || !is_console || line.starts_with("$ ") {
                current += &format!("{line}\n");
            }
            if is_fence {
                is_console = line == "```console";
            } else if let Some(named) = line.strip_prefix("$ cd ") {
                folder = named;
            } else if let Some(arguments) = line.strip_prefix("$ cargo deadline") {
                let run =
                    run_in_repository(folder, &arguments.split_whitespace().collect::<Vec<_>>()).exits(0);
                current += &(run.stdout + &run.stderr);
            }
        }
        expect_file![format!("{REPOSITORY}/{page}")].assert_eq(&current);
    }
}

#[test]
fn the_table_of_effects_is_current() {
    const HEADING: &str = "| Effect | Meaning |\n|---|---|\n";
    let written = read("docs/describing-libraries.md");
    let rows: String = OPERATIONS.iter().map(|it| format!("| `{}` | {} |\n", it.usage, it.meaning)).collect();
    let current = [written.split_once(HEADING).unwrap().0, HEADING, &rows].concat();
    expect_file![format!("{REPOSITORY}/docs/describing-libraries.md")].assert_eq(&current);
}

const LIBRARIES: &str = "\
# Libraries

This page is generated from the descriptions in `lint-core/libraries`. To add one, see
[describing a library](describing-libraries.md).

A version newer than the one checked is treated as that one, and one older than any described is unknown. The last column
has the versions that [the oracle](../test-fixtures/oracle/README.md)'s probes run against a stalled peer. The other libraries
were only read.

| Crates | Versions | Defaults | Oracle |
|---|---|---|---|
";

#[test]
fn the_list_of_libraries_is_current() {
    let all: Vec<Description> = built_in().iter().map(|(_, text)| toml::from_str(text).unwrap()).collect();
    let probed = probed_versions();
    let mut page = LIBRARIES.to_owned();
    for library in &all {
        let later = all.iter().filter(|it| it.crates[0] == library.crates[0] && it.since > library.since);
        let next = later.filter_map(|it| it.since.as_ref()).min();
        let is_described =
            |version: &Version| Some(version) >= library.since.as_ref() && next.is_none_or(|it| version < it);
        let run = probed.iter().filter(|(name, version)| *name == library.crates[0] && is_described(version));
        let run: Vec<_> = run.map(|(_, version)| version.to_string()).collect();
        let versions = [("from", &library.since), ("checked at", &library.checked)];
        let versions = versions.map(|(word, version)| Some(format!("{word} {}", version.as_ref()?)));
        page += &format!(
            "| `{}` | {} | {} | {} |\n",
            library.crates.join("`, `"),
            versions.into_iter().flatten().collect::<Vec<_>>().join(", "),
            library.summary.trim().replace('\n', " ").replace('|', "\\|"),
            if run.is_empty() { "no".to_owned() } else { run.join(", ") },
        );
    }
    expect_file![format!("{REPOSITORY}/docs/libraries.md")].assert_eq(&page);
}

/// The locked version of each direct dependency of the oracle's probes.
fn probed_versions() -> Vec<(String, Version)> {
    let table = |file| read(&format!("test-fixtures/oracle/{file}")).parse::<toml::Table>().unwrap();
    let (manifest, lock) = (table("probes/Cargo.toml"), table("Cargo.lock"));
    let text = |value: &toml::Value| value.as_str().unwrap().to_owned();
    let is_probed = |(name, version): &(String, Version)| {
        manifest["dependencies"].as_table().unwrap().iter().any(|(key, it)| {
            let requirement: VersionReq = text(it.get("version").unwrap_or(it)).parse().unwrap();
            it.get("package").map_or(key.clone(), text) == *name && requirement.matches(version)
        })
    };
    let locked = lock["package"].as_array().unwrap().iter();
    locked.map(|it| (text(&it["name"]), text(&it["version"]).parse().unwrap())).filter(is_probed).collect()
}
