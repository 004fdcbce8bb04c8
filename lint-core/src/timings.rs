//! How long each stage takes.

use std::time::{Duration, Instant};

pub struct Timings {
    pub laps: Vec<(&'static str, Duration)>,
    last: Instant,
}

impl Timings {
    pub fn start() -> Self {
        Self { laps: Vec::new(), last: Instant::now() }
    }

    pub fn lap(&mut self, stage: &'static str) {
        let started = std::mem::replace(&mut self.last, Instant::now());
        self.laps.push((stage, self.last - started));
    }
}
