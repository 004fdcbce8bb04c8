//! The first method breaks after four failures. The second always continues.

use std::ops::ControlFlow;

use reqwest::{Error, Response};

struct Tally {
    failures: u32,
}

impl Tally {
    fn judge(&mut self, error: Error) -> ControlFlow<Error> {
        self.failures += 1;
        if self.failures > 4 { ControlFlow::Break(error) } else { ControlFlow::Continue(()) }
    }

    fn note(&mut self, _error: Error) -> ControlFlow<Error> {
        self.failures += 1;
        ControlFlow::Continue(())
    }
}

pub async fn prices(url: &str) -> Result<Response, Error> {
    let mut tally = Tally { failures: 0 };
    loop {
        let error = match reqwest::get(url).await {
            Ok(reply) => return Ok(reply),
            Err(error) => error,
        };
        if let ControlFlow::Break(error) = tally.judge(error) {
            return Err(error);
        }
    }
}

pub async fn stock(url: &str) -> Result<Response, Error> {
    let mut tally = Tally { failures: 0 };
    loop { //~ unbounded-retry
        let error = match reqwest::get(url).await {
            Ok(reply) => return Ok(reply),
            Err(error) => error,
        };
        if let ControlFlow::Break(error) = tally.note(error) {
            return Err(error);
        }
    }
}
