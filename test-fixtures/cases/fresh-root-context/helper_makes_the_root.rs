//! Fault: the caller's token goes unused, and a helper supplies a context with a new one.

use tokio_util::sync::CancellationToken;

struct Context {
    stop: CancellationToken,
}

impl Context {
    fn background() -> Self {
        Self { stop: CancellationToken::new() }
    }
}

async fn read(context: &Context, url: &str) -> Option<u16> {
    let response = context.stop.run_until_cancelled(reqwest::get(url)).await?.ok()?;
    Some(response.status().as_u16())
}

pub async fn handle(url: &str, _cancel: CancellationToken) -> Option<u16> {
    let context = Context::background(); //~ fresh-root-context
    read(&context, url).await
}
