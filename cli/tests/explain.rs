//! `cargo deadline explain FILE:LINE`

use expect_test::expect;

use crate::sandbox::{FAULT, Sandbox, manifest};

#[test]
fn each_client_and_each_cover_is_told_apart() {
    let sandbox = Sandbox::program(
        r#"use std::time::Duration;
const LIMIT: Duration = Duration::from_secs(3);
#[tokio::main]
async fn main() {
    let patient = reqwest::Client::builder().connect_timeout(LIMIT).build().unwrap();
    let limited = reqwest::Client::builder().timeout(LIMIT).build().unwrap();
    fetch(&patient).await;
    let _ = tokio::time::timeout(Duration::from_secs(5), fetch(&limited)).await;
}
async fn fetch(client: &reqwest::Client) {
    let _ = client.get("http://localhost").send().await;
}"#,
    );
    expect![[r#"
        `send`: HTTP request in reqwest 0.13.6  (src/main.rs:11:44)
          Worst case on its own: unbounded
          Around it: 5 s from a timeout  (src/main.rs:8:26)
          The HTTP client is made here  (src/main.rs:5:36)
            response: no limit
            this limit covers only the connect  (src/main.rs:5:46)
            Unbounded when reached from `main`  (src/main.rs:4:10)
          The HTTP client is made here  (src/main.rs:6:36)
            response: `timeout` is 3 s  (src/main.rs:6:46)
              the value is written here  (src/main.rs:2:35)
            Bounded when reached from `main`  (src/main.rs:4:10)
              by its own limits
    "#]]
    .assert_eq(&sandbox.run(&["explain", "src/main.rs:11"]).exits(0).stdout);
}

#[test]
fn an_unknown_or_open_wait_says_why() {
    let sandbox = Sandbox::library(
        r#"pub async fn run(client: &reqwest::Client, listener: tokio::net::TcpListener) {
    let _ = client.get("http://localhost").send().await;
    ledger::sync().await;
    let _ = listener.accept().await;
    let blocks = async { ureq::get("http://localhost").call() };
    let _ = tokio::time::timeout(std::time::Duration::from_secs(1), blocks).await;
}"#,
    );
    sandbox.write("Cargo.toml", manifest("case") + "ledger = '1'");
    let explain = |line: u32| sandbox.run(&["explain", &format!("src/lib.rs:{line}")]).exits(0);
    explain(2).prints("Unknown when reached from `run`").prints("an outside caller supplies the client");
    explain(3).prints("an awaited call into ledger").prints("a crate that is not described");
    explain(4).prints("a wait by design");
    explain(5).prints("Unbounded").prints("the timeout around it cannot interrupt it  (src/lib.rs:6:26)");
}

#[test]
fn a_place_may_be_pasted_from_a_finding_and_a_wrong_one_is_named() {
    let sandbox = Sandbox::program(FAULT);
    sandbox.run(&["explain", "src/main.rs:4:46:"]).exits(0).prints("`send`: HTTP request");
    sandbox.run_in("src", &["explain", "main.rs:4"]).exits(0).prints("(main.rs:3:35)");
    sandbox.run(&["explain", "src/main.rs:99"]).refuses("the nearest is on line 4");
    sandbox.run(&["explain", "src/main.rs"]).refuses("names no line");
    sandbox.run(&["explain", "src/gone.rs:1"]).refuses("cannot open `src/gone.rs`");
    sandbox.write("src/stray.rs", "").run(&["explain", "src/stray.rs:1"]).refuses("holds no analysed file");
}
