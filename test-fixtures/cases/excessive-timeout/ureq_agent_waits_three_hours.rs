//! Fault: each call of the agent is allowed three hours.

use std::time::Duration;

use ureq::Agent;

const PATIENCE: Duration = Duration::from_hours(3);

fn agent() -> Agent {
    let config = Agent::config_builder().timeout_global(Some(PATIENCE)); //~ excessive-timeout
    config.build().into()
}

pub fn reachable(url: &str) -> bool {
    agent().head(url).call().is_ok()
}
