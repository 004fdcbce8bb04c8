//! Fine: the agent has no limit, but the request is given a global one of its own.

use std::time::Duration;

pub struct Mirror {
    agent: ureq::Agent,
}

impl Mirror {
    pub fn new() -> Self {
        Self { agent: ureq::Agent::new_with_defaults() }
    }

    pub fn index(&self, url: &str) -> Result<String, ureq::Error> {
        let request = self.agent.get(url).config().timeout_global(Some(Duration::from_secs(9))).build();
        request.call()?.into_body().read_to_string()
    }
}
