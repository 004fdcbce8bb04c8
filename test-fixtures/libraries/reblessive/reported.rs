//! Fault: the client that the inner future gives has no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reblessive = "0.4"
reqwest = "0.13"

//- src/lib.rs
pub async fn ping(stack: &mut reblessive::Stk) -> bool {
    let client = stack.run(|_| async { reqwest::Client::new() }).await;
    client.get("http://localhost/ping").send().await.is_ok() //~ missing-deadline
}
