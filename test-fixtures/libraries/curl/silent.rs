//! Fine: a download that stalls is ended by the low-speed limit.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
curl = "0.4"

//- src/lib.rs
use std::time::Duration;

pub fn download(url: &str, content: &mut Vec<u8>) -> Result<(), curl::Error> {
    let mut easy = curl::easy::Easy::new();
    easy.url(url)?;
    easy.low_speed_limit(10)?;
    easy.low_speed_time(Duration::from_secs(30))?;
    let mut transfer = easy.transfer();
    transfer.write_function(|chunk| {
        content.extend_from_slice(chunk);
        Ok(chunk.len())
    })?;
    transfer.perform()
}
