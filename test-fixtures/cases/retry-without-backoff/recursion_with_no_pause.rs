//! Fault: a failed call is repeated by recursion, with nothing in between.

const RETRIES: u32 = 5;

fn version(url: &str, left: u32) -> Result<String, ureq::Error> {
    match ureq::get(url).call() {
        Ok(mut response) => response.body_mut().read_to_string(),
        Err(error) if left == 0 => Err(error),
        Err(_) => version(url, left - 1), //~ retry-without-backoff
    }
}

pub fn latest(url: &str) -> Option<String> {
    version(url, RETRIES).ok()
}
