//! Fault: the stop flag is read once a round, and the round sleeps for a minute.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

fn sweep(folder: &str, stop: &AtomicBool) {
    while !stop.load(Ordering::Relaxed) {
        std::fs::remove_dir_all(folder).ok();
        thread::sleep(Duration::from_secs(60)); //~ ignored-cancellation
    }
}

pub fn start(folder: String, stop: Arc<AtomicBool>) -> thread::JoinHandle<()> {
    thread::spawn(move || sweep(&folder, &stop))
}
