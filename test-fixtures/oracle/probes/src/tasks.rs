//! Work that cannot be aborted has a long limit of its own here, so that a leak is seen apart from a hang.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

pub const PATIENCE: Duration = Duration::from_secs(2);
const DOWNLOAD_LIMIT: Duration = Duration::from_secs(20);

async fn download(url: String) -> Result<String> {
    Ok(reqwest::Client::new().get(url).timeout(DOWNLOAD_LIMIT).send().await?.text().await?)
}

fn download_blocking(url: &str) -> Result<String> {
    let request = ureq::get(url).config().timeout_global(Some(DOWNLOAD_LIMIT)).build();
    Ok(request.call()?.body_mut().read_to_string()?)
}

pub async fn future_timed_in_place(url: &str) -> Result<String> {
    timeout(PATIENCE, download(url.to_owned())).await?
}

pub async fn task_handle_timed(url: &str) -> Result<String> {
    let task = tokio::spawn(download(url.to_owned()));
    timeout(PATIENCE, task).await??
}

pub async fn task_handle_raced(url: &str) -> Result<String> {
    let task = tokio::spawn(download(url.to_owned()));
    tokio::select! {
        page = task => page?,
        () = sleep(PATIENCE) => bail!("gave up on {url}"),
    }
}

pub async fn task_aborted_on_expiry(url: &str) -> Result<String> {
    let url = url.to_owned();
    let mut task = tokio::spawn(async move { reqwest::get(url).await?.text().await });
    match timeout(PATIENCE, &mut task).await {
        Ok(page) => Ok(page??),
        Err(elapsed) => {
            task.abort();
            Err(elapsed.into())
        }
    }
}

pub async fn task_aborted_on_drop(url: &str) -> Result<String> {
    let task = AbortOnDropHandle::new(tokio::spawn(download(url.to_owned())));
    timeout(PATIENCE, task).await??
}

pub async fn task_set_dropped(url: &str) -> Result<String> {
    let mut mirrors = JoinSet::new();
    for region in ["eu", "us"] {
        mirrors.spawn(download(format!("{url}?region={region}")));
    }
    timeout(PATIENCE, mirrors.join_next()).await?.context("no mirrors")??
}

pub async fn blocking_task_aborted_on_expiry(url: &str) -> Result<String> {
    let url = url.to_owned();
    let mut task = spawn_blocking(move || download_blocking(&url));
    let Ok(page) = timeout(PATIENCE, &mut task).await else {
        task.abort();
        bail!("the download took too long");
    };
    page?
}

pub async fn blocking_call_in_a_timed_future(url: &str) -> Result<String> {
    timeout(PATIENCE, async { download_blocking(url) }).await?
}

pub fn thread_behind_recv_timeout(url: &str) -> Result<String> {
    let (sender, receiver) = mpsc::channel();
    let url = url.to_owned();
    thread::spawn(move || sender.send(download_blocking(&url)));
    receiver.recv_timeout(PATIENCE)?
}
