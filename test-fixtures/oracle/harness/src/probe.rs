//! A probe, and how to run it out of the way of the others.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::LocalBoxFuture;
use tokio::sync::oneshot;

use crate::protocols::{Protocol, Stall};

pub struct Probe {
    pub name: &'static str,
    pub protocol: Protocol,
    pub body: Body,
    /// Set where the time taken is compared with the linter's worst case.
    pub clock: Option<Clock>,
    /// When the probe's timer expires, if it may be unable to return then.
    pub timer: Option<Duration>,
}

#[derive(Clone, Copy)]
pub enum Body {
    Async(fn(&str) -> LocalBoxFuture<'_, Result<()>>),
    Blocking(fn(&str) -> Result<()>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    Paused,
    Real,
}

pub struct Return {
    pub result: Result<()>,
    pub took: Duration,
}

impl Probe {
    pub fn timed_on(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    pub fn with_timer(self, timer: Duration) -> Self {
        Self { timer: Some(timer), ..self }
    }

    pub fn stalls(&self) -> &'static [Stall] {
        // A paused clock jumps ahead of any bytes that a peer sends.
        if self.clock.is_some() { &[Stall::Silent] } else { self.protocol.stalls() }
    }

    /// Each run has a thread and a runtime of its own, since it may block them for good.
    pub fn start(&self, address: String, clock: Clock) -> Result<oneshot::Receiver<Return>> {
        let (sender, receiver) = oneshot::channel();
        match self.body {
            Body::Blocking(body) => std::thread::spawn(move || {
                let start = Instant::now();
                let result = body(&address);
                let _ = sender.send(Return { result, took: start.elapsed() });
            }),
            Body::Async(body) => {
                let mut builder = tokio::runtime::Builder::new_current_thread();
                let runtime = builder.enable_all().start_paused(clock == Clock::Paused).build()?;
                std::thread::spawn(move || {
                    runtime.block_on(async {
                        let start = tokio::time::Instant::now();
                        let result = body(&address).await;
                        let _ = sender.send(Return { result, took: start.elapsed() });
                        // As in a service, the runtime stays up for whatever the probe left behind.
                        std::future::pending().await
                    })
                })
            }
        };
        Ok(receiver)
    }
}

impl Clock {
    pub fn name(self) -> &'static str {
        match self {
            Self::Paused => "paused",
            Self::Real => "real",
        }
    }
}
