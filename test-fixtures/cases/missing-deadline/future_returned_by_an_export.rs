//! Fault: the exported function is not async, and hands on a private one's future.
fn job() -> impl Future<Output = ()> {
    async { let _ = reqwest::get("http://localhost").await; } //~ missing-deadline
}
pub fn start() -> impl Future<Output = ()> { job() }
