//! Both loops make the next attempt at their end. Only the second counts.

pub fn register(url: &str) {
    let mut outcome = ureq::get(url).call();
    while let Err(error) = outcome { //~ unbounded-retry
        eprintln!("{error}");
        outcome = ureq::get(url).call();
    }
}

pub fn announce(url: &str) {
    let mut failures = 0;
    let mut outcome = ureq::get(url).call();
    while let Err(error) = outcome {
        eprintln!("{error}");
        failures += 1;
        if failures == 3 {
            return;
        }
        outcome = ureq::get(url).call();
    }
}
