//! The loser of two tasks that a round starts is left running. One from before the loop is awaited again.

use tokio::spawn;

pub async fn hedged(names: Vec<String>) {
    for name in names {
        let near = spawn(reqwest::get(format!("http://near/{name}")));
        let far = spawn(reqwest::get(format!("http://far/{name}")));
        tokio::select! { //~ leaky-timeout
            _ = near => tracing::info!("near won"),
            _ = far => tracing::info!("far won"),
        }
    }
}

pub async fn both() {
    let mut near = spawn(reqwest::get("http://near/index"));
    let mut far = spawn(reqwest::get("http://far/index"));
    let (mut has_near, mut has_far) = (false, false);
    while !has_near || !has_far {
        tokio::select! {
            _ = &mut near, if !has_near => has_near = true,
            _ = &mut far, if !has_far => has_far = true,
        }
    }
}
