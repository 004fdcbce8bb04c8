//! Fine: after the timeout it prints a notice, and waits for the thread again.
use std::{sync::mpsc::{channel, RecvTimeoutError}, thread, time::Duration};
fn main() {
    let (tx, rx) = channel();
    thread::spawn(move || {
        let r = reqwest::blocking::get("http://localhost/").is_ok();
        tx.send(r).unwrap();
    });
    let ok = match rx.recv_timeout(Duration::from_secs(60)) {
        Ok(r) => r,
        Err(RecvTimeoutError::Timeout) => {
            eprintln!("still working");
            rx.recv().unwrap()
        }
        Err(e) => panic!("{e}"),
    };
    println!("{ok}");
}
