//! A member for tests stays out even if the product depends on it. A tool that the product needs is read.

//- Cargo.toml
[workspace]
members = ["server", "testkit", "mock", "stress"]

//- server/Cargo.toml
[package]
name = "server"
version = "0.1.0"
edition = "2024"

[dependencies]
mock = { path = "../mock" }
testkit = { path = "../testkit" }

//- server/src/main.rs
fn main() {
    mock::record("http://upstream/");
}

//- testkit/Cargo.toml
[package]
name = "testkit"
version = "0.1.0"
edition = "2024"

[dependencies]
ureq = "3.6.1"

//- testkit/src/lib.rs
pub fn poke(url: &str) {
    let _ = ureq::get(url).call();
}

//- mock/Cargo.toml
[package]
name = "mock"
version = "0.1.0"
edition = "2024"

[dependencies]
ureq = "3.6.1"

//- mock/src/lib.rs
pub fn record(url: &str) {
    let _ = ureq::get(url).call(); //~ missing-deadline
}

//- stress/Cargo.toml
[package]
name = "stress"
version = "0.1.0"
edition = "2024"

[dependencies]
ureq = "3.6.1"

//- stress/src/main.rs
fn main() {
    let _ = ureq::get("http://localhost/").call();
}
