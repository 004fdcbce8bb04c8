//! Fine: each round sends what the user has just typed.

pub async fn unlock(http: &reqwest::Client, url: &str) -> std::io::Result<()> {
    loop {
        let mut password = String::new();
        std::io::stdin().read_line(&mut password)?;
        if http.post(url).body(password).send().await.is_ok() {
            return Ok(());
        }
    }
}
