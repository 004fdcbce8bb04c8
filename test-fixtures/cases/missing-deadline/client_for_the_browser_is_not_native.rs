//! Fine: the client with no timeout exists only in a WebAssembly build.

#[cfg(target_family = "wasm")]
fn client() -> reqwest::Client {
    reqwest::Client::new()
}

#[cfg(not(target_family = "wasm"))]
fn client() -> reqwest::Client {
    reqwest::Client::builder().timeout(std::time::Duration::from_secs(5)).build().unwrap()
}

pub async fn ping(url: &str) -> bool {
    client().get(url).send().await.is_ok()
}
