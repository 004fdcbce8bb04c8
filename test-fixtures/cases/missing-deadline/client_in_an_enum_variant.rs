//! Fault: the remote variant carries a default client, and the match arm that uses it adds no limit.

use reqwest::Client;

enum Source {
    Disk(std::path::PathBuf),
    Remote { http: Client, url: String },
}

impl Source {
    fn parse(place: String) -> Self {
        if place.starts_with("https://") {
            Self::Remote { http: Client::new(), url: place }
        } else {
            Self::Disk(place.into())
        }
    }

    async fn read(&self) -> anyhow::Result<String> {
        match self {
            Self::Disk(path) => Ok(tokio::fs::read_to_string(path).await?),
            Self::Remote { http, url } => {
                let response = http.get(url).send().await?; //~ missing-deadline
                Ok(response.text().await?)
            }
        }
    }
}

pub async fn template(place: String) -> anyhow::Result<String> {
    Source::parse(place).read().await
}
