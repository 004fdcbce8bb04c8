//! Runs every probe against every way its peer can stall, and prints what happened as JSON.

mod catalogue;
mod peer;
mod probe;
mod protocols;
mod servers;
mod trial;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures_util::future::try_join_all;
use serde_json::json;

use crate::servers::Servers;

/// Spreads the starts, so that a busy machine does not run out a probe's limit before its peer stalls.
const START_INTERVAL: Duration = Duration::from_millis(40);

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [postgres_port, redis_port] = arguments.as_slice() else {
        bail!("usage: harness POSTGRES_PORT REDIS_PORT");
    };
    tokio::runtime::Runtime::new()?.block_on(observe(postgres_port.parse()?, redis_port.parse()?))
}

async fn observe(postgres_port: u16, redis_port: u16) -> Result<()> {
    let servers = Arc::new(Servers::prepare(postgres_port, redis_port).await?);
    let probes = catalogue::probes();
    for probe in &probes {
        let control = trial::control(probe, &servers).await;
        control.with_context(|| format!("{} fails against a healthy peer", probe.name))?;
    }
    let trials = probes.iter().flat_map(|probe| probe.stalls().iter().map(move |&stall| (probe, stall)));
    let observations = trials.zip(0..).map(|((probe, stall), position)| {
        let servers = &servers;
        async move {
            tokio::time::sleep(START_INTERVAL * position).await;
            let observation = trial::observe(probe, stall, servers).await;
            let observation = observation.with_context(|| format!("{} at {}", probe.name, stall.name()))?;
            anyhow::Ok(json!({
                "probe": probe.name,
                "stall": stall.name(),
                "clock": probe.clock.map(probe::Clock::name),
                "took_ms": observation.took.map(|took| took.as_millis()),
                "lived_on": observation.lived_on,
            }))
        }
    });
    println!("{}", json!(try_join_all(observations).await?));
    Ok(())
}
