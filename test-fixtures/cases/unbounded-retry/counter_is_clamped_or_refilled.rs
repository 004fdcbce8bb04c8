//! The first loop only ever lowers what is left. The second fills it up again.

pub async fn register(url: &str) {
    let mut left = 5;
    while let Err(error) = reqwest::get(url).await {
        if error.is_timeout() && left > 1 {
            left = 1;
        }
        if left == 0 {
            return;
        }
        left -= 1;
    }
}

pub async fn announce(url: &str) {
    let mut left = 5;
    while let Err(error) = reqwest::get(url).await { //~ unbounded-retry
        if error.is_timeout() {
            left = 5;
        }
        if left == 0 {
            return;
        }
        left -= 1;
    }
}
