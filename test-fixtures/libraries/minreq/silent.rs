//! Fine: the request has a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
minreq = "3"

//- src/lib.rs
pub fn is_up() -> bool {
    minreq::get("http://localhost/ping").with_timeout(5).send().is_ok()
}
