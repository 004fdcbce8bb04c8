//! Fine: an awaited call that cannot be resolved is given the result, and may pause.
use std::time::Duration;
use futures::future::Either;
pub enum Next { Done, Again }
pub enum Decision { After(Duration), Exhausted }
pub trait Host {
    fn decision(&mut self) -> Decision;
    fn interrupt(&self) -> std::pin::Pin<Box<dyn Future<Output = ()> + Send>>;
    fn begin(&mut self) -> impl Future<Output = anyhow::Result<Handle>>;
}
async fn decide<T, E>(host: &mut impl Host, result: &Result<T, E>, permanent: impl Fn(&E) -> bool) -> anyhow::Result<Next> {
    let error = match result { Ok(_) => return Ok(Next::Done), Err(error) => error };
    if permanent(error) { return Ok(Next::Done); }
    match host.decision() {
        Decision::After(delay) => {
            let interrupt = host.interrupt();
            let pause = tokio::time::sleep(delay);
            tokio::pin!(pause);
            match futures::future::select(pause, interrupt).await {
                Either::Left(_) => Ok(Next::Again),
                Either::Right(_) => Err(anyhow::anyhow!("interrupted")),
            }
        }
        Decision::Exhausted => Ok(Next::Done),
    }
}
pub struct Handle;
impl Handle {
    async fn next<T, E>(&mut self, host: &mut impl Host, result: &Result<T, E>, permanent: impl Fn(&E) -> bool) -> anyhow::Result<Next> {
        let outcome = decide(host, result, permanent).await;
        outcome.map_err(|error| error.context("retry"))
    }
}
pub async fn call(host: &mut impl Host) -> anyhow::Result<()> {
    let mut handle = host.begin().await?;
    let client = reqwest::Client::builder().timeout(Duration::from_secs(5)).build()?;
    let reply = loop {
        let result = client.get("http://example.invalid").send().await;
        match handle.next(host, &result, |error| error.is_builder()).await? {
            Next::Done => break result,
            Next::Again => continue,
        }
    };
    reply?;
    Ok(())
}
