//! Fault: the request has no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
minreq = "3"

//- src/lib.rs
pub fn is_up() -> bool {
    minreq::get("http://localhost/ping").send().is_ok() //~ missing-deadline
}
