//! A lazy stream does its waiting for whoever reads it, however it is wrapped on the way out.
use futures::{Stream, StreamExt, stream};

pub struct Catalogue {
    http: reqwest::Client,
}

impl Catalogue {
    pub fn new() -> Self {
        Self { http: reqwest::Client::new() }
    }

    pub fn titles(&self, base: &str) -> anyhow::Result<impl Stream<Item = reqwest::Result<String>> + '_> {
        let first = reqwest::Url::parse(base)?;
        Ok(self.pages(first, base.is_empty()))
    }

    fn pages(&self, first: reqwest::Url, is_empty: bool) -> impl Stream<Item = reqwest::Result<String>> + '_ {
        if is_empty {
            return stream::empty().left_stream();
        }
        stream::try_unfold(first, move |url| async move {
            let page = self.http.get(url.clone()).send().await?; //~ missing-deadline
            Ok(Some((page.status().to_string(), url)))
        })
        .right_stream()
    }
}
