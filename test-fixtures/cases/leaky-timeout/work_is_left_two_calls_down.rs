//! A task, a blocking task and a blocking read each lie two calls below a timeout. A plain future is dropped.

use std::io;
use std::net::TcpStream;
use std::time::Duration;

use tokio::time::timeout;

const LIMIT: Duration = Duration::from_secs(5);

fn read_banner() -> io::Result<String> {
    io::read_to_string(TcpStream::connect("127.0.0.1:9000")?)
}

async fn banner_in_place() -> anyhow::Result<String> {
    Ok(read_banner()?)
}

async fn banner_on_the_pool() -> anyhow::Result<String> {
    Ok(tokio::task::spawn_blocking(read_banner).await??)
}

async fn page() -> anyhow::Result<String> {
    Ok(reqwest::get("http://127.0.0.1:8080/version").await?.text().await?)
}

async fn page_in_a_task() -> anyhow::Result<String> {
    tokio::spawn(page()).await?
}

async fn is_mail_up() -> bool {
    banner_in_place().await.is_ok()
}

async fn is_relay_up() -> bool {
    banner_on_the_pool().await.is_ok()
}

async fn is_site_up() -> bool {
    page_in_a_task().await.is_ok()
}

async fn is_api_up() -> bool {
    page().await.is_ok()
}

pub async fn check_mail() -> bool {
    timeout(LIMIT, is_mail_up()).await.unwrap_or(false) //~ leaky-timeout
}

pub async fn check_relay() -> bool {
    timeout(LIMIT, is_relay_up()).await.unwrap_or(false) //~ leaky-timeout
}

pub async fn check_site() -> bool {
    timeout(LIMIT, is_site_up()).await.unwrap_or(false) //~ leaky-timeout
}

pub async fn check_api() -> bool {
    timeout(LIMIT, is_api_up()).await.unwrap_or(false)
}
