use serde_json::{Value, json};

use crate::sandbox::{FAULT, Sandbox, list, text};

const FORMATS: [&str; 6] = ["human", "short", "json", "sarif", "github", "gitlab"];

/// A repository whose workspace is in a folder with an awkward name.
#[cfg(unix)]
mod awkward {
    use super::*;

    const FOLDER: &str = "a b%20::{é},[x]\n::error";

    fn run(folder: &str, format: &str) -> crate::sandbox::Run {
        let source = FAULT.replace("    let client", "\t/* größe \x1b[2J %0A */ let client");
        let sandbox = Sandbox::empty();
        sandbox.package(FOLDER, "case", &source).git(&["init"]);
        sandbox.run_in(folder, &["--format", format]).exits(1)
    }

    /// Of `new`, in characters.
    const COLUMN: usize = 53;

    #[test]
    fn terminal_formats_show_control_characters() {
        let place = format!("a b%20::{{é}},[x]␊::error/src/main.rs:3:{COLUMN}");
        let human = run(".", "human").prints(&place).prints("größe ␛[2J %0A").stdout;
        assert!(!human.contains('\x1b') && !human.contains("\n::"), "{human}");
        let short = run(".", "short").stdout;
        assert!(short.starts_with(&format!("{place}: error[missing-deadline]: ")), "{short}");
        assert_eq!(short.lines().count(), 1);
    }

    #[test]
    fn json_paths_start_at_the_current_folder() {
        let location = |folder| run(folder, "json").json()["findings"][0]["location"].clone();
        assert_eq!(location(".")["file"], format!("{FOLDER}/src/main.rs"));
        let inside = location(FOLDER);
        assert_eq!(
            json!([inside["file"], inside["column"], inside["end_column"]]),
            json!(["src/main.rs", COLUMN, COLUMN + 3])
        );
    }

    #[test]
    fn code_hosts_get_escaped_paths_that_start_at_the_repository() {
        let sarif = run(FOLDER, "sarif").json();
        let result = &sarif["runs"][0]["results"][0];
        let place = &result["locations"][0]["physicalLocation"];
        assert_eq!(
            place["artifactLocation"]["uri"],
            "a%20b%2520%3A%3A%7B%C3%A9%7D%2C%5Bx%5D%0A%3A%3Aerror/src/main.rs"
        );
        assert_eq!(
            place["region"],
            json!({"startLine": 3, "startColumn": COLUMN, "endLine": 3, "endColumn": COLUMN + 3})
        );
        assert!(
            text(&result["message"]["text"]).contains("[a b%20::{{é}},\\[x\\]\n::error/src/main.rs:4](1)")
        );

        let github = run(FOLDER, "github").stdout;
        let file = "a b%2520%3A%3A{é}%2C[x]%0A%3A%3Aerror/src/main.rs";
        assert!(
            github.starts_with(&format!("::error file={file},line=3,endLine=3,col={COLUMN},")),
            "{github}"
        );
        assert_eq!(github.lines().count(), 1);

        let location = json!({"path": format!("{FOLDER}/src/main.rs"), "lines": {"begin": 3}});
        assert_eq!(run(FOLDER, "gitlab").json()[0]["location"], location);
    }
}

fn with_sites(count: usize) -> Sandbox {
    let call = "    let _ = client.get(\"http://localhost/a\").send().await;\n";
    Sandbox::program(&FAULT.replace(call, &call.repeat(count)))
}

#[test]
fn many_sites_are_counted_and_only_json_lists_them() {
    let sandbox = with_sites(40);
    let human = sandbox.run(&[]).prints("37 other sites in 1 file").stdout;
    assert!(human.lines().count() < 30, "{human}");
    sandbox.run(&["--format", "short"]).prints("and 37 more");
    assert_eq!(sandbox.sites(&[]).len(), 40);
}

#[test]
fn a_very_long_line_is_cut_around_its_label() {
    let padded = FAULT.replace("let client", &format!("/* {} */ let client", "x".repeat(100_000)));
    let human = Sandbox::program(&padded).run(&[]).exits(1).prints("Client::new()").stdout;
    assert!(human.len() < 3000, "{human}");
}

#[test]
fn sarif_has_help_flows_and_related_locations() {
    let sarif = with_sites(2).run(&["--format", "sarif"]).json();
    let (run, result) = (&sarif["runs"][0], &sarif["runs"][0]["results"][0]);
    let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!(rule["id"], "missing-deadline");
    assert!(text(&rule["help"]["markdown"]).contains("## "));
    let line = |location: &Value| location["physicalLocation"]["region"]["startLine"].clone();
    assert_eq!(list(&result["relatedLocations"]).iter().map(line).take(2).collect::<Vec<_>>(), [4, 5]);
    let steps = list(&result["codeFlows"][1]["threadFlows"][0]["locations"]);
    assert_eq!(line(&steps.last().unwrap()["location"]), 5);
}

#[test]
fn a_clean_run_still_writes_a_document() {
    let sandbox = Sandbox::program("fn main() {}");
    assert_eq!(sandbox.run(&["--format", "sarif"]).json()["runs"][0]["results"], json!([]));
    assert_eq!(sandbox.run(&["--format", "gitlab"]).json(), json!([]));
}

#[test]
fn fingerprints_are_unique_and_outlive_moved_lines() {
    let body = FAULT.lines().skip(2).take(2).collect::<Vec<_>>().join("\n");
    let sandbox = Sandbox::program(&FAULT.replace(&body, &format!("{body}\n{body}")));
    let fingerprints = || {
        let report = sandbox.run(&["--format", "gitlab"]).json();
        list(&report).iter().map(|issue| issue["fingerprint"].clone()).collect::<Vec<_>>()
    };
    let before = fingerprints();
    assert_ne!(before[0], before[1]);
    sandbox.edit("src/main.rs", "let client =", "\n\nlet client =\n");
    assert_eq!(fingerprints(), before);
}

#[test]
fn output_goes_to_the_file_beside_the_readable_report() {
    let sandbox = Sandbox::program(FAULT);
    for format in FORMATS {
        sandbox.run(&["--format", format, "--output", "report"]).exits(1).prints("error[missing-deadline]");
        assert_eq!(sandbox.read("report"), sandbox.run(&["--format", format]).stdout);
    }
}

#[test]
fn the_thread_count_changes_no_byte() {
    let sandbox = Sandbox::empty();
    for index in 0..8 {
        sandbox.package(&format!("p{index}"), "case", FAULT);
    }
    for format in FORMATS {
        let run = |threads| {
            sandbox
                .command(".")
                .env("RAYON_NUM_THREADS", threads)
                .args(["--format", format])
                .output()
                .unwrap()
        };
        assert_eq!(run("1"), run("7"));
    }
}
