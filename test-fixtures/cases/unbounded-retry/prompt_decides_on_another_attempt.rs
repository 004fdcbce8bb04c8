//! The first loop asks for a password before each attempt. The second asks nobody.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
requestty = "0.6"
ureq = "3.6.1"

//- src/lib.rs
use requestty::{Question, prompt_one};

pub fn ask_each_time(url: &str) {
    loop {
        let answer = prompt_one(Question::password("key"));
        let key = answer.ok().and_then(|it| it.try_into_string().ok()).unwrap_or_default();
        if ureq::get(url).header("x-key", key).call().is_ok() {
            return;
        }
    }
}

pub fn never_ask(url: &str, key: &str) {
    loop { //~ unbounded-retry
        if ureq::get(url).header("x-key", key).call().is_ok() {
            return;
        }
    }
}
