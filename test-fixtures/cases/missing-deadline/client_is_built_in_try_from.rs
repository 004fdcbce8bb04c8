//! `try_into` runs the `TryFrom` of its target, and only one of the two sets a timeout.

use std::time::Duration;

struct Catalogue(reqwest::Client);

impl TryFrom<&str> for Catalogue {
    type Error = reqwest::Error;

    fn try_from(agent: &str) -> reqwest::Result<Self> {
        Ok(Self(reqwest::Client::builder().user_agent(agent).build()?))
    }
}

struct Billing(reqwest::Client);

impl TryFrom<&str> for Billing {
    type Error = reqwest::Error;

    fn try_from(agent: &str) -> reqwest::Result<Self> {
        Ok(Self(reqwest::Client::builder().user_agent(agent).timeout(Duration::from_secs(5)).build()?))
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let catalogue: Catalogue = "shop".try_into()?;
    catalogue.0.get(std::env::var("CATALOGUE_URL")?).send().await?; //~ missing-deadline
    let billing: Billing = "shop".try_into()?;
    billing.0.get(std::env::var("BILLING_URL")?).send().await?;
    Ok(())
}
