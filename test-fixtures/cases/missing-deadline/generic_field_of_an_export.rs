//! Fault: an exported generic wrapper holds the client that its constructor makes.
pub struct Wrap<T>(T);
pub trait Api: Sized { async fn ping(&mut self); }
impl Api for reqwest::Client {
    async fn ping(&mut self) {
        let _ = self.get("http://localhost").send().await; //~ missing-deadline
    }
}
impl Wrap<reqwest::Client> {
    pub fn new() -> Self { Wrap(reqwest::Client::new()) }
}
impl<T: Api> Wrap<T> {
    pub async fn ping(&mut self) { self.0.ping().await }
}
