//! Fine: the dependency called `ureq` is the workspace's own in-memory crate under another name.

//- Cargo.toml
[package]
name = "pages"
version = "0.1.0"
edition = "2024"

[dependencies]
ureq = { package = "canned", path = "canned" }

[workspace]

//- src/lib.rs
pub fn exists(url: &str) -> bool {
    ureq::get(url).call().is_some()
}

//- canned/Cargo.toml
[package]
name = "canned"
version = "0.1.0"
edition = "2024"

//- canned/src/lib.rs
pub struct Request<'a>(&'a str);

pub fn get(url: &str) -> Request<'_> {
    Request(url)
}

impl Request<'_> {
    pub fn call(self) -> Option<&'static str> {
        self.0.ends_with("/about").then_some("About us")
    }
}
