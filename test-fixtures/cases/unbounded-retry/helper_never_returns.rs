//! A helper of type `!` ends the first two loops. The third loop's helper comes back.

fn die(reason: &str) -> ! {
    eprintln!("{reason}");
    std::process::exit(1)
}

fn complain(reason: &str) {
    eprintln!("{reason}");
}

pub fn check(url: &str) {
    loop {
        match ureq::get(url).call() {
            Ok(_) => break,
            Err(error) => die(&error.to_string()),
        }
    }
}

pub fn register(url: &str) {
    let mut failures = 0;
    while ureq::get(url).call().is_err() {
        failures += 1;
        if failures > 3 {
            die("the registry is down");
        }
    }
}

pub fn announce(url: &str) {
    let mut failures = 0;
    while ureq::get(url).call().is_err() { //~ unbounded-retry
        failures += 1;
        if failures > 3 {
            complain("the registry is down");
        }
    }
}
