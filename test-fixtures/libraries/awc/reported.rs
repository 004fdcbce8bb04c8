//! Fault: the default is switched off, and where it is kept it does not cover the body.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
awc = "3"

//- src/lib.rs
pub async fn is_up(url: &str) -> bool {
    let client = awc::Client::builder().disable_timeout().finish();
    client.get(url).send().await.is_ok() //~ missing-deadline
}

pub async fn size(url: &str) -> Option<usize> {
    let mut response = awc::Client::new().get(url).send().await.ok()?;
    let body = response.body().limit(1 << 20).await.ok()?; //~ missing-deadline
    Some(body.len())
}
