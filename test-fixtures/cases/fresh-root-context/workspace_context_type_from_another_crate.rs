//! Fault: the context type lives in another crate, and the handler asks it for a root instead of a child.

//- Cargo.toml
[package]
name = "api"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = { version = "0.13.6", default-features = false, features = ["json", "blocking"] }
scope = { path = "scope" }

[workspace]

//- src/lib.rs
use scope::prelude::*;

async fn read(context: Context, url: &str) -> bool {
    matches!(context.token().run_until_cancelled(reqwest::get(url)).await, Some(Ok(_)))
}

pub async fn handle(context: &Context, near: &str, far: &str) -> bool {
    let first = read(context.child(), near).await;
    first || read(Context::root(), far).await //~ fresh-root-context
}

//- scope/Cargo.toml
[package]
name = "scope"
version = "0.1.0"
edition = "2024"

[dependencies]
tokio-util = { version = "0.7.20", features = ["rt"] }

//- scope/src/lib.rs
mod context;

pub mod prelude {
    pub use crate::context::Context;
}

//- scope/src/context.rs
use tokio_util::sync::CancellationToken;

pub struct Context(CancellationToken);

impl Context {
    pub fn root() -> Self {
        Self(CancellationToken::new())
    }

    pub fn child(&self) -> Self {
        Self(self.0.child_token())
    }

    pub fn token(&self) -> &CancellationToken {
        &self.0
    }
}
