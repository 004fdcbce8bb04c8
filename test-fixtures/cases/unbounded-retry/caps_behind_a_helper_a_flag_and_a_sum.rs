//! Fine: a verdict from a helper, a flag that allows one more round, and a deadline that the next pause would pass.

use std::time::{Duration, Instant};

use reqwest::Client;

enum Next {
    Again,
    GiveUp,
}

#[derive(Clone, Copy)]
pub enum Plan {
    Steady { pause: Duration, tries: u64 },
}

async fn next(made: u64, plan: Plan) -> Next {
    match plan {
        Plan::Steady { pause, tries } => {
            if made >= tries {
                Next::GiveUp
            } else {
                tokio::time::sleep(pause).await;
                Next::Again
            }
        }
    }
}

pub async fn by_plan(http: &Client, url: &str) -> reqwest::Result<reqwest::Response> {
    let (plan, mut made) = (Plan::Steady { pause: Duration::from_secs(1), tries: std::env::var("TRIES").map_or(1, |it| it.len() as u64) }, 0u64);
    loop {
        let error = match http.get(url).send().await {
            Ok(response) => return Ok(response),
            Err(error) => error,
        };
        made = made.saturating_add(1);
        match next(made, plan).await {
            Next::Again => continue,
            Next::GiveUp => return Err(error),
        }
    }
}

pub async fn once_more(http: &Client, url: &str) -> reqwest::Result<reqwest::Response> {
    let (mut has_repeated, mut tries) = (false, 0);
    loop {
        let error = match http.get(url).send().await {
            Ok(response) => return Ok(response),
            Err(error) => error,
        };
        if error.is_connect() && !has_repeated {
            has_repeated = true;
            continue;
        }
        let text = error.to_string();
        if text.contains("busy") && tries < 3 {
            tries += 1;
            continue;
        }
        return Err(error);
    }
}

pub async fn until(http: &Client, url: &str, allowed: Duration) -> reqwest::Result<reqwest::Response> {
    let (deadline, mut pause) = (Instant::now() + allowed, Duration::from_secs(1));
    loop {
        match http.get(url).send().await {
            Ok(response) => return Ok(response),
            Err(error) if Instant::now() + pause > deadline => return Err(error),
            Err(_) => tokio::time::sleep(pause).await,
        }
        pause *= 2;
    }
}
