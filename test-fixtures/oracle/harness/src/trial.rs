//! One run of one probe against a peer of its own.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tokio::time::timeout;

use crate::peer::Peer;
use crate::probe::{Clock, Probe, Return};
use crate::protocols::Stall;
use crate::servers::Servers;

/// A probe that is still waiting after this has hung. The longest default among the libraries is 30 s.
const WINDOW: Duration = Duration::from_secs(45);
/// No probe has a limit this short, so an earlier error is not the stall's doing.
const SHORTEST_WAIT: Duration = Duration::from_millis(400);

pub struct Observation {
    /// `None` if the probe hung.
    pub took: Option<Duration>,
    pub lived_on: bool,
}

/// A probe that cannot succeed would pass for a bounded one.
pub async fn control(probe: &Probe, servers: &Arc<Servers>) -> Result<()> {
    let peer = Peer::start(probe.protocol, None, servers).await?;
    timeout(WINDOW, probe.start(peer.address.clone(), Clock::Real)?).await??.result
}

pub async fn observe(probe: &Probe, stall: Stall, servers: &Arc<Servers>) -> Result<Observation> {
    let peer = Peer::start(probe.protocol, Some(stall), servers).await?;
    let running = probe.start(peer.address.clone(), probe.clock.unwrap_or(Clock::Real))?;
    let (returned, working_after_timer) = tokio::join!(timeout(WINDOW, running), async {
        let Some(timer) = probe.timer else { return Ok(false) };
        tokio::time::sleep(timer).await;
        peer.work_goes_on().await
    });
    let Ok(returned) = returned else {
        ensure!(peer.was_reached(), "it hung before it reached its peer");
        return Ok(Observation { took: None, lived_on: working_after_timer? });
    };
    let Return { result, took } = returned.context("it panicked")?;
    if took < SHORTEST_WAIT {
        result.context("it failed without waiting")?;
    }
    let lived_on = working_after_timer? || peer.work_goes_on().await?;
    ensure!(peer.was_reached(), "it never reached its peer");
    Ok(Observation { took: Some(took), lived_on })
}
