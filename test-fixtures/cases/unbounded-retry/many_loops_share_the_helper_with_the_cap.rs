//! Fine: the helper holds the cap, however many loops share it.

use std::time::Duration;

async fn recover(http: &reqwest::Client, error: reqwest::Error, tries: &mut u32) -> reqwest::Result<()> {
    if *tries >= 5 {
        return Err(error);
    }
    http.post("http://store/reset").timeout(Duration::from_secs(1)).send().await?;
    *tries += 1;
    Ok(())
}

macro_rules! getters {
    ($($name:ident)*) => {$(
        pub async fn $name(http: &reqwest::Client) -> reqwest::Result<reqwest::Response> {
            let mut tries = 0;
            loop {
                match http.get("http://store/item").send().await {
                    Ok(response) => return Ok(response),
                    Err(error) => recover(http, error, &mut tries).await?,
                }
            }
        }
    )*};
}

getters!(a b c d e f g h i j k l m n o p);
