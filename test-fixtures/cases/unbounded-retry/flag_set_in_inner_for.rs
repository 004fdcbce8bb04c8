//! A flag that is set on the way out of an inner loop is known after it.

use std::{thread::sleep, time::Duration};

#[derive(serde::Deserialize)]
enum ErrorCode {
    Loading,
    Denied,
}

#[derive(serde::Deserialize)]
struct Part {
    code: Option<ErrorCode>,
}

fn ask() -> reqwest::Result<Vec<Part>> {
    reqwest::blocking::get("http://127.0.0.1:1")?.json()
}

fn commit() -> Result<(), Box<dyn std::error::Error>> {
    loop { //~ unbounded-retry
        let parts = ask()?;
        let mut again = None;
        for part in parts {
            match part.code {
                None => {}
                Some(code @ ErrorCode::Loading) => {
                    again = Some(code);
                    break;
                }
                Some(_) => return Err("denied".into()),
            }
        }
        match again {
            Some(_) => sleep(Duration::from_secs(1)),
            None => return Ok(()),
        }
    }
}

fn main() {
    commit().unwrap();
}
