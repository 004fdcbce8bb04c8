//! Correct: each round waits for a person, on another thread, and sends what they typed.

pub async fn choose_name(http: &reqwest::Client, url: &str) -> anyhow::Result<String> {
    loop {
        let name = tokio::task::spawn_blocking(|| {
            let mut line = String::new();
            std::io::stdin().read_line(&mut line).map(|_| line)
        })
        .await??;
        match http.get(url).query(&[("name", &name)]).send().await {
            Ok(_) => return Ok(name),
            Err(error) => eprintln!("{error}"),
        }
    }
}
