//! Fault: of another crate's two ways to start a task, only one aborts it on drop.

//- Cargo.toml
[package]
name = "pages"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = { version = "0.13.6", default-features = false, features = ["json", "blocking"] }
tokio = { version = "1.55.1", features = ["full"] }
tasks = { path = "tasks" }

[workspace]

//- src/lib.rs
use std::time::Duration;

use tokio::time::timeout;

const LIMIT: Duration = Duration::from_secs(3);

pub async fn check(url: String) -> bool {
    timeout(LIMIT, tasks::scoped(reqwest::get(url))).await.is_ok()
}

pub async fn warm(url: String) -> bool {
    timeout(LIMIT, tasks::start(reqwest::get(url))).await.is_ok() //~ leaky-timeout
}

//- tasks/Cargo.toml
[package]
name = "tasks"
version = "0.1.0"
edition = "2024"

[dependencies]
tokio = { version = "1.55.1", features = ["full"] }
tokio-util = { version = "0.7.20", features = ["rt"] }

//- tasks/src/lib.rs
pub use tokio::spawn as start;
use tokio_util::task::AbortOnDropHandle;

pub fn scoped<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> AbortOnDropHandle<T> {
    AbortOnDropHandle::new(start(work))
}
