//! `or_raise` changes only the error, so each client keeps its limits or its lack of them.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
exn = "0.2"
reqwest = { version = "0.13.6", default-features = false }

//- src/lib.rs
use std::io::Error;
use std::time::Duration;

use exn::ResultExt;
use reqwest::{Client, Response};

pub async fn bare(url: &str) -> exn::Result<Response, Error> {
    let http = Client::builder().build().or_raise(|| Error::other("no client"))?;
    http.get(url).send().await.or_raise(|| Error::other("no reply")) //~ missing-deadline
}

pub async fn limited(url: &str) -> exn::Result<Response, Error> {
    let builder = Client::builder().timeout(Duration::from_secs(5));
    let http = builder.build().or_raise(|| Error::other("no client"))?;
    http.get(url).send().await.or_raise(|| Error::other("no reply"))
}
