//! Fault: the request's token sits behind an `Arc`, two fields down, and a default one is passed instead.

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

pub struct Session {
    pub cancel: CancellationToken,
}

pub struct Call {
    pub session: Arc<Session>,
    pub url: String,
}

async fn read(url: &str, stop: &CancellationToken) -> Option<u16> {
    let response = stop.run_until_cancelled(reqwest::get(url)).await?.ok()?;
    Some(response.status().as_u16())
}

pub async fn handle(call: &Call) -> Option<u16> {
    let stop = CancellationToken::default(); //~ fresh-root-context
    read(&call.url, &stop).await
}
