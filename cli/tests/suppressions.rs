use crate::sandbox::{FAULT, Sandbox};

const ALLOW: &str = "// deadline: allow(missing-deadline) the peer is on this machine";

/// One client, built on line 5, with sites on lines 8, 10 and 19.
const PROGRAM: &str = r#"use reqwest::Client;

#[tokio::main]
async fn main() {
    let client = Client::new();
    let _: Result<_, _> = client
        .get("http://localhost/a")
        .send()
        .await;
    let _ = client.get("http://localhost/b").send().await;
    ping::<u8, u8>(&client).await;
}

#[inline]
pub(crate) async fn ping<A, B>(client: &Client)
where
    A: Sized,
{
    let _ = client.get("http://localhost/c").send().await;
}
"#;

fn lines_left(edit: impl FnOnce(&mut Vec<String>)) -> Vec<String> {
    let mut lines: Vec<String> = PROGRAM.lines().map(str::to_owned).collect();
    edit(&mut lines);
    let sites = Sandbox::program(&lines.join("\r\n")).sites(&[]);
    sites.iter().map(|site| site.replace("missing-deadline src/main.rs:", "")).collect()
}

#[test]
fn a_comment_after_code_covers_its_line() {
    let after = |line: usize| lines_left(|lines| lines[line - 1] += ALLOW);
    assert_eq!(after(8), ["10", "19"]);
    assert_eq!(after(10), ["19", "8"]);
    assert!(after(5).is_empty());
    assert_eq!(after(9), ["invalid-suppression src/main.rs:9", "10", "19", "8"]);
}

#[test]
fn a_comment_above_covers_the_statement_or_function() {
    let above = |line: usize| lines_left(|lines| lines.insert(line - 1, ALLOW.to_owned()));
    assert_eq!(above(6), ["11", "20"]);
    assert_eq!(above(8), ["11", "20"]);
    assert_eq!(above(14), ["10", "8"]);
    assert_eq!(above(15), ["10", "8"]);
    assert!(above(5).is_empty());
    assert!(above(3).is_empty());
}

#[test]
fn a_comment_above_a_module_covers_its_file() {
    let sandbox = Sandbox::program(&format!(
        "{ALLOW}\nmod a;\nmod b;\n#[tokio::main]\nasync fn main() {{ a::run().await; b::run().await }}"
    ));
    let module = FAULT.replace("#[tokio::main]\nasync fn main", "\npub async fn run");
    sandbox.write("src/a.rs", &module).write("src/b.rs", &module);
    assert_eq!(sandbox.sites(&[]), ["missing-deadline src/b.rs:4"]);
}

#[test]
fn strings_documentation_and_prose_are_no_suppressions() {
    for line in
        [format!("let _ = r#\"\n{ALLOW}\"#;"), format!("/{ALLOW}"), "// deadline: Instant,".to_owned()]
    {
        let sandbox = Sandbox::program(&FAULT.replace("let client", &format!("{line}\nlet client")));
        sandbox.run(&[]).exits(1).says("1 error in 1 file.");
    }
}

#[test]
fn a_faulty_comment_is_reported_and_suppresses_nothing() {
    for (comment, message) in [
        ("allow(missing-deadline)", "gives no reason"),
        ("allow(missing-dedline) why", "did you mean `missing-deadline`?"),
        ("allow() why", "names no rule"),
        ("ignore(missing-deadline) why", "malformed"),
        ("allow(leaky-timeout) why", "no `leaky-timeout` finding"),
    ] {
        let sandbox = Sandbox::program(&FAULT.replace(".await;", &format!(".await; // deadline: {comment}")));
        sandbox.run(&[]).prints(message).says("1 error, 1 warning");
    }
}

#[test]
fn a_comment_is_not_unused_because_its_rule_or_code_is_left_out() {
    let tests = format!("#[cfg(test)]\nmod tests {{\n{ALLOW}\nfn helper() {{}}\n}}\n");
    let sandbox = Sandbox::program(&format!("{ALLOW}\n{FAULT}{tests}"));
    sandbox.run(&[]).exits(0).says("1 suppressed");
    sandbox.run(&["--ignore", "missing-deadline"]).exits(0);
    sandbox.run(&["--select", "invalid-suppression"]).exits(0);
    assert_eq!(sandbox.sites(&["--all-targets"]), ["invalid-suppression src/main.rs:9"]);
}

#[test]
fn a_comment_accepts_unreadable_code() {
    let allow = "// deadline: allow(unreadable-code) written by the build";
    let sandbox = Sandbox::program(&format!("{allow}\nmod missing;\n{allow}\nmod broken;\nfn main() {{}}\n"));
    sandbox.write("src/broken.rs", "fn unclosed() {").run(&[]).exits(0).says("2 suppressed");
}
