//! `error`, `ok` and `code` say that a call failed. `is_ready` does not, so the last loop is a poll.

//- src/lib.rs
use serde::Deserialize;

const LIMIT_EXCEEDED: i64 = -32005;

#[derive(Deserialize)]
struct Fault {
    code: i64,
}

#[derive(Deserialize)]
struct Reply {
    ok: bool,
    code: i64,
    error: Option<Fault>,
    is_ready: bool,
}

pub async fn until_no_error(url: &str) -> reqwest::Result<()> {
    loop { //~ unbounded-retry
        let reply: Reply = reqwest::get(url).await?.json().await?;
        if reply.error.is_none() {
            return Ok(());
        }
    }
}

pub async fn until_ok(url: &str) -> reqwest::Result<()> {
    loop { //~ unbounded-retry
        let reply: Reply = reqwest::get(url).await?.json().await?;
        if reply.ok {
            return Ok(());
        }
    }
}

pub async fn while_code_says_so(url: &str) -> reqwest::Result<()> {
    loop { //~ unbounded-retry
        let reply: Reply = reqwest::get(url).await?.json().await?;
        if reply.code != LIMIT_EXCEEDED {
            return Ok(());
        }
    }
}

pub async fn while_fault_says_so(url: &str) -> reqwest::Result<()> {
    loop { //~ unbounded-retry
        let reply: Reply = reqwest::get(url).await?.json().await?;
        if !matches!(reply.error, Some(fault) if fault.code == LIMIT_EXCEEDED) {
            return Ok(());
        }
    }
}

pub async fn until_ready(url: &str) -> reqwest::Result<()> {
    loop {
        let reply: Reply = reqwest::get(url).await?.json().await?;
        if reply.is_ready {
            return Ok(());
        }
    }
}
