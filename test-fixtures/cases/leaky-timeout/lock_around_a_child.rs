//! Fine: the timeout is on the lock, and not on the child inside it.
use std::{sync::Arc, time::Duration};
use tokio::{process::Command, sync::Mutex};
#[tokio::main]
async fn main() {
    let child = Arc::new(Mutex::new(Command::new("job").spawn().unwrap()));
    let locked = tokio::time::timeout(Duration::from_secs(1), child.lock()).await;
    match locked {
        Ok(mut guard) => { let _ = guard.kill().await; }
        Err(_) => eprintln!("busy"),
    }
}
