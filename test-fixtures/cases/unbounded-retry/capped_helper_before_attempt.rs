//! A helper's own count of attempts is no cap for its caller's loop.

use std::{thread::sleep, time::Duration};

pub struct Settings {
    pub attempts: u32,
}

fn find_leader(settings: &Settings) -> Result<(), String> {
    let mut attempt = 1;
    loop {
        if reqwest::blocking::get("http://127.0.0.1:1/leader").is_ok() {
            return Ok(());
        }
        if attempt < settings.attempts {
            attempt += 1;
            sleep(Duration::from_secs(1));
        } else {
            return Err("no leader".into());
        }
    }
}

pub fn commit(settings: &Settings) -> Result<(), String> {
    loop { //~ unbounded-retry
        find_leader(settings)?;
        if reqwest::blocking::get("http://127.0.0.1:1/commit").is_ok() {
            return Ok(());
        }
        sleep(Duration::from_secs(1));
    }
}
