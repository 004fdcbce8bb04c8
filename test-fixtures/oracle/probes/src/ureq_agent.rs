use std::time::Duration;

use anyhow::Result;
use ureq::Agent;

const LIMIT: Option<Duration> = Some(Duration::from_secs(2));

pub fn ureq_shortcut(url: &str) -> Result<String> {
    Ok(ureq::get(url).call()?.body_mut().read_to_string()?)
}

pub fn ureq_global_timeout(url: &str) -> Result<String> {
    let agent: Agent = Agent::config_builder().timeout_global(LIMIT).build().into();
    Ok(agent.get(url).call()?.body_mut().read_to_string()?)
}

pub fn ureq_request_timeout(url: &str) -> Result<Vec<u8>> {
    let mut response = ureq::get(url).config().timeout_per_call(LIMIT).build().call()?;
    Ok(response.body_mut().read_to_vec()?)
}

pub fn ureq_limits_up_to_the_headers(url: &str) -> Result<String> {
    let agent = Agent::config_builder()
        .timeout_connect(LIMIT)
        .timeout_send_request(LIMIT)
        .timeout_recv_response(LIMIT)
        .build()
        .new_agent();
    let mut response = agent.get(url).call()?;
    Ok(response.body_mut().read_to_string()?)
}
