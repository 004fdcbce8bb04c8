//! The first closure counts the attempts. The second only logs them.

pub fn register(url: &str) {
    let mut failures = 0;
    let mut may_go_on = || {
        failures += 1;
        failures < 4
    };
    while ureq::get(url).call().is_err() && may_go_on() {}
}

pub fn announce(url: &str) {
    let mut failures = 0;
    let mut may_go_on = || {
        failures += 1;
        eprintln!("{failures} failures");
        true
    };
    while ureq::get(url).call().is_err() && may_go_on() {} //~ unbounded-retry
}
