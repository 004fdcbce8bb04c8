//! On expiry the first function kills the process in the pid file. The second only looks it up.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
nix = { version = "0.30", features = ["process", "signal"] }
tokio = { version = "1.55.1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::{Pid, getpgid};
use tokio::process::Command;
use tokio::time::timeout;

fn recorded_pid() -> anyhow::Result<Pid> {
    Ok(Pid::from_raw(std::fs::read_to_string("backup.pid")?.trim().parse()?))
}

pub async fn back_up() -> anyhow::Result<()> {
    let mut child = Command::new("backup").arg("--pid-file=backup.pid").process_group(0).spawn()?;
    if timeout(Duration::from_secs(60), child.wait()).await.is_err() {
        killpg(recorded_pid().unwrap(), Signal::SIGKILL)?;
    }
    Ok(())
}

pub async fn restore() -> anyhow::Result<()> {
    let mut child = Command::new("restore").arg("--pid-file=backup.pid").process_group(0).spawn()?;
    if timeout(Duration::from_secs(60), child.wait()).await.is_err() { //~ leaky-timeout error
        println!("group {} is slow", getpgid(Some(recorded_pid().unwrap()))?);
    }
    Ok(())
}
