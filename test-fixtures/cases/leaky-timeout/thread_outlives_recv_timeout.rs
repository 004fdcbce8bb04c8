//! Fault: `recv_timeout` frees the caller, and the thread stays blocked on its request.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(2);

pub fn latest_version(url: String) -> Option<String> {
    let (tx, rx) = mpsc::channel();
    thread::spawn(move || {
        let text = ureq::get(&url).call().and_then(|mut reply| reply.body_mut().read_to_string());
        tx.send(text.ok()).ok();
    });
    rx.recv_timeout(PATIENCE).ok()? //~ leaky-timeout
}
