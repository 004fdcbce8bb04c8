//! A thread that sends each entry of a folder stops at its next send once the receiver has gone.

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

pub fn list(folder: PathBuf) -> Vec<PathBuf> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let entries = std::fs::read_dir(folder).unwrap();
        let _ = entries.filter_map(Result::ok).try_for_each(|entry| sender.send(entry.path()));
    });
    let mut paths = Vec::new();
    while let Ok(path) = receiver.recv_timeout(Duration::from_millis(30)) {
        paths.push(path);
    }
    paths
}
