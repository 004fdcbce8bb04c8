//! Fine: the retry's filter reads a flag that Ctrl-C raises.
use std::sync::{Arc, atomic::{AtomicBool, Ordering}};
use tokio_retry::{RetryIf, strategy::FixedInterval};

fn stop_on_interrupt() -> Arc<AtomicBool> {
    let stop = Arc::new(AtomicBool::new(false));
    let setter = Arc::clone(&stop);
    tokio::spawn(async move {
        tokio::signal::ctrl_c().await.unwrap();
        setter.store(true, Ordering::Relaxed);
    });
    stop
}

#[tokio::main]
async fn main() {
    let http = reqwest::Client::builder().timeout(std::time::Duration::from_secs(2)).build().unwrap();
    let stop = stop_on_interrupt();
    for height in 0u64.. {
        if stop.load(Ordering::Relaxed) {
            break;
        }
        _ = RetryIf::spawn(
            FixedInterval::from_millis(1000),
            || async { http.get(format!("http://localhost/{height}")).send().await },
            |e: &reqwest::Error| !stop.load(Ordering::Relaxed) && e.is_connect(),
        )
        .await;
    }
}
