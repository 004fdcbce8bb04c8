//! A list of pauses is a cap, unless an endless one is chained to it.

use std::time::Duration;
use std::{iter, thread};

pub fn register(url: &str) {
    for seconds in [1, 2].into_iter().chain(iter::repeat(5)) { //~ unbounded-retry
        if ureq::get(url).call().is_ok() {
            return;
        }
        thread::sleep(Duration::from_secs(seconds));
    }
}

pub fn announce(url: &str) {
    for seconds in [1, 2].into_iter().chain(iter::repeat(5).take(3)) {
        if ureq::get(url).call().is_ok() {
            return;
        }
        thread::sleep(Duration::from_secs(seconds));
    }
}
