//! Correct: a failure skips one entry of a listing, and the next round looks at another.

pub async fn oldest(http: &reqwest::Client, mut listing: bucket::Listing) -> Option<String> {
    loop {
        let Ok(Some(entry)) = listing.try_next().await else { return None };
        let Ok(response) = http.head(entry.url()).send().await else { continue };
        if response.status().is_success() {
            return Some(entry.url());
        }
    }
}
