//! The first two loops repeat on a variant of their own error that holds a status. The third has a cap.

pub enum Failure {
    Link,
    Rejected(u16),
}

async fn submit(url: &str) -> Result<(), Failure> {
    let reply = reqwest::get(url).await.map_err(|_| Failure::Link)?;
    match reply.status().as_u16() {
        200 => Ok(()),
        code => Err(Failure::Rejected(code)),
    }
}

pub async fn register(url: &str) -> Result<(), Failure> {
    loop { //~ unbounded-retry
        match submit(url).await {
            Err(Failure::Rejected(503)) => continue,
            outcome => return outcome,
        }
    }
}

pub async fn renew(url: &str) -> Result<(), Failure> {
    loop { //~ unbounded-retry
        match submit(url).await {
            Err(failure) if matches!(failure, Failure::Rejected { .. }) => continue,
            outcome => return outcome,
        }
    }
}

pub async fn announce(url: &str) -> Result<(), Failure> {
    let mut attempts = 0;
    loop {
        attempts += 1;
        match submit(url).await {
            Err(Failure::Rejected(503)) if attempts < 3 => continue,
            outcome => return outcome,
        }
    }
}
