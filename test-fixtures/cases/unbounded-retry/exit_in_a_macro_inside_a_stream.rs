//! Fine: a macro that is defined inside `stream!` ends the loop on failure. One inside `quote!` is only text.

use futures::Stream;

pub fn pages(http: reqwest::Client) -> impl Stream<Item = reqwest::Result<String>> {
    async_stream::stream! {
        macro_rules! fail {
            ($error:expr) => {{
                yield Err($error);
                break;
            }};
        }
        loop {
            match http.get("http://pages").send().await {
                Ok(_) => break,
                Err(error) => fail!(error),
            }
        }
    }
}

pub fn template(name: &str) -> String {
    quote::quote! {
        macro_rules! #name { () => {}; }
    }
    .to_string()
}
