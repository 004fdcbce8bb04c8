//! Fine: the recursion passes on a higher count in a field.

struct Attempt {
    number: u32,
}

async fn register(url: &str, attempt: Attempt) {
    if reqwest::get(url).await.is_ok() || attempt.number >= 4 {
        return;
    }
    Box::pin(register(url, Attempt { number: attempt.number + 1 })).await
}

pub async fn join(url: &str) {
    register(url, Attempt { number: 0 }).await;
}
