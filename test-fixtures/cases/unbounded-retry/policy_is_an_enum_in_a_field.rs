//! The counter beside it changes each round, but the policy stays the variant that its caller chose.

use std::time::Duration;

enum Policy {
    Always,
    UpTo(u32),
}

struct Attempts {
    policy: Policy,
    made: u32,
}

impl Attempts {
    fn allow_another(&mut self) -> bool {
        self.made += 1;
        match self.policy {
            Policy::Always => true,
            Policy::UpTo(most) => self.made < most,
        }
    }
}

async fn register(url: &str) {
    let mut attempts = Attempts { policy: Policy::Always, made: 0 };
    while reqwest::get(url).await.is_err() { //~ unbounded-retry warning
        if !attempts.allow_another() {
            return;
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

async fn report(url: &str) {
    let mut attempts = Attempts { policy: Policy::UpTo(3), made: 0 };
    while reqwest::get(url).await.is_err() {
        if !attempts.allow_another() {
            return;
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

#[tokio::main]
async fn main() {
    register("http://registry/join").await;
    report("http://registry/status").await;
}
