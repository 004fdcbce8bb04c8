//! Fine: the server asks for a second factor, and the next request is a different one.

use reqwest::{Client, StatusCode};

enum Answer {
    Welcome,
    NeedsCode,
}

async fn sign_in(http: &Client, url: &str, code: &str) -> reqwest::Result<Answer> {
    let response = http.post(url).header("x-code", code).send().await?;
    Ok(if response.status() == StatusCode::UNAUTHORIZED { Answer::NeedsCode } else { Answer::Welcome })
}

pub async fn run(http: &Client, url: &str, ask: fn() -> String) -> reqwest::Result<()> {
    let mut code = String::new();
    loop {
        match sign_in(http, url, &code).await? {
            Answer::Welcome => return Ok(()),
            Answer::NeedsCode => code = ask(),
        }
    }
}
