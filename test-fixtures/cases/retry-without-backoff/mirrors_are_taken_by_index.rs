//! The first loop asks another mirror in each round. The second asks the same one.

use reqwest::Client;

pub async fn any_is_up(client: &Client, mirrors: &[String]) -> bool {
    for index in 0..mirrors.len() {
        if client.get(&mirrors[index]).send().await.is_ok() {
            return true;
        }
    }
    false
}

pub async fn first_is_up(client: &Client, mirrors: &[String]) -> bool {
    for _ in 0..5 { //~ retry-without-backoff
        if client.get(&mirrors[0]).send().await.is_ok() {
            return true;
        }
    }
    false
}
