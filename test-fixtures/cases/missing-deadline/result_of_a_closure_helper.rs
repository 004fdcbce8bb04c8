//! Fault: the dialer comes out of a helper that returns what its closure does.
struct Dialer;
impl Dialer {
    async fn launch(self) {
        let _ = tokio_tungstenite::connect_async("ws://localhost:1").await; //~ missing-deadline
    }
}
struct State {
    dialer: Option<Dialer>,
}
pub struct Manager(std::sync::Mutex<State>);
impl Manager {
    fn with<F: FnOnce(&mut State) -> R, R>(&self, f: F) -> R {
        f(&mut self.0.lock().unwrap())
    }
    pub async fn start(&self) -> Option<()> {
        self.with(|state| state.dialer.take())?.launch().await;
        Some(())
    }
}
//- Cargo.toml
[package]
name = "case"
version = "0.1.0"
edition = "2024"
[dependencies]
tokio = { version = "1", features = ["full"] }
tokio-tungstenite = "0.28"
