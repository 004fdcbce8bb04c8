//! Fine: a configured client has 60 s, and the limit of the global one is unknown.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
surf = "2.3"

//- src/lib.rs
pub async fn fetch(url: &str) -> surf::Result<String> {
    let client: surf::Client = surf::Config::new().try_into()?;
    surf::head(url).await?;
    client.get(url).recv_string().await
}
