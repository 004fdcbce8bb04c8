//! Code for a checker, a simulator or tests is not read. What is built without them is.

#[cfg(any(fuzzing, kani, loom, madsim, miri))]
pub async fn probe(url: &str) {
    let _ = reqwest::get(url).await;
}

#[cfg(not(madsim))]
pub async fn announce(url: &str) {
    let _ = reqwest::get(url).await; //~ missing-deadline
}

pub mod conformance_tests {
    pub async fn poke(url: &str) {
        let _ = reqwest::get(url).await;
    }
}

pub mod contests {
    pub async fn standings(url: &str) {
        let _ = reqwest::get(url).await; //~ missing-deadline
    }
}
