//! Fine: what outlives the race is a channel receive and a signal, and neither is work.

use std::time::Duration;

use tokio::sync::oneshot::Receiver;
use tokio::time::sleep;

pub async fn approved(answer: &mut Receiver<bool>) -> bool {
    let interrupt = tokio::signal::ctrl_c();
    tokio::pin!(interrupt);
    tokio::select! {
        verdict = &mut *answer => verdict.unwrap_or(false),
        _ = &mut interrupt => false,
        () = sleep(Duration::from_secs(60)) => false,
    }
}
