//! A client keeps its limits, or its lack of them, inside a `Cow`.

use std::borrow::Cow;
use std::time::Duration;

use reqwest::Client;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let owned = Cow::<Client>::Owned(Client::new());
    owned.get("http://catalogue/items").send().await?; //~ missing-deadline

    let bare = Client::new();
    let borrowed = Cow::Borrowed(&bare);
    borrowed.get("http://catalogue/prices").send().await?; //~ missing-deadline

    let limited = Client::builder().timeout(Duration::from_secs(5)).build()?;
    Cow::Borrowed(&limited).get("http://catalogue/stock").send().await?;
    Ok(())
}
