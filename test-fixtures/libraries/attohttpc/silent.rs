//! Fine: each read has 30 s by default.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
attohttpc = "0.32"

//- src/lib.rs
pub fn page(url: &str) -> attohttpc::Result<String> {
    attohttpc::get(url).header("accept", "text/html").send()?.error_for_status()?.text()
}
