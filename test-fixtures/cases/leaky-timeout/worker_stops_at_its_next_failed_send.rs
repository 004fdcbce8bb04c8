//! Fine: once the receiver is dropped, the searching thread ends at its next send.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

pub fn some_primes() -> Vec<u64> {
    let (tx, rx) = mpsc::sync_channel(0);
    thread::spawn(move || {
        for number in 2u64.. {
            let prime = (2..number).all(|divisor| number % divisor != 0);
            if prime && tx.send(number).is_err() {
                return;
            }
        }
    });
    let mut found = Vec::new();
    while found.len() < 1_000 {
        let Ok(prime) = rx.recv_timeout(Duration::from_millis(50)) else { break };
        found.push(prime);
    }
    found
}
