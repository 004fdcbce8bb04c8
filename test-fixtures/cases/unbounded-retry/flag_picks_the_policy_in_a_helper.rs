//! A literal flag decides whether the helper's policy has a cap.

use backon::{BlockingRetryable, ExponentialBuilder};

fn policy(is_patient: bool) -> ExponentialBuilder {
    let builder = ExponentialBuilder::default();
    if is_patient { builder.without_max_times() } else { builder.with_max_times(2) }
}

pub fn register(url: &str) {
    let _ = (|| ureq::get(url).call()).retry(policy(true)).call(); //~ unbounded-retry
}

pub fn announce(url: &str) {
    let _ = (|| ureq::get(url).call()).retry(policy(false)).call();
}
