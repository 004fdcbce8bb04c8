//! Fine: the POST is sent again only if the user presses the key again.
use std::time::Duration;
async fn create_key() -> anyhow::Result<()> {
    let client = reqwest::Client::builder().timeout(Duration::from_secs(30)).build()?;
    client.post("http://example.invalid/keys").send().await?;
    Ok(())
}
async fn login() -> anyhow::Result<()> {
    let client = reqwest::Client::builder().timeout(Duration::from_secs(30)).build()?;
    client.get("http://example.invalid/token").send().await?;
    let _key = match create_key().await { Ok(key) => Some(key), Err(_) => None };
    std::fs::write("saved", "x")?;
    Ok(())
}
#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let (_tx, mut updates) = tokio::sync::mpsc::channel::<String>(8);
    let mut frames = 0u64;
    'ui: loop {
        frames = frames.wrapping_add(1);
        while let Ok(line) = updates.try_recv() { println!("{frames} {line}"); }
        if crossterm::event::poll(Duration::from_millis(16))? {
            let event = crossterm::event::read()?;
            match event {
                crossterm::event::Event::Key(key) => {
                    if key.code == crossterm::event::KeyCode::Enter {
                        match login().await {
                            Ok(()) => { println!("done, please restart"); break 'ui; }
                            Err(error) => eprintln!("{error}"),
                        }
                    }
                }
                _ => {}
            }
        }
    }
    Ok(())
}
//- Cargo.toml
[package]
name = "case"
version = "0.1.0"
edition = "2024"
[dependencies]
anyhow = "1"
crossterm = "0.28"
reqwest = "0.12"
tokio = { version = "1", features = ["full"] }
