//! Fault: a getter is first read for a pool with a timed client, and must still be read for any other pool.
pub struct Host {
    http: reqwest::Client,
}

pub struct Pool {
    http: reqwest::Client,
}

impl Default for Pool {
    fn default() -> Self {
        Self { http: reqwest::Client::new() }
    }
}

impl Pool {
    fn host(&self) -> Host {
        Host { http: self.http.clone() }
    }

    pub async fn ask(&self) -> bool {
        self.host().http.get("http://shop/").send().await.is_ok() //~ missing-deadline
    }
}

pub async fn check() -> reqwest::Result<bool> {
    let http = reqwest::Client::builder().timeout(std::time::Duration::from_secs(3)).build()?;
    Ok(Pool { http }.ask().await)
}
