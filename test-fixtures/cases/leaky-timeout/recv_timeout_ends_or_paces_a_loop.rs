//! Expiry ends the first two loops and leaves their threads behind. In the others it only prints progress.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const LIMIT: Duration = Duration::from_secs(5);

fn is_up(url: &str) -> bool {
    ureq::get(url).call().is_ok()
}

pub fn count_live(urls: Vec<String>) -> Result<usize, RecvTimeoutError> {
    let (sender, receiver) = mpsc::channel();
    let (total, mut live) = (urls.len(), 0);
    for url in urls {
        let sender = sender.clone();
        thread::spawn(move || sender.send(is_up(&url)));
    }
    for _ in 0..total {
        live += usize::from(receiver.recv_timeout(LIMIT)?); //~ leaky-timeout
    }
    Ok(live)
}

pub fn print_state(url: String) {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(is_up(&url)));
    while let Ok(state) = receiver.recv_timeout(LIMIT) { //~ leaky-timeout
        println!("{state}");
    }
}

pub fn probe(url: String) -> bool {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(is_up(&url)));
    loop {
        match receiver.recv_timeout(LIMIT) {
            Ok(state) => return state,
            Err(RecvTimeoutError::Timeout) => eprintln!("still probing"),
            Err(RecvTimeoutError::Disconnected) => return false,
        }
    }
}

pub fn probe_with_catch_all(url: String) -> bool {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(is_up(&url)));
    loop {
        match receiver.recv_timeout(LIMIT) {
            Ok(state) => return state,
            Err(RecvTimeoutError::Timeout) => eprintln!("still probing"),
            Err(_) => return false,
        }
    }
}
