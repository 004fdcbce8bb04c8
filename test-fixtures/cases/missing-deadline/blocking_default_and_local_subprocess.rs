//! Fine: the blocking client stops after 30 s by default, and waiting for a local tool is only a note.

use std::process::Command;

use reqwest::blocking::Client;

fn main() -> anyhow::Result<()> {
    let mut url = String::new();
    std::io::stdin().read_line(&mut url)?;
    let patch = Client::new().get(url.trim()).send()?.text()?;
    std::fs::write("incoming.patch", patch)?;
    let status = Command::new("git").args(["apply", "incoming.patch"]).status()?;
    anyhow::ensure!(status.success(), "the patch does not apply");
    Ok(())
}
