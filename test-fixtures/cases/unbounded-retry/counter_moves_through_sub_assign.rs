//! `sub_assign` spends an attempt as `-=` does, but the second loop calls it on another number.

use std::ops::SubAssign;

pub fn register(url: &str) {
    let mut left: u32 = 5;
    while ureq::get(url).call().is_err() {
        if left == 0 {
            return;
        }
        left.sub_assign(1);
    }
}

pub fn announce(url: &str) -> i64 {
    let left: u32 = 5;
    let mut score: i64 = 100;
    while ureq::get(url).call().is_err() { //~ unbounded-retry
        if left == 0 {
            break;
        }
        score.sub_assign(1);
    }
    score
}
