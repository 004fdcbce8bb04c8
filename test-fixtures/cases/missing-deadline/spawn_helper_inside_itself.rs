//! Fault: the request is four tasks down, and one helper starts them all.

async fn start<F: Future<Output = ()> + Send + 'static>(work: impl FnOnce() -> F) {
    tokio::spawn(work());
}

async fn fetch() {
    let _ = reqwest::get("http://127.0.0.1:7000").await; //~ missing-deadline
}

async fn resolve() {
    start(|| async { fetch().await }).await
}

async fn route() {
    start(|| async { resolve().await }).await
}

async fn queue() {
    start(|| async { route().await }).await
}

#[tokio::main]
async fn main() {
    start(|| async { queue().await }).await
}
