//! Fine: `try_for_each` stops at the first send after the receiver is dropped.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

pub fn first_candidate() -> Option<u64> {
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::spawn(move || (0u64..).try_for_each(|candidate| sender.send(candidate)));
    receiver.recv_timeout(Duration::from_secs(1)).ok()
}
