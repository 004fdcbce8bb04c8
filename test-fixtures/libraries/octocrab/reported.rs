//! Fault: the client has no read timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
octocrab = "0.55"

//- src/lib.rs
use octocrab::{Octocrab, Result};

pub async fn open_issues(token: String) -> Result<usize> {
    let github = Octocrab::builder().personal_token(token).build()?;
    let page = github.issues("rust-lang", "rust").list().per_page(50).send().await?; //~ missing-deadline
    Ok(page.items.len())
}
