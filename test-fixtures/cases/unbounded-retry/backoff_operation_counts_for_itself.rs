//! Neither policy ends, but the first operation calls its fifth error permanent.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
backoff = "0.4.0"
ureq = { version = "3.6.1", default-features = false }

//- src/lib.rs
use backoff::{Error, ExponentialBackoffBuilder};

pub fn register(url: &str) {
    let policy = ExponentialBackoffBuilder::new().with_max_elapsed_time(None).build();
    let mut attempts = 0;
    let _ = backoff::retry(policy, || {
        attempts += 1;
        let outcome = ureq::get(url).call();
        outcome.map_err(|error| if attempts >= 5 { Error::permanent(error) } else { Error::transient(error) })
    });
}

pub fn announce(url: &str) {
    let policy = ExponentialBackoffBuilder::new().with_max_elapsed_time(None).build();
    let _ = backoff::retry(policy, || ureq::get(url).call().map_err(Error::transient)); //~ unbounded-retry
}
