//! Fine: the 10 s timer renews a lease while the job runs on, so the job's 2 min limit is inside nothing.

use std::time::Duration;

use reqwest::Client;

pub async fn run(http: &Client, job: &str, lease: &str) -> reqwest::Result<()> {
    let work = http.get(job).timeout(Duration::from_secs(120)).send();
    tokio::pin!(work);
    loop {
        tokio::select! {
            outcome = &mut work => return outcome.map(drop),
            () = tokio::time::sleep(Duration::from_secs(10)) => drop(http.put(lease).send().await?),
        }
    }
}
