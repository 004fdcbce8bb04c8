//! Fault: of two local macros, `limited!` adds a timeout and `logged!` does not.

use reqwest::Client;

macro_rules! limited {
    ($work:expr) => {
        tokio::time::timeout(std::time::Duration::from_secs(3), $work).await?
    };
}

macro_rules! logged {
    ($work:expr) => {{
        tracing::debug!("calling out");
        $work.await
    }};
}

pub async fn replace(url: &str) -> anyhow::Result<()> {
    let http = Client::new();
    limited!(http.delete(url).send())?;
    logged!(http.put(url).send())?; //~ missing-deadline
    Ok(())
}
