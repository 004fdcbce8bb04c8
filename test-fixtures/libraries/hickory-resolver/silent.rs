//! Fine: every resolver limits its queries.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
hickory-resolver = "0.26"

//- src/lib.rs
pub async fn exists(name: &str) -> bool {
    let resolver = hickory_resolver::TokioResolver::builder_tokio().unwrap().build().unwrap();
    resolver.lookup_ip(name).await.is_ok()
}
