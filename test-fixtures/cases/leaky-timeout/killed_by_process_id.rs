//! Fine: a watchdog signals the child before it finishes, and `kill` is run for one that a thread waits for.

use std::process::Output;
use std::sync::mpsc;
use std::time::Duration;

fn end(id: u32) {
    unsafe { libc::kill(id as i32, 9) };
}

async fn watchdog(id: u32) {
    tokio::time::sleep(Duration::from_secs(30)).await;
    end(id);
    tokio::time::sleep(Duration::from_secs(5)).await;
}

pub async fn render() -> Option<Output> {
    let child = tokio::process::Command::new("render").spawn().ok()?;
    let id = child.id()?;
    tokio::select! {
        output = child.wait_with_output() => output.ok(),
        () = watchdog(id) => None,
    }
}

pub fn unlock() -> Option<Output> {
    let child = std::process::Command::new("unlock").spawn().ok()?;
    let (id, (sender, receiver)) = (child.id(), mpsc::channel());
    std::thread::spawn(move || sender.send(child.wait_with_output()));
    match receiver.recv_timeout(Duration::from_secs(10)) {
        Ok(output) => output.ok(),
        Err(_) => std::process::Command::new("kill").arg(id.to_string()).output().ok(),
    }
}
