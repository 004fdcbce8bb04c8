//! Fault: a failed lookup is repeated without end.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
hickory-resolver = "0.26"

//- src/lib.rs
pub async fn resolve(resolver: &hickory_resolver::TokioResolver, name: &str) -> usize {
    loop { //~ unbounded-retry
        if let Ok(found) = resolver.lookup_ip(name).await {
            return found.iter().count();
        }
    }
}
