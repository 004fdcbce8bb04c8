//! Fault: the helper crate's policy stops after three attempts, until one caller asks for `no_limit`.

//- Cargo.toml
[package]
name = "leases"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = { version = "0.13.6", default-features = false, features = ["json", "blocking"] }
try-again = { path = "try-again" }

[workspace]

//- src/lib.rs
use try_again::Policy;

pub async fn lock(http: &reqwest::Client, url: &str) -> bool {
    Policy::default().run(|| http.put(url).send()).await.is_ok()
}

pub async fn unlock(http: &reqwest::Client, url: &str) -> bool {
    Policy::default().no_limit().run(|| http.delete(url).send()).await.is_ok() //~ unbounded-retry
}

//- try-again/Cargo.toml
[package]
name = "try-again"
version = "0.1.0"
edition = "2024"

[dependencies]
tokio = { version = "1.55.1", features = ["full"] }

//- try-again/src/lib.rs
use std::time::Duration;

pub struct Policy {
    limit: Option<u32>,
}

impl Default for Policy {
    fn default() -> Self {
        Self { limit: Some(3) }
    }
}

impl Policy {
    pub fn no_limit(mut self) -> Self {
        self.limit = None;
        self
    }

    pub async fn run<T, E, F: Future<Output = Result<T, E>>>(self, action: impl Fn() -> F) -> Result<T, E> {
        let mut attempts = 0;
        loop {
            let outcome = action().await;
            attempts += 1;
            if outcome.is_ok() || self.limit.is_some_and(|limit| attempts >= limit) {
                return outcome;
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }
}
