//! A `#[tokio::main]` helper runs where it is called, with no `.await`.

use std::time::Duration;

#[tokio::main]
async fn download(url: &str) {
    let _ = reqwest::get(url).await; //~ missing-deadline
}

#[tokio::main]
async fn announce(url: &str) {
    let _ = tokio::time::timeout(Duration::from_secs(5), reqwest::get(url)).await;
}

fn main() {
    download("http://127.0.0.1:8080/index");
    announce("http://127.0.0.1:8080/done");
    println!("done");
}
